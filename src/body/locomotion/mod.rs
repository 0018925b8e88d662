//! Ready-made moves, which turn what a player asks for into `velocity`.
//!
//! [`settings`] has their numbers, and [`drive`] the calls that a game makes. The [`moves`] use only what a body offers to users.

mod drive;
mod moves;
mod settings;

/// All that the moves import. A game that copies one gives it the same names.
mod prelude {
    pub(crate) use super::super::api::Ladder;
    pub(crate) use super::super::character::CharacterBody;
    pub(crate) use super::super::prelude::{Error, Real, SharedShape};
    pub(crate) use super::super::space::Coordinates;
    pub(crate) use super::super::world::WorldMut;
    pub(crate) use super::settings::Locomotion;
    pub(crate) use crate::{Activity, MotionMode, ShapeAnchor};
}

pub(crate) use moves::Moves;
pub use settings::Locomotion;
