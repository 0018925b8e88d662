//! How a mover that keeps to a plane sees a 3D normal.

use crate::slide::{Maths, SlideVector};

/// A unit normal with less than this left in the plane, within 2.9° of the plane's own normal, is a cap.
const LEAST_IN_PLANE: f64 = 0.05;

/// The part of the unit `normal` that lies in the plane, unless that is next to nothing.
#[inline]
pub(crate) fn in_plane<V: SlideVector>(normal: V, plane_normal: V) -> Option<V> {
    let left = normal.without(plane_normal);
    (left.length_squared() >= LEAST_IN_PLANE * LEAST_IN_PLANE).then_some(left)
}
