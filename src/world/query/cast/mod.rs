//! One cast of the mover's shape.
//!
//! A proof rules out most pieces. `QueryPipeline::cast_shape` says which of the rest is hit first. That hit is
//! then refined in `f64`, and the contact rules admit it or have the cast made again without it.

mod candidates;
mod caster;
mod edges;
mod shape_cast;

use super::{cache, contact, context, geometry, obstacle, prelude, rapier, shape};
pub(crate) use candidates::{CastBuffers, Path, first_known_stop};
pub(crate) use caster::{Caster, PieceHit};
pub(crate) use shape_cast::ShapeCast;
