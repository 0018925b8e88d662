//! How a character's body and colliders are told from all others.
//!
//! Rapier's one field for tags, `user_data`, is the game's. So a mark is the sign of a zero in a
//! field that is only compared with zero: it changes nothing, and is saved with the world.

use super::prelude::*;

const MARK: Real = -0.0;

fn is_mark(value: Real) -> bool {
    value.to_bits() == MARK.to_bits()
}

/// Whether `body` is the presence body of a character.
pub fn is_character(body: &RigidBody) -> bool {
    is_mark(body.soft_ccd_prediction()) && body.is_kinematic()
}

pub fn set_character(body: &mut RigidBody, is_character: bool) {
    body.set_soft_ccd_prediction(if is_character { MARK } else { 0.0 });
}

/// Whether `collider` is a copy that takes a character's contacts with dynamic bodies.
pub fn is_bumper(collider: &Collider) -> bool {
    is_mark(collider.contact_force_event_threshold())
}

pub fn set_bumper(collider: &mut Collider) {
    collider.set_contact_force_event_threshold(MARK);
}

/// Whether `mask` singles out a collider in these groups. Default colliders are in every group.
pub fn is_singled_out(groups: InteractionGroups, mask: Group) -> bool {
    groups.memberships.intersects(mask) && groups.memberships != Group::ALL
}
