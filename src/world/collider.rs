//! Where a collider is, and whether it takes part in the world.

use super::geometry::DPose;
use super::prelude::*;

/// A collider with its handle, and its body if it has one.
#[derive(Clone, Copy)]
pub(crate) struct ColliderRef<'a> {
    pub handle: ColliderHandle,
    pub collider: &'a Collider,
    pub body: Option<&'a RigidBody>,
}

impl<'a> ColliderRef<'a> {
    /// `None` if it has been removed.
    pub fn get(queries: &QueryPipeline<'a>, handle: ColliderHandle) -> Option<Self> {
        let collider = queries.colliders.get(handle)?;
        Some(Self { handle, collider, body: parent_body(collider, queries.bodies) })
    }
}

/// The body of `collider`, if it has one.
pub(crate) fn parent_body<'a>(
    collider: &Collider,
    bodies: &'a RigidBodySet,
) -> Option<&'a RigidBody> {
    bodies.get(collider.parent()?)
}

/// Where `collider` is on its body.
pub(crate) fn offset_on_body(collider: &Collider) -> &Pose {
    collider.position_wrt_parent().unwrap_or(&Pose::IDENTITY)
}

/// Where `collider` really is. Its own pose is stale from a teleport of its body until the step.
pub(crate) fn present_pose(collider: &Collider, body: Option<&RigidBody>) -> Pose {
    match body {
        Some(body) if !body.is_soft_frame() => body.position() * offset_on_body(collider),
        _ => *collider.position(),
    }
}

/// Where `collider` is with its body at `pose`, without the rounding of an `f32` product.
pub(crate) fn pose_on_body(pose: &Pose, collider: &Collider) -> DPose {
    pose_to_f64(pose) * pose_to_f64(offset_on_body(collider))
}

/// Whether `collider` takes part in the world. Its body's flag reaches it only in the physics step,
/// so until then its own flag can be stale either way.
pub(crate) fn is_enabled(collider: &Collider, body: Option<&RigidBody>) -> bool {
    match body {
        Some(body) => body.is_enabled() && (collider.is_enabled() || is_disabled_by_body(collider)),
        None => collider.is_enabled(),
    }
}

/// Rapier does not tell why a collider is disabled. But one that its body disabled cannot enable itself.
#[cold]
fn is_disabled_by_body(collider: &Collider) -> bool {
    let mut copy = collider.clone();
    copy.set_enabled(true);
    !copy.is_enabled()
}
