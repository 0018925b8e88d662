//! The course in `f32`.
#![allow(clippy::unnecessary_cast, reason = "casts to `Real` are written for both precisions")]

#[path = "dim2.rs"]
pub mod dim2;
#[path = "dim3.rs"]
pub mod dim3;
#[path = "runs.rs"]
pub mod runs;
#[path = "trial.rs"]
pub mod trial;

type Real = f32;

mod engine2d {
    pub use rapier_slide::{CharacterBody2D as CharacterBody, dim2 as project, rapier2d as rapier};
}

mod engine3d {
    pub use rapier_slide::{CharacterBody3D as CharacterBody, dim3 as project, rapier3d as rapier};
}
