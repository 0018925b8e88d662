//! What only a body that has all three dimensions has.

use super::prelude::*;
use super::space::Space;

impl super::body::CharacterBody {
    /// How far the platform turned the character about up in the last move, in radians,
    /// counter-clockwise seen from above. The shape is not turned: add this to your model's heading.
    pub fn get_platform_turn(&self) -> Real {
        self.get_platform_angular_velocity().dot(self.get_up_direction())
            * self.state.last_move.world_dt
    }

    /// Makes it a planar mover that is given and read in the world's coordinates: it keeps to the plane through its
    /// place that has this `normal`, of any length. A teleport takes the plane along. Default `None`: it is free.
    ///
    /// # Errors
    /// A zero or non-finite `normal`, or one that lies along `up_direction`.
    pub fn set_plane_normal(&mut self, normal: Option<Vector>) -> Result<(), Error> {
        let normal = normal.map(|normal| to_f64(normal).checked_direction("normal")).transpose()?;
        self.config.change(self.config.settings, Space { normal })
    }

    /// The unit normal of the plane that it [keeps to](Self::set_plane_normal).
    pub fn get_plane_normal(&self) -> Option<Vector> {
        self.config.space.normal.map(to_real)
    }
}
