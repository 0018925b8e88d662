//! The stored formats: one frozen module for each version, and the way to and from the working structs.

mod settings_io;
mod state_io;
mod v1;
mod v2;

use super::{api, config, prelude, presence, settings, space, state, world};
