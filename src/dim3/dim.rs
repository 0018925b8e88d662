//! What is different in 3D.

use super::geometry::{Axes, DPose, DVec, Geometry, Primitive};
use super::rapier::parry::shape::{Cone, ConvexPolyhedron, Cylinder, TypedShape};
use super::rapier::prelude::*;

pub(crate) use super::example;

#[inline]
pub fn to_f64(vector: Vector) -> DVec {
    DVec::new(vector.x.into(), vector.y.into(), vector.z.into())
}

#[inline]
pub fn to_real(vector: DVec) -> Vector {
    let [x, y, z] = vector.to_array();
    Vector::new(x as Real, y as Real, z as Real)
}

/// The centre of a voxel, in cells.
pub fn cell_center(cell: IVector) -> DVec {
    (cell.as_dvec3() + 0.5).to_array().into()
}

#[inline]
fn rotation_to_f64(rotation: Rotation) -> glamx::DQuat {
    glamx::DQuat::from_array(rotation.to_array().map(f64::from))
}

#[inline]
pub fn pose_to_f64(pose: &Pose) -> DPose {
    let origin = to_f64(pose.translation);
    if pose.rotation.xyz() == Vector::ZERO {
        return DPose::at(origin);
    }
    let turn = glamx::DMat3::from_quat(rotation_to_f64(pose.rotation).normalize());
    DPose { axes: Axes(turn.to_cols_array_2d().map(DVec::from)), origin, is_aligned: false }
}

/// The axis times the angle of the turn from one rotation to another.
pub fn turn_between(from: Rotation, to: Rotation) -> AngVector {
    let turn = rotation_to_f64(to) * rotation_to_f64(from).conjugate();
    let (sine, cosine) = (turn.xyz() * turn.w.signum(), turn.w.abs());
    to_real((sine.normalize_or_zero() * 2.0 * libm::atan2(sine.length(), cosine)).to_array().into())
}

/// `rotation` turned by a small `angle`, as Rapier's solver does it.
pub fn turned_as_solver(rotation: Rotation, angle: AngVector) -> Rotation {
    let half = angle / 2.0;
    (Rotation::from_xyzw(half.x, half.y, half.z, 1.0) * rotation).normalize()
}

/// The rotation by `angle`, the same on every platform.
pub fn rotation(angle: AngVector) -> Rotation {
    let (sine, cosine) = libm::sincos(magnitude(angle) / 2.0);
    let axis = to_real(to_f64(angle).normalize() * sine);
    Rotation::from_xyzw(axis.x, axis.y, axis.z, cosine as Real)
}

#[inline]
pub fn magnitude(angle: AngVector) -> f64 {
    to_f64(angle).distance(DVec::ZERO)
}

/// How far a small turn by `angle` moves the end of `arm`.
#[inline]
pub fn swirl(angle: AngVector, arm: DVec) -> DVec {
    to_f64(angle).cross(arm)
}

/// The speed that a unit impulse along `direction` at `arm` from the centre of mass gives by turning.
pub fn turning_mobility(body: &RigidBody, arm: Vector, direction: Vector) -> Real {
    let lever = arm.cross(direction);
    lever.dot(body.mass_properties().effective_world_inv_inertia * lever)
}

/// The linear and then the angular part of an `impulse` that acts at `arm` from the centre of mass.
pub fn wrench(impulse: Vector, arm: Vector) -> [Real; 6] {
    let turn = arm.cross(impulse);
    [impulse.x, impulse.y, impulse.z, turn.x, turn.y, turn.z]
}

/// The rounding of a shape that only this dimension has; 0 for any other.
pub fn border_radius(shape: &TypedShape) -> Real {
    match shape {
        TypedShape::RoundCylinder(round) => round.border_radius,
        TypedShape::RoundCone(round) => round.border_radius,
        TypedShape::RoundConvexPolyhedron(round) => round.border_radius,
        _ => 0.0,
    }
}

/// Whether a sheet of `shape` may be a part of a closed surface.
pub fn may_enclose(shape: &dyn Shape, _subshape: u32) -> bool {
    shape.as_trimesh().is_some()
}

/// Whether the sheets of `shape` have a front and a back.
pub fn is_oriented(shape: &dyn Shape) -> bool {
    shape.as_trimesh().is_some_and(|mesh| mesh.flags().contains(TriMeshFlags::ORIENTED))
}

/// Whether only their fronts are meant to block. Rapier's own bodies pass the backs of a mesh whose
/// inner edges are fixed.
pub fn is_one_sided(shape: &dyn Shape) -> bool {
    shape.as_trimesh().map(TriMesh::flags).is_some_and(|flags| {
        (flags.contains(TriMeshFlags::ORIENTED) || flags.contains(TriMeshFlags::FIX_INTERNAL_EDGES))
            && !flags.contains(TriMeshFlags::FIX_INTERNAL_EDGES_TWO_SIDED)
    })
}

/// The primitive and radius of the convex shapes that only 3D has.
pub fn convex(
    shape: &TypedShape,
    pose: &DPose,
    geometry: &mut Geometry,
) -> Option<(Primitive, Real)> {
    let frustum = |half_height: Real, bottom: Real, top: Real| Primitive::Frustum {
        center: pose.origin,
        axis: pose.axes.0[1],
        half_height: half_height.into(),
        bottom: bottom.into(),
        top: top.into(),
    };
    let cylinder = |c: &Cylinder| frustum(c.half_height, c.radius, c.radius);
    let cone = |c: &Cone| frustum(c.half_height, c.radius, 0.0);
    let mut hull = |hull: &ConvexPolyhedron| {
        let faces = hull.faces().iter().map(|face| {
            let first = face.first_vertex_or_edge as usize;
            &hull.vertices_adj_to_face()[first..][..face.num_vertices_or_edges as usize]
        });
        geometry.hull(hull.points().iter().map(|&point| pose.to_world(to_f64(point))), faces)
    };
    Some(match *shape {
        TypedShape::Cylinder(sharp) => (cylinder(sharp), 0.0),
        TypedShape::RoundCylinder(round) => (cylinder(&round.inner_shape), round.border_radius),
        TypedShape::Cone(sharp) => (cone(sharp), 0.0),
        TypedShape::RoundCone(round) => (cone(&round.inner_shape), round.border_radius),
        TypedShape::ConvexPolyhedron(sharp) => (hull(sharp), 0.0),
        TypedShape::RoundConvexPolyhedron(round) => (hull(&round.inner_shape), round.border_radius),
        _ => return None,
    })
}
