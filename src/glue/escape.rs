//! A last look for a way out, before a character counts as crushed.
//!
//! Recovery knows surfaces only as planes, and two that face each other leave it no way. But one of
//! them may end a little to the side, or may be about to give way.

use super::contact_rules::ContactRules;
use super::course;
use super::geometry::Wide;
use super::obstacle::WorldContact;
use super::world_sweep::WorldSlider;
use crate::slide::recover::{LONGEST_WAY_OUT, Recovery, presses, recover};
use crate::{Cast, Phase};

/// The directions that are tried point at a grid of this many steps each way, at most 27° apart.
const GRID: i32 = 2;
/// Each is tried at this many distances.
const RINGS: u32 = 12;
/// A way that leads into the crusher by more than this cosine goes through it, and not round it.
const AROUND: f64 = 0.5;

/// A character is shoved into what can give way by at most this share of its least half-width.
const DEEPEST_SHOVE: f64 = 0.25;

/// Takes the character out of its `crusher`, and returns whether there is a way.
pub(crate) fn escape(slider: &mut WorldSlider, crusher: &WorldContact) -> bool {
    slip_out(slider, crusher) || shove_others(slider)
}

/// Lets it go a little way into other characters and crates, which get out of it in their turn if they can.
fn shove_others(slider: &mut WorldSlider) -> bool {
    let (start, rules) = (slider.position, *slider.sweep.rules());
    slider.sweep.set_rules(ContactRules { passes_peers: true, passes_dynamic: true, ..rules });
    let mut is_free = recover(slider) == Recovery::Free;
    slider.sweep.set_rules(ContactRules { yields_to_dynamic: true, ..rules });
    let deepest = DEEPEST_SHOVE * slider.sweep.shape().least_half_width();
    let (queries, half_size) = (slider.sweep.queries(), slider.sweep.moving().half_size);
    slider.touching(slider.position, |contact| {
        let body = course::parent(&queries.colliders[contact.tag.collider], queries.bodies);
        let is_firm =
            body.is_some_and(|body| body.is_dynamic() && course::is_vehicle(body, half_size));
        is_free &= contact.gap > if is_firm { 0.0 } else { -deepest };
    });
    slider.sweep.set_rules(rules);
    if !is_free {
        slider.position = start;
    }
    is_free
}

/// Moves the character to the nearest free place that a shove can account for, and not through the
/// `crusher`. Returns whether there is one.
fn slip_out(slider: &mut WorldSlider, crusher: &WorldContact) -> bool {
    let (start, skin, rules) = (slider.position, slider.rules.skin, *slider.sweep.rules());
    let came = slider.sweep.furthest_travel();
    let reach = (LONGEST_WAY_OUT * (came + skin)).min(slider.sweep.shape().least_half_width());
    let steps = || (-GRID..=GRID).map(f64::from);
    let points =
        steps().flat_map(|x| steps().flat_map(move |y| steps().map(move |z| Wide::new(x, y, z))));
    let headings = points
        .filter(|point| point.abs().max_element() == f64::from(GRID))
        .filter_map(|point| rules.keep_to_plane(point).try_normalize())
        .filter(|heading| heading.dot(crusher.normal) > -AROUND);
    for ring in (1..=RINGS).filter(|_| came > 0.0) {
        for way in
            headings.clone().map(|heading| heading * (reach * f64::from(ring) / f64::from(RINGS)))
        {
            let mut is_free = true;
            slider.touching(start + way, |contact| {
                is_free &=
                    !presses(&WorldContact { moving: false, ..*contact }, skin) && contact.gap > 0.0
            });
            let cast = Cast::plain(start, way, skin, Phase::Recover);
            if is_free && slider.sweep.cast_past_strikers(&cast).is_none() {
                slider.position += way;
                return true;
            }
        }
    }
    false
}
