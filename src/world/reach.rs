//! How far a move looks.

use super::motion::{Clock, MotionLimits};
use super::prelude::*;

/// The most skins by which a move looks past anything that it could touch.
const SKINS: f64 = 4.0;

/// How far from a character's shape its next move looks, for a game that streams or mirrors its world.
///
/// A body that pushes the character can take it further than `travel`, and `probes` then count from there.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reach {
    /// How far it means to go, in world units.
    pub travel: Real,
    /// How far to any side of its path it looks, in world units.
    pub probes: Real,
    /// How much further it looks up and down, for stairs and floors, as a vector along up in world units.
    pub vertical: Vector,
    /// How far from its path it looks for bodies that move, in world units.
    pub closing: Real,
}

impl Reach {
    /// For a character with these `bounds`, whose settings give it `probes`, a `height` to look along `up`, and a
    /// `closing` distance.
    pub(crate) fn new(
        (bounds, skin, up): (&Bounds, f64, DVec),
        clock: &Clock,
        [travel, probes, height]: [f64; 3],
        closing: Option<Real>,
    ) -> Self {
        let limits = MotionLimits::new(MotionLimits::half_size(bounds, skin), clock, closing, None);
        Self {
            travel: travel as Real,
            probes: (probes + SKINS * skin) as Real,
            // A floor that slopes away is followed further down at a higher speed.
            vertical: to_real(up * (height + travel)),
            closing: limits.closing as Real,
        }
    }
}
