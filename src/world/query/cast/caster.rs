//! Finding the first hit of a cast with `cast_shape`.

use super::cache::Nearby;
use super::candidates::{Candidate, CastBuffers, Path, Target};
use super::contact::{ContactBuilder, seams};
use super::geometry::{Approach, Separation};
use super::obstacle::{Obstacle, Tag, WorldContact};
use super::prelude::*;
use super::rapier::parry::partitioning::Bvh;
use super::rapier::parry::query::ShapeCastOptions;
use super::shape::{ExactDispatcher, Subshapes};
use super::shape_cast::ShapeCast;
use crate::slide::{Cast, Hit, depth};
use crate::testing::{Saving, uses};

/// `cast_shape` is given poses in Rapier's precision, so it keeps this many roundings further off.
const ROUNDINGS: f64 = 8.0;
/// It also takes for a hit what is this many skins short of one, which is more than the refinement's tolerance.
const GRAZE_MARGIN: f64 = 3.0e-3;
/// It leaves out a hit at the very end of its time, so it is given this fraction more.
const OVERTIME: f64 = 1.0e-5;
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
    pub(super) piece: Option<usize>,
    /// The cast that met it, which for a moving collider is relative to that.
    pub cast: Cast<DVec>,
}

impl PieceHit {
    pub fn hit(&self) -> Hit<DVec, Tag> {
        Hit::new(self.fraction, self.contact)
    }

    fn rank(&self) -> Rank {
        rank(self.fraction, self.contact.gap, self.contact.tag.collider, self.piece)
    }
}

/// The order of surfaces along a cast. Of two that are met at once, the nearer is the real one.
pub(super) type Rank = (f64, f64, (u32, u32), Option<usize>);

fn rank(fraction: f64, gap: f64, collider: ColliderHandle, piece: Option<usize>) -> Rank {
    (fraction, gap, collider.into_raw_parts(), piece)
}

/// One cast that may hit something.
pub(crate) struct Caster<'a> {
    pub(super) builder: ContactBuilder<'a>,
    pub(super) nearby: &'a mut Nearby,
    pub(super) approach: Approach,
    cast: &'a Cast<DVec>,
    /// The fraction of the cast beyond which nothing matters.
    limit: f64,
    /// The earliest surface so far.
    pub(super) first: Option<PieceHit>,
}

impl<'a> Caster<'a> {
    /// Casts at the candidates in `buffers`, and at custom shapes, up to the fraction `limit`. `shift` is how
    /// far an obstacle travels during the cast.
    #[inline(never)]
    pub fn run(
        builder: ContactBuilder<'a>,
        nearby: &'a mut Nearby,
        CastBuffers { candidates, subshapes, spare_tree }: &mut CastBuffers,
        (cast, limit): (&'a Cast<DVec>, f64),
        shift: &dyn Fn(&Obstacle) -> DVec,
    ) -> Self {
        let (skin, mut room) = (cast.skin, None);
        let start = |obstacle: &Obstacle| cast.from + shift(obstacle);
        builder.contacts(nearby, start, 0.0..=depth::RECOVER * skin, &mut |contact| {
            // A crate or a character that has come close makes no passage, and has no seams to hide.
            let is_passage = contact.pushes && contact.gap > 0.0 && contact.tag.class.is_firm();
            room = room.or(is_passage.then_some(contact.gap));
        });
        let approach = Approach { graze: seams::graze(room, skin), ..Approach::with_skin(skin) };
        let mut caster = Self { builder, nearby, approach, cast, limit, first: None };

        candidates.retain(|candidate| !caster.settle_touched(candidate));
        candidates.sort_unstable_by_key(|one| {
            (one.target, one.part, one.collider.into_raw_parts(), one.subshape, one.piece)
        });
        for batch in candidates.chunk_by_mut(|a, b| (a.target, a.part) == (b.target, b.part)) {
            caster.cast_at(batch, subshapes, spare_tree);
        }
        for entry in 0..caster.nearby.entries.len() {
            let near = &caster.nearby.entries[entry];
            if near.is_custom && builder.scope.includes(&near.obstacle) {
                let path =
                    Path::relative(cast, shift(&near.obstacle), builder.context.prediction.noise());
                path.inspect(|path| caster.cast_at_custom(entry, path, spare_tree));
            }
        }
        caster
    }

    /// A piece that the path begins against is a contact, and no new hit. If `candidate` is one, this refines
    /// it, and returns `true`.
    fn settle_touched(&mut self, candidate: &Candidate) -> bool {
        self.settle_at(candidate, 0.0)
    }

    /// Calls `cast_shape` until none of `batch` can come before the first hit. As a rule that takes one call.
    fn cast_at(
        &mut self,
        mut batch: &mut [Candidate],
        subshapes: &mut Vec<u32>,
        spare_tree: &mut Bvh,
    ) {
        loop {
            if self.first.is_some() {
                batch = retain(batch, |candidate| self.may_come_first(candidate));
            }
            let Some((collider, hit)) = self.cast_shape(batch, subshapes, spare_tree) else {
                return;
            };
            let (count, mut is_admitted) = (batch.len(), false);
            batch = retain(batch, |candidate| {
                let is_named =
                    (candidate.collider, candidate.subshape) == (collider, hit.subshape1);
                is_admitted |= is_named && self.refine(candidate);
                !is_named
            });
            if batch.len() == count {
                return;
            }
            if is_admitted {
                batch = retain(batch, |candidate| !self.settle_tie(candidate));
            } else if uses(Saving::Proofs) {
                // A one-way mesh would have each of its triangles rejected in a call of its own.
                batch = retain(batch, |candidate| self.hit_on(candidate).is_some());
            }
        }
    }

    /// The first of `batch` that `cast_shape` hits. It errs towards a hit, by more than it can be off.
    fn cast_shape(
        &self,
        batch: &[Candidate],
        subshapes: &mut Vec<u32>,
        spare_tree: &mut Bvh,
    ) -> Option<(ColliderHandle, ShapeCastHit)> {
        let (context, &Candidate { target, part, collider, piece, path, .. }) =
            (self.builder.context, batch.first()?);
        let part = &context.shape.parts()[part];
        let own = context.own_colliders.nth(part.collider)?;
        let by_collider = batch.chunk_by(|a, b| a.collider == b.collider);
        let slack = by_collider.map(|same| self.slack(&same[0])).fold(0.0, f64::max);
        let (stop, graze) = (self.approach.stop + slack, self.approach.graze + slack);

        subshapes.clear();
        subshapes.extend(batch.iter().map(|candidate| candidate.subshape));
        subshapes.dedup();
        let graze = (graze + GRAZE_MARGIN * self.cast.skin) / stop;
        let dispatcher = ExactDispatcher::grazing(context.queries.dispatcher, graze)
            .only(Subshapes { obstacle: subshapes, own: part.subshape });
        let shape_cast = ShapeCast {
            context,
            dispatcher: &dispatcher,
            shape: own.shape,
            pose: own.pose.append_translation(to_real(path.from)),
            motion: path.motion,
            groups: self.sweep_groups(path.motion),
            options: ShapeCastOptions {
                max_time_of_impact: (1.0 + OVERTIME) as Real,
                target_distance: stop as Real,
                stop_at_penetration: true,
                compute_impact_geometry_on_penetration: true,
            },
        };
        let found = if target == Target::InPlace {
            shape_cast.in_place(&|handle| {
                let key = |candidate: &Candidate| candidate.collider.into_raw_parts();
                batch.binary_search_by_key(&handle.into_raw_parts(), key).is_ok()
            })
        } else {
            let pose = &self.nearby.entries[self.nearby.pieces[piece].entry].pose;
            shape_cast.in_frame_of(collider, pose, spare_tree).map(|hit| (collider, hit))
        };
        found.filter(|(_, hit)| f64::from(hit.time_of_impact) <= self.limit + OVERTIME)
    }

    fn sweep_groups(&self, motion: DVec) -> Option<InteractionGroups> {
        let filter = self.builder.context.filter;
        let is_door = |near: &Obstacle| near.one_way.is_some_and(|side| side != filter.up);
        filter.sweep_groups(motion, || self.nearby.obstacles().any(is_door))
    }

    /// How much nearer than `cast_shape` has it a candidate may be: by rounding, and by its collider's margin.
    fn slack(&self, Candidate { collider, piece, path, .. }: &Candidate) -> f64 {
        let context = self.builder.context;
        let collider = &context.queries.colliders[*collider];
        let entry = &self.nearby.entries[self.nearby.pieces[*piece].entry];
        let (mut reach, mut error) = (
            context.shape.size() + path.length + 2.0 * path.from.length(),
            ROUNDINGS * f64::from(Real::EPSILON),
        );
        for pose in [&entry.pose, collider.position()] {
            reach += to_f64(pose.translation).length();
            // A rotation that is not of unit length also scales what it turns.
            error += f64::from((pose.rotation.length_squared() - 1.0).abs());
        }
        error += f64::from((context.own_colliders.rotation.length_squared() - 1.0).abs());
        error * reach + context.filter.margin(collider, entry.obstacle.class)
    }

    fn may_come_first(&mut self, Candidate { piece, path, .. }: &Candidate) -> bool {
        let Nearby { geometry, pieces, .. } = &mut *self.nearby;
        let shapes = (&*geometry, self.builder.context.shape);
        path.may_hit(&mut pieces[*piece], shapes, &self.approach, self.limit)
    }

    /// Tiles and triangles are often met at once, and `cast_shape` names only one. If `candidate` is
    /// touched where the cast stops, this refines it too, and returns `true`.
    fn settle_tie(&mut self, candidate: &Candidate) -> bool {
        self.settle_at(candidate, self.limit)
    }

    fn settle_at(&mut self, candidate: &Candidate, fraction: f64) -> bool {
        let Nearby { geometry, pieces, .. } = &mut *self.nearby;
        let (piece, at) = (&mut pieces[candidate.piece], candidate.path.at(fraction));
        let touch = self.approach.stop + self.approach.tolerance;
        let is_touched = piece.least_gap(at) <= touch
            && piece.look(geometry, self.builder.context.shape, at).gap <= touch;
        if is_touched && self.may_come_first(candidate) {
            self.refine(candidate);
        }
        is_touched
    }

    /// Keeps the exact hit on `candidate`, and returns `true`, if it is the first so far and the rules admit it.
    fn refine(&mut self, candidate: &Candidate) -> bool {
        self.hit_on(candidate).map(|hit| self.keep(hit)).is_some()
    }

    fn keep(&mut self, hit: PieceHit) {
        self.limit = hit.fraction;
        self.first = Some(hit);
    }

    fn hit_on(&mut self, Candidate { piece, path, .. }: &Candidate) -> Option<PieceHit> {
        let cast = Cast { from: path.from, motion: path.motion, ..*self.cast };
        let to_beat = self.first.as_ref().map(PieceHit::rank);
        self.exact_hit(*piece, self.approach, (&cast, self.limit), to_beat)
    }

    /// Where the piece `index` stops `cast` before the fraction `limit`, in `f64`, if it ranks before `to_beat`
    /// and the rules admit it.
    pub(super) fn exact_hit(
        &mut self,
        index: usize,
        approach: Approach,
        (cast, limit): (&Cast<DVec>, f64),
        to_beat: Option<Rank>,
    ) -> Option<PieceHit> {
        let (context, Cast { from, motion, .. }) = (self.builder.context, *cast);
        let Nearby { geometry, entries, pieces, .. } = &mut *self.nearby;
        let piece = &mut pieces[index];
        let (entry, obstacle) = (piece.entry, &entries[piece.entry].obstacle);
        if !self.builder.scope.includes(obstacle) || context.filter.passes(obstacle, motion) {
            return None;
        }
        let handle = obstacle.handle;
        let mut after =
            |fraction: f64| *piece.look(geometry, context.shape, from + motion * fraction);
        // Under a flat sole, hundreds of triangles are met at the very start.
        let start = after(0.0);
        if start.gap >= 0.0
            && to_beat.is_some_and(|other| {
                other.0 == 0.0 && other < rank(0.0, start.gap, handle, Some(index))
            })
        {
            return None;
        }
        let (fraction, seen) =
            approach.first_contact(start, (motion, motion.length()), limit, after)?;
        let (at, obstacle) = (from + motion * fraction, &self.nearby.entries[entry].obstacle);
        let seen = self.builder.corrected(self.nearby, index, at, &seen);
        // The rules may know a better way out of an overlap, which the path need not be against.
        let is_against = seen.gap >= 0.0 || seen.normal.dot(motion) < 0.0;
        let own_rank = rank(fraction, seen.gap, obstacle.handle, Some(index));
        if !(is_against && to_beat.is_none_or(|other| own_rank < other)) {
            return None;
        }
        let mut contact = self.builder.contact(self.nearby, index, at, &seen);
        let blocks = self.builder.admits(obstacle, &mut contact, at, Some(cast));
        blocks.then_some(PieceHit { fraction, contact, entry, piece: Some(index), cast: *cast })
    }

    /// Only the caller's dispatcher knows a custom shape, so its hit is taken as `cast_shape` gives it.
    #[cold]
    fn cast_at_custom(&mut self, entry: usize, path: &Path, spare_tree: &mut Bvh) {
        let (builder, Approach { stop, graze, .. }) = (self.builder, self.approach);
        let (context, near) = (builder.context, self.nearby.entries[entry].clone());
        let cast = Cast { from: path.from, motion: path.motion, ..*self.cast };
        builder.for_custom_pairs(&near, path.from, |own| {
            let shape_cast = ShapeCast {
                context,
                dispatcher: context.queries.dispatcher,
                shape: own.shape,
                pose: own.pose,
                motion: path.motion,
                groups: self.sweep_groups(path.motion),
                options: ShapeCastOptions {
                    max_time_of_impact: 1.0,
                    target_distance: graze as Real,
                    stop_at_penetration: false,
                    compute_impact_geometry_on_penetration: true,
                },
            };
            let Some(hit) = shape_cast.in_frame_of(near.obstacle.handle, &near.pose, spare_tree)
            else {
                return;
            };
            let normal = to_f64(hit.normal1).normalize();
            let closing = -normal.dot(path.motion);
            let fraction = (f64::from(hit.time_of_impact) - (stop - graze) / closing).max(0.0);
            let seen = Separation { gap: stop, normal, point: to_f64(hit.witness1) };
            let contact = builder.describe(&near.obstacle, &seen, [hit.subshape1, hit.subshape2]);
            let mut hit = PieceHit { fraction, contact, entry, piece: None, cast };
            let is_first = self.first.is_none_or(|first| hit.rank() < first.rank());
            if closing > CUSTOM_PARALLEL * path.length
                && fraction <= self.limit
                && is_first
                && builder.admits(&near.obstacle, &mut hit.contact, path.at(fraction), Some(&cast))
            {
                self.keep(hit);
            }
        });
    }
}

/// Those of `batch` that `keeps`, in their order.
fn retain(batch: &mut [Candidate], mut keeps: impl FnMut(&Candidate) -> bool) -> &mut [Candidate] {
    let mut kept = 0;
    for index in 0..batch.len() {
        if keeps(&batch[index]) {
            batch[kept] = batch[index];
            kept += 1;
        }
    }
    &mut batch[..kept]
}
