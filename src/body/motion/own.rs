//! The body's own part of a move: what it wants, the slide, and the snap.

use super::config::Config;
use super::geometry::DVec;
use super::phases::{Carried, Depenetration, Frame};
use super::platform::Riding;
use super::rapier::prelude::*;
use super::slope::SlopeMove;
use super::state::{BodyState, Contacts};
use super::world::{SweptShape, Tag, WorldContact, WorldSlider};
use crate::slide::{
    self, Assists, Glide, GroundState, Normals, NudgedGlide, Rules, Snapped, Walked, slide_on_foot,
    stair_height, tread_normal,
};

/// How a body makes its own motion.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Gait {
    Walk,
    Float,
    /// It has made it already, in free flight.
    Done,
    /// It cannot move.
    Buried,
}

/// What a body wants of its own part of a move, in its frame.
pub(crate) struct OwnMotion {
    pub gait: Gait,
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
    (config, before): (&Config, &BodyState),
    (riding, frame, carried): (&Riding, &Frame, &Carried),
    (start, crowd): (&Depenetration, &Option<Normals<DVec>>),
) -> OwnMotion {
    let desired = crowd.as_ref().map_or(carried.desired, |crowd| crowd.clip(carried.desired));
    let pusher = start.pusher.as_ref().or(carried.run_over_by.as_ref());
    let mut motion = OwnMotion {
        gait: match config.walks {
            _ if start.is_buried => Gait::Buried,
            _ if frame.is_free_flight => Gait::Done,
            true => Gait::Walk,
            false => Gait::Float,
        },
        desired: pusher.map_or(desired, |pusher| clear_of(&slider.rules, pusher.normal, desired)),
        velocity: riding.velocity - frame.air_velocity,
        frame_velocity: riding.platform_velocity(config, frame).unwrap_or(frame.air_velocity),
        ground_state: match frame.dropped {
            Some(_) => GroundState::Air,
            None => before.contacts.ground_state(&start.ground),
        },
        slope: SlopeMove::Grip,
    };
    if motion.gait == Gait::Walk {
        let (desired, velocity, ground_state) =
            (&mut motion.desired, &mut motion.velocity, &mut motion.ground_state);
        motion.slope = SlopeMove::begin(
            slider,
            (config, before),
            (&start.ground, ground_state),
            (desired, velocity),
        );
    }
    motion
}

/// What is left of `desired` beside a pusher, which is too deep to stop a cast. A walk is not turned upward.
#[cold]
fn clear_of(rules: &Rules<DVec>, pusher: DVec, desired: DVec) -> DVec {
    let clip = |desired: DVec, normal: DVec| desired - normal * desired.dot(normal).min(0.0);
    clip(rules.upright(pusher).map_or(desired, |wall| clip(desired, wall)), pusher)
}

/// The outcome of [`slide`].
#[allow(clippy::large_enum_variant, reason = "a box would allocate in every move")]
pub(crate) enum Slid {
    /// With the normal of the tread that it began on, and whether that was an edge.
    Walked(Walked<DVec, Tag>, Option<(DVec, bool)>),
    Floated(Glide<DVec>),
    Stayed,
}

/// Slides the body along what it meets, and up steps.
#[inline(always)]
pub(crate) fn slide(
    slider: &mut WorldSlider,
    config: &Config,
    before: &Contacts,
    start: &Depenetration,
    motion: &OwnMotion,
) -> Slid {
    let assists = assists(config, slider.sweep.shape(), before.walked_off);
    match motion.gait {
        Gait::Walk => {
            let floor = start.ground.support().filter(|_| motion.ground_state != GroundState::Air);
            let tread = floor.map(|floor| (tread_normal(&slider.rules, floor), floor.is_edge()));
            let (settings, ground) =
                ((&config.walk, assists.as_ref()), (&start.ground, motion.ground_state));
            Slid::Walked(slide_on_foot(slider, settings, ground, motion.desired), tread)
        }
        Gait::Float => Slid::Floated(float(slider, config, assists.as_ref(), motion.desired)),
        Gait::Done | Gait::Buried => Slid::Stayed,
    }
}

#[inline(never)]
fn float(
    slider: &mut WorldSlider,
    config: &Config,
    assists: Option<&Assists<DVec>>,
    desired: DVec,
) -> Glide<DVec> {
    let mut glide =
        Glide::new(config.settings.wall_cancels_velocity).stopping_within(config.head_on_cos);
    slider.slide(desired, config.settings.max_slides, &mut NudgedGlide::new(&mut glide, assists));
    glide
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
    config: &Config,
    start: &Depenetration,
    slid: &Slid,
) -> Snapped<DVec, Tag> {
    match slid {
        Slid::Walked(walked, _) => slide::snap(slider, &config.walk, &start.ground, walked),
        _ => Snapped {
            floor: start.ground.floor.filter(|_| start.is_buried),
            stops_fall: start.is_buried,
        },
    }
}

impl Slid {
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
    #[inline]
    pub fn depth_of_drop(&self, slider: &WorldSlider) -> Option<f64> {
        let Self::Walked(walked, _) = self else { return None };
        Some((slider.position.dot(slider.rules.up) - walked.guarded_height?).max(0.0))
    }
}
