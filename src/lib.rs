//! A kinematic character controller for the [Rapier](https://rapier.rs) physics engine.
//!
//! | To | Use |
//! |---|---|
//! | move a character with Godot's API | [`CharacterBody3D`], [`CharacterBody2D`] |
//! | keep one to a plane of a 3D world | [`PlanarCharacterBody`] |
//! | replace Rapier's controller | [`dim3::control`], [`dim2::control`] |
//! | slide any 2D body as Unity does | [`dim2::slide`] |
//! | slide in another engine | [`collide_and_slide`], [`snap_to_floor`], [`walk`] |
//!
//! Lengths are in world units, and angles in radians unless a name or its doc says degrees. Y is up
//! by default, in 2D too. The manual is in the package's `docs` folder.
#![cfg_attr(not(all(feature = "dim2", feature = "dim3")), allow(rustdoc::broken_intra_doc_links))]
#![forbid(unsafe_code)]
// The glue and the movers are written once, and included for each dimension.
#![allow(clippy::duplicate_mod)]

#[cfg(any(feature = "dim2", feature = "dim3"))]
mod cap;
#[cfg(feature = "dim2")]
pub mod dim2;
#[cfg(feature = "dim3")]
pub mod dim3;
mod error;
#[cfg(any(feature = "dim2", feature = "dim3"))]
mod modes;
#[cfg(feature = "dim3")]
pub mod planar;
mod slide;
#[cfg(all(feature = "serde-serialize", any(feature = "dim2", feature = "dim3")))]
mod version;

#[cfg(feature = "dim2")]
pub use dim2::body::CharacterBody as CharacterBody2D;
#[cfg(feature = "dim3")]
pub use dim3::body::CharacterBody as CharacterBody3D;
pub use error::{
    CrowdError, Error, MAX_MOVE_IN_SKINS, MAX_PIECES, MAX_PIECES_PER_MOVE, MAX_SLIDES,
};
#[cfg(any(feature = "dim2", feature = "dim3"))]
pub use modes::{MotionMode, PlatformOnLeave, ShapeAnchor};
#[cfg(feature = "dim3")]
pub use planar::body::CharacterBody as PlanarCharacterBody;
/// The `rapier2d` that this crate was built for.
#[cfg(feature = "dim2")]
pub use rapier2d;
/// The `rapier3d` that this crate was built for.
#[cfg(feature = "dim3")]
pub use rapier3d;
pub use slide::{
    Cast, Contact, Hit, Phase, Side, SlideOptions, SlideResult, SlideScalar, SlideVector, Snap,
    Sweep, collide_and_slide, project_on_slope, slope_angle, slope_angle_from, snap_to_floor, walk,
};

/// Has `cargo test` compile and run every Rust block of the manual.
#[cfg(all(doctest, feature = "dim2", feature = "dim3"))]
mod manual {
    macro_rules! pages {
        ($($name:ident: $path:literal,)+) => {$(
            #[doc = include_str!($path)]
            mod $name {}
        )+};
    }

    pages! {
        readme: "../README.md",
        tick: "../docs/tick.md",
        settings: "../docs/settings.md",
        living_world: "../docs/living-world.md",
        recipes: "../docs/recipes.md",
        networking: "../docs/networking.md",
        one_way: "../docs/one-way.md",
        planar: "../docs/planar.md",
        rollback: "../docs/rollback.md",
        from_rapier: "../docs/from-rapier.md",
        from_unity: "../docs/from-unity.md",
    }
}
