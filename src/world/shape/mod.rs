//! Rapier's shapes as convex pieces, and exact casts between them.

mod dispatcher;
mod own_colliders;
pub(crate) mod pieces;
mod swept_shape;

use super::{collider, dim, geometry, motion, prelude, rapier};
pub use dispatcher::ExactDispatcher;
pub(crate) use dispatcher::Subshapes;
pub(crate) use own_colliders::{
    OwnCollider, OwnColliders, OwnGroups, checked_rotation, has_sound_radius, is_swept,
};
pub(crate) use pieces::{Allowance, Cull, KEPT_PIECES, Region};
pub(crate) use swept_shape::{Part, SweptShape};
