//! How a platform carries a character.

mod anchor;
mod follow;
mod pivot;

use super::{characters, collider, dim, geometry, marker, predicted, prediction, prelude, shape};
pub(crate) use anchor::{Anchor, Grip, Holder, Ride};
