//! How a body sees the world: what it hands to `start_move`.

use super::character::CharacterBody;
use super::dim::to_f64;
use super::phases::{Drop, Setup};
use super::presence::PresenceMasks;
use super::rapier::prelude::*;
use super::state::BodyState;
use super::world::{
    Clock, Filter, Former, Masks, OneWays, OwnColliders, OwnGroups, Rider, WorldContact,
    is_singled_out,
};
use crate::slide::Rules;

impl CharacterBody {
    #[inline]
    pub(crate) fn masks(&self) -> PresenceMasks {
        PresenceMasks { own: self.settings.body_mask, blocks: self.config.collide_mask }
    }

    /// The presence body's colliders, with the groups that they have or are about to be given.
    #[inline(always)]
    pub(crate) fn own_colliders<'a>(
        &self,
        presence: &'a RigidBody,
        colliders: &'a ColliderSet,
        state: &BodyState,
    ) -> OwnColliders<'a> {
        let mut own_colliders =
            OwnColliders::attached(presence.colliders(), colliders, state.rotation);
        own_colliders.groups = if self.groups.are_ours {
            OwnGroups::Given(self.masks().collision_groups())
        } else {
            OwnGroups::Own
        };
        own_colliders
    }

    #[inline(never)]
    fn one_ways(&self, queries: &QueryPipeline, state: &BodyState) -> OneWays<'_> {
        let (walk, floor) = (&self.config.walk, state.floor.map(|floor| floor.collider));
        OneWays {
            stair_height: if walk.steps_onto_one_ways { walk.step_height } else { 0.0 },
            is_on_one: floor.is_some_and(|floor| self.is_one_way(queries.colliders, floor)),
            rim: floor.filter(|_| state.is_on_edge),
            former: state
                .former_rotation
                .map_or(Former::Same, |former| Former::Turned(state.rotation * former.inverse())),
            ..OneWays::new(
                self.settings.one_way_mask,
                &self.filters.surfaces,
                self.config.floor_cos,
            )
        }
    }

    pub(crate) fn is_one_way(&self, colliders: &ColliderSet, handle: ColliderHandle) -> bool {
        colliders.get(handle).is_some_and(|collider| {
            is_singled_out(collider.collision_groups(), self.settings.one_way_mask)
                || self.filters.surfaces.one_way_side(handle, collider.position()).is_some()
        })
    }

    /// A move of `own_colliders` from where `state` says, that nothing carries and that goes nowhere.
    /// `accepts` stands for the hit filter.
    #[inline(always)]
    pub(crate) fn setup<'a>(
        &'a self,
        queries: &'a QueryPipeline<'a>,
        own_colliders: OwnColliders<'a>,
        state: &'a BodyState,
        clock: Clock,
        accepts: &'a (dyn Fn(&WorldContact) -> bool + Sync),
    ) -> Setup<'a> {
        let (settings, config, filters) = (&self.settings, &self.config, &self.filters);
        let has_one_ways = !settings.one_way_mask.is_empty() || !filters.surfaces.is_empty();
        let filter = Filter {
            has_up: config.walks,
            own_body: Some(self.handle),
            groups: Some(Masks { mask: config.collide_mask, own: settings.body_mask }),
            exceptions: &filters.exceptions,
            collider_filter: filters.colliders.as_deref().map(|filter| filter as _),
            hit_filter: filters.hits.is_some().then_some(accepts),
            plane: self.space.normal(),
            one_ways: has_one_ways.then(|| self.one_ways(queries, state)),
            one_sided_meshes: settings.one_sided_meshes,
            yields_to_dynamic: !state.has_moved,
            passes_characters: settings.soft_crowd,
            underfoot: state.floor.map(|floor| floor.collider),
            pushed: state.wall.map(|wall| wall.collider),
            pusher: state.pusher.map(|pusher| (pusher.collider, to_f64(pusher.normal).normalize())),
            ..Filter::new(config.up, config.skin)
        };
        Setup {
            floor_cos: if config.walks {
                config.floor_cos
            } else {
                Rules::<super::geometry::DVec>::NO_FLOORS
            },
            max_slides: settings.max_slides,
            closing_limit: settings.max_closing_distance.map(f64::from),
            teleport_limit: settings.teleport_distance.map(f64::from),
            rider: Some(Rider { mass: settings.mass, gravity: self.own_gravity(state) }),
            is_new: !state.has_moved,
            drop: match &state.dropped {
                _ if !state.is_dropping => Drop::No,
                Some(dropped) => Drop::GoOn(dropped),
                None => Drop::Begin,
            },
            ..Setup::new(queries, own_colliders, filter, clock, state.position)
        }
    }
}
