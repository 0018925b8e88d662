//! Whether a position-based platform is to carry a shape that remembers nothing.
//!
//! A platform that has moved and has no target may have stopped, or may get its target after the call. Only the last
//! call could tell which, and all that it leaves behind is a position. So a shape that was carried to a known
//! target hovers a little higher, by about as much as Rapier's controller nudges it.

use super::prelude::*;
use super::world::{Drive, PredictedMotion, WorldContact, WorldSlider, parent_body, present_pose};
use crate::slide::depth;

/// How much higher, in skins: more than a shape at rest is off, and too little to see.
const HOVER: f64 = 3.0 * depth::SLACK;

/// Whether the shape is already where the coming step leaves its platform: because that has stopped, or because an
/// earlier call has carried it.
#[inline]
pub(super) fn is_up_to_date(slider: &mut WorldSlider, shape: &dyn Shape) -> bool {
    slider.sweep.obstacles().any(|near| near.travel.is_some()) && has_been_carried(slider, shape)
}

#[inline(never)]
fn has_been_carried(slider: &mut WorldSlider, shape: &dyn Shape) -> bool {
    let (rules, mut floor) = (slider.rules, None);
    slider.touching(slider.position, |contact| {
        floor = floor.or(rules.is_floor(contact).then_some(*contact))
    });
    floor.is_some_and(|floor| match drive(slider, &floor) {
        Some(Drive::Trailing) => (floor.gap / rules.skin - 1.0 - HOVER).abs() < HOVER / 2.0,
        Some(Drive::Target) => has_left_own_collider(slider, shape),
        _ => false,
    })
}

/// Leaves the sign for the next call, if the shape ends on a `floor` that has a target.
pub(super) fn hover(slider: &mut WorldSlider, floor: &WorldContact) {
    if drive(slider, floor) == Some(Drive::Target) {
        let (rules, mut gap) = (slider.rules, None);
        slider.touching(slider.position, |contact| {
            gap = gap.or(rules.is_floor(contact).then_some(contact.gap))
        });
        let missing = gap.map_or(0.0, |gap| (1.0 + HOVER) * rules.skin - gap);
        if missing.abs() < 2.0 * HOVER * rules.skin {
            slider.position += rules.up * (missing / floor.normal.dot(rules.up));
        }
    }
}

fn drive(slider: &WorldSlider, floor: &WorldContact) -> Option<Drive> {
    let QueryPipeline { bodies, colliders, .. } = slider.sweep.queries();
    let body = parent_body(&colliders[floor.tag.collider], bodies)?;
    let is_sent =
        body.body_type() == RigidBodyType::KinematicPositionBased && slider.rules.is_floor(floor);
    Some(PredictedMotion::of(body, slider.sweep.clock()).filter(|_| is_sent)?.drive)
}

/// Whether the collider of this `shape` that the filter leaves out is somewhere else, as it is after a first call.
fn has_left_own_collider(slider: &WorldSlider, shape: &dyn Shape) -> bool {
    let QueryPipeline { bodies, colliders, filter, .. } = slider.sweep.queries();
    let attached = filter
        .exclude_rigid_body
        .and_then(|own| bodies.get(own))
        .map_or(&[][..], RigidBody::colliders);
    let mut left_out =
        attached.iter().chain(&filter.exclude_collider).filter_map(|&own| colliders.get(own));
    let is_away =
        |place: Vector| to_f64(place).distance(slider.position) > slider.sweep.prediction().noise();
    left_out.find(|own| own.shape().compute_local_aabb() == shape.compute_local_aabb()).is_some_and(
        |own| {
            let body = parent_body(own, bodies);
            is_away(present_pose(own, body).translation)
                && body.is_none_or(|body| is_away(body.translation()))
        },
    )
}
