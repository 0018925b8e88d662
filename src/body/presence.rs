//! The kinematic body that stands for the character in the world.

use super::dim::widen;
use super::events::Heard;
use super::geometry::Wide;
use super::glue::{Hearing, Kind, Limits, Members, WorldMut, checked_rotation};
use super::memory::Memory;
use super::rapier::prelude::*;
use super::space::Coordinates;
use super::{Bump, CharacterBody};
use crate::error::{self, Error};
use crate::slide::vector::Maths;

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
pub(super) fn checked<'a>(
    handle: RigidBodyHandle,
    bodies: &'a RigidBodySet,
    colliders: &ColliderSet,
) -> Result<&'a RigidBody, Error> {
    let body = kinematic(handle, bodies)?;
    Members::attached(body.colliders(), colliders, Rotation::IDENTITY).check().map(|()| body)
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
        self.space.point_from_world(self.memory.position)
    }

    /// How the shape is turned.
    pub fn rotation(&self) -> Rotation {
        self.memory.rotation
    }

    /// Where the shape is in the world, and how it is turned.
    pub fn pose(&self) -> Pose {
        self.memory.pose()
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
        self.memory = self.memory_at(self.presence(world.bodies)?)?;
        self.memory.turn_to(rotation);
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
        world.refresh_if_moved(self.memory.floor.map(|floor| floor.collider));
        self.memory = self.memory.teleported(position);
        self.log.bumps.clear();
        world.place(self.handle, self.memory.pose());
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
    pub(super) fn presence<'a>(&self, bodies: &'a RigidBodySet) -> Result<&'a RigidBody, Error> {
        kinematic(self.handle, bodies)
    }

    /// What the body remembers, unless the game has put its presence body somewhere else.
    pub(super) fn memory_at(&self, presence: &RigidBody) -> Result<Memory, Error> {
        let (pose, mut memory) = (presence.next_position(), self.memory);
        if *pose == memory.pose() {
            return Ok(memory);
        }
        error::finite("position", pose.translation.is_finite())?;
        memory.turn_to(checked_rotation(pose.rotation)?);
        let rounding = ROUND_TRIP * self.limits.skin
            + ROUNDINGS * f64::from(Real::EPSILON) * memory.position.length();
        if widen(pose.translation).distance(memory.position) <= rounding {
            return Ok(memory);
        }
        Ok(memory.teleported(self.space.project_point(widen(pose.translation))))
    }

    /// Has the next step take the presence body to where the character is.
    #[inline]
    pub(super) fn sync_presence(&mut self, bodies: &mut RigidBodySet, colliders: &mut ColliderSet) {
        self.groups.pass(self.log.loose_one_ways.unwrap_or(Group::NONE));
        self.groups.sync(self.handle, self.masks(), bodies, colliders);
        let (body, pose) = (&bodies[self.handle], self.memory.pose());
        if body.body_type() != RigidBodyType::KinematicPositionBased {
            bodies[self.handle].set_body_type(RigidBodyType::KinematicPositionBased, true);
        } else if *body.next_position() == pose {
            return;
        }
        bodies[self.handle].set_next_kinematic_position(pose);
    }

    /// Sets the presence body up for the sensors around it, outside a whole move.
    pub(super) fn listen_around(&self, world: &mut WorldMut) {
        if self.events.heard != Heard::Sensors {
            return;
        }
        // Only `move_and_slide` can tell that a step has reported the end of every pair.
        let types = Hearing { events: ActiveEvents::empty(), ..Hearing::ALL };
        let spare = if self.memory.has_moved { Hearing::NONE } else { types };
        let needed = Hearing::around(self.handle, &world.queries());
        self.events.follow([needed, spare], &world.bodies[self.handle], world.colliders);
    }

    /// Where the presence body must start the coming step, if not where it is.
    #[inline]
    pub(super) fn start_of_step(&self, presence: &RigidBody, max_speed: Real) -> Option<Pose> {
        if self.log.has_left_pile {
            // There it would be in the way of the rest, and the step would pair it with them all.
            return Some(self.memory.pose().append_translation(-self.memory.carry));
        }
        self.start_past_corners(max_speed).or_else(|| self.overdue_pose(presence))
    }

    /// Where earlier moves sent the presence body, if a step was due since and has not taken it there.
    /// Nothing ever will in a world that is paused, or only detects collisions.
    #[inline]
    fn overdue_pose(&self, presence: &RigidBody) -> Option<Pose> {
        let waited = self.memory.unstepped.filter(|_| self.memory.is_ahead_of(presence))?.time;
        (waited >= self.memory.world_dt).then(|| *presence.next_position())
    }

    /// The end of the character's own motion, if need be. The step takes the presence body straight to its
    /// target and holds it to the contacts that it starts with. So a move that went round a corner of a
    /// dynamic body, such as up or down a stair, would shove that body with no limit. So would one that
    /// is too fast for the step, which cuts the velocity that keeps it ahead of its floor.
    #[inline]
    fn start_past_corners(&self, max_speed: Real) -> Option<Pose> {
        let memory = &self.memory;
        self.log.dominance?;
        let is_behind = |place: Wide, normal: Wide| {
            (memory.position - place).dot(normal) < -self.limits.skin / 2.0
        };
        let passed = |bump: &Bump| {
            bump.contact.tag.kind == Kind::Dynamic && is_behind(bump.position, bump.contact.normal)
        };
        let left = |&(place, normal): &(Wide, Wide)| is_behind(place, normal);
        let cuts_corner =
            self.log.bumps.iter().any(passed) || self.log.dynamic_floor.as_ref().is_some_and(left);
        let longest = f64::from(max_speed * memory.world_dt);
        let is_too_fast = self.log.dynamic_floor.is_some_and(|(place, _)| {
            (memory.position - place + widen(memory.carry)).length() > longest
        });
        (cuts_corner || is_too_fast).then(|| memory.pose().append_translation(-memory.carry))
    }

    /// A dynamic body passes through one of lower dominance. But to the solver the more dominant of two
    /// bodies stands still, so the presence body is only raised while such a body is about.
    #[inline]
    pub(super) fn match_dominance(&mut self, bodies: &mut RigidBodySet) {
        if self.log.dominance.is_none() && self.memory.own_dominance.is_none() {
            return;
        }
        let now = bodies[self.handle].dominance_group();
        let own = self.memory.own_dominance.unwrap_or(now);
        let wanted = own.max(self.log.dominance.unwrap_or(own));
        self.memory.own_dominance = (wanted != own).then_some(own);
        if wanted != now {
            bodies[self.handle].set_dominance_group(wanted);
        }
    }

    /// Others look for a character only near where the last step left it, which is `now`, in the
    /// frame that they share.
    #[inline]
    pub(super) fn relist_if_far(&self, now: Vector, world: &mut WorldMut) {
        let memory = &self.memory;
        let listed_at = widen(now);
        let reach = Limits::surely_found(self.limits.skin);
        let is_far = |shared: Vector| {
            (listed_at + widen(shared)).distance_squared(memory.position) > reach * reach
        };
        if is_far(Vector::ZERO) && is_far(memory.carry) && is_far(memory.inherited * memory.dt) {
            world.relist(self.handle);
        }
    }
}
