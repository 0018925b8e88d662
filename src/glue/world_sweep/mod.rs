//! The world as one move sees it: the sweep that the movers hand to the core.

mod anchors;
mod in_time;
mod lines;
mod long_cast;
mod one_ways;

use super::caster::{Caster, Strike, is_ruled_out};
use super::contact_rules::ContactRules;
use super::course::{self, Clock};
use super::dropping::Dropped;
use super::gather::{Notes, Search};
use super::geometry::{Approach, Bounds, Wide};
use super::judge::Judge;
use super::moving_bodies::MovingBodies;
use super::nearby::Nearby;
use super::obstacle::{Obstacle, Tag, WorldContact};
use super::rapier::prelude::*;
use super::swept_shape::SweptShape;
use super::trace::Traced;
use crate::slide::slider::Slider;
use crate::slide::tolerance::depth;
use crate::slide::vector::Maths;
use crate::{Cast, Hit, Sweep};

/// What is gathered reaches this many skins past a path: to what it touches, and the face behind that.
const AROUND_PATH: f64 = 1.75;
/// Gathering again takes in this share of a hop more than is asked for, so that it is seldom needed.
const SPARE: f64 = 0.25;
/// No ray is longer than this many hops, which bounds what one gathers.
const LONGEST_RAY: f64 = 4.0;

/// A move in progress through a Rapier world.
pub(crate) type WorldSlider<'m, 's> = Slider<'m, Wide, WorldSweep<'s>>;

pub(crate) struct WorldSweep<'a> {
    queries: &'a QueryPipeline<'a>,
    shape: &'a SweptShape<'a>,
    nearby: &'a mut Nearby,
    moving: &'a mut MovingBodies,
    rules: &'a mut ContactRules<'a>,
    /// The longest stretch of a path whose pieces are gathered at once.
    hop: f64,
    notes: Notes,
    dropped: Option<Dropped>,
    trace: Option<&'a mut Vec<Traced>>,
}

impl<'a> WorldSweep<'a> {
    #[inline(always)]
    pub(super) fn new(
        queries: &'a QueryPipeline<'a>,
        shape: &'a SweptShape<'a>,
        nearby: &'a mut Nearby,
        (moving, rules): (&'a mut MovingBodies, &'a mut ContactRules<'a>),
        hop: f64,
        trace: Option<&'a mut Vec<Traced>>,
    ) -> Self {
        nearby.forget();
        Self {
            queries,
            shape,
            nearby,
            moving,
            rules,
            hop,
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
    pub(super) fn moving(&self) -> &MovingBodies {
        self.moving
    }

    #[inline]
    pub(super) fn rules(&self) -> &ContactRules<'a> {
        self.rules
    }

    #[inline]
    pub(super) fn hop(&self) -> f64 {
        self.hop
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

    /// Has the rest of the move meet the inner cells of voxels, wherever it looks.
    pub(super) fn show_inner_cells(&mut self) {
        self.notes.wants_inner_cells = true;
        self.nearby.forget();
    }

    /// The velocity of `collider` at `point`.
    pub fn velocity_at(&self, collider: ColliderHandle, point: Wide) -> Wide {
        self.moving.velocity_at(self.queries, collider, point)
    }

    /// Sees the moving bodies anew. What was gathered of them no longer holds.
    #[inline]
    pub(super) fn set_moving(&mut self, moving: MovingBodies) {
        *self.moving = moving;
        self.nearby.forget();
        if let Some(dropped) = self.dropped {
            self.drop_through(dropped);
        }
    }

    /// Changes how contacts are judged. Which colliders are admitted at all must stay the same.
    #[inline]
    pub(super) fn set_rules(&mut self, rules: ContactRules<'a>) {
        *self.rules = rules;
    }

    /// Has the rest of the move meet the world as a mover with no plane does.
    pub fn leave_plane(&mut self) {
        self.rules.plane = None;
    }

    /// Gathers what a move from `from` is likely to meet: along `carry` and then `wish`, and from
    /// `rise` above that to `fall` below.
    #[inline]
    pub(super) fn look_along(
        &mut self,
        from: Wide,
        [carry, wish]: [Wide; 2],
        [rise, fall]: [f64; 2],
    ) {
        let (hop, up) = (self.hop, self.rules.up);
        let wish = wish.clamp_length_max(hop);
        let path =
            self.shape.bounds().moved(from).swept(carry.clamp_length_max(2.0 * hop)).swept(wish);
        let path = path.swept(up * rise.min(hop)).swept(up * -fall.min(hop));
        // A slide never strays further than half its length from the straight path.
        let region = path.padded(wish.length() / 2.0 + depth::LOOK_AHEAD * self.rules.skin);
        self.gather(region);
    }

    /// Whether anything has been gathered since the moving bodies were last seen anew.
    #[inline]
    pub(super) fn has_looked(&self) -> bool {
        !self.nearby.is_forgotten()
    }

    #[inline]
    fn search(&self) -> Search<'_> {
        Search {
            queries: self.queries,
            shape: self.shape,
            rules: self.rules,
            moving: self.moving,
            notes: &self.notes,
        }
    }

    fn gather(&mut self, region: Bounds) {
        let search = Search {
            queries: self.queries,
            shape: self.shape,
            rules: self.rules,
            moving: self.moving,
            notes: &self.notes,
        };
        search.gather(self.nearby, region);
    }

    #[inline]
    fn cover(&mut self, bounds: Bounds) {
        if !self.nearby.covers(&bounds) {
            self.gather(bounds.padded(SPARE * self.hop));
        }
    }

    #[inline]
    fn cover_path(&mut self, from: Wide, motion: Wide) {
        self.cover(
            self.shape.bounds().moved(from).swept(motion).padded(AROUND_PATH * self.rules.skin),
        );
    }

    /// The colliders that can come near the last path or place that was asked about, and maybe more.
    #[inline]
    pub(super) fn obstacles(&self) -> impl Iterator<Item = &Obstacle> {
        self.nearby.obstacles()
    }

    /// Whether `collider` is in the world, and can block this mover.
    pub(super) fn admits(&self, handle: ColliderHandle) -> bool {
        self.queries.colliders.get(handle).is_some_and(|collider| {
            let body = course::parent(collider, self.queries.bodies);
            self.rules.admit(self.queries, self.shape, (handle, collider), body).is_some()
        })
    }

    #[inline(always)]
    fn judge(&mut self) -> (Judge<'_>, &mut Nearby) {
        let judge = Judge {
            shape: self.shape,
            rules: self.rules,
            moving: self.moving,
            dispatcher: self.queries.dispatcher,
            colliders: self.queries.colliders,
        };
        (judge, self.nearby)
    }

    /// Whether a cast may hit any collider that `is_direct`, or any that is not. The planes that are
    /// remembered prove most to miss, and those as seen from its start most of the rest.
    #[inline(always)]
    fn may_hit(&mut self, cast: &Cast<Wide>, length: f64, is_direct: bool) -> bool {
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

    /// A cast no longer than a hop.
    #[inline]
    fn cast_near(&mut self, cast: &Cast<Wide>, length: f64) -> Option<Hit<Wide, Tag>> {
        self.cover_path(cast.from, cast.motion);
        let may_hit_resting = self.may_hit(cast, length, false);
        if !(may_hit_resting || self.nearby.has_direct() && self.may_hit(cast, length, true)) {
            return None;
        }
        self.first_strike(cast, may_hit_resting, &[], |_, _| Wide::ZERO, Strike::hit)
    }

    #[inline(never)]
    fn first_strike<R>(
        &mut self,
        cast: &Cast<Wide>,
        may_hit_resting: bool,
        passing: &[ColliderHandle],
        shift: impl Fn(&Obstacle, Wide) -> Wide + Copy,
        keep: impl FnOnce(&Strike) -> R,
    ) -> Option<R> {
        let queries = self.queries;
        let (judge, nearby) = self.judge();
        let start = |obstacle: &Obstacle| cast.from + shift(obstacle, cast.from);
        let mut caster = Caster::new(judge, nearby, start, passing);
        if may_hit_resting {
            caster.cast_resting(queries, cast);
        }
        caster.cast_direct(cast, shift);
        caster.finish().map(keep)
    }

    #[cold]
    fn traced_contacts(&mut self, at: Wide, reach: f64, visit: &mut dyn FnMut(&WorldContact)) {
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
    fn note_cast(&mut self, cast: &Cast<Wide>, hit: &Option<Hit<Wide, Tag>>) {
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

impl Sweep<Wide> for WorldSweep<'_> {
    type Tag = Tag;

    #[inline]
    fn cast(&mut self, cast: &Cast<Wide>) -> Option<Hit<Wide, Tag>> {
        let hit = match cast.motion.length() {
            length if length > self.hop && length.is_finite() => self.cast_far(cast, length),
            length if length > 0.0 && length.is_finite() => self.cast_near(cast, length),
            _ => None,
        };
        self.note_cast(cast, &hit);
        hit
    }

    #[inline]
    fn contacts(&mut self, position: Wide, reach: f64, visit: &mut dyn FnMut(&WorldContact)) {
        let around = reach + (AROUND_PATH - depth::TOUCH) * self.rules.skin;
        self.cover(self.shape.bounds().moved(position).padded(around));
        if self.trace.is_some() {
            return self.traced_contacts(position, reach, visit);
        }
        let (judge, nearby) = self.judge();
        judge.contacts(nearby, |_| position, reach, visit);
    }

    fn ray_hits(&mut self, from: Wide, ray: Wide) -> bool {
        self.ray(from, ray.clamp_length_max(LONGEST_RAY * self.hop), |_| true).is_some()
    }

    fn cast_ray(&mut self, from: Wide, ray: Wide) -> Option<(f64, Wide)> {
        let share = (LONGEST_RAY * self.hop / ray.length()).min(1.0);
        let hit = self.ray(from, ray * share, |obstacle| obstacle.one_way.is_none())?;
        Some((hit.0 * share, hit.1))
    }
}
