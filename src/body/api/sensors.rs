//! The sensors along a move.

use super::character::CharacterBody;
use super::dim::to_f64;
use super::geometry::Bounds;
use super::rapier::prelude::*;
use super::space;
use super::world::{Clock, MotionLimits, TravelledPath, sensors_along};
use crate::Error;

impl CharacterBody {
    /// The sensors that the shape touched anywhere along the last `move_and_slide`, in the order
    /// in which it reached them. Unlike Rapier's events, it catches a thin one at any speed.
    /// A sensor that moves is met by relative motion. Call it before or after the step.
    ///
    /// # Errors
    /// A presence body that is removed or not kinematic.
    ///
    /// # Example
    #[doc = space::example!(character)]
    /// let coin = ColliderBuilder::ball(0.1).sensor(true).translation(Vector::X * 5.0 + Vector::Y);
    /// let coin = world.insert_collider(coin, None);
    /// player.velocity.x = 600.0;
    /// player.move_and_slide(&mut world, dt).unwrap();
    /// assert_eq!(player.sensors_crossed(&world.query_pipeline()).unwrap(), [coin]);
    /// ```
    #[doc(alias = "triggers", alias = "Area")]
    pub fn sensors_crossed(&self, queries: &QueryPipeline) -> Result<Vec<ColliderHandle>, Error> {
        let (state, presence) = (&self.state, self.presence(queries.bodies)?);
        let own_colliders = self.own_colliders(presence, queries.colliders, state);
        let mut bounds = Bounds::EMPTY;
        own_colliders.for_each(|member| bounds = bounds.merged(member.bounds()));
        let carry = to_f64(state.carry);
        // What the carry met lies on the way to where the character's own motion began.
        let own = self
            .log
            .collisions
            .iter()
            .filter(|collision| collision.remaining != Default::default())
            .map(|collision| collision.position);
        let corners: Vec<_> = [state.previous_position + carry]
            .into_iter()
            .chain(own)
            .chain([state.position])
            .collect();
        let path = TravelledPath {
            corners: &corners,
            carry,
            clock: Clock::alike(if state.is_ahead_of(presence) { state.world_dt } else { 0.0 }),
            span: state.dt.max(state.world_dt).into(),
            closing: self
                .settings
                .max_closing_distance
                .map_or(MotionLimits::by_size(&bounds, self.config.skin).closing, f64::from),
        };
        Ok(sensors_along(queries, self.handle, &own_colliders, &path))
    }
}
