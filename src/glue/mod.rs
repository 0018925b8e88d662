//! Presents a Rapier world to the core. Written once, and included for each dimension.

mod custom_shapes;
mod dispatcher;
mod gather;
pub mod ground;
mod judge;
pub(crate) mod moving_bodies;
mod one_way;
mod pieces;
mod scene;
mod surfaces;
mod sweep;
mod swept_shape;
mod world;

use super::{dim, geometry, rapier};
use rapier::prelude::{Group, InteractionGroups};

pub use dispatcher::ExactDispatcher;
pub(crate) use moving_bodies::Ride;
pub(crate) use one_way::OneWays;
pub(crate) use scene::{LEAST_MOVER_REACH, Policy, Scene, Tag, WorldContact};
pub use surfaces::Surfaces;
pub(crate) use swept_shape::SweptShape;
pub(crate) use world::Census;
pub use world::WorldMut;

/// Whether `mask` singles out a collider in these groups. Default colliders are in every group.
#[inline]
fn is_marked(groups: InteractionGroups, mask: Group) -> bool {
    groups.memberships.intersects(mask) && groups.memberships != Group::ALL
}
