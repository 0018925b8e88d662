//! The course in 3D.

pub use super::engine3d::{CharacterBody, project, rapier};
use super::trial;

#[path = "both/cases.rs"]
pub mod common;
#[path = "both/lap.rs"]
mod lap;
#[path = "both/movers.rs"]
mod movers;
#[path = "both/rig.rs"]
pub mod rig;
#[path = "dim3/scenes.rs"]
mod scenes;
#[path = "dim3/spatial.rs"]
pub mod spatial;

use super::trial::{Build, Case, Trial};
use rapier::parry::utils::Array2;
use rapier::prelude::*;
pub use scenes::scenes;

pub const DIM: u8 = 3;

pub fn xy(x: Real, y: Real) -> Vector {
    Vector::new(x, y, 0.0)
}

pub fn yawed(angle: Real) -> Vector {
    Vector::new(angle.cos(), 0.0, angle.sin())
}

/// Roughly +x.
pub fn heading(trial: &mut Trial) -> Vector {
    yawed(trial.between(-0.25, 0.25))
}

pub fn box_shape(hx: Real, hy: Real, hz: Real) -> SharedShape {
    SharedShape::cuboid(hx, hy, hz)
}

fn extruded(points: &[[Real; 2]], depth: Real) -> Vec<Vector> {
    points.iter().flat_map(|&[x, y]| [-depth, depth].map(|z| Vector::new(x, y, z))).collect()
}

fn prism(corners: &[[Real; 2]], depth: Real) -> ColliderBuilder {
    ColliderBuilder::convex_hull(&extruded(corners, depth)).expect("a convex outline")
}

fn sheet(points: &[[Real; 2]], depth: Real) -> ColliderBuilder {
    let quads = (0..points.len() as u32 - 1).map(|i| 2 * i);
    let triangles = quads.flat_map(|i| [[i, i + 1, i + 2], [i + 2, i + 1, i + 3]]).collect();
    ColliderBuilder::trimesh(extruded(points, depth), triangles).expect("a mesh")
}

fn grid_floor(trial: &Trial) -> ColliderBuilder {
    let cells: Vec<_> =
        (-20..20).flat_map(|x| (-10..10).map(move |z| IVector::new(x, -1, z))).collect();
    match trial.build {
        Build::Solids => ColliderBuilder::voxels(Vector::ONE, &cells),
        Build::Mesh => {
            ColliderBuilder::heightfield(Array2::zeros(41, 41), Vector::new(40.0, 1.0, 40.0))
        }
    }
}

pub fn cases() -> Vec<Case> {
    [common::all(), spatial::all()].concat()
}
