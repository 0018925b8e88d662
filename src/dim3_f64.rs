//! Everything for `rapier3d-f64` worlds. It is `dim3`, name for name, with [`CharacterBody`] for
//! `CharacterBody3D`.
// Casts between `Real` and `f64` are written for both precisions.
#![allow(clippy::useless_conversion, clippy::unnecessary_cast)]

#[path = "body/mod.rs"]
pub(crate) mod body;
#[path = "control/mod.rs"]
pub mod control;
#[path = "dim3/dim.rs"]
pub(crate) mod dim;
#[path = "geometry/mod.rs"]
pub(crate) mod geometry;
#[path = "phases/mod.rs"]
pub(crate) mod phases;
#[path = "planar_f64.rs"]
pub mod planar;
#[path = "space/whole.rs"]
mod space;
#[path = "body/api/turn.rs"]
mod turn;
#[path = "world/mod.rs"]
pub(crate) mod world;

pub(crate) use rapier3d_f64 as rapier;

pub use body::{
    BodyContact, Builder, CharacterBody, Impact, Ladder, Ledge, Locomotion, PlannedMove, Settings,
    SlideCollision, State, Submersion, TraceEvent,
};
pub(crate) use world::prelude;
pub use world::{
    BodyMotion, ExactDispatcher, OneWayHooks, QuerySweep, Reach, ReplayWorld, Surfaces, WorldMut,
    ground,
};

/// Whether there is no z.
const FLAT: bool = false;

crate::examples::define_example! {
    module: dim3_f64,
    rapier: "rapier3d_f64",
    uses: "dim3_f64::*",
    body: "CharacterBody",
    floor: "50.0, 0.5, 50.0",
    start: "Vector::Y * 0.92",
}
