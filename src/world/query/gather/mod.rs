//! Filling the cache with what is near a move.

mod search;
mod split;

use super::{
    broad_phase, cache, collider, context, dim, geometry, motion, obstacle, prelude, rapier, shape,
};
pub(crate) use search::{Search, SearchBuffers, Surroundings};
pub(crate) use split::Found;
