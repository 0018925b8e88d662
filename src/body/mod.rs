//! The character body. Written once, and included for 2D, 3D and the planar mover.

mod api;
mod character;
mod own_motion;
mod presence;
mod settings;
mod setup;
mod state;
#[cfg(feature = "serde-serialize")]
mod stored;
mod tick;
mod velocity;

use super::{dim, geometry, phases, rapier, space, world};
pub use api::{BodyContact, Builder, Locomotion, PlannedMove, SlideCollision, State, TraceEvent};
pub use character::CharacterBody;
pub use settings::Settings;
