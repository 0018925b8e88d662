//! How far a body's next move looks.

use super::character::CharacterBody;
use super::prelude::*;
use super::world::{Clock, Reach};

impl CharacterBody {
    /// How far a move of `dt` seconds would look, before a step with `params`.
    ///
    /// # Errors
    /// A non-finite `velocity`, a `dt` that is negative or not finite, or a presence body that cannot move.
    pub fn get_reach(
        &self,
        queries: &QueryPipeline,
        params: &IntegrationParameters,
        dt: Real,
    ) -> Result<Reach, Error> {
        let (settings, state) = (&self.config.settings, &self.state);
        let clock = Clock::new(crate::error::not_negative("dt", dt.into())?, params);
        let body = self.presence.checked(queries.bodies, queries.colliders)?;
        let own =
            self.presence.own_colliders(&self.config, body, queries.colliders, state.rotation);

        let velocity = self.config.space.vector_to_world(self.velocity.checked("velocity")?);
        let others = [self.launch_across(), state.platform.inherited, state.platform.velocity];
        let speed =
            velocity.length() + others.map(|other| to_f64(other).length()).iter().sum::<f64>();
        let travel = speed * clock.span() + to_f64(state.displacement).length();
        let down = (settings.floor_snap_length + settings.snap_extra_reach)
            .max(settings.seam_snap_distance)
            .max(settings.stays_on_ledges.unwrap_or(0.0));
        let tread = settings.min_step_width.unwrap_or(settings.step_height / 4.0);
        let (probes, height) = (tread.max(settings.corner_correction), settings.step_height + down);
        let size = (&own.bounds(), self.config.skin, self.config.up);
        Ok(Reach::new(
            size,
            &clock,
            [travel, probes.into(), height.into()],
            settings.max_closing_distance,
        ))
    }
}
