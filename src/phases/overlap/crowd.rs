//! Characters that overlap: soft crowds, and a few that were put in one place.

use super::prelude::*;
use super::search::go_to_free_place;
use super::world::{BodyClass, Obstacle, Scope, WorldContact, WorldSlider, WorldSweep};
use crate::slide::{CollisionPlane, Glide, Normals, Phase, Planes, depth, presses, solve_planes};

/// In a soft crowd an overlap shrinks to about a third in this many seconds.
const SOFTNESS: f64 = 0.04;
/// Two characters that are in each other each make half of the way out.
const HALF_EACH: f64 = 0.5;
/// Enough to go along a floor and into a corner.
const SWEEPS: u32 = 3;
/// A soft character presses no deeper into another than this fraction of its least half-width.
const DEEPEST_PRESS: f64 = 0.5;
/// The furthest that a character looks for a free place, in its own half-widths.
const LONGEST_SEARCH: u32 = 2048;

fn is_character(obstacle: &Obstacle) -> bool {
    obstacle.class == BodyClass::Character
}

/// Visits the other characters that press on this one, whether or not they block it.
fn for_pressing_characters(slider: &mut WorldSlider, mut visit: impl FnMut(&WorldContact)) {
    WorldSweep::in_scope(slider, Scope { is_all_solid: true, ..Scope::USUAL }, |slider| {
        let skin = slider.rules.skin;
        slider.touching(slider.position, |contact| {
            if contact.tag.class == BodyClass::Character && presses(contact, skin) {
                visit(contact);
            }
        });
    });
}

/// Slides along `motion` through other characters, so this works where they leave no way out.
pub(super) fn slide_past_characters(slider: &mut WorldSlider, motion: DVec) {
    WorldSweep::in_scope(slider, Scope::ignoring(&is_character), |slider| {
        slider
            .during(Phase::Recover, |slider| slider.slide(motion, SWEEPS, &mut Glide::new(false)));
    });
}

/// Lets the characters of a soft crowd press this one aside. Returns the normals of those that it should
/// press no deeper into.
#[inline(never)]
pub(crate) fn yield_to_crowd(slider: &mut WorldSlider) -> Normals<DVec> {
    share_overlaps(slider, 1.0 - libm::exp(-slider.sweep.clock().dt / SOFTNESS))
}

/// Makes `fraction` of this character's half of the way out of others. Each is a plane that pushes it
/// sideways by no more than that. Returns the normals of those that it is deep in.
pub(super) fn share_overlaps(slider: &mut WorldSlider, fraction: f64) -> Normals<DVec> {
    let (filter, half_width) = (slider.sweep.filter(), slider.sweep.shape().least_half_width());
    let (mut planes, mut deep) = (Planes::new(), Normals::new());
    for_pressing_characters(slider, |contact| {
        let (sideways, overlap) = (filter.sideways(contact.normal), filter.skin - contact.gap);
        let Some(normal) = sideways.try_normalize() else { return };
        let limit = HALF_EACH * fraction * overlap * sideways.dot(normal);
        // They come deepest first, so those that find no room here matter least.
        let _ = planes.try_push(CollisionPlane::new(normal, overlap).with_push_limit(limit));
        if contact.gap < -DEEPEST_PRESS * half_width {
            deep.push(normal);
        }
    });
    let push = solve_planes(DVec::ZERO, &planes, 0.0).motion;
    slide_past_characters(slider, push.clamp_length_max(half_width));
    deep
}

/// Takes a character that was put among others to the nearest free place beside them. Returns whether it
/// was among others and there is such a place.
pub(super) fn leave_crowd(slider: &mut WorldSlider) -> bool {
    let mut is_among_others = false;
    for_pressing_characters(slider, |_| is_among_others = true);
    let (filter, stride) =
        (slider.sweep.filter(), slider.sweep.shape().least_half_width().max(slider.rules.skin));
    // A direction of its own comes first, so that they spread out. The axes follow a corridor.
    let axes = DVec::AXES.into_iter().filter_map(|axis| filter.sideways(axis).try_normalize());
    let directions: Vec<_> =
        filter.own_heading().into_iter().chain(axes).flat_map(|one| [one, -one]).collect();
    let offsets = (1..=LONGEST_SEARCH).flat_map(|ring| {
        directions.iter().map(move |&direction| direction * (stride * f64::from(ring)))
    });
    let scope = Scope { is_all_solid: true, ..Scope::ignoring(&is_character) };
    is_among_others && go_to_free_place(slider, &scope, depth::RECOVER * slider.rules.skin, offsets)
}
