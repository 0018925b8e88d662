//! The casts and contact queries of a [`Scene`].
//!
//! A short cast reuses the pieces that the move gathered. A longer one crosses the open space
//! between such neighbourhoods with `QueryPipeline::cast_shape` and the exact dispatcher.

use super::ExactDispatcher;
use super::dim::narrow;
use super::gather::Piece;
use super::geometry::{Approach, Bounds, Separation, Wide};
use super::rapier::parry::query::ShapeCastOptions;
use super::rapier::prelude::*;
use super::scene::{Scene, Scratch, Tag, WorldContact};
use super::swept_shape::Member;
use crate::slide::tolerance::depth;
use crate::slide::vector::Maths;
use crate::{Cast, Hit, Sweep};

impl Scene<'_> {
    /// A cast no longer than a hop.
    #[inline]
    fn cast_nearby(&mut self, cast: &Cast<Wide>, length: f64) -> Option<Hit<Wide, Tag>> {
        let Cast { from, motion, .. } = *cast;
        self.cover(self.bounds.moved(from).swept(motion).padded(self.approach.stop));
        let misses = |piece: &Piece| {
            self.approach.misses(piece.least_gap(from), -piece.seen.normal.dot(motion), length, 1.0)
        };
        if !self.has_custom && self.near.pieces.iter().all(misses) {
            return None;
        }
        self.first_hit(cast, length)
    }

    #[inline(never)]
    fn first_hit(&mut self, cast: &Cast<Wide>, length: f64) -> Option<Hit<Wide, Tag>> {
        let (Cast { from, motion, .. }, approach) = (*cast, self.approach);
        let mut first = if self.has_custom { self.cast_custom(cast) } else { None };
        let (mut limit, mut struck) = (first.as_ref().map_or(1.0, |hit| hit.fraction), None);
        for index in 0..self.near.pieces.len() {
            let Scratch { geometry, parts, owners, pieces, .. } = &mut *self.near;
            let piece = &mut pieces[index];
            if approach.misses(piece.least_gap(from), -piece.seen.normal.dot(motion), length, limit)
            {
                continue;
            }
            let owner = &owners[piece.owner];
            if self.passing.is_some() && self.passing == owner.body || !owner.may_block(motion) {
                continue;
            }
            let part = &parts[piece.part].convex;
            let start = piece.separation(geometry, part, from);
            let after = |share: f64| piece.separation(geometry, part, from + motion * share);
            if let Some((share, seen)) = approach.first_contact(start, (motion, length), limit, after)
                // Of two surfaces that are met at once, the nearer is the real one.
                && first.as_ref().is_none_or(|hit| share < limit || seen.gap < hit.contact.gap)
                && let Some(touch) = self.judge(index, from + motion * share, &seen, Some(cast))
            {
                (first, limit, struck) = (Some(Hit::new(share, touch)), share, Some((index, seen)));
            }
        }
        match struck {
            Some((index, seen))
                if !self.near.geometry.is_face(&self.near.pieces[index].convex, seen.normal) =>
            {
                self.surface_around_seam(cast, length, limit, self.near.pieces[index].part, &seen)
                    .or(first)
            }
            _ => first,
        }
    }

    /// A path that only grazes the end of one tile can strike the corner of the next. If the edge
    /// `struck` after `share` is such a seam, this is the hit on the first tile's face.
    fn surface_around_seam(
        &mut self,
        cast: &Cast<Wide>,
        length: f64,
        share: f64,
        part: usize,
        struck: &Separation,
    ) -> Option<Hit<Wide, Tag>> {
        let (Cast { from, motion, skin, .. }, at) = (*cast, cast.from + cast.motion * share);
        let approach = Approach { graze: skin, ..self.approach };
        let nearer_than = struck.gap - 10.0 * approach.tolerance;
        (0..self.near.pieces.len()).find_map(|index| {
            let Scratch { geometry, parts, owners, pieces, .. } = &mut *self.near;
            let (piece, convex) = (&mut pieces[index], &parts[part].convex);
            if piece.part != part
                || piece.least_gap(at) >= nearer_than
                || self.passing.is_some() && self.passing == owners[piece.owner].body
                || piece.separation(geometry, convex, at).gap >= nearer_than
                || !piece.hides(part, struck, skin)
            {
                return None;
            }
            let mut after = |share: f64| piece.separation(geometry, convex, from + motion * share);
            let (share, seen) =
                approach.first_contact(after(0.0), (motion, length), share, after)?;
            Some(Hit::new(share, self.judge(index, from + motion * share, &seen, Some(cast))?))
        })
    }

    /// How far the figure can go along the unit vector `heading` before anything is near.
    fn clear_distance(&self, from: Wide, heading: Wide, most: f64) -> f64 {
        let dispatcher = ExactDispatcher::grazing(self.queries.dispatcher);
        let blocks = |handle, collider: &Collider| self.is_obstacle(handle, collider);
        let filter = QueryFilter::new().predicate(&blocks);
        let queries = QueryPipeline { dispatcher: &dispatcher, filter, ..*self.queries };
        let mut options = ShapeCastOptions {
            max_time_of_impact: most as Real,
            target_distance: self.policy.skin as Real,
            stop_at_penetration: false,
            compute_impact_geometry_on_penetration: true,
        };
        self.figure.for_each(|Member { pose, shape, .. }| {
            let pose = pose.append_translation(narrow(from));
            if let Some((_, hit)) = queries.cast_shape(&pose, narrow(heading), shape, options) {
                options.max_time_of_impact = hit.time_of_impact;
            }
        });
        options.max_time_of_impact.into()
    }

    /// Skips the open stretches of a long cast, and casts the hops between them piece by piece.
    #[cold]
    fn cast_far(&mut self, cast: &Cast<Wide>, length: f64) -> Option<Hit<Wide, Tag>> {
        let (hop, heading, mut done) = (self.hop, cast.motion / length, 0.0);
        loop {
            let stretch = hop.min(length - done);
            let near =
                Cast { from: cast.from + heading * done, motion: heading * stretch, ..*cast };
            if let Some(hit) = self.cast_nearby(&near, stretch) {
                return Some(Hit::new((done + stretch * hit.fraction) / length, hit.contact));
            }
            if stretch < hop {
                return None;
            }
            done += hop;
            if length - done > hop && !self.queries.bvh.is_empty() {
                let clear = self.clear_distance(cast.from + heading * done, heading, length - done);
                done += (clear.min(length - done) * (1.0 - 1.0e-6) - hop / 2.0).max(0.0);
            }
        }
    }
}

impl Sweep<Wide> for Scene<'_> {
    type Tag = Tag;

    #[inline]
    fn cast(&mut self, cast: &Cast<Wide>) -> Option<Hit<Wide, Tag>> {
        match cast.motion.length() {
            length if length > self.hop && length.is_finite() => self.cast_far(cast, length),
            length if length > 0.0 && length.is_finite() => self.cast_nearby(cast, length),
            _ => None,
        }
    }

    #[inline]
    fn contacts(&mut self, position: Wide, reach: f64, visit: &mut dyn FnMut(&WorldContact)) {
        self.cover(self.bounds.moved(position).padded(reach));
        let Scratch { geometry, parts, pieces, within_reach, .. } = &mut *self.near;
        within_reach.clear();
        for (index, piece) in pieces.iter_mut().enumerate() {
            if piece.least_gap(position) <= reach
                && piece.look(geometry, &parts[piece.part].convex, position).gap <= reach
            {
                within_reach.push(index);
            }
        }
        if within_reach.len() > 1 {
            within_reach.sort_unstable_by(|&a, &b| {
                pieces[a].seen.gap.total_cmp(&pieces[b].seen.gap).then(a.cmp(&b))
            });
        }

        let (skin, mut tightest, mut kept) = (self.policy.skin, f64::INFINITY, 0);
        for place in 0..self.near.within_reach.len() {
            let Scratch { pieces, within_reach, .. } = &*self.near;
            let (index, seen) = (within_reach[place], &pieces[within_reach[place]].seen);
            let hides = |&nearer: &usize| pieces[nearer].hides(pieces[index].part, seen, skin);
            if !within_reach[..kept].iter().any(hides)
                && let Some(touch) = self.judge(index, position, seen, None)
            {
                tightest = if touch.gap > 0.0 { tightest.min(touch.gap) } else { tightest };
                visit(&touch);
                self.near.within_reach[kept] = index;
                kept += 1;
            }
        }
        if self.has_custom {
            self.custom_contacts(position, reach, visit);
        }
        // In a passage too tight for the skin, its seams must stay hidden all the same.
        let room = if tightest < depth::RECOVER * skin { tightest.max(0.01 * skin) } else { skin };
        self.approach.graze = depth::GRAZE * room;
    }

    fn ray_hits(&mut self, from: Wide, ray: Wide) -> bool {
        let ray = ray.clamp_length_max(4.0 * self.hop);
        self.cover(Bounds::around(from, Wide::ZERO).swept(ray));
        self.has_custom || self.ray(from, ray, |_| true).is_some()
    }
}
