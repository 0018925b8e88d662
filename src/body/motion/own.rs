//! The body's own part of a move: what it wants, the slide, and the snap.

use super::config::{Config, SlopeMode};
use super::momentum::Run;
use super::phases::{Carried, Depenetration, Frame, Ground};
use super::platform::Start;
use super::prelude::*;
use super::slip::Slip;
use super::world::{Obstacle, Scope, SweptShape, Tag, WorldCollision, WorldContact, WorldSlider};
use crate::slide::{
    self, Assists, Glide, GroundState, Normals, Rules, Side, Snapped, Walked, depth, slide_on_foot,
    stair_height, tread_normal,
};

/// Two faces within the 8° of this cosine are flush.
const FLUSH_COS: f64 = 0.99;

/// How a body makes its own motion.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mode {
    Walk,
    Float,
    /// It has made it already, in free flight.
    Done,
    /// It cannot move.
    Buried,
}

/// What a sloping floor does to the velocity. That is settled before and after the walk, which only follows the ground.
pub(crate) enum SlopeMove {
    Grip,
    Slip(Slip),
    Momentum(Run),
}

/// What a body wants of its own part of a move, in its frame.
pub(crate) struct OwnMotion {
    pub mode: Mode,
    pub desired: DVec,
    pub velocity: DVec,
    /// The velocity of that frame.
    pub frame_velocity: DVec,
    pub ground_state: GroundState,
    pub slope: SlopeMove,
}

/// The motion that is left for the body to make after it has been `carried`, as what it is pressed against allows.
#[inline(always)]
pub(crate) fn desired_motion(
    slider: &mut WorldSlider,
    start: &Start,
    (frame, carried): (&Frame, &Carried),
    (freed, crowd): (&Depenetration, Option<&Normals<DVec>>),
) -> OwnMotion {
    let (ground, mut desired) = (&freed.ground, carried.desired);
    crowd.inspect(|crowd| desired = crowd.clip(desired));
    freed.pusher.inspect(|pusher| desired = clear_of(&slider.rules, pusher.normal, desired));
    let mode = match start.config.walks {
        _ if freed.is_buried => Mode::Buried,
        _ if frame.is_free_flight => Mode::Done,
        true => Mode::Walk,
        false => Mode::Float,
    };
    let mut velocity = start.velocity - frame.air_velocity;
    let mut ground_state =
        frame.dropped.map_or(start.state.contacts.ground_state(ground), |_| GroundState::Air);
    let slope = match start.config.slope {
        SlopeMode::Slip if mode == Mode::Walk => {
            SlopeMove::Slip(Slip::begin(slider, start, ground, &mut desired, velocity))
        }
        SlopeMode::Momentum { grips } if mode == Mode::Walk => {
            let walk = (&mut desired, &mut velocity, &mut ground_state);
            SlopeMove::Momentum(Run::begin(slider, start, grips, ground, walk))
        }
        _ => SlopeMove::Grip,
    };
    let frame_velocity = start.platform_velocity(frame).unwrap_or(frame.air_velocity);
    OwnMotion { mode, desired, velocity, frame_velocity, ground_state, slope }
}

/// What is left of `desired` beside a pusher, which is too deep to stop a cast. A walk is not turned upward.
#[cold]
fn clear_of(rules: &Rules<DVec>, pusher: DVec, desired: DVec) -> DVec {
    let clip = |desired: DVec, normal: DVec| desired - normal * desired.dot(normal).min(0.0);
    clip(rules.upright(pusher).map_or(desired, |wall| clip(desired, wall)), pusher)
}

/// The outcome of [`slide()`].
#[allow(clippy::large_enum_variant, reason = "a box would allocate in every move")]
pub(crate) enum Slid<'a> {
    /// With the normal of the tread that it began on, and whether that was an edge.
    Walked(Walked<DVec, Tag>, Option<(DVec, bool)>),
    Floated(Glide<'a, DVec>),
    Done,
    Buried,
}

/// Slides the body along what it meets, and up steps.
#[inline(always)]
pub(crate) fn slide<'a>(
    slider: &mut WorldSlider<'_, 'a>,
    &Start { config, walk, state, .. }: &Start,
    ground: &Ground,
    motion: &OwnMotion,
) -> Slid<'a> {
    let assists = assists(config, slider.sweep.shape(), state.contacts.walked_off);
    match motion.mode {
        Mode::Walk => {
            let floor = ground.support().filter(|_| motion.ground_state != GroundState::Air);
            let tread = floor.map(|floor| (tread_normal(&slider.rules, floor), floor.is_edge()));
            let (settings, ground) = ((walk, assists.as_ref()), (ground, motion.ground_state));
            let walked = slide_on_foot(slider, settings, ground, motion.desired);
            if slider.sweep.surroundings().dominance.is_some() && config.settings.push_bodies {
                meet_flush_bodies(slider);
            }
            Slid::Walked(walked, tread)
        }
        Mode::Float => {
            let mut glide = Glide::new(walk.wall_cancels_velocity);
            (glide.head_on_cos, glide.assists) = (config.head_on_cos, assists);
            slider.slide(motion.desired, config.settings.max_slides, &mut glide);
            Slid::Floated(glide)
        }
        Mode::Done => Slid::Done,
        Mode::Buried => Slid::Buried,
    }
}

/// A crate that is flush with the wall that stopped the body is pressed as hard as that, and so is met too.
#[inline(never)]
fn meet_flush_bodies(slider: &mut WorldSlider) {
    let Some(&wall) = slider.collisions.iter().rfind(|met| met.side == Side::Wall) else { return };
    let (is_firm, skin) = (|near: &Obstacle| !near.class.is_dynamic(), slider.rules.skin);
    let mut flush = None;
    slider.sweep.contacts_in(
        &Scope::ignoring(&is_firm),
        wall.position,
        depth::TOUCH * skin,
        &mut |contact| {
            let is_pressed =
                contact.gap > 0.0 && contact.normal.dot(wall.contact.normal) > FLUSH_COS;
            flush = flush.or(is_pressed.then_some(*contact));
        },
    );
    if let Some(contact) = flush.filter(|_| !wall.contact.tag.class.is_dynamic()) {
        slider.collisions.push(WorldCollision { contact, travel: DVec::ZERO, ..wall });
    }
}

/// The help that the body gets at ledges, at corners and in the air, if any.
#[inline(always)]
fn assists<'a>(
    config: &Config,
    shape: &'a SweptShape,
    walked_off: Option<Real>,
) -> Option<Assists<'a, DVec>> {
    let settings = &config.settings;
    let has_any = settings.stays_on_ledges.is_some()
        || settings.corner_correction > 0.0
        || settings.steps_in_air;
    has_any.then(|| Assists {
        shape,
        axes: DVec::AXES.map(|axis| config.space.project(axis)),
        ledge: settings.stays_on_ledges.map(f64::from),
        walked_off: walked_off.map(f64::from),
        corner: settings.corner_correction.into(),
        steps_in_air: settings.steps_in_air && settings.step_height > 0.0,
    })
}

/// Finds the floor that the move ends on, and puts the body down on it.
#[inline(always)]
pub(crate) fn snap(
    slider: &mut WorldSlider,
    start: &Start,
    ground: &Ground,
    slid: &Slid,
) -> Snapped<DVec, Tag> {
    match slid {
        Slid::Walked(walked, _) => slide::snap(slider, start.walk, ground, walked),
        Slid::Buried => Snapped { floor: ground.floor, stops_fall: true },
        Slid::Floated(_) | Slid::Done => Snapped { floor: None, stops_fall: false },
    }
}

impl Slid<'_> {
    /// How far stairs took the body up, if it ends on `floor`.
    #[inline]
    pub fn stepped_height(&self, slider: &WorldSlider, floor: Option<&WorldContact>) -> f64 {
        let Self::Walked(walked, tread) = self else { return 0.0 };
        let between_treads = tread.zip(floor).and_then(|(start, end)| {
            stair_height(&slider.rules, start, end, slider.position - walked.from)
        });
        between_treads.unwrap_or(walked.stairs.height)
    }

    /// If ledges stop the body, how far below it the ground was seen to go.
    pub fn depth_of_drop(&self, slider: &WorldSlider) -> Option<Real> {
        let Self::Walked(walked, _) = self else { return None };
        Some((slider.position.dot(slider.rules.up) - walked.guarded_height?).max(0.0) as Real)
    }
}
