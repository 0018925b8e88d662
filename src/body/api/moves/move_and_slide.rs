//! `move_and_slide`: deciding a move, and telling the world of it.

use super::character::CharacterBody;
use super::prelude::*;
use super::space;
use super::tick::{Moved, TickInput, tick};
use super::world::{Clock, Multibodies, WorldMut};
use crate::slide::checked_motion;

impl CharacterBody {
    /// Moves by `velocity * dt`, with `dt` in seconds, and returns whether it met anything.
    ///
    /// The character is first carried by its platform and pushed out of overlaps. It then slides,
    /// steps and snaps, and pushes what it ran into. On a floor, `velocity` loses its downward
    /// part and nothing else. A `dt` of 0 is a pause, and changes nothing.
    ///
    /// # Errors
    /// A non-finite `velocity`, gravity or `dt`, a negative `dt`, too long a move, a level with
    /// [too many pieces](crate::MAX_PIECES) in one place, or a presence body that is removed, not
    /// kinematic or without a solid collider.
    ///
    /// # Example
    #[doc = space::example!(character)]
    /// let jump_pressed = true;
    /// player.velocity += player.get_gravity() * dt;
    /// if jump_pressed && player.is_on_floor() {
    ///     player.velocity.y = 5.0;
    /// }
    /// player.move_and_slide(&mut world, dt).unwrap();
    /// world.step();
    /// ```
    #[doc(alias = "move_shape", alias = "Move", alias = "ExtendedUpdate")]
    pub fn move_and_slide<'w>(
        &mut self,
        world: impl Into<WorldMut<'w>>,
        dt: Real,
    ) -> Result<bool, Error> {
        self.move_in(&mut world.into(), dt)
    }

    fn move_in(&mut self, world: &mut WorldMut, dt: Real) -> Result<bool, Error> {
        if dt == 0.0 {
            self.input(world.gravity, Clock::new(0.0, world.params))?;
            return self.presence.checked(world.bodies, world.colliders).map(|_| false);
        }
        self.decide(world, dt)?;
        self.tell_world(world);
        Ok(!self.log.collisions.is_empty())
    }

    /// Works out a move and takes it. The world has yet to be told.
    #[inline(always)]
    pub(super) fn decide(&mut self, world: &mut WorldMut, dt: Real) -> Result<(), Error> {
        let input = self.input(world.gravity, Clock::new(dt.into(), world.params))?;
        self.presence.body(world.bodies, world.colliders)?;
        world.is_multibody_root(self.presence.handle)?;
        world.list_new_colliders();
        let input = TickInput { has_listed_new_colliders: true, ..input };
        match &self.work_out(&world.queries(), &input) {
            Ok(moved) => self.take(moved),
            Err(error) => return Err(*error),
        }
        Ok(())
    }

    /// Checks the numbers that a move is given.
    #[inline(always)]
    pub(super) fn input(&self, gravity: Vector, clock: Clock) -> Result<TickInput, Error> {
        let velocity = self.config.space.vector_to_world(self.velocity);
        checked_motion(velocity, clock.dt, self.config.skin)?;
        let gravity = gravity.checked("gravity")?;
        Ok(TickInput { velocity, gravity, clock, has_listed_new_colliders: false })
    }

    /// Works out a move, and logs what it meets. The body has yet to [`take`](Self::take) it.
    pub(super) fn work_out(
        &mut self,
        queries: &QueryPipeline,
        input: &TickInput,
    ) -> Result<Moved, Error> {
        let (body, teleported) =
            (self.presence.body(queries.bodies, queries.colliders)?, &mut None);
        let before = if *body.next_position() == self.state.pose() {
            &self.state
        } else {
            teleported.insert(self.state.following(&self.config, body)?)
        };
        tick((&self.config, &self.presence), queries, before, input, &mut self.log)
    }

    #[inline(always)]
    pub(super) fn take(&mut self, moved: &Moved) {
        self.state = moved.state;
        self.notes = moved.notes;
        self.velocity = self.config.space.vector_from_world(moved.velocity);
    }

    /// Tells the world of the last move, and keeps its broad phase up to date.
    pub(super) fn tell_world(&mut self, world: &mut WorldMut) {
        let handle = self.presence.handle;
        // The physics step reads where the root of a multibody is, and not where it is going.
        let as_root = (world.is_multibody_root(handle) == Ok(true)).then(|| self.state.pose());
        if let Some(pose) = as_root.or_else(|| self.start_of_step(world.bodies)) {
            world.place(handle, pose);
        }
        if self.tell_sets((world.bodies, world.multibodies.as_deref_mut()), world.colliders) {
            world.relist(handle);
        } else {
            self.presence.relist_if_far(&self.config, &self.state, world);
        }
    }

    pub(super) fn start_of_step(&self, bodies: &RigidBodySet) -> Option<Pose> {
        self.notes.start_of_step(
            (&self.config, &self.state),
            &self.log.collisions,
            &bodies[self.presence.handle],
        )
    }

    /// Returns whether the broad phase must look for the pairs of the presence body again.
    pub(super) fn tell_sets<'a>(
        &mut self,
        bodies: (&'a mut RigidBodySet, Multibodies<'a>),
        colliders: &mut ColliderSet,
    ) -> bool {
        self.presence.follow_move(
            (&self.config, &mut self.state),
            (&self.notes, &self.log),
            bodies,
            colliders,
        )
    }
}
