//! What a hit on an edge really is: a seam in a flat surface, or a corner that only the skin has met.

use super::cache::Nearby;
use super::caster::{Caster, PieceHit};
use super::contact::{seams, tiles};
use super::geometry::{Approach, Separation};
use super::obstacle::WorldContact;
use super::prelude::*;
use crate::slide::{Touch, depth};

/// A face must be this many tolerances nearer than a seam to stand in for it.
const CLEARLY_NEARER: f64 = 10.0;

impl Caster<'_> {
    /// The first surface in the way.
    pub fn finish(&mut self) -> Option<&PieceHit> {
        if self.edge_hit().is_some() {
            self.look_behind_edge();
        }
        if self.nearby.pieces.len() > 1 {
            self.prefer_bearing_tile();
        }
        self.first.as_ref()
    }

    /// Of the tiles that are met at once, takes the one that bears most.
    fn prefer_bearing_tile(&mut self) {
        let Some((hit, mut best)) = self.first.and_then(|hit| Some((hit, hit.piece?))) else {
            return;
        };
        let (context, at) = (self.builder.context, hit.cast.from + hit.cast.motion * hit.fraction);
        let WorldContact { normal, gap, point, .. } = hit.contact;
        let met = Separation { gap, normal, point: point.unwrap_or_default() };
        if !tiles::may_be_tile(context.filter, &met) {
            return;
        }
        let shift =
            |nearby: &Nearby, entry: usize| nearby.entries[entry].obstacle.shift_at(met.point);
        for index in 0..self.nearby.pieces.len() {
            let Nearby { geometry, pieces, .. } = &mut *self.nearby;
            let is_flush = index != best
                && pieces[index].part == pieces[best].part
                && pieces[index].least_gap(at) <= gap + depth::SLACK * hit.cast.skin
                && tiles::are_flush(
                    context.filter,
                    &met,
                    pieces[index].look(geometry, context.shape, at),
                );
            let (nearby, piece) = (&*self.nearby, &self.nearby.pieces[index]);
            let off = |piece| tiles::off_middle(context.shape, nearby, piece, at);
            let obstacle = nearby.obstacle_of(piece);
            if is_flush
                && shift(nearby, piece.entry) == shift(nearby, hit.entry)
                && off(piece) < off(&nearby.pieces[best])
                && self.builder.scope.includes(obstacle)
                && obstacle.walkable != Some(false)
            {
                // The slide must follow the normal that stopped it, or it would be stopped again.
                let mut contact =
                    WorldContact { normal, ..self.builder.contact(nearby, index, at, &piece.seen) };
                if self.builder.admits(obstacle, &mut contact, at, Some(&hit.cast)) {
                    self.first =
                        Some(PieceHit { contact, entry: piece.entry, piece: Some(index), ..hit });
                    best = index;
                }
            }
        }
    }

    /// The first hit and its piece, if that was on no face.
    fn edge_hit(&self) -> Option<(&PieceHit, usize)> {
        let first = self.first.as_ref()?;
        let piece = first.piece?;
        let is_face =
            self.nearby.geometry.is_face(&self.nearby.pieces[piece].convex, first.contact.normal);
        (!is_face).then_some((first, piece))
    }

    #[inline(never)]
    fn look_behind_edge(&mut self) {
        // The tile before a seam may have been entered over a seam too.
        for _ in 0..self.nearby.pieces.len() {
            let Some((&hit, piece)) = self.edge_hit() else { return };
            match self.face_around(&hit, piece) {
                Some(face) => self.first = Some(face),
                None => return self.mark_corner(hit, piece),
            }
        }
    }

    /// A path that only grazes the end of one tile can hit the corner of the next. If the edge of `piece`
    /// in `hit` is such a seam, returns the hit on the first tile.
    fn face_around(&mut self, hit: &PieceHit, piece: usize) -> Option<PieceHit> {
        let (context, PieceHit { contact, fraction, cast, .. }) = (self.builder.context, hit);
        let seam = Separation { gap: contact.gap, normal: contact.normal, point: contact.point? };
        let (at, piece) = (cast.from + cast.motion * *fraction, &self.nearby.pieces[piece]);
        let (part, shift) = (piece.part, self.nearby.obstacle_of(piece).shift_at(at));
        let approach = Approach { graze: cast.skin, ..self.approach };
        let nearer_than = seam.gap - CLEARLY_NEARER * approach.tolerance;
        (0..self.nearby.pieces.len()).find_map(|index| {
            let Nearby { geometry, entries, pieces, .. } = &mut *self.nearby;
            let other = &mut pieces[index];
            // Colliders that move apart are not one surface.
            if other.part != part
                || other.least_gap(at) >= nearer_than
                || entries[other.entry].obstacle.shift_at(at).distance(shift)
                    > context.prediction.noise()
            {
                return None;
            }
            let seen = other.look(geometry, context.shape, at);
            let hides_seam = seen.gap < nearer_than && seams::hides(seen, &seam, cast.skin);
            hides_seam.then(|| self.exact_hit(index, approach, (cast, *fraction), None))?
        })
    }

    fn mark_corner(&mut self, mut hit: PieceHit, piece: usize) {
        let (piece, PieceHit { contact, cast, fraction, .. }) =
            (&self.nearby.pieces[piece], &mut hit);
        let shapes = [&self.builder.context.shape.parts()[piece.part].convex, &piece.convex];
        let aside = cast.motion.without(contact.normal).normalize() * contact.gap;
        let at = cast.from + cast.motion * *fraction;
        if contact.touch == Touch::Firm
            && seams::is_between_corners(&self.nearby.geometry, shapes, at, contact.normal, aside)
        {
            contact.touch = Touch::SkinOnly;
            self.first = Some(hit);
        }
    }
}
