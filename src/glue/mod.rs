//! Presents a Rapier world to the core. Written once, and included for each dimension.

mod carry;
mod caster;
mod contact_rules;
mod course;
mod crowding;
mod digging;
mod dispatcher;
mod dropping;
mod escape;
mod features;
mod gather;
pub mod ground;
mod judge;
pub(crate) mod marks;
mod moving_bodies;
mod nearby;
mod obstacle;
mod one_way;
mod outset;
mod peers;
mod pieces;
mod platform;
mod query_sweep;
mod rays;
mod seams;
pub(crate) mod sensors;
mod start;
mod surfaces;
mod swept_shape;
#[cfg(test)]
mod tests;
mod trace;
mod unlisted;
mod world;
mod world_sweep;

use super::{dim, geometry, rapier};

pub(crate) use contact_rules::{ContactRules, Groups};
pub(crate) use course::{Clock, mass_at, present_pose};
pub(crate) use crowding::{ease_apart, leave_crowd};
pub(crate) use digging::{Plight, free, free_and_feel};
pub use dispatcher::ExactDispatcher;
pub(crate) use dropping::{Drop, Dropped};
pub(crate) use escape::escape;
pub(crate) use moving_bodies::{Limits, Rider};
pub(crate) use obstacle::{Kind, Tag, WorldContact};
pub(crate) use one_way::{Former, OneWays};
pub(crate) use outset::{Bearing, Outset};
pub(crate) use platform::{Anchor, Grip, Holder};
pub use query_sweep::QuerySweep;
pub(crate) use start::{Setup, start_move};
pub use surfaces::Surfaces;
pub(crate) use swept_shape::{MemberGroups, Members, SweptShape, checked_rotation};
pub(crate) use trace::Traced;
pub use world::WorldMut;
pub(crate) use world_sweep::{WorldSlider, WorldSweep};
