//! A 2D mover in a `rapier3d-f64` world. It is the `planar` module at the root of the crate, name for
//! name, with [`CharacterBody`] for `PlanarCharacterBody`.

#[path = "body/mod.rs"]
pub(crate) mod body;
#[path = "body/api/plane.rs"]
mod methods;
#[path = "space/plane.rs"]
mod space;

use super::{phases, prelude, world};
pub(crate) use glamx::DVec2 as Coordinates;

pub use body::{
    BodyContact, Builder, CharacterBody, Impact, Ladder, Ledge, Locomotion, PlannedMove, Settings,
    SlideCollision, State, Submersion, TraceEvent,
};
pub use space::Plane;

crate::examples::define_example! {
    module: dim3_f64::planar,
    rapier: "rapier3d_f64",
    uses: "dim3_f64::planar::*",
    body: "CharacterBody",
    floor: "50.0, 0.5, 50.0",
    start: "[0.0, 0.92].into()",
}
