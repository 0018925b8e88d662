//! The groups of a presence collider that the character made.

use super::prelude::*;
use super::world::Masks;

/// Puts the first collider of `body` in the groups of `masks`. Rays and sensors of any group find it.
pub(super) fn give_masks(body: &RigidBody, masks: Masks, colliders: &mut ColliderSet) {
    let first = body.colliders().first().and_then(|&handle| Some((handle, colliders.get(handle)?)));
    let Some((handle, collider)) = first else { return };
    let (collision, solver) =
        (masks.collision_groups(), masks.collision_groups().with_filter(masks.blocks));
    if (collider.collision_groups(), collider.solver_groups()) != (collision, solver) {
        colliders[handle].set_collision_groups(collision);
        colliders[handle].set_solver_groups(solver);
    }
}

/// In a world that version 0.2 saved, a narrow mask gave each solid of `body` a twin that had its solver
/// groups. This hands those back, and disables the twin.
pub(crate) fn retire_twins(body: &RigidBody, colliders: &mut ColliderSet) {
    let is_twin = |collider: &Collider| {
        let threshold = collider.contact_force_event_threshold();
        threshold == 0.0 && threshold.is_sign_negative()
    };
    let (twins, solids): (Vec<_>, Vec<_>) = super::pose::solids(body, colliders)
        .map(|(handle, _)| handle)
        .partition(|&handle| is_twin(&colliders[handle]));
    for (twin, solid) in twins.into_iter().zip(solids) {
        let groups = colliders[twin].solver_groups();
        colliders[solid].set_solver_groups(groups);
        colliders[twin].set_enabled(false);
    }
}
