//! `move_and_slide`, whole and in its two halves.

use super::geometry::Wide;
use super::glue::{Clock, Hearing, WorldMut};
use super::memory::Memory;
use super::rapier::prelude::*;
use super::space::{self, Coordinates, Space};
use super::tick::{Log, Tick};
use super::{CharacterBody, presence};
use crate::Error;
use crate::slide::api::checked_motion;
use crate::slide::vector::Maths;

/// A move that has been worked out, but not yet made. See `plan_move`.
#[derive(Clone, Debug)]
#[must_use = "nothing moves until it is given to `apply_move`"]
pub struct PlannedMove {
    handle: RigidBodyHandle,
    /// Where the presence body was going, which tells of a teleport through Rapier.
    target: Pose,
    before: Memory,
    after: Memory,
    tick: Tick,
    velocity: Wide,
    log: Log,
    space: Space,
}

impl PlannedMove {
    /// Where the character would be, in world units.
    pub fn translation(&self) -> Coordinates {
        self.space.point_from_world(self.after.position)
    }

    /// What its `velocity` would be, in world units per second.
    pub fn velocity(&self) -> Coordinates {
        self.space.vector_from_world(self.velocity)
    }

    /// Whether it would be on a floor.
    pub fn is_on_floor(&self) -> bool {
        self.after.floor.is_some()
    }

    /// Whether it would be on a wall.
    pub fn is_on_wall(&self) -> bool {
        self.after.wall.is_some()
    }

    /// Whether it would be on a ceiling.
    pub fn is_on_ceiling(&self) -> bool {
        self.after.ceiling.is_some()
    }
}

impl CharacterBody {
    /// Moves by `velocity * dt`, with `dt` in seconds, and returns whether it met anything.
    ///
    /// The character is first carried by its platform and pushed out of overlaps. It then slides,
    /// steps and snaps, and pushes what it ran into. On a floor, `velocity` loses its downward
    /// part and nothing else. A `dt` of 0 is a pause, and changes nothing.
    ///
    /// # Errors
    /// A non-finite `velocity`, gravity or `dt`, a negative `dt`, too long a move, or a presence
    /// body that is removed, not kinematic or without a solid collider.
    ///
    /// # Example
    #[doc = space::example!(character)]
    /// # let jump_pressed = true;
    /// player.velocity += player.get_gravity() * dt;
    /// if jump_pressed && player.is_on_floor() {
    ///     player.velocity.y = 5.0;
    /// }
    /// player.move_and_slide(&mut world, dt)?;
    /// world.step();
    /// # Ok::<(), rapier_slide::Error>(())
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

    /// The first half of [`move_and_slide`](Self::move_and_slide): works out a move and changes
    /// nothing. It is for dry runs, your own threads, and engines that lend only a `QueryPipeline`.
    ///
    /// The pipeline's filter applies on top of the body's own. `gravity` is in world units per
    /// second squared, and the coming step is taken to last `dt` seconds too: if it does not, use
    /// [`plan_move_with`](Self::plan_move_with).
    ///
    /// # Errors
    /// As for [`move_and_slide`](Self::move_and_slide).
    ///
    /// # Example
    #[doc = space::example!(character)]
    /// player.velocity.x = 6.0;
    /// let plan = player.plan_move(&world.query_pipeline(), world.gravity, dt)?;
    /// if plan.is_on_floor() {
    ///     player.apply_move(&mut world.bodies, &mut world.colliders, plan)?;
    /// }
    /// assert!((player.translation().x - 0.1).abs() < 1e-5);
    /// # Ok::<(), rapier_slide::Error>(())
    /// ```
    pub fn plan_move(
        &self,
        queries: &QueryPipeline,
        gravity: Vector,
        dt: Real,
    ) -> Result<PlannedMove, Error> {
        self.plan(queries, self.tick(gravity, Clock::alike(dt))?)
    }

    /// [`plan_move`](Self::plan_move) for a move of `dt` seconds before a step with `params`, which
    /// may be longer or shorter than the move, or have no length.
    ///
    /// # Errors
    /// As for [`move_and_slide`](Self::move_and_slide).
    pub fn plan_move_with(
        &self,
        queries: &QueryPipeline,
        params: &IntegrationParameters,
        gravity: Vector,
        dt: Real,
    ) -> Result<PlannedMove, Error> {
        self.plan(queries, self.tick(gravity, Clock::new(dt.into(), params))?)
    }

    fn plan(&self, queries: &QueryPipeline, tick: Tick) -> Result<PlannedMove, Error> {
        let presence = self.presence(queries.bodies)?;
        let mut plan = PlannedMove {
            handle: self.handle,
            target: *presence.next_position(),
            before: self.memory,
            after: self.memory,
            tick,
            velocity: tick.velocity,
            log: Log { trace: self.log.trace.as_ref().map(|_| Vec::new()), ..Log::default() },
            space: self.space,
        };
        if tick.clock.dt > 0.0 {
            let before = self.memory_at(presence)?;
            plan.after = before;
            plan.velocity =
                self.advance(queries, &before, &mut plan.after, &tick, &mut plan.log)?;
        }
        Ok(plan)
    }

    /// The second half: makes a move from [`plan_move`](Self::plan_move), and returns whether it
    /// met anything.
    ///
    /// # Errors
    /// A plan from another character or from before its last move or teleport, or a presence body that is
    /// removed or not kinematic.
    pub fn apply_move(
        &mut self,
        bodies: &mut RigidBodySet,
        colliders: &mut ColliderSet,
        plan: PlannedMove,
    ) -> Result<bool, Error> {
        let target = *self.presence(bodies)?.next_position();
        if plan.handle != self.handle || plan.before != self.memory || plan.target != target {
            return Err(Error::StalePlan);
        }
        if plan.tick.clock.dt == 0.0 {
            return Ok(false);
        }
        self.memory = plan.after;
        self.velocity = self.space.vector_from_world(plan.velocity);
        self.asked = plan.tick.velocity;
        let is_tracing = self.log.trace.is_some();
        self.log = plan.log;
        self.set_tracing(is_tracing);
        if let Some(pose) = self.start_of_step(&bodies[self.handle], plan.tick.clock.max_speed) {
            bodies[self.handle].set_position(pose, true);
        }
        self.act(bodies[self.handle].translation(), bodies, colliders);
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
        let (mut after, mut log) = (*before, std::mem::take(&mut self.log));
        let velocity = self.advance(queries, before, &mut after, tick, &mut log);
        self.log = log;
        self.velocity = self.space.vector_from_world(velocity?);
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
    fn act(&mut self, now: Vector, bodies: &mut RigidBodySet, colliders: &mut ColliderSet) {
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
