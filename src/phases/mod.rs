//! The phases that begin a move, which every mover shares: [`find_frame`], [`carry()`] and [`depenetrate`].

mod carry;
mod drop_through;
mod frame;
mod overlap;

use super::{prelude, world};
pub(crate) use carry::{Carried, carry};
pub(crate) use drop_through::DropRequest;
pub(crate) use frame::{Carrier, Frame, find_frame};
pub(crate) use overlap::{Depenetration, Ground, SpawnPlace, depenetrate, yield_to_crowd};
