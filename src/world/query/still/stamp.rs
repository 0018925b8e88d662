//! Telling that a collider is as it was.
//!
//! A stamp shares its collider's shape. Rapier then copies the shape before any edit, so its address tells of one.

use super::collider::{ColliderRef, offset_on_body};
use super::prelude::*;
use super::rapier::parry::partitioning::BvhNode;
use std::sync::Arc;

/// A collider of the mover's own body, as it was.
pub(super) struct OwnStamp {
    shape: SharedShape,
    groups: InteractionGroups,
    offset: Pose,
    is_sensor: bool,
}

impl OwnStamp {
    pub fn of(own: &Collider) -> Self {
        Self {
            shape: own.shared_shape().clone(),
            groups: own.collision_groups(),
            offset: *offset_on_body(own),
            is_sensor: own.is_sensor(),
        }
    }

    /// Whether `own` is the same, and is enabled.
    #[inline(always)]
    pub fn is_of(&self, own: &Collider) -> bool {
        Arc::ptr_eq(&own.shared_shape().0, &self.shape.0)
            && own.is_enabled()
            && own.is_sensor() == self.is_sensor
            && own.collision_groups() == self.groups
            && *offset_on_body(own) == self.offset
    }
}

/// A static collider, as it was.
pub(super) struct Stamp {
    handle: ColliderHandle,
    /// `None` for a grid. One cell of that is quickly edited, which must not cost a copy of them all.
    shape: Option<SharedShape>,
    groups: InteractionGroups,
    pose: Pose,
    bounds: Aabb,
}

impl Stamp {
    pub fn of(ColliderRef { handle, collider, .. }: ColliderRef, bounds: Aabb) -> Self {
        let is_grid =
            matches!(collider.shape().shape_type(), ShapeType::HeightField | ShapeType::Voxels);
        let shape = (!is_grid).then(|| collider.shared_shape().clone());
        Self {
            handle,
            shape,
            groups: collider.collision_groups(),
            pose: *collider.position(),
            bounds,
        }
    }

    pub fn can_tell_edits(&self) -> bool {
        self.shape.is_some()
    }

    /// Whether a collider is the same, and its `leaf` still holds it.
    #[inline(always)]
    pub fn is_of(&self, ColliderRef { handle, collider, .. }: ColliderRef, leaf: &BvhNode) -> bool {
        self.handle == handle
            && leaf.mins().cmple(self.bounds.mins).all()
            && leaf.maxs().cmpge(self.bounds.maxs).all()
            && self
                .shape
                .as_ref()
                .is_some_and(|shape| Arc::ptr_eq(&shape.0, &collider.shared_shape().0))
            && self.groups == collider.collision_groups()
            && self.pose == *collider.position()
    }
}
