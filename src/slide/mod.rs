//! The core: sliding, walking, stepping and overlap recovery over a sweep that it is handed.
//!
//! It knows no physics engine and no dimension. Every mover runs the loop in [`slider`].

// Parts of the core have no caller but the Rapier movers.
#![cfg_attr(not(feature = "_movers"), allow(dead_code))]

pub(crate) mod aids;
pub(crate) mod api;
mod climbing;
mod closure;
mod corner;
mod crease;
pub(crate) mod footing;
pub(crate) mod gait;
pub(crate) mod glide;
pub(crate) mod grounded;
mod ledge;
pub(crate) mod recover;
pub(crate) mod slider;
pub(crate) mod slope;
pub(crate) mod snap;
pub(crate) mod solver;
mod steering;
mod step;
pub(crate) mod support;
pub(crate) mod sweep;
pub(crate) mod tolerance;
mod tread;
pub(crate) mod vector;

pub use api::{SlideOptions, SlideResult, Snap, collide_and_slide, snap_to_floor, walk};
pub use slider::Side;
pub use slope::{project_on_slope, slope_angle, slope_angle_from};
pub use sweep::{Cast, Contact, Hit, Phase, Sweep};
pub use vector::{SlideScalar, SlideVector};
