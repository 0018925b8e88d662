//! Pushing dynamic bodies, and weighing on them.
//!
//! The character stops a skin short of them, so the presence body's infinite mass never comes
//! into it. It gives them a bounded impulse instead.

use super::dim::{self, narrow, widen};
use super::rapier::prelude::*;
use super::{Bump, CharacterBody};
use crate::MotionMode;
use crate::slide::slider::Side;
use crate::slide::vector::Maths;

/// A body is weighed on as by a character of at most this many times its own mass. Under more, the
/// solver lets it sink into the floor.
const HEAVIEST_LOAD: Real = 10.0;
/// The same for pushing a body that does not give way. Under more, a wedged one shakes its way up the wall.
const HEAVIEST_LEAN: Real = 5.0;

#[inline]
fn dynamic_parent(
    collider: ColliderHandle,
    bodies: &RigidBodySet,
    colliders: &ColliderSet,
) -> Option<RigidBodyHandle> {
    colliders.get(collider)?.parent().filter(|&parent| {
        bodies.get(parent).is_some_and(|body| body.is_dynamic() && !body.is_soft_frame())
    })
}

/// The impulse per unit of closing speed that stops `mass` against `body` at `point`, with no bounce.
fn reduced_mass(mass: Real, body: &RigidBody, point: Vector, direction: Vector) -> Real {
    let sliding = direction.dot(body.mass_properties().effective_inv_mass * direction);
    let turning = dim::turning_mobility(body, point - body.center_of_mass(), direction);
    1.0 / (1.0 / mass + sliding + turning)
}

impl CharacterBody {
    /// Gives what the last move ran into, and what it stands on, their impulses.
    #[inline]
    pub(super) fn push(&mut self, bodies: &mut RigidBodySet, colliders: &ColliderSet) {
        if !self.settings.push_bodies {
            return;
        }
        let pushed = |bump: &Bump, bodies: &RigidBodySet| {
            (bump.side != Side::Floor)
                .then(|| dynamic_parent(bump.contact.tag.collider, bodies, colliders))?
        };
        for (index, bump) in self.bumps.iter().enumerate() {
            if let Some(handle) = pushed(bump, bodies)
                && !self.bumps[..index]
                    .iter()
                    .any(|earlier| pushed(earlier, bodies) == Some(handle))
            {
                self.shove(bump, &colliders[bump.contact.tag.collider], &mut bodies[handle]);
            }
        }
        if let Some(floor) = self.memory.floor
            && let Some(handle) = dynamic_parent(floor.collider, bodies, colliders)
        {
            self.weigh_on(&colliders[floor.collider], &mut bodies[handle]);
        }
    }

    /// The middle of the contact. Between flat faces the sweep reports some corner of it.
    fn nearest_point(&self, collider: &Collider) -> Vector {
        collider
            .shape()
            .project_point(collider.position(), narrow(self.memory.position), true)
            .point
    }

    fn shove(&self, bump: &Bump, collider: &Collider, body: &mut RigidBody) {
        let (up, mut direction) = (self.limits.up, -bump.contact.normal);
        let mut point = self.nearest_point(collider);
        if bump.side == Side::Wall && self.settings.motion_mode == MotionMode::Grounded {
            // Level, and at the height of its centre of mass: a crate slides, and is neither tipped nor lifted.
            direction = direction.without(up).normalize();
            point += narrow(up * widen(body.center_of_mass() - point).dot(up));
        }
        let direction = narrow(direction);
        let velocity = narrow(self.asked) + self.memory.platform_velocity;
        let giving_way = body.velocity_at_point(point).dot(direction);
        let closing = velocity.dot(direction) - giving_way;
        let strongest = self.settings.max_push_force * self.memory.dt;
        let bearable =
            body.mass() * (strongest * HEAVIEST_LEAN / self.settings.mass + giving_way.max(0.0));
        let impulse = (closing * reduced_mass(self.settings.mass, body, point, direction))
            .min(strongest.min(bearable));
        if closing > 0.0 && (point * impulse).is_finite() {
            body.apply_impulse_at_point(direction * impulse, point, true);
        }
    }

    /// The load builds up for as long as the body bears it. The whole weight at once would drive a
    /// light plank away faster than the character could fall.
    fn weigh_on(&mut self, collider: &Collider, body: &mut RigidBody) {
        let (point, down) = (self.nearest_point(collider), narrow(-self.limits.up));
        let free_fall = self.memory.gravity.dot(down).max(0.0) * self.memory.dt;
        let Some(platform) = &mut self.memory.platform else {
            return;
        };
        let sinking = body.velocity_at_point(point).dot(down);
        let unborne = free_fall - (sinking - platform.sinking);
        let weight =
            platform.weight + unborne * reduced_mass(self.settings.mass, body, point, down);
        let weight =
            weight.min(free_fall * self.settings.mass.min(HEAVIEST_LOAD * body.mass())).max(0.0);
        if (point * (weight + sinking)).is_finite() {
            (platform.weight, platform.sinking) = (weight, sinking);
            body.apply_impulse_at_point(down * weight, point, true);
        }
    }
}
