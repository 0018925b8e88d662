//! The collision and solver groups of the presence body.
//!
//! Rays and sensors of any group must find it, and yet it must not shove a body that `collide_mask`
//! leaves out, or a one-way that it passes. Rapier has one filter for both, so a narrow mask takes a
//! second collider: a *bumper*, with the narrow filter, which has all the contacts with dynamic bodies.

use super::prelude::*;
use super::world::{Masks, is_swept, marker};

#[derive(Clone, Copy, Debug)]
pub(crate) struct PresenceGroups {
    /// Whether the character made the collider. An adopted body's collision groups are the game's.
    pub are_ours: bool,
    /// Whether the masks may have changed since the colliders were given them.
    pub are_stale: bool,
    has_bumpers: bool,
    /// The groups of the dynamic one-ways that are about, which the presence body must not strike.
    passed: Group,
}

/// The colliders of `body` that are swept.
pub(crate) fn solids<'a>(
    body: &'a RigidBody,
    colliders: &'a ColliderSet,
) -> impl Iterator<Item = (ColliderHandle, &'a Collider)> {
    attached(body, colliders)
        .filter(|(_, collider)| is_swept(collider, Some(body)) && !collider.is_sensor())
}

fn attached<'a>(
    body: &'a RigidBody,
    colliders: &'a ColliderSet,
) -> impl Iterator<Item = (ColliderHandle, &'a Collider)> {
    body.colliders().iter().filter_map(|&handle| Some((handle, colliders.get(handle)?)))
}

impl PresenceGroups {
    pub fn new(are_ours: bool) -> Self {
        Self { are_ours, are_stale: true, has_bumpers: false, passed: Group::NONE }
    }

    pub fn pass(&mut self, groups: Group) {
        self.are_stale |= self.passed != groups;
        self.passed = groups;
    }

    /// Brings the colliders of `body` up to date. What is right already is not touched.
    pub fn sync(
        &mut self,
        body: RigidBodyHandle,
        masks: Masks,
        bodies: &mut RigidBodySet,
        colliders: &mut ColliderSet,
    ) {
        if self.are_stale || self.has_bumpers {
            self.update(body, masks, bodies, colliders);
        }
    }

    #[inline(never)]
    fn update(
        &mut self,
        body: RigidBodyHandle,
        masks: Masks,
        bodies: &mut RigidBodySet,
        colliders: &mut ColliderSet,
    ) {
        let shoved = masks.blocks - self.passed;
        if std::mem::take(&mut self.are_stale) {
            if self.are_ours {
                give_masks(&bodies[body], masks, colliders);
            }
            let is_masked = |(_, solid): (_, &Collider)| {
                !(solid.collision_groups().filter - shoved - masks.own).is_empty()
            };
            self.has_bumpers = solids(&bodies[body], colliders).any(is_masked)
                || attached(&bodies[body], colliders)
                    .any(|(_, collider)| marker::is_bumper(collider));
        }
        if self.has_bumpers {
            mirror_solids(body, shoved, bodies, colliders);
        }
    }
}

fn give_masks(body: &RigidBody, masks: Masks, colliders: &mut ColliderSet) {
    let Some((handle, collider)) = attached(body, colliders).next() else {
        return;
    };
    let (collision, solver) =
        (masks.collision_groups(), masks.collision_groups().with_filter(masks.blocks));
    let bumper = attached(body, colliders).find(|(_, collider)| marker::is_bumper(collider));
    let (solving, had) = bumper.map_or((handle, collider.solver_groups()), |(handle, bumper)| {
        (handle, bumper.solver_groups())
    });
    if collider.collision_groups() != collision {
        colliders[handle].set_collision_groups(collision);
    }
    if had != solver {
        colliders[solving].set_solver_groups(solver);
    }
}

/// Gives each solid collider a bumper like it, in order, and disables those that are left over.
fn mirror_solids(
    body: RigidBodyHandle,
    shoved: Group,
    bodies: &mut RigidBodySet,
    colliders: &mut ColliderSet,
) {
    for rank in 0.. {
        let solid = solids(&bodies[body], colliders).nth(rank).map(|(handle, _)| handle);
        let bumper = attached(&bodies[body], colliders)
            .filter(|(_, collider)| marker::is_bumper(collider))
            .nth(rank)
            .map(|(handle, _)| handle);
        match (solid, bumper) {
            (None, None) => return,
            (None, Some(spare)) if colliders[spare].is_enabled() => {
                colliders[spare].set_enabled(false)
            }
            (None, Some(_)) => {}
            (Some(solid), bumper) => {
                let bumper = bumper.unwrap_or_else(|| {
                    colliders.insert_with_parent(new_bumper(&colliders[solid]), body, bodies)
                });
                mirror(solid, bumper, shoved, colliders);
            }
        }
    }
}

fn new_bumper(solid: &Collider) -> Collider {
    let mut bumper = solid.clone();
    bumper.set_density(0.0);
    bumper.set_active_events(ActiveEvents::empty());
    bumper.set_active_collision_types(ActiveCollisionTypes::DYNAMIC_KINEMATIC);
    marker::set_bumper(&mut bumper);
    bumper
}

fn mirror(
    solid: ColliderHandle,
    bumper: ColliderHandle,
    shoved: Group,
    colliders: &mut ColliderSet,
) {
    let (from, to) = (&colliders[solid], &colliders[bumper]);
    let groups = from.collision_groups();
    let groups = InteractionGroups::new(
        groups.memberships,
        groups.filter & shoved,
        InteractionTestMode::And,
    );
    let has_solver_groups = from.solver_groups() != InteractionGroups::none();
    let is_alike = std::sync::Arc::ptr_eq(&from.shared_shape().0, &to.shared_shape().0)
        && from.position_wrt_parent() == to.position_wrt_parent()
        && from.material() == to.material()
        && to.collision_groups() == groups
        && to.is_enabled();
    if is_alike && !has_solver_groups {
        return;
    }
    let from = from.clone();
    let to = &mut colliders[bumper];
    to.set_shape(from.shared_shape().clone());
    from.position_wrt_parent().inspect(|&&offset| to.set_position_wrt_parent(offset));
    to.set_friction(from.friction());
    to.set_friction_combine_rule(from.friction_combine_rule());
    to.set_restitution(from.restitution());
    to.set_restitution_combine_rule(from.restitution_combine_rule());
    to.set_collision_groups(groups);
    to.set_enabled(true);
    if has_solver_groups {
        to.set_solver_groups(from.solver_groups());
        colliders[solid].set_solver_groups(InteractionGroups::none());
    }
}
