//! The sensors along a move.

use super::dim::widen;
use super::geometry::Bounds;
use super::glue::{Clock, Limits, sensors};
use super::rapier::prelude::*;
use super::{CharacterBody, space};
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
        let (memory, presence) = (&self.memory, self.presence(queries.bodies)?);
        let members = self.members(presence, queries.colliders, memory);
        let mut bounds = Bounds::EMPTY;
        members.for_each(|member| bounds = bounds.merged(member.bounds()));
        let carry = widen(memory.carry);
        // What the carry met lies on the way to where the character's own motion began.
        let own = self
            .log
            .bumps
            .iter()
            .filter(|bump| bump.remaining != Default::default())
            .map(|bump| bump.position);
        let corners: Vec<_> = [memory.previous_position + carry]
            .into_iter()
            .chain(own)
            .chain([memory.position])
            .collect();
        let path = sensors::Path {
            corners: &corners,
            carry,
            clock: Clock::alike(if memory.is_ahead_of(presence) { memory.world_dt } else { 0.0 }),
            span: memory.dt.max(memory.world_dt).into(),
            closing: self
                .settings
                .max_closing_distance
                .map_or(Limits::by_size(&bounds, self.limits.skin).closing, f64::from),
        };
        Ok(sensors::crossed(queries, self.handle, &members, &path))
    }
}
