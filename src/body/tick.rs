//! One move of a character body, from top to bottom. It is worked out without changing the body or the world.

use super::config::Config;
use super::log::MoveLog;
use super::motion::{Resolved, Slid, Start, board, desired_motion, resolve_velocity, slide, snap};
use super::mover::{begin_move, mover};
use super::phases::{
    Carried, Depenetration, SpawnPlace, carry, depenetrate, find_frame, yield_to_crowd,
};
use super::prelude::*;
use super::presence::{Presence, PresenceNotes, Survey};
use super::state::{BodyState, Contacts, Crush, DropState, LastMove, SlopeState, Surface};
use super::world::{Clock, Mover, Scratch, WorldContact, WorldSlider, WorldSweep};
use crate::error;
use crate::slide::Side;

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
pub(crate) fn tick(
    (config, presence): (&Config, &Presence),
    queries: &QueryPipeline,
    before: &BodyState,
    input: &TickInput,
    log: &mut MoveLog,
) -> Result<Moved, Error> {
    let start = &Start::new(config, queries, before, input.velocity);
    let mut mover =
        set_out(start, presence, presence.body(queries.bodies, queries.colliders)?, queries, input);
    let spawn_place = SpawnPlace::claim(queries, &mut mover);
    let scratch = &mut Scratch::take();
    let sweep = &mut WorldSweep::new(scratch, queries, &mover)?;
    sweep.set_tracing(log.trace.is_some());
    let slider = &mut begin_move(config, sweep);

    // The world's time passes, and the body gets clear of what that leaves it in.
    let frame = find_frame(slider, start.carrier, before.drop.request(), config.walk.reach());
    let carried = carry(slider, &frame);
    spawn_place.inspect(|place| place.go(slider));
    let crowd = config.settings.soft_crowd.then(|| yield_to_crowd(slider));
    let freed = depenetrate(slider, carried.run_over_by);
    let dynamic_floor = PresenceNotes::dynamic_floor(slider.position, &freed.ground);

    // The body makes its own motion, in its frame.
    let motion = desired_motion(slider, start, (&frame, &carried), (&freed, crowd.as_ref()));
    let slid = slide(slider, start, &freed.ground, &motion);
    let snapped = snap(slider, config, &freed.ground, &slid);
    let Resolved { velocity, slope, floor } =
        resolve_velocity(slider, config, &motion, &slid, snapped);

    // It boards or leaves a platform, and remembers how the move ended.
    let contacts = contacts_after(slider, &before.contacts, &slid, floor.as_ref());
    let (platform, velocity) = board(slider, start, &frame, (&contacts, floor.as_ref()), velocity);
    let momentum = if config.walk.keeps_momentum { to_real(velocity) } else { Vector::ZERO };
    let dropped = frame.dropped.filter(|_| floor.is_none());
    let state = BodyState {
        position: config.space.project_point(slider.position),
        former_rotation: None,
        gravity: input.gravity,
        last_move: last_move(slider, before.position, frame.displacement),
        contacts,
        crush: crush_after(slider, &carried, &freed),
        platform,
        slope: SlopeState { momentum, ..slope },
        drop: DropState::through(dropped, velocity.dot(config.up) as Real),
        ..*before
    };
    let notes = PresenceNotes {
        surroundings: slider.sweep.surroundings(),
        has_jumped: spawn_place.is_some() || freed.is_relocated,
        dynamic_floor,
        push_velocity: input.velocity,
        clock: input.clock,
    };
    let (collisions, trace) = WorldSweep::end_move(slider)?;
    error::finite("position", to_real(state.position).is_finite())?;
    log.write(collisions, trace);
    let survey = Survey { config, presence, state: &state, queries, clock: &input.clock };
    survey.after_move(before, &notes.surroundings, &mut log.neighbours);
    Ok(Moved { state, velocity, notes })
}

/// The body as a mover that is about to make this move.
#[inline(always)]
fn set_out<'a>(
    start @ &Start { config, state, .. }: &Start<'a>,
    presence: &Presence,
    body: &'a RigidBody,
    &QueryPipeline { colliders, .. }: &QueryPipeline<'a>,
    input: &TickInput,
) -> Mover<'a> {
    // A second move for one physics step finds the world where the first one left it.
    let elapsed = if state.is_ahead_of(body) { 0.0 } else { input.clock.elapsed };
    let clock = Clock { elapsed, ..input.clock };
    let mut mover = mover((config, presence), state, body, colliders, clock);
    mover.desired = start.velocity * input.clock.dt;
    mover.is_airborne = start.carrier.is_airborne();
    mover.has_listed_new_colliders = input.has_listed_new_colliders;
    mover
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
        walked_off: slid.depth_of_drop(slider).filter(|_| floor.is_none()),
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
fn crush_after(slider: &mut WorldSlider, carried: &Carried, freed: &Depenetration) -> Crush {
    let crush = Crush {
        pusher: freed.pusher.as_ref().map(Surface::of),
        stuck_in: freed.stuck_in.as_ref().map(|solid| solid.tag.collider),
    };
    // A body that has walked out of an overlap is no longer crushed.
    let mut is_caught = carried.run_over_by.is_some();
    if crush.pusher.is_some() || crush.stuck_in.is_some() {
        slider
            .touching(slider.position, |contact| is_caught |= contact.pushes && contact.gap < 0.0);
    }
    if is_caught { crush } else { Crush::default() }
}
