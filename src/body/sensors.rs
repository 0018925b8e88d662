//! The sensors along a move.

use super::dim::{narrow, widen};
use super::glue::{ExactDispatcher, SweptShape};
use super::rapier::parry::query::{QueryDispatcher, ShapeCastOptions};
use super::rapier::prelude::*;
use super::{CharacterBody, space};
use crate::Error;

impl CharacterBody {
    /// The sensors that the shape touched anywhere along the last `move_and_slide`, in the order
    /// in which it reached them. Unlike Rapier's events, it catches a thin one at any speed.
    ///
    /// # Errors
    /// A presence body that is removed or not kinematic.
    ///
    /// # Example
    #[doc = space::example!(character)]
    /// let coin = ColliderBuilder::ball(0.1).sensor(true).translation(Vector::X * 5.0 + Vector::Y);
    /// let coin = world.insert_collider(coin, None);
    /// player.velocity.x = 600.0;
    /// player.move_and_slide(&mut world, dt)?;
    /// assert_eq!(player.sensors_crossed(&world.query_pipeline())?, [coin]);
    /// # Ok::<(), rapier_slide::Error>(())
    /// ```
    #[doc(alias = "triggers", alias = "Area")]
    pub fn sensors_crossed(&self, queries: &QueryPipeline) -> Result<Vec<ColliderHandle>, Error> {
        let shape = SweptShape::attached(
            self.presence(queries.bodies)?.colliders(),
            queries.colliders,
            self.memory.rotation,
        );
        let (exact, options) = (
            ExactDispatcher::new(queries.dispatcher),
            ShapeCastOptions::with_max_time_of_impact(1.0),
        );
        let own = self.settings.body_mask | self.groups.memberships(self.settings.body_mask);
        let senses = |collider: &Collider| {
            collider.is_sensor()
                && collider.is_enabled()
                && collider.parent() != Some(self.handle)
                && collider.collision_groups().filter.intersects(own)
        };

        let (mut crossed, mut reached) = (Vec::new(), Vec::new());
        let mut from = narrow(self.memory.previous_position);
        for to in self.bumps.iter().map(|bump| bump.position).chain([self.memory.position]) {
            let motion = narrow(to - widen(from));
            shape.for_each(|member| {
                let start = member.pose.append_translation(from);
                let path =
                    member.shape.compute_swept_aabb(&start, &start.append_translation(motion));
                for (handle, sensor) in queries
                    .intersect_aabb_conservative(path)
                    .filter(|(_, collider)| senses(collider))
                {
                    let pose = sensor.position();
                    let found = exact.cast_shapes(
                        &pose.inv_mul(&start),
                        pose.rotation.inverse() * motion,
                        sensor.shape(),
                        member.shape,
                        options,
                    );
                    reached.extend(found.ok().flatten().map(|hit| (hit.time_of_impact, handle)));
                }
            });
            reached.sort_by(|a, b| a.0.total_cmp(&b.0));
            for (_, handle) in reached.drain(..) {
                if !crossed.contains(&handle) {
                    crossed.push(handle);
                }
            }
            from = narrow(to);
        }
        Ok(crossed)
    }
}
