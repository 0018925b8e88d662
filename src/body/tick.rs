//! One move of a character body, from top to bottom. It is worked out without changing the world.

use super::config::Config;
use super::log::MoveLog;
use super::motion::{
    Resolved, Slid, Start, Strikes, board, desired_motion, displace, launch_after,
    resolve_velocity, slide, snap, with_launch,
};
use super::mover::{begin_move, filter, mover};
use super::phases::{
    Carried, Depenetration, SpawnPlace, carry, depenetrate, find_frame, yield_to_crowd,
};
use super::prelude::*;
use super::presence::{Presence, PresenceNotes, Survey};
use super::state::{BodyState, Contacts, Crush, DropState, LastMove, SlopeState, Surface};
use super::stride::{look_around, try_stride};
use super::world::{
    Clock, Kept, Mover, Scratch, Surroundings, WorldContact, WorldSlider, WorldSweep,
};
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

/// The character that makes it, with its presence `body`.
#[derive(Clone, Copy)]
pub(crate) struct Character<'a> {
    pub config: &'a Config,
    pub presence: &'a Presence,
    pub body: &'a RigidBody,
}

/// Moves a character on from `state`, and returns its velocity. `log` gets what it met. An error changes neither.
pub(crate) fn tick(
    character @ Character { config, presence, .. }: Character,
    queries: &QueryPipeline,
    input: &TickInput,
    state: &mut BodyState,
    (log, kept): (&mut MoveLog, &mut Kept),
) -> Result<DVec, Error> {
    let (before, turned_from) = (state.last_move.from, state.former_rotation);
    let launched;
    let input = match &state.launch {
        Some(launch) => {
            let velocity =
                with_launch(config, launch, input.velocity, (input.gravity, input.clock.dt));
            launched = TickInput { velocity, ..*input };
            &launched
        }
        None => input,
    };
    let start = &Start::new(config, queries, state, input.velocity);
    let filter = &filter(config, presence.handle);
    let still = look_around(character, filter, queries, input, start, kept)?;
    let velocity = if let Some(surroundings) = still
        && let Some(strode) = try_stride(filter, input, start, surroundings, (log, kept))
    {
        strode.apply(input, state)
    } else {
        let moved = whole_move(character, queries, input, start, log, (kept, still));
        kept.trim();
        moved.map(|(after, velocity)| {
            *state = after;
            velocity
        })?
    };
    let dt = state.last_move.dt;
    state.easing.follow(turned_from, [state.contacts.stepped, dt, config.settings.skin]);
    state.undriven_for = state.undriven_for.map(|time| time + dt);
    let survey = Survey { config, presence, state, queries, clock: &input.clock };
    survey.after_move(character.body, before, &log.notes.surroundings, &mut log.neighbours);
    Ok(velocity)
}

/// A move that may meet anything. Returns the state and the velocity that it ends with.
#[inline(never)]
fn whole_move(
    character: Character,
    queries: &QueryPipeline,
    input: &TickInput,
    start @ &Start { config, state: before, .. }: &Start,
    log: &mut MoveLog,
    kept: (&mut Kept, Option<Surroundings>),
) -> Result<(BodyState, DVec), Error> {
    let mut mover = set_out(character, queries, input, start);
    let spawn_place = SpawnPlace::claim(queries, &mut mover);
    let scratch = &mut Scratch::default();
    let sweep = &mut WorldSweep::resume(scratch, kept, queries, &mover);
    sweep.set_tracing(log.trace.is_some());
    let slider = &mut begin_move(config, sweep);

    // The world's time passes, and the body gets clear of what that leaves it in.
    let frame = find_frame(slider, start.carrier, before.drop.request(), config.walk.reach());
    let strikes = &mut Strikes::new(start, &frame);
    strikes.foresee(slider, start);
    let carried = carry(slider, &frame);
    spawn_place.inspect(|place| place.go(slider));
    let crowd = config.settings.soft_crowd.then(|| yield_to_crowd(slider));
    let freed = depenetrate(slider, carried.run_over_by);
    let dynamic_floor = PresenceNotes::dynamic_floor(slider.position, &freed.ground);

    // The body makes its own motion, in its frame.
    let motion = desired_motion(slider, start, (&frame, &carried), (&freed, crowd.as_ref()));
    let slid = slide(slider, start, &freed.ground, &motion);
    let snapped = snap(slider, start, &freed.ground, &slid);
    let mut resolved = resolve_velocity(slider, start, &motion, &slid, snapped);

    // What is no part of its velocity comes on top.
    let displacement = to_f64(before.displacement) + strikes.way_ahead(slider.position);
    if displacement != DVec::ZERO && !freed.is_buried {
        displace(slider, start, displacement, &mut resolved);
    }
    strikes.add_driven(slider, start, &frame);

    // It boards or leaves a platform, and remembers how the move ended.
    let floor = resolved.floor.as_ref();
    let contacts = contacts_after(slider, start, &resolved, &slid, strikes);
    let (platform, velocity) = board(slider, start, &frame, (&contacts, floor), resolved.velocity);
    let mut velocity = strikes.shoved(slider, velocity, to_f64(platform.velocity));
    let momentum = if config.walk.keeps_momentum { to_real(velocity) } else { Vector::ZERO };
    let dropped = frame.dropped.filter(|_| floor.is_none());
    let last_move =
        LastMove::new(before.position, slider.last_motion, frame.displacement, &input.clock);
    let mut state = BodyState {
        position: config.space.project_point(slider.position),
        former_rotation: None,
        gravity: input.gravity,
        last_move,
        contacts,
        crush: crush_after(slider, &carried, &freed),
        platform,
        slope: SlopeState { momentum, ..resolved.slope },
        drop: DropState::through(dropped, velocity.dot(config.up) as Real),
        displacement: Vector::ZERO,
        ..*before
    };
    if state.launch.is_some() {
        velocity = launch_after(slider, config, &mut state, velocity);
    }
    let notes = PresenceNotes {
        surroundings: slider.sweep.surroundings(),
        bounds: slider.sweep.shape().bounds(),
        has_jumped: spawn_place.is_some() || freed.is_relocated,
        has_left_pile: spawn_place.is_some(),
        dynamic_floor,
        push_velocity: input.velocity + to_f64(before.displacement) / input.clock.dt,
        clock: input.clock,
    };
    let (collisions, trace) = WorldSweep::end_move(slider)?;
    error::finite("position", to_real(state.position).is_finite())?;
    log.write(collisions, &strikes.all, trace);
    log.notes = notes;
    Ok((state, velocity))
}

/// The body as a mover that is about to make this move.
#[inline(always)]
fn set_out<'a>(
    Character { config, presence, body }: Character<'a>,
    &QueryPipeline { colliders, .. }: &QueryPipeline<'a>,
    input: &TickInput,
    start @ &Start { state, .. }: &Start,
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
    Start { config, state, .. }: &Start,
    resolved: &Resolved,
    slid: &Slid,
    strikes: &Strikes,
) -> Contacts {
    let (before, floor, sweep) = (&state.contacts, resolved.floor.as_ref(), &*slider.sweep);
    let is_one_way =
        |floor: &WorldContact| config.is_one_way(sweep.queries().colliders, floor.tag.collider);
    let in_air = before.time_since_floor.map(|time| time + slider.sweep.clock().dt as Real);
    let mut contacts = Contacts {
        wall: slider.last_met(Side::Wall).map(Surface::of),
        ceiling: slider.last_met(Side::Ceiling).map(Surface::of),
        time_since_floor: floor.map_or(in_air, |_| Some(0.0)),
        is_on_one_way: sweep.filter().one_ways.is_some() && floor.is_some_and(is_one_way),
        stepped: resolved.stepped as Real,
        walked_off: slid.depth_of_drop(slider).filter(|_| floor.is_none()),
        // No body comes any nearer in a second move for one physics step.
        struck_by: if sweep.clock().elapsed > 0.0 { strikes.colliders() } else { before.struck_by },
        ..Contacts::default()
    };
    contacts.stand_on(floor, &slider.rules);
    contacts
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
