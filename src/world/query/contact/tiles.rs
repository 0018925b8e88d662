//! Which of the tiles in one floor or ceiling is reported: the one that is nearest to the shape's middle.

use super::cache::{Nearby, Piece};
use super::context::MoveContext;
use super::geometry::Separation;
use super::obstacle::Obstacle;
use super::prelude::*;
use crate::slide::{SAME_DIRECTION, depth};

/// A face whose normal has less than this along up is a wall. Steps are judged by its lowest tile.
const LEAST_LEVEL: f64 = 0.5;

/// Whether a surface that was `seen` may be one of several tiles to choose from.
pub(crate) fn may_be_tile(context: &MoveContext, seen: &Separation) -> bool {
    seen.gap > 0.0
        && (!context.filter.has_up || seen.normal.dot(context.filter.up).abs() > LEAST_LEVEL)
}

/// Whether two separations are from one plane.
pub(crate) fn are_flush(context: &MoveContext, one: &Separation, other: &Separation) -> bool {
    (one.gap - other.gap).abs() <= depth::SLACK * context.filter.skin
        && one.normal.dot(other.normal) > SAME_DIRECTION
}

/// How far `piece` is from the middle of the shape at `at`, squared.
pub(crate) fn off_middle(context: &MoveContext, nearby: &Nearby, piece: &Piece, at: DVec) -> f64 {
    let middle = at + context.shape.bounds().center();
    nearby.geometry.way_to(&piece.convex.inner, middle).length_squared()
}

/// In the pieces within reach, which are nearest first, puts each tile that bears most before the rest of its plane.
#[inline]
pub(crate) fn put_bearing_first(
    context: &MoveContext,
    nearby: &mut Nearby,
    place: &impl Fn(&Obstacle) -> DVec,
) {
    for rank in 0..nearby.within_reach.len() - 1 {
        let piece_at = |rank: usize| &nearby.pieces[nearby.within_reach[rank]];
        let first = piece_at(rank);
        let is_flush = |other: &usize| {
            piece_at(*other).part == first.part
                && are_flush(context, &first.seen, &piece_at(*other).seen)
        };
        let is_close = |other: &usize| {
            (piece_at(*other).seen.gap - first.seen.gap).abs() <= depth::SLACK * context.filter.skin
        };
        if !may_be_tile(context, &first.seen)
            || (0..rank).rev().take_while(is_close).any(|earlier| is_flush(&earlier))
        {
            continue;
        }
        let mut rest =
            (rank + 1..nearby.within_reach.len()).take_while(is_close).filter(is_flush).peekable();
        if rest.peek().is_some() {
            let off = |rank: usize| {
                off_middle(
                    context,
                    nearby,
                    piece_at(rank),
                    place(nearby.obstacle_of(piece_at(rank))),
                )
            };
            let best = rest.fold((off(rank), rank), |best, other| {
                let other = (off(other), other);
                if other.0 < best.0 { other } else { best }
            });
            nearby.within_reach[rank..=best.1].rotate_right(1);
        }
    }
}
