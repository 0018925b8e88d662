//! The types around [`PlanarCharacterBody`](crate::PlanarCharacterBody), a 2D mover in a
//! `rapier3d` world. It shares [`WorldMut`](crate::dim3::WorldMut) and
//! [`Surfaces`](crate::dim3::Surfaces) with `dim3`.

#[path = "body/mod.rs"]
pub(crate) mod body;
mod space;

use crate::dim3::{dim, geometry, glue, rapier};

pub use body::{Builder, PlannedMove, Settings, SlideCollision, State, TraceEvent};
pub use space::Plane;

impl Builder {
    /// The plane to move in. Default XY.
    #[must_use]
    pub fn plane(mut self, plane: Plane) -> Self {
        self.space = plane;
        self
    }
}

impl crate::PlanarCharacterBody {
    /// The plane that it moves in.
    pub fn plane(&self) -> Plane {
        self.space
    }
}
