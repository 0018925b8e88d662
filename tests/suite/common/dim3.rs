//! `CharacterBody3D`, on levels that are extruded along z.

pub use player::*;
pub use rapier_slide::{CharacterBody3D as Body, dim3::*};
pub use rapier3d::{self as rapier, math::Vector as Coordinates, prelude::*};
pub use stage::*;

#[path = "player.rs"]
mod player;
#[path = "stage.rs"]
mod stage;

pub const IS_3D: bool = true;

pub fn vector(point: super::Vec2) -> Vector {
    point.extend(0.0)
}

pub use vector as coordinates;

pub fn about_z(angle: f32) -> AngVector {
    Vector::Z * angle
}

pub fn cuboid(half: super::Vec2, half_depth: f32) -> SharedShape {
    SharedShape::cuboid(half.x, half.y, half_depth)
}

fn extruded(points: &[super::Vec2], half_depth: f32) -> Vec<Vector> {
    points.iter().flat_map(|point| [point.extend(-half_depth), point.extend(half_depth)]).collect()
}

pub fn prism(corners: &[super::Vec2], half_depth: f32) -> SharedShape {
    SharedShape::convex_hull(&extruded(corners, half_depth)).unwrap()
}

pub fn sheet(points: &[super::Vec2], half_depth: f32) -> SharedShape {
    let quads = (0..points.len() as u32 - 1).map(|i| 2 * i);
    let triangles = quads.flat_map(|i| [[i, i + 1, i + 2], [i + 2, i + 1, i + 3]]).collect();
    SharedShape::trimesh(extruded(points, half_depth), triangles).unwrap()
}

/// Evenly spaced `heights`, centred on the origin.
pub fn height_field(heights: &[f32], width: f32) -> SharedShape {
    let columns = heights.iter().flat_map(|&height| [height; 2]).collect();
    let grid = rapier::parry::utils::Array2::new(2, heights.len(), columns);
    SharedShape::heightfield(grid, Vector::new(width, 1.0, width))
}

pub fn spin_about_z(body: &Body) -> f32 {
    body.get_platform_angular_velocity().z
}

/// The closed surface of a convex prism. It has a front and a back.
pub fn outline(corners: &[super::Vec2]) -> SharedShape {
    let solid = prism(corners, corners[0].distance(corners[1]));
    let (points, faces) = solid.as_convex_polyhedron().unwrap().to_trimesh();
    SharedShape::trimesh_with_flags(points, faces, TriMeshFlags::ORIENTED).unwrap()
}

/// A joint that turns about z.
pub fn hinge() -> RevoluteJointBuilder {
    RevoluteJointBuilder::new(Vector::Z)
}
