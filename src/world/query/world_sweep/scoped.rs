//! The sweep as the core takes it: with the usual scope, or with another one.

use super::filter::Scope;
use super::obstacle::{Tag, WorldCollision, WorldContact};
use super::prelude::*;
use super::sweep::WorldSweep;
use super::trace::Traced;
use crate::slide::{Cast, Hit, NormalConstraint, Rules, Slider, Sweep};

/// A move in progress through a Rapier world.
pub(crate) type WorldSlider<'m, 's> = Slider<'m, DVec, WorldSweep<'s>>;
/// A part of one, whose casts and contacts have a scope of their own. It does not walk, so it needs no rays.
pub(crate) type ScopedSlider<'m, 'w, 's> = Slider<'m, DVec, ScopedSweep<'w, 's>>;

pub(crate) struct ScopedSweep<'w, 's> {
    pub world: &'w mut WorldSweep<'s>,
    pub scope: Scope<'w>,
}

impl<'m, 's> WorldSweep<'s> {
    /// Begins the move, where the mover is. See [`Rules`] for the arguments.
    #[inline(always)]
    pub fn begin_move(&'m mut self, floor_cos: f64, max_slides: u32) -> WorldSlider<'m, 's> {
        let (filter, position) = (self.filter(), self.prediction().origin);
        let constraint = filter.plane.map(NormalConstraint::Plane);
        let rules = Rules { up: filter.up, skin: filter.skin, floor_cos, max_slides, constraint };
        let collisions = std::mem::take(&mut self.buffers.collisions);
        Slider::new(self, rules, position).with_buffer(collisions)
    }

    /// Ends a move, and lends the surfaces that it met, and its trace.
    ///
    /// # Errors
    /// It was near too many pieces, so its results mean nothing.
    #[inline(always)]
    pub fn end_move<'r>(
        slider: &'r mut WorldSlider<'m, 's>,
    ) -> Result<(&'r [WorldCollision], &'r [Traced]), Error> {
        let (has_given_up, buffers) = (slider.sweep.has_given_up(), &mut *slider.sweep.buffers);
        buffers.collisions = std::mem::take(&mut slider.collisions);
        if has_given_up {
            Err(Error::TooManyPieces)
        } else {
            Ok((&buffers.collisions, &buffers.trace))
        }
    }

    /// Runs a `part` of a move with another `scope`.
    pub fn in_scope<R>(
        slider: &mut WorldSlider<'m, 's>,
        scope: Scope,
        part: impl FnOnce(&mut ScopedSlider<'_, '_, 's>) -> R,
    ) -> R {
        let sweep = &mut ScopedSweep { world: slider.sweep, scope };
        let mut scoped = Slider::new(sweep, slider.rules, slider.position);
        (scoped.collisions, scoped.last_motion) =
            (std::mem::take(&mut slider.collisions), slider.last_motion);
        let result = part(&mut scoped);
        (slider.position, slider.last_motion, slider.collisions) =
            (scoped.position, scoped.last_motion, scoped.collisions);
        result
    }
}

impl Sweep<DVec> for WorldSweep<'_> {
    type Tag = Tag;

    fn cast(&mut self, cast: &Cast<DVec>) -> Option<Hit<DVec, Tag>> {
        self.cast_in(&Scope::USUAL, cast)
    }

    fn contacts(&mut self, position: DVec, reach: f64, visit: &mut dyn FnMut(&WorldContact)) {
        self.contacts_in(&Scope::USUAL, position, reach, visit);
    }

    fn cast_ray(&mut self, from: DVec, ray: DVec) -> Option<(f64, DVec)> {
        self.ground_ray(from, ray)
    }
}

impl Sweep<DVec> for ScopedSweep<'_, '_> {
    type Tag = Tag;

    fn cast(&mut self, cast: &Cast<DVec>) -> Option<Hit<DVec, Tag>> {
        self.world.cast_in(&self.scope, cast)
    }

    fn contacts(&mut self, position: DVec, reach: f64, visit: &mut dyn FnMut(&WorldContact)) {
        self.world.contacts_in(&self.scope, position, reach, visit);
    }
}
