//! Where other bodies are during a move, and how a platform carries a character.

mod characters;
mod class;
mod clock;
mod corridor;
mod limits;
mod platform;
mod predicted;
mod prediction;

use super::{collider, dim, geometry, marker, obstacle, prelude, rapier, shape};
pub(crate) use class::{Classifier, mass_at};
pub(crate) use clock::Clock;
pub(crate) use limits::MotionLimits;
pub(crate) use platform::{Anchor, Grip, Holder, Ride};
pub(crate) use predicted::{Drive, PredictedMotion};
pub(crate) use prediction::{Placement, Prediction, Reference, Span};
