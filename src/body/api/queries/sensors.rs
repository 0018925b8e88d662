//! The sensors along a move.

use super::character::CharacterBody;
use super::dim::to_f64;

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
        let (state, presence) = (&self.state, self.presence.body(queries.bodies)?);
        let own_colliders =
            self.presence.own_colliders(&self.config, presence, queries.colliders, state.rotation);
        let settings = &self.config.settings;
        let carry = to_f64(state.last_move.carry);
        // What the carry met lies on the way to where the character's own motion began.
        let own = self
            .log
            .collisions
            .iter()
            .filter(|collision| collision.remaining != Default::default())
            .map(|collision| collision.position);
        let corners: Vec<_> =
            [state.last_move.from + carry].into_iter().chain(own).chain([state.position]).collect();
        let path = TravelledPath {
            corners: &corners,
            carry,
            clock: Clock::alike(if state.is_ahead_of(presence) {
                state.last_move.world_dt
            } else {
                0.0
            }),
            span: state.last_move.dt.max(state.last_move.world_dt).into(),
            limits: MotionLimits::by_size(&own_colliders.bounds(), self.config.skin).or_given(
                settings.max_closing_distance.map(f64::from),
                settings.teleport_distance.map(f64::from),
            ),
        };
        Ok(sensors_along(queries, self.presence.handle, &own_colliders, &path))
    }
}
