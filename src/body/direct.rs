//! Moves and changes that are not a whole tick.

use super::dim::widen;
use super::geometry::Wide;
use super::glue::{
    Bearing, Clock, Members, Outset, Plight, Setup, SweptShape, WorldContact, WorldMut,
    WorldSlider, free, free_and_feel, start_move,
};
use super::memory::Memory;
use super::rapier::prelude::*;
use super::space::{self, Coordinates};
use super::{CharacterBody, SlideCollision, groups, presence};
use crate::slide::footing::Footing;
use crate::slide::snap::{self, Stride};
use crate::slide::tolerance::depth;
use crate::slide::vector::Maths;
use crate::{Error, Hit, error};

/// A new shape has room if it leaves this share of the skin. The next move restores the rest.
const LEAST_ROOM: f64 = 0.1;
/// Contacts of two shapes whose normals agree to this cosine are with one side of a collider.
const SAME_SIDE: f64 = 0.9;

impl CharacterBody {
    /// Checks the presence body, and has the world's queries ready.
    pub(super) fn settle_in(&self, world: &mut WorldMut) -> Result<Memory, Error> {
        let memory =
            self.memory_at(presence::checked(self.handle, world.bodies, world.colliders)?)?;
        world.list_new_colliders();
        Ok(memory)
    }

    /// Lends `run` a move of `members`, or else of the body's own, that nothing hears of and in which no
    /// time passes. It starts `outset.carry` from where `memory` says, at one instant with the world.
    pub(super) fn look<R>(
        &self,
        world: &WorldMut,
        members: Option<Members>,
        memory: &Memory,
        run: impl FnOnce(&mut WorldSlider, &Outset) -> R,
    ) -> Result<R, Error> {
        let (queries, presence) = (world.queries(), &world.bodies[self.handle]);
        let coming = Clock::new(0.0, world.params);
        let clock = Clock {
            elapsed: 0.0,
            world_dt: if memory.is_ahead_of(presence) { coming.world_dt } else { 0.0 },
            ..coming
        };
        let members = members.unwrap_or_else(|| self.members(presence, world.colliders, memory));
        let accepts = |contact: &WorldContact| self.accepts(contact);
        let setup = Setup {
            bearing: Bearing::Looking { anchor: memory.anchor.as_ref() },
            ..self.setup(&queries, members, memory, clock, &accepts)
        };
        start_move(setup, &mut |_| {}, run)
    }

    fn commit(&mut self, world: &mut WorldMut, memory: Memory) {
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
    }

    fn checked_motion(&self, motion: Coordinates) -> Result<Wide, Error> {
        let motion = self.space.vector_to_world(motion.checked("motion")?);
        error::reach("motion", motion.length(), self.limits.skin).map(|_| motion)
    }

    /// Takes `memory` out of any overlap and along `way`, and returns what stopped it.
    fn collide(
        &self,
        world: &WorldMut,
        memory: &mut Memory,
        way: Wide,
    ) -> Result<Option<SlideCollision>, Error> {
        let (hit, travel, dropped) = self.look(world, None, memory, |slider, outset| {
            let start = slider.position;
            let hit = match free(slider) {
                Plight::Buried(contact) => Some(Hit::new(0.0, contact)),
                _ => slider.advance(way),
            };
            let has_landed = hit.is_some_and(|hit| slider.rules.is_floor(hit.contact.normal));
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
    /// let hit = player.move_and_collide(&mut world, Coordinates::Y * -2.0)?.unwrap();
    /// assert_eq!(hit.normal, Coordinates::Y);
    /// # Ok::<(), rapier_slide::Error>(())
    /// ```
    pub fn move_and_collide<'w>(
        &mut self,
        world: impl Into<WorldMut<'w>>,
        motion: Coordinates,
    ) -> Result<Option<SlideCollision>, Error> {
        let (mut world, way) = (world.into(), self.checked_motion(motion)?);
        let mut memory = self.settle_in(&mut world)?;
        let collision = self.collide(&world, &mut memory, way)?;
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
    /// let ahead = player.translation() + Coordinates::X;
    /// let has_ground_ahead = player.test_move(&mut world, ahead, Coordinates::Y * -0.5)?.is_some();
    /// assert!(has_ground_ahead);
    /// # Ok::<(), rapier_slide::Error>(())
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
        self.collide(&world, &mut memory, way)
    }

    /// Snaps to a floor within the snap length, whatever the velocity, and returns whether the
    /// character is then on a floor. A floating one never is.
    ///
    /// # Errors
    /// A presence body that cannot move.
    pub fn apply_floor_snap<'w>(&mut self, world: impl Into<WorldMut<'w>>) -> Result<bool, Error> {
        let mut world = world.into();
        let memory = self.settle_in(&mut world)?;
        let gait = &self.limits.gait;
        let (mut snapped, mut velocity) = (memory, self.space.vector_to_world(self.velocity));
        self.look(&world, None, &memory, |slider, outset| {
            let mut footing = Footing::NONE;
            free_and_feel(slider, &mut footing);
            let stride =
                Stride { from: slider.position, wish: Wide::ZERO, reach: gait.snap_depth() };
            let floor = snap::settle(slider, gait, None, &footing, &stride);
            snapped.stand_on(floor.as_ref(), &slider.rules);
            snapped.position = slider.position - outset.carry;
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

    /// Swaps the shape, to crouch or stand up. A walking character's feet stay where they are, so
    /// its origin moves; a floating one keeps its origin.
    ///
    /// # Errors
    /// [`Error::NoRoom`] if the shape does not fit. Also a shape that cannot be swept, a body with
    /// several solid colliders, or a presence body that cannot move.
    ///
    /// # Example
    #[doc = space::example!(character)]
    /// player.set_shape(&mut world, SharedShape::capsule_y(0.1, 0.4))?;
    /// assert!((player.translation().y - 0.52).abs() < 1e-5);
    /// let stood_up = player.set_shape(&mut world, SharedShape::capsule_y(0.5, 0.4)).is_ok();
    /// assert!(stood_up);
    /// # Ok::<(), rapier_slide::Error>(())
    /// ```
    #[doc(alias = "crouch", alias = "SetShape")]
    pub fn set_shape<'w>(
        &mut self,
        world: impl Into<WorldMut<'w>>,
        shape: SharedShape,
    ) -> Result<(), Error> {
        let mut world = world.into();
        Members::check_solid(&*shape)?;
        let mut memory = self.settle_in(&mut world)?;
        let mut solids = groups::solids(&world.bodies[self.handle], world.colliders);
        let (Some((handle, collider)), None) = (solids.next(), solids.next()) else {
            return Err(Error::SeveralColliders);
        };
        drop(solids);
        let offset = collider.position_wrt_parent().copied().unwrap_or_default();
        let mut swept = Members::lone(&*shape, offset, world.colliders, memory.rotation);
        swept.groups = super::glue::MemberGroups::Given(if self.groups.are_ours {
            self.masks().collision_groups()
        } else {
            collider.collision_groups()
        });
        let rise = self.rise_to_fit(&world, swept, &memory)?;

        world.colliders[handle].set_shape(shape);
        memory.position += rise;
        memory.previous_position += rise;
        // At once: as a motion, it would strike dynamic bodies like a jump.
        let now = world.bodies[self.handle].position().append_translation(super::dim::narrow(rise));
        if memory.is_ahead_of(&world.bodies[self.handle]) {
            memory.unstepped.iter_mut().for_each(|unstepped| unstepped.presence = now.translation);
        }
        world.place(self.handle, now);
        self.commit(&mut world, memory);
        world.relist(self.handle);
        Ok(())
    }

    /// How far the origin must move for `swept` to stand where the body does.
    fn rise_to_fit(
        &self,
        world: &WorldMut,
        swept: Members,
        memory: &Memory,
    ) -> Result<Wide, Error> {
        let (up, skin) = (self.limits.up, self.limits.skin);
        // Dynamic bodies take up room too, as they do for a body that has just been spawned.
        let memory = &Memory { has_moved: false, ..*memory };
        let touches = |slider: &mut WorldSlider, at: Wide| {
            let mut found = Vec::<WorldContact>::new();
            slider.touching(at, |contact| found.push(*contact));
            found
        };
        let floor_normal = memory.floor.map_or(up, |floor| widen(floor.normal).normalize());
        let feet = |shape: &SweptShape| {
            [up, floor_normal]
                .map(|normal| shape.extent(-normal) / normal.dot(up).max(depth::SLACK))
        };
        let (old_feet, before) = self.look(world, None, memory, |slider, _| {
            slider.sweep.show_entered_tops();
            (feet(slider.sweep.shape()), touches(slider, slider.position))
        })?;
        self.look(world, Some(swept), memory, |slider, _| {
            slider.sweep.show_entered_tops();
            let new_feet = feet(slider.sweep.shape());
            let fits = |contact: &WorldContact| {
                let is_no_worse = |old: &WorldContact| {
                    old.tag.collider == contact.tag.collider
                        && old.normal.dot(contact.normal) > SAME_SIDE
                        && contact.gap >= old.gap - depth::SLACK * skin
                };
                let was_entered = |old: &WorldContact| {
                    old.gap < 0.0
                        && old.tag.collider == contact.tag.collider
                        && old.tag.subshapes[0] == contact.tag.subshapes[0]
                };
                !contact.pushes
                    || self.is_one_way(world.colliders, contact.tag.collider)
                        && before.iter().any(was_entered)
                    || contact.gap >= LEAST_ROOM * skin
                    || before.iter().any(is_no_worse)
            };
            // A wider shape stands higher on a slope.
            let rise = |index: usize| {
                if self.limits.walks {
                    up * (new_feet[index] - old_feet[index])
                } else {
                    Wide::ZERO
                }
            };
            let mut rises = [0, 1].map(rise).into_iter();
            rises.find(|&rise| touches(slider, slider.position + rise).iter().all(fits))
        })?
        .ok_or(Error::NoRoom)
    }
}
