//! Sliding down a floor, with `floor_stop_on_slope` off.
//!
//! Many games set the horizontal part of `velocity` on every tick, which would undo what gravity has built
//! up. So `velocity` shows only how fast the slide sinks, until the slope ends and hands over the rest.

use super::phases::Ground;
use super::platform::Start;
use super::prelude::*;
use super::world::{WorldContact, WorldSlider};
use crate::slide::{CollisionPlane, Planes, Side, solve_planes};

/// A move on what may be a slippery floor.
pub(crate) struct Slip {
    from: DVec,
    /// The horizontal velocity that it has from gravity.
    horizontal: DVec,
    /// Its upward speed, which gravity has been added to.
    rise: f64,
    /// What that took from the upward speed that the last move left.
    pull: f64,
}

impl Slip {
    /// Adds to `desired` the slide down `ground`: what is left of the last move's, and what the fall adds.
    #[inline(never)]
    pub fn begin(
        slider: &mut WorldSlider,
        Start { config, state: before, .. }: &Start,
        ground: &Ground,
        desired: &mut DVec,
        velocity: DVec,
    ) -> Self {
        let (up, last) = (config.up, to_f64(before.slope.slip));
        let (rise, last_rise) = (velocity.dot(up), last.dot(up));
        // A game that slows the sinking slows the slide. A jump takes it along.
        let kept = if rise > 0.0 || last_rise >= 0.0 { 1.0 } else { (rise / last_rise).min(1.0) };
        let horizontal = last.without(up) * kept;
        let dt = slider.sweep.clock().dt;
        *desired += if ground.floor.is_some_and(|floor| rise <= 0.0 && !floor.is_edge()) {
            config.walk.asking_for(along_floors(slider, (horizontal + up * rise) * dt), up)
        } else {
            horizontal * dt
        };
        let pull =
            if before.contacts.floor.is_some() { (rise - last_rise * kept).min(0.0) } else { 0.0 };
        Self { from: slider.position, horizontal, rise, pull }
    }

    /// Returns the velocity of the slide after a move that ended on `floor`, and brings `velocity` up to date.
    #[inline(never)]
    pub fn end(
        &self,
        slider: &WorldSlider,
        floor: Option<&WorldContact>,
        velocity: &mut DVec,
    ) -> Vector {
        let up = slider.rules.up;
        let normal =
            floor.filter(|floor| !floor.is_edge() && self.rise <= 0.0).map(|floor| floor.normal);
        let Some((normal, downhill)) =
            normal.and_then(|normal| Some((normal, slider.rules.upright(normal)?)))
        else {
            return self.hand_over(slider, velocity);
        };
        // Gravity first slows a body that coasts uphill.
        let braking = (up * self.pull).without(normal).dot(downhill);
        *velocity += downhill * braking.min(-velocity.dot(downhill)).max(0.0);

        let slide = (self.horizontal + up * self.rise).without(normal);
        if slide.dot(up) >= 0.0 {
            return self.hand_over(slider, velocity);
        }
        // A wall, a gutter or the walk uphill takes whatever it kept the body from sinking.
        let sunk = (self.from - slider.position).dot(up) / slider.sweep.clock().dt;
        let slide = slide * (sunk / -slide.dot(up)).clamp(0.0, 1.0);
        *velocity += up * slide.dot(up);
        to_real(slide)
    }

    fn hand_over(&self, slider: &WorldSlider, velocity: &mut DVec) -> Vector {
        if slider.last_met(Side::Wall).is_none() {
            *velocity += self.horizontal;
        }
        Vector::ZERO
    }
}

/// What the floors that the body touches allow of a `fall`. In a gutter there are two.
fn along_floors(slider: &mut WorldSlider, fall: DVec) -> DVec {
    let (rules, mut floors) = (slider.rules, Planes::new());
    slider.touching(slider.position, |contact| {
        if rules.is_floor(contact) && !floors.is_full() {
            floors.push(
                CollisionPlane::new(contact.normal, rules.skin - contact.gap).with_push_limit(0.0),
            );
        }
    });
    solve_planes(fall, &floors, fall.length()).motion
}
