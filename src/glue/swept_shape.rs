//! The shape, or shapes, that a mover sweeps.

use super::geometry::{Bounds, Convex, Geometry};
use super::rapier::parry::shape::TypedShape;
use super::rapier::prelude::*;
use super::{dim, pieces};
use crate::Error;
use crate::slide::vector::Maths;

/// A mover's shapes, turned as the mover is, around its origin.
#[derive(Clone, Copy)]
pub(crate) struct SweptShape<'a> {
    pub rotation: Rotation,
    lone: Option<(Pose, &'a dyn Shape)>,
    attached: &'a [ColliderHandle],
    colliders: &'a ColliderSet,
    /// Whether attached sensors are swept too.
    pub with_sensors: bool,
    /// Whether each attached collider meets only what its own groups allow.
    pub with_own_groups: bool,
}

/// One convex piece of a [`SweptShape`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Part {
    pub convex: Convex,
    pub subshape: u32,
    pub groups: Option<InteractionGroups>,
}

/// One shape of a [`SweptShape`].
pub(crate) struct Member<'a> {
    /// Turned as the mover is.
    pub pose: Pose,
    pub shape: &'a dyn Shape,
    pub groups: Option<InteractionGroups>,
}

impl<'a> SweptShape<'a> {
    pub fn attached(
        handles: &'a [ColliderHandle],
        colliders: &'a ColliderSet,
        rotation: Rotation,
    ) -> Self {
        Self {
            rotation,
            lone: None,
            attached: handles,
            colliders,
            with_sensors: false,
            with_own_groups: false,
        }
    }

    pub fn lone(
        shape: &'a dyn Shape,
        offset: Pose,
        colliders: &'a ColliderSet,
        rotation: Rotation,
    ) -> Self {
        Self { lone: Some((offset, shape)), ..Self::attached(&[], colliders, rotation) }
    }

    #[inline]
    pub fn first_collider(&self) -> Option<ColliderHandle> {
        self.attached.first().copied()
    }

    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(Member<'a>)) {
        let is_turned = self.rotation != Rotation::IDENTITY;
        let turned = |offset: &Pose| {
            if is_turned {
                Pose::from_parts(Vector::ZERO, self.rotation) * *offset
            } else {
                *offset
            }
        };
        if let Some((offset, shape)) = &self.lone {
            visit(Member { pose: turned(offset), shape: *shape, groups: None });
        }
        for collider in self.attached.iter().filter_map(|&handle| self.colliders.get(handle)) {
            if collider.is_enabled() && (self.with_sensors || !collider.is_sensor()) {
                visit(Member {
                    pose: turned(collider.position_wrt_parent().unwrap_or(&Pose::IDENTITY)),
                    shape: collider.shape(),
                    groups: self.with_own_groups.then(|| collider.collision_groups()),
                });
            }
        }
    }

    /// Fills `parts`. Returns the bounds, and whether a custom shape was left out of `parts`.
    #[inline]
    pub(super) fn build(
        &self,
        geometry: &mut Geometry,
        parts: &mut Vec<Part>,
    ) -> Result<(Bounds, bool), Error> {
        let (mut bounds, mut is_custom, mut count, mut is_finite) = (Bounds::EMPTY, false, 0, true);
        self.for_each(|Member { pose, shape, groups }| {
            let frame = dim::widen_pose(&pose);
            let convex = pieces::convex(&shape.as_typed_shape(), &frame, geometry);
            let own = convex.as_ref().and_then(Convex::simple_bounds);
            let own = own.unwrap_or_else(|| pieces::to_bounds(&shape.compute_aabb(&pose)));
            bounds = bounds.merged(own);
            (count, is_finite) = (count + 1, is_finite && (own.max - own.min).is_finite());
            if let Some(convex) = convex {
                parts.push(Part { convex, subshape: 0, groups });
            } else if is_sweepable(&own) {
                let mut keep = |convex: &Convex, subshape| {
                    parts.push(Part { convex: *convex, subshape, groups })
                };
                let region = own.padded(own.half_extents().max_element());
                is_custom |= !pieces::visit(shape, &frame, &region, geometry, &mut keep);
            }
        });
        match count {
            0 => Err(Error::NoCollider),
            _ if !is_finite || !is_sweepable(&bounds) => Err(NO_SIZE),
            _ => Ok((bounds, is_custom)),
        }
    }

    /// Refuses a figure that has no shape, or one that cannot be swept.
    #[inline]
    pub fn check(&self) -> Result<(), Error> {
        let mut verdict = Err(Error::NoCollider);
        self.for_each(|member| {
            if matches!(verdict, Ok(()) | Err(Error::NoCollider)) {
                verdict = crate::error::finite("a collider's position", member.pose.is_finite())
                    .and_then(|()| Self::check_solid(member.shape));
            }
        });
        verdict
    }

    /// Refuses what makes no sense as a character: open surfaces, and shapes with no volume.
    pub fn check_solid(shape: &dyn Shape) -> Result<(), Error> {
        let reason = match shape.as_typed_shape() {
            TypedShape::Compound(compound) => {
                return compound.shapes().iter().try_for_each(|(offset, part)| {
                    crate::error::finite("a compound part's position", offset.is_finite())?;
                    Self::check_solid(&**part)
                });
            }
            TypedShape::HalfSpace(_) => "a half-space has no end",
            TypedShape::TriMesh(_) | TypedShape::Polyline(_) => "a mesh or polyline is not convex",
            TypedShape::HeightField(_) | TypedShape::Voxels(_) => {
                "a height field or voxel grid is terrain"
            }
            TypedShape::Capsule(capsule) if capsule.radius < 0.0 => return Err(NO_SIZE),
            _ => {
                let aabb = shape.compute_local_aabb();
                let is_solid =
                    is_sweepable(&pieces::to_bounds(&aabb)) && aabb.maxs.cmpge(aabb.mins).all();
                return if is_solid { Ok(()) } else { Err(NO_SIZE) };
            }
        };
        Err(Error::UnsupportedShape { reason })
    }
}

const NO_SIZE: Error =
    Error::UnsupportedShape { reason: "its size is zero, negative or not finite" };

/// Whether `bounds` has a size, and one whose square Rapier's scalar can hold.
#[inline]
fn is_sweepable(bounds: &Bounds) -> bool {
    let size = bounds.half_extents();
    size.max_element() > 0.0 && size.length_squared() < f64::from(Real::MAX)
}
