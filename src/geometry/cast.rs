//! Casts, by advancing on the distance.
//!
//! The gap between two convex pieces is convex along a straight path, so a step of
//! `gap / closing speed` can never overshoot.

use super::convex::TOLERANCE;
use super::{DVec, Separation};
use crate::slide::depth;

/// Only a path that just grazes a curve needs more than a few.
const MAX_STEPS: u32 = 48;
/// A path that closes by less than this fraction of its length runs parallel, but for `f32` rounding...
const PARALLEL_SLOPE: f64 = 1.0e-5;
/// ...unless it is so long that this comes to more than so many tolerances.
const PARALLEL_TOLERANCES: f64 = 100.0;
/// Whether a path comes as near as `graze` is settled to this fraction of the band above it.
const GRAZE_PRECISION: f64 = 0.02;
/// Normals this alike come from one flat face.
const SAME_FACE: f64 = 1.0 - 1.0e-14;

/// When a path counts as blocked, and where it then stops. All are lengths.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Approach {
    /// A blocked path stops at this gap.
    pub stop: f64,
    /// A path is blocked only if it would come nearer than this...
    pub graze: f64,
    /// ...by this far past its end. Otherwise a slow body would creep in as far as `graze`.
    pub look_ahead: f64,
    /// How near to `stop` is near enough.
    pub tolerance: f64,
}

impl Approach {
    /// How a character keeps its `skin`.
    pub fn with_skin(skin: f64) -> Self {
        Self {
            stop: skin,
            graze: depth::GRAZE * skin,
            look_ahead: depth::LOOK_AHEAD * skin,
            tolerance: TOLERANCE * skin,
        }
    }

    /// How near to `graze` is near enough to be blocked.
    fn graze_tolerance(&self) -> f64 {
        (self.stop - self.graze).min(self.graze) * GRAZE_PRECISION
    }

    /// Whether a piece is certainly not hit before `limit`, if its gap is at least `gap` at the
    /// start of a path and shrinks by at most `closing` along it.
    pub fn misses(&self, gap: f64, closing: f64, length: f64, limit: f64) -> bool {
        gap - closing.max(0.0) * limit > self.stop + self.tolerance
            || (gap - self.graze - self.graze_tolerance()) * length
                > closing.max(0.0) * (length + self.look_ahead)
    }

    /// Whether a path can be blocked before `limit`, by what the separation at its `start` shows.
    pub fn may_block(&self, start: &Separation, (motion, length): (DVec, f64), limit: f64) -> bool {
        let closing = -start.normal.dot(motion);
        // From inside the graze depth, only a path that really goes deeper is blocked.
        let is_parallel =
            closing <= (PARALLEL_SLOPE * length).min(PARALLEL_TOLERANCES * self.tolerance);
        !is_parallel && !self.misses(start.gap, closing, length, limit)
    }

    /// The first fraction of `motion`, up to `limit`, at which the path has to stop, with the
    /// separation there. `separation_at` gives the separation after any fraction.
    #[inline]
    pub fn first_contact(
        &self,
        start: Separation,
        (motion, length): (DVec, f64),
        limit: f64,
        mut separation_at: impl FnMut(f64) -> Separation,
    ) -> Option<(f64, Separation)> {
        let closing = -start.normal.dot(motion);
        if !self.may_block(&start, (motion, length), limit) {
            return None;
        }
        let mut advance = |gap: f64, tolerance: f64, limit: f64| {
            let (mut fraction, mut here) = (0.0, start);
            for _ in 0..MAX_STEPS {
                if here.gap <= gap + tolerance {
                    break;
                }
                let closing = -here.normal.dot(motion);
                fraction += (here.gap - gap) / closing;
                if !(closing > 0.0 && fraction <= limit) {
                    return None;
                }
                here = separation_at(fraction);
            }
            Some((fraction, here))
        };
        if self.graze < self.stop {
            let tolerance = self.graze_tolerance();
            let (deep_fraction, deep) =
                advance(self.graze, tolerance, 1.0 + self.look_ahead / length)?;
            if start.gap > self.stop + self.tolerance && deep.normal.dot(start.normal) > SAME_FACE {
                // The same face all the way, so the gap is linear.
                let fraction = (start.gap - self.stop) / closing;
                let point = start.point + (deep.point - start.point) * (fraction / deep_fraction);
                return (fraction <= limit)
                    .then_some((fraction, Separation { gap: self.stop, point, ..start }));
            }
        }
        advance(self.stop, self.tolerance, limit)
    }
}
