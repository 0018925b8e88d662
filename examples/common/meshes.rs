//! A level out of an OBJ file, and triangles out of colliders.

#[path = "obj.rs"]
mod obj;
#[path = "start.rs"]
pub mod start;

use rapier3d::parry::shape::TypedShape;
use rapier3d::prelude::*;
use std::error::Error;

/// Inserts a Wavefront file as one mesh, and returns a place on it with room for a character.
pub fn insert_obj(world: &mut PhysicsWorld, path: &str) -> Result<Vector, Box<dyn Error>> {
    let bytes = std::fs::read(path).map_err(|error| format!("cannot read {path}: {error}"))?;
    let (corners, faces) = obj::read(&bytes).map_err(|error| format!("{path} {error}"))?;
    let mesh = TriMesh::new(corners, faces).map_err(|_| format!("{path} has no faces"))?;
    let start = start::find(&mesh)
        .ok_or(format!("{path} has no level ground with room to stand; Y must be up, in metres"))?;
    world.insert_collider(ColliderBuilder::new(SharedShape::new(mesh)), None);
    Ok(start)
}

/// The surface of a collider, in world space.
pub fn triangles(collider: &Collider) -> Vec<Triangle> {
    let (corners, faces) = match collider.shape().as_typed_shape() {
        TypedShape::Cuboid(cuboid) => cuboid.to_trimesh(),
        TypedShape::Capsule(capsule) => capsule.to_trimesh(16, 10),
        TypedShape::Cylinder(cylinder) => cylinder.to_trimesh(32),
        TypedShape::ConvexPolyhedron(hull) => hull.to_trimesh(),
        TypedShape::TriMesh(mesh) => (mesh.vertices().to_vec(), mesh.indices().to_vec()),
        _ => Default::default(),
    };
    let face =
        |face: &[u32; 3]| Triangle::from(face.map(|i| collider.position() * corners[i as usize]));
    faces.iter().map(face).collect()
}
