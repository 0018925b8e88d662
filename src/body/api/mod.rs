//! The character body's public methods.

mod attach;
mod builder;
mod contacts;
mod crowd;
mod filters;
mod getters;
mod lane;
mod locomotion;
mod move_and_slide;
mod plan;
mod queries;
mod resize;
mod rollback;
mod sensors;
mod trace;

use super::{
    character, dim, geometry, phases, presence, rapier, settings, space, state, tick, world,
};
pub use builder::Builder;
pub use contacts::BodyContact;
pub(crate) use filters::Filters;
pub use getters::SlideCollision;
pub use locomotion::Locomotion;
pub use plan::PlannedMove;
pub(crate) use rollback::Origin;
pub use rollback::State;
pub use trace::TraceEvent;
