//! What a move leaves of the body's velocity.

use super::own::{OwnMotion, Slid, SlopeMove};
use super::platform::Start;
use super::prelude::*;
use super::state::SlopeState;
use super::world::{BodyClass, Tag, WorldContact, WorldSlider};
use crate::slide::{Side, Snapped};

/// The outcome of [`resolve_velocity`].
pub(crate) struct Resolved {
    /// In the frame of the move.
    pub velocity: DVec,
    pub slope: SlopeState,
    /// The floor that the snap found, unless momentum has thrown the body off it.
    pub floor: Option<WorldContact>,
    /// How far stairs have taken the body up.
    pub stepped: f64,
}

/// Takes from the velocity what the surfaces that the move met have blocked, and settles what a slope does to it.
#[inline(always)]
pub(crate) fn resolve_velocity(
    slider: &mut WorldSlider,
    start: &Start,
    motion: &OwnMotion,
    slid: &Slid,
    Snapped { mut floor, stops_fall }: Snapped<DVec, Tag>,
) -> Resolved {
    let mut slope = SlopeState::default();
    let velocity = match slid {
        Slid::Walked(walked, _) => {
            let brake =
                |velocity| walked.brakes.apply(&slider.rules, start.walk, stops_fall, velocity);
            let mut velocity = past_moving(slider, start, motion, floor.is_some(), brake);
            match &motion.slope {
                SlopeMove::Grip => {}
                SlopeMove::Slip(slip) => {
                    slope.slip = slip.end(slider, floor.as_ref(), &mut velocity)
                }
                SlopeMove::Momentum(run) => {
                    slope.lift = run.end(slider, walked, &mut floor, &mut velocity) as Real
                }
            }
            velocity
        }
        Slid::Floated(glide) => {
            past_moving(slider, start, motion, false, |velocity| glide.velocity(velocity))
        }
        Slid::Buried => motion.velocity.without(start.config.up),
        Slid::Done => motion.velocity,
    };
    Resolved { velocity, slope, floor, stepped: slid.stepped_height(slider, floor.as_ref()) }
}

/// What `clip` leaves of the velocity, if the wall and ceiling that were met move in the frame.
/// They take only the relative part, and a ceiling that comes down hands over its speed.
#[inline(always)]
fn past_moving(
    slider: &WorldSlider,
    start: &Start,
    &OwnMotion { velocity, frame_velocity, .. }: &OwnMotion,
    lands: bool,
    clip: impl Fn(DVec) -> DVec,
) -> DVec {
    let wall = start.walk.wall_cancels_velocity.then(|| slider.last_met(Side::Wall)).flatten();
    let wall = wall.filter(|wall| wall.tag.class != BodyClass::Character);
    let ceiling = if lands { None } else { slider.last_met(Side::Ceiling) };
    if wall.is_none() && ceiling.is_none() {
        return clip(velocity);
    }
    let closing = |contact: &WorldContact| {
        closing_speed(slider, contact, frame_velocity, start.config.space.project(contact.normal))
    };
    let receding = wall.map_or(DVec::ZERO, |wall| {
        let normal =
            if lands { slider.rules.upright(wall.normal).unwrap_or_default() } else { wall.normal };
        normal * closing(wall).min(0.0)
    });
    let overhead = ceiling.map_or(DVec::ZERO, |ceiling| ceiling.normal * closing(ceiling));
    if receding == DVec::ZERO && overhead == DVec::ZERO {
        return clip(velocity);
    }
    let left = clip(velocity - receding - overhead);
    let pressing =
        ceiling.map(|ceiling| ceiling.normal).filter(|normal| overhead.dot(*normal) > 0.0);
    left - pressing.map_or(DVec::ZERO, |normal| normal * left.dot(normal).min(0.0))
        + receding
        + overhead
}

/// How fast the surface of `contact` comes along `normal`, as seen from a frame that has `velocity`.
pub(super) fn closing_speed(
    slider: &WorldSlider,
    contact: &WorldContact,
    velocity: DVec,
    normal: DVec,
) -> f64 {
    let sweep = &*slider.sweep;
    let own = sweep.velocity_at(contact.tag.collider, contact.point.unwrap_or_default());
    let speed = (own - velocity).dot(normal);
    // What travels with the frame seems to move in it by the rounding of its place.
    if speed.abs() * sweep.clock().world_dt <= sweep.prediction().noise() { 0.0 } else { speed }
}
