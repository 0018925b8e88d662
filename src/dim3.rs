//! Everything for `rapier3d` worlds, apart from [`CharacterBody3D`](crate::CharacterBody3D) itself.

#[path = "body/mod.rs"]
pub(crate) mod body;
#[path = "control/mod.rs"]
pub mod control;
pub(crate) mod dim;
#[path = "geometry/mod.rs"]
pub(crate) mod geometry;
#[path = "phases/mod.rs"]
pub(crate) mod phases;
#[path = "space/whole.rs"]
mod space;
#[path = "body/api/turn.rs"]
mod turn;
#[path = "world/mod.rs"]
pub(crate) mod world;

pub(crate) use rapier3d as rapier;

pub use body::{
    BodyContact, Builder, Impact, Ladder, Ledge, Locomotion, PlannedMove, Settings, SlideCollision,
    State, Submersion, TraceEvent,
};
pub(crate) use world::prelude;
pub use world::{
    BodyMotion, ExactDispatcher, OneWayHooks, QuerySweep, Reach, ReplayWorld, Surfaces, WorldMut,
    ground,
};

/// Whether there is no z.
const FLAT: bool = false;

crate::examples::define_example! {
    module: dim3,
    rapier: "rapier3d",
    uses: "{CharacterBody3D, dim3::*}",
    body: "CharacterBody3D",
    floor: "50.0, 0.5, 50.0",
    start: "Vector::Y * 0.92",
}
