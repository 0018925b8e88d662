//! How a mover that keeps to a plane sees a 3D normal.

use glamx::DVec3;

/// A unit normal with less than this left in the plane, within 2.9° of the plane's own normal, is a cap.
const LEAST_IN_PLANE: f64 = 0.05;

/// The part of the unit `normal` that lies in the plane, unless that is next to nothing.
#[inline]
pub(crate) fn in_plane(normal: DVec3, plane_normal: DVec3) -> Option<DVec3> {
    let left = normal.reject_from_normalized(plane_normal);
    (left.length_squared() >= LEAST_IN_PLANE * LEAST_IN_PLANE).then_some(left)
}
