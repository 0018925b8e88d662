//! How fast a body may come at a character, and when its motion is a teleport.

use super::clock::Clock;
use super::prelude::*;

/// Bodies are provided for up to this many metres a second, in steps of up to this many seconds.
const FASTEST: f64 = 100.0;
const LONGEST_STEP: f64 = 1.0 / 30.0;
/// The limits lie this many times beyond that, so that the fastest body is safely within them.
const HEADROOM: f64 = 1.05;
/// The least half-size that a character is taken to have, in skins.
const LEAST_HALF_SIZE: f64 = 25.0;
/// In any unit, a body may close by this fraction of the character's size in a step.
const CLOSING_FRACTION: f64 = 0.625;

/// What is taken for motion, in world units per step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MotionLimits {
    /// How far around the character moving bodies are looked for.
    pub closing: f64,
    /// A body that closes by no more than this is met on its way, however it is driven.
    range: f64,
    /// A jump longer than this, which Rapier does not know as a velocity, is a teleport.
    pub teleport: f64,
}

impl MotionLimits {
    /// Half the greatest extent of a character with these `bounds`.
    pub fn half_size(bounds: &Bounds, skin: f64) -> f64 {
        bounds.half_extents().max_element().max(LEAST_HALF_SIZE * skin)
    }

    /// The limits for a character of `half_size`, where none is given.
    pub fn new(
        half_size: f64,
        clock: &Clock,
        closing: Option<Real>,
        teleport: Option<Real>,
    ) -> Self {
        let by_size = closing.map_or(CLOSING_FRACTION * 2.0 * half_size, f64::from);
        let fastest = Self::surely_met(clock);
        let by_speed = if closing.is_some() { 0.0 } else { fastest };
        Self {
            closing: by_size.max(by_speed),
            range: (2.0 * by_size).max(by_speed),
            teleport: teleport.map_or(half_size.max(fastest), f64::from),
        }
    }

    /// Whether a body that goes `distance` in a physics step was sent there, and so hits and carries nothing
    /// on the way. No known velocity accounts for `unexplained` of that.
    pub fn is_teleport(&self, distance: f64, unexplained: f64) -> bool {
        distance.min(unexplained) > self.teleport
    }

    /// Whether a body that closes by `distance` in a physics step is met on its way, however it is driven.
    pub fn is_in_range(&self, distance: f64) -> bool {
        distance <= self.range
    }

    /// How far the fastest body that is provided for goes between two moves.
    pub fn surely_met(clock: &Clock) -> f64 {
        HEADROOM * FASTEST * clock.length_unit * clock.span().min(LONGEST_STEP)
    }

    /// How far a character may move from its leaf in the broad phase, and be found by every other.
    pub fn surely_found(skin: f64) -> f64 {
        LEAST_HALF_SIZE * skin
    }
}
