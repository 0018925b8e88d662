//! Sliding down a floor, with `floor_stop_on_slope` off.
//!
//! Many games set the horizontal part of `velocity` on every tick, which would undo what gravity has built
//! up. So `velocity` shows only how fast the slide sinks, until the slope ends and hands over the rest.

use super::character::CharacterBody;
use super::dim::{to_f64, to_real};
use super::geometry::DVec;
use super::rapier::prelude::*;
use super::state::BodyState;
use super::world::{WorldContact, WorldSlider};
use crate::slide::{Maths, Pace, depth};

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

impl CharacterBody {
    /// Adds to `desired` what is left of the last move's slide. `None` if the body grips its floor.
    #[inline]
    pub(crate) fn begin_slip(
        &self,
        before: &BodyState,
        desired: &mut DVec,
        velocity: &DVec,
        slider: &WorldSlider,
    ) -> Option<Slip> {
        if self.settings.floor_stop_on_slope || self.settings.floor_keeps_momentum {
            return None;
        }
        let (up, last) = (self.config.up, to_f64(before.slip));
        let (rise, last_rise) = (velocity.dot(up), last.dot(up));
        // A game that slows the sinking slows the slide. A jump takes it along.
        let kept = if rise > 0.0 || last_rise >= 0.0 { 1.0 } else { (rise / last_rise).min(1.0) };
        let horizontal = last.without(up) * kept;
        let dt = slider.sweep.clock().dt;
        *desired += match before.floor.filter(|_| rise <= 0.0 && !before.is_on_edge) {
            Some(floor) => self.stride_for(horizontal, rise, to_f64(floor.normal).normalize()) * dt,
            None => horizontal * dt,
        };
        let pull = if before.floor.is_some() { (rise - last_rise * kept).min(0.0) } else { 0.0 };
        Some(Slip { from: slider.position, horizontal, rise, pull })
    }

    /// The horizontal velocity that makes the walk slide down a floor with this `normal`. The walk adds the
    /// share of the sinking by itself, and then scales it all to its pace.
    fn stride_for(&self, horizontal: DVec, rise: f64, normal: DVec) -> DVec {
        let up = self.config.up;
        let cos = normal.dot(up).max(depth::SLACK);
        let by_sinking = (up * rise).without(normal).without(up);
        let slide = horizontal * (cos * cos) + by_sinking;
        (if self.config.walk.pace == Pace::Constant { slide / cos } else { slide }) - by_sinking
    }
}

impl Slip {
    /// Returns the velocity of the slide after a move that ended on `floor`, and brings `velocity` up to date.
    #[inline(never)]
    pub fn end(
        self,
        slider: &WorldSlider,
        floor: Option<&WorldContact>,
        met_wall: bool,
        velocity: &mut DVec,
    ) -> Vector {
        let up = slider.rules.up;
        let normal =
            floor.filter(|floor| !floor.is_edge() && self.rise <= 0.0).map(|floor| floor.normal);
        let Some((normal, downhill)) =
            normal.and_then(|normal| Some((normal, slider.rules.upright(normal)?)))
        else {
            return self.hand_over(met_wall, velocity);
        };
        // Gravity first slows a body that coasts uphill.
        let braking = (up * self.pull).without(normal).dot(downhill);
        *velocity += downhill * braking.min(-velocity.dot(downhill)).max(0.0);

        let slide = (self.horizontal + up * self.rise).without(normal);
        if slide.dot(up) >= 0.0 {
            return self.hand_over(met_wall, velocity);
        }
        // A wall, a gutter or the walk uphill takes whatever it kept the body from sinking.
        let sunk = (self.from - slider.position).dot(up) / slider.sweep.clock().dt;
        let slide = slide * (sunk / -slide.dot(up)).clamp(0.0, 1.0);
        *velocity += up * slide.dot(up);
        to_real(slide)
    }

    fn hand_over(self, met_wall: bool, velocity: &mut DVec) -> Vector {
        if !met_wall {
            *velocity += self.horizontal;
        }
        Vector::ZERO
    }
}
