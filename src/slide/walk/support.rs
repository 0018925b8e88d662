//! Can the body stand on this? Every part of the crate asks here.

use super::slider::{Rules, Slider};
use super::sweep::{Contact, Sweep};
use super::tolerance::{LEAST_LEAN, SAME_DIRECTION};
use super::vector::{Maths, SlideVector};

/// How far out from an edge the ground below it is looked for, in skins: clear of the riser.
const CLEAR_OF_RISER: f64 = 0.5;
/// How much deeper than asked that ground may lie, in skins, so that rounding loses no stair.
const STAIR_SLACK: f64 = 0.1;

/// What one contact offers the feet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Support {
    /// It is flat enough to stand on.
    Floor,
    /// The edge of a floor, met from too far aside to be a floor itself. A stair's holds the body,
    /// and a cliff's does not: see [`stands_on`].
    Edge,
    /// It faces up, but the body slides off it, unless it makes a crease with another.
    Steep,
    /// An upright wall, an overhang or a ceiling.
    Nothing,
}

impl Support {
    #[inline]
    pub fn of<V: SlideVector, T>(rules: &Rules<V>, contact: &Contact<V, T>) -> Self {
        let lean = contact.normal.dot(rules.up);
        if rules.is_floor(contact) {
            Self::Floor
        } else if lean > 0.0 && contact.steppable && rules.is_gentle(contact.face) {
            Self::Edge
        } else if lean > LEAST_LEAN {
            Self::Steep
        } else {
            Self::Nothing
        }
    }

    /// Whether it is a floor or the edge of one.
    #[inline]
    pub fn is_ground(self) -> bool {
        matches!(self, Self::Floor | Self::Edge)
    }
}

/// Whether `contact` holds the body: a floor, or the edge of a stair up to `stair_height` high.
pub(crate) fn stands_on<V: SlideVector, S: Sweep<V>>(
    slider: &mut Slider<V, S>,
    contact: &Contact<V, S::Tag>,
    stair_height: f64,
) -> bool {
    match Support::of(&slider.rules, contact) {
        Support::Floor => true,
        Support::Edge => has_ground_below(slider, contact, stair_height),
        Support::Steep | Support::Nothing => false,
    }
}

/// Whether there is ground within `reach` below the edge in `contact`.
pub(crate) fn has_ground_below<V: SlideVector, S: Sweep<V>>(
    slider: &mut Slider<V, S>,
    contact: &Contact<V, S::Tag>,
    reach: f64,
) -> bool {
    let Rules { up, skin, .. } = slider.rules;
    let outward = contact.normal.without(up).direction(0.0);
    reach > 0.0
        && contact.point.zip(outward).is_none_or(|(edge, outward)| {
            let from = edge + outward.times(CLEAR_OF_RISER * skin);
            slider.sweep.ray_hits(from, up.times(-reach - STAIR_SLACK * skin))
        })
}

/// How far `contact` is above `floor`: the less of straight up, and of over the floor's slope.
pub(crate) fn rise<V: SlideVector, T>(
    rules: &Rules<V>,
    floor: &Contact<V, T>,
    contact: &Contact<V, T>,
) -> Option<f64> {
    Some((contact.point? - floor.point?).dot(rules.up).min(rise_over_slope(rules, floor, contact)?))
}

/// How far `contact` is above where `floor` would be, if it went on as it is.
pub(crate) fn rise_over_slope<V: SlideVector, T>(
    rules: &Rules<V>,
    floor: &Contact<V, T>,
    contact: &Contact<V, T>,
) -> Option<f64> {
    let tread = tread(rules, floor);
    Some((contact.point? - floor.point?).dot(tread) / tread.dot(rules.up))
}

/// The normal that makes `floor` one: on the edge of a stair, the face behind it.
pub(crate) fn tread<V: SlideVector, T>(rules: &Rules<V>, floor: &Contact<V, T>) -> V {
    if rules.is_gentle(floor.face) { floor.face } else { floor.normal }
}

/// How much of `travel` was stairs, if it began on a floor with the same `tread` as the one it ended on.
#[inline]
pub(crate) fn stair_height<V: SlideVector, T>(
    rules: &Rules<V>,
    (start_tread, start_is_edge): (V, bool),
    end: &Contact<V, T>,
    travel: V,
) -> Option<f64> {
    if tread(rules, end).dot(start_tread) < SAME_DIRECTION {
        return None;
    }
    let height = travel.dot(start_tread) / start_tread.dot(rules.up);
    Some(if start_is_edge || end.is_edge() || height.abs() > rules.skin { height } else { 0.0 })
}
