//! The kinematic body that stands for a character in the world.

mod events;
mod flags;
mod follow;
mod groups;
mod neighbours;
mod pose;
mod push;
mod pushed;
mod shapes;
mod support;

use super::{config, log, motion, mover, phases, prelude, state, world};
pub(crate) use events::EventMode;
pub(crate) use follow::{PresenceNotes, act_on_bodies};
pub(crate) use groups::retire_twins;
pub(crate) use neighbours::{Neighbours, Survey};
pub(crate) use pose::{Presence, solids};
pub(crate) use pushed::Pushed;
pub(crate) use shapes::safe_shape;
