//! Where a character's feet are, and where to draw it.

use super::character::CharacterBody;
use super::prelude::*;
use super::space::{self, Coordinates};
use super::state::Easing;
use super::world::{Column, WorldSweep, rotation, turn_between};

impl CharacterBody {
    fn column(&self, queries: &QueryPipeline) -> Result<Column, Error> {
        let (view, state) = self.view(queries)?;
        let (scratch, mover) = (&mut Default::default(), self.onlooker(&view, &state));
        Ok(WorldSweep::new(scratch, queries, &mover)?.column(state.position))
    }

    /// The place under the middle of the shape that is a skin below its lowest point, in world units. On a level
    /// floor it lies in that floor, so put a model's feet there.
    ///
    /// # Errors
    /// A presence body that cannot move.
    ///
    /// # Example
    #[doc = space::example!(character)]
    /// assert!(player.get_feet(&world.query_pipeline()).unwrap().length() < 1e-6);
    /// ```
    pub fn get_feet(&self, queries: &QueryPipeline) -> Result<Coordinates, Error> {
        let Column { sole, up, .. } = self.column(queries)?;
        Ok(self.config.space.point_from_world(sole - up * self.config.skin))
    }

    /// How tall the shape is along up, in world units.
    ///
    /// # Errors
    /// A presence body that cannot move.
    pub fn get_height(&self, queries: &QueryPipeline) -> Result<Real, Error> {
        Ok(self.column(queries)?.height as Real)
    }

    /// Where to draw the character when `fraction` of the time from its last move to the next has passed.
    ///
    /// It goes from where the last move began, at 0, to where that ended, at 1. On stairs it lags by a few
    /// hundredths of a second, so that neither a model nor a camera jerks. A `fraction` that is out of that range counts as
    /// the nearest end, and NaN as 1.
    ///
    /// # Example
    #[doc = space::example!(character)]
    /// player.velocity.x = 6.0;
    /// player.move_and_slide(&mut world, dt).unwrap();
    /// assert!((player.get_drawn_pose(0.5).translation.x - 0.05).abs() < 1e-6);
    /// ```
    #[doc(alias = "interpolate", alias = "smooth")]
    pub fn get_drawn_pose(&self, fraction: Real) -> Pose {
        let (state, fraction) = (&self.state, if fraction < 1.0 { fraction.max(0.0) } else { 1.0 });
        let Easing { turned_from, lag: [before, now] } = state.easing;
        let behind = (state.last_move.from - state.position) * f64::from(1.0 - fraction);
        let lag = self.config.up * f64::from(before + (now - before) * fraction);
        let back =
            |from| rotation(turn_between(state.rotation, from) * (1.0 - fraction)) * state.rotation;
        let rotation = turned_from.map_or(state.rotation, back);
        Pose::from_parts(to_real(state.position + behind + lag), rotation)
    }
}
