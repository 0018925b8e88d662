//! The core: sliding, walking, stepping and depenetration over a sweep that it is handed.
//!
//! It knows no physics engine and no dimension. Every mover runs the loop in [`slider`].

// Parts of the core have no caller but the Rapier movers.
#![cfg_attr(not(feature = "_movers"), allow(dead_code))]

mod api;
mod closure;
mod depenetrate;
mod float;
pub(crate) mod planes;
mod slider;
mod slope;
mod sweep;
mod tolerance;
mod vector;
mod walk;

pub(crate) use api::checked_motion;
pub use api::{SlideOptions, SlideResult, Snap, collide_and_slide, snap_to_floor, walk};
pub(crate) use depenetrate::{LONGEST_WAY_OUT, Recovery, presses, recover};
pub(crate) use float::{Glide, NudgedGlide};
pub(crate) use planes::{CAPACITY, CollisionPlane, Normals};
pub use slider::Side;
pub(crate) use slider::{Collision, Report, Rules, Slider, goes_along};
pub(crate) use slope::{LIMIT_SLACK, angle_between, limit_cosine};
pub use slope::{project_on_slope, slope_angle, slope_angle_from};
pub(crate) use sweep::Touch;
pub use sweep::{Cast, Contact, Hit, Phase, Sweep};
pub(crate) use tolerance::{LEAST_LEAN, SAME_DIRECTION, depth};
pub(crate) use vector::Maths;
pub use vector::{SlideScalar, SlideVector};
pub(crate) use walk::{
    Assists, GroundContacts, GroundState, Pace, Support, Travelled, WalkSettings, Walker, snap,
    support,
};
