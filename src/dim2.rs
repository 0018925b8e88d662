//! Everything for `rapier2d` worlds, apart from [`CharacterBody2D`](crate::CharacterBody2D) itself.

#[path = "body/mod.rs"]
pub(crate) mod body;
#[path = "control/mod.rs"]
pub mod control;
pub(crate) mod dim;
#[path = "geometry/mod.rs"]
pub(crate) mod geometry;
#[path = "phases/mod.rs"]
pub(crate) mod phases;
mod slide_body;
#[path = "space/whole.rs"]
mod space;
#[path = "world/mod.rs"]
pub(crate) mod world;

pub(crate) use rapier2d as rapier;

pub use body::{
    BodyContact, Builder, Impact, Ladder, Ledge, Locomotion, PlannedMove, Settings, SlideCollision,
    State, Submersion, TraceEvent,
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
    module: dim2,
    rapier: "rapier2d",
    uses: "{CharacterBody2D, dim2::*}",
    body: "CharacterBody2D",
    floor: "50.0, 0.5",
    start: "Vector::Y * 0.92",
}
