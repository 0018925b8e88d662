//! Surroundings in which nothing moves: what a character keeps of them between moves, and what that proves.
//!
//! All of it only saves time. What is kept is checked against the world in every move, so a rollback, an
//! edit or another thread changes no answer.

mod kept;
mod proofs;
mod stamp;

use super::{
    broad_phase, cache, cast, collider, contact, context, filter, gather, geometry, motion,
    obstacle, prelude, rapier, shape,
};
pub(crate) use kept::{Kept, Outlook};
