//! The convex pieces near a move, and the planes that they were last seen behind.
//!
//! This is only a cache. It knows no rule, and emptying it changes no answer.

use super::geometry::{Bounds, Convex, Geometry, Separation, Wide};
use super::obstacle::Obstacle;
use super::rapier::prelude::*;
use super::swept_shape::SweptShape;
use std::ops::Range;

/// A collider near the move.
#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub obstacle: Obstacle,
    pub pieces: Range<usize>,
    /// Where it is, if only the caller's dispatcher knows its shape or ours.
    pub custom_pose: Option<Pose>,
}

/// A convex piece of a collider, paired with one part of the swept shape.
#[derive(Clone, Copy, Debug)]
pub(super) struct Piece {
    /// The last separation found. Its plane bounds the gap from anywhere else.
    pub seen: Separation,
    seen_from: Wide,
    is_seen: bool,
    pub entry: usize,
    pub part: usize,
    pub subshape: u32,
    pub convex: Convex,
}

impl Piece {
    #[inline]
    pub fn new(convex: Convex, entry: usize, part: usize, subshape: u32) -> Self {
        let seen = Separation { gap: f64::NEG_INFINITY, normal: Wide::ZERO, point: Wide::ZERO };
        Self { seen, seen_from: Wide::ZERO, is_seen: false, entry, part, subshape, convex }
    }

    /// The gap at `position` is at least this.
    #[inline]
    pub fn least_gap(&self, position: Wide) -> f64 {
        self.seen.gap + self.seen.normal.dot(position - self.seen_from)
    }

    /// How the shape's part lies to this piece at `at`.
    #[inline(always)]
    pub fn look(&mut self, geometry: &Geometry, shape: &SweptShape, at: Wide) -> &Separation {
        if !self.is_seen || at != self.seen_from {
            self.seen_from = at;
            self.is_seen = true;
            geometry.separate(&shape.parts()[self.part].convex, at, &self.convex, &mut self.seen);
        }
        &self.seen
    }

    /// Whether the piece may reach into `bounds`, by the plane that it is known to lie behind.
    #[inline]
    pub fn may_meet(&self, bounds: &Bounds) -> bool {
        let Separation { gap, normal, point } = self.seen;
        gap <= 0.0
            || (bounds.center() - point).dot(normal) <= bounds.half_extents().dot(normal.abs())
    }
}

#[derive(Default)]
pub(super) struct Nearby {
    /// It begins with the swept shape's own vectors, so that one geometry serves both.
    pub geometry: Geometry,
    pub entries: Vec<Entry>,
    pub pieces: Vec<Piece>,
    /// Everything that reaches into this box is here.
    region: Option<Bounds>,
    /// The pieces that a contact query found, nearest first.
    pub within_reach: Vec<usize>,
    /// The leaves of the broad phase that a search found.
    pub leaves: Vec<u32>,
}

impl Nearby {
    /// Forgets everything, to be filled with what reaches into `region`.
    #[inline]
    pub fn restart(&mut self, shape: &SweptShape, region: Bounds) {
        self.entries.clear();
        self.pieces.clear();
        self.geometry.copy_from(shape.geometry());
        self.region = Some(region);
    }

    #[inline]
    pub fn forget(&mut self) {
        self.region = None;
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
