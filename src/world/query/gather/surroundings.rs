//! What every search of the broad phase agrees on: where a move looks, and what it makes of a collider there.

use super::collider::ColliderRef;
use super::filter::Filter;
use super::prelude::*;
use super::shape::SweptShape;
use crate::slide::depth;

/// What a move came near that matters to its presence body.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Surroundings {
    /// The highest dominance of the dynamic bodies, if there were any.
    pub dominance: Option<i8>,
    /// Whether there was a dynamic body, a sensor, or a collider with events.
    pub has_neighbours: bool,
    /// Whether one of the dynamic bodies moves.
    pub has_moving_body: bool,
}

impl Surroundings {
    /// With a collider that may come near the move, or that `is_near` already.
    #[inline(always)]
    pub fn with(self, ColliderRef { collider, body, .. }: ColliderRef, is_near: bool) -> Self {
        let dominance = body.filter(|body| body.is_dynamic()).map(RigidBody::dominance_group);
        if dominance.is_some()
            || is_near && (collider.is_sensor() || !collider.active_events().is_empty())
        {
            let moves = dominance.is_some() && body.is_some_and(RigidBody::is_moving);
            Self {
                dominance: dominance.max(self.dominance),
                has_neighbours: true,
                has_moving_body: self.has_moving_body || moves,
            }
        } else {
            self
        }
    }
}

/// What a move of `shape` from `from` is likely to meet lies in this box: along `carry` and then `desired`, and
/// from `rise` above that to `fall` below. A long motion counts only in part.
#[inline(always)]
pub(crate) fn path_region(
    (filter, shape): (&Filter, &SweptShape),
    [from, carry, desired]: [DVec; 3],
    [rise, fall]: [f64; 2],
) -> Bounds {
    let (max_segment, mut path) = (shape.max_segment(), shape.bounds().moved(from));
    if carry != DVec::ZERO {
        path = path.swept(carry.clamp_length_max(2.0 * max_segment));
    }
    let (desired, length) = match desired.length() {
        length if length > max_segment => (desired * (max_segment / length), max_segment),
        length => (desired, length),
    };
    let [above, below] = [rise, -fall].map(|reach| {
        filter.up * if reach.abs() > max_segment { max_segment.copysign(reach) } else { reach }
    });
    let path = Bounds { min: path.min + above.min(below), max: path.max + above.max(below) };
    // A slide never strays further than half its length from the straight path.
    path.swept(desired).padded(length / 2.0 + depth::LOOK_AHEAD * filter.skin)
}

/// Whether a `body` that is not near a move may be before that ends.
#[inline(always)]
pub(crate) fn may_come(body: Option<&RigidBody>) -> bool {
    body.is_some_and(|body| body.is_kinematic() || body.is_moving())
}
