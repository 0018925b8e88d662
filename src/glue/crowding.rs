//! Characters that overlap: soft crowds, and a few that were put in one place.

use super::contact_rules::ContactRules;
use super::geometry::Wide;
use super::obstacle::{Kind, WorldContact};
use super::world_sweep::WorldSlider;
use crate::Phase;
use crate::slide::glide::Glide;
use crate::slide::recover::presses;
use crate::slide::solver::Normals;

/// Enough to go along a floor and into a corner.
const SWEEPS: u32 = 3;
/// A soft character presses no deeper into another than this share of its least half-width.
const DEEPEST_PRESS: f64 = 0.5;
/// The furthest that a character looks for a free place, in its own half-widths.
const LONGEST_SEARCH: u32 = 4096;

/// Visits the other characters that press on this one, whether or not they block it.
fn for_pressing_peers(slider: &mut WorldSlider, mut visit: impl FnMut(&WorldContact)) {
    let rules = *slider.sweep.rules();
    slider.sweep.set_rules(ContactRules { passes_peers: false, ..rules });
    slider.touching(slider.position, |contact| {
        if contact.tag.kind == Kind::Peer && presses(contact, rules.skin) {
            visit(contact);
        }
    });
    slider.sweep.set_rules(rules);
}

/// Slides along `way`. Only the level stops it, so this works where the others leave no way out.
pub(super) fn slide_past_peers(slider: &mut WorldSlider, way: Wide) {
    let rules = *slider.sweep.rules();
    slider.sweep.set_rules(ContactRules { passes_peers: true, ..rules });
    slider.during(Phase::Recover, |slider| slider.slide(way, SWEEPS, &mut Glide::new(false)));
    slider.sweep.set_rules(rules);
}

/// Moves the character by `share` of its overlaps with others, added up. Returns the ways out of
/// those that it should press no deeper into, or `None` if it overlaps none.
#[inline(never)]
pub(crate) fn ease_apart(slider: &mut WorldSlider, share: f64) -> Option<Normals<Wide>> {
    let (rules, half_width) = (*slider.sweep.rules(), slider.sweep.shape().least_half_width());
    let (mut push, mut firm) = (None::<Wide>, Normals::new());
    for_pressing_peers(slider, |contact| {
        let way_out = rules.sideways(contact.normal);
        *push.get_or_insert_default() += way_out * (rules.skin - contact.gap);
        way_out
            .try_normalize()
            .filter(|_| contact.gap < -DEEPEST_PRESS * half_width)
            .inspect(|&normal| firm.push(normal));
    });
    slide_past_peers(slider, (push? * share).clamp_length_max(half_width));
    Some(firm)
}

/// Takes a character that was put among others to the first free place in a direction of its own,
/// or else the opposite one. Returns whether it was among others and there is such a place.
pub(crate) fn leave_crowd(slider: &mut WorldSlider) -> bool {
    let is_among_others = |slider: &mut WorldSlider| {
        let mut is_pressed = false;
        for_pressing_peers(slider, |_| is_pressed = true);
        is_pressed
    };
    let (start, stride) =
        (slider.position, slider.sweep.shape().least_half_width().max(slider.rules.skin));
    let Some(heading) = slider.sweep.rules().own_heading().filter(|_| is_among_others(slider))
    else {
        return false;
    };
    let mut fronts = [Some((start, heading)), Some((start, -heading))];
    for round in 0..LONGEST_SEARCH as usize {
        let front = &mut fronts[round % 2];
        let Some((from, heading)) = *front else { continue };
        slider.position = from;
        slide_past_peers(slider, heading * stride);
        if !is_among_others(slider) {
            return true;
        }
        *front = ((slider.position - from).dot(heading) > slider.rules.skin / 2.0)
            .then_some((slider.position, heading));
    }
    slider.position = start;
    false
}
