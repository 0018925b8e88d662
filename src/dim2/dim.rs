//! What is different in 2D.

use super::geometry::{Axes, DPose, DVec, Geometry, Primitive};
use super::rapier::parry::shape::{ConvexPolygon, TypedShape};
use super::rapier::prelude::*;

pub(crate) use super::example;

#[inline]
pub fn to_f64(vector: Vector) -> DVec {
    DVec::new(vector.x.into(), vector.y.into(), 0.0)
}

#[inline]
pub fn to_real(vector: DVec) -> Vector {
    let [x, y, _] = vector.to_array();
    Vector::new(x as Real, y as Real)
}

/// The centre of a voxel, in cells.
pub fn cell_center(cell: IVector) -> DVec {
    DVec::new(cell.x as f64 + 0.5, cell.y as f64 + 0.5, 0.0)
}

#[inline]
pub fn pose_to_f64(pose: &Pose) -> DPose {
    let origin = to_f64(pose.translation);
    if pose.rotation == Rotation::IDENTITY {
        return DPose::at(origin);
    }
    let x =
        to_f64(Vector::new(pose.rotation.re, pose.rotation.im)).try_normalize().unwrap_or(DVec::X);
    DPose { axes: Axes([x, x.perp(), DVec::Z]), origin, is_aligned: false }
}

/// The angle of the turn from one rotation to another.
pub fn turn_between(from: Rotation, to: Rotation) -> AngVector {
    let turn = to * from.inverse();
    libm::atan2(turn.im.into(), turn.re.into()) as Real
}

/// `rotation` turned by a small `angle`, as Rapier's solver does it.
pub fn turned_as_solver(rotation: Rotation, angle: AngVector) -> Rotation {
    (Rotation::from_cos_sin_unchecked(1.0, angle) * rotation).normalize()
}

/// The rotation by `angle`, the same on every platform.
pub fn rotation(angle: AngVector) -> Rotation {
    let (sine, cosine) = libm::sincos(angle.into());
    Rotation::from_cos_sin_unchecked(cosine as Real, sine as Real)
}

#[inline]
pub fn magnitude(angle: AngVector) -> f64 {
    angle.abs().into()
}

/// How far a small turn by `angle` moves the end of `arm`.
#[inline]
pub fn swirl(angle: AngVector, arm: DVec) -> DVec {
    arm.perp() * f64::from(angle)
}

/// The speed that a unit impulse along `direction` at `arm` from the centre of mass gives by turning.
pub fn turning_mobility(body: &RigidBody, arm: Vector, direction: Vector) -> Real {
    let lever = arm.perp_dot(direction);
    lever * lever * body.mass_properties().effective_world_inv_inertia
}

/// The linear and then the angular part of an `impulse` that acts at `arm` from the centre of mass.
pub fn wrench(impulse: Vector, arm: Vector) -> [Real; 3] {
    [impulse.x, impulse.y, arm.perp_dot(impulse)]
}

/// The rounding of a shape that only this dimension has; 0 for any other.
pub fn border_radius(shape: &TypedShape) -> Real {
    match shape {
        TypedShape::RoundConvexPolygon(round) => round.border_radius,
        _ => 0.0,
    }
}

/// Whether the sheet `subshape` may be a part of a closed outline: the segments that follow it lead back to it.
pub fn may_enclose(shape: &dyn Shape, subshape: u32) -> bool {
    shape.as_polyline().is_some_and(|line| {
        let leads_on = |&index: &u32| line.segment(index).b == line.segment(index + 1).a;
        let last = (subshape..line.num_segments() as u32 - 1)
            .take_while(leads_on)
            .last()
            .map_or(subshape, |index| index + 1);
        let first = (0..subshape).rev().take_while(leads_on).last().unwrap_or(subshape);
        line.segment(last).b == line.segment(first).a
    })
}

/// Whether the sheets of `shape` have a front and a back.
pub fn is_oriented(shape: &dyn Shape) -> bool {
    shape.as_polyline().is_some_and(|line| line.pseudo_normals().is_some())
}

/// Whether only their fronts are meant to block.
pub use is_oriented as is_one_sided;

/// The primitive and radius of the convex shapes that only 2D has.
pub fn convex(
    shape: &TypedShape,
    pose: &DPose,
    geometry: &mut Geometry,
) -> Option<(Primitive, Real)> {
    let mut hull = |polygon: &ConvexPolygon| {
        geometry.hull(
            polygon.points().iter().map(|&point| pose.to_world(to_f64(point))),
            std::iter::empty(),
        )
    };
    match *shape {
        TypedShape::ConvexPolygon(polygon) => Some((hull(polygon), 0.0)),
        TypedShape::RoundConvexPolygon(round) => {
            Some((hull(&round.inner_shape), round.border_radius))
        }
        _ => None,
    }
}
