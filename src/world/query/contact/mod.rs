//! Turning the distance to a piece into a contact with the whole surface.

mod builder;
mod features;
pub(crate) mod seams;
pub(crate) mod surface;
pub(crate) mod tiles;

use super::{cache, context, dim, filter, geometry, obstacle, prelude, shape};
pub(crate) use builder::ContactBuilder;
