//! Every test but the course and the storm. One binary builds much faster than many.

mod body;
mod common;
mod core_alone;
mod cost;
mod crowds;
#[cfg(feature = "f64")]
mod double;
mod drop_in;
mod games;
mod ground;
mod levels;
mod moves;
mod moving;
mod one_way;
mod planar;
mod platforms;
mod pushing;
mod rollback;
mod shape_change;
mod slide_2d;
#[cfg(feature = "serde-serialize")]
mod stored;
mod sweep;
mod world;
