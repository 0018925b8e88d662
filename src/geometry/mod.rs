//! Exact distances and casts between convex pieces, in `f64` and with no Rapier types.
//!
//! In `f32` the error of a distance grows with the size of the floor, and that noise is what
//! stalls and sinks a character. Written once, and included for each dimension.

mod bounds;
mod cast;
mod closed_forms;
mod convex;
mod distance;
mod gjk;
mod hull;
mod overlap;
mod pose;
mod vector;

use super::FLAT;

pub(crate) use bounds::Bounds;
pub(crate) use cast::Approach;
pub(crate) use closed_forms::{Separation, point_to_segment};
pub(crate) use convex::{Convex, Geometry, Primitive, SAME};
pub(crate) use pose::{Axes, DPose};
pub(crate) use vector::DVec;
