//! The phase that takes a mover out of what it overlaps.

use super::crowd::{leave_crowd, share_overlaps};
use super::embedded::{Embedded, leave_solid};
use super::prelude::*;
use super::pusher::{leave_pusher, shove_others};
use super::world::{Tag, WorldContact, WorldSlider};
use crate::slide::{GroundContacts, push_out_standing};

pub(crate) type Ground = GroundContacts<DVec, Tag>;

/// The outcome of [`depenetrate`].
pub(crate) struct Depenetration {
    /// What the mover touches where it now is.
    pub ground: Ground,
    /// The moving collider that crushes it.
    pub pusher: Option<WorldContact>,
    /// The static geometry that it cannot be freed from.
    pub stuck_in: Option<WorldContact>,
    /// Whether its middle is in that, so that it cannot move at all.
    pub is_buried: bool,
    /// Whether it had just been put there, and has gone more than a skin to get out.
    pub is_relocated: bool,
}

/// Takes the mover out of what it overlaps, and probes the ground there. It stays crushed by what it
/// was `run_over_by`.
#[inline(always)]
pub(crate) fn depenetrate(
    slider: &mut WorldSlider,
    run_over_by: Option<WorldContact>,
) -> Depenetration {
    let ground = Ground::probe(slider);
    let mut result = Depenetration {
        ground,
        pusher: run_over_by,
        stuck_in: None,
        is_buried: false,
        is_relocated: false,
    };
    if result.ground.is_pressed {
        let start = slider.position;
        leave_overlaps(slider, &mut result);
        result.is_relocated =
            slider.sweep.history().is_new && slider.position.distance(start) > slider.rules.skin;
        result.ground = Ground::probe(slider);
    }
    result
}

#[inline(never)]
fn leave_overlaps(slider: &mut WorldSlider, result: &mut Depenetration) {
    let (start, is_new) = (slider.position, slider.sweep.history().is_new);
    let (mut deepest_still, mut is_in_moving) = (None, false);
    slider.touching(start, |contact| {
        if contact.pushes && contact.gap < 0.0 {
            // What flies about is in the way of a new character as static geometry is.
            let is_still = !contact.moving || is_new && contact.tag.class.is_dynamic();
            is_in_moving |= !is_still;
            deepest_still = deepest_still.or(is_still.then_some(*contact));
        }
    });
    if push_out_standing(slider, slider.sweep.history().floor.is_some()) {
        return;
    }
    match deepest_still
        .filter(|_| !is_in_moving)
        .and_then(|solid| leave_solid(slider, start, solid))
    {
        Some(Embedded::Freed) => {}
        Some(Embedded::Wedged(solid)) => result.stuck_in = Some(solid),
        Some(Embedded::Buried(solid)) => (result.stuck_in, result.is_buried) = (Some(solid), true),
        None => result.pusher = leave_what_moves(slider).or(result.pusher),
    }
}

/// Gets out of moving bodies and other characters. Returns what crushes the mover if there is no way.
fn leave_what_moves(slider: &mut WorldSlider) -> Option<WorldContact> {
    let mut pusher = None;
    slider.touching(slider.position, |contact| {
        // Other characters and dynamic bodies crush nobody: they are the ones that give way.
        if contact.moving && contact.gap < 0.0 && contact.tag.class.is_firm() {
            pusher.get_or_insert(*contact);
        }
    });
    if let Some(pusher) = pusher {
        if !(leave_pusher(slider, &pusher) || shove_others(slider)) {
            return Some(pusher);
        }
        slider.sweep.note_pusher(None);
        return None;
    }
    let has_left = slider.sweep.history().is_new && leave_crowd(slider);
    if !(has_left || slider.sweep.filter().soft_crowd) {
        share_overlaps(slider, 1.0);
    }
    None
}
