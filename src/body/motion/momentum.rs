//! `floor_keeps_momentum`: a velocity that follows the floor, and a body that a crest throws.
//!
//! The walk still takes a horizontal motion, as long as the way along the floor. This turns `velocity`
//! into that before the walk, and back into a velocity along the floor after it.

use super::phases::Ground;
use super::platform::Start;
use super::prelude::*;
use super::world::{Tag, WorldContact, WorldSlider};
use crate::slide::{GroundState, LEAST_LEAN, Rules, Walked, depth, goes_along, tread_normal};

/// A velocity comes back from the game, and a normal from memory, within this fraction of itself.
const ROUNDING: f64 = 32.0 * Real::EPSILON as f64;

/// A move with momentum.
pub(crate) enum Run {
    /// It began in the air, or with a jump, at this upward speed.
    Flight { rise: f64, grips: bool },
    Floor {
        normal: DVec,
        lift: f64,
        /// The lift that would carry the body as high as it snaps, or that one move's gravity undoes.
        most_lift: f64,
    },
}

/// The velocity along a floor with this `normal` that has the horizontal part of `velocity`.
fn following(velocity: DVec, normal: DVec, up: DVec) -> DVec {
    velocity - up * (velocity.dot(normal) / normal.dot(up))
}

/// `velocity` along one floor, turned with that floor into another.
fn turned(velocity: DVec, from: DVec, to: DVec) -> DVec {
    velocity - (from + to) * (velocity.dot(to) / (1.0 + from.dot(to)))
}

impl Run {
    /// Makes `desired` and `velocity` those of a body that stays on its floor. A jump sets `ground_state` instead.
    #[inline(never)]
    pub fn begin(
        slider: &WorldSlider,
        Start { config, state: before, .. }: &Start,
        grips: bool,
        ground: &Ground,
        (desired, velocity, ground_state): (&mut DVec, &mut DVec, &mut GroundState),
    ) -> Self {
        let (up, dt) = (config.up, slider.sweep.clock().dt);
        let (asked, last) = (*velocity, to_f64(before.slope.momentum));
        let gravity = config.space.project(to_f64(config.gravity(before.gravity)));
        let added = (asked - last).dot(up);
        let is_jump = |normal: DVec| {
            let by_gravity = (gravity.dot(up) * dt).max(0.0);
            added > by_gravity + ROUNDING * (asked.length() + last.length())
                && (goes_along(asked, normal)
                    || goes_along(asked, ground.floor.map_or(up, |touched| touched.normal)))
        };
        // The game may have turned up, or taken the floor away.
        let holds = |normal: DVec| {
            ground.floor.is_some() && normal.dot(up) > LEAST_LEAN
                || ground.leanings > 0 && slider.rules.is_gentle(normal)
        };
        let floor = before
            .contacts
            .floor
            .filter(|_| *ground_state != GroundState::Air)
            .map(|floor| to_f64(floor.normal).normalize());
        let Some(normal) = floor.filter(|&normal| holds(normal) && !is_jump(normal)) else {
            if floor.is_some_and(is_jump) {
                *ground_state = GroundState::Air;
            }
            return Self::Flight { rise: asked.dot(up), grips };
        };

        let along = if grips { following(asked, normal, up) } else { asked.without(normal) };
        *velocity = config.walk.asking_for(along, up);
        // With no snap, a walk sinks only as fast as it is asked to.
        let sinking = following(*velocity, normal, up).dot(up).min(0.0) + added.min(0.0);
        *desired += (*velocity + up * sinking - asked) * dt;
        let least_height = (depth::TOUCH - 1.0) * config.skin;
        Self::Floor {
            normal,
            lift: (f64::from(before.slope.lift) + gravity.dot(normal) * dt).max(0.0),
            most_lift: (2.0 * gravity.length() * config.walk.snap.max(least_height))
                .sqrt()
                .max(gravity.length() * dt)
                + ROUNDING * along.length(),
        }
    }

    /// Turns the `velocity` that the walk left along the floor, or lets go of that. Returns the new lift.
    #[inline(never)]
    pub fn end(
        &self,
        slider: &mut WorldSlider,
        walked: &Walked<DVec, Tag>,
        snapped_to: &mut Option<WorldContact>,
        velocity: &mut DVec,
    ) -> f64 {
        let (rules, is_guarded) = (slider.rules, walked.guarded_height.is_some());
        let (up, floor) = (rules.up, snapped_to.map(|floor| tread_normal(&rules, &floor)));
        let (normal, first_lift, most_lift) = match *self {
            Self::Floor { normal, lift, most_lift } => (normal, lift, most_lift),
            Self::Flight { rise, grips } => {
                let flight =
                    if walked.is_rising { *velocity } else { velocity.without(up) + up * rise };
                match floor {
                    // A jump that brushes the corner of a floor goes on.
                    Some(floor) if rules.is_rising(flight) && goes_along(flight, floor) => {
                        *snapped_to = None
                    }
                    Some(floor) => *velocity = landed(&rules, flight, floor, grips),
                    None => {}
                }
                return 0.0;
            }
        };

        let horizontal = velocity.without(up);
        let start = following(horizontal, normal, up).normalize() * horizontal.length();
        let last = walked.last_floor.map_or(normal, |floor| tread_normal(&rules, &floor));
        let (along, lift) = (turned(start, normal, last), first_lift + start.dot(last));
        if let Some(floor) = floor {
            // Over a lip, a round foot still has the ramp for its floor.
            let over_lip = snapped_to
                .filter(|floor| floor.is_edge())
                .map_or(0.0, |lip| along.dot(lip.normal).min(along.dot(up)));
            let lift = (lift + along.dot(floor)).max(0.0);
            if lift.max(over_lip) <= most_lift || is_guarded {
                *velocity = turned(along, last, floor);
                return lift.min(most_lift);
            }
            slider.position = walked.end;
            *snapped_to = None;
        }
        // It is thrown no more steeply than it went, and not at all if it stays on ledges.
        let steepest =
            if is_guarded { 0.0 } else { slider.last_motion.normalize().dot(up).max(0.0) };
        let along = along - up * (along.dot(up) - steepest * along.length()).max(0.0);
        let [first_lift, lift] =
            [first_lift, lift].map(|lift| if is_guarded { 0.0 } else { lift.max(0.0) });
        *velocity = (along + last * lift).normalize() * along.length() + (*velocity - horizontal);
        // The walk held it down for this move too.
        let last_motion = slider.last_motion;
        slider.advance(normal * (first_lift * slider.sweep.clock().dt));
        slider.last_motion = last_motion;
        0.0
    }
}

/// What a floor with this `normal` leaves of a `flight`. If the body `grips` it, the fall neither speeds
/// it up nor turns it back.
fn landed(rules: &Rules<DVec>, flight: DVec, normal: DVec, grips: bool) -> DVec {
    if !grips {
        return flight.without(normal);
    }
    let (along, downhill) =
        (following(flight, normal, rules.up), (-rules.up).without(normal).normalize());
    let run = along.dot(downhill);
    along + downhill * (flight.dot(downhill).clamp(run.min(0.0), run.max(0.0)) - run)
}
