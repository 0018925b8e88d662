//! What a move sees of a Rapier world, and what the world sees of the character.

mod cast_shape;
mod dense;
mod edits;
mod events;
mod groups;
mod meddling;
mod ordinary_body;
mod presence;
mod query_sweep;
mod shapes;
mod solid_events;
mod strides;
mod trace;
