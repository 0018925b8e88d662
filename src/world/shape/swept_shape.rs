//! The shape, or shapes, that a mover sweeps.

use super::collider::offset_on_body;
use super::geometry::{Bounds, Convex, DVec, Geometry};
use super::pieces::{self, Region};
use super::rapier::parry::shape::TypedShape;
use super::rapier::prelude::*;
use super::{dim, marker};
use crate::Error;
use crate::slide::Maths;

/// A mover's shapes, turned as the mover is, around its origin.
#[derive(Clone, Copy)]
pub(crate) struct OwnColliders<'a> {
    pub rotation: Rotation,
    lone: Option<(Pose, &'a dyn Shape)>,
    attached: &'a [ColliderHandle],
    colliders: &'a ColliderSet,
    /// Whether attached sensors are swept too.
    pub with_sensors: bool,
    /// The groups that each member is in.
    pub groups: OwnGroups,
}

/// Which groups decide what a member meets.
#[derive(Clone, Copy, Debug)]
pub(crate) enum OwnGroups {
    /// None do.
    Unused,
    /// Those of its own collider.
    Own,
    Given(InteractionGroups),
}

/// One convex piece of a [`SweptShape`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Part {
    pub convex: Convex,
    /// Which member it is a piece of, and its number in that.
    pub member: usize,
    pub subshape: u32,
    pub groups: Option<InteractionGroups>,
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
            groups: OwnGroups::Unused,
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
            if collider.is_enabled()
                && (self.with_sensors || !collider.is_sensor())
                && !marker::is_bumper(collider)
            {
                visit(OwnCollider {
                    pose: turned(offset_on_body(collider)),
                    shape: collider.shape(),
                    groups: groups(Some(collider)),
                });
            }
        }
    }

    /// Refuses a mover that has no shape, or one that cannot be swept.
    #[inline]
    pub fn check(&self) -> Result<(), Error> {
        let mut result = Err(Error::NoCollider);
        self.for_each(|member| {
            if matches!(result, Ok(()) | Err(Error::NoCollider)) {
                result = crate::error::finite("a collider's position", member.pose.is_finite())
                    .and_then(|()| Self::check_solid(member.shape));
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

/// Where a [`SweptShape`] keeps its parts, so that building one allocates nothing.
#[derive(Default)]
pub(crate) struct ShapeBuffer {
    geometry: Geometry,
    parts: Vec<Part>,
}

/// The character's convex parts and bounds, around its origin. It never changes once it is built.
pub(crate) struct SweptShape<'a> {
    own_colliders: OwnColliders<'a>,
    buffer: &'a ShapeBuffer,
    bounds: Bounds,
    /// Whether some member is known only to the caller's dispatcher, and so has no parts.
    is_custom: bool,
    /// Two ways that span the plane that the mover keeps to.
    plane: Option<[DVec; 2]>,
}

impl<'a> SweptShape<'a> {
    #[inline(always)]
    pub(crate) fn new(
        own_colliders: OwnColliders<'a>,
        buffer: &'a mut ShapeBuffer,
        skin: f64,
    ) -> Result<Self, Error> {
        let ShapeBuffer { geometry, parts } = &mut *buffer;
        geometry.restart(skin);
        parts.clear();
        let mut count = 0;
        let (mut bounds, mut is_custom, mut is_finite) = (Bounds::EMPTY, false, true);
        own_colliders.for_each(
            #[inline(always)]
            |OwnCollider { pose, shape, groups }| {
                let (frame, member) = (dim::pose_to_f64(&pose), count);
                count += 1;
                let convex = pieces::convex(&shape.as_typed_shape(), &frame, geometry);
                let own = convex.as_ref().and_then(Convex::simple_bounds);
                let own = own.unwrap_or_else(|| pieces::to_bounds(&shape.compute_aabb(&pose)));
                bounds = bounds.merged(own);
                is_finite &= (own.max - own.min).is_finite();
                let mut keep = |convex: &Convex, subshape| {
                    parts.push(Part { convex: *convex, member, subshape, groups })
                };
                if let Some(convex) = &convex {
                    keep(convex, 0);
                } else if is_sweepable(&own) {
                    let whole = Region::all_of(own.padded(own.half_extents().max_element()));
                    is_custom |= !pieces::visit(shape, &frame, &whole, geometry, &mut keep);
                }
            },
        );
        if count == 0 {
            return Err(Error::NoCollider);
        }
        if is_finite && is_sweepable(&bounds) {
            Ok(Self { own_colliders, buffer, bounds, is_custom, plane: None })
        } else {
            Err(NO_SIZE)
        }
    }

    #[inline]
    pub(crate) fn own_colliders(&self) -> &OwnColliders<'a> {
        &self.own_colliders
    }

    #[inline]
    pub(crate) fn parts(&self) -> &[Part] {
        &self.buffer.parts
    }

    #[inline]
    pub(crate) fn geometry(&self) -> &Geometry {
        &self.buffer.geometry
    }

    #[inline]
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    #[inline]
    pub(crate) fn is_custom(&self) -> bool {
        self.is_custom
    }

    /// No part is further than this from the origin.
    #[inline]
    pub fn size(&self) -> f64 {
        self.bounds.min.abs().max(self.bounds.max.abs()).length()
    }

    /// Has its widths be those in the plane with this `normal`. Across that, it may be paper thin.
    #[inline]
    pub(crate) fn within_plane(self, normal: Option<DVec>, up: DVec) -> Self {
        Self { plane: normal.map(|normal| [up, up.cross(normal)]), ..self }
    }

    pub fn least_half_width(&self) -> f64 {
        let half_width = |direction: DVec| (self.extent(direction) + self.extent(-direction)) / 2.0;
        match self.plane {
            Some([up, across]) => half_width(up).min(half_width(across)),
            None => self.bounds.half_extents().min_element(),
        }
    }

    /// How far the shape reaches along the unit vector `direction`.
    #[inline]
    pub fn extent(&self, direction: DVec) -> f64 {
        if self.is_custom {
            return self.bounds.center().dot(direction)
                + self.bounds.half_extents().dot(direction.abs());
        }
        let extents =
            self.parts().iter().map(|part| self.geometry().extent(&part.convex, direction));
        extents.fold(f64::NEG_INFINITY, f64::max)
    }

    /// The direction in which `point` lies from the shape, and how far the shape reaches that way.
    /// `None` from inside.
    #[inline(always)]
    pub(crate) fn side_towards(&self, point: DVec) -> Option<(DVec, f64)> {
        let way_from = |part: &Part| self.geometry().way_to(&part.convex.inner, point);
        if let [part] = self.parts() {
            let normal = way_from(part).try_normalize()?;
            return Some((normal, self.geometry().extent(&part.convex, normal)));
        }
        let nearest =
            self.parts().iter().map(way_from).min_by(|a, b| a.dot(*a).total_cmp(&b.dot(*b)));
        nearest?.try_normalize().map(|normal| (normal, self.extent(normal)))
    }

    /// The middle of a round foot, or of a flat one's sole: the point that keeps its place as the floor tilts.
    pub fn foot(&self, up: DVec) -> DVec {
        up * (self.roundness() - self.extent(-up))
    }

    /// The greatest radius of any part.
    pub fn roundness(&self) -> f64 {
        self.parts().iter().map(|part| part.convex.radius).fold(0.0, f64::max)
    }
}

/// `rotation` with unit length.
pub(crate) fn checked_rotation(rotation: Rotation) -> Result<Rotation, Error> {
    crate::error::finite("rotation", rotation.length_squared().is_finite())?;
    if rotation.length_squared() < Real::MIN_POSITIVE {
        return Err(Error::ZeroDirection { name: "rotation" });
    }
    Ok(if rotation.is_normalized() { rotation } else { rotation.normalize() })
}

const NO_SIZE: Error =
    Error::UnsupportedShape { reason: "its size is zero, negative or not finite" };

/// Whether `bounds` has a size, and one whose square Rapier's scalar can hold.
#[inline]
fn is_sweepable(bounds: &Bounds) -> bool {
    let size = bounds.half_extents();
    size.max_element() > 0.0 && size.length_squared() < f64::from(Real::MAX)
}
