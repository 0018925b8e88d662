//! The character body's public methods.

mod builder;
mod filters;
mod getters;
mod locomotion;
mod moves;
mod pose;
mod queries;
mod rollback;
mod setters;

use super::{
    character, config, log, motion, mover, phases, prelude, presence, settings, space, state, tick,
    world,
};
pub use builder::Builder;
pub use locomotion::Locomotion;
pub use moves::PlannedMove;
pub use queries::{BodyContact, TraceEvent};
#[cfg(feature = "serde-serialize")]
pub(crate) use rollback::Origin;
pub use rollback::State;
