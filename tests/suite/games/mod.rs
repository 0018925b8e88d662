//! What games are built from: queries, ledges, corners, momentum, surfaces and prediction.

mod asking;
mod bad_input;
mod corners;
mod hooks;
mod lanes;
mod ledges;
mod momentum;
mod prediction;
mod reach;
mod room;
mod surfaces;
