//! Moves and changes that are not a whole tick.

use super::dim::widen;
use super::geometry::Wide;
use super::glue::{Scene, SweptShape, WorldContact, WorldMut};
use super::rapier::prelude::*;
use super::space::{self, Coordinates};
use super::state::Memory;
use super::tick::{BodySlider, Tick};
use super::{CharacterBody, SlideCollision, presence};
use crate::slide::footing::Footing;
use crate::slide::recover::recover;
use crate::slide::snap::{self, Stride};
use crate::slide::tolerance::depth;
use crate::slide::vector::Maths;
use crate::{Error, MotionMode, error};

/// A new shape has room if it leaves this share of the skin. The next move restores the rest.
const LEAST_ROOM: f64 = 0.1;

impl CharacterBody {
    /// Checks the presence body, and has the world's queries ready.
    fn settle_in(&self, world: &mut WorldMut) -> Result<Memory, Error> {
        let mut memory =
            self.memory_at(presence::checked(self.handle, world.bodies, world.colliders)?)?;
        memory.census = world.list_new_colliders(memory.census);
        Ok(memory)
    }

    /// Lends `run` a move of `swept`, or else of the body's own shape, that nothing hears of.
    fn probe<R>(
        &self,
        world: &WorldMut,
        swept: Option<SweptShape>,
        memory: &Memory,
        run: impl FnOnce(&mut BodySlider) -> R,
    ) -> Result<R, Error> {
        let own = SweptShape::attached(
            world.bodies[self.handle].colliders(),
            world.colliders,
            memory.rotation,
        );
        let tick = Tick {
            velocity: Wide::ZERO,
            gravity: world.gravity,
            dt: 0.0,
            world_dt: f64::from(world.params.dt).max(0.0),
        };
        self.in_motion(
            &world.queries(),
            &swept.unwrap_or(own),
            &memory.into(),
            &tick,
            &mut Vec::new(),
            run,
        )
    }

    fn commit(&mut self, world: &mut WorldMut, memory: Memory) {
        self.memory = Memory { position: self.space.project_point(memory.position), ..memory };
        self.sync_presence(world.bodies, world.colliders);
        self.relist_if_far(world);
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
        let start = memory.position;
        let (hit, end) = self.probe(world, None, memory, |slider| {
            recover(slider);
            (slider.advance(way), slider.position)
        })?;
        memory.position = end;
        Ok(hit.map(|hit| self.collision(&hit.contact, end - start, way * (1.0 - hit.fraction))))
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
        let mut snapped = memory;
        self.probe(&world, None, &memory, |slider| {
            let mut footing = Footing::NONE;
            footing.recover_and_feel(slider);
            let stride =
                Stride { from: slider.position, wish: Wide::ZERO, reach: gait.snap_depth() };
            let floor = snap::settle(slider, gait, None, &footing, &stride);
            snapped.stand_on(floor.as_ref(), &slider.rules);
            (snapped.position, snapped.time_since_floor) = (slider.position, Some(0.0));
        })?;
        if snapped.floor.is_some() {
            self.commit(&mut world, snapped);
        }
        Ok(snapped.floor.is_some())
    }

    /// Lets the character fall through the one-way platform that it stands on, and any that are
    /// level with it, from the next move on. It lands on the next one below. On solid ground or in
    /// the air, this does nothing.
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
        SweptShape::check_solid(&*shape)?;
        let mut memory = self.settle_in(&mut world)?;
        let mut solids = presence::solids(&world.bodies[self.handle], world.colliders);
        let (Some((handle, collider)), None) = (solids.next(), solids.next()) else {
            return Err(Error::SeveralColliders);
        };
        drop(solids);
        let offset = collider.position_wrt_parent().copied().unwrap_or_default();
        let swept = SweptShape::lone(&*shape, offset, world.colliders, memory.rotation);
        let rise = self.rise_to_fit(&world, swept, &memory)?;

        world.colliders[handle].set_shape(shape);
        memory.position += rise;
        memory.previous_position += rise;
        // At once: as a motion, it would strike dynamic bodies like a jump.
        let now = world.bodies[self.handle].position().append_translation(super::dim::narrow(rise));
        world.place(self.handle, now);
        self.commit(&mut world, memory);
        world.relist(self.handle);
        Ok(())
    }

    /// How far the origin must move for `swept` to stand where the body does.
    fn rise_to_fit(
        &self,
        world: &WorldMut,
        swept: SweptShape,
        memory: &Memory,
    ) -> Result<Wide, Error> {
        let (up, skin) = (self.limits.up, self.limits.skin);
        // Dynamic bodies take up room too, as they do for a body that has just been spawned.
        let memory = &Memory { has_moved: false, ..*memory };
        let touches = |slider: &mut BodySlider, at: Wide| {
            let mut found = Vec::<WorldContact>::new();
            slider.touching(at, |touch| found.push(*touch));
            found
        };
        let floor_normal = memory.floor.map_or(up, |floor| widen(floor.normal).normalize());
        let feet = |scene: &Scene| {
            [up, floor_normal]
                .map(|normal| scene.extent(-normal) / normal.dot(up).max(depth::SLACK))
        };
        let (old_feet, before) = self.probe(world, None, memory, |slider| {
            (feet(slider.sweep), touches(slider, memory.position))
        })?;
        self.probe(world, Some(swept), memory, |slider| {
            let new_feet = feet(slider.sweep);
            let fits = |touch: &WorldContact| {
                let is_no_worse = |old: &WorldContact| {
                    old.tag.collider == touch.tag.collider
                        && old.normal.dot(touch.normal) > 0.9
                        && touch.gap >= old.gap - depth::SLACK * skin
                };
                touch.gap >= LEAST_ROOM * skin || before.iter().any(is_no_worse)
            };
            let walks = f64::from(u8::from(self.settings.motion_mode == MotionMode::Grounded));
            // A wider shape stands higher on a slope.
            let mut rises =
                [0, 1].map(|index| up * (new_feet[index] - old_feet[index]) * walks).into_iter();
            rises.find(|&rise| touches(slider, memory.position + rise).iter().all(fits))
        })?
        .ok_or(Error::NoRoom)
    }
}
