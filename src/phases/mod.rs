//! The phases of a move that every mover shares.

mod carry;
mod crowd;
mod drop_through;
mod embedded;
mod escape;
mod frame;
mod spawn;
mod start;

use super::{dim, geometry, rapier, world};
pub(crate) use crowd::{ease_apart, leave_crowd};
pub(crate) use drop_through::Drop;
pub(crate) use embedded::{Depenetration, free, free_and_probe};
pub(crate) use escape::escape;
pub(crate) use frame::{Carrier, Outset};
pub(crate) use spawn::Place;
pub(crate) use start::{Setup, start_move};
