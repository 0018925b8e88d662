//! How a body sees the world.

use super::config::Config;
use super::prelude::*;
use super::presence::{Presence, solids};
use super::state::BodyState;
use super::world::{Clock, Filter, FormerShape, History, Mover, OneWays, WorldSlider, WorldSweep};
use crate::slide::Rules;

/// A character, whose presence body is `body`, as a mover that stands still, where `state` says.
#[inline(always)]
pub(crate) fn mover<'a>(
    (config, presence): (&'a Config, &Presence),
    state: &BodyState,
    body: &'a RigidBody,
    colliders: &'a ColliderSet,
    clock: Clock,
) -> Mover<'a> {
    let own_colliders = presence.own_colliders(config, body, colliders, state.rotation);
    let contact_skin =
        solids(body, colliders).map(|(_, own)| own.contact_skin()).fold(0.0, Real::max);
    let own_margin = (contact_skin - clock.touch_skin(config.skin)).max(0.0).into();
    let (settings, filter) =
        (&config.settings, Filter { own_margin, ..filter(config, presence.handle) });
    let (contacts, floor) = (&state.contacts, state.contacts.floor_collider());
    let turn_since = |former: Rotation| FormerShape::Turned(state.rotation * former.inverse());
    let history = History {
        is_new: !state.last_move.exists,
        floor,
        is_on_edge: contacts.is_on_edge,
        is_on_one_way: filter.one_ways.is_some()
            && floor.is_some_and(|floor| config.is_one_way(colliders, floor)),
        wall: contacts.wall.map(|wall| wall.collider),
        pusher: state
            .crush
            .pusher
            .map(|pusher| (pusher.collider, to_f64(pusher.normal).normalize())),
        former_shape: state.former_rotation.map_or(FormerShape::Same, turn_since),
        one_way: None,
        dropping: None,
    };
    Mover {
        history,
        closing_limit: settings.max_closing_distance,
        teleport_limit: settings.teleport_distance,
        weight: Some((settings.mass, to_f64(config.gravity(state.gravity)).length())),
        ..Mover::new(own_colliders, filter, clock, state.position)
    }
}

#[inline(always)]
pub(crate) fn filter(config: &Config, handle: RigidBodyHandle) -> Filter<'_> {
    let Config { settings, filters, walk, .. } = config;
    let has_one_ways = !settings.one_way_mask.is_empty() || filters.surfaces.has_contact_rules;
    Filter {
        has_up: config.walks,
        own_body: Some(handle),
        groups: Some(config.masks()),
        exceptions: &filters.exceptions,
        collider_filter: filters.colliders.as_deref().map(|filter| filter as _),
        hit_filter: filters.hits.is_some().then_some(config),
        plane: config.space.normal(),
        one_ways: has_one_ways.then_some(OneWays {
            mask: settings.one_way_mask,
            surfaces: &filters.surfaces,
            top_cos: config.floor_cos,
            stair_height: if walk.steps_onto_one_ways { walk.step_height } else { 0.0 },
        }),
        one_sided_meshes: settings.one_sided_meshes,
        soft_crowd: settings.soft_crowd,
        pushes_bodies: settings.push_bodies,
        ..Filter::new(config.up, config.skin)
    }
}

#[inline(always)]
pub(crate) fn begin_move<'m, 's>(
    config: &Config,
    sweep: &'m mut WorldSweep<'s>,
) -> WorldSlider<'m, 's> {
    let floor_cos = if config.walks { config.floor_cos } else { Rules::<DVec>::NO_FLOORS };
    sweep.begin_move(floor_cos, config.settings.max_slides)
}
