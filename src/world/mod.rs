//! A Rapier world as the core sees it. Written once, and included for each Rapier crate.

mod broad_phase;
mod collider;
mod filter;
pub mod ground;
pub(crate) mod marker;
mod motion;
mod obstacle;
pub(crate) mod prelude;
mod query;
mod shape;
mod world_mut;

use super::{dim, geometry, rapier};
pub(crate) use collider::{parent_body, present_pose};
pub(crate) use filter::{
    Dropped, EventFlags, Filter, FormerShape, History, HitFilter, Masks, OneWays, Scope, Top,
};
pub use filter::{OneWayHooks, Surfaces};
pub(crate) use motion::{
    Anchor, Clock, Drive, Grip, Holder, MotionLimits, PredictedMotion, Ride, Span, mass_at,
};
pub(crate) use obstacle::{BodyClass, Obstacle, Tag, WorldCollision, WorldContact};
pub use query::QuerySweep;
pub(crate) use query::{
    Mover, PieceHit, Scratch, Surroundings, Traced, TravelledPath, WorldSlider, WorldSweep,
    sensors_along,
};
pub use shape::ExactDispatcher;
pub(crate) use shape::{OwnColliders, OwnGroups, SweptShape, checked_rotation, is_swept, pieces};
pub use world_mut::WorldMut;
