//! How a body sees the world: what it hands to `start_move`.

use super::CharacterBody;
use super::dim::widen;
use super::glue::marks::is_singled_out;
use super::glue::{
    Clock, ContactRules, Drop, Former, Groups, MemberGroups, Members, OneWays, Rider, Setup,
    WorldContact,
};
use super::groups::Masks;
use super::memory::Memory;
use super::rapier::prelude::*;
use crate::slide::slider::Rules;

impl CharacterBody {
    #[inline]
    pub(super) fn masks(&self) -> Masks {
        Masks { own: self.settings.body_mask, blocks: self.limits.collide_mask }
    }

    /// The presence body's colliders, with the groups that they have or are about to be given.
    #[inline(always)]
    pub(super) fn members<'a>(
        &self,
        presence: &'a RigidBody,
        colliders: &'a ColliderSet,
        memory: &Memory,
    ) -> Members<'a> {
        let mut members = Members::attached(presence.colliders(), colliders, memory.rotation);
        members.groups = if self.groups.are_ours {
            MemberGroups::Given(self.masks().collision_groups())
        } else {
            MemberGroups::Own
        };
        members
    }

    #[inline(never)]
    fn one_ways(&self, queries: &QueryPipeline, memory: &Memory) -> OneWays<'_> {
        let (gait, floor) = (&self.limits.gait, memory.floor.map(|floor| floor.collider));
        OneWays {
            stair_height: if gait.steps_onto_one_ways { gait.step_height } else { 0.0 },
            is_on_one: floor.is_some_and(|floor| self.is_one_way(queries.colliders, floor)),
            rim: floor.filter(|_| memory.is_on_edge),
            former: memory
                .former_rotation
                .map_or(Former::Same, |former| Former::Turned(memory.rotation * former.inverse())),
            ..OneWays::new(
                self.settings.one_way_mask,
                &self.filters.surfaces,
                self.limits.floor_cos,
            )
        }
    }

    pub(super) fn is_one_way(&self, colliders: &ColliderSet, handle: ColliderHandle) -> bool {
        colliders.get(handle).is_some_and(|collider| {
            is_singled_out(collider.collision_groups(), self.settings.one_way_mask)
                || self.filters.surfaces.one_way_side(handle, collider.position()).is_some()
        })
    }

    /// A move of `members` from where `memory` says, that nothing carries and that goes nowhere.
    /// `accepts` stands for the hit filter.
    #[inline(always)]
    pub(super) fn setup<'a>(
        &'a self,
        queries: &'a QueryPipeline<'a>,
        members: Members<'a>,
        memory: &'a Memory,
        clock: Clock,
        accepts: &'a (dyn Fn(&WorldContact) -> bool + Sync),
    ) -> Setup<'a> {
        let (settings, limits, filters) = (&self.settings, &self.limits, &self.filters);
        let has_one_ways = !settings.one_way_mask.is_empty() || !filters.surfaces.is_empty();
        let contact_rules = ContactRules {
            has_up: limits.walks,
            own_body: Some(self.handle),
            groups: Some(Groups { mask: limits.collide_mask, own: settings.body_mask }),
            exceptions: &filters.exceptions,
            collider_filter: filters.colliders.as_deref().map(|filter| filter as _),
            hit_filter: filters.hits.is_some().then_some(accepts),
            plane: self.space.normal(),
            one_ways: has_one_ways.then(|| self.one_ways(queries, memory)),
            one_sided_meshes: settings.one_sided_meshes,
            yields_to_dynamic: !memory.has_moved,
            passes_peers: settings.soft_crowd,
            underfoot: memory.floor.map(|floor| floor.collider),
            pushed: memory.wall.map(|wall| wall.collider),
            crusher: memory
                .crusher
                .map(|crusher| (crusher.collider, widen(crusher.normal).normalize())),
            ..ContactRules::new(limits.up, limits.skin)
        };
        Setup {
            floor_cos: if limits.walks {
                limits.floor_cos
            } else {
                Rules::<super::geometry::Wide>::NO_FLOORS
            },
            max_slides: settings.max_slides,
            closing_limit: settings.max_closing_distance.map(f64::from),
            teleport_limit: settings.teleport_distance.map(f64::from),
            rider: Some(Rider { mass: settings.mass, gravity: self.own_gravity(memory) }),
            is_new: !memory.has_moved,
            drop: match &memory.dropped {
                _ if !memory.is_dropping => Drop::No,
                Some(dropped) => Drop::GoOn(dropped),
                None => Drop::Begin,
            },
            ..Setup::new(queries, members, contact_rules, clock, memory.position)
        }
    }
}
