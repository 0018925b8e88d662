//! The sensors along a move.

use super::character::CharacterBody;
use super::prelude::*;
use super::space;
use super::state::LastMove;
use super::world::{Clock, MotionLimits, TravelledPath, sensors_along};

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
        let (state, presence) =
            (&self.state, self.presence.body(queries.bodies, queries.colliders)?);
        let own_colliders =
            self.presence.own_colliders(&self.config, presence, queries.colliders, state.rotation);
        let LastMove { from, carry, dt, world_dt, .. } = state.last_move;
        // What the carry met lies on the way to where the character's own motion began.
        let own = self.log.collisions.iter().filter(|met| met.remaining != DVec::ZERO);
        let corners = own.map(|met| met.position).chain([state.position]);
        let settings = &self.config.settings;
        let half_size = MotionLimits::half_size(&own_colliders.bounds(), self.config.skin);
        let path = TravelledPath {
            corners: &[from + to_f64(carry)].into_iter().chain(corners).collect::<Vec<_>>(),
            carry: to_f64(carry),
            clock: Clock::alike(if state.is_ahead_of(presence) { world_dt } else { 0.0 }),
            span: dt.max(world_dt).into(),
            limits: MotionLimits::new(
                half_size,
                &self.log.notes.clock,
                settings.max_closing_distance,
                settings.teleport_distance,
            ),
        };
        Ok(sensors_along(queries, self.presence.handle, &own_colliders, &path))
    }
}
