//! Finds the frame that a move is made in, and lets the world's time pass.

use super::carry::{self, Pusher};
use super::dim::{to_f64, to_real};
use super::drop_through::{Drop, follow_drop};
use super::geometry::DVec;
use super::rapier::prelude::*;
use super::world::{
    Anchor, BodyClass, Clock, Drive, Dropped, Filter, Grip, Holder, Obstacle, PredictedMotion,
    Prediction, Ride, WorldContact, WorldSlider, WorldSweep, parent_body,
};
use crate::slide::{Cast, Maths, Phase, Rules, Support, depth};

/// A lift that turned round after the last move is this many of its steps from where it was expected.
const WRONG_GUESS: f64 = 2.0;
/// A body with no target whose last step was longer than this many maximum segments was teleported.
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
    /// It only asks about the world, and no time passes.
    Looking { anchor: Option<&'a Anchor> },
}

/// Where the mover's own part of a move begins. The world is then as the coming step leaves it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Outset {
    /// What the platform that it is on, or has left, did.
    pub ride: Option<Ride>,
    /// How far its frame went.
    pub carry: DVec,
    /// The motion that is left to make, in that frame.
    pub desired: DVec,
    /// In the air, the velocity of that frame.
    pub frame_velocity: DVec,
    /// Whether it flew all the way and touched nothing, so that there is nothing left to do.
    pub is_done: bool,
    /// The one-way top that is being dropped through.
    pub dropped: Option<Dropped>,
    pub pusher: Option<Pusher>,
}

impl Outset {
    /// What the platform that carried it did.
    #[inline]
    pub fn ridden(&self) -> Option<&Ride> {
        self.ride.as_ref().filter(|ride| ride.anchor.grip != Grip::Left)
    }
}

/// Finds the frame to move in, and takes the character with it to the end of the coming step.
#[inline(always)]
pub(crate) fn pass_time(
    slider: &mut WorldSlider,
    outset: &mut Outset,
    carrier: Carrier,
    reach: [f64; 2],
    drop: Drop,
) {
    let origin = slider.position;
    let mut is_airborne = false;
    match carrier {
        Carrier::Still => {}
        Carrier::Riding { anchor, belt } => ride(slider.sweep, outset, anchor, belt, false),
        Carrier::Airborne { left, inherited } => {
            is_airborne = true;
            left.inspect(|left| keep_time_with(slider.sweep, outset, left, inherited));
        }
        Carrier::Placed { layers } => is_airborne = !find_ride(slider, outset, reach, Some(layers)),
        Carrier::Unknown => is_airborne = !find_ride(slider, outset, reach, None),
        Carrier::Looking { anchor } => anchor
            .into_iter()
            .for_each(|anchor| ride(slider.sweep, outset, anchor, DVec::ZERO, false)),
    }
    if !slider.sweep.has_looked() {
        slider.sweep.look_along(origin, [outset.carry, outset.desired], reach);
    }
    if !matches!(drop, Drop::No) {
        outset.dropped = follow_drop(slider.sweep, drop, origin, outset.desired);
        // Looking for the top may have gathered somewhere else.
        slider.sweep.look_along(origin, [outset.carry, outset.desired], reach);
    }
    if matches!(carrier, Carrier::Looking { .. }) {
        slider.position += outset.carry;
        return;
    }
    if outset.carry != DVec::ZERO || slider.sweep.obstacles().any(Obstacle::is_in_motion) {
        meet_what_moves(slider, outset, is_airborne);
    }
}

#[inline(never)]
fn meet_what_moves(slider: &mut WorldSlider, outset: &mut Outset, is_airborne: bool) {
    let origin = slider.position;
    let target = origin + outset.desired;
    if is_airborne && !choose_frame(slider, outset) {
        slider.position = target;
        slider.last_motion = std::mem::take(&mut outset.desired);
        outset.is_done = true;
        return;
    }
    // In the air a frame is only a point of view: what stops its carry is met again in the motion that is left.
    outset.pusher = carry::sweep(slider, outset.carry, !is_airborne);
    if is_airborne && slider.position != origin {
        outset.desired = target - slider.position;
    }
    if let Some(Pusher { contact, .. }) = outset.pusher {
        let pusher = Some((contact.tag.collider, contact.normal));
        slider.sweep.set_rules(Filter { pusher, ..*slider.sweep.rules() });
    }
}

/// Follows the platform of `anchor`. If that holds the character, it is the frame.
#[inline(never)]
fn ride(sweep: &mut WorldSweep, outset: &mut Outset, anchor: &Anchor, belt: DVec, guesses: bool) {
    let (queries, is_held) = (sweep.queries(), anchor.grip != Grip::Left);
    if let Holder::Collider(handle) = anchor.holder
        && is_held
        && !sweep.admits(handle)
    {
        return;
    }
    outset.ride = anchor.follow(queries, sweep.shape(), sweep.moving(), guesses);
    let Some(ride) = &outset.ride else { return };
    if is_held {
        outset.carry = sweep.rules().keep_to_plane(ride.went()) + belt * sweep.moving().clock.dt;
    }
    let is_airborne = sweep.moving().is_airborne && !is_held;
    sweep.set_moving(Prediction {
        reference: Some(ride.reference),
        frame: outset.carry,
        is_airborne,
        ..*sweep.moving()
    });
}

/// Has the velocity that the character took from a platform run on the world's clock, as that
/// platform does, and not on the moves'.
#[inline(never)]
fn keep_time_with(sweep: &mut WorldSweep, outset: &mut Outset, left: &Anchor, inherited: DVec) {
    ride(sweep, outset, left, DVec::ZERO, false);
    let Some(ride) = outset.ride.as_ref().filter(|ride| ride.reference.is_sure) else { return };
    let moving = sweep.moving();
    let (clock, went, velocity) = (&moving.clock, ride.went(), to_f64(ride.anchor.velocity));
    let step = velocity * clock.world_dt;
    if step == DVec::ZERO || inherited.distance(velocity) > STEADY * velocity.length() {
        return;
    }
    let steps = (went.dot(step) / step.length_squared()).round();
    let is_exact =
        went.distance(inherited * clock.world_dt * steps) <= moving.noise() * steps.max(1.0);
    if steps >= 0.0 && went.distance(step * steps) <= STEADY * step.length() * steps.max(1.0) {
        // Far from the origin, the rounding of the platform's place would add up over a jump.
        let taken = if is_exact { went } else { inherited * (clock.world_dt * steps) };
        outset.desired += sweep.rules().keep_to_plane(taken - inherited * clock.dt);
    }
}

/// Looks for a moving floor in the world as it is now, and rides it. Returns whether there is any floor
/// that settles the frame. `layers` is `None` for a mover that must guess what its floor will do.
#[inline(always)]
fn find_ride(
    slider: &mut WorldSlider,
    outset: &mut Outset,
    reach: [f64; 2],
    layers: Option<Group>,
) -> bool {
    slider.sweep.look_along(slider.position, [DVec::ZERO, outset.desired], reach);
    let QueryPipeline { bodies, colliders, .. } = slider.sweep.queries();
    let may_carry = |obstacle: &Obstacle| {
        obstacle.travel.is_some()
            || obstacle.class == BodyClass::Dynamic
                && parent_body(&colliders[obstacle.handle], bodies)
                    .is_some_and(RigidBody::is_moving)
    };
    slider.sweep.obstacles().any(may_carry) && board(slider, outset, layers)
}

#[cold]
fn board(slider: &mut WorldSlider, outset: &mut Outset, layers: Option<Group>) -> bool {
    let (moving, queries, Rules { up, skin, .. }) =
        (*slider.sweep.moving(), slider.sweep.queries(), slider.rules);
    let body_of = |handle| parent_body(&queries.colliders[handle], queries.bodies);
    let last_velocity = |handle| {
        body_of(handle).map_or(DVec::ZERO, |body| {
            PredictedMotion::last(body, &moving.clock).velocity_at(moving.origin)
        })
    };
    let guesses = layers.is_none();
    let lag = |handle| {
        let is_guessed = guesses && body_of(handle).is_some_and(RigidBody::is_kinematic);
        if is_guessed {
            WRONG_GUESS * last_velocity(handle).dot(up).abs() * moving.clock.world_dt
        } else {
            0.0
        }
    };
    let most_lag = slider
        .sweep
        .obstacles()
        .map(|near| lag(near.handle))
        .fold(0.0, f64::max)
        .min(moving.limits.teleport);

    let now = Clock { world_dt: 0.0, elapsed: 0.0, ..moving.clock };
    slider.sweep.set_moving(Prediction { clock: now, ignores_targets: true, ..moving });
    let floor = nearest_ground(slider, depth::TOUCH * skin + most_lag).0;
    slider.sweep.set_moving(moving);
    let Some(floor) = floor else { return false };
    let (handle, hover) = (floor.tag.collider, floor.gap - depth::TOUCH * skin);
    if hover > 0.0 && (hover > lag(handle) || slider.rules.is_rising(outset.desired)) {
        return false;
    }
    let is_in_layers = layers.is_none_or(|layers| {
        queries.colliders[handle].collision_groups().memberships.intersects(layers)
    });
    let is_stale = body_of(handle)
        .and_then(|body| PredictedMotion::of(body, &moving.clock))
        .is_some_and(|predicted| {
            predicted.drive == Drive::Trailing
                && predicted.linvel.length() * moving.clock.world_dt
                    > LONGEST_GUESS * slider.sweep.max_segment()
        });
    let is_loose =
        guesses && body_of(handle).is_some_and(|body| moving.is_loose(body, moving.origin));
    if let Some(mut anchor) = Anchor::new(Holder::Collider(handle), to_real(floor.normal), queries)
        .filter(|_| is_in_layers && !is_stale && !is_loose)
    {
        anchor.velocity = to_real(last_velocity(handle));
        ride(slider.sweep, outset, &anchor, DVec::ZERO, guesses);
    }
    if hover > 0.0 && outset.ride.is_some() {
        outset.carry += floor.normal * (skin - floor.gap);
    }
    true
}

/// Of what is within `reach` at the start of the move: the nearest ground, and the nearest of all.
fn nearest_ground(
    slider: &mut WorldSlider,
    reach: f64,
) -> (Option<WorldContact>, Option<WorldContact>) {
    let (rules, mut ground, mut any) = (slider.rules, None, None);
    slider.sweep.contacts_at_start(slider.position, reach, &mut |contact| {
        let mut contact = *contact;
        if rules.vet(&mut contact) {
            any.get_or_insert(contact);
            if Support::of(&rules, &contact).is_ground() {
                ground.get_or_insert(contact);
            }
        }
    });
    (ground, any)
}

/// Takes for the frame of a character in the air the one surface that matters most to it: the floor
/// that it touches, else what it is about to hit. Returns `false` if it touches and hits nothing.
fn choose_frame(slider: &mut WorldSlider, outset: &mut Outset) -> bool {
    let Rules { skin, up, .. } = slider.rules;
    let cast = Cast::new(slider.position, outset.desired, skin, Phase::Carry);
    let (ground, touched) = nearest_ground(slider, depth::TOUCH * skin);
    // One look is too coarse for a long way or a fast turn.
    let can_foresee = outset.desired.length() <= 2.0 * slider.sweep.max_segment()
        && slider.sweep.greatest_swing(cast.from, cast.motion)
            <= slider.sweep.shape().least_half_width();
    // A floor that the flight ends just over is landed on too.
    let landing = Cast { motion: cast.motion - up * (LANDING_REACH * skin), ..cast };
    let mut strike = |cast| slider.sweep.cast_in_time(cast, &[]).map(|(strike, _)| strike.contact);
    let ahead = || strike(&cast).or_else(|| strike(&landing));
    let surface = ground.or_else(|| can_foresee.then(ahead)?).or(touched);
    let obstacle = surface.and_then(|surface| {
        slider.sweep.obstacles().find(|near| near.handle == surface.tag.collider).copied()
    });
    let (shift, velocity) =
        match (surface.and_then(|surface| surface.point), obstacle, &outset.ride) {
            (Some(point), Some(obstacle), _) if obstacle.travel.is_some() => {
                (obstacle.shift_at(point), slider.sweep.velocity_at(obstacle.handle, point))
            }
            (Some(_), _, _) => return true,
            _ if can_foresee => return false,
            (_, _, Some(ride)) => (ride.went(), to_f64(ride.anchor.velocity)),
            _ => return true,
        };
    outset.carry = slider.sweep.rules().keep_to_plane(shift);
    outset.frame_velocity = slider.sweep.rules().keep_to_plane(velocity);
    slider.sweep.set_moving(Prediction { frame: outset.carry, ..*slider.sweep.moving() });
    true
}
