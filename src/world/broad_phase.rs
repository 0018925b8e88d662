//! The colliders that the broad phase lacks: those added since the last step.
//!
//! Rapier keeps no list of them that can be read, so they are searched for, but only on a cheap sign:
//! the counts of colliders and leaves differ, or a leaf is seen to belong to a collider that is gone.
//! Disabled colliders have no leaf either, so each thread remembers its last few searches, and
//! repeats one only when the world no longer looks as it did.

use super::collider::{parent_body, present_pose};
use super::rapier::parry::partitioning::BvhNode;
use super::rapier::prelude::*;
use std::cell::Cell;

/// How many disabled colliders and dead leaves are checked again. With more, an edit to the rest can hide.
const WITNESSES: usize = 8;
/// How many worlds one thread can move characters in by turns, without searching each anew.
const WORLDS: usize = 16;

/// One place in the collider set, and whether the broad phase has a leaf for it.
#[derive(Clone, Copy, PartialEq)]
struct Slot {
    id: u32,
    handle: Option<ColliderHandle>,
    is_enabled: bool,
    leaf: Option<Aabb>,
    is_misplaced: bool,
}

impl Slot {
    fn of(id: u32, queries: &QueryPipeline) -> Self {
        let found = queries.colliders.get_unknown_gen(id);
        let enabled = found.filter(|(collider, _)| collider.is_enabled());
        Self {
            id,
            handle: found.map(|(_, handle)| handle),
            is_enabled: enabled.is_some(),
            // The leaf of a collider that is gone is all that tells it from the next one in its place.
            leaf: queries.bvh.leaf_node(id).filter(|_| found.is_none()).map(BvhNode::aabb),
            is_misplaced: enabled
                .is_some_and(|(collider, handle)| is_misplaced(queries, handle, collider)),
        }
    }
}

/// What one search found.
#[derive(Default)]
struct Census {
    counts: (usize, usize),
    missing: Vec<ColliderHandle>,
    witnesses: Vec<Slot>,
}

thread_local! {
    /// The latest first.
    static CENSUSES: Cell<Vec<Census>> = const { Cell::new(Vec::new()) };
}

/// How many colliders and leaves there are.
#[inline]
pub(crate) fn counts(queries: &QueryPipeline) -> (usize, usize) {
    (queries.colliders.len(), queries.bvh.leaf_count() as usize)
}

/// Whether any collider may be missing. `is_suspect` is whether a leaf was seen to be wrong.
#[inline]
pub(crate) fn may_exist(queries: &QueryPipeline, is_suspect: bool) -> bool {
    let (colliders, leaves) = counts(queries);
    is_suspect || colliders != leaves
}

/// Whether `collider` took the place in the set of one that was removed, and so has that one's `leaf`.
#[inline]
pub(crate) fn has_leaf_of_another(
    leaf: &BvhNode,
    handle: ColliderHandle,
    collider: &Collider,
) -> bool {
    // Each removal raises the generation of all colliders that come after it.
    handle.into_raw_parts().1 > 0
        && !leaf.aabb().contains_local_point(collider.compute_aabb().center())
}

/// Whether queries would look for `collider` in the wrong place, or nowhere.
pub(crate) fn is_misplaced(
    queries: &QueryPipeline,
    handle: ColliderHandle,
    collider: &Collider,
) -> bool {
    let pose = present_pose(collider, parent_body(collider, queries.bodies));
    let leaf = queries.bvh.leaf_node(handle.into_raw_parts().0);
    leaf.is_none_or(|leaf| !leaf.contains_aabb(&collider.shape().compute_aabb(&pose)))
}

/// Visits the enabled colliders that have no leaf, or that of another.
#[cold]
pub(crate) fn for_each(queries: &QueryPipeline, visit: impl FnMut(ColliderHandle)) {
    let mut censuses = CENSUSES.try_with(Cell::take).unwrap_or_default();
    match censuses.iter().position(|census| census.holds(queries)) {
        Some(index) => censuses[..=index].rotate_right(1),
        None => {
            censuses.truncate(WORLDS - 1);
            censuses.insert(0, Census::take(queries));
        }
    }
    censuses[0].missing.iter().copied().for_each(visit);
    // While the thread is ending there is nowhere to keep them.
    let _ = CENSUSES.try_with(|kept| kept.set(censuses));
}

/// Keeps the search of a world that had the counts `before`, and has since gained a collider with its leaf.
pub(crate) fn note_listed(before: (usize, usize), queries: &QueryPipeline) {
    let _ = CENSUSES.try_with(|kept| {
        let mut censuses = kept.take();
        if let Some(census) = censuses.iter_mut().find(|census| census.counts == before) {
            census.counts = counts(queries);
        }
        kept.set(censuses);
    });
}

impl Census {
    fn take(queries: &QueryPipeline) -> Self {
        let mut census = Self { counts: counts(queries), ..Self::default() };
        let (mut living_leaves, mut newest) = (0, (0, 0));
        for (handle, collider) in queries.colliders.iter() {
            let (id, generation) = handle.into_raw_parts();
            let has_leaf = queries.bvh.leaf_node(id).is_some();
            living_leaves += usize::from(has_leaf);
            newest = newest.max((generation, id));
            if !collider.is_enabled() {
                if !has_leaf && census.witnesses.len() < WITNESSES {
                    census.witnesses.push(Slot::of(id, queries));
                }
            } else if !has_leaf || generation > 0 && is_misplaced(queries, handle, collider) {
                census.missing.push(handle);
            }
        }
        let dead = queries
            .bvh
            .leaves(|_| true)
            .filter(|&id| queries.colliders.get_unknown_gen(id).is_none());
        let dead = dead.take(WITNESSES.min(census.counts.1.saturating_sub(living_leaves)));
        census.witnesses.extend(dead.map(|id| Slot::of(id, queries)));
        if !census.witnesses.is_empty() {
            census.witnesses.push(Slot::of(newest.1, queries));
        }
        census
    }

    /// Whether the world still looks as it did.
    fn holds(&self, queries: &QueryPipeline) -> bool {
        let is_missing = |&handle: &ColliderHandle| {
            queries.colliders.get(handle).is_some_and(|collider| {
                collider.is_enabled() && is_misplaced(queries, handle, collider)
            })
        };
        self.counts == counts(queries)
            && !(self.witnesses.is_empty() && self.missing.is_empty())
            && self.witnesses.iter().all(|slot| *slot == Slot::of(slot.id, queries))
            && self.missing.iter().all(is_missing)
    }
}
