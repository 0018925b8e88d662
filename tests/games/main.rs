//! What games are built from: queries, ledges, corners, momentum, surfaces, a gait and prediction.
#![cfg(all(feature = "dim2", feature = "dim3"))]

mod asking;
mod bad_input;
#[path = "../common/mod.rs"]
mod common;
mod corners;
mod hooks;
mod lanes;
mod ledges;
mod locomotion;
mod momentum;
mod prediction;
mod room;
mod surfaces;
