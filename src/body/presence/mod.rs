//! The kinematic body that stands for a character in the world.

mod colliders;
mod events;
mod follow;
mod pose;
mod push;

use super::{config, motion, phases, prelude, state, world};
pub(crate) use colliders::solids;
pub(crate) use events::EventMode;
pub(crate) use follow::PresenceNotes;
pub(crate) use pose::Presence;
