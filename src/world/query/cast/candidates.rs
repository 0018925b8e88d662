//! The proofs that a cast misses a piece. They only save calls of `cast_shape`, and change no answer.

use super::cache::{Entry, Nearby, Piece};
use super::contact::ContactBuilder;
use super::geometry::{Approach, Geometry};
use super::obstacle::Obstacle;
use super::prelude::*;
use super::rapier::parry::partitioning::Bvh;
use super::shape::SweptShape;
use crate::slide::Cast;
use crate::testing::{Saving, uses};

/// A straight path, as one obstacle sees it.
#[derive(Clone, Copy)]
pub(crate) struct Path {
    pub from: DVec,
    pub motion: DVec,
    pub length: f64,
}

impl Path {
    /// The path of `cast` beside something that travels by `shift` meanwhile, and is placed where it ends.
    /// `None` if the two keep together, but for `noise`.
    #[inline(always)]
    pub fn relative(cast: &Cast<DVec>, shift: DVec, noise: f64) -> Option<Self> {
        let motion = cast.motion - shift;
        let (length, least) = (motion.length(), if shift == DVec::ZERO { 0.0 } else { noise });
        (length > least).then_some(Self { from: cast.from + shift, motion, length })
    }

    #[inline(always)]
    pub fn at(&self, fraction: f64) -> DVec {
        self.from + self.motion * fraction
    }

    /// Whether it may be stopped by `piece` before the fraction `limit`. The plane that the piece was
    /// last seen behind rules out most, and the plane as seen from the start most of the rest.
    #[inline(always)]
    pub fn may_hit(
        &self,
        piece: &mut Piece,
        (geometry, shape): (&Geometry, &SweptShape),
        approach: &Approach,
        limit: f64,
    ) -> bool {
        let closing = -piece.seen.normal.dot(self.motion);
        !uses(Saving::Proofs)
            || !approach.misses(piece.least_gap(self.from), closing, self.length, limit)
                && approach.may_block(
                    piece.look(geometry, shape, self.from),
                    (self.motion, self.length),
                    limit,
                )
    }
}

/// The colliders that one call of `cast_shape` is about.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Target {
    /// All the convex ones that rest where the broad phase has them.
    InPlace,
    /// One that moves, or that has subshapes: a dispatcher is not told which collider it is asked about.
    Collider(usize),
    /// One piece of a collider that turns, since each has a velocity of its own.
    Piece(usize),
}

/// A piece that the cast may hit.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub target: Target,
    pub part: usize,
    pub collider: ColliderHandle,
    pub subshape: u32,
    pub piece: usize,
    pub path: Path,
}

/// The memory that casts use again.
#[derive(Default)]
pub(crate) struct CastBuffers {
    pub(super) candidates: Vec<Candidate>,
    pub(super) subshapes: Vec<u32>,
    /// See [`ShapeCast::in_frame_of`](super::ShapeCast::in_frame_of).
    pub spare_tree: Bvh,
}

impl CastBuffers {
    /// Lists the pieces that `cast` may hit before the fraction `limit`. `shift` is how far a point of an
    /// obstacle travels during the cast. Returns whether anything at all may be hit.
    #[inline(always)]
    pub fn find_candidates(
        &mut self,
        ContactBuilder { context, scope }: ContactBuilder,
        nearby: &mut Nearby,
        (cast, limit): (&Cast<DVec>, f64),
        shift: impl Fn(&Obstacle, DVec) -> Option<DVec>,
    ) -> bool {
        let (approach, shape) = (Approach::with_skin(cast.skin), context.shape);
        let Nearby { geometry, entries, pieces, .. } = nearby;
        let (still, mut has_custom) = (Path::relative(cast, DVec::ZERO, 0.0), false);
        self.candidates.clear();
        for (entry, Entry { obstacle, pieces: range, is_custom, .. }) in entries.iter().enumerate()
        {
            if !scope.includes(obstacle) {
                continue;
            }
            has_custom |= is_custom;
            let whole = shift(obstacle, cast.from);
            let relative = |shift| Path::relative(cast, shift, context.prediction.noise());
            let path = whole.map_or(still, relative);
            let turns = whole.filter(|_| obstacle.travel.is_some_and(|travel| travel.turns()));
            for (index, piece) in range.clone().zip(&mut pieces[range.clone()]) {
                let own_path;
                let path = if let Some(whole) = turns {
                    let nearest = piece.look(geometry, shape, cast.from + whole).point;
                    own_path = shift(obstacle, nearest).and_then(relative);
                    &own_path
                } else {
                    &path
                };
                let Some(path) = path else { continue };
                if path.may_hit(piece, (geometry, shape), &approach, limit) {
                    let is_convex =
                        || context.queries.colliders[obstacle.handle].shape().is_convex();
                    let target = match turns {
                        Some(_) => Target::Piece(index),
                        None if obstacle.is_in_place && is_convex() => Target::InPlace,
                        None => Target::Collider(entry),
                    };
                    let (collider, Piece { part, subshape, .. }) = (obstacle.handle, *piece);
                    self.candidates.push(Candidate {
                        target,
                        part,
                        collider,
                        subshape,
                        piece: index,
                        path: *path,
                    });
                }
            }
        }
        has_custom || !self.candidates.is_empty()
    }
}

/// The fraction of `cast` after which a piece that is at hand stops it, whatever the rules say; else 1.
pub(crate) fn first_known_stop(nearby: &mut Nearby, shape: &SweptShape, cast: &Cast<DVec>) -> f64 {
    let (approach, mut limit) = (Approach::with_skin(cast.skin), 1.0);
    let Nearby { geometry, pieces, .. } = nearby;
    let Some(path) = Path::relative(cast, DVec::ZERO, 0.0).filter(|_| uses(Saving::Proofs)) else {
        return limit;
    };
    for piece in pieces {
        if limit > 0.0 && path.may_hit(piece, (geometry, shape), &approach, limit) {
            let mut after = |fraction: f64| *piece.look(geometry, shape, path.at(fraction));
            let first =
                approach.first_contact(after(0.0), (path.motion, path.length), limit, after);
            limit = first.map_or(limit, |(fraction, _)| fraction);
        }
    }
    limit
}
