//! Filling the cache with what is near a move.

mod leaves;
mod search;
mod split;
mod surroundings;

use super::{
    broad_phase, cache, collider, context, dim, filter, geometry, motion, obstacle, prelude,
    rapier, shape,
};
pub(crate) use leaves::Leaves;
pub(crate) use search::{Search, SearchBuffers};
pub(crate) use split::{FEW_PIECES, Found, Splitter};
pub(crate) use surroundings::{Surroundings, may_come, path_region};
