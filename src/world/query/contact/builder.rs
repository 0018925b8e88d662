//! Turns a separation into a contact: what face lies behind it, and what the rules say of it.

use super::cache::{Entry, Nearby, Piece};
use super::context::MoveContext;
use super::filter::{ContactRules, FilterResult, Scope};
use super::geometry::{Convex, Separation};
use super::obstacle::{BodyClass, Obstacle, WorldContact};
use super::prelude::*;
use super::shape::{OwnCollider, pieces};
use super::{features, surface, tiles};
use crate::slide::{Cast, Touch, depth, in_plane};
use std::ops::RangeInclusive;

/// Characters that overlap by more than this fraction of the least half-width were put there, and did not just touch.
const SPAWNED_INSIDE: f64 = 0.5;
/// A pusher whose nearest side has turned by more than this cosine is past the character's middle.
const SAME_SIDE: f64 = 0.5;

/// Makes the contacts of one query from the pieces that are nearby.
#[derive(Clone, Copy)]
pub(crate) struct ContactBuilder<'a> {
    pub context: &'a MoveContext<'a>,
    pub scope: &'a Scope<'a>,
}

impl ContactBuilder<'_> {
    /// What was `seen` of piece `index`, with the right way out if that is an overlap.
    #[inline(always)]
    pub fn corrected(
        &self,
        nearby: &Nearby,
        index: usize,
        at: DVec,
        seen: &Separation,
    ) -> Separation {
        if seen.gap < 0.0 { self.way_out(nearby, &nearby.pieces[index], at, seen) } else { *seen }
    }

    /// The contact with piece `index`, by its [corrected](Self::corrected) separation. The rules
    /// have yet to [admit](Self::admits) it.
    #[inline(always)]
    pub fn contact(
        &self,
        nearby: &Nearby,
        index: usize,
        at: DVec,
        seen: &Separation,
    ) -> WorldContact {
        let (MoveContext { filter, shape, .. }, piece) = (self.context, &nearby.pieces[index]);
        let obstacle = nearby.obstacle_of(piece);
        let mut contact = surface::contact((filter, shape), nearby, piece, at, seen);
        contact.moving = self.gives_way(obstacle, seen);
        if obstacle.one_way.is_some() || obstacle.is_one_sided || filter.plane.is_some() {
            contact.tag.feature = features::of(self.context, nearby, piece, at, seen);
        }
        contact
    }

    #[inline(always)]
    pub fn describe(
        &self,
        obstacle: &Obstacle,
        seen: &Separation,
        subshapes: [u32; 2],
    ) -> WorldContact {
        let moving = self.gives_way(obstacle, seen);
        WorldContact { moving, ..surface::describe(self.context.filter, obstacle, seen, subshapes) }
    }

    /// Whether the rules let `contact` count. They also say whether it pushes.
    #[inline(always)]
    pub fn admits(
        &self,
        obstacle: &Obstacle,
        contact: &mut WorldContact,
        at: DVec,
        cast: Option<&Cast<DVec>>,
    ) -> bool {
        let MoveContext { filter, history, shape, .. } = self.context;
        let rules = ContactRules { filter, history, scope: self.scope, shape };
        let result = rules.result(obstacle, contact, at, cast);
        if result != FilterResult::Push {
            contact.pushes = false;
        }
        if result == FilterResult::Stair {
            contact.touch = Touch::OneWayStair;
        }
        result != FilterResult::Ignore
    }

    /// Whether `obstacle` came at the character, so that it is the one to go into it in a squeeze.
    #[inline(always)]
    fn gives_way(&self, obstacle: &Obstacle, seen: &Separation) -> bool {
        let MoveContext { filter, history, prediction, .. } = self.context;
        if !obstacle.class.is_firm() {
            return seen.gap < depth::RECOVER * filter.skin;
        }
        let travel = || obstacle.shift_at(seen.point) - prediction.frame_during(self.scope.span);
        // In an overlap the normal is only the shortest way out, and says nothing of how it came about.
        let closes = || seen.gap < 0.0 || travel().dot(seen.normal) > prediction.noise();
        history.is_pusher(obstacle.handle) || obstacle.is_in_motion() && closes()
    }

    /// How the shape lies to a piece that it overlaps. The shortest way out is not always the right one.
    #[cold]
    fn way_out(&self, nearby: &Nearby, piece: &Piece, at: DVec, seen: &Separation) -> Separation {
        let obstacle = nearby.obstacle_of(piece);
        let normal = match self.context.history.pusher {
            // However deep a pusher goes, the way out stays the side that it came from.
            Some((pusher, side)) if pusher == obstacle.handle => {
                (seen.normal.dot(side) < SAME_SIDE).then_some(side)
            }
            _ if obstacle.class == BodyClass::Character
                && self.context.history.floor != Some(obstacle.handle)
                && seen.gap < -SPAWNED_INSIDE * self.context.shape.least_half_width() =>
            {
                self.beside(nearby, piece, at, seen)
            }
            _ => None,
        };
        let part = &self.context.shape.parts()[piece.part].convex;
        let within_plane = || {
            // The way out of thin geometry is shortest across the plane, where the mover cannot go.
            let plane = self.context.filter.plane.filter(|&plane| {
                in_plane(seen.normal, plane).is_none()
                    && features::is_cut_by_plane(self.context, nearby, piece, at)
            })?;
            nearby.geometry.way_out_within(&part.inner, at, &piece.convex.inner, plane)
        };
        normal.or_else(within_plane).map_or(*seen, |normal| {
            let gap = at.dot(normal)
                - nearby.geometry.extent(part, -normal)
                - nearby.geometry.extent(&piece.convex, normal);
            Separation { gap, normal, ..*seen }
        })
    }

    /// The way out of another character, which is over its head only for one that stands there.
    fn beside(&self, nearby: &Nearby, piece: &Piece, at: DVec, seen: &Separation) -> Option<DVec> {
        let MoveContext { filter, shape, .. } = self.context;
        let skin = filter.skin;
        let horizontal = |motion: DVec| filter.sideways(motion).direction(depth::SLACK * skin);
        let center = |convex: &Convex| nearby.geometry.center(&convex.inner);
        let apart = at + center(&shape.parts()[piece.part].convex) - center(&piece.convex);
        // Between characters in the very same place, the shortest way out is any.
        let is_centered = apart.length() <= depth::SLACK * skin;
        horizontal(seen.normal * skin)
            .filter(|_| !is_centered)
            .or_else(|| horizontal(apart))
            .or_else(|| filter.own_heading())
    }

    /// Visits each of the mover's colliders that meets a custom `entry`, with the mover at `at`.
    pub fn for_custom_pairs(&self, entry: &Entry, at: DVec, mut visit: impl FnMut(OwnCollider)) {
        let MoveContext { queries, own_colliders, filter, .. } = self.context;
        let groups = queries.colliders[entry.obstacle.handle].collision_groups();
        own_colliders.for_each(|own| {
            if filter.groups_meet(own.groups, groups, entry.obstacle.class) {
                visit(OwnCollider { pose: own.pose.append_translation(to_real(at)), ..own });
            }
        });
    }

    /// Visits what is at one of the `gaps` from the shape, nearest first and without the seams. `place`
    /// says where the shape is for each obstacle.
    #[inline(always)]
    pub fn contacts(
        &self,
        nearby: &mut Nearby,
        place: impl Fn(&Obstacle) -> DVec,
        gaps: RangeInclusive<f64>,
        visit: &mut dyn FnMut(&WorldContact),
    ) {
        let reach = *gaps.end();
        let Nearby { geometry, entries, pieces, within_reach, .. } = &mut *nearby;
        within_reach.clear();
        for entry in entries.iter().filter(|entry| self.scope.includes(&entry.obstacle)) {
            let at = place(&entry.obstacle);
            for (index, piece) in entry.pieces.clone().zip(&mut pieces[entry.pieces.clone()]) {
                if piece.least_gap(at) <= reach
                    && gaps.contains(&piece.look(geometry, self.context.shape, at).gap)
                {
                    within_reach.push(index);
                }
            }
            if entry.is_custom {
                self.custom_contacts(entry, at, reach, visit);
            }
        }
        if within_reach.len() > 1 {
            tiles::rank((self.context.filter, self.context.shape), nearby, &place);
        }

        let mut kept = 0;
        for rank in 0..nearby.within_reach.len() {
            let index = nearby.within_reach[rank];
            let piece = &nearby.pieces[index];
            if tiles::is_seam(nearby, piece, &nearby.within_reach[..kept], self.context.filter.skin)
                && !self.scope.sees_seams
            {
                continue;
            }
            let obstacle = nearby.obstacle_of(piece);
            let at = place(obstacle);
            let seen = self.corrected(nearby, index, at, &piece.seen);
            let mut contact = self.contact(nearby, index, at, &seen);
            if self.admits(obstacle, &mut contact, at, None) {
                visit(&contact);
                // An overlap hides nothing.
                if piece.seen.gap > 0.0 {
                    nearby.within_reach[kept] = index;
                    kept += 1;
                }
            }
        }
    }

    #[cold]
    fn custom_contacts(
        &self,
        entry: &Entry,
        at: DVec,
        reach: f64,
        visit: &mut dyn FnMut(&WorldContact),
    ) {
        let queries = self.context.queries;
        let shape = queries.colliders[entry.obstacle.handle].shape();
        self.for_custom_pairs(entry, at, |own| {
            let (other, own) = ((&entry.pose, shape), (&entry.pose.inv_mul(&own.pose), own.shape));
            let found = pieces::custom_separation(queries.dispatcher, other, own, reach);
            if let Some((seen, subshapes)) = found {
                let mut contact = self.describe(&entry.obstacle, &seen, subshapes);
                if self.admits(&entry.obstacle, &mut contact, at, None) {
                    visit(&contact);
                }
            }
        });
    }
}
