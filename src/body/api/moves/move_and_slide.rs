//! `move_and_slide`: deciding a move, and telling the world of it.

use super::character::CharacterBody;
use super::prelude::*;
use super::presence::{Pushed, act_on_bodies};
use super::space;
use super::tick::{Character, TickInput, tick};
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
        let is_root = self.decide(world, dt)?;
        self.tell_world(world, is_root);
        Ok(self.log.has_met_any())
    }

    /// Works out a move and takes it. The world has yet to be told. Returns whether the body is the root of a multibody.
    #[inline(always)]
    pub(super) fn decide(&mut self, world: &mut WorldMut, dt: Real) -> Result<bool, Error> {
        let input = self.input(world.gravity, Clock::new(dt.into(), world.params))?;
        let link = world.is_multibody_root(self.presence.handle);
        if link.is_err() || world.may_have_new_colliders() {
            self.presence.body(world.bodies, world.colliders)?;
            link?;
            world.list_new_colliders();
        }
        self.work_out(
            &world.query_pipeline(),
            &TickInput { has_listed_new_colliders: true, ..input },
        )?;
        link
    }

    /// Checks the numbers that a move is given.
    #[inline(always)]
    pub(super) fn input(&self, gravity: Vector, clock: Clock) -> Result<TickInput, Error> {
        let velocity = self.config.space.vector_to_world(self.velocity);
        checked_motion(velocity, clock.dt, self.config.skin)?;
        let gravity = gravity.checked("gravity")?;
        Ok(TickInput { velocity, gravity, clock, has_listed_new_colliders: false })
    }

    /// Works out a move and takes it, in a world that it only reads.
    #[inline(always)]
    pub(super) fn work_out(
        &mut self,
        queries: &QueryPipeline,
        input: &TickInput,
    ) -> Result<(), Error> {
        let Self { config, presence, state, log, kept, .. } = self;
        let body = presence.body(queries.bodies, queries.colliders)?;
        let character = Character { config, presence, body };
        let velocity = if *body.next_position() == state.pose() {
            tick(character, queries, input, state, (log, kept))?
        } else {
            let mut teleported = state.following(config, body)?;
            tick(character, queries, input, &mut teleported, (log, kept))
                .inspect(|_| *state = teleported)?
        };
        self.velocity = config.space.vector_from_world(velocity);
        Ok(())
    }

    /// Tells the world of the last move, and keeps its broad phase up to date.
    #[inline(always)]
    pub(super) fn tell_world(&mut self, world: &mut WorldMut, is_multibody_root: bool) {
        let handle = self.presence.handle;
        // The physics step reads where the root of a multibody is, and not where it is going.
        let as_root = is_multibody_root.then(|| self.state.pose());
        if let Some(pose) = as_root.or_else(|| self.start_of_step(world.bodies)) {
            if self.log.notes.has_left_pile {
                world.bodies[handle].set_position(pose, true)
            } else {
                world.place(handle, pose)
            }
        }
        let was_moving = self.state.presence.unstepped.is_some();
        if self.tell_sets(
            (world.bodies, world.multibodies.as_deref_mut()),
            world.colliders,
            world.is_replay,
        ) {
            world.relist(handle);
        } else if was_moving || self.state.presence.unstepped.is_some() {
            self.presence.keep_listed((&self.config, &self.state), &self.log.notes.bounds, world);
        }
    }

    #[inline(always)]
    pub(super) fn start_of_step(&self, bodies: &RigidBodySet) -> Option<Pose> {
        self.log.notes.start_of_step(
            (&self.config, &self.state),
            &self.log.collisions,
            &bodies[self.presence.handle],
        )
    }

    /// Returns whether the broad phase must look for the pairs of the presence body again.
    #[inline(always)]
    pub(super) fn tell_sets<'a>(
        &mut self,
        (bodies, multibodies): (&'a mut RigidBodySet, Multibodies<'a>),
        colliders: &mut ColliderSet,
        is_replay: bool,
    ) -> bool {
        let Self { config, state, presence, log, .. } = self;
        let has_new_pairs = presence.follow_move((config, state), log, bodies, colliders);
        if log.notes.surroundings.dominance.is_some() && !is_replay {
            act_on_bodies((config, state), log, &mut Pushed { bodies, multibodies }, colliders);
        }
        has_new_pairs
    }
}
