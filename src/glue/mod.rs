//! Presents a Rapier world to the core. Written once, and included for each dimension.

mod dispatcher;
mod figure;
mod foreign;
mod gather;
pub mod ground;
mod judge;
pub(crate) mod moving;
mod one_way;
mod scene;
mod shapes;
mod surfaces;
mod sweep;
mod world;

use super::{dim, geometry, rapier};
use rapier::prelude::{Group, InteractionGroups};

pub use dispatcher::ExactDispatcher;
pub(crate) use figure::Figure;
pub(crate) use moving::Ride;
pub(crate) use one_way::OneWays;
pub(crate) use scene::{LEAST_MOVER_REACH, Policy, Scene, Tag, Touch};
pub use surfaces::Surfaces;
pub(crate) use world::Census;
pub use world::WorldMut;

/// Whether `mask` singles out a collider in these groups. Default colliders are in every group.
#[inline]
fn is_marked(groups: InteractionGroups, mask: Group) -> bool {
    groups.memberships.intersects(mask) && groups.memberships != Group::ALL
}
