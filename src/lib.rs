//! A kinematic character controller for the [Rapier](https://rapier.rs) physics engine.
#![forbid(unsafe_code)]
// The glue and the movers are written once, and included for each dimension.
#![allow(clippy::duplicate_mod)]

#[cfg(feature = "dim2")]
pub mod dim2;
#[cfg(feature = "dim3")]
pub mod dim3;
mod error;
#[cfg(any(feature = "dim2", feature = "dim3"))]
mod modes;
#[cfg(feature = "dim3")]
pub mod planar;
#[cfg(any(feature = "dim2", feature = "dim3"))]
mod plane;
mod slide;
#[cfg(all(feature = "serde-serialize", any(feature = "dim2", feature = "dim3")))]
mod version;

#[cfg(feature = "dim2")]
pub use dim2::body::CharacterBody as CharacterBody2D;
#[cfg(feature = "dim3")]
pub use dim3::body::CharacterBody as CharacterBody3D;
pub use error::{CrowdError, Error, MAX_MOVE_IN_SKINS, MAX_SLIDES};
#[cfg(any(feature = "dim2", feature = "dim3"))]
pub use modes::{MotionMode, PlatformOnLeave};
#[cfg(feature = "dim3")]
pub use planar::body::CharacterBody as PlanarCharacterBody;
pub use slide::{
    Cast, Contact, Hit, SlideOptions, SlideResult, SlideScalar, SlideVector, Snap, Sweep,
    collide_and_slide, project_on_slope, slope_angle, slope_angle_from, snap_to_floor, walk,
};
