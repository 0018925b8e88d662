//! What platforms and slopes do to a character's velocity.

mod momentum;
mod platform;
mod slip;

use super::{character, dim, geometry, own_motion, phases, rapier, state, world};
pub(crate) use platform::Moved;
