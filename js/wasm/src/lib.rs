//! The wasm module of the npm packages. It keeps a *shadow* of each rapier.js world, which is never stepped,
//! and runs the crate's movers in that.
//!
//! Arguments and results cross as numbers in two buffers, so the module needs no binding generator.

#[macro_use]
mod wire;

mod body;
mod changes;
mod controller;
mod dispatcher;
mod fault;
mod locomotion;
mod region;
mod reports;
mod settings;
mod shadow;
mod shapes;
mod space;
mod surfaces;
mod sync;
