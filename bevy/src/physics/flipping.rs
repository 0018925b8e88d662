//! Colliders that a negative scale mirrors, as a sprite is when it turns round.
//!
//! bevy_rapier multiplies their sizes by that scale, which turns them inside out.

use super::bevy_rapier::prelude::*;
use super::dim;
use super::rapier::prelude::{self as raw, SharedShape};
use bevy::prelude::*;

/// The shape of `collider` at `scale`, the right way out.
pub fn scaled(collider: &Collider, scale: Vect, config: &RapierConfiguration) -> SharedShape {
    let mut collider = collider.clone();
    collider.set_scale(scale.abs(), config.scaled_shape_subdivision);
    if scale.min_element() < 0.0 { mirrored(&collider.raw, scale.signum()) } else { collider.raw }
}

fn mirrored(shape: &SharedShape, signs: Vect) -> SharedShape {
    if let Some(compound) = shape.as_compound() {
        let parts = compound.shapes().iter().map(|(pose, part)| {
            (
                raw::Pose::from_parts(
                    pose.translation * signs,
                    dim::mirrored(pose.rotation, signs),
                ),
                mirrored(part, signs),
            )
        });
        SharedShape::compound(parts.collect())
    } else if let Some(raw::Capsule { segment, radius }) = shape.as_capsule() {
        SharedShape::capsule(segment.a * signs, segment.b * signs, *radius)
    } else {
        let corners = dim::corners(&**shape)
            .map(|corners| corners.iter().map(|&corner| corner * signs).collect::<Vec<_>>());
        // The other solids are their own mirror images from left to right.
        corners
            .and_then(|corners| SharedShape::convex_hull(&corners))
            .unwrap_or_else(|| shape.clone())
    }
}

type Reshaped = Or<(Changed<Collider>, Changed<RapierColliderHandle>)>;

pub fn put_right(
    reshaped: Query<(&Collider, &RapierColliderHandle, &RapierContextEntityLink), Reshaped>,
    mut contexts: Query<(&mut RapierContextColliders, &RapierConfiguration)>,
) {
    use raw::ShapeType::*;
    for (collider, handle, link) in
        reshaped.iter().filter(|(own, ..)| own.scale().min_element() < 0.0)
    {
        // These have no inside, or their corners are all that they have.
        let is_sound = matches!(
            collider.raw.shape_type(),
            TriMesh | Polyline | Segment | Triangle | HalfSpace | HeightField | Voxels
        );
        if let Ok((mut set, config)) = contexts.get_mut(link.0)
            && let Some(own) = set.colliders.get_mut(handle.0).filter(|_| !is_sound)
        {
            own.set_shape(scaled(collider, collider.scale(), config));
        }
    }
}
