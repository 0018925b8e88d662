//! Questions and changes between whole moves.

mod attach;
mod collide;
mod contacts;
mod figure;
mod lane;
mod ledge;
mod look;
mod reach;
mod resize;
mod sensors;
mod trace;
mod volumes;

use super::{
    character, config, log, motion, mover, phases, prelude, presence, space, state, world,
};
pub use contacts::BodyContact;
pub use ledge::Ledge;
pub use trace::TraceEvent;
pub use volumes::{Ladder, Submersion};
