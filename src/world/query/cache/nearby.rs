//! The convex pieces near a move, and the planes that they were last seen behind.
//!
//! This is only a cache. It knows no rule, and emptying it changes no answer.

use super::culling::QueryVolume;
use super::geometry::{Bounds, Convex, DVec, Geometry, Separation};
use super::obstacle::Obstacle;
use super::rapier::prelude::*;
use super::runs::Runs;
use super::shape::SweptShape;
use crate::error::MAX_PIECES_PER_MOVE;
use std::cell::RefCell;
use std::ops::Range;

/// From this many pieces on, a ray is quicker with their runs than without.
const MANY_PIECES: usize = 128;
/// Room for more pieces than this is given back after the move.
pub(crate) const KEPT_PIECES: usize = 4096;

/// How much of the region's meshes, grids and compounds is held.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum Detail {
    #[default]
    Whole,
    /// One has so many pieces that only those in a query volume are.
    Dense(Option<QueryVolume>),
    /// The move has gone past the limits, and nothing is.
    TooMany,
}

/// A collider near the move.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub obstacle: Obstacle,
    pub pieces: Range<usize>,
    /// Where it is, if only the caller's dispatcher knows its shape or ours.
    pub custom_pose: Option<Pose>,
}

/// A convex piece of a collider, paired with one part of the swept shape.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece {
    /// The last separation found. Its plane bounds the gap from anywhere else.
    pub seen: Separation,
    seen_from: DVec,
    is_seen: bool,
    pub entry: usize,
    pub part: usize,
    pub subshape: u32,
    pub convex: Convex,
}

impl Piece {
    #[inline]
    pub fn new(convex: Convex, entry: usize, part: usize, subshape: u32) -> Self {
        let seen = Separation { gap: f64::NEG_INFINITY, normal: DVec::ZERO, point: DVec::ZERO };
        Self { seen, seen_from: DVec::ZERO, is_seen: false, entry, part, subshape, convex }
    }

    /// Starts it off behind a plane with this unit `normal`, as seen by the shape's `part`.
    #[inline]
    pub fn put_behind(&mut self, geometry: &Geometry, part: &Convex, normal: DVec) {
        let point = geometry.support(&self.convex.inner, normal) + normal * self.convex.radius;
        let gap = -geometry.extent(part, -normal) - point.dot(normal);
        self.seen = Separation { gap, normal, point };
    }

    /// The gap at `position` is at least this.
    #[inline]
    pub fn least_gap(&self, position: DVec) -> f64 {
        self.seen.gap + self.seen.normal.dot(position - self.seen_from)
    }

    /// How the shape's part lies to this piece at `at`.
    #[inline(always)]
    pub fn look(&mut self, geometry: &Geometry, shape: &SweptShape, at: DVec) -> &Separation {
        if !self.is_seen || at != self.seen_from {
            self.seen_from = at;
            self.is_seen = true;
            geometry.separate(&shape.parts()[self.part].convex, at, &self.convex, &mut self.seen);
        }
        &self.seen
    }

    /// Whether the piece may reach into `bounds`, by the plane that it is known to lie behind, or its corners.
    #[inline]
    fn may_meet(&self, bounds: &Bounds) -> bool {
        let Separation { gap, normal, point } = self.seen;
        (gap <= 0.0 && self.is_seen
            || (bounds.center() - point).dot(normal) <= bounds.half_extents().dot(normal.abs()))
            && self.convex.simple_bounds().is_none_or(|own| own.meets(bounds))
    }
}

/// The last answer to a search that every contact in one place would repeat: the caps there, each with a part.
#[derive(Default)]
pub(crate) struct Caps {
    pub seen_from: Option<DVec>,
    pub found: Vec<(usize, Separation)>,
}

#[derive(Default)]
pub(crate) struct Nearby {
    /// It begins with the swept shape's own vectors, so that one geometry serves both.
    pub geometry: Geometry,
    pub entries: Vec<Entry>,
    pub pieces: Vec<Piece>,
    /// Everything that reaches into this box is here.
    region: Option<Bounds>,
    pub detail: Detail,
    /// How many pieces the move has had before it, counted anew for each query.
    looked_at: usize,
    runs: Runs,
    pub caps: RefCell<Caps>,
    /// The pieces that a contact query found, nearest first.
    pub within_reach: Vec<usize>,
    /// The leaves of the broad phase that a search found.
    pub leaves: Vec<u32>,
}

impl Nearby {
    /// Gets ready for a new move.
    #[inline]
    pub fn reset(&mut self) {
        self.region = None;
        self.detail = Detail::Whole;
        self.looked_at = 0;
    }

    /// Gives back the memory of an unusually large move.
    #[inline]
    pub fn trim(&mut self) {
        if self.pieces.capacity().max(self.leaves.capacity()) > KEPT_PIECES {
            *self = Self::default();
        }
    }

    /// Forgets everything, to be filled with what reaches into `region`.
    #[inline]
    pub fn restart(&mut self, shape: &SweptShape, region: Bounds) {
        self.entries.clear();
        self.pieces.clear();
        self.runs.clear();
        self.caps.get_mut().seen_from = None;
        self.geometry.copy_from(shape.geometry());
        self.region = Some(region);
    }

    /// Ends the filling.
    #[inline]
    pub fn finish(&mut self) {
        if self.pieces.len() > MANY_PIECES {
            self.runs.fill(self.pieces.iter().map(|piece| self.geometry.bounds(&piece.convex)));
        }
    }

    /// Counts the pieces for one more query. Past the limit there are none left to ask about.
    #[inline(always)]
    pub fn count_query(&mut self) {
        self.looked_at += self.pieces.len();
        if self.looked_at > MAX_PIECES_PER_MOVE {
            self.give_up();
        }
    }

    #[cold]
    pub fn give_up(&mut self) {
        self.detail = Detail::TooMany;
        self.entries.clear();
        self.pieces.clear();
        self.runs.clear();
    }

    #[inline]
    pub fn has_given_up(&self) -> bool {
        matches!(self.detail, Detail::TooMany)
    }

    /// The pieces that may reach into `bounds`, in order.
    #[inline]
    pub fn pieces_around(&self, bounds: Bounds) -> impl Iterator<Item = &Piece> {
        let pieces = self.runs.around(self.pieces.len(), bounds).map(|index| &self.pieces[index]);
        pieces.filter(move |piece| piece.may_meet(&bounds))
    }

    #[inline]
    pub fn forget(&mut self) {
        self.region = None;
    }

    #[inline]
    pub fn region(&self) -> Option<Bounds> {
        self.region
    }

    #[inline]
    pub fn is_forgotten(&self) -> bool {
        self.region.is_none()
    }

    #[inline]
    pub fn covers(&self, bounds: &Bounds) -> bool {
        self.region.as_ref().is_some_and(|region| region.contains(bounds))
    }

    #[inline]
    pub fn obstacles(&self) -> impl Iterator<Item = &Obstacle> {
        self.entries.iter().map(|entry| &entry.obstacle)
    }

    #[inline]
    pub fn has_direct(&self) -> bool {
        self.obstacles().any(|obstacle| obstacle.is_direct)
    }

    #[inline]
    pub fn obstacle_of(&self, piece: &Piece) -> &Obstacle {
        &self.entries[piece.entry].obstacle
    }
}
