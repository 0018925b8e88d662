//! 2D rooms that are extruded along z, for the planar mover.

use super::deep::{narrow, oriented, pose, turn, widen};
use super::flat::{narrow as coordinates, widen as from_coordinates};
use crate::V;
use crate::form::Form;
use rapier_slide::{
    PlanarCharacterBody as Body,
    dim3::{Surfaces, control},
};
use rapier3d::prelude::*;
pub use world::World;

#[path = "world.rs"]
mod world;

const SLIDE: Option<world::Slide> = None;
const LOCKED: LockedAxes = LockedAxes::TRANSLATION_LOCKED_Z
    .union(LockedAxes::ROTATION_LOCKED_X)
    .union(LockedAxes::ROTATION_LOCKED_Y);

/// From far thinner than a character to far deeper, by the digits of its size.
fn half_depth(size: f64) -> f64 {
    [0.01, 0.3, 5.0][(size * 1e3).abs() as usize % 3]
}

fn extruded(points: &[V]) -> Vec<Vector> {
    let depth = V::Z * half_depth(points[0].distance(points[1]));
    points.iter().flat_map(|&point| [point - depth, point + depth]).map(narrow).collect()
}

fn shape(form: &Form) -> SharedShape {
    match form {
        Form::Capsule(0.0, r) => SharedShape::ball(*r as f32),
        Form::Capsule(h, r) => SharedShape::capsule_y(*h as f32, *r as f32),
        Form::Cuboid(half) => {
            SharedShape::new(Cuboid::new(narrow(half.with_z(half_depth(half.x)))))
        }
        Form::Hull(_) => SharedShape::convex_hull(&extruded(&form.pieces(true)[0].points)).unwrap(),
        Form::Mesh(_) | Form::Field(..) => {
            let ends: Vec<_> =
                form.pieces(true).into_iter().flat_map(|piece| piece.points).collect();
            let quads = (0..ends.len() as u32 / 2).map(|quad| 4 * quad);
            let triangles =
                quads.flat_map(|i| [[i, i + 2, i + 1], [i + 2, i + 3, i + 1]]).collect();
            SharedShape::trimesh(extruded(&ends), triangles).unwrap()
        }
        Form::Voxels(size, cells) => {
            let cells: Vec<_> = cells
                .iter()
                .flat_map(|cell| [*cell, *cell - V::Z])
                .map(|cell| cell.as_ivec3())
                .collect();
            SharedShape::voxels(narrow(V::new(*size, *size, half_depth(*size))), &cells)
        }
        Form::Cylinder(..) | Form::Compound(_) => unreachable!("no planar room has one"),
    }
}
