//! Moves that are not a whole tick: a straight move, a snap, and a drop through a one-way.

use super::character::CharacterBody;
use super::log::SlideCollision;
use super::look::View;
use super::motion::board_by_snap;
use super::phases::depenetrate;
use super::prelude::*;
use super::space::{self, Coordinates};
use super::state::{BodyState, DropState};
use super::world::WorldMut;
use crate::error;
use crate::slide::{Hit, Travelled, settle};

impl CharacterBody {
    fn checked_motion(&self, motion: Coordinates) -> Result<DVec, Error> {
        let motion = self.config.space.vector_to_world(motion.checked("motion")?);
        error::reach("motion", motion.length(), self.config.skin).map(|_| motion)
    }

    /// Takes `state` out of any overlap and along `motion`, and returns what stopped it.
    fn collide(
        &self,
        view: &View,
        state: &mut BodyState,
        motion: DVec,
    ) -> Result<Option<SlideCollision>, Error> {
        let (hit, travel, dropped) = self.look(view, state, |slider, frame| {
            let start = slider.position;
            let found = depenetrate(slider, None);
            let hit = match found.stuck_in.filter(|_| found.is_buried) {
                Some(solid) => Some(Hit::new(0.0, solid)),
                None => slider.advance(motion),
            };
            let has_landed = hit.is_some_and(|hit| slider.rules.is_floor(&hit.contact));
            let dropped = frame.dropped.filter(|_| !has_landed && !slider.rules.is_rising(motion));
            (hit, slider.position - start, dropped)
        })?;
        state.position += travel;
        state.drop = DropState::through(dropped, state.drop.dropped.map_or(0.0, |last| last.rise));
        Ok(hit.map(|hit| {
            SlideCollision::new(
                &self.config.space,
                &hit.contact,
                travel,
                motion * (1.0 - hit.fraction),
            )
        }))
    }

    /// Moves by `motion` (world units) in a straight line, stops a skin short of the first thing
    /// in the way, and returns it. `velocity` and the floor, wall and ceiling stay as they are.
    ///
    /// # Errors
    /// A non-finite or too long `motion`, or a presence body that cannot move.
    ///
    /// # Example
    #[doc = space::example!(character)]
    /// let up = player.get_up_direction();
    /// let hit = player.move_and_collide(&mut world, up * -2.0).unwrap().unwrap();
    /// assert_eq!(hit.normal, up);
    /// ```
    pub fn move_and_collide<'w>(
        &mut self,
        world: impl Into<WorldMut<'w>>,
        motion: Coordinates,
    ) -> Result<Option<SlideCollision>, Error> {
        let (mut world, displacement) = (world.into(), self.checked_motion(motion)?);
        let mut state = self.settle_in(&mut world)?;
        let collision = self.collide(&View::of(&world), &mut state, displacement)?;
        self.commit(&mut world, state);
        Ok(collision)
    }

    /// What [`move_and_collide`](Self::move_and_collide) would hit, if the character started at
    /// `from`. Nothing moves.
    ///
    /// # Errors
    /// Non-finite input, too long a `motion`, or a presence body that cannot move.
    ///
    /// # Example
    #[doc = space::example!(character)]
    /// let (ahead, up) = (player.translation().with_x(1.0), player.get_up_direction());
    /// let has_ground_ahead = player.test_move(&mut world, ahead, up * -0.5).unwrap().is_some();
    /// assert!(has_ground_ahead);
    /// ```
    pub fn test_move<'w>(
        &self,
        world: impl Into<WorldMut<'w>>,
        from: Coordinates,
        motion: Coordinates,
    ) -> Result<Option<SlideCollision>, Error> {
        let (mut world, displacement) = (world.into(), self.checked_motion(motion)?);
        let position = self.config.space.point_to_world(from.checked("from")?);
        let mut state = BodyState { position, ..self.settle_in(&mut world)? };
        self.collide(&View::of(&world), &mut state, displacement)
    }

    /// [`test_move`](Self::test_move) for code that has only a `QueryPipeline`. The pipeline's filter
    /// applies on top of the body's own.
    ///
    /// # Errors
    /// As for `test_move`.
    pub fn test_move_in(
        &self,
        queries: &QueryPipeline,
        from: Coordinates,
        motion: Coordinates,
    ) -> Result<Option<SlideCollision>, Error> {
        let (displacement, position) =
            (self.checked_motion(motion)?, self.config.space.point_to_world(from.checked("from")?));
        let (view, state) = self.view(queries)?;
        self.collide(&view, &mut BodyState { position, ..state }, displacement)
    }

    /// Snaps to a floor within the snap length, whatever the velocity, and returns whether the
    /// character is then on a floor. A floating one never is.
    ///
    /// # Errors
    /// A presence body that cannot move.
    pub fn apply_floor_snap<'w>(&mut self, world: impl Into<WorldMut<'w>>) -> Result<bool, Error> {
        self.snap_in(world.into())
    }

    fn snap_in(&mut self, mut world: WorldMut) -> Result<bool, Error> {
        let state = self.settle_in(&mut world)?;
        let walk = &self.config.walk;
        let (mut snapped, mut velocity) = (state, self.config.space.vector_to_world(self.velocity));
        self.look(&View::of(&world), &state, |slider, frame| {
            let ground = depenetrate(slider, None).ground;
            let stay =
                Travelled { from: slider.position, desired: DVec::ZERO, reach: walk.snap_depth() };
            let floor = settle(slider, walk, None, &ground, &stay);
            snapped.position = slider.position - frame.displacement;
            snapped.contacts.stand_on(floor.as_ref(), &slider.rules);
            snapped.contacts.shift(-to_real(frame.displacement));
            snapped.contacts.time_since_floor = Some(0.0);
            snapped.contacts.is_on_one_way = floor
                .is_some_and(|floor| self.config.is_one_way(world.colliders, floor.tag.collider));
            if let Some(floor) = floor.filter(|_| frame.ridden().is_none()) {
                velocity = board_by_snap(slider, &self.config, &mut snapped, &floor, velocity);
            }
        })?;
        if snapped.contacts.floor.is_some() {
            self.velocity = self.config.space.vector_from_world(velocity);
            self.commit(&mut world, snapped);
            self.end_launch();
        } else {
            self.state.contacts.leave_floor();
        }
        Ok(snapped.contacts.floor.is_some())
    }

    /// Lets the character fall through the one-way platform that it stands on, and any that carry its
    /// surface on, from the next move. It lands on the next one below, and a jump calls it off. On
    /// solid ground or in the air, this does nothing.
    pub fn drop_through(&mut self) {
        self.state.drop.is_asked |= self.state.contacts.floor.is_some();
    }
}
