//! One cast of the swept shape: through `cast_shape` for colliders at rest, and directly for the rest.
//!
//! Both run [`Caster::cast_entry`] on the pieces that are nearby.

mod resting;

use super::cache::{Nearby, Piece};
use super::contact::{ContactBuilder, seams};
use super::dim::{to_f64, to_real};
use super::geometry::{Approach, DVec, Separation};
use super::obstacle::{Obstacle, WorldContact};
use super::rapier::parry::query::ShapeCastOptions;
use super::rapier::prelude::*;
use super::{dim, geometry, rapier, shape};
use crate::slide::{Cast, Hit, Maths, Touch, depth};

/// A face must be this many tolerances nearer than a seam to stand in for it.
const CLEARLY_NEARER: f64 = 10.0;
/// A custom shape's cast is too noisy to tell a path that closes by less than this fraction from a parallel one.
const CUSTOM_PARALLEL: f64 = 1.0e-4;

/// A surface in the way.
#[derive(Clone, Copy)]
pub(crate) struct PieceHit {
    pub fraction: f64,
    pub contact: WorldContact,
    /// The index of the collider among those nearby.
    pub entry: usize,
    /// `None` for a custom shape.
    piece: Option<usize>,
    /// The path that it was met on, which for a moving collider is relative to that.
    pub cast: Cast<DVec>,
}

impl PieceHit {
    pub fn hit(&self) -> Hit<DVec, super::obstacle::Tag> {
        Hit::new(self.fraction, self.contact)
    }
}

/// The order of surfaces along a cast.
type Rank = (f64, f64, (u32, u32));

/// Of two surfaces that are met at once, the nearer is the real one.
#[inline(always)]
fn rank(fraction: f64, gap: f64, collider: ColliderHandle) -> Rank {
    (fraction, gap, collider.into_raw_parts())
}

pub(crate) struct Caster<'a> {
    builder: ContactBuilder<'a>,
    nearby: &'a mut Nearby,
    approach: Approach,
    /// Colliders that this cast passes through.
    passing: &'a [ColliderHandle],
    /// The fraction of the cast that is asked about.
    limit: f64,
    /// The earliest surface so far.
    first: Option<PieceHit>,
}

/// Whether the plane that `piece` was last seen behind proves that a path misses it before `limit`.
#[inline(always)]
pub(crate) fn is_ruled_out(
    approach: &Approach,
    piece: &Piece,
    cast: &Cast<DVec>,
    length: f64,
    limit: f64,
) -> bool {
    approach.misses(piece.least_gap(cast.from), -piece.seen.normal.dot(cast.motion), length, limit)
}

impl<'a> Caster<'a> {
    /// For a cast that has the shape at `start`, as each obstacle sees it.
    #[inline]
    pub fn new(
        builder: ContactBuilder<'a>,
        nearby: &'a mut Nearby,
        start: impl Fn(&Obstacle) -> DVec,
        passing: &'a [ColliderHandle],
        limit: f64,
    ) -> Self {
        let (skin, mut room) = (builder.rules.skin, None);
        builder.contacts(nearby, start, 0.0..=depth::RECOVER * skin, &mut |contact| {
            room = room.or((contact.pushes && contact.gap > 0.0).then_some(contact.gap));
        });
        let approach = Approach { graze: seams::graze(room, skin), ..Approach::with_skin(skin) };
        Self { builder, nearby, approach, passing, limit, first: None }
    }

    /// Casts at the colliders that `cast_shape` cannot find where they are. `shift` is how far a
    /// point of one travels during the cast.
    #[inline]
    pub fn cast_direct(&mut self, cast: &Cast<DVec>, shift: impl Fn(&Obstacle, DVec) -> DVec) {
        let noise = self.builder.moving.noise();
        let relative = |shift: DVec| {
            let motion = cast.motion - shift;
            let least = if shift == DVec::ZERO { 0.0 } else { noise };
            (motion.length() > least).then_some(Cast { from: cast.from + shift, motion, ..*cast })
        };
        for entry in 0..self.nearby.entries.len() {
            let near = &self.nearby.entries[entry];
            if !near.obstacle.is_direct {
                continue;
            }
            let obstacle = near.obstacle;
            let whole = shift(&obstacle, cast.from);
            if obstacle.travel.is_some_and(|travel| travel.turns()) && near.custom_pose.is_none() {
                // Each piece of what turns has a velocity of its own, where it is nearest.
                for index in near.pieces.clone() {
                    let Nearby { geometry, pieces, .. } = &mut *self.nearby;
                    let nearest =
                        pieces[index].look(geometry, self.builder.shape, cast.from + whole).point;
                    relative(shift(&obstacle, nearest))
                        .inspect(|cast| self.cast_piece(index, cast, cast.motion.length()));
                }
            } else if let Some(cast) = relative(whole) {
                self.cast_entry(entry, None, &cast);
            }
        }
    }

    /// Casts one `member` of the shape, or all of them, at one collider.
    fn cast_entry(&mut self, entry: usize, member: Option<usize>, cast: &Cast<DVec>) {
        let length = cast.motion.length();
        if self.nearby.entries[entry].custom_pose.is_some() {
            return self.cast_custom(entry, cast);
        }
        for index in self.nearby.entries[entry].pieces.clone() {
            if member.is_none_or(|member| {
                self.builder.shape.parts()[self.nearby.pieces[index].part].member == member
            }) {
                self.cast_piece(index, cast, length);
            }
        }
    }

    #[inline(always)]
    fn cast_piece(&mut self, index: usize, cast: &Cast<DVec>, length: f64) {
        let limit = self.first.as_ref().map_or(self.limit, |first| first.fraction);
        if !is_ruled_out(&self.approach, &self.nearby.pieces[index], cast, length, limit) {
            self.strike(index, self.approach, cast, (length, limit), Self::is_first);
        }
    }

    /// Casts at one piece, and keeps the hit if it `is_better` and the rules admit it. Returns whether it did.
    #[inline]
    fn strike(
        &mut self,
        index: usize,
        approach: Approach,
        cast: &Cast<DVec>,
        (length, limit): (f64, f64),
        is_better: impl Fn(&Self, Rank) -> bool,
    ) -> bool {
        let Nearby { geometry, entries, pieces, .. } = &mut *self.nearby;
        let (piece, Cast { from, motion, .. }) = (&mut pieces[index], *cast);
        let (entry, obstacle) = (piece.entry, &entries[piece.entry].obstacle);
        if self.passing.contains(&obstacle.handle) || self.builder.rules.passes(obstacle, motion) {
            return false;
        }
        let mut after =
            |fraction: f64| *piece.look(geometry, self.builder.shape, from + motion * fraction);
        let Some((fraction, seen)) =
            approach.first_contact(after(0.0), (motion, length), limit, after)
        else {
            return false;
        };
        let at = from + motion * fraction;
        let (seen, handle) = (
            self.builder.corrected(self.nearby, index, at, &seen),
            self.nearby.entries[entry].obstacle.handle,
        );
        // The rules may know a better way out of an overlap, which the path need not be against.
        let is_against = seen.gap >= 0.0 || seen.normal.dot(motion) < 0.0;
        if !(is_against && is_better(self, rank(fraction, seen.gap, handle))) {
            return false;
        }
        let mut contact = self.builder.contact(self.nearby, index, at, &seen);
        let obstacle = &self.nearby.entries[entry].obstacle;
        let blocks = self.builder.admits(obstacle, &mut contact, at, Some(cast));
        if blocks {
            self.first =
                Some(PieceHit { fraction, contact, entry, piece: Some(index), cast: *cast });
        }
        blocks
    }

    /// Whether a surface of this rank comes before all that was found so far.
    fn is_first(&self, own: Rank) -> bool {
        self.first.as_ref().map_or(own.0 <= self.limit, |first| {
            own < rank(first.fraction, first.contact.gap, first.contact.tag.collider)
        })
    }

    #[cold]
    fn cast_custom(&mut self, entry: usize, cast: &Cast<DVec>) {
        let (builder, Approach { stop, graze, .. }) = (self.builder, self.approach);
        let near = self.nearby.entries[entry].clone();
        if self.passing.contains(&near.obstacle.handle) {
            return;
        }
        let options = ShapeCastOptions {
            max_time_of_impact: 1.0,
            target_distance: graze as Real,
            stop_at_penetration: false,
            compute_impact_geometry_on_penetration: true,
        };
        builder.for_custom_pairs(&near, cast.from, |pose, shape, member| {
            let motion = pose.rotation.inverse() * to_real(cast.motion);
            let found =
                builder.dispatcher.cast_shapes(&member.pose, motion, shape, member.shape, options);
            let Some(hit) = found.ok().flatten().map(|hit| hit.transform1_by(pose)) else {
                return;
            };
            let normal = to_f64(hit.normal1).normalize();
            let closing = -normal.dot(cast.motion);
            let fraction = (f64::from(hit.time_of_impact) - (stop - graze) / closing).max(0.0);
            let seen = Separation { gap: stop, normal, point: to_f64(hit.witness1) };
            let mut contact =
                builder.describe(&near.obstacle, &seen, [hit.subshape1, hit.subshape2]);
            if closing > CUSTOM_PARALLEL * cast.motion.length()
                && self.is_first(rank(fraction, contact.gap, contact.tag.collider))
                && builder.admits(
                    &near.obstacle,
                    &mut contact,
                    cast.from + cast.motion * fraction,
                    Some(cast),
                )
            {
                self.first = Some(PieceHit { fraction, contact, entry, piece: None, cast: *cast });
            }
        });
    }

    /// The first surface in the way.
    #[inline]
    pub fn finish(&mut self) -> Option<&PieceHit> {
        if self.struck_edge().is_some() {
            self.look_behind_edge();
        }
        self.first.as_ref()
    }

    /// The first strike and its piece, if that was on no face.
    #[inline]
    fn struck_edge(&self) -> Option<(&PieceHit, usize)> {
        let first = self.first.as_ref()?;
        let convex = &self.nearby.pieces[first.piece?].convex;
        first
            .piece
            .filter(|_| !self.nearby.geometry.is_face(convex, first.contact.normal))
            .map(|piece| (first, piece))
    }

    /// Goes back from a seam to the face that it lies in, and marks a corner that only the skin has met.
    #[inline(never)]
    fn look_behind_edge(&mut self) {
        // The tile before a seam may have been entered over a seam too.
        for _ in 0..self.nearby.pieces.len() {
            let Some((&PieceHit { contact, fraction, cast, .. }, piece)) = self.struck_edge()
            else {
                return;
            };
            let seam = Separation {
                gap: contact.gap,
                normal: contact.normal,
                point: contact.point.unwrap_or_default(),
            };
            if self.strike_face_around(&seam, piece, fraction, cast) {
                continue;
            }
            let piece = &self.nearby.pieces[piece];
            let shapes = [&self.builder.shape.parts()[piece.part].convex, &piece.convex];
            let aside = cast.motion.without(seam.normal).normalize() * seam.gap;
            let at = cast.from + cast.motion * fraction;
            if let Some(first) = &mut self.first
                && contact.touch == Touch::Firm
                && seams::is_between_corners(&self.nearby.geometry, shapes, at, seam.normal, aside)
            {
                first.contact.touch = Touch::SkinOnly;
            }
            return;
        }
    }

    /// A path that only grazes the end of one tile can strike the corner of the next. If the edge of
    /// `piece` that was struck after `fraction` is such a `seam`, the hit becomes that on the first tile.
    /// Returns whether it did.
    fn strike_face_around(
        &mut self,
        seam: &Separation,
        piece: usize,
        fraction: f64,
        cast: Cast<DVec>,
    ) -> bool {
        let (at, struck) = (cast.from + cast.motion * fraction, &self.nearby.pieces[piece]);
        let (part, shift) = (struck.part, self.nearby.obstacle_of(struck).shift_at(at));
        let approach = Approach { graze: cast.skin, ..self.approach };
        let nearer_than = seam.gap - CLEARLY_NEARER * approach.tolerance;
        for index in 0..self.nearby.pieces.len() {
            let Nearby { geometry, entries, pieces, .. } = &mut *self.nearby;
            let other = &mut pieces[index];
            // Colliders that move apart are not one surface.
            if other.part != part
                || other.least_gap(at) >= nearer_than
                || entries[other.entry].obstacle.shift_at(at).distance(shift)
                    > self.builder.moving.noise()
            {
                continue;
            }
            let seen = other.look(geometry, self.builder.shape, at);
            if seen.gap < nearer_than
                && seams::hides(seen, seam, cast.skin)
                && self
                    .strike(index, approach, &cast, (cast.motion.length(), fraction), |_, _| true)
            {
                return true;
            }
        }
        false
    }
}
