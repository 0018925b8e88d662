//! A last look for a way out, before a character counts as crushed.
//!
//! Recovery knows surfaces only as planes, and two that face each other leave it no way. But one of
//! them may end a little to the side.

use super::geometry::Wide;
use super::obstacle::WorldContact;
use super::world_sweep::WorldSlider;
use crate::slide::recover::presses;
use crate::{Cast, Phase};

/// The directions that are tried point at a grid of this many steps each way, at most 27° apart.
const GRID: i32 = 2;
/// Each is tried at this many distances.
const RINGS: u32 = 4;
/// A way that leads into the crusher by more than this cosine goes through it, and not round it.
const AROUND: f64 = 0.5;

/// Moves the character to the nearest free place that is no further off than the `crusher` came,
/// and not through it. Returns whether there is one.
pub(crate) fn slip_out(slider: &mut WorldSlider, crusher: &WorldContact) -> bool {
    let (start, skin, rules) = (slider.position, slider.rules.skin, *slider.sweep.rules());
    let came = slider.sweep.furthest_travel(crusher.tag.collider);
    let reach = (came + skin).min(slider.sweep.shape().least_half_width());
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
            let cast =
                Cast { from: start, motion: way, skin, raised: Wide::ZERO, phase: Phase::Recover };
            if is_free && slider.sweep.cast_past(&cast, crusher.tag.collider).is_none() {
                slider.position += way;
                return true;
            }
        }
    }
    false
}
