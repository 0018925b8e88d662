//! The world as one move sees it: the sweep that the movers hand to the core.

mod anchors;
mod cover;
mod in_time;
mod lines;
mod long_cast;
mod one_ways;

use super::cache::{Nearby, Probe};
use super::cast::{Caster, PieceHit, is_ruled_out};
use super::collider::parent_body;
use super::contact::ContactBuilder;
use super::filter::{Dropped, EventFlags, Filter};
use super::gather::Notes;
use super::geometry::{Approach, DVec};
use super::motion::{Clock, Prediction};
use super::obstacle::{Obstacle, Tag, WorldContact};
use super::rapier::prelude::*;
use super::shape::SweptShape;
use super::trace::Traced;
use super::{
    cache, cast, collider, dim, filter, gather, geometry, motion, obstacle, rapier, shape,
};
use crate::slide::{Cast, Hit, Maths, Slider, Sweep, depth};

/// No ray is longer than this many maximum segments, which bounds what one gathers.
const LONGEST_RAY: f64 = 4.0;

/// A move in progress through a Rapier world.
pub(crate) type WorldSlider<'m, 's> = Slider<'m, DVec, WorldSweep<'s>>;

pub(crate) struct WorldSweep<'a> {
    queries: &'a QueryPipeline<'a>,
    shape: &'a SweptShape<'a>,
    nearby: &'a mut Nearby,
    moving: &'a mut Prediction,
    rules: &'a mut Filter<'a>,
    /// The longest stretch of a path whose pieces are gathered at once.
    max_segment: f64,
    notes: Notes,
    dropped: Option<Dropped>,
    trace: Option<&'a mut Vec<Traced>>,
}

impl<'a> WorldSweep<'a> {
    #[inline(always)]
    pub(crate) fn new(
        queries: &'a QueryPipeline<'a>,
        shape: &'a SweptShape<'a>,
        nearby: &'a mut Nearby,
        (moving, rules): (&'a mut Prediction, &'a mut Filter<'a>),
        max_segment: f64,
        trace: Option<&'a mut Vec<Traced>>,
    ) -> Self {
        nearby.reset();
        Self {
            queries,
            shape,
            nearby,
            moving,
            rules,
            max_segment,
            notes: Notes::default(),
            dropped: None,
            trace,
        }
    }

    #[inline]
    pub fn shape(&self) -> &'a SweptShape<'a> {
        self.shape
    }

    #[inline]
    pub fn queries(&self) -> &'a QueryPipeline<'a> {
        self.queries
    }

    #[inline]
    pub(crate) fn moving(&self) -> &Prediction {
        self.moving
    }

    #[inline]
    pub(crate) fn rules(&self) -> &Filter<'a> {
        self.rules
    }

    #[inline]
    pub(crate) fn max_segment(&self) -> f64 {
        self.max_segment
    }

    #[inline]
    pub fn clock(&self) -> &Clock {
        &self.moving.clock
    }

    /// The highest dominance of any dynamic body that the move came near.
    #[inline]
    pub fn dominance_about(&self) -> Option<i8> {
        self.notes.dominance.get()
    }

    /// The groups of the dynamic one-ways that the move came near, other than its floor.
    #[inline]
    pub fn loose_one_ways(&self) -> Group {
        self.notes.loose_one_ways.get()
    }

    /// What the mover needs for the sensors that the move came near.
    #[inline]
    pub fn event_flags(&self) -> EventFlags {
        self.notes.event_flags.get()
    }

    /// Whether the move has been near too many pieces, so that its answers mean nothing.
    #[inline]
    pub(crate) fn has_given_up(&self) -> bool {
        self.nearby.has_given_up()
    }

    /// Has the rest of the move meet the inner cells of voxels, wherever it looks.
    pub(crate) fn show_inner_cells(&mut self) {
        self.notes.wants_inner_cells = true;
        self.nearby.forget();
    }

    /// The velocity of `collider` at `point`.
    pub fn velocity_at(&self, collider: ColliderHandle, point: DVec) -> DVec {
        self.moving.velocity_at(self.queries, collider, point)
    }

    /// Sees the moving bodies anew. What was gathered of them no longer holds.
    #[inline]
    pub(crate) fn set_moving(&mut self, moving: Prediction) {
        *self.moving = moving;
        self.nearby.forget();
        if let Some(dropped) = self.dropped {
            self.drop_through(dropped);
        }
    }

    /// Changes how contacts are judged. Which colliders are admitted at all must stay the same.
    #[inline]
    pub(crate) fn set_rules(&mut self, rules: Filter<'a>) {
        *self.rules = rules;
    }

    /// Has the rest of the move meet the world as a mover with no plane does.
    pub fn leave_plane(&mut self) {
        self.rules.plane = None;
    }

    /// The colliders that can come near the last path or place that was asked about, and maybe more.
    #[inline]
    pub(crate) fn obstacles(&self) -> impl Iterator<Item = &Obstacle> {
        self.nearby.obstacles()
    }

    /// Whether `collider` is in the world, and can block this mover.
    pub(crate) fn admits(&self, handle: ColliderHandle) -> bool {
        self.queries.colliders.get(handle).is_some_and(|collider| {
            let body = parent_body(collider, self.queries.bodies);
            self.rules.admit(self.queries, self.shape, (handle, collider), body).is_some()
        })
    }

    #[inline(always)]
    fn builder(&mut self) -> (ContactBuilder<'_>, &mut Nearby) {
        let builder = ContactBuilder {
            shape: self.shape,
            rules: self.rules,
            moving: self.moving,
            dispatcher: self.queries.dispatcher,
            colliders: self.queries.colliders,
        };
        (builder, self.nearby)
    }

    /// Whether a cast may hit any collider that `is_direct`, or any that is not. The planes that are
    /// remembered prove most to miss, and those as seen from its start most of the rest.
    #[inline(always)]
    fn may_hit(&mut self, cast: &Cast<DVec>, length: f64, is_direct: bool) -> bool {
        let approach = Approach::with_skin(self.rules.skin);
        let Nearby { geometry, entries, pieces, .. } = &mut *self.nearby;
        for entry in entries.iter().filter(|entry| entry.obstacle.is_direct == is_direct) {
            if entry.custom_pose.is_some() {
                return true;
            }
            for piece in &mut pieces[entry.pieces.clone()] {
                if !is_ruled_out(&approach, piece, cast, length, 1.0)
                    && approach.may_block(
                        piece.look(geometry, self.shape, cast.from),
                        (cast.motion, length),
                        1.0,
                    )
                {
                    return true;
                }
            }
        }
        false
    }

    /// A cast no longer than a maximum segment.
    #[inline]
    fn cast_near(&mut self, cast: &Cast<DVec>, length: f64) -> Option<Hit<DVec, Tag>> {
        self.cover_bounds(self.path_bounds(cast.from, cast.motion));
        if self.is_dense()
            && let Some(hit) = self.cast_to_first_known(cast, length)
        {
            return Some(hit);
        }
        self.cast_up_to(cast, length, 1.0)
    }

    /// The hit within the fraction `limit` of a cast, if there is one.
    #[inline(always)]
    fn cast_up_to(&mut self, cast: &Cast<DVec>, length: f64, limit: f64) -> Option<Hit<DVec, Tag>> {
        self.cover_path(Probe::Shape, cast.from, cast.motion * limit);
        let may_hit_resting = self.may_hit(cast, length, false);
        if !(may_hit_resting || self.nearby.has_direct() && self.may_hit(cast, length, true)) {
            return None;
        }
        self.first_strike((cast, limit), may_hit_resting, &[], |_, _| DVec::ZERO, PieceHit::hit)
    }

    /// A path that leads into a dense mesh has all the triangles under the shape in its way. If
    /// one that is at hand stops it, those beyond cannot matter.
    #[inline(never)]
    fn cast_to_first_known(&mut self, cast: &Cast<DVec>, length: f64) -> Option<Hit<DVec, Tag>> {
        let (approach, mut limit) = (Approach::with_skin(self.rules.skin), 1.0);
        let Nearby { geometry, pieces, .. } = &mut *self.nearby;
        for piece in pieces {
            if limit > 0.0 && !is_ruled_out(&approach, piece, cast, length, limit) {
                let mut after = |fraction: f64| {
                    *piece.look(geometry, self.shape, cast.from + cast.motion * fraction)
                };
                let first = approach.first_contact(after(0.0), (cast.motion, length), limit, after);
                limit = first.map_or(limit, |(fraction, _)| fraction);
            }
        }
        limit += depth::SLACK * self.rules.skin / length;
        if limit < 1.0 { self.cast_up_to(cast, length, limit) } else { None }
    }

    #[inline(never)]
    fn first_strike<R>(
        &mut self,
        (cast, limit): (&Cast<DVec>, f64),
        may_hit_resting: bool,
        passing: &[ColliderHandle],
        shift: impl Fn(&Obstacle, DVec) -> DVec + Copy,
        keep: impl FnOnce(&PieceHit) -> R,
    ) -> Option<R> {
        let queries = self.queries;
        let (builder, nearby) = self.builder();
        let start = |obstacle: &Obstacle| cast.from + shift(obstacle, cast.from);
        let mut caster = Caster::new(builder, nearby, start, passing, limit);
        if may_hit_resting {
            caster.cast_resting(queries, cast);
        }
        caster.cast_direct(cast, shift);
        caster.finish().map(keep)
    }

    #[cold]
    fn traced_contacts(&mut self, at: DVec, reach: f64, visit: &mut dyn FnMut(&WorldContact)) {
        let mut trace = self.trace.take();
        self.contacts(at, reach, &mut |contact| {
            trace
                .iter_mut()
                .for_each(|trace| trace.push(Traced::Contact { at, contact: *contact }));
            visit(contact);
        });
        self.trace = trace;
    }

    #[inline(always)]
    fn note_cast(&mut self, cast: &Cast<DVec>, hit: &Option<Hit<DVec, Tag>>) {
        if let Some(hit) = hit {
            self.note_one_way(cast.phase, &hit.contact);
        }
        if let Some(trace) = &mut self.trace {
            let hit = hit.map(|hit| (hit.fraction, hit.contact));
            trace.push(Traced::Cast {
                phase: cast.phase,
                from: cast.from,
                motion: cast.motion,
                hit,
            });
        }
    }
}

impl Sweep<DVec> for WorldSweep<'_> {
    type Tag = Tag;

    #[inline]
    fn cast(&mut self, cast: &Cast<DVec>) -> Option<Hit<DVec, Tag>> {
        let hit = match cast.motion.length() {
            _ if self.has_given_up() => None,
            length if length > self.max_segment && length.is_finite() => {
                self.cast_far(cast, length)
            }
            length if length > 0.0 && length.is_finite() => self.cast_near(cast, length),
            _ => None,
        };
        self.note_cast(cast, &hit);
        hit
    }

    #[inline]
    fn contacts(&mut self, position: DVec, reach: f64, visit: &mut dyn FnMut(&WorldContact)) {
        self.cover_place(Probe::Shape, position, reach);
        if self.trace.is_some() {
            return self.traced_contacts(position, reach, visit);
        }
        let (builder, nearby) = self.builder();
        builder.contacts(nearby, |_| position, f64::NEG_INFINITY..=reach, visit);
    }

    fn ray_hits(&mut self, from: DVec, ray: DVec) -> bool {
        self.ray(from, ray.clamp_length_max(LONGEST_RAY * self.max_segment), |_| true).is_some()
    }

    fn cast_ray(&mut self, from: DVec, ray: DVec) -> Option<(f64, DVec)> {
        let fraction = (LONGEST_RAY * self.max_segment / ray.length()).min(1.0);
        let hit = self.ray(from, ray * fraction, |obstacle| obstacle.one_way.is_none())?;
        Some((hit.0 * fraction, hit.1))
    }
}
