//! Searching the broad phase for the colliders that can block a move.

use super::broad_phase::{Unlisted, has_leaf_of_another};
use super::cache::{Nearby, View};
use super::collider::{ColliderRef, parent_body};
use super::context::MoveContext;
use super::leaves::{Leaves, Seeker};
use super::motion::Placement;
use super::obstacle::{BodyClass, Obstacle};
use super::prelude::*;
use super::rapier::parry::bounding_volume::BoundingVolume;
use super::rapier::parry::partitioning::BvhNode;
use super::shape::pieces::{self, meets};
use super::split::Found;
use super::surroundings::{Surroundings, may_come};
use std::cell::Cell;

/// Only a crowd with no room has more characters in a character than this. The rest are passed over.
const MOST_CHARACTERS_INSIDE: u32 = 24;

/// What the searches of one move share.
#[derive(Default)]
pub(crate) struct SearchBuffers {
    pub leaves: Leaves,
    pub unlisted: Unlisted,
}

type Visitor<'a> = &'a mut dyn FnMut(&Found);

/// One search of the broad phase.
pub(crate) struct Search<'a> {
    context: &'a MoveContext<'a>,
    view: View,
    surroundings: &'a Cell<Surroundings>,
    /// How many characters it has found in the bounds of this one.
    characters_inside: Cell<u32>,
}

impl<'a> Search<'a> {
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
        let near = pieces::to_aabb(&region);
        let (is_alone, splitter) = (filter.is_alone(queries), self.context.splitter());
        let about = if is_alone {
            near
        } else {
            pieces::widened(
                pieces::to_aabb(&prediction.search_box(region)),
                prediction.limits.closing,
            )
        };
        buffers.leaves.find_in(queries, self.seeker(), [about, near]);
        let is_about = |node: &BvhNode| meets(node, &about);
        self.visit_leaves(
            buffers,
            is_about,
            &near,
            #[inline(always)]
            |found| splitter.add(nearby, found, region),
        );
        nearby.finish();
    }

    /// Visits what blocks among the leaves that pass `is_about`. One that is at rest must also be `near`.
    pub fn visit(
        &self,
        buffers: &mut SearchBuffers,
        is_about: impl Fn(&BvhNode) -> bool,
        near: &Aabb,
        visit: impl FnMut(&Found),
    ) {
        buffers.leaves.find(self.context.queries, self.seeker(), &is_about, near);
        self.visit_leaves(buffers, is_about, near, visit);
    }

    fn seeker(&self) -> Seeker<'a> {
        (self.context.filter, self.context.shape, self.context.own_colliders.first_collider())
    }

    /// The same once those leaves have been found.
    #[inline(always)]
    fn visit_leaves(
        &self,
        SearchBuffers { leaves, unlisted }: &mut SearchBuffers,
        is_about: impl Fn(&BvhNode) -> bool,
        near: &Aabb,
        mut visit: impl FnMut(&Found),
    ) {
        let MoveContext { queries, prediction, .. } = self.context;
        let QueryPipeline { bvh, colliders, bodies, .. } = **queries;
        let ridden = prediction.reference.as_ref().and_then(|reference| reference.collider);
        let (mut saw_stale_leaf, mut unvisited_platform) = (false, ridden);
        for (id, leaf) in leaves.iter() {
            let is_near = meets(leaf, near);
            let Some((collider, handle)) = colliders.get_unknown_gen(id) else {
                saw_stale_leaf |= is_near;
                continue;
            };
            let body = parent_body(collider, bodies);
            let other = ColliderRef { handle, collider, body };
            self.note(other, is_near);
            if is_near || may_come(body) || ridden == Some(handle) {
                unvisited_platform.take_if(|platform| *platform == handle);
                saw_stale_leaf |= is_near && has_leaf_of_another(leaf, handle, collider);
                self.find(other, Some(leaf), near, &mut visit);
            }
        }

        let is_unvisited = |handle: &ColliderHandle| {
            let leaf = bvh.leaf_node(handle.into_raw_parts().0);
            ridden != Some(*handle) && !leaf.is_some_and(|leaf| is_about(leaf) && meets(leaf, near))
        };
        let unlisted = unlisted.find(queries, saw_stale_leaf).iter().copied().filter(is_unvisited);
        // The platform is known by its handle, wherever the broad phase has it.
        for handle in unlisted.chain(unvisited_platform) {
            self.find_unlisted(handle, near, &mut visit);
        }
    }

    fn note(&self, other: ColliderRef, is_near: bool) {
        self.surroundings.update(|surroundings| surroundings.with(other, is_near));
    }

    #[inline(never)]
    fn find_unlisted(&self, handle: ColliderHandle, near: &Aabb, mut visit: Visitor) {
        if let Some(other) = ColliderRef::get(self.context.queries, handle) {
            self.note(other, true);
            self.find(other, None, near, &mut visit);
        }
    }

    /// A listed collider as an obstacle, if it blocks.
    pub fn obstacle(&self, handle: ColliderHandle) -> Option<Obstacle> {
        let (other, mut obstacle) = (ColliderRef::get(self.context.queries, handle)?, None);
        let leaf = self.context.queries.bvh.leaf_node(handle.into_raw_parts().0)?;
        self.find(other, Some(leaf), &leaf.aabb(), &mut |found| obstacle = Some(found.obstacle));
        obstacle
    }

    /// Visits the `other` collider, if it blocks and comes `near` at some time in the span.
    #[inline(always)]
    fn find(
        &self,
        other: ColliderRef,
        leaf: Option<&BvhNode>,
        near: &Aabb,
        visit: &mut impl FnMut(&Found),
    ) {
        let (MoveContext { filter, prediction, .. }, collider) = (self.context, other.collider);
        let Some(class) = self.context.admit(other) else { return };
        // Most colliders are static geometry, which lies where its leaf is.
        if other.body.is_none()
            && prediction.reference.is_none()
            && leaf.is_some_and(|leaf| leaf.contains_aabb(&collider.compute_aabb()))
        {
            let pose = collider.position();
            let obstacle = filter.obstacle(other, class, pose);
            visit(&Found { collider, obstacle, pose, frame: &pose_to_f64(pose) });
        } else if class != BodyClass::Character || !self.is_one_too_many(other) {
            self.find_placed((other, class), leaf, near, visit);
        }
    }

    /// Counts a character that is in the bounds of this one, unless it is the floor.
    fn is_one_too_many(&self, character: ColliderRef) -> bool {
        let MoveContext { shape, history, prediction, .. } = self.context;
        let bounds = pieces::to_bounds(&character.collider.compute_aabb());
        let is_inside = history.floor != Some(character.handle)
            && shape.bounds().moved(prediction.origin).meets(&bounds);
        self.characters_inside.update(|count| count + u32::from(is_inside));
        is_inside && self.characters_inside.get() > MOST_CHARACTERS_INSIDE
    }

    #[inline(never)]
    fn find_placed(
        &self,
        (other, class): (ColliderRef, BodyClass),
        leaf: Option<&BvhNode>,
        near: &Aabb,
        visit: Visitor,
    ) {
        let (MoveContext { queries, filter, prediction, .. }, collider) =
            (self.context, other.collider);
        let Placement { pose, frame, travel, is_ridden } =
            &prediction.place(queries, other, class, self.view.span);
        let aabb = collider.shape().compute_aabb(pose);
        let bounds = pieces::to_bounds(&aabb);
        let reach = travel
            .map_or(bounds, |travel| bounds.swept(-travel.shift).padded(travel.swing(&bounds)));
        let reach = pieces::to_aabb(&reach.padded(filter.margin(collider, class)));
        if !(pose.is_finite() && reach.intersects(near)) {
            return;
        }
        let is_listed =
            leaf.is_some_and(|leaf| leaf.contains_aabb(&aabb)) && pose == collider.position();
        let step = |body: &RigidBody| f64::from(body.linvel().length()) * prediction.clock.span();
        let is_loose = class == BodyClass::Loose && travel.is_none();
        let obstacle = Obstacle {
            travel: *travel,
            is_ridden: *is_ridden,
            is_thrown: is_loose && other.body.is_some_and(|body| step(body) > filter.skin),
            is_in_place: is_listed && travel.is_none(),
            ..filter.obstacle(other, class, pose)
        };
        visit(&Found { collider, obstacle, pose, frame });
    }
}
