//! The two questions of the slide loop: what a cast hits, and what the shape touches.

use super::cache::{Piece, Probe};
use super::cast::{Caster, PieceHit, ShapeCast, first_known_stop};
use super::contact::ContactBuilder;
use super::filter::Scope;
use super::gather::{Found, Search};
use super::obstacle::{Obstacle, Tag, WorldContact};
use super::prelude::*;
use super::rapier::parry::partitioning::BvhNode;
use super::rapier::parry::query::ShapeCastOptions;
use super::scratch::Buffers;
use super::shape::{ExactDispatcher, pieces};
use super::sweep::WorldSweep;
use super::trace::Traced;
use crate::slide::{Cast, Hit, Phase, Touch, depth};

/// The way to a far hit, which is found in Rapier's precision, is trusted to this fraction of its length.
const TRUSTED: f64 = 1.0 - 1.0e-6;

impl WorldSweep<'_> {
    /// The first surface in the way of `cast`, with every collider where the span leaves it.
    pub fn cast_in(&mut self, scope: &Scope, cast: &Cast<DVec>) -> Option<Hit<DVec, Tag>> {
        let hit = match cast.motion.length() {
            length if self.has_given_up() || !(length > 0.0 && length.is_finite()) => None,
            length if length > self.max_segment() => self.cast_far(scope, cast, length),
            length => self.cast_near(scope, cast, length),
        };
        self.note_cast(cast, &hit);
        hit
    }

    /// Visits the surfaces within `reach` of the shape at `position`, nearest first.
    pub fn contacts_in(
        &mut self,
        scope: &Scope,
        position: DVec,
        reach: f64,
        visit: &mut dyn FnMut(&WorldContact),
    ) {
        self.cover_place(scope, Probe::Shape, position, reach);
        let (nearby, trace, is_tracing) =
            (&mut *self.nearby, &mut self.buffers.trace, self.is_tracing);
        let mut traced;
        let visit: &mut dyn FnMut(&WorldContact) = if is_tracing {
            traced = |contact: &WorldContact| {
                trace.push(Traced::Contact { at: position, contact: *contact });
                visit(contact);
            };
            &mut traced
        } else {
            visit
        };
        let builder = ContactBuilder { context: &self.context, scope };
        builder.contacts(nearby, |_| position, f64::NEG_INFINITY..=reach, visit);
    }

    /// After a contact query at `position`: the point nearest to the shape's middle of all that is within `reach`
    /// there, and that pushes the shape out from any side.
    pub fn solid_point_near(&self, position: DVec, reach: f64) -> Option<DVec> {
        let (nearby, filter, shape) = (&*self.nearby, self.filter(), self.shape());
        let middle = position + shape.bounds().center();
        let is_solid = |piece: &&Piece| {
            let obstacle = nearby.obstacle_of(piece);
            piece.least_gap(position) < reach && obstacle.is_plain() && obstacle.class.is_firm()
        };
        let has_rules =
            filter.plane.is_some() || filter.hit_filter.is_some() || shape.has_mixed_groups();
        let solids = nearby.pieces.iter().filter(|_| !has_rules).filter(is_solid);
        let ways = solids.map(|piece| nearby.geometry.way_to(&piece.convex.inner, middle));
        ways.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
            .map(|way| middle - way)
    }

    /// A cast no longer than a maximum segment.
    #[inline(always)]
    fn cast_near(
        &mut self,
        scope: &Scope,
        cast: &Cast<DVec>,
        length: f64,
    ) -> Option<Hit<DVec, Tag>> {
        self.cover_bounds(scope, self.path_bounds(cast.from, cast.motion));
        // A path that leads into a dense mesh has all the triangles under the shape in its way. If one that
        // is at hand stops it, those beyond need not be gathered.
        let mut limit = 1.0;
        if self.is_dense() {
            let stop = first_known_stop(self.nearby, self.context.shape, cast);
            limit = f64::min(stop + depth::SLACK * cast.skin / length, 1.0);
        }
        loop {
            self.cover_path(scope, Probe::Shape, cast.from, cast.motion * limit);
            let hit = self.first_hit(scope, (cast, limit), |_, _| None, PieceHit::hit);
            if hit.is_some() || limit == 1.0 {
                return hit;
            }
            limit = 1.0;
        }
    }

    /// What `keep` takes of the first hit before the fraction `limit`. `shift` is how far a point of an
    /// obstacle travels during the cast, if it does.
    #[inline(always)]
    pub(super) fn first_hit<R>(
        &mut self,
        scope: &Scope,
        (cast, limit): (&Cast<DVec>, f64),
        shift: impl Fn(&Obstacle, DVec) -> Option<DVec>,
        keep: impl FnOnce(&PieceHit) -> R,
    ) -> Option<R> {
        let builder = ContactBuilder { context: &self.context, scope };
        let (nearby, buffers) = (&mut *self.nearby, &mut self.buffers.cast);
        if !buffers.find_candidates(builder, nearby, (cast, limit), &shift) {
            return None;
        }
        let whole = |obstacle: &Obstacle| shift(obstacle, cast.from).unwrap_or_default();
        Caster::run(builder, nearby, buffers, (cast, limit), &whole).finish().map(keep)
    }

    /// Crosses the open stretches of a long cast at once, and looks closely at what ends each.
    #[cold]
    fn cast_far(
        &mut self,
        scope: &Scope,
        cast: &Cast<DVec>,
        length: f64,
    ) -> Option<Hit<DVec, Tag>> {
        let (max_segment, heading, mut done) = (self.max_segment(), cast.motion / length, 0.0);
        loop {
            let stretch = max_segment.min(length - done);
            let near =
                Cast { from: cast.from + heading * done, motion: heading * stretch, ..*cast };
            if let Some(hit) = self.cast_near(scope, &near, stretch) {
                return Some(Hit::new((done + stretch * hit.fraction) / length, hit.contact));
            }
            if stretch < max_segment || self.has_given_up() {
                return None;
            }
            done += max_segment;
            if length - done > max_segment {
                let clear =
                    self.clear_distance(scope, cast.from + heading * done, heading, length - done);
                done += (clear.min(length - done) * TRUSTED - max_segment / 2.0).max(0.0);
            }
        }
    }

    /// How far the shape can go along the unit vector `heading` before anything is near, up to `most`.
    fn clear_distance(&mut self, scope: &Scope, from: DVec, heading: DVec, most: f64) -> f64 {
        let (context, nearby, Buffers { search: buffers, cast, .. }) =
            (&self.context, &*self.nearby, &mut *self.buffers);
        let (filter, search) =
            (context.filter, Search::new(context, nearby.view, &self.surroundings));
        let exact = ExactDispatcher::grazing(context.queries.dispatcher, depth::GRAZE);
        let mut clear = most as Real;
        context.own_colliders.for_each(|own| {
            let within = |clear: Real| ShapeCast {
                context,
                dispatcher: &exact,
                shape: own.shape,
                pose: own.pose.append_translation(to_real(from)),
                motion: heading,
                groups: filter.sweep_groups(heading, || filter.has_doors()),
                options: ShapeCastOptions {
                    max_time_of_impact: clear,
                    target_distance: filter.skin as Real,
                    stop_at_penetration: false,
                    compute_impact_geometry_on_penetration: true,
                },
            };
            let is_in_place = |handle| {
                search
                    .obstacle(handle)
                    .is_some_and(|found| found.is_in_place && scope.includes(&found))
            };
            clear =
                within(clear).in_place(&is_in_place).map_or(clear, |(_, hit)| hit.time_of_impact);

            let (start, path) = (
                context.shape.bounds().moved(from).padded(filter.skin),
                heading * f64::from(clear),
            );
            let about =
                context.prediction.search_box(start).padded(context.prediction.limits.closing);
            let is_on_path =
                |node: &BvhNode| about.meets_along(path, &pieces::to_bounds(&node.aabb()));
            let near = pieces::to_aabb(&start.swept(heading * most));
            let search = Search::new(context, nearby.view, &self.surroundings);
            search.visit(buffers, is_on_path, &near, |Found { obstacle, pose, .. }| {
                if !obstacle.is_in_place && scope.includes(obstacle) {
                    let hit =
                        within(clear).in_frame_of(obstacle.handle, pose, &mut cast.spare_tree);
                    clear = hit.map_or(clear, |hit| hit.time_of_impact);
                }
            });
        });
        clear.into()
    }

    #[inline(always)]
    pub(super) fn note_cast(&mut self, cast: &Cast<DVec>, hit: &Option<Hit<DVec, Tag>>) {
        // A one-way that has stopped the character stays solid, whichever way that slides on.
        if let Some(Hit { contact, .. }) = hit
            && self.filter().one_ways.is_some()
            && cast.phase != Phase::Step
            && contact.touch != Touch::OneWayStair
            && self
                .obstacles()
                .any(|near| near.handle == contact.tag.collider && near.one_way.is_some())
        {
            self.context.history.one_way = Some(contact.tag.collider);
        }
        if self.is_tracing {
            let (Cast { phase, from, motion, .. }, hit) =
                (*cast, hit.map(|hit| (hit.fraction, hit.contact)));
            self.buffers.trace.push(Traced::Cast { phase, from, motion, hit });
        }
    }
}
