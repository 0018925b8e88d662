//! Questions and changes between whole moves.

mod attach;
mod collide;
mod contacts;
mod lane;
mod look;
mod resize;
mod sensors;
mod trace;

use super::{
    character, config, log, motion, mover, phases, prelude, presence, space, state, world,
};
pub use contacts::BodyContact;
pub use trace::TraceEvent;
