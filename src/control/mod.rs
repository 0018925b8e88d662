//! A drop-in for the character controller in Rapier's `control` module: change the import.
//!
//! `docs/from-rapier.md` lists every intended difference in behaviour.

mod controller;
mod impulses;
mod move_shape;
mod platform;
mod reach;

use super::{dim, phases, prelude, rapier, world};
pub use rapier::control::{
    CharacterAutostep, CharacterCollision, CharacterLength, EffectiveCharacterMovement,
};

pub use controller::KinematicCharacterController;
