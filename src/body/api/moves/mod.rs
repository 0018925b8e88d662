//! The calls that make a whole move.

mod crowd;
mod move_and_slide;
mod plan;

use super::{character, log, presence, rapier, space, state, tick, world};
pub use plan::PlannedMove;
