//! What games are built from: queries, ledges, corners, momentum, surfaces, a gait and prediction.

mod asking;
mod bad_input;
mod corners;
mod hooks;
mod lanes;
mod ledges;
mod locomotion;
mod momentum;
mod prediction;
mod room;
mod surfaces;
