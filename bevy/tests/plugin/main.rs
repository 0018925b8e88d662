//! Real Bevy apps, driven by a manual clock. Each test in `both` runs in 2D and in 3D.
#![allow(clippy::duplicate_mod)]

mod logbook;

#[cfg(feature = "dim2")]
mod dim2;
#[cfg(feature = "dim3")]
mod dim3;
