//! The phases of a tick that only a character body has: its own motion, and what becomes of its velocity.

mod displacement;
mod impact;
mod launch;
mod momentum;
mod own;
mod platform;
mod slip;
mod velocity;

use super::{config, phases, prelude, state, world};
pub(crate) use displacement::displace;
pub(crate) use impact::{Strike, Strikes};
pub(crate) use launch::{launch_after, with_launch};
pub(crate) use own::{Slid, desired_motion, slide, snap};
pub(crate) use platform::{Start, board, board_by_snap, kept_apart, still_inherited};
pub(crate) use velocity::{Resolved, resolve_velocity};
