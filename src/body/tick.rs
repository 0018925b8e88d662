//! One move of a character body, from top to bottom. It is worked out without changing the body or the world.

use super::config::Config;
use super::dim::to_real;
use super::geometry::DVec;
use super::log::MoveLog;
use super::motion::{Riding, Slid, board, desired_motion, resolve_velocity, slide, snap};
use super::mover::{begin_move, mover};
use super::phases::{
    Carried, Depenetration, SpawnPlace, carry, depenetrate, find_frame, yield_to_crowd,
};
use super::presence::{Presence, PresenceNotes};
use super::rapier::prelude::*;
use super::state::{BodyState, Contacts, Crush, DropState, LastMove, Surface};

use super::world::{Clock, Mover, Scratch, WorldContact, WorldSlider, WorldSweep};
use crate::slide::{Maths, Side, checked_motion};
use crate::{Error, error};

/// What one move is given.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TickInput {
    pub velocity: DVec,
    pub gravity: Vector,
    pub clock: Clock,
    /// See [`Mover::has_listed_new_colliders`].
    pub has_listed_new_colliders: bool,
}

/// What comes of it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Moved {
    pub state: BodyState,
    pub velocity: DVec,
    pub notes: PresenceNotes,
}

/// Works out the move of a body that is as `before` says. If that succeeds, `log` gets what it met.
#[inline]
pub(crate) fn tick(
    (config, presence): (&Config, &Presence),
    queries: &QueryPipeline,
    before: &BodyState,
    input: &TickInput,
    log: &mut MoveLog,
) -> Result<Moved, Error> {
    let riding = Riding::new(config, queries, before, input.velocity);
    let (mover, spawn_place) = set_out((config, presence), queries, before, input, &riding)?;
    let scratch = &mut Scratch::take();
    let sweep = &mut WorldSweep::new(scratch, queries, &mover)?;
    sweep.set_tracing(log.trace.is_some());
    let slider = &mut begin_move(config, sweep);

    // The world's time passes, and the body gets clear of what that leaves it in.
    let frame = find_frame(slider, riding.carrier, before.drop.request(), config.walk.reach());
    let carried = carry(slider, &frame);
    spawn_place.inspect(|place| place.go(slider));
    let crowd = config.settings.soft_crowd.then(|| yield_to_crowd(slider));
    let start = depenetrate(slider);
    let dynamic_floor = PresenceNotes::dynamic_floor(slider.position, &start.ground);

    // The body makes its own motion, in its frame.
    let motion =
        desired_motion(slider, (config, before), (&riding, &frame, &carried), (&start, &crowd));
    let slid = slide(slider, config, &before.contacts, &start, &motion);
    let snapped = snap(slider, config, &start, &slid);
    let resolved = resolve_velocity(slider, config, &motion, &slid, snapped);

    // It remembers where that ended, and boards or leaves a platform.
    let floor = resolved.floor.as_ref();
    let contacts = contacts_after(slider, &before.contacts, &slid, floor);
    let (platform, velocity) =
        board(slider, (config, before), (&riding, &frame), (&contacts, floor), resolved.velocity);
    let state = BodyState {
        position: config.space.project_point(slider.position),
        former_rotation: None,
        gravity: input.gravity,
        last_move: last_move(slider, before.position, frame.displacement),
        contacts,
        crush: crush_after(slider, &carried, &start),
        platform,
        slope: resolved.slope.after_move(config, velocity),
        drop: DropState::through(
            frame.dropped.filter(|_| floor.is_none()),
            velocity.dot(config.up) as Real,
        ),
        ..*before
    };
    let notes = PresenceNotes {
        surroundings: slider.sweep.surroundings(),
        has_left_pile: spawn_place.is_some(),
        dynamic_floor,
        push_velocity: input.velocity,
    };
    let (collisions, trace) = WorldSweep::end_move(slider)?;
    error::finite("position", to_real(state.position).is_finite())?;
    log.write(collisions, trace);
    Ok(Moved { state, velocity, notes })
}

impl TickInput {
    /// Checks the numbers that a move is given.
    #[inline(always)]
    pub fn new(
        config: &Config,
        velocity: DVec,
        gravity: Vector,
        clock: Clock,
    ) -> Result<Self, Error> {
        checked_motion(velocity, clock.dt, config.skin)?;
        Ok(Self {
            velocity,
            gravity: gravity.checked("gravity")?,
            clock,
            has_listed_new_colliders: false,
        })
    }
}

/// The body as a mover, and the place for it if it was just put among many others.
#[inline(always)]
fn set_out<'a>(
    (config, presence): (&'a Config, &Presence),
    queries: &QueryPipeline<'a>,
    before: &BodyState,
    input: &TickInput,
    riding: &Riding,
) -> Result<(Mover<'a>, Option<SpawnPlace>), Error> {
    let body = presence.body(queries.bodies)?;
    // A second move for one physics step finds the world where the first one left it.
    let elapsed = if before.is_ahead_of(body) { 0.0 } else { input.clock.elapsed };
    let own = presence.own_colliders(config, body, queries.colliders, before.rotation);
    let mut mover = mover(
        config,
        before,
        (presence.handle, own),
        queries.colliders,
        Clock { elapsed, ..input.clock },
    );
    mover.desired = riding.velocity * input.clock.dt;
    mover.is_airborne = riding.carrier.is_airborne();
    mover.has_listed_new_colliders = input.has_listed_new_colliders;
    let spawn_place = SpawnPlace::find(queries, &mover);
    mover.filter.sees_characters = spawn_place.is_none();
    Ok((mover, spawn_place))
}

#[inline(always)]
fn contacts_after(
    slider: &WorldSlider,
    before: &Contacts,
    slid: &Slid,
    floor: Option<&WorldContact>,
) -> Contacts {
    let in_air = before.time_since_floor.map(|time| time + slider.sweep.clock().dt as Real);
    let mut contacts = Contacts {
        wall: slider.last_met(Side::Wall).map(Surface::of),
        ceiling: slider.last_met(Side::Ceiling).map(Surface::of),
        time_since_floor: floor.map_or(in_air, |_| Some(0.0)),
        stepped: slid.stepped_height(slider, floor) as Real,
        walked_off: slid
            .depth_of_drop(slider)
            .filter(|_| floor.is_none())
            .map(|depth| depth as Real),
        ..Contacts::default()
    };
    contacts.stand_on(floor, &slider.rules);
    contacts
}

#[inline(always)]
fn last_move(slider: &WorldSlider, from: DVec, carry: DVec) -> LastMove {
    let Clock { dt, world_dt, .. } = *slider.sweep.clock();
    let (last_motion, carry) = (to_real(slider.last_motion), to_real(carry));
    LastMove { exists: true, from, last_motion, carry, dt: dt as Real, world_dt: world_dt as Real }
}

#[inline(always)]
fn crush_after(slider: &mut WorldSlider, carried: &Carried, start: &Depenetration) -> Crush {
    let crush = Crush {
        pusher: start.pusher.as_ref().or(carried.run_over_by.as_ref()).map(Surface::of),
        stuck_in: start.stuck_in.as_ref().map(|solid| solid.tag.collider),
    };
    // A body that has walked out of an overlap is no longer crushed.
    let mut is_caught = carried.run_over_by.is_some();
    if crush.pusher.is_some() || crush.stuck_in.is_some() {
        slider
            .touching(slider.position, |contact| is_caught |= contact.pushes && contact.gap < 0.0);
    }
    if is_caught { crush } else { Crush::default() }
}
