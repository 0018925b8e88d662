//! The movers' call of `QueryPipeline::cast_shape`.

use super::context::MoveContext;
use super::prelude::*;
use super::rapier::parry::partitioning::Bvh;
use super::rapier::parry::query::{QueryDispatcher, ShapeCastOptions};

/// One of the mover's colliders on a straight path.
pub(crate) struct ShapeCast<'a> {
    pub context: &'a MoveContext<'a>,
    pub dispatcher: &'a dyn QueryDispatcher,
    pub shape: &'a dyn Shape,
    pub pose: Pose,
    pub motion: DVec,
    /// The mask for this sweep: see `Filter::sweep_groups`.
    pub groups: Option<InteractionGroups>,
    pub options: ShapeCastOptions,
}

impl ShapeCast<'_> {
    /// The first hit among the wanted colliders, which rest where the broad phase has them.
    pub fn in_place(
        &self,
        is_wanted: &dyn Fn(ColliderHandle) -> bool,
    ) -> Option<(ColliderHandle, ShapeCastHit)> {
        self.cast_shape(self.context.queries.bvh, &self.pose, to_real(self.motion), is_wanted)
    }

    /// The hit on one collider that is really at `pose`. The path is taken into the collider's frame, and
    /// so to where the broad phase has it. If that lacks it, the empty tree `spare` stands in.
    pub fn in_frame_of(
        &self,
        handle: ColliderHandle,
        pose: &Pose,
        spare: &mut Bvh,
    ) -> Option<ShapeCastHit> {
        let QueryPipeline { bvh, colliders, .. } = *self.context.queries;
        let (id, listed) = (handle.into_raw_parts().0, colliders[handle].position());
        let start = listed * pose.inv_mul(&self.pose);
        let motion = listed.rotation * (pose.rotation.inverse() * to_real(self.motion));

        let aabb = colliders[handle].compute_aabb();
        let has_leaf = bvh.leaf_node(id).is_some_and(|leaf| leaf.contains_aabb(&aabb));
        if !has_leaf {
            spare.insert(aabb, id);
        }
        let tree = if has_leaf { bvh } else { &*spare };
        let found = self.cast_shape(tree, &start, motion, &|other| other == handle);
        spare.remove(id);
        found.map(|(_, hit)| hit.transform1_by(&(pose * listed.inverse())))
    }

    fn cast_shape(
        &self,
        bvh: &Bvh,
        start: &Pose,
        motion: Vector,
        is_wanted: &dyn Fn(ColliderHandle) -> bool,
    ) -> Option<(ColliderHandle, ShapeCastHit)> {
        let MoveContext { queries, filter: own, .. } = self.context;
        let blocks = |handle, collider: &Collider| {
            is_wanted(handle)
                && own.game_allows(handle, collider)
                && queries.filter.predicate.is_none_or(|blocks| blocks(handle, collider))
        };
        let filter = QueryFilter {
            groups: self.groups.or(queries.filter.groups),
            exclude_rigid_body: own.own_body.or(queries.filter.exclude_rigid_body),
            predicate: Some(&blocks),
            ..queries.filter
        };
        let queries = QueryPipeline { dispatcher: self.dispatcher, bvh, filter, ..**queries };
        queries.cast_shape(start, motion, self.shape, self.options)
    }
}
