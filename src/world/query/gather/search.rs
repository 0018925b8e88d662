//! Searching the broad phase for the colliders that can block a move.

use super::broad_phase::{Unlisted, has_leaf_of_another};
use super::cache::{Nearby, View};
use super::collider::parent_body;
use super::context::MoveContext;
use super::dim;
use super::filter::EventFlags;
use super::geometry::Bounds;
use super::motion::Placement;
use super::obstacle::{BodyClass, Obstacle};
use super::rapier::parry::partitioning::{BvhNode, TraversalAction};
use super::rapier::prelude::*;
use super::shape::pieces;
use super::split::{Found, add_pieces};
use std::cell::Cell;

/// Only a crowd with no room has more characters in a character than this. The rest are passed over.
const MOST_CHARACTERS_INSIDE: u32 = 24;

/// What a move came near that matters to its presence body.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Surroundings {
    /// The highest dominance of the dynamic bodies, if there were any.
    pub dominance: Option<i8>,
    /// The groups of those that are one-way, other than the floor.
    pub dynamic_one_ways: Group,
    /// What the presence body needs for the sensors.
    pub event_flags: EventFlags,
}

impl Default for Surroundings {
    #[inline]
    fn default() -> Self {
        Self { dominance: None, dynamic_one_ways: Group::NONE, event_flags: EventFlags::NONE }
    }
}

/// What the searches of one move share.
#[derive(Default)]
pub(crate) struct SearchBuffers {
    pub leaves: Vec<u32>,
    pub unlisted: Unlisted,
}

/// One search of the broad phase.
pub(crate) struct Search<'a> {
    context: &'a MoveContext<'a>,
    view: View,
    surroundings: &'a Cell<Surroundings>,
    /// How many characters it has found in the bounds of this one.
    characters_inside: Cell<u32>,
}

impl<'a> Search<'a> {
    #[inline]
    pub fn new(
        context: &'a MoveContext<'a>,
        view: View,
        surroundings: &'a Cell<Surroundings>,
    ) -> Self {
        Self { context, view, surroundings, characters_inside: Cell::new(0) }
    }

    /// Replaces what is `nearby` with all that reaches into `region`.
    pub fn gather(&self, nearby: &mut Nearby, buffers: &mut SearchBuffers, region: Bounds) {
        let MoveContext { queries, shape, filter, prediction, .. } = self.context;
        nearby.restart(shape, region);
        if nearby.has_given_up() {
            return;
        }
        let near = pieces::to_node(&region);
        // With no body but our own, nothing moves.
        let has_body = filter.own_body.or(queries.filter.exclude_rigid_body).is_some();
        let is_alone = queries.bodies.len() <= usize::from(has_body);
        let about = if is_alone { near } else { pieces::to_node(&prediction.search_box(region)) };
        self.visit(
            buffers,
            #[inline(always)]
            |node| node.intersects(&about),
            &near,
            #[inline(always)]
            |found| add_pieces(self.context, nearby, found, region),
        );
        nearby.finish();
    }

    /// Visits what blocks among the leaves that pass `is_about`. One that is at rest must also be `near`.
    #[inline(always)]
    pub fn visit(
        &self,
        SearchBuffers { leaves, unlisted }: &mut SearchBuffers,
        is_about: impl Fn(&BvhNode) -> bool,
        near: &BvhNode,
        mut visit: impl FnMut(&Found),
    ) {
        let MoveContext { queries, own_colliders, prediction, .. } = self.context;
        let QueryPipeline { bvh, colliders, bodies, .. } = **queries;
        let ridden = prediction.reference.as_ref().and_then(|reference| reference.collider);
        let own = own_colliders.first_collider().map(|handle| handle.into_raw_parts().0);
        leaves.clear();
        bvh.traverse(
            #[inline(always)]
            |node| {
                if !is_about(node) {
                    return TraversalAction::Prune;
                }
                if let Some(id) = node.leaf_data().filter(|&id| own != Some(id)) {
                    leaves.push(id);
                }
                TraversalAction::Continue
            },
        );

        let (mut saw_stale_leaf, mut unvisited_platform) = (false, ridden);
        for (&id, leaf) in leaves.iter().filter_map(|id| Some((id, bvh.leaf_node(*id)?))) {
            let is_near = leaf.intersects(near);
            let Some((collider, handle)) = colliders.get_unknown_gen(id) else {
                saw_stale_leaf |= is_near;
                continue;
            };
            let body = parent_body(collider, bodies);
            self.note_dynamic((handle, collider), body);
            let may_come = body.is_some_and(|body| body.is_kinematic() || body.is_moving());
            if is_near || may_come || ridden == Some(handle) {
                unvisited_platform.take_if(|platform| *platform == handle);
                saw_stale_leaf |= is_near && has_leaf_of_another(leaf, handle, collider);
                self.find(handle, (collider, body), Some(leaf), near, &mut visit);
            }
        }

        for &handle in unlisted.find(queries, saw_stale_leaf) {
            let leaf = bvh.leaf_node(handle.into_raw_parts().0);
            if ridden != Some(handle)
                && !leaf.is_some_and(|leaf| is_about(leaf) && leaf.intersects(near))
            {
                self.find_by_handle(handle, near, &mut visit);
            }
        }
        // The platform is known by its handle, wherever the broad phase has it.
        if let Some(platform) = unvisited_platform {
            self.find_by_handle(platform, near, &mut visit);
        }
    }

    #[inline]
    fn note_dynamic(
        &self,
        (handle, collider): (ColliderHandle, &Collider),
        body: Option<&RigidBody>,
    ) {
        let Some(body) = body.filter(|body| body.is_dynamic()) else { return };
        let MoveContext { filter, history, .. } = self.context;
        let mut noted = self.surroundings.get();
        noted.dominance = noted.dominance.max(Some(body.dominance_group()));
        if filter.one_way_side(handle, collider, collider.position()).is_some()
            && history.floor != Some(handle)
        {
            noted.dynamic_one_ways |= collider.collision_groups().memberships;
        }
        self.surroundings.set(noted);
    }

    #[cold]
    fn note_sensor(&self, sensor: &Collider) {
        let MoveContext { queries, filter, .. } = self.context;
        let needed = EventFlags::for_sensor(sensor, filter.own_body, queries.bodies);
        self.surroundings
            .update(|noted| Surroundings { event_flags: noted.event_flags.with(needed), ..noted });
    }

    #[inline(never)]
    fn find_by_handle(
        &self,
        handle: ColliderHandle,
        near: &BvhNode,
        mut visit: &mut dyn FnMut(&Found),
    ) {
        if let Some(collider) = self.context.queries.colliders.get(handle) {
            let body = parent_body(collider, self.context.queries.bodies);
            self.note_dynamic((handle, collider), body);
            self.find(handle, (collider, body), None, near, &mut visit);
        }
    }

    /// A listed collider as an obstacle, if it blocks.
    pub fn obstacle(&self, handle: ColliderHandle) -> Option<Obstacle> {
        let queries = self.context.queries;
        let (collider, mut obstacle) = (&queries.colliders[handle], None);
        let leaf = queries.bvh.leaf_node(handle.into_raw_parts().0)?;
        let body = parent_body(collider, queries.bodies);
        self.find(handle, (collider, body), Some(leaf), leaf, &mut |found| {
            obstacle = Some(found.obstacle)
        });
        obstacle
    }

    /// Visits `collider`, if it blocks and comes `near` at some time in the span.
    #[inline(always)]
    fn find(
        &self,
        handle: ColliderHandle,
        (collider, body): (&'a Collider, Option<&RigidBody>),
        leaf: Option<&BvhNode>,
        near: &BvhNode,
        visit: &mut impl FnMut(&Found),
    ) {
        let Some(class) = self.context.admit((handle, collider), body) else {
            if collider.is_sensor()
                && leaf
                    .map_or_else(|| collider.compute_aabb(), BvhNode::aabb)
                    .intersects(&near.aabb())
            {
                self.note_sensor(collider);
            }
            return;
        };
        // Most colliders are static geometry, which lies where its leaf is.
        if body.is_none()
            && self.context.prediction.reference.is_none()
            && leaf.is_some_and(|leaf| leaf.contains_aabb(&collider.compute_aabb()))
        {
            let pose = collider.position();
            let obstacle = self.context.filter.obstacle((handle, collider), class, pose);
            return visit(&Found { collider, obstacle, pose, frame: &dim::pose_to_f64(pose) });
        }
        self.find_placed((handle, collider), (body, class), leaf, near, visit);
    }

    /// Counts a character that is in the bounds of this one, unless it is the floor.
    fn is_one_too_many(&self, handle: ColliderHandle, character: &Collider) -> bool {
        let (start, count) = (
            self.context.shape.bounds().moved(self.context.prediction.origin),
            &self.characters_inside,
        );
        let is_inside = self.context.history.floor != Some(handle)
            && start.meets(&pieces::to_bounds(&character.compute_aabb()));
        count.set(count.get() + u32::from(is_inside));
        is_inside && count.get() > MOST_CHARACTERS_INSIDE
    }

    #[inline(never)]
    fn find_placed(
        &self,
        (handle, collider): (ColliderHandle, &Collider),
        (body, class): (Option<&RigidBody>, BodyClass),
        leaf: Option<&BvhNode>,
        near: &BvhNode,
        visit: &mut dyn FnMut(&Found),
    ) {
        if class == BodyClass::Character && self.is_one_too_many(handle, collider) {
            return;
        }
        let Placement { pose, frame, travel, is_ridden } = &self.context.prediction.place(
            self.context.queries,
            (handle, collider),
            body,
            class,
            self.view.span,
        );
        let aabb = collider.shape().compute_aabb(pose);
        let bounds = pieces::to_bounds(&aabb);
        let reach = travel
            .map_or(bounds, |travel| bounds.swept(-travel.shift).padded(travel.swing(&bounds)));
        if !pose.is_finite()
            || !pieces::to_node(&reach.padded(self.context.filter.margin(collider, class)))
                .intersects(near)
        {
            return;
        }
        let is_listed =
            leaf.is_some_and(|leaf| leaf.contains_aabb(&aabb)) && pose == collider.position();
        let MoveContext { filter, prediction, .. } = self.context;
        let is_fast = |body: &RigidBody| {
            f64::from(body.linvel().length()) * prediction.clock.span() > filter.skin
        };
        let is_thrown = class == BodyClass::Loose && travel.is_none() && body.is_some_and(is_fast);
        let obstacle = Obstacle {
            travel: *travel,
            is_ridden: *is_ridden,
            is_thrown,
            is_in_place: is_listed && travel.is_none(),
            ..self.context.filter.obstacle((handle, collider), class, pose)
        };
        visit(&Found { collider, obstacle, pose, frame });
    }
}
