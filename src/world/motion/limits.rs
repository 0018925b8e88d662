//! How fast a body may come at a character, and when its motion is a teleport.

use super::prelude::*;

/// A body that closes by this many skins in a step is met in time, however small the character.
const LEAST_CLOSING: f64 = 25.0;
/// By default a body may close by this fraction of the character's size in a step: 1.1 m for a person.
const CLOSING_FRACTION: f64 = 0.625;

/// What is taken for motion, in world units per step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MotionLimits {
    /// The furthest that a body may close on the character and still be met on its way.
    pub closing: f64,
    /// A jump longer than this, which Rapier does not know as a velocity, is a teleport.
    pub teleport: f64,
}

impl MotionLimits {
    /// The defaults for a character with these `bounds`.
    pub fn by_size(bounds: &Bounds, skin: f64) -> Self {
        let half_size = bounds.half_extents().max_element().max(LEAST_CLOSING * skin);
        Self { closing: CLOSING_FRACTION * 2.0 * half_size, teleport: half_size }
    }

    /// These limits, where none is given.
    pub fn or_given(self, closing: Option<Real>, teleport: Option<Real>) -> Self {
        let closing = closing.map_or(self.closing, f64::from);
        Self { closing, teleport: teleport.map_or(self.teleport, f64::from) }
    }

    /// Whether a body that goes `distance` in a physics step was sent there, and so hits and carries nothing
    /// on the way. No known velocity accounts for `unexplained` of that.
    pub fn is_teleport(&self, distance: f64, unexplained: f64) -> bool {
        distance.min(unexplained) > self.teleport
    }

    /// Whether a body that closes by `distance` in a physics step is met on its way, however it is driven.
    pub fn is_in_range(&self, distance: f64) -> bool {
        distance <= 2.0 * self.closing
    }

    /// How far a character may move from its leaf in the broad phase, and be found by every other.
    pub fn surely_found(skin: f64) -> f64 {
        LEAST_CLOSING * skin
    }
}
