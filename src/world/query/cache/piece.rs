//! One convex piece near a move, and the plane that it was last seen behind.

use super::geometry::{Convex, Geometry, Separation};
use super::prelude::*;
use super::shape::SweptShape;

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
    pub fn new(convex: Convex, entry: usize, part: usize, subshape: u32) -> Self {
        let seen = Separation { gap: f64::NEG_INFINITY, normal: DVec::ZERO, point: DVec::ZERO };
        Self { seen, seen_from: DVec::ZERO, is_seen: false, entry, part, subshape, convex }
    }

    /// Forgets how it lay to a shape that has since been turned.
    pub fn forget(&mut self) {
        (self.seen.gap, self.seen.normal, self.is_seen) = (f64::NEG_INFINITY, DVec::ZERO, false);
    }

    /// Starts it off behind a side of its box, if that is apart from the box `own` of the shape at `at`.
    #[inline(always)]
    pub fn put_beside(&mut self, own: &Bounds, at: DVec) {
        let Some(bounds) = self.convex.simple_bounds() else { return };
        let (above, below) = (own.min + at - bounds.max, bounds.min - own.max - at);
        let gap = above.max(below).max_element();
        let sides = [(above, 1.0, bounds.max), (below, -1.0, bounds.min)];
        for (gaps, sign, point) in sides.into_iter().filter(|_| gap > 0.0) {
            if let Some(axis) = gaps.to_array().iter().position(|&along| along == gap) {
                (self.seen, self.seen_from) =
                    (Separation { gap, normal: DVec::AXES[axis] * sign, point }, at);
            }
        }
    }

    /// Starts it off behind a plane with this unit `normal`, as seen by the shape's `part`.
    pub fn put_behind(&mut self, geometry: &Geometry, part: &Convex, normal: DVec) {
        let point = geometry.support(&self.convex.inner, normal) + normal * self.convex.radius;
        let gap = -geometry.extent(part, -normal) - point.dot(normal);
        self.seen = Separation { gap, normal, point };
    }

    /// The gap at `position` is at least this.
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
    pub fn may_meet(&self, bounds: &Bounds) -> bool {
        let Separation { gap, normal, point } = self.seen;
        (gap <= 0.0 && self.is_seen
            || (bounds.center() - point).dot(normal) <= bounds.half_extents().dot(normal.abs()))
            && self.convex.simple_bounds().is_none_or(|own| own.meets(bounds))
    }
}
