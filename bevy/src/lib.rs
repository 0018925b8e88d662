#![cfg_attr(feature = "dim3", doc = include_str!("../README.md"))]
#![cfg_attr(not(feature = "dim3"), doc = "The rapier-slide character controller for Bevy.")]
#![forbid(unsafe_code)]
// What touches bevy_rapier is written once, and included for each dimension.
#![allow(clippy::duplicate_mod)]
// With no dimension there is only the plugin's shell.
#![cfg_attr(not(any(feature = "dim2", feature = "dim3")), allow(unused))]

mod complaints;
#[cfg(feature = "dim2")]
pub mod dim2;
#[cfg(feature = "dim3")]
pub mod dim3;
mod markers;
mod messages;
mod mirror;
mod modes;
mod plugin;
mod schedules;

pub use markers::{Grip, KeepRapierController, Walkable};
pub use messages::{Crushed, EnteredSensor, Jumped, Landed, LeftFloor, LeftSensor, ShapeRefused};
pub use modes::{Activity, MotionMode, PlatformOnLeave, Side};
pub use plugin::{SlidePlugin, SlideSystems};
/// The library that the plugin drives.
pub use rapier_slide;

/// Has `cargo test` run the programs on the manual's page for Bevy.
#[cfg(all(doctest, feature = "dim3"))]
#[doc = include_str!("../../docs/bevy.md")]
mod manual {}
