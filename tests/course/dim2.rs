//! The course in 2D, and its timed scenes.

pub use super::engine2d::{CharacterBody, project, rapier};
use super::trial;

#[path = "both/cases.rs"]
pub mod common;
#[path = "both/lap.rs"]
mod lap;
#[path = "both/movers.rs"]
mod movers;
#[path = "both/rig.rs"]
pub mod rig;

use super::trial::listed;
use super::trial::{Build, Case, Lap, Scene, Trial};
use lap::{lap, to_and_fro};
use rapier::prelude::*;
use rig::Level;

pub const DIM: u8 = 2;

pub fn xy(x: Real, y: Real) -> Vector {
    Vector::new(x, y)
}

pub fn heading(_: &mut Trial) -> Vector {
    Vector::X
}

pub fn box_shape(hx: Real, hy: Real, _hz: Real) -> SharedShape {
    SharedShape::cuboid(hx, hy)
}

fn prism(corners: &[[Real; 2]], _depth: Real) -> ColliderBuilder {
    let corners: Vec<_> = corners.iter().map(|&p| Vector::from(p)).collect();
    ColliderBuilder::convex_hull(&corners).expect("a convex outline")
}

fn sheet(points: &[[Real; 2]], _depth: Real) -> ColliderBuilder {
    ColliderBuilder::polyline(points.iter().map(|&p| Vector::from(p)).collect(), None)
}

fn grid_floor(trial: &Trial) -> ColliderBuilder {
    let cells: Vec<_> = (-20..20).map(|x| IVector::new(x, -1)).collect();
    match trial.build {
        Build::Solids => ColliderBuilder::voxels(Vector::splat(trial.unit), &cells),
        Build::Mesh => ColliderBuilder::heightfield(vec![0.0; 41], xy(40.0, 1.0) * trial.unit),
    }
}

pub fn cases() -> Vec<Case> {
    common::all()
}

pub fn scenes() -> Vec<Scene> {
    listed![Scene, DIM; idle, flat, tiles, stairs, hills]
}

fn floor(trial: &Trial) -> Level {
    let mut level = Level::new(trial);
    level.slab([-100.0, 100.0], [-1.0, 0.0]);
    level
}

fn idle(trial: Trial) -> Lap {
    lap(floor(&trial), Vector::ZERO, |_| Vector::ZERO)
}

fn flat(trial: Trial) -> Lap {
    lap(floor(&trial), Vector::ZERO, to_and_fro(300))
}

fn tiles(trial: Trial) -> Lap {
    let mut level = Level::new(&trial);
    level.ground(&(-200..=200).map(|x| [x as Real, 0.0]).collect::<Vec<_>>());
    lap(level, Vector::ZERO, to_and_fro(300))
}

fn stairs(trial: Trial) -> Lap {
    lap(common::staircase(&trial, 0.2, 0.3, 20), xy(-1.0, 0.0), lap::between(-1.0, 7.0))
}

fn hills(trial: Trial) -> Lap {
    let points: Vec<_> = (-200..=200).map(|x| [x as Real, 1.5 * (0.3 * x as Real).sin()]).collect();
    let mut level = Level::new(&trial);
    level.sheet(&points);
    lap(level, xy(0.0, 0.3), to_and_fro(300))
}
