//! The character body's public methods.

mod builder;
mod filters;
mod forces;
mod getters;
mod moves;
mod pose;
mod queries;
mod replay;
mod rollback;
mod setters;

use super::{
    character, config, locomotion, log, motion, mover, phases, prelude, presence, settings, space,
    state, tick, world,
};
pub use builder::Builder;
pub use forces::Impact;
pub use moves::PlannedMove;
pub use queries::{BodyContact, Ladder, Ledge, Submersion, TraceEvent};
#[cfg(feature = "serde-serialize")]
pub(crate) use rollback::Origin;
pub use rollback::State;
