//! What only a planar body has.

use super::prelude::*;
use super::{Builder, Plane, world};

impl Builder {
    /// The plane to move in. Default XY.
    #[must_use]
    pub fn plane(mut self, plane: Plane) -> Self {
        self.space = plane;
        self
    }
}

impl super::body::CharacterBody {
    /// The plane that it moves in.
    pub fn plane(&self) -> Plane {
        self.config.space
    }

    /// Changes lane, or follows a curve: call it as often as every tick.
    ///
    /// The character goes to the nearest place in `plane` at once, by a walk if it is on a floor, so it
    /// keeps that floor and its platform. One that has not moved since it was built or teleported is
    /// simply put there. `velocity` and up keep their coordinates, and so turn with the plane. The shape is
    /// not turned.
    ///
    /// # Errors
    /// [`Error::NoRoom`] if the way there is blocked. Also a plane that is too far away, or a presence
    /// body that cannot move.
    pub fn set_plane<'w>(
        &mut self,
        world: impl Into<world::WorldMut<'w>>,
        plane: Plane,
    ) -> Result<(), Error> {
        self.change_space(&mut world.into(), plane)
    }
}
