//! Everything for `rapier3d` worlds, apart from [`CharacterBody3D`](crate::CharacterBody3D) itself.

#[path = "body/mod.rs"]
pub(crate) mod body;
#[path = "control/mod.rs"]
pub mod control;
pub(crate) mod dim;
#[path = "geometry/mod.rs"]
pub(crate) mod geometry;
#[path = "glue/mod.rs"]
pub(crate) mod glue;
#[path = "body/whole_space.rs"]
mod space;

pub(crate) use rapier3d as rapier;

pub use body::{Builder, PlannedMove, Settings, SlideCollision, State};
pub use glue::{ExactDispatcher, Surfaces, WorldMut, ground};

/// Whether there is no z.
const FLAT: bool = false;
