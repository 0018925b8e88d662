//! The colliders near a move, as convex pieces.
//!
//! This is only a cache. It knows no rule, and emptying it changes no answer.

use super::culling::QueryVolume;
use super::geometry::{Geometry, Separation};
use super::motion::Span;
use super::obstacle::Obstacle;
use super::piece::Piece;
use super::prelude::*;
use super::runs::Runs;
use super::shape::{KEPT_PIECES, SweptShape};
use crate::error::MAX_PIECES_PER_MOVE;
use std::ops::Range;

/// From this many pieces on, a ray is quicker with their runs than without.
const MANY_PIECES: usize = 128;

/// What the cache was filled for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct View {
    pub span: Span,
    pub sees_inner_cells: bool,
}

impl Default for View {
    fn default() -> Self {
        Self { span: Span::WHOLE, sees_inner_cells: false }
    }
}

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
    /// Where the span leaves it.
    pub pose: Pose,
    /// Whether only the caller's dispatcher knows its shape or ours. It then has no pieces.
    pub is_custom: bool,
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
    pub view: View,
    pub detail: Detail,
    /// How many pieces the move has had before it, counted anew for each query.
    looked_at: usize,
    runs: Runs,
    /// Whether every entry is static geometry that was found at the start of the move.
    pub is_still: bool,
    /// The pieces that a contact query found, nearest first.
    pub within_reach: Vec<usize>,
}

impl Nearby {
    /// Gets ready for a new move.
    pub fn reset(&mut self) {
        (self.region, self.view, self.detail, self.looked_at, self.is_still) = Default::default();
    }

    /// Whether an unusually large move has left it with memory that is worth giving back.
    pub fn is_oversized(&self) -> bool {
        self.pieces.capacity() > KEPT_PIECES
    }

    /// Gets ready for a new move that is still served by what it holds, within `region`.
    #[inline]
    pub fn resume(&mut self, region: Bounds) {
        (self.region, self.view, self.looked_at) = (Some(region), View::default(), 0);
    }

    /// Forgets everything, to be filled with what reaches into `region`.
    pub fn restart(&mut self, shape: &SweptShape, region: Bounds) {
        self.entries.clear();
        self.clear_pieces(shape);
        (self.region, self.is_still) = (Some(region), false);
    }

    /// Forgets the pieces, for its entries to be split again.
    pub fn clear_pieces(&mut self, shape: &SweptShape) {
        self.pieces.clear();
        self.runs.clear();
        self.geometry.copy_from(shape.geometry());
    }

    /// Ends the filling.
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
        (self.detail, self.is_still) = (Detail::TooMany, false);
        self.entries.clear();
        self.pieces.clear();
        self.runs.clear();
    }

    pub fn has_given_up(&self) -> bool {
        matches!(self.detail, Detail::TooMany)
    }

    /// The pieces that may reach into `bounds`, in order.
    pub fn pieces_around(&self, bounds: Bounds) -> impl Iterator<Item = &Piece> {
        let pieces = self.runs.around(self.pieces.len(), bounds).map(|index| &self.pieces[index]);
        pieces.filter(move |piece| piece.may_meet(&bounds))
    }

    pub fn forget(&mut self) {
        self.region = None;
    }

    pub fn region(&self) -> Option<Bounds> {
        self.region
    }

    pub fn covers(&self, bounds: &Bounds) -> bool {
        self.region.as_ref().is_some_and(|region| region.contains(bounds))
    }

    pub fn obstacles(&self) -> impl Iterator<Item = &Obstacle> {
        self.entries.iter().map(|entry| &entry.obstacle)
    }

    pub fn obstacle_of(&self, piece: &Piece) -> &Obstacle {
        &self.entries[piece.entry].obstacle
    }
}
