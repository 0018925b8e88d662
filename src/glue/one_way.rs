//! When a one-way platform blocks.

use super::dim::widen;
use super::geometry::Wide;
use super::marks::is_singled_out;
use super::obstacle::WorldContact;
use super::rapier::prelude::*;
use super::surfaces::Surfaces;
use super::swept_shape::SweptShape;
use crate::Cast;
use crate::slide::vector::Maths;

/// Feet this far below the top, in skins, are still on it: a spawn point is seldom exact.
const SUNK: f64 = 0.05;
/// A top this many skins below the one that is dropped through is another platform.
const NEXT_TOP: f64 = 0.5;
/// A path that sinks by less than this share of its length runs along the top, but for rounding.
const LEAST_DESCENT: f64 = 1.0e-5;

#[derive(Clone, Copy)]
pub(crate) struct OneWays<'a> {
    pub mask: Group,
    pub surfaces: &'a Surfaces,
    /// Only faces within this cosine of the blocking side block.
    pub top_cos: f64,
    /// A point and the normal of the top that the character is dropping through.
    pub dropping: Option<(Wide, Wide)>,
}

/// A contact with a one-way, and how the character came by it.
pub(super) struct Approached<'a> {
    /// The side that the one-way blocks from.
    pub side: Wide,
    pub contact: &'a WorldContact,
    pub at: Wide,
    pub cast: Option<&'a Cast<Wide>>,
    /// Whether the character stood on it after its last move.
    pub is_underfoot: bool,
}

impl OneWays<'_> {
    /// The side from which a collider at `pose` blocks, if it is one-way.
    #[inline]
    pub fn side(
        &self,
        handle: ColliderHandle,
        groups: InteractionGroups,
        pose: &Pose,
        up: Wide,
    ) -> Option<Wide> {
        let own = self.surfaces.one_way_side(handle, pose).map(|side| widen(side).normalize());
        own.or(is_singled_out(groups, self.mask).then_some(up))
    }

    /// Whether `motion` heads into any face that can be the top of a one-way that blocks from `side`.
    #[inline]
    pub(super) fn may_block(&self, side: Wide, motion: Wide) -> bool {
        let rise = motion.dot(side);
        rise <= 0.0 || rise * rise < (1.0 - self.top_cos * self.top_cos) * motion.length_squared()
    }

    /// It depends on the place alone, so no sweep needs to remember how the character got there.
    pub(super) fn blocks(&self, shape: &SweptShape, skin: f64, approached: &Approached) -> bool {
        let Approached { side, contact, at, cast, is_underfoot } = *approached;
        let point = contact.point.unwrap_or(at);
        let top = if contact.face.dot(side) > self.top_cos { contact.face } else { contact.normal };
        let is_dropped =
            |(origin, normal): (Wide, Wide)| (point - origin).dot(normal) > -NEXT_TOP * skin;
        if contact.normal.dot(side) <= self.top_cos
            || contact.gap < -SUNK * skin
            || self.dropping.is_some_and(is_dropped)
        {
            return false;
        }
        // A round foot dips below the top as it rolls over a crest.
        if is_underfoot && cast.is_none_or(|cast| cast.raised == Wide::ZERO) {
            return true;
        }
        let stands_at = at - cast.map_or(Wide::ZERO, |cast| still_raised(cast, at));
        let clearance = (stands_at - point).dot(top) - shape.extent(-top);
        clearance >= -SUNK * skin
            && cast.is_none_or(|cast| cast.motion.dot(top) < -LEAST_DESCENT * cast.motion.length())
    }
}

/// How far above its real height a character that is trying a step still is at `at`.
fn still_raised(cast: &Cast<Wide>, at: Wide) -> Wide {
    let up = cast.raised.normalize();
    up * (cast.raised + at - cast.from).dot(up).max(0.0)
}
