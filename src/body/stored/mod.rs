//! The stored formats: one frozen module for each version, and the way to and from the working structs.

mod locomotion;
mod settings;
mod state;
mod v1;
mod v2;
