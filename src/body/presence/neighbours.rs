//! What the physics step must make of the colliders next to a character.
//!
//! It must report a sensor, and a solid that asks for events. It must not shove a dynamic body that the
//! character passes through.

use super::config::Config;
use super::events::EventMode;
use super::flags::{Loan, asks_for_events, is_plain};
use super::log::SlideCollision;
use super::mover::filter;
use super::pose::{Presence, solids};
use super::prelude::*;
use super::state::BodyState;
use super::support::Plumb;
use super::world::rapier::parry::bounding_volume::BoundingVolume;
use super::world::{
    Clock, ColliderRef, MotionLimits, Surroundings, for_each_in, marker, offset_on_body,
    present_pose,
};

/// The loans that the neighbours of a character need in the coming physics step.
#[derive(Clone, Debug, Default)]
pub(crate) struct Neighbours {
    pub loans: Vec<(ColliderHandle, Loan)>,
    /// Whether the character passes through one of them.
    pub has_passed: bool,
    /// Whether one is a sensor that does not ask for events itself.
    pub has_silent_sensor: bool,
    /// Whether one is a solid that does.
    pub has_asking_solid: bool,
    /// Whether the character stays within its leaf, so that the broad phase will look for no new pairs.
    pub keeps_leaf: bool,
    /// Whether its floor is a dynamic body that hands its weight straight on to the ground.
    pub is_floor_borne: bool,
}

/// A character that is about to look at its neighbours.
pub(crate) struct Survey<'a> {
    pub config: &'a Config,
    pub presence: &'a Presence,
    pub state: &'a BodyState,
    pub queries: &'a QueryPipeline<'a>,
    pub clock: &'a Clock,
}

impl Neighbours {
    pub fn clear(&mut self) {
        self.loans.clear();
        (self.has_passed, self.has_silent_sensor, self.has_asking_solid) = Default::default();
        (self.keeps_leaf, self.is_floor_borne) = (true, false);
    }

    /// Becomes `other`, in the memory that it has.
    pub fn copy_from(&mut self, other: &Self) {
        let mut loans = std::mem::take(&mut self.loans);
        loans.clone_from(&other.loans);
        *self = Self { loans, ..*other };
    }

    /// Whether any loan is more than the end of one.
    pub fn need_attention(&self) -> bool {
        self.has_silent_sensor
            || self.has_asking_solid
            || self.loans.iter().any(|(_, loan)| *loan != Loan::default())
    }
}

impl Survey<'_> {
    /// Fills `found` after a move of the presence `body`, whose move before that began at `before`. Most moves have no neighbour to look at.
    #[inline]
    pub fn after_move(
        &self,
        body: &RigidBody,
        before: DVec,
        surroundings: &Surroundings,
        found: &mut Neighbours,
    ) {
        let is_attentive = |own: &Collider| !is_plain(own) && Loan::of(own).is_attentive;
        let mut attached =
            body.colliders().iter().filter_map(|&own| self.queries.colliders.get(own));
        if surroundings.has_neighbours || attached.any(is_attentive) {
            self.run(before, found);
            found.is_floor_borne = surroundings.dominance.is_some() && self.is_floor_borne();
        } else {
            found.clear();
        }
    }

    /// Fills `found`. The loans around the place that the character was at `before` are ended.
    #[inline(never)]
    pub fn run(&self, before: DVec, found: &mut Neighbours) {
        found.clear();
        let QueryPipeline { bodies, colliders, bvh, .. } = *self.queries;
        let (body, mut path, mut former) =
            (&bodies[self.presence.handle], Aabb::new_invalid(), Aabb::new_invalid());
        for (handle, own) in solids(body, colliders) {
            let bounds_at = |pose: &Pose| {
                let reach = own.contact_skin().max(0.0) + self.reach();
                own.shape().compute_aabb(&(pose * offset_on_body(own))).loosened(reach)
            };
            let target = own.shape().compute_aabb(&(self.state.pose() * offset_on_body(own)));
            found.keeps_leaf &= bvh
                .leaf_node(handle.into_raw_parts().0)
                .is_some_and(|leaf| leaf.contains_aabb(&target));
            path.merge(&bounds_at(body.position()).merged(&bounds_at(&self.state.pose())));
            former.merge(&bounds_at(&Pose::from_parts(to_real(before), self.state.rotation)));
        }
        let everything = QueryPipeline { filter: QueryFilter::new(), ..*self.queries };
        let mut visit = |handle, _: &Collider| {
            let other = ColliderRef::get(&everything, handle);
            other.inspect(|&other| self.look_at(other, &path, found));
        };
        let around = |bounds: Aabb| bounds.loosened(MotionLimits::surely_met(self.clock) as Real);
        if around(path).intersects(&former) {
            for_each_in(&everything, around(path.merged(&former)), visit);
        } else {
            [path, former]
                .into_iter()
                .for_each(|bounds| for_each_in(&everything, around(bounds), &mut visit));
        }
    }

    fn is_floor_borne(&self) -> bool {
        let (queries, contacts) = (self.queries, &self.state.contacts);
        let plumb = Plumb {
            queries,
            down: to_real(-self.config.up),
            contact_reach: self.clock.contact_reach,
        };
        let foot = self.state.pose().translation - self.state.last_move.carry;
        let floor = contacts.floor_collider().and_then(|floor| ColliderRef::get(queries, floor));
        floor.filter(|floor| floor.body.is_some_and(RigidBody::is_dynamic)).is_some_and(|floor| {
            let pose = present_pose(floor.collider, floor.body);
            plumb.is_borne(
                floor.handle,
                floor.collider.shape().project_point(&pose, foot, true).point,
            )
        })
    }

    /// The step makes no contact across a wider gap than this.
    fn reach(&self) -> Real {
        2.0 * (self.config.settings.skin + self.clock.contact_reach)
    }

    fn look_at(
        &self,
        other @ ColliderRef { handle, collider, body }: ColliderRef,
        path: &Aabb,
        found: &mut Neighbours,
    ) {
        // A character looks after the flags of its own solids.
        let is_character = !collider.is_sensor()
            && body.is_some_and(|body| marker::Mark::of(body).is_some() && body.is_kinematic());
        if is_character || collider.parent() == Some(self.presence.handle) {
            return;
        }
        let is_dynamic = body.is_some_and(RigidBody::is_dynamic);
        let is_heard = self.presence.events != EventMode::Nothing
            && (collider.is_sensor() || asks_for_events(collider));
        let has_loan = Loan::of(collider) != Loan::default();
        if !(is_dynamic || is_heard || has_loan) {
            return;
        }
        let bounds = self.swept_bounds(other);
        let mut loan = Loan::default();
        if bounds.intersects(path) {
            loan.passes = is_dynamic && !collider.is_sensor() && self.passes(other);
            found.has_passed |= loan.passes;
            if is_heard && !loan.passes {
                found.has_silent_sensor |= !asks_for_events(collider);
                found.has_asking_solid |= !collider.is_sensor();
                loan.pairs_with_fixed = body.is_none_or(RigidBody::is_fixed);
                loan.pairs_with_kinematic = body.is_some_and(RigidBody::is_kinematic);
            }
        }
        if loan != Loan::default() || has_loan && !self.may_be_of_another(&bounds) {
            found.loans.push((handle, loan));
        }
    }

    /// Where a collider is until the next move.
    fn swept_bounds(&self, ColliderRef { collider, body, .. }: ColliderRef) -> Aabb {
        let pose = present_pose(collider, body);
        let travel = body.map_or(Vector::ZERO, |body| body.linvel() * self.clock.span() as Real);
        let bounds = collider.shape().compute_swept_aabb(&pose, &pose.append_translation(travel));
        bounds.loosened(collider.contact_skin().max(0.0))
    }

    /// Whether another character is near enough to `bounds` to need the loan of the collider there.
    pub fn may_be_of_another(&self, bounds: &Aabb) -> bool {
        let QueryPipeline { bodies, .. } = self.queries;
        let everything = QueryPipeline { filter: QueryFilter::new(), ..*self.queries };
        let around =
            bounds.loosened(self.reach() + MotionLimits::surely_found(self.config.skin) as Real);
        everything.intersect_aabb_conservative(around).any(|(_, collider)| {
            let parent = collider.parent().filter(|&parent| parent != self.presence.handle);
            parent.and_then(|parent| bodies.get(parent)).and_then(marker::Mark::of).is_some()
        })
    }

    /// Whether the character's own moves go through the dynamic collider `other`.
    fn passes(&self, other @ ColliderRef { handle, collider, body }: ColliderRef) -> bool {
        let (config, QueryPipeline { bodies, colliders, .. }) = (self.config, self.queries);
        let filter = filter(config, self.presence.handle);
        let blocks = filter.is_solid(collider, body)
            && filter.game_allows(handle, collider)
            && self.queries.filter.test(bodies, handle, collider);
        let is_floor = self.state.contacts.floor_collider() == Some(handle);
        !blocks
            || config.is_one_way(colliders, handle) && !is_floor
            || self.hit_filter_passes(other)
    }

    /// Whether the game's hit filter lets the character through the side of `other` that is nearest to it.
    fn hit_filter_passes(&self, ColliderRef { handle, collider, body }: ColliderRef) -> bool {
        let Some(blocks) = &self.config.filters.hits else { return false };
        let (presence, pose) =
            (&self.queries.bodies[self.presence.handle], present_pose(collider, body));
        // The character is a step ahead of the bodies, by as far as its frame went.
        let place = self.state.pose().append_translation(-self.state.last_move.carry);
        let contacts = solids(presence, self.queries.colliders).filter_map(|(_, own)| {
            let relative = pose.inv_mul(&(place * offset_on_body(own)));
            self.queries
                .dispatcher
                .contact(&relative, collider.shape(), own.shape(), Real::MAX)
                .ok()?
        });
        contacts.min_by(|a, b| a.dist.total_cmp(&b.dist)).is_some_and(|nearest| {
            let space = &self.config.space;
            !blocks(&SlideCollision {
                collider: handle,
                subshape: nearest.subshape1,
                point: space.point_from_world(to_f64(pose * nearest.point1)),
                normal: space
                    .vector_from_world(to_f64(pose.rotation * nearest.normal1))
                    .normalize_or_zero(),
                travel: Default::default(),
                remainder: Default::default(),
            })
        })
    }
}
