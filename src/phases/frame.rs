//! Finding the reference frame that a move is made in.

use super::drop_through::{DropRequest, follow_drop};
use super::prelude::*;
use super::world::{
    Anchor, Drive, Dropped, Grip, Holder, Obstacle, PredictedMotion, Ride, Scope, Span,
    WorldContact, WorldSlider, WorldSweep, parent_body,
};
use crate::slide::{Cast, Phase, Rules, Support, depth};

/// A lift that turned round after the last move is this many of its steps from where it was expected.
const WRONG_GUESS: f64 = 2.0;
/// A body with no target whose last step was longer than this many maximum segments, and than
/// any speed explains, was teleported.
const LONGEST_GUESS: f64 = 2.0;

/// A slope of 60° that is only just touched lies this many skins below a body at rest on it.
const LANDING_REACH: f64 = 2.0 * (depth::TOUCH - 1.0);

/// A platform whose velocity has changed by more than this fraction no longer tells how many steps have passed.
const STEADY: f64 = 0.25;

/// What a mover knows of the frame that it is in.
#[derive(Clone, Copy)]
pub(crate) enum Carrier<'a> {
    /// Nothing carries it.
    Still,
    /// A platform carries it, and a belt on that adds a velocity.
    Riding { anchor: &'a Anchor, belt: DVec },
    /// It is in the air, with `inherited` of its velocity from the platform that it `left`.
    Airborne { left: Option<&'a Anchor>, inherited: DVec },
    /// It has just been put there. A floor in one of the `layers` carries it.
    Placed { layers: Group },
    /// It remembers nothing, and its position belongs to the world as it is now.
    Unknown,
}

impl Carrier<'_> {
    /// Whether the mover is known to have no floor.
    pub fn is_airborne(&self) -> bool {
        matches!(self, Self::Airborne { .. } | Self::Placed { .. })
    }
}

/// The reference frame of a move.
#[derive(Clone, Copy, Default)]
pub(crate) struct Frame {
    /// What the platform that the mover is on, or has left, does in this move.
    pub ride: Option<Ride>,
    /// How far the frame travels.
    pub displacement: DVec,
    /// The frame's velocity, if it is that of something that a mover in the air is about to meet.
    pub air_velocity: DVec,
    /// The mover's own motion: relative to its platform, or else through the world.
    pub desired: DVec,
    pub is_airborne: bool,
    /// Whether the frame moves, or anything near the mover does.
    pub has_motion: bool,
    /// Whether the mover flies all the way among moving bodies, and touches nothing.
    pub is_free_flight: bool,
    /// The one-way top that is being dropped through.
    pub dropped: Option<Dropped>,
}

impl Frame {
    /// What the platform that carries the mover does.
    pub fn ridden(&self) -> Option<&Ride> {
        self.ride.as_ref().filter(|ride| ride.anchor.grip != Grip::Left)
    }
}

/// Finds the frame to move in, and has the sweep see other bodies from it. Nothing moves yet.
///
/// `reach` is how far above and below its path the move may look.
#[inline(always)]
pub(crate) fn find_frame(
    slider: &mut WorldSlider,
    carrier: Carrier,
    drop: DropRequest,
    reach: [f64; 2],
) -> Frame {
    let origin = slider.position;
    let mut frame = Frame { desired: slider.sweep.prediction().desired, ..Frame::default() };
    match carrier {
        Carrier::Still => {}
        Carrier::Riding { anchor, belt } => ride(slider.sweep, &mut frame, anchor, belt, false),
        Carrier::Airborne { left, inherited } => {
            frame.is_airborne = true;
            left.inspect(|left| keep_time_with(slider.sweep, &mut frame, left, inherited));
        }
        Carrier::Placed { layers } => {
            frame.is_airborne = !find_ride(slider, &mut frame, reach, Some(layers))
        }
        Carrier::Unknown => frame.is_airborne = !find_ride(slider, &mut frame, reach, None),
    }
    if !matches!(drop, DropRequest::No) {
        frame.dropped = follow_drop(slider.sweep, drop, origin, frame.desired);
        // Looking for the top may have gathered somewhere else.
        slider.sweep.look_along(origin, [frame.displacement, frame.desired], reach);
    } else if !slider.sweep.has_looked() {
        slider.sweep.look_along(origin, [frame.displacement, frame.desired], reach);
    }
    frame.has_motion =
        frame.displacement != DVec::ZERO || slider.sweep.obstacles().any(Obstacle::is_in_motion);
    if frame.has_motion && frame.is_airborne {
        choose_frame_in_air(slider, &mut frame);
    }
    frame
}

/// Follows the platform of `anchor`. If that holds the character, it is the frame.
#[inline(never)]
fn ride(sweep: &mut WorldSweep, frame: &mut Frame, anchor: &Anchor, belt: DVec, guesses: bool) {
    let is_held = anchor.grip != Grip::Left;
    if let Holder::Collider(handle) = anchor.holder
        && anchor.grip == Grip::Held
        && !sweep.admits(handle)
    {
        return;
    }
    frame.ride = anchor.follow(sweep.queries(), sweep.shape(), sweep.prediction(), guesses);
    let Some(ride) = &frame.ride else { return };
    if is_held {
        frame.displacement = sweep.filter().keep_to_plane(ride.went()) + belt * sweep.clock().dt;
    }
    sweep.enter_frame(Some(ride.reference), frame.displacement);
}

/// Applies the velocity that was inherited from a platform once for each physics step, and not for each
/// move, so that a jump stays above its platform.
#[inline(never)]
fn keep_time_with(sweep: &mut WorldSweep, frame: &mut Frame, left: &Anchor, inherited: DVec) {
    ride(sweep, frame, left, DVec::ZERO, false);
    let Some(ride) = frame.ride.as_ref().filter(|ride| ride.reference.is_sure) else { return };
    let (clock, went, velocity) = (sweep.clock(), ride.went(), to_f64(ride.anchor.velocity));
    let step = velocity * clock.world_dt;
    if step == DVec::ZERO || inherited.distance(velocity) > STEADY * velocity.length() {
        return;
    }
    let steps = (went.dot(step) / step.length_squared()).round();
    let is_exact = went.distance(inherited * clock.world_dt * steps)
        <= sweep.prediction().noise() * steps.max(1.0);
    if steps >= 0.0 && went.distance(step * steps) <= STEADY * step.length() * steps.max(1.0) {
        // Far from the origin, the rounding of the platform's place would add up over a jump.
        let taken = if is_exact { went } else { inherited * (clock.world_dt * steps) };
        frame.desired += sweep.filter().keep_to_plane(taken - inherited * clock.dt);
    }
}

/// Looks for a moving floor in the world as it is now, and rides it. Returns whether there is any floor
/// that settles the frame. `layers` is `None` for a mover that must guess what its floor will do.
#[inline(always)]
fn find_ride(
    slider: &mut WorldSlider,
    frame: &mut Frame,
    reach: [f64; 2],
    layers: Option<Group>,
) -> bool {
    if !slider.sweep.has_looked() {
        slider.sweep.look_along(slider.position, [DVec::ZERO, frame.desired], reach);
    }
    let QueryPipeline { bodies, colliders, .. } = slider.sweep.queries();
    let may_carry = |obstacle: &Obstacle| {
        obstacle.travel.is_some()
            || obstacle.class.is_dynamic()
                && parent_body(&colliders[obstacle.handle], bodies)
                    .is_some_and(RigidBody::is_moving)
    };
    slider.sweep.obstacles().any(may_carry) && board(slider, frame, layers)
}

#[cold]
fn board(slider: &mut WorldSlider, frame: &mut Frame, layers: Option<Group>) -> bool {
    let (prediction, queries, Rules { up, skin, .. }) =
        (slider.sweep.prediction().clone(), slider.sweep.queries(), slider.rules);
    let (clock, guesses) = (&prediction.clock, layers.is_none());
    let body_of = |handle| parent_body(&queries.colliders[handle], queries.bodies);
    let last_velocity = |handle| {
        body_of(handle).map_or(DVec::ZERO, |body| {
            PredictedMotion::last(body, clock).velocity_at(prediction.origin)
        })
    };
    let lag = |handle| {
        let is_guessed = guesses && body_of(handle).is_some_and(RigidBody::is_kinematic);
        if is_guessed {
            WRONG_GUESS * last_velocity(handle).dot(up).abs() * clock.world_dt
        } else {
            0.0
        }
    };
    let most_lag = slider.sweep.obstacles().map(|near| lag(near.handle)).fold(0.0, f64::max);
    let reach = depth::TOUCH * skin + most_lag.min(prediction.limits.teleport);

    let (Some(floor), _) = nearest_ground(slider, Span::Now, reach) else { return false };
    let (handle, hover) = (floor.tag.collider, floor.gap - depth::TOUCH * skin);
    if hover > 0.0 && (hover > lag(handle) || slider.rules.is_rising(frame.desired)) {
        return false;
    }
    let memberships = queries.colliders[handle].collision_groups().memberships;
    let can_be_ridden = |body: &RigidBody| {
        let was_teleported = PredictedMotion::of(body, clock).is_some_and(|predicted| {
            predicted.drive == Drive::Trailing
                && predicted.linvel.length() * clock.world_dt
                    > (LONGEST_GUESS * slider.sweep.max_segment()).max(prediction.limits.teleport)
        });
        !was_teleported && (!guesses || prediction.classifier.can_carry(body, prediction.origin))
    };
    if layers.is_none_or(|layers| memberships.intersects(layers))
        && body_of(handle).is_none_or(can_be_ridden)
        && let Some(mut anchor) =
            Anchor::new(Holder::Collider(handle), to_real(floor.normal), queries)
    {
        anchor.velocity = to_real(last_velocity(handle));
        ride(slider.sweep, frame, &anchor, DVec::ZERO, guesses);
    }
    if hover > 0.0 && frame.ride.is_some() {
        frame.displacement += floor.normal * (skin - floor.gap);
    }
    true
}

/// Of what is within `reach` at the start of `span`: the nearest ground, and the nearest of all.
fn nearest_ground(
    slider: &mut WorldSlider,
    span: Span,
    reach: f64,
) -> (Option<WorldContact>, Option<WorldContact>) {
    let (rules, mut ground, mut any) = (slider.rules, None, None);
    slider.sweep.contacts_at_start(
        &Scope { span, ..Scope::USUAL },
        slider.position,
        reach,
        &mut |contact| {
            let mut contact = *contact;
            if rules.vet(&mut contact) {
                any.get_or_insert(contact);
                if Support::of(&rules, &contact).is_ground() {
                    ground.get_or_insert(contact);
                }
            }
        },
    );
    (ground, any)
}

/// Takes for the frame of a character in the air the one surface that matters most to it: the floor
/// that it touches, else what it is about to hit.
#[inline(never)]
fn choose_frame_in_air(slider: &mut WorldSlider, frame: &mut Frame) {
    let Rules { skin, up, .. } = slider.rules;
    let (ground, touched) = nearest_ground(slider, Span::WHOLE, depth::TOUCH * skin);
    let (sweep, cast) =
        (&mut *slider.sweep, Cast::new(slider.position, frame.desired, skin, Phase::Carry));
    // One cast is too coarse for a long way or a fast turn.
    let can_foresee = frame.desired.length() <= 2.0 * sweep.max_segment()
        && sweep.greatest_swing(&Scope::USUAL, cast.from, cast.motion)
            <= sweep.shape().least_half_width();
    // A floor that the flight ends just over is landed on too.
    let landing = Cast { motion: cast.motion - up * (LANDING_REACH * skin), ..cast };
    let mut hit = |cast| sweep.cast_in_time(&Scope::USUAL, cast).map(|(hit, _)| hit.contact);
    let ahead = || hit(&cast).or_else(|| hit(&landing));
    let surface = ground.or_else(|| can_foresee.then(ahead)?).or(touched);
    frame.is_free_flight = surface.is_none() && can_foresee;

    let motion_of = |surface: WorldContact| {
        let (handle, point) = (surface.tag.collider, surface.point?);
        let travel = sweep.obstacles().find(|near| near.handle == handle)?.travel?;
        Some((travel.at(point), sweep.velocity_at(handle, point)))
    };
    let left =
        frame.ride.filter(|_| !can_foresee).map(|ride| (ride.went(), to_f64(ride.anchor.velocity)));
    if let Some((displacement, velocity)) = surface.map_or(left, motion_of) {
        frame.displacement = sweep.filter().keep_to_plane(displacement);
        frame.air_velocity = sweep.filter().keep_to_plane(velocity);
        sweep.enter_frame(sweep.prediction().reference, frame.displacement);
    }
}
