//! The character body. Written once, and included for 2D, 3D and the planar mover.
//!
//! [`tick`] works out a move from the body's [`config`] and [`state`]. [`presence`] tells the world of it.

mod api;
mod character;
mod config;
mod locomotion;
mod log;
mod motion;
mod mover;
mod presence;
mod settings;
mod state;
#[cfg(feature = "serde-serialize")]
mod stored;
mod stride;
mod tick;

use super::{phases, prelude, space, world};
pub use api::{
    BodyContact, Builder, Impact, Ladder, Ledge, PlannedMove, State, Submersion, TraceEvent,
};
pub use character::CharacterBody;
pub use locomotion::Locomotion;
pub use log::SlideCollision;
pub use settings::Settings;
