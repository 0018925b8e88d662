//! The first phase of a tick: a proof that the body only walks on among static geometry.
//!
//! Nearly every move does, and so needs none of the other phases. A stride leaves the same bits as they would.

use super::config::{Config, SlopeMode};
use super::log::MoveLog;
use super::motion::Start;
use super::phases::Carrier;
use super::prelude::*;
use super::presence::PresenceNotes;
use super::state::{BodyState, Contacts, Crush, DropState, LastMove, SlopeState, Surface};
use super::tick::{Character, TickInput};
use super::world::{Filter, Kept, Outlook, Surroundings};
use crate::slide::{Brakes, Rules, Side, Stride, stride};

/// Brings what the character has `kept` up to date. Returns its surroundings if nothing there moves, or carries it.
///
/// # Errors
/// It has no shape that can be swept.
#[inline(always)]
pub(super) fn look_around(
    Character { config, presence, body }: Character,
    filter: &Filter,
    queries: &QueryPipeline,
    input: &TickInput,
    start @ Start { state, .. }: &Start,
    kept: &mut Kept,
) -> Result<Option<Surroundings>, Error> {
    let own_colliders = &presence.own_colliders(config, body, queries.colliders, state.rotation);
    kept.take_shape(own_colliders, filter)?;
    let is_carried =
        !matches!(start.carrier, Carrier::Still | Carrier::Airborne { left: None, .. });
    if is_carried || state.drop.is_asked || !state.last_move.exists {
        return Ok(None);
    }
    Ok(kept.look_around(&Outlook {
        queries,
        filter,
        own_colliders,
        clock: &input.clock,
        position: state.position,
        desired: start.velocity * input.clock.dt,
        reach: config.walk.reach(),
        is_airborne: start.carrier.is_airborne(),
        closing_limit: config.settings.max_closing_distance,
        has_listed_new_colliders: input.has_listed_new_colliders,
    }))
}

/// How a stride ended.
pub(super) struct Strode {
    position: DVec,
    last_motion: DVec,
    velocity: DVec,
    contacts: Contacts,
}

/// Makes the move as a stride through still `surroundings`, if it is one. Only then is `log` written.
#[inline(always)]
pub(super) fn try_stride(
    filter: &Filter,
    input: &TickInput,
    start @ &Start { config, walk, state, .. }: &Start,
    surroundings: Surroundings,
    (log, kept): (&mut MoveLog, &mut Kept),
) -> Option<Strode> {
    let settings = &config.settings;
    let only_walks =
        config.walks && config.slope == SlopeMode::Grip && settings.stays_on_ledges.is_none();
    if !(only_walks
        && state.contacts.floor.is_some()
        && !state.contacts.is_on_edge
        && state.crush == Crush::default()
        && state.displacement == Vector::ZERO
        && log.trace.is_none())
    {
        return None;
    }
    let &Config { up, skin, floor_cos, .. } = config;
    let rules = Rules { up, skin, floor_cos, max_slides: settings.max_slides, constraint: None };
    let strode = kept.still_world(filter)?.try_move(
        rules,
        state.position,
        #[inline(always)]
        |slider| {
            let Stride { floor, stepped, .. } =
                &stride(slider, walk, start.velocity * input.clock.dt)?;
            let wall = slider.last_met(Side::Wall);
            let may_be_nudged = wall.is_some() && settings.corner_correction > 0.0;
            if may_be_nudged
                || !start.stays_on(floor.tag.collider)
                || !to_real(slider.position).is_finite()
            {
                return None;
            }
            let mut contacts = Contacts {
                wall: wall.map(Surface::of),
                time_since_floor: Some(0.0),
                stepped: *stepped as Real,
                ..Contacts::default()
            };
            contacts.stand_on(Some(floor), &rules);
            let mut brakes = Brakes::new();
            let walls = slider.collisions.iter().filter(|met| met.side == Side::Wall);
            walls.for_each(|wall| brakes.meet_wall(&rules, walk, &wall.contact));
            let velocity = brakes.apply(&rules, walk, true, start.velocity);
            Some(Strode {
                position: slider.position,
                last_motion: slider.last_motion,
                velocity,
                contacts,
            })
        },
    )?;
    std::mem::swap(&mut log.collisions, &mut kept.collisions);
    log.strikes.clear();
    log.notes = PresenceNotes {
        surroundings,
        bounds: kept.shape.bounds(),
        has_jumped: false,
        has_left_pile: false,
        dynamic_floor: None,
        push_velocity: input.velocity,
        clock: input.clock,
    };
    Some(strode)
}

impl Strode {
    /// Takes `state` to the end of the stride, and returns the body's velocity.
    #[inline(always)]
    pub fn apply(self, input: &TickInput, state: &mut BodyState) -> DVec {
        state.last_move = LastMove::new(state.position, self.last_motion, DVec::ZERO, &input.clock);
        (state.position, state.contacts) = (self.position, self.contacts);
        (state.former_rotation, state.gravity) = (None, input.gravity);
        (state.slope, state.drop) = (SlopeState::default(), DropState::default());
        self.contacts.floor.inspect(|floor| state.platform.stay_on(floor));
        self.velocity
    }
}
