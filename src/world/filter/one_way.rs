//! When a one-way platform blocks.

use super::history::{FormerShape, History, Top};
use super::marker::is_singled_out;
use super::obstacle::{Feature, WorldContact};
use super::prelude::*;
use super::shape::SweptShape;
use super::surfaces::Surfaces;
use crate::slide::{Cast, LEAST_LEAN, Phase, depth, goes_along};

/// Feet this far below the top, in skins, are still on it: a spawn point is seldom exact.
pub(crate) const SUNK: f64 = 0.05;
/// The foot of a shape that is not round is this high, as a fraction of its half-width.
const POINTED_FOOT: f64 = 0.4;
/// A dynamic floor may rise into the feet by this fraction of the least half-width before it is seen.
const UNFORESEEN_RISE: f64 = 0.5;

#[derive(Clone, Copy)]
pub(crate) struct OneWays<'a> {
    pub mask: Group,
    pub surfaces: &'a Surfaces,
    /// A face within this cosine of the blocking side is a top.
    pub top_cos: f64,
    /// The highest top that the character steps onto from the side; 0 if it does not.
    pub stair_height: f64,
}

/// A contact with a one-way, and how the character came by it.
pub(crate) struct Approached<'a> {
    /// The side that the one-way blocks from.
    pub side: DVec,
    pub up: DVec,
    pub contact: &'a WorldContact,
    /// The contact's normal, as the mover's plane has it.
    pub normal: DVec,
    pub at: DVec,
    pub cast: Option<&'a Cast<DVec>>,
    pub history: &'a History,
}

/// What a one-way is to a character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hold {
    None,
    /// It blocks only if it can be climbed.
    Stair,
    Solid,
    /// It is solid, and the character is in it through no motion of its own.
    Sunk,
}

impl OneWays<'_> {
    /// The side from which a collider at `pose` blocks, if it is one-way.
    pub fn side(
        &self,
        handle: ColliderHandle,
        groups: InteractionGroups,
        pose: &Pose,
        up: DVec,
    ) -> Option<DVec> {
        let own = self.surfaces.one_way_side(handle, pose).map(|side| to_f64(side).normalize());
        own.or(is_singled_out(groups, self.mask).then_some(up))
    }

    /// Whether `motion` can meet any face that looks to `side`.
    pub fn may_block(side: DVec, motion: DVec) -> bool {
        let rise = motion.dot(side);
        rise <= 0.0 || rise * rise < (1.0 - LEAST_LEAN * LEAST_LEAN) * motion.length_squared()
    }

    pub fn hold(&self, shape: &SweptShape, skin: f64, approached: &Approached) -> Hold {
        let Approached { side, up, contact, normal, at, history, .. } = *approached;
        let is_platform = side.dot(up) > self.top_cos;
        let top = Top {
            point: contact.point.unwrap_or(at),
            normal: if contact.face.dot(side) > self.top_cos { contact.face } else { normal },
        };
        if is_platform && history.dropping.is_some_and(|dropping| dropping.leads_to(&top, skin)) {
            Hold::None
        } else if contact.gap < -SUNK * skin {
            let is_sunk =
                normal.dot(side) > self.top_cos && self.was_clear(shape, skin, approached);
            if is_sunk { Hold::Sunk } else { Hold::None }
        } else if self.is_from_above(shape, skin, &top, approached) {
            Hold::Solid
        } else if is_platform && self.may_be_stair(shape, skin, &top, approached) {
            Hold::Stair
        } else {
            Hold::None
        }
    }

    /// Whether an overlap with a top came of a change of shape, or of that top's own motion.
    fn was_clear(&self, shape: &SweptShape, skin: f64, approached: &Approached) -> bool {
        let Approached { contact, history, .. } = *approached;
        let growth = match history.former_shape {
            FormerShape::Same => 0.0,
            FormerShape::Turned(turn) => {
                shape.extent(-contact.normal)
                    - shape.extent(to_f64(turn * to_real(-contact.normal)))
            }
            FormerShape::Other => return true,
        };
        let may_rise =
            history.floor == Some(contact.tag.collider) && contact.tag.class.is_dynamic();
        let rise = if may_rise { UNFORESEEN_RISE * shape.least_half_width() } else { 0.0 };
        history.is_pusher(contact.tag.collider)
            || contact.gap + growth.max(0.0) + rise >= -SUNK * skin
    }

    fn is_from_above(
        &self,
        shape: &SweptShape,
        skin: f64,
        top: &Top,
        approached: &Approached,
    ) -> bool {
        let Approached { side, up, contact, normal, at, cast, history } = *approached;
        let lean = normal.dot(side);
        // The upright side of a box can meet a crest.
        let least_lean =
            if contact.tag.feature == Feature::Underneath { -LEAST_LEAN } else { LEAST_LEAN };
        if lean <= least_lean {
            return false;
        }
        let is_top = lean > self.top_cos;
        let step = cast.filter(|cast| cast.raised != DVec::ZERO);
        let is_clear = |place: DVec| {
            (place - top.point).dot(top.normal) - shape.extent(-top.normal) >= -SUNK * skin
        };
        // A step is judged from where it began, and from the height at which it began.
        let has_clear_feet = step.map_or_else(
            || is_clear(at),
            |step| {
                let start = step.from - step.raised;
                is_clear(start) || is_clear(at - up * (at - start).dot(up).max(0.0))
            },
        );
        if is_top && has_clear_feet && cast.is_none_or(|cast| goes_along(cast.motion, -top.normal))
        {
            return true;
        }
        if matches!(contact.tag.feature, Feature::Seam | Feature::Side)
            || step.is_some() && !history.is_on_one_way && self.stair_height == 0.0
        {
            return false;
        }
        if contact.tag.feature == Feature::Underneath {
            return true;
        }
        let handle = Some(contact.tag.collider);
        let is_held = history.floor == handle && (is_top || history.is_on_edge)
            || history.wall == handle
            || history.one_way == handle;
        // A snap never pulls feet through a top that they were clear of.
        if cast.is_some_and(|cast| cast.phase == Phase::Snap && is_clear(cast.from)) {
            return true;
        }
        // On a rim or a steep flank, it comes from outside the skin, and more by its fall than by its run.
        let comes_down = |cast: &Cast<DVec>| {
            let by_fall = -cast.motion.dot(side) * lean;
            let is_outside = contact.gap >= depth::RECOVER * skin;
            is_outside && by_fall > 0.0 && 2.0 * by_fall >= -cast.motion.dot(normal)
        };
        // A rim holds the feet, and not the hips of a pointed shape.
        let below = |normal: DVec| shape.extent(-normal) - (at - top.point).dot(normal);
        let dip = || {
            if shape.roundness() > 0.0 { below(side).max(below(top.normal)) } else { below(side) }
        };
        let width = || {
            let (outward, most) =
                (normal.without(side).direction(DVec::NOISE), shape.least_half_width());
            outward.map_or(most, |outward| shape.extent(outward).min(most))
        };
        (is_held || cast.is_some_and(comes_down))
            && dip() <= shape.roundness().max(POINTED_FOOT * width())
    }

    /// Whether the walker, which comes from the side, may be able to step onto it.
    fn may_be_stair(
        &self,
        shape: &SweptShape,
        skin: f64,
        top: &Top,
        approached: &Approached,
    ) -> bool {
        let Approached { up, contact, normal, at, cast, .. } = *approached;
        // A round foot that is on the edge of one stair hangs below its tread.
        let foot = (at + shape.foot(up)).dot(up);
        cast.is_some_and(|cast| cast.seeks_stairs)
            && contact.tag.feature != Feature::Seam
            && normal.dot(up) > -LEAST_LEAN
            && top.point.dot(up) <= foot + self.stair_height + skin
    }
}
