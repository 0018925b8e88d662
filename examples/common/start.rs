//! Where a person can start on a level that is one mesh.

use rapier3d::parry::query::intersection_test;
use rapier3d::prelude::*;

/// A face is level if its unit normal has this much of up or down: the file may wind it either way.
const LEVEL: f32 = 0.9;
/// How far above the floor a person's middle starts, in metres. It clears any slope that counts as level.
const START_HEIGHT: f32 = 0.96;
/// Faces that are closer above each other than this count as one, in metres.
const THINNEST_SLAB: f32 = 0.01;
const MOST_STOREYS: usize = 64;

/// A place with room to stand: in the middle of the level, or else on its largest level face that has one.
pub fn find(mesh: &TriMesh) -> Option<Vector> {
    let mut floors: Vec<_> = mesh.triangles().filter(|face| upness(face).abs() > LEVEL).collect();
    floors.sort_by(|a, b| b.area().total_cmp(&a.area()));
    let bounds = mesh.local_aabb();
    let mut columns = [bounds.center()].into_iter().chain(floors.iter().map(Triangle::center));
    columns.find_map(|column| lowest_place_above(mesh, column.with_y(bounds.mins.y - 1.0)))
}

fn lowest_place_above(mesh: &TriMesh, bottom: Vector) -> Option<Vector> {
    let next_face = |below: Vector| {
        let ray = Ray::new(below + Vector::Y * THINNEST_SLAB, Vector::Y);
        let hit = mesh.cast_local_ray_and_get_normal(&ray, f32::MAX, false)?;
        Some((ray.point_at(hit.time_of_impact), upness(&mesh.triangle(hit.subshape))))
    };
    let faces = std::iter::successors(next_face(bottom), |&(point, _)| next_face(point));
    faces.take(MOST_STOREYS).find_map(|(point, up)| {
        // Between a face that looks down and one that looks up is the inside of a thick slab.
        let is_inside = up < 0.0 && next_face(point).is_some_and(|(_, above)| above > 0.0);
        let place = point + Vector::Y * START_HEIGHT;
        (up.abs() > LEVEL && !is_inside && has_room(mesh, place)).then_some(place)
    })
}

/// The upward part of a face's unit normal.
pub fn upness(face: &Triangle) -> f32 {
    face.normal().unwrap_or_default().y
}

fn has_room(mesh: &TriMesh, place: Vector) -> bool {
    let person = Capsule::new_y(0.5, 0.4);
    intersection_test(&Pose::from_translation(place), &person, &Pose::IDENTITY, mesh)
        .is_ok_and(|found| !found.intersecting)
}
