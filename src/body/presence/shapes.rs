//! Keeping the presence body's shapes to those that Rapier's step survives.
//!
//! The step keeps contacts that no longer exist, and then crashes, in two cases: a ball against voxels, and
//! a collider that was a compound and is one no longer.

use super::prelude::*;
use std::sync::Arc;

/// The same solid as `shape`, in a form that is safe for a collider that had the shape `before`.
pub(crate) fn safe_shape(before: &SharedShape, shape: SharedShape) -> SharedShape {
    let shape =
        shape.as_ball().map_or(shape.clone(), |ball| SharedShape::capsule_y(0.0, ball.radius));
    if before.as_compound().is_some() && shape.as_composite_shape().is_none() {
        SharedShape::compound(vec![(Pose::IDENTITY, shape)])
    } else {
        shape
    }
}

/// The shape that each collider of the presence body was last seen with.
#[derive(Clone, Debug, Default)]
pub(crate) struct KnownShapes(Vec<(ColliderHandle, SharedShape)>);

impl KnownShapes {
    /// Whether `body` has those very colliders and shapes.
    #[inline]
    pub fn are_on(&self, body: &RigidBody, colliders: &ColliderSet) -> bool {
        let is_same =
            |((known, shape), handle): (&(ColliderHandle, SharedShape), &ColliderHandle)| {
                known == handle
                    && colliders
                        .get(*handle)
                        .is_some_and(|own| Arc::ptr_eq(&own.shared_shape().0, &shape.0))
            };
        self.0.len() == body.colliders().len() && self.0.iter().zip(body.colliders()).all(is_same)
    }

    /// Makes safe the shapes that the game has given to `body` since it was last seen.
    #[cold]
    pub fn catch_up(&mut self, body: &RigidBody, colliders: &mut ColliderSet) {
        let known = std::mem::take(&mut self.0);
        for &handle in body.colliders() {
            let Some(own) = colliders.get(handle) else { continue };
            let shape = own.shared_shape();
            let before =
                known.iter().find(|(known, _)| *known == handle).map_or(shape, |known| &known.1);
            let safe = safe_shape(before, shape.clone());
            if !own.is_sensor() && !Arc::ptr_eq(&safe.0, &shape.0) {
                colliders[handle].set_shape(safe);
            }
            self.0.push((handle, colliders[handle].shared_shape().clone()));
        }
    }
}
