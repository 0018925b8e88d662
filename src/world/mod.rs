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
mod reach;
mod replay;
mod shape;
mod world_mut;

pub(crate) use super::rapier;
use super::{dim, geometry};
pub(crate) use broad_phase::for_each_in;
pub(crate) use collider::{ColliderRef, offset_on_body, parent_body, present_pose};
pub(crate) use dim::{magnitude, rotation, turn_between, wrench};
pub(crate) use filter::{
    Dropped, Filter, FormerShape, History, HitFilter, Masks, OneWays, Scope, Top, find_exception,
};
pub use filter::{OneWayHooks, Surfaces};
pub(crate) use motion::{
    Anchor, Clock, Drive, Grip, Holder, MotionLimits, PredictedMotion, Ride, Span, mass_at,
};
pub(crate) use obstacle::{BodyClass, Obstacle, Tag, WorldCollision, WorldContact};
pub use query::QuerySweep;
pub(crate) use query::{
    Column, Kept, Mover, Outlook, PieceHit, Scratch, Stretch, Surroundings, Traced, TravelledPath,
    WorldSlider, WorldSweep, joined, sensors_along,
};
pub use reach::Reach;
pub use replay::{BodyMotion, ReplayWorld};
pub use shape::ExactDispatcher;
pub(crate) use shape::{
    OwnColliders, OwnGroups, SweptShape, checked_rotation, has_sound_radius, is_swept, pieces,
};
pub(crate) use world_mut::Multibodies;
pub use world_mut::WorldMut;
