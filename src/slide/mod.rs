//! The core: sliding, walking, stepping and overlap recovery over a sweep that it is handed.
//!
//! It knows no physics engine and no dimension. Every mover runs the loop in [`slider`].

// Parts of the core have no caller but the Rapier movers.
#![cfg_attr(not(any(feature = "dim2", feature = "dim3")), allow(dead_code))]

pub(crate) mod api;
mod closure;
pub(crate) mod floor;
pub(crate) mod gait;
pub(crate) mod glide;
pub(crate) mod grounded;
pub(crate) mod recover;
pub(crate) mod slider;
pub(crate) mod slope;
pub(crate) mod solver;
mod steering;
mod step;
pub(crate) mod sweep;
pub(crate) mod vector;

pub use api::{SlideOptions, SlideResult, Snap, collide_and_slide, snap_to_floor, walk};
pub use slope::{project_on_slope, slope_angle, slope_angle_from};
pub use sweep::{Cast, Contact, Hit, Sweep};
pub use vector::{SlideScalar, SlideVector};

/// Depths in the skin, as shares of it.
pub(crate) mod depth {
    /// A surface blocks only a path that would come nearer than this, so seams do not catch.
    pub const GRAZE: f64 = 0.9;
    /// Recovery acts only deeper than a path can graze, so nothing creeps.
    pub const RECOVER: f64 = 0.88;
    /// A surface this near still counts as touched.
    pub const TOUCH: f64 = 1.25;
    /// Gaps that differ by less than this are the same.
    pub const SLACK: f64 = 1.0e-3;
}
