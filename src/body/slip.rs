//! Sliding down a floor, with `floor_stop_on_slope` off.
//!
//! Many games set the level part of `velocity` on every tick, which would undo what gravity has built
//! up. So `velocity` shows only how fast the slide sinks, until the slope ends and hands over the rest.

use super::CharacterBody;
use super::dim::{narrow, widen};
use super::geometry::Wide;
use super::glue::{WorldContact, WorldSlider};
use super::memory::Memory;
use super::rapier::prelude::*;
use crate::slide::gait::Pace;
use crate::slide::tolerance::depth;
use crate::slide::vector::Maths;

/// A move on what may be a slippery floor.
pub(super) struct Slip {
    from: Wide,
    /// The level velocity that it has from gravity.
    level: Wide,
    /// Its upward speed, which gravity has been added to.
    rise: f64,
    /// What that took from the upward speed that the last move left.
    pull: f64,
}

impl CharacterBody {
    /// Adds to `wish` what is left of the last move's slide. `None` if the body grips its floor.
    #[inline]
    pub(super) fn begin_slip(
        &self,
        before: &Memory,
        wish: &mut Wide,
        velocity: &Wide,
        slider: &WorldSlider,
    ) -> Option<Slip> {
        if self.settings.floor_stop_on_slope || self.settings.floor_keeps_momentum {
            return None;
        }
        let (up, last) = (self.limits.up, widen(before.slip));
        let (rise, last_rise) = (velocity.dot(up), last.dot(up));
        // A game that slows the sinking slows the slide. A jump takes it along.
        let kept = if rise > 0.0 || last_rise >= 0.0 { 1.0 } else { (rise / last_rise).min(1.0) };
        let level = last.without(up) * kept;
        let dt = slider.sweep.clock().dt;
        *wish += match before.floor.filter(|_| rise <= 0.0 && !before.is_on_edge) {
            Some(floor) => self.stride_for(level, rise, widen(floor.normal).normalize()) * dt,
            None => level * dt,
        };
        let pull = if before.floor.is_some() { (rise - last_rise * kept).min(0.0) } else { 0.0 };
        Some(Slip { from: slider.position, level, rise, pull })
    }

    /// The level velocity that makes the walk slide down a floor with this `normal`. The walk adds the
    /// share of the sinking by itself, and then scales it all to its pace.
    fn stride_for(&self, level: Wide, rise: f64, normal: Wide) -> Wide {
        let up = self.limits.up;
        let cos = normal.dot(up).max(depth::SLACK);
        let by_sinking = (up * rise).without(normal).without(up);
        let slide = level * (cos * cos) + by_sinking;
        (if self.limits.gait.pace == Pace::Constant { slide / cos } else { slide }) - by_sinking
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
        velocity: &mut Wide,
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

        let slide = (self.level + up * self.rise).without(normal);
        if slide.dot(up) >= 0.0 {
            return self.hand_over(met_wall, velocity);
        }
        // A wall, a gutter or the walk uphill takes whatever it kept the body from sinking.
        let sunk = (self.from - slider.position).dot(up) / slider.sweep.clock().dt;
        let slide = slide * (sunk / -slide.dot(up)).clamp(0.0, 1.0);
        *velocity += up * slide.dot(up);
        narrow(slide)
    }

    fn hand_over(self, met_wall: bool, velocity: &mut Wide) -> Vector {
        if !met_wall {
            *velocity += self.level;
        }
        Vector::ZERO
    }
}
