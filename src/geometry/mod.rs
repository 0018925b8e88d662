//! Exact distances and casts between convex pieces, in `f64` and with no Rapier types.
//!
//! In `f32` the error of a distance grows with the size of the floor, and that noise is what
//! stalls and sinks a character. 2D worlds use the same code, in the plane z = 0.

mod bounds;
mod cast;
mod convex;
mod distance;
mod gjk;
mod overlap;

pub(crate) use bounds::Bounds;
pub(crate) use cast::Approach;
pub(crate) use convex::{Convex, Core, Geometry};
pub(crate) use distance::Separation;

use glamx::{DAffine3, DVec3};

/// The point that the rigid transform `pose` takes to `point`.
#[inline]
pub(crate) fn to_local(pose: &DAffine3, point: DVec3) -> DVec3 {
    pose.matrix3.mul_transpose_vec3(point - pose.translation)
}
