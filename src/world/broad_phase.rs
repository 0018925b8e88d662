//! The colliders that the broad phase lacks: those added or enabled since the last physics step.
//!
//! Rapier keeps no list of them that can be read, so they are looked for only on a sign: the disabled
//! colliders do not explain the difference between the counts of colliders and leaves, or a query has seen a
//! leaf whose collider is gone. Both signs depend on the world alone.

use super::collider::{is_enabled, parent_body, present_pose};
use super::prelude::*;
use super::rapier::parry::bounding_volume::BoundingVolume;
use super::rapier::parry::partitioning::BvhNode;
use std::cell::Cell;

/// A look at this many colliders costs about as much as a move. Only a look at all of them finds an addition
/// that a removal hides, so that is made where there are no more than this for each one that is missing.
const CHEAP_SCAN: usize = 1024;

thread_local! {
    /// Where this thread last saw disabled colliders, if it ever has. Each is checked before it counts, so a list
    /// that is out of date costs a scan, and changes no answer.
    static DISABLED: Cell<Option<Vec<u32>>> = const { Cell::new(None) };
}

/// How much one move has found out about the colliders that the broad phase lacks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Progress {
    #[default]
    Nothing,
    Counted,
    Scanned,
}

/// The colliders that the broad phase lacks, looked for at most once in a move.
#[derive(Default)]
pub(crate) struct Unlisted {
    handles: Vec<ColliderHandle>,
    progress: Progress,
}

impl Unlisted {
    /// Gets ready for a move. `are_listed` is whether those that the counts show were just given leaves.
    pub fn reset(&mut self, are_listed: bool) {
        self.handles.clear();
        self.progress = if are_listed { Progress::Counted } else { Progress::Nothing };
    }

    /// The enabled colliders that have no leaf, or that of another, if there is a sign of any.
    #[inline]
    pub fn find(&mut self, queries: &QueryPipeline, saw_stale_leaf: bool) -> &[ColliderHandle] {
        if saw_stale_leaf && self.progress < Progress::Scanned {
            self.scan(queries, &mut Vec::new());
        } else if self.progress == Progress::Nothing {
            self.progress = Progress::Counted;
            if queries.colliders.len() != queries.bvh.leaf_count() as usize {
                self.look_unless_disabled_explain_it(queries);
            }
        }
        &self.handles
    }

    #[inline(never)]
    fn look_unless_disabled_explain_it(&mut self, queries: &QueryPipeline) {
        let (colliders, leaves) = (queries.colliders.len(), queries.bvh.leaf_count() as usize);
        // How many enabled ones the counts show to be missing, unless a scan is cheap.
        let missing = |disabled: usize| {
            let missing = colliders.saturating_sub(leaves + disabled);
            (colliders > CHEAP_SCAN * missing.max(1) || missing == 0 && colliders >= leaves)
                .then_some(missing)
        };
        let is_still_disabled =
            |&&id: &&u32| queries.bvh.leaf_node(id).is_none() && is_disabled(queries, id);
        let mut disabled = DISABLED.try_with(Cell::take).ok().flatten();
        let is_settled = match missing(disabled.iter().flatten().filter(is_still_disabled).count())
        {
            Some(0) => true,
            Some(count) => disabled.is_none() && self.find_newest(queries, count),
            None => false,
        };
        if !is_settled {
            let (has_seen_any, mut found) = (disabled.is_some(), disabled.unwrap_or_default());
            self.handles.clear();
            self.scan(queries, &mut found);
            // A thread that needed no scan must get the same answer.
            if let Some(count) = missing(found.len()) {
                self.progress = Progress::Counted;
                self.handles
                    .retain(|handle| queries.bvh.leaf_node(handle.into_raw_parts().0).is_none());
                self.handles.sort_unstable_by_key(|handle| {
                    rank_from_end(handle.into_raw_parts().0, colliders)
                });
                self.handles.truncate(count);
            }
            disabled = (has_seen_any || !found.is_empty()).then_some(found);
        }
        // While the thread is ending there is nowhere to keep them.
        let _ = DISABLED.try_with(|kept| kept.set(disabled));
    }

    /// Lists the `count` colliders with no leaf that are nearest to the end of the set, where Rapier puts new ones.
    /// Returns whether there are so many, and no disabled one comes first.
    fn find_newest(&mut self, queries: &QueryPipeline, count: usize) -> bool {
        let end = queries.colliders.len() as u32;
        let ids = (0..end).flat_map(|distance| [end - 1 - distance, end.saturating_add(distance)]);
        let leafless = ids.filter(|&id| queries.bvh.leaf_node(id).is_none());
        let found =
            leafless.filter_map(|id| Some(queries.colliders.get_unknown_gen(id)?.1)).take(count);
        self.handles
            .extend(found.take_while(|handle| !is_disabled(queries, handle.into_raw_parts().0)));
        self.handles.len() == count
    }

    /// Looks at every collider, and lists in `disabled` those that rightly have no leaf.
    #[cold]
    fn scan(&mut self, queries: &QueryPipeline, disabled: &mut Vec<u32>) {
        self.progress = Progress::Scanned;
        disabled.clear();
        for (handle, collider) in queries.colliders.iter() {
            let (id, generation) = handle.into_raw_parts();
            let has_leaf = queries.bvh.leaf_node(id).is_some();
            // Each removal raises the generation of all later colliders, so 0 never has the leaf of another.
            if has_leaf && generation == 0 {
                continue;
            }
            if !is_enabled(collider, parent_body(collider, queries.bodies)) {
                disabled.extend((!has_leaf).then_some(id));
            } else if !has_leaf || is_misplaced(queries, handle, collider) {
                self.handles.push(handle);
            }
        }
    }
}

/// The place of the index `id` in a search that goes both ways from the end of `count` colliders.
fn rank_from_end(id: u32, count: usize) -> usize {
    (id as usize)
        .checked_sub(count)
        .map_or_else(|| 2 * (count - 1 - id as usize), |past| 2 * past + 1)
}

#[inline(always)]
fn is_disabled(queries: &QueryPipeline, id: u32) -> bool {
    let found = queries.colliders.get_unknown_gen(id);
    found.is_some_and(|(collider, _)| !is_enabled(collider, parent_body(collider, queries.bodies)))
}

/// Whether `collider` took the place in the set of one that was removed, and so has that one's `leaf`.
pub(crate) fn has_leaf_of_another(
    leaf: &BvhNode,
    handle: ColliderHandle,
    collider: &Collider,
) -> bool {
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

/// Visits the enabled colliders that pass the pipeline's filter and may reach into `aabb`, whether the
/// broad phase has them or not.
pub(crate) fn for_each_in<'a>(
    queries: &QueryPipeline<'a>,
    aabb: Aabb,
    mut visit: impl FnMut(ColliderHandle, &'a Collider),
) {
    let QueryPipeline { bvh, bodies, colliders, filter, .. } = *queries;
    let mut visit = |handle, collider: &'a Collider| {
        let is_on = is_enabled(collider, parent_body(collider, bodies));
        if is_on && filter.test(bodies, handle, collider) {
            visit(handle, collider);
        }
    };
    let mut saw_stale_leaf = false;
    for id in bvh.intersect_aabb(&aabb) {
        let found = colliders.get_unknown_gen(id).zip(bvh.leaf_node(id));
        saw_stale_leaf |= found
            .is_none_or(|((collider, handle), leaf)| has_leaf_of_another(leaf, handle, collider));
        found.inspect(|&((collider, handle), _)| visit(handle, collider));
    }
    for &handle in Unlisted::default().find(queries, saw_stale_leaf) {
        let (leaf, collider) = (bvh.leaf_node(handle.into_raw_parts().0), &colliders[handle]);
        let pose = present_pose(collider, parent_body(collider, bodies));
        if leaf.is_none_or(|leaf| !leaf.aabb().intersects(&aabb))
            && collider.shape().compute_aabb(&pose).intersects(&aabb)
        {
            visit(handle, collider);
        }
    }
}
