//! Moves and changes that are not a whole tick.

use super::character::CharacterBody;
use super::geometry::DVec;
use super::getters::SlideCollision;
use super::phases::{Carrier, Depenetration, Outset, Setup, free, free_and_probe, start_move};
use super::presence::checked_presence;
use super::rapier::prelude::*;
use super::space::{self, Coordinates};
use super::state::BodyState;
use super::world::{Clock, OwnColliders, WorldContact, WorldMut, WorldSlider};
use crate::slide::{GroundContacts, Hit, Maths, Travelled, snap};
use crate::{Error, error};

/// A world that is only asked, and the step that it will make next.
pub(crate) struct View<'a> {
    pub queries: QueryPipeline<'a>,
    coming: Clock,
}

impl<'a> View<'a> {
    pub fn of(world: &'a WorldMut) -> Self {
        Self { queries: world.queries(), coming: Clock::new(0.0, world.params) }
    }
}

impl CharacterBody {
    /// Checks the presence body, and has the world's queries ready.
    pub(crate) fn settle_in(&self, world: &mut WorldMut) -> Result<BodyState, Error> {
        let state = self.state_at(checked_presence(self.handle, world.bodies, world.colliders)?)?;
        world.list_new_colliders();
        Ok(state)
    }

    /// Checks the presence body in a world that lends no parameters, whose steps stay as they were.
    pub(crate) fn view<'a>(
        &self,
        queries: &QueryPipeline<'a>,
    ) -> Result<(View<'a>, BodyState), Error> {
        let state =
            self.state_at(checked_presence(self.handle, queries.bodies, queries.colliders)?)?;
        Ok((
            View { queries: *queries, coming: Clock { dt: 0.0, ..Clock::alike(state.world_dt) } },
            state,
        ))
    }

    /// Lends `run` a move of `own_colliders`, or else of the body's own, that nothing hears of and in which no
    /// time passes. It starts `outset.carry` from where `state` says, at one instant with the world.
    pub(crate) fn look<R: Default>(
        &self,
        view: &View,
        own_colliders: Option<OwnColliders>,
        state: &BodyState,
        mut run: impl FnMut(&mut WorldSlider, &Outset) -> R,
    ) -> Result<R, Error> {
        let mut result = R::default();
        self.look_with(view, own_colliders, state, &mut |slider, outset| {
            result = run(slider, outset)
        })?;
        Ok(result)
    }

    /// Not generic, so that the start of a move is compiled once for all callers.
    fn look_with(
        &self,
        View { queries, coming }: &View,
        own_colliders: Option<OwnColliders>,
        state: &BodyState,
        run: &mut dyn FnMut(&mut WorldSlider, &Outset),
    ) -> Result<(), Error> {
        let presence = &queries.bodies[self.handle];
        let clock = Clock {
            elapsed: 0.0,
            world_dt: if state.is_ahead_of(presence) { coming.world_dt } else { 0.0 },
            ..*coming
        };
        let own_colliders =
            own_colliders.unwrap_or_else(|| self.own_colliders(presence, queries.colliders, state));
        let accepts = |contact: &WorldContact| self.accepts(contact);
        let setup = Setup {
            carrier: Carrier::Looking { anchor: state.anchor.as_ref() },
            ..self.setup(queries, own_colliders, state, clock, &accepts)
        };
        start_move(setup, &mut |_| {}, run)
    }

    pub(crate) fn commit(&mut self, world: &mut WorldMut, state: BodyState) {
        // With no `move_and_slide` to tell whether steps come at all, earlier moves are made at once.
        let presence = &world.bodies[self.handle];
        if !state.is_ahead_of(presence)
            && presence.translation() != presence.next_position().translation
        {
            world.place(self.handle, *presence.next_position());
        }
        self.state = BodyState { position: self.space.project_point(state.position), ..state };
        self.sync_presence(world.bodies, world.colliders);
        self.relist_if_far(world.bodies[self.handle].translation(), world);
        self.listen_around(world);
    }

    fn checked_motion(&self, motion: Coordinates) -> Result<DVec, Error> {
        let motion = self.space.vector_to_world(motion.checked("motion")?);
        error::reach("motion", motion.length(), self.config.skin).map(|_| motion)
    }

    /// Takes `state` out of any overlap and along `motion`, and returns what stopped it.
    fn collide(
        &self,
        view: &View,
        state: &mut BodyState,
        motion: DVec,
    ) -> Result<Option<SlideCollision>, Error> {
        let (hit, travel, dropped) = self.look(view, None, state, |slider, outset| {
            let start = slider.position;
            let hit = match free(slider) {
                Depenetration::Buried(contact) => Some(Hit::new(0.0, contact)),
                _ => slider.advance(motion),
            };
            let has_landed = hit.is_some_and(|hit| slider.rules.is_floor(&hit.contact));
            let dropped = outset.dropped.filter(|_| !has_landed && !slider.rules.is_rising(motion));
            (hit, slider.position - start, dropped)
        })?;
        state.position += travel;
        state.note_drop(dropped, state.dropped.map_or(0.0, |last| last.rise));
        Ok(hit.map(|hit| self.collision(&hit.contact, travel, motion * (1.0 - hit.fraction))))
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
        let position = self.space.point_to_world(from.checked("from")?);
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
            (self.checked_motion(motion)?, self.space.point_to_world(from.checked("from")?));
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
        let (mut snapped, mut velocity) = (state, self.space.vector_to_world(self.velocity));
        self.look(&View::of(&world), None, &state, |slider, outset| {
            let mut ground = GroundContacts::none();
            free_and_probe(slider, &mut ground);
            let horizontal_motion =
                Travelled { from: slider.position, desired: DVec::ZERO, reach: walk.snap_depth() };
            let floor = snap::settle(slider, walk, None, &ground, &horizontal_motion);
            snapped.stand_on(floor.as_ref(), &slider.rules);
            snapped.position = slider.position - outset.carry;
            snapped
                .foothold
                .iter_mut()
                .for_each(|foothold| foothold.point -= super::dim::to_real(outset.carry));
            snapped.time_since_floor = Some(0.0);
            if outset.ridden().is_none() {
                self.board_by_snap(slider.sweep, &mut snapped, floor.as_ref(), &mut velocity);
            }
        })?;
        if snapped.floor.is_some() {
            self.velocity = self.space.vector_from_world(velocity);
            self.commit(&mut world, snapped);
        }
        Ok(snapped.floor.is_some())
    }

    /// Lets the character fall through the one-way platform that it stands on, and any that carry its
    /// surface on, from the next move. It lands on the next one below, and a jump calls it off. On
    /// solid ground or in the air, this does nothing.
    pub fn drop_through(&mut self) {
        self.state.is_dropping |= self.state.floor.is_some();
    }
}
