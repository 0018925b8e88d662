//! The character's own part of a move: walking or floating, and what that leaves of its velocity.

use super::character::CharacterBody;
use super::geometry::DVec;
use super::rapier::prelude::*;
use super::state::{BodyState, Spot};
use super::world::{BodyClass, Tag, WorldContact, WorldSlider};
use crate::slide::{Assists, Glide, GroundContacts, GroundState, NudgedGlide, Walker, support};
use std::cell::Cell;

/// The last wall and ceiling that a move has met.
#[derive(Default)]
pub(crate) struct Met {
    pub wall: Cell<Option<Spot>>,
    pub ceiling: Cell<Option<Spot>>,
}

/// The character's own part of a move, in the frame that it is in.
pub(crate) struct OwnMotion<'a> {
    pub desired: DVec,
    /// Becomes what the move leaves of it.
    pub velocity: DVec,
    /// The velocity of that frame.
    pub frame: DVec,
    pub met: &'a Met,
}

pub(crate) type Feet = GroundContacts<DVec, Tag>;

impl CharacterBody {
    /// Slides, steps and snaps, and finds the `floor`.
    #[inline(always)]
    pub(crate) fn walk(
        &self,
        slider: &mut WorldSlider,
        (ground, mut ground_state): (&mut Feet, GroundState),
        (before, after): (&BodyState, &mut BodyState),
        own: &mut OwnMotion,
        floor: &mut Option<WorldContact>,
    ) {
        let (from, shape) = (slider.position, slider.sweep.shape());
        let slip = self.begin_slip(before, &mut own.desired, &own.velocity, slider);
        let run = self
            .config
            .walk
            .keeps_momentum
            .then(|| self.begin_run(slider, before, ground, &mut ground_state, own));
        let start = ground
            .floor
            .as_ref()
            .or(ground.edge.as_ref())
            .filter(|_| ground_state != GroundState::Air);
        let start = start.map(|floor| (support::tread(&slider.rules, floor), floor.is_edge()));

        let (extent, assists);
        let mut walked = Walker::new(&self.config.walk);
        if self.config.has_assists {
            extent = |direction| shape.extent(direction);
            assists = self.assists(&extent, before.walked_off);
            walked.use_assists(&assists, from.dot(self.config.up));
        }
        walked.run(slider, ground, ground_state, own.desired);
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
            walked.walked_off(slider.position.dot(self.config.up)).map(|depth| depth as Real);
        *floor = walked.floor;
        if let Some(slip) = slip {
            after.slip =
                slip.end(slider, floor.as_ref(), own.met.wall.get().is_some(), &mut own.velocity);
        }
    }

    #[inline(never)]
    pub(crate) fn float(&self, slider: &mut WorldSlider, own: &mut OwnMotion) {
        let shape = slider.sweep.shape();
        let extent = |direction| shape.extent(direction);
        let assists = self.assists(&extent, None);
        let mut glide = Glide::new(self.settings.wall_cancels_velocity)
            .stopping_within(self.config.head_on_cos);
        slider.slide(
            own.desired,
            self.settings.max_slides,
            &mut NudgedGlide::new(&mut glide, &assists),
        );
        own.velocity = self.past_moving(slider, own, false, |velocity| glide.velocity(velocity));
    }

    fn assists<'a>(
        &self,
        extent: &'a dyn Fn(DVec) -> f64,
        walked_off: Option<Real>,
    ) -> Assists<'a, DVec> {
        let settings = &self.settings;
        Assists {
            extent,
            axes: DVec::AXES.map(|axis| self.space.project(axis)),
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
        clip: impl Fn(DVec) -> DVec,
    ) -> DVec {
        let OwnMotion { velocity, frame, met, .. } = *own;
        let closing = |contact: &Spot| {
            let own = slider.sweep.velocity_at(contact.collider, contact.point);
            (self.space.project(own) - frame).dot(contact.normal)
        };
        let wall = self
            .config
            .walk
            .wall_cancels_velocity
            .then(|| met.wall.get())
            .flatten()
            .filter(|wall| wall.class != BodyClass::Character);
        let ceiling = if lands { None } else { met.ceiling.get() };
        if wall.is_none() && ceiling.is_none() {
            return clip(velocity);
        }
        let receding = wall.map_or(DVec::ZERO, |wall| {
            let normal = if lands {
                slider.rules.upright(wall.normal).unwrap_or_default()
            } else {
                wall.normal
            };
            normal * closing(&wall).min(0.0)
        });
        let overhead = ceiling.map_or(DVec::ZERO, |ceiling| ceiling.normal * closing(&ceiling));
        let left = clip(velocity - receding - overhead);
        let pressing =
            ceiling.map(|ceiling| ceiling.normal).filter(|normal| overhead.dot(*normal) > 0.0);
        left - pressing.map_or(DVec::ZERO, |normal| normal * left.dot(normal).min(0.0))
            + receding
            + overhead
    }
}
