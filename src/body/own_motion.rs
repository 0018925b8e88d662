//! The character's own part of a move: walking or floating, and what that leaves of its velocity.

use super::CharacterBody;
use super::geometry::Wide;
use super::glue::{Kind, Tag, WorldContact, WorldSlider};
use super::memory::{Memory, Spot};
use super::rapier::prelude::*;
use crate::slide::aids::Aids;
use crate::slide::footing::{Footing, Stance};
use crate::slide::glide::{Glide, NudgedGlide};
use crate::slide::grounded::Grounded;
use crate::slide::support;
use std::cell::Cell;

/// The last wall and ceiling that a move has met.
#[derive(Default)]
pub(super) struct Met {
    pub wall: Cell<Option<Spot>>,
    pub ceiling: Cell<Option<Spot>>,
}

/// The character's own part of a move, in the frame that it is in.
pub(super) struct OwnMotion<'a> {
    pub wish: Wide,
    /// Becomes what the move leaves of it.
    pub velocity: Wide,
    /// The velocity of that frame.
    pub frame: Wide,
    pub met: &'a Met,
}

pub(super) type Feet = Footing<Wide, Tag>;

impl CharacterBody {
    /// Slides, steps and snaps, and finds the `floor`.
    #[inline(always)]
    pub(super) fn walk(
        &self,
        slider: &mut WorldSlider,
        (footing, mut stance): (&mut Feet, Stance),
        (before, after): (&Memory, &mut Memory),
        own: &mut OwnMotion,
        floor: &mut Option<WorldContact>,
    ) {
        let (from, shape) = (slider.position, slider.sweep.shape());
        let slip = self.begin_slip(before, &mut own.wish, &own.velocity, slider);
        let run = self
            .limits
            .gait
            .keeps_momentum
            .then(|| self.begin_run(slider, before, footing, &mut stance, own));
        let start =
            footing.floor.as_ref().or(footing.edge.as_ref()).filter(|_| stance != Stance::Air);
        let start = start.map(|floor| (support::tread(&slider.rules, floor), floor.is_edge()));

        let (extent, aids);
        let mut walked = Grounded::new(&self.limits.gait);
        if self.limits.has_aids {
            extent = |way| shape.extent(way);
            aids = self.aids(&extent, before.walked_off);
            walked.use_aids(&aids, from.dot(self.limits.up));
        }
        walked.run(slider, footing, stance, own.wish);
        own.velocity = self.past_moving(slider, own, walked.floor.is_some(), |velocity| {
            walked.velocity(&slider.rules, velocity)
        });
        if let Some(run) = run {
            after.momentum.lift = run.end(slider, &mut walked, &mut own.velocity) as Real;
        }

        let stairs = start.zip(walked.floor.as_ref()).and_then(|(start, end)| {
            support::stair_height(&slider.rules, start, end, slider.position - from)
        });
        after.stepped = stairs.unwrap_or(walked.stepped) as Real;
        after.walked_off =
            walked.walked_off(slider.position.dot(self.limits.up)).map(|depth| depth as Real);
        *floor = walked.floor;
        if let Some(slip) = slip {
            after.slip =
                slip.end(slider, floor.as_ref(), own.met.wall.get().is_some(), &mut own.velocity);
        }
    }

    #[inline(never)]
    pub(super) fn float(&self, slider: &mut WorldSlider, own: &mut OwnMotion) {
        let shape = slider.sweep.shape();
        let extent = |way| shape.extent(way);
        let aids = self.aids(&extent, None);
        let mut glide = Glide::new(self.settings.wall_cancels_velocity)
            .stopping_within(self.limits.head_on_cos);
        slider.slide(own.wish, self.settings.max_slides, &mut NudgedGlide::new(&mut glide, &aids));
        own.velocity = self.past_moving(slider, own, false, |velocity| glide.velocity(velocity));
    }

    fn aids<'a>(
        &self,
        extent: &'a dyn Fn(Wide) -> f64,
        walked_off: Option<Real>,
    ) -> Aids<'a, Wide> {
        let settings = &self.settings;
        Aids {
            extent,
            axes: Wide::AXES.map(|axis| self.space.project(axis)),
            ledge: settings.stays_on_ledges.map(f64::from),
            walked_off: walked_off.map(f64::from),
            corner: settings.corner_correction.into(),
            steps_in_air: settings.steps_in_air && settings.step_height > 0.0,
        }
    }

    /// What `clip` leaves of the velocity, if the wall and ceiling that were met move in the frame.
    /// They take only the relative part, and a ceiling that comes down hands over its speed.
    #[inline(always)]
    fn past_moving(
        &self,
        slider: &WorldSlider,
        own: &OwnMotion,
        lands: bool,
        clip: impl Fn(Wide) -> Wide,
    ) -> Wide {
        let OwnMotion { velocity, frame, met, .. } = *own;
        let closing = |contact: &Spot| {
            let own = slider.sweep.velocity_at(contact.collider, contact.point);
            (self.space.project(own) - frame).dot(contact.normal)
        };
        let wall = self
            .limits
            .gait
            .wall_cancels_velocity
            .then(|| met.wall.get())
            .flatten()
            .filter(|wall| wall.kind != Kind::Peer);
        let ceiling = if lands { None } else { met.ceiling.get() };
        if wall.is_none() && ceiling.is_none() {
            return clip(velocity);
        }
        let receding = wall.map_or(Wide::ZERO, |wall| {
            let normal = if lands {
                slider.rules.upright(wall.normal).unwrap_or_default()
            } else {
                wall.normal
            };
            normal * closing(&wall).min(0.0)
        });
        let overhead = ceiling.map_or(Wide::ZERO, |ceiling| ceiling.normal * closing(&ceiling));
        let left = clip(velocity - receding - overhead);
        let pressing =
            ceiling.map(|ceiling| ceiling.normal).filter(|normal| overhead.dot(*normal) > 0.0);
        left - pressing.map_or(Wide::ZERO, |normal| normal * left.dot(normal).min(0.0))
            + receding
            + overhead
    }
}
