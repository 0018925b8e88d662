//! Characters that overlap: soft crowds, and a few that were put in one place.

use super::geometry::DVec;
use super::world::{BodyClass, Filter, WorldContact, WorldSlider};
use crate::slide::{Glide, Normals, Phase, presses};

/// Enough to go along a floor and into a corner.
const SWEEPS: u32 = 3;
/// A soft character presses no deeper into another than this fraction of its least half-width.
const DEEPEST_PRESS: f64 = 0.5;
/// The furthest that a character looks for a free place, in its own half-widths.
const LONGEST_SEARCH: u32 = 4096;

/// Visits the other characters that press on this one, whether or not they block it.
fn for_pressing_characters(slider: &mut WorldSlider, mut visit: impl FnMut(&WorldContact)) {
    let rules = *slider.sweep.rules();
    slider.sweep.set_rules(Filter { passes_characters: false, ..rules });
    slider.touching(slider.position, |contact| {
        if contact.tag.class == BodyClass::Character && presses(contact, rules.skin) {
            visit(contact);
        }
    });
    slider.sweep.set_rules(rules);
}

/// Slides along `motion`. Only the level stops it, so this works where the others leave no way out.
pub(crate) fn slide_past_characters(slider: &mut WorldSlider, motion: DVec) {
    let rules = *slider.sweep.rules();
    slider.sweep.set_rules(Filter { passes_characters: true, ..rules });
    slider.during(Phase::Recover, |slider| slider.slide(motion, SWEEPS, &mut Glide::new(false)));
    slider.sweep.set_rules(rules);
}

/// Moves the character by `fraction` of its overlaps with others, added up. Returns the ways out of
/// those that it should press no deeper into, or `None` if it overlaps none.
#[inline(never)]
pub(crate) fn ease_apart(slider: &mut WorldSlider, fraction: f64) -> Option<Normals<DVec>> {
    let (rules, half_width) = (*slider.sweep.rules(), slider.sweep.shape().least_half_width());
    let (mut push, mut firm) = (None::<DVec>, Normals::new());
    for_pressing_characters(slider, |contact| {
        let way_out = rules.sideways(contact.normal);
        *push.get_or_insert_default() += way_out * (rules.skin - contact.gap);
        way_out
            .try_normalize()
            .filter(|_| contact.gap < -DEEPEST_PRESS * half_width)
            .inspect(|&normal| firm.push(normal));
    });
    slide_past_characters(slider, (push? * fraction).clamp_length_max(half_width));
    Some(firm)
}

/// Takes a character that was put among others to the first free place in a direction of its own,
/// or else the opposite one. Returns whether it was among others and there is such a place.
pub(crate) fn leave_crowd(slider: &mut WorldSlider) -> bool {
    let is_among_others = |slider: &mut WorldSlider| {
        let mut is_pressed = false;
        for_pressing_characters(slider, |_| is_pressed = true);
        is_pressed
    };
    let (start, horizontal_motion) =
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
        slide_past_characters(slider, heading * horizontal_motion);
        if !is_among_others(slider) {
            return true;
        }
        *front = ((slider.position - from).dot(heading) > slider.rules.skin / 2.0)
            .then_some((slider.position, heading));
    }
    slider.position = start;
    false
}
