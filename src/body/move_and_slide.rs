//! `move_and_slide`, whole and in its two halves.

use super::dim::widen;
use super::geometry::Wide;
use super::glue::WorldMut;
use super::rapier::prelude::*;
use super::space::{self, Coordinates, Space};
use super::state::Memory;
use super::tick::Tick;
use super::{Bump, CharacterBody, presence};
use crate::Error;
use crate::slide::api::checked_motion;
use crate::slide::vector::Maths;

/// A move that has been worked out, but not yet made. See `plan_move`.
#[derive(Clone, Debug)]
#[must_use = "nothing moves until it is given to `apply_move`"]
pub struct PlannedMove {
    handle: RigidBodyHandle,
    before: Memory,
    after: Memory,
    tick: Tick,
    velocity: Wide,
    bumps: Vec<Bump>,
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
        let tick = self.tick(world.gravity, dt, world.params.dt)?;
        if dt == 0.0 {
            return presence::checked(self.handle, world.bodies, world.colliders).map(|_| false);
        }
        self.presence(world.bodies)?;
        let census = world.list_new_colliders(self.memory.census);
        self.decide(&world.queries(), &tick)?;
        self.memory.census = census;
        self.act(world.bodies, world.colliders);
        self.relist_if_far(world);
        Ok(!self.bumps.is_empty())
    }

    /// The first half of [`move_and_slide`](Self::move_and_slide): works out a move and changes
    /// nothing. It is for dry runs, your own threads, and engines that lend only a `QueryPipeline`.
    ///
    /// The pipeline's filter applies on top of the body's own. `gravity` is in world units per
    /// second squared, and the coming step is taken to last `dt` seconds too.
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
        let (mut after, tick) = (self.memory, self.tick(gravity, dt, dt)?);
        self.presence(queries.bodies)?;
        let mut bumps = Vec::new();
        let velocity = if dt > 0.0 {
            self.advance(queries, &mut after, &tick, &mut bumps)?
        } else {
            tick.velocity
        };
        Ok(PlannedMove {
            handle: self.handle,
            before: self.memory,
            after,
            tick,
            velocity,
            bumps,
            space: self.space,
        })
    }

    /// The second half: makes a move from [`plan_move`](Self::plan_move), and returns whether it
    /// met anything.
    ///
    /// # Errors
    /// A plan from another character or from before its last move, or a presence body that is
    /// removed or not kinematic.
    pub fn apply_move(
        &mut self,
        bodies: &mut RigidBodySet,
        colliders: &mut ColliderSet,
        plan: PlannedMove,
    ) -> Result<bool, Error> {
        self.presence(bodies)?;
        if plan.handle != self.handle || plan.before != self.memory {
            return Err(Error::StalePlan);
        }
        if plan.tick.dt == 0.0 {
            return Ok(false);
        }
        (self.memory, self.velocity, self.bumps) =
            (plan.after, self.space.vector_from_world(plan.velocity), plan.bumps);
        self.asked = plan.tick.velocity;
        self.act(bodies, colliders);
        Ok(!self.bumps.is_empty())
    }

    /// Checks the numbers that a move is given.
    #[inline(always)]
    pub(super) fn tick(&self, gravity: Vector, dt: Real, world_dt: Real) -> Result<Tick, Error> {
        let velocity = self.space.vector_to_world(self.velocity);
        checked_motion(velocity, dt.into(), self.limits.skin)?;
        let world_dt =
            if world_dt.is_normal() && world_dt > 0.0 { world_dt } else { dt.max(Real::EPSILON) };
        Ok(Tick {
            velocity,
            gravity: gravity.checked("gravity")?,
            dt: dt.into(),
            world_dt: world_dt.into(),
        })
    }

    /// Moves the character alone. The world hears of it in [`act`](Self::act).
    #[inline]
    pub(super) fn decide(&mut self, queries: &QueryPipeline, tick: &Tick) -> Result<(), Error> {
        let (mut memory, mut bumps) = (self.memory, std::mem::take(&mut self.bumps));
        let velocity = self.advance(queries, &mut memory, tick, &mut bumps);
        self.bumps = bumps;
        self.velocity = self.space.vector_from_world(velocity?);
        self.memory = memory;
        self.asked = tick.velocity;
        Ok(())
    }

    #[inline]
    pub(super) fn act(&mut self, bodies: &mut RigidBodySet, colliders: &mut ColliderSet) {
        self.sync_presence(bodies, colliders);
        self.push(bodies, colliders);
    }

    /// Others look for a character only near where the last step left it.
    #[inline]
    pub(super) fn relist_if_far(&self, world: &mut WorldMut) {
        let listed_at = widen(world.bodies[self.handle].translation());
        let surely_found = super::glue::LEAST_MOVER_REACH * self.limits.skin;
        if listed_at.distance_squared(self.memory.position) > surely_found * surely_found {
            world.relist(self.handle);
        }
    }
}
