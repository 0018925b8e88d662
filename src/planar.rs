//! The types around [`PlanarCharacterBody`](crate::PlanarCharacterBody), a 2D mover in a
//! `rapier3d` world. It shares [`WorldMut`](crate::dim3::WorldMut) and
//! [`Surfaces`](crate::dim3::Surfaces) with `dim3`.

#[path = "body/mod.rs"]
pub(crate) mod body;
mod space;

use crate::dim3::{dim, geometry, glue, rapier};

pub use body::{Builder, PlannedMove, Settings, SlideCollision, State};
pub use space::Plane;
