//! Characters that overlap ease apart.

use super::contact_rules::ContactRules;
use super::geometry::Wide;
use super::obstacle::Kind;
use super::world_sweep::WorldSlider;
use crate::Phase;
use crate::slide::glide::Glide;

/// Enough to go along a floor and into a corner.
const SWEEPS: u32 = 3;

/// Moves the character by `share` of its overlaps with others, added up. Only the level stops it, so
/// this works where the others leave no way out. Returns whether it overlapped any.
#[inline(never)]
pub(crate) fn ease_apart(slider: &mut WorldSlider, share: f64) -> bool {
    let rules = *slider.sweep.rules();
    let mut push = None::<Wide>;
    slider.sweep.set_rules(ContactRules { passes_peers: false, ..rules });
    slider.touching(slider.position, |contact| {
        if contact.tag.kind == Kind::Peer && contact.gap < 0.0 {
            *push.get_or_insert_default() +=
                rules.sideways(contact.normal) * (rules.skin - contact.gap);
        }
    });
    if let Some(push) = push {
        slider.sweep.set_rules(ContactRules { passes_peers: true, ..rules });
        let push = (push * share).clamp_length_max(slider.sweep.shape().least_half_width());
        slider.during(Phase::Recover, |slider| slider.slide(push, SWEEPS, &mut Glide::new(false)));
    }
    slider.sweep.set_rules(rules);
    push.is_some()
}
