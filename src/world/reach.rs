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
    /// How far from its path it looks for stairs and floors, in world units.
    pub probes: Real,
    /// How far from its path it looks for bodies that move, in world units.
    pub closing: Real,
}

impl Reach {
    /// For a character with these `bounds`, whose settings give it `probes` and a `closing` distance.
    pub(crate) fn new(
        (bounds, skin): (&Bounds, f64),
        clock: &Clock,
        [travel, probes]: [f64; 2],
        closing: Option<Real>,
    ) -> Self {
        let limits = MotionLimits::new(MotionLimits::half_size(bounds, skin), clock, closing, None);
        Self {
            travel: travel as Real,
            // A floor that slopes away is followed further down at a higher speed.
            probes: (probes + travel + SKINS * skin) as Real,
            closing: limits.closing as Real,
        }
    }
}
