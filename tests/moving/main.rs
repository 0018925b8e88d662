//! Trains, lifts, things that strike, pushing and crowds.
#![cfg(all(feature = "dim2", feature = "dim3"))]

mod characters;
mod clocks;
#[path = "../common/mod.rs"]
mod common;
mod examples;
mod frames;
mod pushing;
mod relative;
mod strikes;
