//! A last look for a way out, before a character counts as crushed. One of the surfaces that hold it may end
//! a little to the side, or may be about to give way.

use super::prelude::*;
use super::search::go_to_free_place;
use super::world::{BodyClass, Obstacle, Scope, WorldContact, WorldSlider, WorldSweep};
use crate::slide::{MAX_PUSH_GAIN, depth, push_out};

/// The directions that are tried point at a grid of this many steps each way, at most 27° apart.
const GRID: i32 = 2;
/// Each is tried at this many distances.
const RINGS: u32 = 12;
/// A direction that leads into the pusher by more than this cosine goes through it, and not round it.
const AROUND: f64 = 0.5;
/// A character is shoved into what can give way by at most this fraction of its least half-width.
const DEEPEST_SHOVE: f64 = 0.25;

/// Moves the character to the nearest free place that a shove can account for, and not through the
/// `pusher`. Returns whether there is one.
pub(super) fn leave_pusher(slider: &mut WorldSlider, pusher: &WorldContact) -> bool {
    let (skin, filter) = (slider.rules.skin, slider.sweep.filter());
    let steps = || (-GRID..=GRID).map(f64::from);
    let grid = steps()
        .flat_map(|x| steps().flat_map(move |y| steps().map(move |z| DVec::new(x, y, z))))
        .filter(|point| point.abs().max_element() == f64::from(GRID))
        .filter_map(|point| filter.keep_to_plane(point).try_normalize())
        .filter(|direction| direction.dot(pusher.normal) > -AROUND);
    // Straight ways come first, or a pusher that is nearly past would throw the character sideways.
    let mut directions: Vec<_> =
        [pusher.normal, pusher.normal * -AROUND].into_iter().chain(grid).collect();
    let mut is_against_static = false;
    slider.touching(slider.position, |side| {
        is_against_static |= side.tag.class == BodyClass::Static;
        // A narrow wedge opens along its other side, which no direction of the grid may follow.
        directions.extend(
            filter.keep_to_plane(pusher.normal.without(side.normal)).direction(depth::SLACK),
        );
    });

    // The character's own platform may be what has come at the static geometry.
    let carried = if is_against_static { slider.sweep.prediction().frame.length() } else { 0.0 };
    let came = slider.sweep.furthest_travel().max(carried);
    let reach =
        (MAX_PUSH_GAIN * came + skin).min(slider.sweep.shape().least_half_width()).max(came + skin);
    let offsets = (1..=RINGS).flat_map(|ring| {
        directions
            .iter()
            .map(move |&direction| direction * (reach * f64::from(ring) / f64::from(RINGS)))
    });
    let is_driven = |near: &Obstacle| near.class == BodyClass::Kinematic && near.travel.is_some();
    came > 0.0
        && go_to_free_place(slider, &Scope::ignoring(&is_driven), depth::RECOVER * skin, offsets)
}

/// Lets the character go a little way into other characters and loose bodies, which get out of it in
/// their turn if they can. Returns whether that frees it.
pub(super) fn shove_others(slider: &mut WorldSlider) -> bool {
    let (start, soft_crowd) = (slider.position, slider.sweep.filter().soft_crowd);
    let gives_way = |near: &Obstacle| !near.class.is_firm();
    if !slider.sweep.obstacles().any(gives_way) {
        return false;
    }
    let mut is_free = false;
    WorldSweep::in_scope(slider, Scope::ignoring(&gives_way), |slider| is_free = push_out(slider));

    let deepest = DEEPEST_SHOVE * slider.sweep.shape().least_half_width();
    let is_soft = |near: &Obstacle| soft_crowd && near.class == BodyClass::Character;
    WorldSweep::in_scope(
        slider,
        Scope { is_all_solid: true, ..Scope::ignoring(&is_soft) },
        |slider| {
            slider.touching(slider.position, |contact| {
                is_free &= contact.gap
                    > if contact.tag.class == BodyClass::Vehicle { 0.0 } else { -deepest };
            });
        },
    );
    if !is_free {
        slider.position = start;
    }
    is_free
}
