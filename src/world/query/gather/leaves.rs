//! The descent of the broad phase that every search begins with.

use super::filter::Filter;
use super::prelude::*;
use super::rapier::parry::bounding_volume::BoundingVolume;
use super::rapier::parry::partitioning::{Bvh, BvhNode, TraversalAction};
use super::shape::pieces::meets;
use super::shape::{KEPT_PIECES, SweptShape};

/// Who is looking, with the collider that stands for it.
pub(crate) type Seeker<'a> = (&'a Filter<'a>, &'a SweptShape, Option<ColliderHandle>);

/// The leaves that may matter to a move.
#[derive(Default)]
pub(crate) struct Leaves {
    found: Vec<BvhNode>,
    /// The boxes that they were found in, if that was in this move.
    boxes: Option<[Aabb; 2]>,
}

impl Leaves {
    /// Gets ready for a move, with what an `earlier` search in that has found.
    #[inline(always)]
    pub fn reset(&mut self, earlier: Option<&Self>) {
        self.boxes = earlier.and_then(|earlier| earlier.boxes);
        earlier
            .filter(|_| self.boxes.is_some())
            .inspect(|earlier| self.found.clone_from(&earlier.found));
    }

    /// [`find`](Self::find) in the box `about`, unless that has just been done.
    #[inline(always)]
    pub fn find_in(
        &mut self,
        queries: &QueryPipeline,
        mover: Seeker,
        boxes @ [about, near]: [Aabb; 2],
    ) {
        if self.boxes != Some(boxes) {
            self.find(
                queries,
                mover,
                #[inline(always)]
                move |node| meets(node, &about),
                &near,
            );
            self.boxes = Some(boxes);
        }
    }

    /// Lists those that pass `is_about`, apart from the mover's `own`. One that has no body must also be `near`.
    #[inline(always)]
    pub fn find(
        &mut self,
        queries: &QueryPipeline,
        (filter, shape, own): Seeker,
        is_about: impl Fn(&BvhNode) -> bool,
        near: &Aabb,
    ) {
        let own = own.map_or(u32::MAX, |handle| handle.into_raw_parts().0);
        self.found.clear();
        self.boxes = None;
        // Out of line, so that the descent keeps its few numbers in registers.
        let note: &mut dyn FnMut(u32, &BvhNode) = &mut |id, leaf| {
            let matters = match queries.colliders.get_unknown_gen(id) {
                Some((other, _)) if other.parent().is_some() => !is_fellow((filter, shape), other),
                _ => meets(leaf, near),
            };
            if matters {
                self.found.push(*leaf);
            }
        };
        match &filter.pile {
            Some(pile) => descend(
                queries.bvh,
                own,
                |node| is_about(node) && !pile.contains(&node.aabb()),
                note,
            ),
            None => descend(queries.bvh, own, is_about, note),
        }
        // Ties go by this order, which must not depend on how the tree is built.
        if self.found.len() > 1 {
            self.found.sort_unstable_by_key(BvhNode::leaf_data);
        }
    }

    /// Each leaf, with the index of its collider.
    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = (u32, &BvhNode)> {
        self.found.iter().filter_map(|leaf| Some((leaf.leaf_data()?, leaf)))
    }

    /// Whether an unusually large search has left it with memory that is worth giving back.
    pub fn is_oversized(&self) -> bool {
        self.found.capacity() > KEPT_PIECES
    }
}

#[inline(never)]
fn descend(
    bvh: &Bvh,
    own: u32,
    is_about: impl Fn(&BvhNode) -> bool,
    note: &mut dyn FnMut(u32, &BvhNode),
) {
    bvh.traverse_indexed(
        None,
        #[inline(always)]
        move |node, _| {
            if !is_about(node) {
                return TraversalAction::Prune;
            }
            node.leaf_data().filter(|&id| id != own).inspect(|&id| note(id, node));
            TraversalAction::Continue
        },
    );
}

/// Whether `collider` is in the mover's own groups, and is nothing to either its moves or its body. A crowd is
/// made of these, so they are told without a look at their bodies.
#[inline(always)]
fn is_fellow((filter, shape): (&Filter, &SweptShape), collider: &Collider) -> bool {
    let groups = collider.collision_groups();
    filter
        .groups
        .is_some_and(|masks| masks.own == groups.memberships && !masks.blocks.intersects(masks.own))
        && !shape.is_custom()
        && shape.parts().iter().all(|part| part.groups.is_some_and(|own| !own.test(groups)))
}
