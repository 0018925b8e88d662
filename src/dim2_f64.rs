//! Everything for `rapier2d-f64` worlds. It is `dim2`, name for name, with [`CharacterBody`] for
//! `CharacterBody2D`.
// Casts between `Real` and `f64` are written for both precisions.
#![allow(clippy::useless_conversion, clippy::unnecessary_cast)]

#[path = "body/mod.rs"]
pub(crate) mod body;
#[path = "control/mod.rs"]
pub mod control;
#[path = "dim2/dim.rs"]
pub(crate) mod dim;
#[path = "geometry/mod.rs"]
pub(crate) mod geometry;
#[path = "phases/mod.rs"]
pub(crate) mod phases;
#[path = "dim2/slide_body.rs"]
mod slide_body;
#[path = "space/whole.rs"]
mod space;
#[path = "world/mod.rs"]
pub(crate) mod world;

pub(crate) use rapier2d_f64 as rapier;

pub use body::{
    BodyContact, Builder, CharacterBody, Impact, Ladder, Ledge, Locomotion, PlannedMove, Settings,
    SlideCollision, State, Submersion, TraceEvent,
};
pub use slide_body::{SlideApply, SlideHit, SlideMovement, SlideResults, slide};
pub(crate) use world::prelude;
pub use world::{
    BodyMotion, ExactDispatcher, OneWayHooks, QuerySweep, Reach, ReplayWorld, Surfaces, WorldMut,
    ground,
};

/// Whether there is no z.
const FLAT: bool = true;

crate::examples::define_example! {
    module: dim2_f64,
    rapier: "rapier2d_f64",
    uses: "dim2_f64::*",
    body: "CharacterBody",
    floor: "50.0, 0.5",
    start: "Vector::Y * 0.92",
}
