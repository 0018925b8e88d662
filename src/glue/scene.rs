//! The sweep that the movers hand to the core.
//!
//! A move looks through the broad phase and the meshes once, and keeps the convex pieces near it.
//! Casts within that neighbourhood reuse them. A longer cast crosses the open space in between
//! with `QueryPipeline::cast_shape` and the exact dispatcher.

use super::dim::{self, narrow};
use super::figure::{Figure, Member, Part};
use super::gather::{Owner, Piece};
use super::rapier::parry::query::ShapeCastOptions;
use super::rapier::prelude::*;
use super::{ExactDispatcher, OneWays, Ride};
use crate::geometry::{Approach, Bounds, Convex, Core, Geometry, Separation};
use crate::slide::depth;
use crate::{Cast, Contact, Error, Hit, Sweep};
use glamx::DVec3;
use std::cell::Cell;

/// How far past its end a path is tested for going too deep, in skins.
pub(super) const LOOK_AHEAD: f64 = 2.0;
/// A body that moves no more than this many skins in a step is always met in time.
pub(crate) const LEAST_MOVER_REACH: f64 = 25.0;
/// How far behind an edge its face is looked for, in skins.
const BEHIND_EDGE: f64 = 0.05;

/// What a contact was with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Tag {
    pub collider: ColliderHandle,
    /// The triangle, segment or part of the collider, and of the figure.
    pub subshapes: [u32; 2],
}

pub(crate) type Touch = Contact<DVec3, Tag>;

/// How one mover sees the world.
#[derive(Clone, Copy)]
pub(crate) struct Policy<'a> {
    pub up: DVec3,
    pub skin: f64,
    /// The length of the coming step.
    pub dt: f64,
    /// Whether a position-based platform with no target yet is taken to keep its last velocity.
    pub assumes_steady_motion: bool,
    pub steps_on_dynamic: bool,
    /// Whether dynamic bodies push the figure out of an overlap. If not, the step pushes them.
    pub yields_to_dynamic: bool,
    /// The groups that mark other characters.
    pub peers: Group,
    /// The normal of the plane that the mover keeps to, in a 3D world.
    pub plane: Option<DVec3>,
    pub one_ways: Option<OneWays<'a>>,
    pub ride: Ride,
    /// What was crushing the figure last tick, and its normal.
    pub crusher: Option<(ColliderHandle, DVec3)>,
    /// Says whether a contact counts.
    pub accepts: Option<&'a dyn Fn(&Touch) -> bool>,
}

impl Policy<'_> {
    pub fn new(up: DVec3, skin: f64, dt: f64) -> Self {
        Self {
            up,
            skin,
            dt,
            assumes_steady_motion: false,
            steps_on_dynamic: true,
            yields_to_dynamic: true,
            peers: Group::NONE,
            plane: None,
            one_ways: None,
            ride: Ride::NONE,
            crusher: None,
            accepts: None,
        }
    }
}

/// Buffers that each thread keeps between moves, so that a steady move allocates nothing.
#[derive(Default)]
pub(super) struct Scratch {
    pub geometry: Geometry,
    pub parts: Vec<Part>,
    pub owners: Vec<Owner>,
    pub pieces: Vec<Piece>,
    /// The pieces that a contact query found, nearest first.
    pub within_reach: Vec<usize>,
}

thread_local! {
    static SCRATCH: Cell<Option<Box<Scratch>>> = const { Cell::new(None) };
}

pub(crate) struct Scene<'a> {
    pub queries: &'a QueryPipeline<'a>,
    pub figure: Figure<'a>,
    pub policy: Policy<'a>,
    pub(super) near: &'a mut Scratch,
    /// The figure's bounds around its origin.
    pub(super) bounds: Bounds,
    pub(super) figure_is_custom: bool,
    /// How many of the geometry's vectors are the figure's.
    pub(super) figure_vectors: usize,
    /// Where the figure was when the move began.
    pub(super) origin: DVec3,
    /// Everything that reaches into this box is in `near`.
    pub(super) region: Bounds,
    pub(super) has_custom: bool,
    /// Whether moving bodies are gathered where they are, and not where they are going.
    pub(super) is_frozen: bool,
    pub(super) approach: Approach,
    /// A body that casts pass through: the platform, while it carries the figure.
    pub passing: Option<RigidBodyHandle>,
}

impl<'a> Scene<'a> {
    /// Lends `run` the world around `figure` at `origin`.
    #[inline]
    pub fn with<R>(
        queries: &QueryPipeline,
        figure: Figure,
        policy: Policy,
        origin: DVec3,
        run: impl FnOnce(&mut Scene) -> R,
    ) -> Result<R, Error> {
        let mut near = SCRATCH.try_with(Cell::take).ok().flatten().unwrap_or_default();
        let skin = policy.skin;
        near.parts.clear();
        near.geometry.vectors.clear();
        (near.geometry.flat, near.geometry.epsilon) = (dim::FLAT, 1.0e-6 * skin);
        let result =
            figure.build(&mut near.geometry, &mut near.parts).map(|(bounds, figure_is_custom)| {
                run(&mut Scene {
                    queries,
                    figure,
                    policy,
                    figure_vectors: near.geometry.vectors.len(),
                    near: &mut near,
                    bounds,
                    figure_is_custom,
                    origin,
                    region: Bounds::EMPTY,
                    has_custom: false,
                    is_frozen: false,
                    approach: Approach {
                        stop: skin,
                        graze: depth::GRAZE * skin,
                        look_ahead: LOOK_AHEAD * skin,
                        tolerance: 1.0e-6 * skin,
                    },
                    passing: None,
                })
            });
        // While the thread is ending there is nowhere to keep them.
        let _ = SCRATCH.try_with(|scratch| scratch.set(Some(near)));
        result
    }

    /// How far the figure reaches along the unit vector `direction`.
    pub fn extent(&self, direction: DVec3) -> f64 {
        if self.figure_is_custom {
            return self.bounds.center().dot(direction)
                + self.bounds.half_extents().dot(direction.abs());
        }
        let extents =
            self.near.parts.iter().map(|part| self.near.geometry.extent(&part.convex, direction));
        extents.fold(f64::NEG_INFINITY, f64::max)
    }

    /// The longest stretch that is cast among gathered pieces.
    #[inline]
    pub fn hop(&self) -> f64 {
        (2.0 * self.bounds.half_extents().max_element())
            .max(2.0 * LEAST_MOVER_REACH * self.policy.skin)
    }

    /// Gathers what a move by `wish` is likely to meet, from `rise` above it to `drop` below.
    #[inline]
    pub fn prepare(&mut self, wish: DVec3, rise: f64, drop: f64) {
        let (hop, Policy { up, skin, ride, .. }) = (self.hop(), self.policy);
        let wish = wish.clamp_length_max(hop);
        let path =
            self.bounds.moved(self.origin).swept(ride.carry.clamp_length_max(hop)).swept(wish);
        let path = path.swept(up * rise.min(hop)).swept(up * -drop.min(hop));
        self.gather(path.padded(wish.length() / 2.0 + 2.0 * skin));
    }

    #[inline]
    pub(super) fn cover(&mut self, bounds: Bounds) {
        if !self.region.contains(&bounds) {
            self.gather(bounds.padded(self.hop() / 4.0));
        }
    }

    /// The contact with piece `index`, unless this mover passes through it there.
    #[inline]
    pub(super) fn judge(
        &self,
        index: usize,
        at: DVec3,
        mut seen: Separation,
        cast: Option<&Cast<DVec3>>,
    ) -> Option<Touch> {
        let piece = &self.near.pieces[index];
        let (owner, part) = (&self.near.owners[piece.owner], &self.near.parts[piece.part]);
        if owner.is_peer && seen.gap < -2.0 * self.policy.skin {
            seen = self.side_by_side(piece, at, seen);
        }
        let mut touch = self.touch(owner, seen, [piece.subshape, part.subshape])?;
        let up = owner.one_way.unwrap_or(self.policy.up);
        let lean = seen.normal.dot(up);
        if lean > 0.0
            && lean < 1.0 - 1.0e-9
            && !self.near.geometry.is_face(&piece.convex, seen.normal)
        {
            touch.face =
                self.face_behind(&seen, up, owner.one_way.is_some()).unwrap_or(seen.normal);
        }
        if piece.is_solid && owner.one_way.is_some() {
            return Some(touch);
        }
        self.admit(owner, touch, at, cast)
    }

    /// The first half of judging a contact, which needs no face.
    #[inline]
    pub(super) fn touch(
        &self,
        owner: &Owner,
        seen: Separation,
        subshapes: [u32; 2],
    ) -> Option<Touch> {
        let Separation { gap, normal, point } = seen;
        let is_cap = |plane| crate::plane::in_plane(normal, plane).is_none();
        if self.policy.plane.is_some_and(is_cap) || !gap.is_finite() {
            return None;
        }
        let moving = owner.is_crusher || owner.shift.dot(normal) > depth::SLACK * self.policy.skin;
        let tag = Tag { collider: owner.handle, subshapes };
        Some(Touch {
            point: Some(point),
            steppable: owner.steppable,
            moving,
            ..Touch::new(normal, gap, tag)
        })
    }

    /// The second half: the one-way rule and the mover's own say.
    #[inline]
    pub(super) fn admit(
        &self,
        owner: &Owner,
        mut touch: Touch,
        at: DVec3,
        cast: Option<&Cast<DVec3>>,
    ) -> Option<Touch> {
        let mut pushes = self.policy.yields_to_dynamic
            || !owner.is_dynamic
            || touch.normal.dot(self.policy.up) > std::f64::consts::FRAC_1_SQRT_2;
        if let Some((direction, one_ways)) = owner.one_way.zip(self.policy.one_ways) {
            if !one_ways.blocks(self, direction, &touch, at, cast) {
                return None;
            }
            pushes = one_ways.underfoot == Some(owner.handle);
        }
        if !pushes {
            touch.gap = touch.gap.max(self.policy.skin);
        }
        self.policy.accepts.is_none_or(|accepts| accepts(&touch)).then_some(touch)
    }

    /// The normal of the surface just behind an edge, as a ray from above finds it.
    pub(super) fn face_behind(&self, seen: &Separation, up: DVec3, one_way: bool) -> Option<DVec3> {
        let step = BEHIND_EDGE * self.policy.skin;
        let normal = self
            .policy
            .plane
            .map_or(seen.normal, |plane| seen.normal.reject_from_normalized(plane));
        let inward = -normal.reject_from_normalized(up).try_normalize()?;
        let from = seen.point + (inward + up * 4.0) * step;
        let is_alike = |owner: &Owner| owner.one_way.is_some() == one_way;
        self.ray(from, up * (-8.0 * step), is_alike).filter(|hit| hit.0 > 0.0).map(|hit| hit.1)
    }

    /// The first gathered piece on a line: the share of `ray`, and the normal.
    fn ray(
        &self,
        from: DVec3,
        ray: DVec3,
        counts: impl Fn(&Owner) -> bool,
    ) -> Option<(f64, DVec3)> {
        let Scratch { geometry, owners, pieces, .. } = &*self.near;
        // A little width gives the hit a normal.
        let radius = 100.0 * geometry.epsilon;
        let tip = Convex { core: Core::Segment(from, from), radius };
        let approach = Approach { stop: 0.0, graze: 0.0, look_ahead: 0.0, tolerance: radius };
        let (length, mut first) = (ray.length(), None::<(f64, DVec3)>);
        let bounds = Bounds::around(from, DVec3::splat(2.0 * radius)).swept(ray);
        for piece in
            pieces.iter().filter(|piece| piece.may_meet(&bounds) && counts(&owners[piece.owner]))
        {
            let after = |share: f64| geometry.separation(&tip, ray * share, &piece.convex);
            let start = after(0.0);
            if start.gap <= 0.0 {
                return Some((0.0, start.normal));
            }
            let limit = first.map_or(1.0, |first| first.0);
            if let Some((share, seen)) = approach.first_contact(start, (ray, length), limit, after)
            {
                first = Some((share, seen.normal));
            }
        }
        first
    }

    /// A cast no longer than a hop.
    #[inline]
    fn cast_nearby(&mut self, cast: &Cast<DVec3>, length: f64) -> Option<Hit<DVec3, Tag>> {
        let (Cast { from, motion, .. }, approach) = (*cast, self.approach);
        self.cover(self.bounds.moved(from).swept(motion).padded(approach.stop));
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
                && let Some(touch) = self.judge(index, from + motion * share, seen, Some(cast))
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
        cast: &Cast<DVec3>,
        length: f64,
        share: f64,
        part: usize,
        struck: &Separation,
    ) -> Option<Hit<DVec3, Tag>> {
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
            Some(Hit::new(share, self.judge(index, from + motion * share, seen, Some(cast))?))
        })
    }

    /// How far the figure can go along the unit vector `heading` before anything is near.
    fn clear_distance(&self, from: DVec3, heading: DVec3, most: f64) -> f64 {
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
    fn cast_far(&mut self, cast: &Cast<DVec3>, length: f64) -> Option<Hit<DVec3, Tag>> {
        let (hop, heading, mut done) = (self.hop(), cast.motion / length, 0.0);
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

impl Sweep<DVec3> for Scene<'_> {
    type Tag = Tag;

    #[inline]
    fn cast(&mut self, cast: &Cast<DVec3>) -> Option<Hit<DVec3, Tag>> {
        match cast.motion.length() {
            length if length > self.hop() && length.is_finite() => self.cast_far(cast, length),
            length if length > 0.0 && length.is_finite() => self.cast_nearby(cast, length),
            _ => None,
        }
    }

    #[inline]
    fn contacts(&mut self, position: DVec3, reach: f64, visit: &mut dyn FnMut(Touch)) {
        self.cover(self.bounds.moved(position).padded(reach));
        let Scratch { geometry, parts, pieces, within_reach, .. } = &mut *self.near;
        within_reach.clear();
        for (index, piece) in pieces.iter_mut().enumerate() {
            if piece.least_gap(position) <= reach
                && piece.separation(geometry, &parts[piece.part].convex, position).gap <= reach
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
            let (index, seen) = (within_reach[place], pieces[within_reach[place]].seen);
            let hides = |&nearer: &usize| pieces[nearer].hides(pieces[index].part, &seen, skin);
            if !within_reach[..kept].iter().any(hides)
                && let Some(touch) = self.judge(index, position, seen, None)
            {
                tightest = if touch.gap > 0.0 { tightest.min(touch.gap) } else { tightest };
                visit(touch);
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

    fn ray_hits(&mut self, from: DVec3, ray: DVec3) -> bool {
        let ray = ray.clamp_length_max(4.0 * self.hop());
        self.cover(Bounds::around(from, DVec3::ZERO).swept(ray));
        self.has_custom || self.ray(from, ray, |_| true).is_some()
    }
}
