//! The core: sliding, walking, stepping and depenetration over a sweep that it is handed.
//!
//! It knows no physics engine and no dimension. Every mover runs the loop in [`slider`].

// Parts of the core have no caller but the Rapier movers.
#![cfg_attr(not(feature = "_movers"), allow(dead_code, unused_imports))]

mod api;
mod closure;
mod depenetrate;
mod float;
mod planes;
mod prelude;
mod rules;
mod slider;
mod slope;
mod sweep;
mod tolerance;
mod vector;
mod walk;

pub(crate) use api::checked_motion;
pub use api::{SlideOptions, SlideResult, Snap, collide_and_slide, snap_to_floor, walk};
pub(crate) use depenetrate::{presses, push_out, push_out_standing};
pub(crate) use float::Glide;
pub(crate) use planes::{
    CollisionPlane, MAX_PLANES, MAX_PUSH_GAIN, Normals, Planes, push_latest, solve_planes,
};
pub use rules::Side;
pub(crate) use rules::{NormalConstraint, Rules, goes_along, in_plane};
pub(crate) use slider::{Collision, Slider};
#[cfg(any(feature = "dim2", feature = "dim2-f64"))]
pub(crate) use slope::LIMIT_SLACK;
pub(crate) use slope::{angle_between, limit_cosine};
pub use slope::{project_on_slope, slope_angle, slope_angle_from};
pub(crate) use sweep::Touch;
pub use sweep::{Cast, Contact, Hit, Phase, Sweep};
pub(crate) use tolerance::{LEAST_LEAN, SAME_DIRECTION, depth};
pub(crate) use vector::Maths;
pub use vector::{SlideScalar, SlideVector};
pub(crate) use walk::{
    Assists, Brakes, Extent, GroundContacts, GroundState, Pace, Proofs, Snapped, Stride, Support,
    Travelled, WalkSettings, Walked, settle, slide_on_foot, snap, stair_height, stride,
    tread_normal,
};
