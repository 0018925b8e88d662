//! The kinematic body that stands for the character in the world.

use super::character::{CharacterBody, WorldCollision};
use super::dim::to_f64;
use super::events::EventMode;
use super::geometry::DVec;
use super::rapier::prelude::*;
use super::space::Coordinates;
use super::state::BodyState;
use super::world::{BodyClass, EventFlags, MotionLimits, OwnColliders, WorldMut, checked_rotation};
use crate::slide::Maths;
use crate::{Error, error};

/// A round trip through an engine's transforms may move a body by this many skins...
const ROUND_TRIP: f64 = 0.01;
/// ...and this many roundings of its position, and is no teleport.
const ROUNDINGS: f64 = 4.0;

#[inline]
fn kinematic(handle: RigidBodyHandle, bodies: &RigidBodySet) -> Result<&RigidBody, Error> {
    let body = bodies.get(handle).ok_or(Error::BodyRemoved)?;
    if body.is_kinematic() { Ok(body) } else { Err(Error::NotKinematic) }
}

/// The body, if a character can move it.
pub(crate) fn checked_presence<'a>(
    handle: RigidBodyHandle,
    bodies: &'a RigidBodySet,
    colliders: &ColliderSet,
) -> Result<&'a RigidBody, Error> {
    let body = kinematic(handle, bodies)?;
    OwnColliders::attached(body.colliders(), colliders, Rotation::IDENTITY).check().map(|()| body)
}

impl CharacterBody {
    /// The presence body.
    pub fn handle(&self) -> RigidBodyHandle {
        self.handle
    }

    /// Where the shape's origin is after the last move, in world units. The presence body gets
    /// there with the next step.
    #[doc(alias = "position", alias = "global_position")]
    pub fn translation(&self) -> Coordinates {
        self.space.point_from_world(self.state.position)
    }

    /// How the shape is turned.
    pub fn rotation(&self) -> Rotation {
        self.state.rotation
    }

    /// Where the shape is in the world, and how it is turned.
    pub fn pose(&self) -> Pose {
        self.state.pose()
    }

    /// Turns the shape about its origin. The next move pushes it out of any overlap, or finds
    /// it [crushed](Self::is_crushed).
    ///
    /// # Errors
    /// A non-finite or zero `rotation`, or a presence body that is removed or not kinematic.
    pub fn set_rotation<'w>(
        &mut self,
        world: impl Into<WorldMut<'w>>,
        rotation: Rotation,
    ) -> Result<(), Error> {
        let world = world.into();
        let rotation = checked_rotation(rotation)?;
        self.state = self.state_at(self.presence(world.bodies)?)?;
        self.state.turn_to(rotation);
        self.sync_presence(world.bodies, world.colliders);
        Ok(())
    }

    /// Puts the character at `translation` at once, for queries too, with nothing swept or pushed
    /// on the way. It forgets its floor and platform, and keeps its velocity.
    ///
    /// # Errors
    /// A non-finite `translation`, or a presence body that is removed or not kinematic.
    #[doc(alias = "set_position", alias = "set_translation")]
    pub fn teleport<'w>(
        &mut self,
        world: impl Into<WorldMut<'w>>,
        translation: Coordinates,
    ) -> Result<(), Error> {
        let mut world = world.into();
        self.presence(world.bodies)?;
        let position = self.space.point_to_world(translation.checked("translation")?);
        world.list_new_colliders();
        // The game may be moving the floor along with the character.
        world.refresh_if_moved(self.state.floor.map(|floor| floor.collider));
        self.state = self.state.teleported(position);
        self.log.collisions.clear();
        world.place(self.handle, self.state.pose());
        self.listen_around(&mut world);
        Ok(())
    }

    /// Removes the presence body and its colliders. With separate sets, remove
    /// [`handle`](Self::handle) from the `RigidBodySet` instead.
    ///
    /// # Errors
    /// The presence body was removed already.
    pub fn remove(self, world: &mut PhysicsWorld) -> Result<(), Error> {
        world.remove_body(self.handle).map(drop).ok_or(Error::BodyRemoved)
    }

    #[inline]
    pub(crate) fn presence<'a>(&self, bodies: &'a RigidBodySet) -> Result<&'a RigidBody, Error> {
        kinematic(self.handle, bodies)
    }

    /// What the body remembers, unless the game has put its presence body somewhere else.
    pub(crate) fn state_at(&self, presence: &RigidBody) -> Result<BodyState, Error> {
        let (pose, mut state) = (presence.next_position(), self.state);
        if *pose == state.pose() {
            return Ok(state);
        }
        error::finite("position", pose.translation.is_finite())?;
        state.turn_to(checked_rotation(pose.rotation)?);
        let rounding = ROUND_TRIP * self.config.skin
            + ROUNDINGS * f64::from(Real::EPSILON) * state.position.length();
        if to_f64(pose.translation).distance(state.position) <= rounding {
            return Ok(state);
        }
        Ok(state.teleported(self.space.project_point(to_f64(pose.translation))))
    }

    /// Has the next step take the presence body to where the character is.
    #[inline]
    pub(crate) fn sync_presence(&mut self, bodies: &mut RigidBodySet, colliders: &mut ColliderSet) {
        self.groups.pass(self.log.loose_one_ways.unwrap_or(Group::NONE));
        self.groups.sync(self.handle, self.masks(), bodies, colliders);
        let (body, pose) = (&bodies[self.handle], self.state.pose());
        if body.body_type() != RigidBodyType::KinematicPositionBased {
            bodies[self.handle].set_body_type(RigidBodyType::KinematicPositionBased, true);
        } else if *body.next_position() == pose {
            return;
        }
        bodies[self.handle].set_next_kinematic_position(pose);
    }

    /// Sets the presence body up for the sensors around it, outside a whole move.
    pub(crate) fn listen_around(&self, world: &mut WorldMut) {
        if self.events.mode != EventMode::Sensors {
            return;
        }
        // Only `move_and_slide` can tell that a step has reported the end of every pair.
        let types = EventFlags { events: ActiveEvents::empty(), ..EventFlags::ALL };
        let spare = if self.state.has_moved { EventFlags::NONE } else { types };
        let needed = EventFlags::around(self.handle, &world.queries());
        self.events.follow([needed, spare], &world.bodies[self.handle], world.colliders);
    }

    /// Where the presence body must start the coming step, if not where it is.
    #[inline]
    pub(crate) fn start_of_step(&self, presence: &RigidBody, max_speed: Real) -> Option<Pose> {
        if self.log.has_left_pile {
            // There it would be in the way of the rest, and the step would pair it with them all.
            return Some(self.state.pose().append_translation(-self.state.carry));
        }
        self.start_past_corners(max_speed).or_else(|| self.overdue_pose(presence))
    }

    /// Where earlier moves sent the presence body, if a step was due since and has not taken it there.
    /// Nothing ever will in a world that is paused, or only detects collisions.
    #[inline]
    fn overdue_pose(&self, presence: &RigidBody) -> Option<Pose> {
        let waited = self.state.unstepped.filter(|_| self.state.is_ahead_of(presence))?.time;
        (waited >= self.state.world_dt).then(|| *presence.next_position())
    }

    /// The end of the character's own motion, if need be. The step takes the presence body straight to its
    /// target and holds it to the contacts that it starts with. So a move that went round a corner of a
    /// dynamic body, such as up or down a stair, would shove that body with no limit. So would one that
    /// is too fast for the step, which cuts the velocity that keeps it ahead of its floor.
    #[inline]
    fn start_past_corners(&self, max_speed: Real) -> Option<Pose> {
        let state = &self.state;
        self.log.dominance?;
        let is_behind = |place: DVec, normal: DVec| {
            (state.position - place).dot(normal) < -self.config.skin / 2.0
        };
        let passed = |collision: &WorldCollision| {
            collision.contact.tag.class == BodyClass::Dynamic
                && is_behind(collision.position, collision.contact.normal)
        };
        let left = |&(place, normal): &(DVec, DVec)| is_behind(place, normal);
        let cuts_corner = self.log.collisions.iter().any(passed)
            || self.log.dynamic_floor.as_ref().is_some_and(left);
        let longest = f64::from(max_speed * state.world_dt);
        let is_too_fast = self.log.dynamic_floor.is_some_and(|(place, _)| {
            (state.position - place + to_f64(state.carry)).length() > longest
        });
        (cuts_corner || is_too_fast).then(|| state.pose().append_translation(-state.carry))
    }

    /// A dynamic body passes through one of lower dominance. But to the solver the more dominant of two
    /// bodies stands still, so the presence body is only raised while such a body is about.
    #[inline]
    pub(crate) fn match_dominance(&mut self, bodies: &mut RigidBodySet) {
        if self.log.dominance.is_none() && self.state.own_dominance.is_none() {
            return;
        }
        let now = bodies[self.handle].dominance_group();
        let own = self.state.own_dominance.unwrap_or(now);
        let wanted = own.max(self.log.dominance.unwrap_or(own));
        self.state.own_dominance = (wanted != own).then_some(own);
        if wanted != now {
            bodies[self.handle].set_dominance_group(wanted);
        }
    }

    /// Others look for a character only near where the last step left it, which is `now`, in the
    /// frame that they share.
    #[inline]
    pub(crate) fn relist_if_far(&self, now: Vector, world: &mut WorldMut) {
        let state = &self.state;
        let listed_at = to_f64(now);
        let reach = MotionLimits::surely_found(self.config.skin);
        let is_far = |shared: Vector| {
            (listed_at + to_f64(shared)).distance_squared(state.position) > reach * reach
        };
        if is_far(Vector::ZERO) && is_far(state.carry) && is_far(state.inherited * state.dt) {
            world.relist(self.handle);
        }
    }
}
