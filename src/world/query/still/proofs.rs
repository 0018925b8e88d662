//! Still surroundings as a stride sees them: a sweep that only proves misses.

use super::cache::{Detail, Nearby};
use super::cast::Path;
use super::contact::{surface, tiles};
use super::filter::Filter;
use super::geometry::{Approach, Separation};
use super::kept::Kept;
use super::obstacle::{Obstacle, Tag, WorldCollision, WorldContact};
use super::prelude::*;
use super::shape::SweptShape;
use crate::slide::{Cast, Hit, Proofs, Rules, Slider, Sweep, depth};
use crate::testing::note_stride;

/// The pieces around a move, none of which moves.
pub(crate) struct StillWorld<'a> {
    filter: &'a Filter<'a>,
    shape: &'a SweptShape,
    nearby: &'a mut Nearby,
    collisions: &'a mut Vec<WorldCollision>,
    last_floor: &'a mut Option<LastFloor>,
    has_doubt: bool,
}

/// A floor that was found, with all that decided it but the pieces.
pub(super) struct LastFloor {
    at: DVec,
    up: DVec,
    floor_cos: f64,
    floor: WorldContact,
}

impl Kept {
    /// What it has just [looked around](Self::look_around) at, unless more than geometry decides what blocks.
    #[inline(always)]
    pub fn still_world<'a>(&'a mut self, filter: &'a Filter<'a>) -> Option<StillWorld<'a>> {
        let Self { shape, nearby, collisions, last_floor, .. } = self;
        let is_plain = filter.plane.is_none()
            && filter.hit_filter.is_none()
            && matches!(nearby.detail, Detail::Whole)
            && nearby.obstacles().all(Obstacle::is_plain);
        is_plain.then_some(StillWorld {
            filter,
            shape,
            nearby,
            collisions,
            last_floor,
            has_doubt: false,
        })
    }
}

impl StillWorld<'_> {
    /// Tries a `part` of a move from `position`.
    #[inline(always)]
    pub fn try_move<R>(
        &mut self,
        rules: Rules<DVec>,
        position: DVec,
        part: impl FnOnce(&mut Slider<DVec, Self>) -> Option<R>,
    ) -> Option<R> {
        let collisions = std::mem::take(self.collisions);
        let mut slider = Slider::new(self, rules, position).with_buffer(collisions);
        let result = part(&mut slider);
        *self.collisions = slider.collisions;
        result.inspect(|_| note_stride())
    }

    /// The stop of a path at the piece `index`, if that is a face.
    #[inline(never)]
    fn hit_on(
        &self,
        index: usize,
        path: &Path,
        (fraction, seen): (f64, Separation),
    ) -> Option<Hit<DVec, Tag>> {
        let (nearby, piece) = (&*self.nearby, &self.nearby.pieces[index]);
        nearby.geometry.is_face(&piece.convex, seen.normal).then(|| {
            Hit::new(
                fraction,
                surface::contact(
                    (self.filter, self.shape),
                    nearby,
                    piece,
                    path.at(fraction),
                    &seen,
                ),
            )
        })
    }
}

impl Sweep<DVec> for StillWorld<'_> {
    type Tag = Tag;

    #[inline(always)]
    fn cast(&mut self, cast: &Cast<DVec>) -> Option<Hit<DVec, Tag>> {
        let (shape, approach) = (self.shape, Approach::with_skin(cast.skin));
        let path = Path { from: cast.from, motion: cast.motion, length: cast.motion.length() };
        self.has_doubt |= path.length > shape.max_segment()
            || !self.nearby.covers(&shape.path_bounds(cast.from, cast.motion, cast.skin));

        let (Nearby { geometry, pieces, .. }, mut stop) = (&mut *self.nearby, None);
        for (index, piece) in pieces.iter_mut().enumerate() {
            if self.has_doubt || !path.may_hit(piece, (geometry, shape), &approach, 1.0) {
                continue;
            }
            let start = *piece.look(geometry, shape, path.from);
            let after = |fraction| {
                geometry.separation(
                    &shape.parts()[piece.part].convex,
                    path.at(fraction),
                    &piece.convex,
                )
            };
            if let Some(found) =
                approach.first_contact(start, (path.motion, path.length), 1.0, after)
            {
                // Only `cast_shape` finds a new hit, or chooses between two.
                self.has_doubt = start.gap > approach.stop + approach.tolerance || stop.is_some();
                stop = Some((index, found));
            }
        }
        let (index, found) = stop.filter(|_| !self.has_doubt)?;
        let hit = self.hit_on(index, &path, found);
        self.has_doubt = hit.is_none();
        hit
    }
}

impl Proofs<DVec> for StillWorld<'_> {
    #[inline(always)]
    fn floor(&mut self, rules: &Rules<DVec>, at: DVec) -> Option<&WorldContact> {
        let &Rules { up, floor_cos, .. } = rules;
        if self
            .last_floor
            .as_ref()
            .is_none_or(|last| last.at != at || last.up != up || last.floor_cos != floor_cos)
        {
            let floor = nearest_floor((self.filter, self.shape), self.nearby, rules, at)?;
            let piece = &self.nearby.pieces[floor];
            let floor =
                surface::contact((self.filter, self.shape), self.nearby, piece, at, &piece.seen);
            *self.last_floor = Some(LastFloor { at, up, floor_cos, floor });
        }
        self.last_floor.as_ref().map(|last| &last.floor)
    }

    fn has_doubt(&self) -> bool {
        self.has_doubt
    }
}

/// The piece that a probe of the ground would find to be the floor, unless anything presses on the shape.
#[inline(never)]
fn nearest_floor(
    mover @ (_, shape): (&Filter, &SweptShape),
    nearby: &mut Nearby,
    rules: &Rules<DVec>,
    at: DVec,
) -> Option<usize> {
    let reach = depth::TOUCH * rules.skin;
    nearby.within_reach.clear();
    for (index, piece) in nearby.pieces.iter_mut().enumerate() {
        if piece.least_gap(at) <= reach && piece.look(&nearby.geometry, shape, at).gap <= reach {
            if piece.seen.gap <= depth::RECOVER * rules.skin {
                return None;
            }
            nearby.within_reach.push(index);
        }
    }
    if nearby.within_reach.len() > 1 {
        drop_seams(mover, nearby, at);
    }
    let (mut nearest, mut least_gap) = (None, f64::INFINITY);
    for &index in &nearby.within_reach {
        let Separation { gap, normal, .. } = nearby.pieces[index].seen;
        if gap < least_gap && rules.is_gentle(normal) {
            (nearest, least_gap) = (Some(index), gap);
        }
    }
    nearest
}

/// Leaves within reach only the surfaces that a contact query would visit, in its order.
#[inline(never)]
fn drop_seams(mover @ (filter, _): (&Filter, &SweptShape), nearby: &mut Nearby, at: DVec) {
    tiles::rank(mover, nearby, &|_| at);
    let mut kept = 0;
    for rank in 0..nearby.within_reach.len() {
        let index = nearby.within_reach[rank];
        if !tiles::is_seam(nearby, &nearby.pieces[index], &nearby.within_reach[..kept], filter.skin)
        {
            nearby.within_reach[kept] = index;
            kept += 1;
        }
    }
    nearby.within_reach.truncate(kept);
}
