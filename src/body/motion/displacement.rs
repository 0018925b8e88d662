//! A motion that is no part of the body's velocity: root motion, wind, or a shove.

use super::own::{Mode, OwnMotion, SlopeMove, slide, snap};
use super::phases::Ground;
use super::platform::Start;
use super::prelude::*;
use super::velocity::Resolved;
use super::world::WorldSlider;
use crate::slide::{GroundState, Pace, WalkSettings};

/// Slides the body by `displacement`. A walk keeps all of its horizontal length, so its reverse leads back.
#[inline(never)]
pub(crate) fn displace(
    slider: &mut WorldSlider,
    start @ &Start { config, .. }: &Start,
    displacement: DVec,
    resolved: &mut Resolved,
) {
    let (rules, horizontal) = (slider.rules, config.horizontal(displacement));
    let is_walk = displacement.dot(rules.up) * config.floor_cos
        <= horizontal.length() * (1.0 - config.floor_cos * config.floor_cos).sqrt();
    let (desired, ground_state) = match &resolved.floor {
        Some(floor) if is_walk && rules.is_floor(floor) => (horizontal, GroundState::Floor),
        Some(_) if is_walk => (horizontal, GroundState::Edge),
        _ => (displacement, GroundState::Air),
    };
    let motion = OwnMotion {
        mode: if config.walks { Mode::Walk } else { Mode::Float },
        desired,
        velocity: DVec::ZERO,
        frame_velocity: DVec::ZERO,
        ground_state,
        slope: SlopeMove::Grip,
    };
    let start = &Start { walk: &WalkSettings { pace: Pace::Full, ..*start.walk }, ..*start };
    let ground = Ground::probe(slider);
    let slid = slide(slider, start, &ground, &motion);
    let floor = snap(slider, start, &ground, &slid).floor;
    resolved.stepped += slid.stepped_height(slider, floor.as_ref());
    // A jump goes on, however near its floor still is.
    if resolved.floor.is_none() && rules.is_rising(resolved.velocity) {
        return;
    }
    if resolved.floor.is_none() && floor.is_some() {
        resolved.velocity = resolved.velocity.without(rules.up);
    }
    resolved.floor = floor;
}
