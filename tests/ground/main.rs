//! The rules for the ground: flags, steps, slopes, seams, recovery and one-ways.
#![cfg(all(feature = "dim2", feature = "dim3"))]

#[path = "../common/mod.rs"]
mod common;
mod dropping;
mod flags;
mod one_ways;
mod other_movers;
mod recovery;
mod seams;
mod slopes;
mod steps;
mod twins;
