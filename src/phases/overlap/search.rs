//! The search for a free place, when the plane solver has found none.

use super::prelude::*;
use super::world::{Scope, Tag, WorldSlider, WorldSweep};
use crate::slide::{Cast, Hit, Phase, SAME_DIRECTION};

/// Enough for every side of a tight place.
const MOST_WITNESSES: usize = 32;

/// Moves the character by the first of `offsets` that leaves it `least_gap` from everything, and whose straight
/// path crosses nothing but what `scope` ignores. Returns whether there is one. Give them nearest first.
pub(super) fn go_to_free_place(
    slider: &mut WorldSlider,
    scope: &Scope,
    least_gap: f64,
    offsets: impl IntoIterator<Item = DVec>,
) -> bool {
    let (start, skin) = (slider.position, slider.rules.skin);
    // Places that are in something, each with how deep, and directions whose path is blocked.
    let (mut occupied, mut blocked) = (Vec::<(DVec, f64)>::new(), Vec::<DVec>::new());
    // Points of what was in the way. Each rules out many places, which on a fine mesh are dear to ask about.
    let (mut witnesses, shape) = (Vec::<DVec>::new(), slider.sweep.shape());
    for offset in offsets {
        let direction = offset.normalize();
        if witnesses.iter().any(|&point| shape.gap_to(point - start - offset) < least_gap)
            || occupied.iter().any(|&(place, depth)| offset.distance_squared(place) < depth * depth)
            || blocked.iter().any(|other| other.dot(direction) > SAME_DIRECTION)
        {
            continue;
        }
        if let Some(depth) =
            depth_at(slider.sweep, &Scope { ignores: None, ..*scope }, start + offset, least_gap)
        {
            if least_gap > 0.0 && witnesses.len() < MOST_WITNESSES {
                witnesses.extend(slider.sweep.solid_point_near(start + offset, least_gap));
            }
            occupied.extend((depth > 0.0).then_some((offset, depth)));
            continue;
        }
        let hit = slider.sweep.cast_in(scope, &Cast::new(start, offset, skin, Phase::Recover));
        // A cast stops a whole skin from a surface, and the place may be nearer than that.
        let end_gap = |Hit { fraction, contact, .. }: Hit<DVec, Tag>| {
            contact.gap + (1.0 - fraction) * contact.normal.dot(offset)
        };
        if hit.is_some_and(|hit| end_gap(hit) < least_gap) {
            blocked.push(direction);
            continue;
        }
        slider.position += offset;
        return true;
    }
    false
}

/// The least distance from `place` to any that is free. `None` if it is free itself.
fn depth_at(sweep: &mut WorldSweep, scope: &Scope, place: DVec, least_gap: f64) -> Option<f64> {
    let (filter, history, colliders) =
        (sweep.filter(), *sweep.history(), sweep.queries().colliders);
    let mut depth = None;
    sweep.contacts_in(scope, place, least_gap, &mut |contact| {
        if contact.gap < if contact.pushes { least_gap } else { 0.0 } {
            let (handle, collider) = (contact.tag.collider, &colliders[contact.tag.collider]);
            // The others may be left by a shorter way than their contacts name.
            let is_exact = contact.tag.class.is_firm()
                && !history.is_pusher(handle)
                && filter.one_way_side(handle, collider, collider.position()).is_none();
            let deepest: &mut f64 = depth.get_or_insert(0.0);
            *deepest = deepest.max(if is_exact { -contact.gap } else { 0.0 });
        }
    });
    depth
}
