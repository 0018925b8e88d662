//! Finds the colliders near a move in the broad phase, and breaks them into pieces.

use super::cache::{Culler, Detail, Entry, Nearby, Piece};
use super::collider::parent_body;
use super::filter::{EventFlags, Filter};
use super::geometry::{Bounds, Convex, DPose};
use super::motion::{Placement, Prediction, is_vehicle};
use super::obstacle::{BodyClass, Obstacle};
use super::rapier::parry::partitioning::{BvhNode, TraversalAction};
use super::rapier::prelude::*;
use super::shape::{Allowance, Region, SweptShape, pieces};
use super::{broad_phase, dim};
use crate::MAX_PIECES;
use crate::slide::Maths;
use std::cell::Cell;

/// Up to this many pieces of one collider, it is quicker to take them all than to sieve them for each query.
const FEW_PIECES: usize = 40;
/// Only a crowd with no room has more characters in a character than this. The rest are passed over.
const MOST_CHARACTERS_INSIDE: u32 = 24;

/// All that decides which colliders are near, and where they are.
#[derive(Clone, Copy)]
pub(crate) struct Search<'a> {
    pub queries: &'a QueryPipeline<'a>,
    pub shape: &'a SweptShape<'a>,
    pub rules: &'a Filter<'a>,
    pub moving: &'a Prediction,
    pub notes: &'a Notes,
}

/// What the searches of one move share.
pub(crate) struct Notes {
    /// Whether one has seen a leaf that shows the broad phase to be out of date.
    is_suspect: Cell<bool>,
    /// The highest dominance of the dynamic bodies that were about.
    pub dominance: Cell<Option<i8>>,
    /// The groups of those that are one-way.
    pub loose_one_ways: Cell<Group>,
    /// What the mover needs for the sensors that were near.
    pub event_flags: Cell<EventFlags>,
    /// How many characters the search under way has found in the bounds of this one.
    characters_inside: Cell<u32>,
    pub wants_inner_cells: bool,
}

impl Default for Notes {
    #[inline]
    fn default() -> Self {
        Self {
            is_suspect: Cell::new(false),
            dominance: Cell::new(None),
            loose_one_ways: Cell::new(Group::NONE),
            event_flags: Cell::new(EventFlags::NONE),
            characters_inside: Cell::new(0),
            wants_inner_cells: false,
        }
    }
}

/// A collider that blocks, with where it is.
pub(crate) struct Found<'a> {
    pub collider: &'a Collider,
    pub obstacle: Obstacle,
    pub pose: &'a Pose,
    pub frame: &'a DPose,
}

impl<'a> Search<'a> {
    /// Replaces what is `nearby` with all that reaches into `region`.
    pub fn gather(&self, nearby: &mut Nearby, region: Bounds) {
        nearby.restart(self.shape, region);
        if nearby.has_given_up() {
            return;
        }
        let tight = pieces::to_node(&region);
        // With no body but our own, nothing moves.
        let has_body = self.rules.own_body.or(self.queries.filter.exclude_rigid_body).is_some();
        let is_alone = self.queries.bodies.len() <= usize::from(has_body);
        let wide = if is_alone { tight } else { pieces::to_node(&self.moving.search_box(region)) };
        let mut leaves = std::mem::take(&mut nearby.leaves);
        self.visit(
            &mut leaves,
            #[inline(always)]
            |node| node.intersects(&wide),
            &tight,
            #[inline(always)]
            |found| self.add(nearby, found, region),
        );
        nearby.leaves = leaves;
        nearby.finish();
    }

    /// Visits what blocks among the leaves that pass `is_about`. One that is at rest must also be
    /// `near`.
    #[inline(always)]
    pub fn visit(
        &self,
        leaves: &mut Vec<u32>,
        is_about: impl Fn(&BvhNode) -> bool,
        near: &BvhNode,
        mut visit: impl FnMut(&Found),
    ) {
        let QueryPipeline { bvh, colliders, bodies, .. } = *self.queries;
        let ridden = self.moving.reference.as_ref().and_then(|reference| reference.collider);
        let own =
            self.shape.own_colliders().first_collider().map(|handle| handle.into_raw_parts().0);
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

        let (mut is_suspect, mut is_ridden_found) = (self.notes.is_suspect.get(), false);
        self.notes.characters_inside.set(0);
        for (&id, leaf) in leaves.iter().filter_map(|id| Some((id, bvh.leaf_node(*id)?))) {
            let is_near = leaf.intersects(near);
            let Some((collider, handle)) = colliders.get_unknown_gen(id) else {
                is_suspect |= is_near;
                continue;
            };
            let body = parent_body(collider, bodies);
            self.note_dynamic((handle, collider), body);
            let may_come = body.is_some_and(|body| body.is_kinematic() || body.is_moving());
            if is_near || may_come || ridden == Some(handle) {
                is_ridden_found |= ridden == Some(handle);
                is_suspect |= is_near && broad_phase::has_leaf_of_another(leaf, handle, collider);
                self.find(handle, (collider, body), Some(leaf), near, &mut visit);
            }
        }
        self.notes.is_suspect.set(is_suspect);
        let may_lack = broad_phase::may_exist(self.queries, is_suspect);
        if may_lack || is_ridden_found != ridden.is_some() {
            let was_visited = |handle: ColliderHandle| {
                let leaf = bvh.leaf_node(handle.into_raw_parts().0);
                if ridden == Some(handle) {
                    is_ridden_found
                } else {
                    leaf.is_some_and(|leaf| is_about(leaf) && leaf.intersects(near))
                }
            };
            self.visit_unlisted(may_lack, ridden, &was_visited, near, &mut visit);
        }
    }

    #[inline]
    fn note_dynamic(
        &self,
        (handle, collider): (ColliderHandle, &Collider),
        body: Option<&RigidBody>,
    ) {
        let Some(body) = body.filter(|body| body.is_dynamic()) else { return };
        let Notes { dominance, loose_one_ways, .. } = self.notes;
        dominance.set(dominance.get().max(Some(body.dominance_group())));
        if self.rules.one_way_side(handle, collider, collider.position()).is_some()
            && self.rules.underfoot != Some(handle)
        {
            loose_one_ways.set(loose_one_ways.get() | collider.collision_groups().memberships);
        }
    }

    #[cold]
    fn note_sensor(&self, sensor: &Collider) {
        let needed = EventFlags::for_sensor(sensor, self.rules.own_body, self.queries.bodies);
        self.notes.event_flags.set(self.notes.event_flags.get().with(needed));
    }

    /// Visits the colliders that the broad phase lacks, if it `may_lack` any, and the `ridden` one,
    /// which is known by its handle wherever the broad phase has it.
    #[inline(never)]
    fn visit_unlisted(
        &self,
        may_lack: bool,
        ridden: Option<ColliderHandle>,
        was_visited: &dyn Fn(ColliderHandle) -> bool,
        near: &BvhNode,
        mut visit: &mut dyn FnMut(&Found),
    ) {
        let mut look = |handle: ColliderHandle| {
            if let Some(collider) =
                self.queries.colliders.get(handle).filter(|_| !was_visited(handle))
            {
                let body = parent_body(collider, self.queries.bodies);
                self.note_dynamic((handle, collider), body);
                self.find(handle, (collider, body), None, near, &mut visit);
            }
        };
        if may_lack {
            broad_phase::for_each(self.queries, |handle| {
                if ridden != Some(handle) {
                    look(handle)
                }
            });
        }
        ridden.map(look);
    }

    /// Whether `collider` blocks, and is where `cast_shape` takes it to be.
    pub fn is_at_rest(&self, handle: ColliderHandle) -> bool {
        let collider = &self.queries.colliders[handle];
        let mut is_at_rest = false;
        self.notes.characters_inside.set(0);
        if let Some(leaf) = self.queries.bvh.leaf_node(handle.into_raw_parts().0) {
            let body = parent_body(collider, self.queries.bodies);
            self.find(handle, (collider, body), Some(leaf), leaf, &mut |found| {
                is_at_rest = !found.obstacle.is_direct
            });
        }
        is_at_rest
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
        let Some(class) = self.rules.admit(self.queries, self.shape, (handle, collider), body)
        else {
            if collider.is_sensor()
                && leaf
                    .map_or_else(|| collider.compute_aabb(), BvhNode::aabb)
                    .intersects(&near.aabb())
            {
                self.note_sensor(collider);
            }
            return;
        };
        // Most colliders are the level, which lies where its leaf is.
        if body.is_none()
            && self.moving.reference.is_none()
            && leaf.is_some_and(|leaf| leaf.contains_aabb(&collider.compute_aabb()))
        {
            let pose = collider.position();
            let obstacle = self.rules.obstacle((handle, collider), class, pose);
            return visit(&Found { collider, obstacle, pose, frame: &dim::pose_to_f64(pose) });
        }
        self.find_placed((handle, collider), (body, class), leaf, near, visit);
    }

    /// Counts a character that is in the bounds of this one, unless it is the floor.
    fn is_one_too_many(&self, handle: ColliderHandle, character: &Collider) -> bool {
        let (start, count) =
            (self.shape.bounds().moved(self.moving.origin), &self.notes.characters_inside);
        let is_inside = self.rules.underfoot != Some(handle)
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
        let Placement { pose, frame, travel, is_ridden } =
            &self.moving.place(self.queries, (handle, collider), body, class);
        let aabb = collider.shape().compute_aabb(pose);
        let bounds = pieces::to_bounds(&aabb);
        let reach = travel
            .map_or(bounds, |travel| bounds.swept(-travel.shift).padded(travel.swing(&bounds)));
        if !pose.is_finite()
            || !pieces::to_node(&reach.padded(self.rules.margin(collider, class))).intersects(near)
        {
            return;
        }
        let is_listed =
            leaf.is_some_and(|leaf| leaf.contains_aabb(&aabb)) && pose == collider.position();
        let step = |body: &RigidBody| f64::from(body.linvel().length()) * self.moving.clock.span();
        let is_thrown = class == BodyClass::Dynamic
            && travel.is_none()
            && body.is_some_and(|body| {
                step(body) > self.rules.skin && !is_vehicle(body, self.moving.half_size)
            });
        let obstacle = Obstacle {
            travel: *travel,
            is_ridden: *is_ridden,
            is_thrown,
            is_direct: travel.is_some() || !is_listed,
            ..self.rules.obstacle((handle, collider), class, pose)
        };
        visit(&Found { collider, obstacle, pose, frame });
    }

    #[inline(always)]
    fn add(
        &self,
        nearby: &mut Nearby,
        &Found { collider, ref obstacle, pose, frame }: &Found,
        mut region: Bounds,
    ) {
        let Nearby { geometry, entries, pieces, detail, .. } = nearby;
        let margin = self.rules.margin(collider, obstacle.class);
        let (culler, most) = match *detail {
            Detail::Whole => (None, FEW_PIECES),
            Detail::Dense(None) => (None, 0),
            Detail::Dense(Some(volume)) => {
                let volume = volume.beside(self.shape, obstacle.travel.as_ref(), margin);
                (
                    Some(Culler::new(self.shape, volume)),
                    MAX_PIECES.saturating_sub(pieces.len()) / self.shape.parts().len().max(1),
                )
            }
            Detail::TooMany => return,
        };
        let (first, entry, groups) = (pieces.len(), entries.len(), collider.collision_groups());
        let mut start = self.shape.bounds().moved(self.moving.origin);
        // The character is swept from where it was as the collider sees it.
        if let Some(travel) = &obstacle.travel {
            let swing = dim::magnitude(travel.turn) * region.half_extents().length();
            region = region.swept(travel.at(region.center())).padded(swing);
            start = start.moved(self.moving.frame);
        }
        // The groups of a lone part have admitted the collider already.
        let is_single = self.shape.parts().len() == 1;
        let mut pair_up = |convex: &Convex, subshape: u32| {
            for (index, part) in self.shape.parts().iter().enumerate() {
                if is_single || self.rules.groups_meet(part.groups, groups, obstacle.class) {
                    pieces.push(Piece::new(*convex, entry, index, subshape));
                }
            }
        };
        let start = if self.notes.wants_inner_cells { region } else { start };
        let allowance = Allowance::new(most);
        let region = Region {
            bounds: region.padded(margin),
            start,
            culler: culler.as_ref(),
            allowance: Some(&allowance),
        };
        let is_known = !self.shape.is_custom()
            && pieces::visit(collider.shape(), frame, &region, geometry, &mut pair_up);
        if allowance.has_run_out() && culler.is_some() || pieces.len() > MAX_PIECES {
            return nearby.give_up();
        }
        if allowance.has_run_out() {
            *detail = Detail::Dense(None);
        }
        if !is_known || allowance.has_run_out() {
            pieces.truncate(first);
        } else if margin > 0.0 {
            pieces[first..].iter_mut().for_each(|piece| piece.convex.radius += margin);
        }
        if let Some(culler) = &culler {
            culler.put_behind_planes(geometry, &mut pieces[first..]);
        }
        entries.push(Entry {
            obstacle: *obstacle,
            pieces: first..pieces.len(),
            custom_pose: (!is_known).then_some(*pose),
        });
    }
}
