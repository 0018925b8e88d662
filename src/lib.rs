//! A kinematic character controller for the [Rapier](https://rapier.rs) physics engine.
//!
//! Set a character's `velocity`, move it, and step the world, once a tick:
//!
#![cfg_attr(feature = "dim3", doc = "```")]
#![cfg_attr(not(feature = "dim3"), doc = "```ignore")]
//! use rapier3d::prelude::*;
//!
//! fn main() -> Result<(), rapier_slide::Error> {
//!     let (mut world, dt) = (PhysicsWorld::new(), 1.0 / 60.0);
//!     world.insert_collider(ColliderBuilder::cuboid(50.0, 0.1, 50.0), None);
//!     let builder = rapier_slide::CharacterBody3D::builder(SharedShape::capsule_y(0.5, 0.4));
//!     let mut player = builder.translation(Vector::Y * 2.0).step_height(0.3).build(&mut world)?;
//!     for _ in 0..60 {
//!         player.velocity = Vector::new(4.0, player.velocity.y, 0.0) + player.get_gravity() * dt;
//!         player.move_and_slide(&mut world, dt)?;
//!         world.step();
//!     }
//!     assert!(player.is_on_floor());
//!     Ok(())
//! }
//! ```
//!
//! The manual has the rest. It is in the crate's `docs` folder: start with `getting-started.md`.
//!
//! | To | Use |
//! |---|---|
//! | move a character with Godot's API | [`CharacterBody3D`], [`CharacterBody2D`] |
//! | keep one to a plane of a 3D world | [`PlanarCharacterBody`] |
//! | replace Rapier's controller | [`dim3::control`], [`dim2::control`] |
//! | slide any 2D body as Unity does | [`dim2::slide`] |
//! | do any of that in an `f64` world | [`dim3_f64`], [`dim2_f64`] |
//! | slide in another engine | [`collide_and_slide`], [`snap_to_floor`], [`walk`] |
//!
//! Lengths are in world units, and angles in radians unless a name or its doc says degrees. Y is up
//! by default, in 2D too.
#![cfg_attr(
    not(all(feature = "dim2", feature = "dim3", feature = "dim2-f64", feature = "dim3-f64")),
    allow(rustdoc::broken_intra_doc_links)
)]
#![forbid(unsafe_code)]
// The world layer and the movers are written once, and included for each dimension.
#![allow(clippy::duplicate_mod)]

#[cfg(feature = "dim2")]
pub mod dim2;
#[cfg(feature = "dim2-f64")]
pub mod dim2_f64;
#[cfg(feature = "dim3")]
pub mod dim3;
#[cfg(feature = "dim3-f64")]
pub mod dim3_f64;
mod error;
#[cfg(feature = "_movers")]
mod examples;
#[cfg(all(doctest, feature = "dim2", feature = "dim3"))]
mod manual;
#[cfg(feature = "_movers")]
mod modes;
#[cfg(feature = "dim3")]
pub mod planar;
mod slide;
#[cfg(all(feature = "_movers", not(feature = "_testing")))]
mod testing;
#[cfg(all(feature = "_movers", feature = "_testing"))]
#[doc(hidden)]
pub mod testing;
#[cfg(all(feature = "serde-serialize", feature = "_movers"))]
#[path = "body/stored/version.rs"]
mod version;

#[cfg(feature = "dim2")]
pub use dim2::body::CharacterBody as CharacterBody2D;
#[cfg(feature = "dim3")]
pub use dim3::body::CharacterBody as CharacterBody3D;
pub use error::{CrowdError, Error, MAX_PIECES};
#[cfg(feature = "_movers")]
pub use modes::{Activity, MotionMode, PlatformOnLeave, ShapeAnchor};
#[cfg(feature = "dim3")]
pub use planar::body::CharacterBody as PlanarCharacterBody;
/// The `rapier2d` that this crate was built for.
#[cfg(feature = "dim2")]
pub use rapier2d;
/// The `rapier2d-f64` that this crate was built for.
#[cfg(feature = "dim2-f64")]
pub use rapier2d_f64;
/// The `rapier3d` that this crate was built for.
#[cfg(feature = "dim3")]
pub use rapier3d;
/// The `rapier3d-f64` that this crate was built for.
#[cfg(feature = "dim3-f64")]
pub use rapier3d_f64;
pub use slide::{
    Cast, Contact, Hit, Phase, Side, SlideOptions, SlideResult, SlideScalar, SlideVector, Snap,
    Sweep, collide_and_slide, project_on_slope, slope_angle, slope_angle_from, snap_to_floor, walk,
};
