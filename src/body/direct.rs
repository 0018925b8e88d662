//! Moves and changes that are not a whole tick.

use super::geometry::Wide;
use super::glue::{
    Bearing, Clock, Members, Outset, Plight, Setup, WorldContact, WorldMut, WorldSlider, free,
    free_and_feel, start_move,
};
use super::memory::Memory;
use super::rapier::prelude::*;
use super::space::{self, Coordinates};
use super::{CharacterBody, SlideCollision, presence};
use crate::slide::footing::Footing;
use crate::slide::snap::{self, Stride};
use crate::slide::vector::Maths;
use crate::{Error, Hit, error};

/// A world that is only asked, and the step that it will make next.
pub(super) struct View<'a> {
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
    pub(super) fn settle_in(&self, world: &mut WorldMut) -> Result<Memory, Error> {
        let memory =
            self.memory_at(presence::checked(self.handle, world.bodies, world.colliders)?)?;
        world.list_new_colliders();
        Ok(memory)
    }

    /// Checks the presence body in a world that lends no parameters, whose steps stay as they were.
    pub(super) fn view<'a>(
        &self,
        queries: &QueryPipeline<'a>,
    ) -> Result<(View<'a>, Memory), Error> {
        let memory =
            self.memory_at(presence::checked(self.handle, queries.bodies, queries.colliders)?)?;
        Ok((
            View { queries: *queries, coming: Clock { dt: 0.0, ..Clock::alike(memory.world_dt) } },
            memory,
        ))
    }

    /// Lends `run` a move of `members`, or else of the body's own, that nothing hears of and in which no
    /// time passes. It starts `outset.carry` from where `memory` says, at one instant with the world.
    pub(super) fn look<R: Default>(
        &self,
        view: &View,
        members: Option<Members>,
        memory: &Memory,
        mut run: impl FnMut(&mut WorldSlider, &Outset) -> R,
    ) -> Result<R, Error> {
        let mut result = R::default();
        self.look_with(view, members, memory, &mut |slider, outset| result = run(slider, outset))?;
        Ok(result)
    }

    /// Not generic, so that the start of a move is compiled once for all callers.
    fn look_with(
        &self,
        View { queries, coming }: &View,
        members: Option<Members>,
        memory: &Memory,
        run: &mut dyn FnMut(&mut WorldSlider, &Outset),
    ) -> Result<(), Error> {
        let presence = &queries.bodies[self.handle];
        let clock = Clock {
            elapsed: 0.0,
            world_dt: if memory.is_ahead_of(presence) { coming.world_dt } else { 0.0 },
            ..*coming
        };
        let members = members.unwrap_or_else(|| self.members(presence, queries.colliders, memory));
        let accepts = |contact: &WorldContact| self.accepts(contact);
        let setup = Setup {
            bearing: Bearing::Looking { anchor: memory.anchor.as_ref() },
            ..self.setup(queries, members, memory, clock, &accepts)
        };
        start_move(setup, &mut |_| {}, run)
    }

    pub(super) fn commit(&mut self, world: &mut WorldMut, memory: Memory) {
        // With no `move_and_slide` to tell whether steps come at all, earlier moves are made at once.
        let presence = &world.bodies[self.handle];
        if !memory.is_ahead_of(presence)
            && presence.translation() != presence.next_position().translation
        {
            world.place(self.handle, *presence.next_position());
        }
        self.memory = Memory { position: self.space.project_point(memory.position), ..memory };
        self.sync_presence(world.bodies, world.colliders);
        self.relist_if_far(world.bodies[self.handle].translation(), world);
        self.listen_around(world);
    }

    fn checked_motion(&self, motion: Coordinates) -> Result<Wide, Error> {
        let motion = self.space.vector_to_world(motion.checked("motion")?);
        error::reach("motion", motion.length(), self.limits.skin).map(|_| motion)
    }

    /// Takes `memory` out of any overlap and along `way`, and returns what stopped it.
    fn collide(
        &self,
        view: &View,
        memory: &mut Memory,
        way: Wide,
    ) -> Result<Option<SlideCollision>, Error> {
        let (hit, travel, dropped) = self.look(view, None, memory, |slider, outset| {
            let start = slider.position;
            let hit = match free(slider) {
                Plight::Buried(contact) => Some(Hit::new(0.0, contact)),
                _ => slider.advance(way),
            };
            let has_landed = hit.is_some_and(|hit| slider.rules.is_floor(&hit.contact));
            let dropped = outset.dropped.filter(|_| !has_landed && !slider.rules.is_rising(way));
            (hit, slider.position - start, dropped)
        })?;
        memory.position += travel;
        memory.note_drop(dropped, memory.dropped.map_or(0.0, |last| last.rise));
        Ok(hit.map(|hit| self.collision(&hit.contact, travel, way * (1.0 - hit.fraction))))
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
        let (mut world, way) = (world.into(), self.checked_motion(motion)?);
        let mut memory = self.settle_in(&mut world)?;
        let collision = self.collide(&View::of(&world), &mut memory, way)?;
        self.commit(&mut world, memory);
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
        let (mut world, way) = (world.into(), self.checked_motion(motion)?);
        let position = self.space.point_to_world(from.checked("from")?);
        let mut memory = Memory { position, ..self.settle_in(&mut world)? };
        self.collide(&View::of(&world), &mut memory, way)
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
        let (way, position) =
            (self.checked_motion(motion)?, self.space.point_to_world(from.checked("from")?));
        let (view, memory) = self.view(queries)?;
        self.collide(&view, &mut Memory { position, ..memory }, way)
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
        let memory = self.settle_in(&mut world)?;
        let gait = &self.limits.gait;
        let (mut snapped, mut velocity) = (memory, self.space.vector_to_world(self.velocity));
        self.look(&View::of(&world), None, &memory, |slider, outset| {
            let mut footing = Footing::none();
            free_and_feel(slider, &mut footing);
            let stride =
                Stride { from: slider.position, wish: Wide::ZERO, reach: gait.snap_depth() };
            let floor = snap::settle(slider, gait, None, &footing, &stride);
            snapped.stand_on(floor.as_ref(), &slider.rules);
            snapped.position = slider.position - outset.carry;
            snapped
                .foothold
                .iter_mut()
                .for_each(|foothold| foothold.point -= super::dim::narrow(outset.carry));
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
        self.memory.is_dropping |= self.memory.floor.is_some();
    }
}
