//! Which of the tiles in one floor or ceiling is reported: the one that is nearest to the shape's middle.

use super::cache::{Nearby, Piece};
use super::filter::Filter;
use super::geometry::Separation;
use super::obstacle::Obstacle;
use super::prelude::*;
use super::seams;
use super::shape::SweptShape;
use crate::slide::{SAME_DIRECTION, depth};

/// A face whose normal has less than this along up is a wall. Steps are judged by its lowest tile.
const LEAST_LEVEL: f64 = 0.5;

/// Whether a surface that was `seen` may be one of several tiles to choose from.
pub(crate) fn may_be_tile(filter: &Filter, seen: &Separation) -> bool {
    seen.gap > 0.0 && (!filter.has_up || seen.normal.dot(filter.up).abs() > LEAST_LEVEL)
}

/// Whether two separations are from one plane.
pub(crate) fn are_flush(filter: &Filter, one: &Separation, other: &Separation) -> bool {
    (one.gap - other.gap).abs() <= depth::SLACK * filter.skin
        && one.normal.dot(other.normal) > SAME_DIRECTION
}

/// How far `piece` is from the middle of the shape at `at`, squared.
pub(crate) fn off_middle(shape: &SweptShape, nearby: &Nearby, piece: &Piece, at: DVec) -> f64 {
    let middle = at + shape.bounds().center();
    nearby.geometry.way_to(&piece.convex.inner, middle).length_squared()
}

/// Whether what was seen of `piece` is only a seam in the surface of one of the `nearer` pieces.
#[inline]
pub(crate) fn is_seam(nearby: &Nearby, piece: &Piece, nearer: &[usize], skin: f64) -> bool {
    let is_never_floor = |piece: &Piece| nearby.obstacle_of(piece).walkable == Some(false);
    nearer.iter().map(|&index| &nearby.pieces[index]).any(|nearer| {
        nearer.part == piece.part
            && seams::hides(&nearer.seen, &piece.seen, skin)
            // A floor holds the body beside a tile that is none.
            && (!is_never_floor(nearer) || is_never_floor(piece))
    })
}

/// Sorts the pieces within reach, nearest first, and puts each tile that bears most before the rest of its plane.
#[inline]
pub(crate) fn rank(
    (filter, shape): (&Filter, &SweptShape),
    nearby: &mut Nearby,
    place: &impl Fn(&Obstacle) -> DVec,
) {
    let Nearby { within_reach, pieces, .. } = nearby;
    within_reach.sort_unstable_by(|&a, &b| {
        pieces[a].seen.gap.total_cmp(&pieces[b].seen.gap).then(a.cmp(&b))
    });
    for rank in 0..nearby.within_reach.len() - 1 {
        let piece_at = |rank: usize| &nearby.pieces[nearby.within_reach[rank]];
        let first = piece_at(rank);
        let is_flush = |other: &usize| {
            piece_at(*other).part == first.part
                && are_flush(filter, &first.seen, &piece_at(*other).seen)
        };
        let is_close = |other: &usize| {
            (piece_at(*other).seen.gap - first.seen.gap).abs() <= depth::SLACK * filter.skin
        };
        if !may_be_tile(filter, &first.seen)
            || (0..rank).rev().take_while(is_close).any(|earlier| is_flush(&earlier))
        {
            continue;
        }
        let mut rest =
            (rank + 1..nearby.within_reach.len()).take_while(is_close).filter(is_flush).peekable();
        if rest.peek().is_some() {
            let off = |rank: usize| {
                off_middle(shape, nearby, piece_at(rank), place(nearby.obstacle_of(piece_at(rank))))
            };
            let best = rest.fold((off(rank), rank), |best, other| {
                let other = (off(other), other);
                if other.0 < best.0 { other } else { best }
            });
            nearby.within_reach[rank..=best.1].rotate_right(1);
        }
    }
}
