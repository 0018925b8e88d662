//! `move_and_slide`: deciding a move, and telling the world of it.

use super::glue::{Clock, Hearing, WorldMut};
use super::rapier::prelude::*;
use super::space;
use super::tick::Tick;
use super::{CharacterBody, presence};
use crate::Error;
use crate::slide::api::checked_motion;
use crate::slide::vector::Maths;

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

    pub(super) fn move_in(&mut self, world: &mut WorldMut, dt: Real) -> Result<bool, Error> {
        let tick = self.tick(world.gravity, Clock::new(dt.into(), world.params))?;
        if dt == 0.0 {
            return presence::checked(self.handle, world.bodies, world.colliders).map(|_| false);
        }
        self.presence(world.bodies)?;
        world.list_new_colliders();
        self.decide(&world.queries(), &tick)?;
        self.act_in(world);
        Ok(!self.log.bumps.is_empty())
    }

    /// Checks the numbers that a move is given.
    #[inline(always)]
    pub(super) fn tick(&self, gravity: Vector, clock: Clock) -> Result<Tick, Error> {
        let velocity = self.space.vector_to_world(self.velocity);
        checked_motion(velocity, clock.dt, self.limits.skin)?;
        Ok(Tick { velocity, gravity: gravity.checked("gravity")?, clock })
    }

    /// Moves the character alone. The world hears of it in [`act`](Self::act).
    #[inline]
    pub(super) fn decide(&mut self, queries: &QueryPipeline, tick: &Tick) -> Result<(), Error> {
        let presence = self.presence(queries.bodies)?;
        let teleported;
        let before = if *presence.next_position() == self.memory.pose() {
            &self.memory
        } else {
            teleported = self.memory_at(presence)?;
            &teleported
        };
        // An error must leave the last move's log as it is.
        let mut log = self.spare_log.take().unwrap_or_default();
        log.trace_like(&self.log);
        let mut after = *before;
        let velocity = self.advance(queries, before, &mut after, tick, &mut log)?;
        self.spare_log = Some(std::mem::replace(&mut self.log, log));
        self.velocity = self.space.vector_from_world(velocity);
        self.memory = after;
        self.asked = tick.velocity;
        Ok(())
    }

    /// [`act`](Self::act), with the broad phase kept up to date.
    #[inline]
    pub(super) fn act_in(&mut self, world: &mut WorldMut) {
        let presence = &world.bodies[self.handle];
        let mut now = presence.translation();
        if let Some(pose) = self.start_of_step(presence, world.params.max_linear_velocity()) {
            world.place(self.handle, pose);
            now = pose.translation;
        }
        self.act(now, world.bodies, world.colliders);
        self.relist_if_far(now, world);
    }

    /// Tells the world of the last move. The presence body is at `now`.
    #[inline]
    pub(super) fn act(
        &mut self,
        now: Vector,
        bodies: &mut RigidBodySet,
        colliders: &mut ColliderSet,
    ) {
        self.sync_presence(bodies, colliders);
        // The coming step starts where the last one ended, so what it needed there is kept until then.
        let has_stepped = self.memory.unstepped.is_some_and(|waited| waited.presence != now);
        let spare = if has_stepped { Hearing::ALL } else { Hearing::NONE };
        self.events.follow([self.log.hearing, spare], &bodies[self.handle], colliders);
        self.memory.await_step(now);
        self.match_dominance(bodies);
        self.push(bodies, colliders);
    }
}
