//! What the character bodies do on fixed ground, and how they are set up.
#![cfg(all(feature = "dim2", feature = "dim3"))]

mod bad_input;
#[path = "../common/mod.rs"]
mod common;
mod ground;
mod presence;
mod properties;
mod queries;
mod rapier_facts;
mod reports;
mod settings;
mod stairs;
