//! The obstacle course: every case for capsule and box, on solids and on a mesh, at random speeds
//! and angles, and in 2D also in pixels and mirrored. `COURSE_SEED` picks other runs.

// The benchmarks share these files, and use the rest.
#![allow(dead_code, unused_imports, clippy::duplicate_mod)]

#[cfg(feature = "f64")]
mod double;
mod single;
