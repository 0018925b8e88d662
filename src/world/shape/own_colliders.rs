//! The colliders that a mover sweeps, and the checks on them.

use super::collider::{is_enabled, offset_on_body};
use super::prelude::*;
use super::rapier::parry::shape::TypedShape;
use super::{dim, pieces};

/// A mover's shapes, turned as the mover is, around its origin.
#[derive(Clone, Copy)]
pub(crate) struct OwnColliders<'a> {
    pub rotation: Rotation,
    lone: Option<(Pose, &'a dyn Shape)>,
    body: Option<&'a RigidBody>,
    /// The colliders of `body` that count.
    pub attached: &'a [ColliderHandle],
    colliders: &'a ColliderSet,
    /// Whether attached sensors are swept too.
    pub with_sensors: bool,
    /// The groups that each of them is in.
    pub groups: OwnGroups,
}

/// Which groups decide what a collider of the mover meets.
#[derive(Clone, Copy, Debug)]
pub(crate) enum OwnGroups {
    /// None do.
    Unused,
    /// Those of its own collider.
    Own,
    Given(InteractionGroups),
}

/// One of the [`OwnColliders`].
pub(crate) struct OwnCollider<'a> {
    /// Turned as the mover is.
    pub pose: Pose,
    pub shape: &'a dyn Shape,
    pub groups: Option<InteractionGroups>,
}

impl OwnCollider<'_> {
    pub fn bounds(&self) -> Bounds {
        pieces::to_bounds(&self.shape.compute_aabb(&self.pose))
    }
}

impl<'a> OwnColliders<'a> {
    pub fn of_body(body: &'a RigidBody, colliders: &'a ColliderSet, rotation: Rotation) -> Self {
        Self { body: Some(body), attached: body.colliders(), ..Self::none(colliders, rotation) }
    }

    /// One shape that has no collider.
    pub fn lone(
        shape: &'a dyn Shape,
        offset: Pose,
        colliders: &'a ColliderSet,
        rotation: Rotation,
    ) -> Self {
        Self { lone: Some((offset, shape)), ..Self::none(colliders, rotation) }
    }

    fn none(colliders: &'a ColliderSet, rotation: Rotation) -> Self {
        let (lone, body, attached, with_sensors) = Default::default();
        Self { rotation, lone, body, attached, colliders, with_sensors, groups: OwnGroups::Unused }
    }

    /// The one that [`for_each`](Self::for_each) visits after `index` others.
    #[inline]
    pub fn nth(&self, index: usize) -> Option<OwnCollider<'a>> {
        let (mut count, mut found) = (0, None);
        self.for_each(|own| {
            if count == index {
                found = Some(own);
            }
            count += 1;
        });
        found
    }

    /// The box around them all.
    pub fn bounds(&self) -> Bounds {
        let mut bounds = Bounds::EMPTY;
        self.for_each(|own| bounds = bounds.merged(own.bounds()));
        bounds
    }

    /// All that are attached, if they are in their own groups. Those alone then decide the shape.
    #[inline(always)]
    pub fn as_attached(&self) -> Option<impl ExactSizeIterator<Item = Option<&'a Collider>>> {
        let colliders = self.colliders;
        matches!(self.groups, OwnGroups::Own)
            .then(|| self.attached.iter().map(move |&handle| colliders.get(handle)))
    }

    pub fn first_collider(&self) -> Option<ColliderHandle> {
        self.attached.first().copied()
    }

    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(OwnCollider<'a>)) {
        let is_turned = self.rotation != Rotation::IDENTITY;
        let turned = |offset: &Pose| {
            if is_turned {
                Pose::from_parts(Vector::ZERO, self.rotation) * *offset
            } else {
                *offset
            }
        };
        let groups = |own: Option<&Collider>| match self.groups {
            OwnGroups::Unused => None,
            OwnGroups::Own => own.map(Collider::collision_groups),
            OwnGroups::Given(groups) => Some(groups),
        };
        if let Some((offset, shape)) = &self.lone {
            visit(OwnCollider { pose: turned(offset), shape: *shape, groups: groups(None) });
        }
        for collider in self.attached.iter().filter_map(|&handle| self.colliders.get(handle)) {
            if is_swept(collider, self.body) && (self.with_sensors || !collider.is_sensor()) {
                visit(OwnCollider {
                    pose: turned(offset_on_body(collider)),
                    shape: collider.shape(),
                    groups: groups(Some(collider)),
                });
            }
        }
    }

    /// Refuses a mover that has no shape, or one that cannot be swept.
    pub fn check(&self) -> Result<(), Error> {
        let mut result = Err(Error::NoCollider);
        self.for_each(|own| {
            if matches!(result, Ok(()) | Err(Error::NoCollider)) {
                result = crate::error::finite("a collider's position", own.pose.is_finite())
                    .and_then(|()| Self::check_solid(own.shape));
            }
        });
        result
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
            _ if !has_sound_radius(shape) => return Err(NO_SIZE),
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

/// Whether the rounding of `shape`, if it has any, is zero or more. Parry panics on the bounds of any other.
pub(crate) fn has_sound_radius(shape: &dyn Shape) -> bool {
    let radius = match shape.as_typed_shape() {
        TypedShape::Capsule(capsule) => capsule.radius,
        TypedShape::RoundCuboid(round) => round.border_radius,
        TypedShape::RoundTriangle(round) => round.border_radius,
        other => dim::border_radius(&other),
    };
    radius >= 0.0
}

/// Whether a mover sweeps this collider of its own `body`. It does from the moment that the body is
/// enabled, until a physics step has seen the body disabled.
pub(crate) fn is_swept(collider: &Collider, body: Option<&RigidBody>) -> bool {
    collider.is_enabled() || is_enabled(collider, body)
}

/// `rotation` with unit length.
pub(crate) fn checked_rotation(rotation: Rotation) -> Result<Rotation, Error> {
    crate::error::finite("rotation", rotation.length_squared().is_finite())?;
    if rotation.length_squared() < Real::MIN_POSITIVE {
        return Err(Error::ZeroDirection { name: "rotation" });
    }
    Ok(if rotation.is_normalized() { rotation } else { rotation.normalize() })
}

pub(super) const NO_SIZE: Error =
    Error::UnsupportedShape { reason: "its size is zero, negative or not finite" };

/// Whether `bounds` has a size, and one whose square Rapier's scalar can hold.
pub(super) fn is_sweepable(bounds: &Bounds) -> bool {
    let size = bounds.half_extents();
    size.max_element() > 0.0 && size.length_squared() < f64::from(Real::MAX)
}
