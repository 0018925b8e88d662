//! Whether a floor is wide enough to be the tread of a stair.

use super::ground::{Support, tread_normal};
use super::prelude::*;

/// The back of a tread is looked for this many skins above it, clear of its rounding and seams.
const ABOVE_TREAD: f64 = 0.25;
/// A wall within 60° of facing the edge, by this cosine, is the next riser and no side wall.
const RISER_COS: f64 = 0.5;

/// Whether the tread behind the `edge` that a round foot is on has `width` before the next riser.
pub(crate) fn has_tread<V: SlideVector, S: Sweep<V>>(
    slider: &mut Slider<V, S>,
    edge: &Contact<V, S::Tag>,
    width: f64,
) -> bool {
    let outward = slider.rules.upright(edge.normal);
    outward.is_none_or(|outward| is_wide(slider, slider.position, edge, -outward, width))
}

/// Whether `floor`, which the body touches from `place`, has `width` before any riser in the way `into`.
/// One that ends in a drop is wide enough, so a thin sill is stepped over.
pub(crate) fn is_wide<V: SlideVector, S: Sweep<V>>(
    slider: &mut Slider<V, S>,
    place: V,
    floor: &Contact<V, S::Tag>,
    into: V,
    width: f64,
) -> bool {
    let rules @ Rules { up, skin, .. } = slider.rules;
    let Some(point) = floor.point.filter(|_| width > 0.0) else {
        return true;
    };
    let tread = tread_normal(&rules, floor);
    let onto_tread = |motion: V| motion - up.times(motion.dot(tread) / tread.dot(up));
    let across = onto_tread(into).times(width - depth::SLACK * skin);
    let lift = up.times(ABOVE_TREAD * skin);
    let is_riser = |normal: V| {
        !rules.is_gentle(normal) && rules.upright(normal).is_some_and(|n| n.dot(into) < -RISER_COS)
    };
    let by_ray = slider.sweep.cast_ray(point + lift, across).filter(|hit| is_riser(hit.1));
    // A flat foot may touch at the very end of the tread, where the ray passes the riser by.
    let riser = by_ray.map(|(fraction, _)| across.scaled_by(fraction)).or_else(|| {
        let wall = rules.is_floor(floor).then(|| slider.cast(place, across))??.contact;
        let is_wall = !wall.is_pushable
            && Support::of(&rules, &wall) == Support::Nothing
            && is_riser(wall.normal);
        Some(onto_tread(wall.point.filter(|_| is_wall)? - point))
    });
    // It may also touch anywhere on the tread, so the width is measured back from the riser.
    riser.is_none_or(|riser| {
        slider.sweep.cast_ray(point + riser - across + lift, lift.times(-2.0)).is_some()
    })
}
