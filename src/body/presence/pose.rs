//! Reading the presence body, and sending it to where the character is.

use super::colliders::PresenceGroups;
use super::config::Config;
use super::events::{EventMode, Events};
use super::prelude::*;
use super::state::BodyState;
use super::world::{EventFlags, MotionLimits, OwnColliders, OwnGroups, WorldMut, checked_rotation};
use crate::error;

/// A round trip through an engine's transforms may move a body by this many skins...
const ROUND_TRIP: f64 = 0.01;
/// ...and this many roundings of its position, and is no teleport.
const ROUNDINGS: f64 = 4.0;

/// A character's kinematic body, and what the character has set on it.
#[derive(Clone, Debug)]
pub(crate) struct Presence {
    pub handle: RigidBodyHandle,
    pub groups: PresenceGroups,
    pub events: Events,
}

impl Presence {
    /// `is_ours` is whether the character made the body, and did not adopt it.
    pub fn new(handle: RigidBodyHandle, is_ours: bool) -> Self {
        Self { handle, groups: PresenceGroups::new(is_ours), events: Events::default() }
    }

    pub fn body<'a>(&self, bodies: &'a RigidBodySet) -> Result<&'a RigidBody, Error> {
        let body = bodies.get(self.handle).ok_or(Error::BodyRemoved)?;
        if body.is_kinematic() { Ok(body) } else { Err(Error::NotKinematic) }
    }

    /// The body, if it also has a shape that can be swept.
    pub fn checked<'a>(
        &self,
        bodies: &'a RigidBodySet,
        colliders: &ColliderSet,
    ) -> Result<&'a RigidBody, Error> {
        let body = self.body(bodies)?;
        OwnColliders::of_body(body, colliders, Rotation::IDENTITY).check().map(|()| body)
    }

    /// The colliders of `body`, with the groups that they have or are about to be given.
    #[inline(always)]
    pub fn own_colliders<'a>(
        &self,
        config: &Config,
        body: &'a RigidBody,
        colliders: &'a ColliderSet,
        rotation: Rotation,
    ) -> OwnColliders<'a> {
        let mut own = OwnColliders::of_body(body, colliders, rotation);
        own.groups = if self.groups.are_ours {
            OwnGroups::Given(config.masks().collision_groups())
        } else {
            OwnGroups::Own
        };
        own
    }

    /// Has the next physics step take the body to `pose`.
    #[inline]
    pub fn send_to(
        &mut self,
        config: &Config,
        pose: Pose,
        bodies: &mut RigidBodySet,
        colliders: &mut ColliderSet,
    ) {
        self.groups.sync(self.handle, config.masks(), bodies, colliders);
        let body = &bodies[self.handle];
        if body.body_type() != RigidBodyType::KinematicPositionBased {
            bodies[self.handle].set_body_type(RigidBodyType::KinematicPositionBased, true);
        } else if *body.next_position() == pose {
            return;
        }
        bodies[self.handle].set_next_kinematic_position(pose);
    }

    /// Sets the body up for the sensors around it, outside a whole move.
    pub fn listen_around(&self, state: &BodyState, world: &mut WorldMut) {
        if self.events.mode != EventMode::Sensors {
            return;
        }
        // Only `move_and_slide` can tell that a physics step has reported the end of every pair.
        let types = EventFlags { events: ActiveEvents::empty(), ..EventFlags::ALL };
        let spare = if state.last_move.exists { EventFlags::NONE } else { types };
        let needed = EventFlags::around(self.handle, &world.queries());
        self.events.follow([needed, spare], &world.bodies[self.handle], world.colliders);
    }

    /// Others look for a character only near where the last physics step left it, in the frame that they
    /// share. So one that has gone far from there is listed where it is going too.
    pub fn relist_if_far(&self, config: &Config, state: &BodyState, world: &mut WorldMut) {
        let listed_at: DVec = to_f64(world.bodies[self.handle].translation());
        let reach = MotionLimits::surely_found(config.skin);
        let is_far = |shared: Vector| {
            (listed_at + to_f64(shared)).distance_squared(state.position) > reach * reach
        };
        if is_far(Vector::ZERO)
            && is_far(state.last_move.carry)
            && is_far(state.platform.inherited * state.last_move.dt)
        {
            world.relist(self.handle);
        }
    }
}

impl BodyState {
    /// This state, unless the game has put the `presence` body somewhere else.
    pub fn following(&self, config: &Config, presence: &RigidBody) -> Result<Self, Error> {
        let (pose, mut state) = (presence.next_position(), *self);
        if *pose == state.pose() {
            return Ok(state);
        }
        error::finite("position", pose.translation.is_finite())?;
        state.turn_to(checked_rotation(pose.rotation)?);
        let rounding = ROUND_TRIP * config.skin
            + ROUNDINGS * f64::from(Real::EPSILON) * state.position.length();
        if to_f64(pose.translation).distance(state.position) <= rounding {
            return Ok(state);
        }
        Ok(state.teleported(config.space.project_point(to_f64(pose.translation))))
    }
}
