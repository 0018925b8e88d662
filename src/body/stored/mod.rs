//! The stored formats: one frozen module for each version, and the way to and from the working structs.

mod moves_io;
mod settings_io;
mod state_io;
mod v1;
mod v2;
mod v3;

use super::{api, config, locomotion, prelude, presence, settings, space, state, world};
