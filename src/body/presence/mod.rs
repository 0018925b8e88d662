//! The kinematic body that stands for a character in the world.

mod colliders;
mod events;
mod pose;
mod push;

use super::{character, dim, geometry, rapier, space, state, world};
pub(crate) use colliders::{PresenceGroups, PresenceMasks, solids};
pub(crate) use events::{EventMode, Events};
pub(crate) use pose::checked_presence;
