//! Pushing dynamic bodies, and weighing on them.
//!
//! The character stops a skin short of them, so the presence body's infinite mass never comes
//! into it. It gives them a bounded impulse instead.

use super::config::Config;
use super::log::MoveLog;
use super::motion::kept_apart;
use super::prelude::*;
use super::pushed::Pushed;
use super::state::{BodyState, Load};
use super::world::{WorldCollision, present_pose};
use crate::slide::Side;

/// A body is weighed on as by a character of at most this many times its own mass. Under more, the
/// solver lets it sink into the floor.
const HEAVIEST_LOAD: Real = 10.0;
/// The same for pushing a body that does not give way. Under more, a wedged one shakes its way up the wall.
const HEAVIEST_LEAN: Real = 5.0;
/// A push may always be this many times what the body's friction takes, or it could not get it going.
const PAST_FRICTION: Real = 3.0;
/// The floor's friction counts too, so a slippery body is taken to have Rapier's default.
const LEAST_FRICTION: Real = 0.5;

/// A dynamic body that the character touches, and the middle of the contact. Between flat faces the
/// sweep reports some corner of it.
#[derive(Clone, Copy)]
struct Touched {
    body: RigidBodyHandle,
    point: Vector,
    friction: Real,
}

/// Gives their impulses to what a move with `velocity` ran into, and to what it ended on.
#[inline(never)]
pub(super) fn push_and_weigh(
    (config, state): (&Config, &mut BodyState),
    velocity: DVec,
    MoveLog { collisions, neighbours, .. }: &MoveLog,
    dynamics: &mut Pushed,
    colliders: &ColliderSet,
) {
    let bodies = &*dynamics.bodies;
    let character = Pushing { config, state, velocity };
    let floor =
        state.contacts.floor.and_then(|floor| character.touched(floor.collider, bodies, colliders));
    let support = floor.or_else(|| character.attachment(bodies));
    let pushed = |collision: &WorldCollision| {
        let is_pushed = collision.side != Side::Floor && collision.contact.tag.class.is_dynamic();
        colliders.get(collision.contact.tag.collider).filter(|_| is_pushed)?.parent()
    };
    for (index, collision) in collisions.iter().enumerate() {
        // Against what it stands on, its feet push back as hard as its hands push.
        if pushed(collision).is_some_and(|body| support.is_none_or(|support| support.body != body))
            && !collisions[..index].iter().any(|earlier| pushed(earlier) == pushed(collision))
            && let Some(touched) =
                character.touched(collision.contact.tag.collider, dynamics.bodies, colliders)
        {
            character.shove(collision, touched, support, dynamics);
        }
    }
    if let Some(floor) = floor.filter(|floor| !dynamics.bodies[floor.body].is_soft_frame())
        && state.platform.anchor.is_some()
    {
        state.platform.load = character.weigh_on(floor, neighbours.is_floor_borne, dynamics);
    }
}

/// A character after its move.
struct Pushing<'a> {
    config: &'a Config,
    state: &'a BodyState,
    velocity: DVec,
}

impl Pushing<'_> {
    fn touched(
        &self,
        handle: ColliderHandle,
        bodies: &RigidBodySet,
        colliders: &ColliderSet,
    ) -> Option<Touched> {
        let collider = colliders.get(handle)?;
        let body = collider
            .parent()
            .filter(|&parent| bodies.get(parent).is_some_and(RigidBody::is_dynamic))?;
        // The character is a step ahead of the bodies, by as far as its frame went.
        let place = to_real(self.state.position) - self.state.last_move.carry;
        let point = collider
            .shape()
            .project_point(&present_pose(collider, bodies.get(body)), place, true)
            .point;
        Some(Touched { body, point, friction: collider.friction() })
    }

    /// The impulse per unit of closing speed that stops the character against `body` at `point`, with no bounce.
    fn reduced_mass(
        &self,
        dynamics: &Pushed,
        body: RigidBodyHandle,
        point: Vector,
        direction: Vector,
    ) -> Real {
        1.0 / (1.0 / self.config.settings.mass + 1.0 / dynamics.mass_at(body, point, direction))
    }

    /// The dynamic body that the character is attached to.
    fn attachment(&self, bodies: &RigidBodySet) -> Option<Touched> {
        let body = self
            .state
            .platform
            .anchor?
            .attachment()
            .filter(|&body| bodies.get(body).is_some_and(RigidBody::is_dynamic))?;
        Some(Touched {
            body,
            point: to_real(self.state.position) - self.state.last_move.carry,
            friction: 0.0,
        })
    }

    /// Pushes a body. The reaction goes through the feet, into its `support` if that is dynamic.
    fn shove(
        &self,
        collision: &WorldCollision,
        pushed: Touched,
        support: Option<Touched>,
        dynamics: &mut Pushed,
    ) {
        let bodies = &*dynamics.bodies;
        let (up, body) = (self.config.up, &bodies[pushed.body]);
        let (mut direction, mut point) = (-collision.contact.normal, pushed.point);
        if collision.side == Side::Wall && self.config.walks {
            // Horizontal, and at the height of its centre of mass: a crate slides, and is neither tipped nor lifted.
            direction = direction.without(up).normalize();
            point += to_real(up * to_f64(body.center_of_mass() - point).dot(up));
        }
        let direction = to_real(direction);
        let frame = (self.state.platform.velocity + self.state.platform.inherited
            - to_real(kept_apart(self.config, to_f64(self.state.platform.inherited))))
        .dot(direction);
        let speed = body.velocity_at_point(point).dot(direction);
        let closing =
            (to_real(self.velocity) + self.state.platform.velocity).dot(direction) - speed;
        let bearable = support.map_or(Real::MAX, |support| self.bearable(support, 0.0, bodies));
        let most = (self.config.settings.max_push_force * self.state.last_move.dt)
            .min(bearable)
            .min(self.bearable(pushed, speed - frame, bodies));
        let impulse = direction
            * (closing * self.reduced_mass(dynamics, pushed.body, point, direction)).min(most);
        if closing > 0.0 && (point * impulse).is_finite() {
            dynamics.apply_impulse(pushed.body, impulse, point);
            // In one line with the push, so that the two together turn nothing.
            support.inspect(|support| dynamics.apply_impulse(support.body, -impulse, point));
        }
    }

    /// The greatest horizontal impulse for a body that is `giving_way` at this speed. It is enough to
    /// overcome the body's own friction under any gravity.
    fn bearable(&self, touched: Touched, giving_way: Real, bodies: &RigidBodySet) -> Real {
        let lean = self.config.settings.max_push_force * HEAVIEST_LEAN / self.config.settings.mass;
        let friction = self.state.gravity.length() * touched.friction.max(LEAST_FRICTION);
        bodies[touched.body].mass()
            * (lean.max(PAST_FRICTION * friction) * self.state.last_move.dt + giving_way.max(0.0))
    }

    /// The load builds up for as long as the body bears it. The whole weight at once would drive a
    /// light plank away faster than the character could fall.
    fn weigh_on(&self, floor: Touched, is_borne: bool, dynamics: &mut Pushed) -> Load {
        let (point, body) = (floor.point, &dynamics.bodies[floor.body]);
        let (down, load) = (to_real(-self.config.up), self.state.platform.load);
        let free_fall =
            self.config.gravity(self.state.gravity).dot(down).max(0.0) * self.state.last_move.dt;
        let sinking = body.velocity_at_point(point).dot(down);
        let is_settled = load.weight > 0.0 && body.is_sleeping();
        if is_borne || is_settled {
            return Load { sinking, ..load };
        }
        let unborne = free_fall - (sinking - load.sinking);
        let weight = load.weight + unborne * self.reduced_mass(dynamics, floor.body, point, down);
        let weight = weight
            .min(free_fall * self.config.settings.mass.min(HEAVIEST_LOAD * body.mass()))
            .max(0.0);
        if !(point * (weight + sinking)).is_finite() {
            return load;
        }
        // A steady weight lets the body fall asleep.
        let rested = body.activation().time_since_can_sleep;
        dynamics.apply_impulse(floor.body, down * weight, point);
        if load.weight > 0.0 {
            dynamics.bodies[floor.body].activation_mut().time_since_can_sleep = rested;
        }
        Load { weight, sinking }
    }
}
