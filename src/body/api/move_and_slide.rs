//! `move_and_slide`: deciding a move, and telling the world of it.

use super::character::CharacterBody;
use super::presence::checked_presence;
use super::rapier::prelude::*;
use super::space;
use super::tick::Tick;
use super::world::{Clock, EventFlags, WorldMut};
use crate::Error;
use crate::slide::{Maths, checked_motion};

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

    pub(crate) fn move_in(&mut self, world: &mut WorldMut, dt: Real) -> Result<bool, Error> {
        let tick = self.tick(world.gravity, Clock::new(dt.into(), world.params))?;
        if dt == 0.0 {
            return checked_presence(self.handle, world.bodies, world.colliders).map(|_| false);
        }
        self.presence(world.bodies)?;
        world.list_new_colliders();
        self.decide(&world.queries(), &tick)?;
        self.act_in(world);
        Ok(!self.log.collisions.is_empty())
    }

    /// Checks the numbers that a move is given.
    #[inline(always)]
    pub(crate) fn tick(&self, gravity: Vector, clock: Clock) -> Result<Tick, Error> {
        let velocity = self.space.vector_to_world(self.velocity);
        checked_motion(velocity, clock.dt, self.config.skin)?;
        Ok(Tick { velocity, gravity: gravity.checked("gravity")?, clock })
    }

    /// Moves the character alone. The world hears of it in [`act`](Self::act).
    #[inline]
    pub(crate) fn decide(&mut self, queries: &QueryPipeline, tick: &Tick) -> Result<(), Error> {
        let presence = self.presence(queries.bodies)?;
        let teleported;
        let before = if *presence.next_position() == self.state.pose() {
            &self.state
        } else {
            teleported = self.state_at(presence)?;
            &teleported
        };
        // An error must leave the last move's log as it is.
        let mut log = self.spare_log.take().unwrap_or_default();
        log.trace_like(&self.log);
        let mut after = *before;
        let velocity = self.advance(queries, before, &mut after, tick, &mut log)?;
        self.spare_log = Some(std::mem::replace(&mut self.log, log));
        self.velocity = self.space.vector_from_world(velocity);
        self.state = after;
        self.asked = tick.velocity;
        Ok(())
    }

    /// [`act`](Self::act), with the broad phase kept up to date.
    #[inline]
    pub(crate) fn act_in(&mut self, world: &mut WorldMut) {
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
    pub(crate) fn act(
        &mut self,
        now: Vector,
        bodies: &mut RigidBodySet,
        colliders: &mut ColliderSet,
    ) {
        self.sync_presence(bodies, colliders);
        // The coming step starts where the last one ended, so what it needed there is kept until then.
        let has_stepped = self.state.unstepped.is_some_and(|waited| waited.presence != now);
        let spare = if has_stepped { EventFlags::ALL } else { EventFlags::NONE };
        self.events.follow([self.log.event_flags, spare], &bodies[self.handle], colliders);
        self.state.await_step(now);
        self.match_dominance(bodies);
        self.push(bodies, colliders);
    }
}
