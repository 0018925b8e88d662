//! What a move sees of a Rapier world, and what the world sees of the character.
#![cfg(all(feature = "dim2", feature = "dim3"))]

mod cast_shape;
#[path = "../common/mod.rs"]
mod common;
mod dense;
mod edits;
mod events;
mod groups;
mod meddling;
mod presence;
mod query_sweep;
mod shapes;
mod trace;
