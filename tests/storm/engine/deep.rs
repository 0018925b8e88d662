//! 3D rooms.

use crate::form::Form;
use crate::{Q, V};
use rapier_slide::{
    CharacterBody3D as Body,
    dim3::{Surfaces, control},
};
use rapier3d::{parry::utils::Array2, prelude::*};
pub use world::World;

#[path = "world.rs"]
mod world;

const SLIDE: Option<world::Slide> = None;
const LOCKED: LockedAxes = LockedAxes::empty();

use {narrow as coordinates, widen as from_coordinates};

pub(super) fn narrow(v: V) -> Vector {
    v.as_vec3()
}

pub(super) fn widen(v: Vector) -> V {
    v.as_dvec3()
}

pub(super) fn pose((at, turn): (V, Q)) -> Pose {
    Pose::new(narrow(at), narrow(turn.to_scaled_axis()))
}

pub(super) fn turn(rotation: Rotation) -> Q {
    rotation.as_dquat().normalize()
}

fn shape(form: &Form) -> SharedShape {
    let all = |points: &[V]| points.iter().copied().map(narrow).collect::<Vec<_>>();
    match form {
        Form::Capsule(0.0, r) => SharedShape::ball(*r as f32),
        Form::Capsule(h, r) => SharedShape::capsule_y(*h as f32, *r as f32),
        Form::Cylinder(h, r) => SharedShape::cylinder(*h as f32, *r as f32),
        Form::Cuboid(half) => SharedShape::new(Cuboid::new(narrow(*half))),
        Form::Hull(points) => SharedShape::convex_hull(&all(points)).unwrap(),
        Form::Mesh(facets) => {
            let indices = (0..facets.len() as u32).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]).collect();
            SharedShape::trimesh(all(&facets.concat()), indices).unwrap()
        }
        Form::Field(heights, scale) => {
            let side = heights.len().isqrt();
            SharedShape::heightfield(Array2::new(side, side, heights.clone()), narrow(*scale))
        }
        Form::Compound(parts) => {
            let part = |(part, at): &(Form, V)| (pose((*at, Q::IDENTITY)), shape(part));
            SharedShape::compound(parts.iter().map(part).collect())
        }
        Form::Voxels(size, cells) => {
            let cells: Vec<_> = all(cells).iter().map(|cell| cell.as_ivec3()).collect();
            SharedShape::voxels(Vector::splat(*size as f32), &cells)
        }
    }
}

pub(super) fn oriented(mut mesh: SharedShape) -> SharedShape {
    mesh.make_mut().as_trimesh_mut().unwrap().set_flags(TriMeshFlags::ORIENTED).unwrap();
    mesh
}

pub fn facets(field: &Form) -> Vec<Vec<V>> {
    shape(field)
        .as_heightfield()
        .unwrap()
        .triangles()
        .map(|t| [t.a, t.b, t.c].map(widen).to_vec())
        .collect()
}
