//! `move_and_slide` in its two halves.

use super::character::CharacterBody;
use super::log::MoveLog;
use super::prelude::*;
use super::space::{self, Coordinates, Space};
use super::state::BodyState;
use super::tick::{Character, tick};
use super::world::{Clock, Kept, Scratch, offset_on_body};

/// A move that has been worked out, but not yet made. See `plan_move`.
///
/// The default is an empty plan, for `plan_move_into` to fill. No character can apply it.
#[derive(Clone, Debug, Default)]
#[must_use = "nothing moves until it is given to `apply_move`"]
pub struct PlannedMove {
    /// Whose move it is, if it was worked out.
    handle: Option<RigidBodyHandle>,
    /// Where the presence body was going, which tells of a teleport through Rapier.
    target: Pose,
    before: BodyState,
    clock: Clock,
    after: BodyState,
    velocity: DVec,
    log: MoveLog,
    /// What saves time when it is filled again.
    kept: Kept,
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
        self.after.contacts.floor.is_some()
    }

    /// Whether it would be on a wall.
    pub fn is_on_wall(&self) -> bool {
        self.after.contacts.wall.is_some()
    }

    /// Whether it would be on a ceiling.
    pub fn is_on_ceiling(&self) -> bool {
        self.after.contacts.ceiling.is_some()
    }
}

impl CharacterBody {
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
    /// let plan = player.plan_move(&world.query_pipeline(), world.gravity, dt).unwrap();
    /// if plan.is_on_floor() {
    ///     player.apply_move(&mut world.bodies, &mut world.colliders, plan).unwrap();
    /// }
    /// assert!((player.translation().x - 0.1).abs() < 1e-5);
    /// ```
    pub fn plan_move(
        &self,
        queries: &QueryPipeline,
        gravity: Vector,
        dt: Real,
    ) -> Result<PlannedMove, Error> {
        let mut plan = PlannedMove::default();
        self.plan(&mut plan, Some(Scratch::default().kept()), queries, gravity, Clock::alike(dt))
            .map(|()| plan)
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
        let mut plan = PlannedMove::default();
        let clock = Clock::new(dt.into(), params);
        self.plan(&mut plan, Some(Scratch::default().kept()), queries, gravity, clock)
            .map(|()| plan)
    }

    /// [`plan_move_with`](Self::plan_move_with) into a plan that you keep, so that a steady move
    /// allocates nothing. Make it with [`apply_move_from`](Self::apply_move_from).
    ///
    /// # Errors
    /// As for [`move_and_slide`](Self::move_and_slide). No character can apply `plan` then.
    ///
    /// # Example
    #[doc = space::example!(character)]
    /// let mut plan = Default::default();
    /// for _ in 0..10 {
    ///     player.velocity.x = 6.0;
    ///     let (queries, params) = (world.query_pipeline(), &world.integration_parameters);
    ///     player.plan_move_into(&mut plan, &queries, params, world.gravity, dt).unwrap();
    ///     player.apply_move_from(&mut world.bodies, &mut world.colliders, &plan).unwrap();
    ///     world.step();
    /// }
    /// assert!((player.translation().x - 1.0).abs() < 1e-5);
    /// ```
    pub fn plan_move_into(
        &self,
        plan: &mut PlannedMove,
        queries: &QueryPipeline,
        params: &IntegrationParameters,
        gravity: Vector,
        dt: Real,
    ) -> Result<(), Error> {
        self.plan(plan, None, queries, gravity, Clock::new(dt.into(), params))
    }

    /// A plan that is used only once is `lent` the memory that it would keep.
    fn plan(
        &self,
        plan: &mut PlannedMove,
        lent: Option<&mut Kept>,
        queries: &QueryPipeline,
        gravity: Vector,
        clock: Clock,
    ) -> Result<(), Error> {
        plan.handle = None;
        let (input, body) =
            (self.input(gravity, clock)?, self.presence.body(queries.bodies, queries.colliders)?);
        (plan.target, plan.before, plan.space, plan.clock) =
            (*body.next_position(), self.state, self.config.space, clock);
        plan.log.set_tracing(self.log.trace.is_some());
        if clock.dt > 0.0 {
            let character = Character { config: &self.config, presence: &self.presence, body };
            let memory = (&mut plan.log, lent.unwrap_or(&mut plan.kept));
            plan.after = self.state.following(&self.config, body)?;
            plan.velocity = tick(character, queries, &input, &mut plan.after, memory)?;
        } else {
            (plan.after, plan.velocity) = (self.state, input.velocity);
        }
        plan.handle = Some(self.presence.handle);
        Ok(())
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
        self.apply_move_from(bodies, colliders, &plan)
    }

    /// [`apply_move`](Self::apply_move) for a plan that you keep. See [`plan_move_into`](Self::plan_move_into).
    ///
    /// # Errors
    /// As for [`apply_move`](Self::apply_move).
    pub fn apply_move_from(
        &mut self,
        bodies: &mut RigidBodySet,
        colliders: &mut ColliderSet,
        plan: &PlannedMove,
    ) -> Result<bool, Error> {
        let target = *self.presence.body(bodies, colliders)?.next_position();
        if plan.handle != Some(self.presence.handle)
            || plan.before != self.state
            || plan.target != target
        {
            return Err(Error::StalePlan);
        }
        if plan.clock.dt == 0.0 {
            return Ok(false);
        }
        (self.state, self.log.notes) = (plan.after, plan.log.notes);
        self.velocity = self.config.space.vector_from_world(plan.velocity);
        self.log.write(
            &plan.log.collisions,
            &plan.log.strikes,
            plan.log.trace.as_deref().unwrap_or_default(),
        );
        if let Some(pose) = self.start_of_step(bodies) {
            bodies[self.presence.handle].set_position(pose, true);
        }
        self.log.neighbours.copy_from(&plan.log.neighbours);
        if self.tell_sets((bodies, None), colliders, false) {
            // With no broad phase at hand, only a collider that is set on its body anew has its pairs looked for.
            for &handle in bodies[self.presence.handle].colliders() {
                colliders
                    .get_mut(handle)
                    .into_iter()
                    .for_each(|own| own.set_position_wrt_parent(*offset_on_body(own)));
            }
        }
        Ok(self.log.has_met_any())
    }
}
