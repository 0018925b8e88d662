//! Reading the presence body, and sending it to where the character is.

use super::config::Config;
use super::events::{EventMode, Listener};
use super::flags::Loan;
use super::groups::give_masks;
use super::neighbours::{Neighbours, Survey};
use super::prelude::*;
use super::shapes::KnownShapes;
use super::state::BodyState;
use super::world::marker::Mark;
use super::world::{
    Clock, MotionLimits, OwnColliders, OwnGroups, WorldMut, checked_rotation, is_swept,
};
use crate::error;

/// A round trip through an engine's transforms may move a body by this many skins...
const ROUND_TRIP: f64 = 0.01;
/// ...and this many roundings of its position, and is no teleport.
const ROUNDINGS: f64 = 4.0;

/// A leaf reaches ahead of its character by up to this fraction of its width, and this many moves.
const LISTED_AHEAD: f64 = 0.75;
const MOST_LISTED_MOVES: f64 = 16.0;

/// A character's kinematic body, and what the character has set on it.
#[derive(Clone, Debug)]
pub(crate) struct Presence {
    pub handle: RigidBodyHandle,
    mark: Mark,
    /// Whether the character made the collider. An adopted body's groups are the game's.
    pub owns_groups: bool,
    /// Whether the masks may have changed since the collider was given them.
    pub has_stale_groups: bool,
    pub events: EventMode,
    shapes: KnownShapes,
    /// The contact skin that it was last ready to lend.
    touch_skin: Real,
}

/// The colliders of `body` that are swept.
pub(crate) fn solids<'a>(
    body: &'a RigidBody,
    colliders: &'a ColliderSet,
) -> impl Iterator<Item = (ColliderHandle, &'a Collider)> {
    let attached = body.colliders().iter().filter_map(|&own| Some((own, colliders.get(own)?)));
    attached.filter(|(_, collider)| is_swept(collider, Some(body)) && !collider.is_sensor())
}

impl Presence {
    /// Marks the body of `handle`. `is_ours` is whether the character made it, and did not adopt it.
    pub fn new(
        handle: RigidBodyHandle,
        (is_ours, is_character): (bool, bool),
        events: EventMode,
        world: &mut WorldMut,
    ) -> Self {
        let body = &world.bodies[handle];
        let bounds = OwnColliders::of_body(body, world.colliders, *body.rotation()).bounds();
        let facts = [to_f64(body.translation()), bounds.half_extents()].map(DVec::to_array);
        let fresh =
            Mark::id_from(facts.into_iter().flatten().chain([world.colliders.len() as f64]));
        let mark = Mark { id: Mark::of(body).map_or(fresh, |mark| mark.id), is_character };
        if Mark::of(body) != Some(mark) {
            mark.write(&mut world.bodies[handle]);
        }
        let (shapes, touch_skin) = Default::default();
        Self {
            handle,
            mark,
            owns_groups: is_ours,
            has_stale_groups: true,
            events,
            shapes,
            touch_skin,
        }
    }

    /// The body, if it is kinematic and this character's own.
    #[inline(always)]
    pub fn body<'a>(
        &self,
        bodies: &'a RigidBodySet,
        colliders: &ColliderSet,
    ) -> Result<&'a RigidBody, Error> {
        // A game that replaces the body's activation wipes its mark.
        let is_own = |body: &&RigidBody| {
            self.mark.is_on(body)
                || Mark::of(body).map_or_else(
                    || self.shapes.are_on(body, colliders),
                    |mark| mark.id == self.mark.id,
                )
        };
        let body = bodies.get(self.handle).filter(is_own).ok_or(Error::BodyRemoved)?;
        if body.is_kinematic() { Ok(body) } else { Err(Error::NotKinematic) }
    }

    /// The body, if it also has a shape that can be swept.
    pub fn checked<'a>(
        &self,
        bodies: &'a RigidBodySet,
        colliders: &ColliderSet,
    ) -> Result<&'a RigidBody, Error> {
        let body = self.body(bodies, colliders)?;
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
        own.groups = if self.owns_groups && self.has_stale_groups {
            OwnGroups::Given(config.masks().collision_groups())
        } else {
            OwnGroups::Own
        };
        own
    }

    /// Brings the body's mark, groups and shapes up to date. What is right already is not touched.
    #[inline(never)]
    pub fn tend(
        &mut self,
        config: &Config,
        bodies: &mut RigidBodySet,
        colliders: &mut ColliderSet,
    ) {
        if Mark::of(&bodies[self.handle]).is_none() {
            self.mark.write(&mut bodies[self.handle]);
        }
        let body = &bodies[self.handle];
        if std::mem::take(&mut self.has_stale_groups) && self.owns_groups {
            give_masks(body, config.masks(), colliders);
        }
        if !self.shapes.are_on(body, colliders) {
            self.shapes.catch_up(body, colliders);
        }
    }

    /// Takes the shapes of a world that was rolled back as they are.
    pub fn forget_shapes(&mut self, body: &RigidBody, colliders: &mut ColliderSet) {
        if !self.shapes.are_on(body, colliders) {
            self.shapes = KnownShapes::default();
            self.shapes.catch_up(body, colliders);
        }
    }

    /// Has the next physics step take the body to `pose`.
    #[inline(always)]
    pub fn send_to(
        &mut self,
        config: &Config,
        pose: Pose,
        bodies: &mut RigidBodySet,
        colliders: &mut ColliderSet,
    ) {
        let body = &bodies[self.handle];
        let is_sent = *body.next_position() == pose;
        let is_position_based = body.body_type() == RigidBodyType::KinematicPositionBased;
        if !self.mark.is_on(body) || self.has_stale_groups || !self.shapes.are_on(body, colliders) {
            self.tend(config, bodies, colliders);
        }
        if !(is_position_based && is_sent) {
            let body = &mut bodies[self.handle];
            if !is_position_based {
                body.set_body_type(RigidBodyType::KinematicPositionBased, true);
            }
            body.set_next_kinematic_position(pose);
        }
    }

    /// Sets up the body and its `neighbours` for the coming physics step. Returns whether the broad phase
    /// must look for its pairs again.
    #[inline(always)]
    pub fn listen(
        &mut self,
        (config, clock): (&Config, &Clock),
        (neighbours, has_stepped): (&Neighbours, bool),
        body: &RigidBody,
        colliders: &mut ColliderSet,
    ) -> bool {
        let touch_skin = clock.touch_skin(config.skin);
        let touch_skins = [touch_skin, std::mem::replace(&mut self.touch_skin, touch_skin)];
        Listener { mode: self.events, neighbours, has_stepped, touch_skins }.set_up(body, colliders)
    }

    /// Does so outside a whole move, for a character that was at `before`.
    pub fn listen_around(
        &mut self,
        (config, state): (&Config, &BodyState),
        before: DVec,
        world: &mut WorldMut,
    ) {
        let (clock, neighbours) = (&Clock::new(0.0, world.params), &mut Neighbours::default());
        Survey { config, presence: self, state, queries: &world.query_pipeline(), clock }
            .run(before, neighbours);
        if self.listen(
            (config, clock),
            (neighbours, false),
            &world.bodies[self.handle],
            world.colliders,
        ) {
            world.relist(self.handle);
        }
    }

    /// Takes back what the neighbours were lent, for a character that is leaving the world.
    pub fn end_loans(&self, (config, state): (&Config, &BodyState), world: &mut WorldMut) {
        let (clock, queries) = (&Clock::new(0.0, world.params), &world.query_pipeline());
        let neighbours = &mut Neighbours::default();
        let survey = Survey { config, presence: self, state, queries, clock };
        survey.run(state.last_move.from, neighbours);
        neighbours.loans.retain(|&(handle, _)| {
            !survey.may_be_of_another(&queries.colliders[handle].compute_aabb())
        });
        for &(handle, _) in &neighbours.loans {
            Loan::default().give(handle, world.colliders);
        }
    }

    /// Keeps the leaf of the body, whose shape has these `bounds`, where others will look for it.
    ///
    /// They look only near where the last physics step left it, in the frame that they share. So one that has
    /// gone far from there is listed where it is going too, until it is there.
    #[inline(always)]
    pub fn keep_listed(
        &self,
        (config, state): (&Config, &BodyState),
        bounds: &Bounds,
        world: &mut WorldMut,
    ) {
        let body = &world.bodies[self.handle];
        let Some((own, leaf)) = world.first_leaf(body) else { return };
        let (way, reach) =
            (state.position - to_f64(body.translation()), MotionLimits::surely_found(config.skin));
        let is_far = |shared: Vector| way.distance_squared(to_f64(shared)) > reach * reach;
        let needed = bounds
            .moved(state.position)
            .padded(f64::from(world.params.prediction_distance()) / 2.0);
        let width = 2.0 * needed.half_extents().min_element();
        let spare = 2.0 * (leaf.half_extents() - needed.half_extents()).max_element();
        if spare > width && spare > width.max(2.0 * reach) + way.length() {
            return world.relist(self.handle);
        } else if state.presence.unstepped.is_none()
            || leaf.contains(&needed) && body.colliders().len() == 1
        {
            return;
        }
        let must_list = is_far(Vector::ZERO)
            && is_far(state.last_move.carry)
            && is_far(state.platform.inherited * state.last_move.dt);
        // The step would put a leaf into the tree anew each time that it is left, which is much of its work.
        let moves = (LISTED_AHEAD * width / way.length()).min(MOST_LISTED_MOVES).floor();
        match body.colliders().len() {
            1 if must_list || moves > 1.0 => world.list_ahead(own, to_real(way * moves.max(1.0))),
            _ if must_list => world.relist(self.handle),
            _ => {}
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
