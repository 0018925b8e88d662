//! What only a body that has all three dimensions reports.

use super::rapier::math::Real;

impl super::body::CharacterBody {
    /// How far the platform turned the character about up in the last move, in radians,
    /// counter-clockwise seen from above. The shape is not turned: add this to your model's heading.
    pub fn get_platform_turn(&self) -> Real {
        self.get_platform_angular_velocity().dot(self.get_up_direction())
            * self.state.last_move.world_dt
    }
}
