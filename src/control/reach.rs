//! How far the drop-in's next move looks.

use super::controller::KinematicCharacterController;
use super::prelude::*;
use super::world::{Clock, Reach, pieces};

impl KinematicCharacterController {
    /// How far a move of `character_shape` along `desired_translation` (world units) would look, before a step
    /// with `params`. `None` if the settings or the shape allow no move.
    pub fn reach(
        &self,
        params: &IntegrationParameters,
        character_shape: &dyn Shape,
        desired_translation: Vector,
    ) -> Option<Reach> {
        let size = self.size_of(character_shape)?;
        let (_, walk) = self.rules_and_walk(&size)?;
        let bounds = pieces::to_bounds(&character_shape.compute_local_aabb());
        let height = walk.reach().into_iter().sum();
        let lengths = [to_f64(desired_translation).length(), walk.min_step_room, height];
        Some(Reach::new((&bounds, size.skin, size.up), &Clock::new(0.0, params), lengths, None))
    }
}
