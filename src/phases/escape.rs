//! A last look for a way out, before a character counts as crushed.
//!
//! Recovery knows surfaces only as planes, and two that face each other leave it no way. But one of
//! them may end a little to the side, or may be about to give way.

use super::geometry::DVec;
use super::world::{BodyClass, Filter, WorldContact, WorldSlider, is_vehicle, parent_body};
use crate::slide::{
    Cast, LONGEST_WAY_OUT, Maths, Normals, Phase, Recovery, depth, presses, recover,
};

/// The directions that are tried point at a grid of this many steps each way, at most 27° apart.
const GRID: i32 = 2;
const HEADINGS: usize = ((2 * GRID + 1).pow(3) - (2 * GRID - 1).pow(3)) as usize;
/// Each is tried at this many distances.
const RINGS: u32 = 12;
/// A way that leads into the pusher by more than this cosine goes through it, and not round it.
const AROUND: f64 = 0.5;

/// A character is shoved into what can give way by at most this fraction of its least half-width.
const DEEPEST_SHOVE: f64 = 0.25;

/// Takes the character out of its `pusher`, and returns whether there is a way.
pub(crate) fn escape(slider: &mut WorldSlider, pusher: &WorldContact) -> bool {
    let is_free = slip_out(slider, pusher) || shove_others(slider);
    if is_free {
        slider.sweep.set_rules(Filter { pusher: None, ..*slider.sweep.rules() });
    }
    is_free
}

/// Lets it go a little way into other characters and crates, which get out of it in their turn if they can.
fn shove_others(slider: &mut WorldSlider) -> bool {
    let (start, rules) = (slider.position, *slider.sweep.rules());
    slider.sweep.set_rules(Filter { passes_characters: true, passes_dynamic: true, ..rules });
    let mut is_free = recover(slider) == Recovery::Free;
    slider.sweep.set_rules(Filter { yields_to_dynamic: true, ..rules });
    let deepest = DEEPEST_SHOVE * slider.sweep.shape().least_half_width();
    let (queries, half_size) = (slider.sweep.queries(), slider.sweep.moving().half_size);
    slider.touching(slider.position, |contact| {
        let body = parent_body(&queries.colliders[contact.tag.collider], queries.bodies);
        let is_firm = body.is_some_and(|body| body.is_dynamic() && is_vehicle(body, half_size));
        is_free &= contact.gap > if is_firm { 0.0 } else { -deepest };
    });
    slider.sweep.set_rules(rules);
    if !is_free {
        slider.position = start;
    }
    is_free
}

/// Moves the character to the nearest free place that a shove can account for, and not through the
/// `pusher`. Returns whether there is one.
fn slip_out(slider: &mut WorldSlider, pusher: &WorldContact) -> bool {
    let (start, skin, rules) = (slider.position, slider.rules.skin, *slider.sweep.rules());
    // A narrow wedge opens along its other side, which no heading of the grid may follow.
    let (mut wedges, mut is_against_level) = (Normals::new(), false);
    slider.touching(start, |side| {
        is_against_level |= side.tag.class == BodyClass::Static;
        let along = rules.keep_to_plane(pusher.normal.without(side.normal));
        along.direction(depth::SLACK).inspect(|&along| wedges.push(along));
    });
    // Its own platform may be what has come at the level.
    let carried = if is_against_level { slider.sweep.moving().frame.length() } else { 0.0 };
    let came = slider.sweep.furthest_travel().max(carried);
    let reach = (LONGEST_WAY_OUT * came + skin)
        .min(slider.sweep.shape().least_half_width())
        .max(came + skin);
    let steps = || (-GRID..=GRID).map(f64::from);
    let points =
        steps().flat_map(|x| steps().flat_map(move |y| steps().map(move |z| DVec::new(x, y, z))));
    let headings = points
        .filter(|point| point.abs().max_element() == f64::from(GRID))
        .filter_map(|point| rules.keep_to_plane(point).try_normalize())
        .filter(|heading| heading.dot(pusher.normal) > -AROUND)
        .chain(wedges.as_slice().iter().copied());
    // For each heading, the last place that was in something, and how deep. None as near to it is free.
    let mut blocked = [(DVec::ZERO, 0.0); HEADINGS];
    for ring in (1..=RINGS).filter(|_| came > 0.0) {
        for (index, heading) in headings.clone().enumerate() {
            let motion = heading * (reach * f64::from(ring) / f64::from(RINGS));
            if blocked.iter().any(|&(place, depth)| motion.distance_squared(place) < depth * depth)
            {
                continue;
            }
            let Some(depth) = depth_at(slider, start + motion) else {
                let cast = Cast::new(start, motion, skin, Phase::Recover);
                if slider.sweep.cast_past_strikers(&cast).is_some() {
                    continue;
                }
                slider.position += motion;
                return true;
            };
            blocked[index % HEADINGS] = (motion, depth);
        }
    }
    false
}

/// The least way from `place` to any that is free. `None` if it is free itself.
fn depth_at(slider: &mut WorldSlider, place: DVec) -> Option<f64> {
    let (skin, rules) = (slider.rules.skin, *slider.sweep.rules());
    let (colliders, mut depth) = (slider.sweep.queries().colliders, None);
    slider.touching(place, |contact| {
        if contact.gap <= 0.0 || presses(&WorldContact { moving: false, ..*contact }, skin) {
            let (handle, collider) = (contact.tag.collider, &colliders[contact.tag.collider]);
            // The others may be left by a shorter way than their contacts name.
            let is_exact = matches!(contact.tag.class, BodyClass::Static | BodyClass::Kinematic)
                && rules.pusher.is_none_or(|(pusher, _)| pusher != handle)
                && rules.one_way_side(handle, collider, collider.position()).is_none();
            let deepest: &mut f64 = depth.get_or_insert(0.0);
            *deepest = deepest.max(if is_exact { -contact.gap } else { 0.0 });
        }
    });
    depth
}
