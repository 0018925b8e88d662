//! Where other bodies are during a move, and how a platform carries a character.

mod characters;
mod clock;
mod platform;
mod predicted;
mod prediction;

use super::{collider, dim, geometry, marker, obstacle, rapier, shape};
pub(crate) use clock::Clock;
pub(crate) use platform::{Anchor, Grip, Holder, Ride};
pub(crate) use predicted::{Drive, PredictedMotion, is_vehicle, mass_at};
pub(crate) use prediction::{MotionLimits, Placement, Prediction, Rider};
