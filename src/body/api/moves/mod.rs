//! The calls that make a whole move.

mod crowd;
mod move_and_slide;
mod plan;
mod undo;

use super::{character, log, prelude, presence, space, state, tick, world};
pub use plan::PlannedMove;
