//! The types around [`PlanarCharacterBody`](crate::PlanarCharacterBody), a 2D mover in a
//! `rapier3d` world. It shares [`WorldMut`](crate::dim3::WorldMut) and
//! [`Surfaces`](crate::dim3::Surfaces) with `dim3`.

#[path = "body/mod.rs"]
pub(crate) mod body;
#[path = "body/api/plane.rs"]
mod methods;
#[path = "space/plane.rs"]
mod space;

use crate::dim3::{phases, prelude, world};
pub(crate) use glamx::Vec2 as Coordinates;

pub use body::{
    BodyContact, Builder, Impact, Ladder, Ledge, Locomotion, PlannedMove, Settings, SlideCollision,
    State, Submersion, TraceEvent,
};
pub use space::Plane;

crate::examples::define_example! {
    module: planar,
    rapier: "rapier3d",
    uses: "{PlanarCharacterBody, planar::*}",
    body: "PlanarCharacterBody",
    floor: "50.0, 0.5, 50.0",
    start: "Vec2::Y * 0.92",
}
