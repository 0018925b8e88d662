//! Rapier's shapes as convex pieces, and exact casts between them.

mod dispatcher;
pub(crate) mod pieces;
mod swept_shape;

use super::{collider, dim, geometry, marker, query, rapier};
pub use dispatcher::ExactDispatcher;
pub(crate) use dispatcher::Feed;
pub(crate) use pieces::{Allowance, Region};
pub(crate) use swept_shape::{
    OwnCollider, OwnColliders, OwnGroups, ShapeBuffer, SweptShape, checked_rotation,
};
