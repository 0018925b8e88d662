//! A move's questions about the world: casts, contacts and rays.

mod cache;
mod cast;
mod contact;
mod context;
mod gather;
mod query_sweep;
mod sensors;
mod still;
mod trace;
mod volumes;
mod world_sweep;

use super::{
    broad_phase, collider, dim, filter, geometry, motion, obstacle, prelude, rapier, shape,
};
pub(crate) use cache::rays;
pub(crate) use cast::PieceHit;
pub(crate) use context::Mover;
pub(crate) use gather::Surroundings;
pub use query_sweep::QuerySweep;
pub(crate) use sensors::{TravelledPath, sensors_along};
pub(crate) use still::{Kept, Outlook};
pub(crate) use trace::Traced;
pub(crate) use volumes::{Column, Stretch, joined};
pub(crate) use world_sweep::{Scratch, WorldSlider, WorldSweep};
