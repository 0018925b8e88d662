//! The world as one move sees it: the sweep that the movers hand to the core.

mod anchors;
mod casts;
mod cover;
mod in_time;
mod lines;
mod scoped;
mod scratch;
mod sweep;

use super::{
    cache, cast, collider, contact, context, filter, gather, motion, obstacle, prelude, rapier,
    shape, still, trace,
};
pub(crate) use scoped::WorldSlider;
pub(crate) use scratch::Scratch;
pub(crate) use sweep::WorldSweep;
