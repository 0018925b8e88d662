//! The shape and the nearby pieces that a mover keeps, and the one search that shows whether they still serve.

use super::broad_phase::{Unlisted, has_leaf_of_another};
use super::cache::{Detail, Nearby};
use super::collider::{ColliderRef, offset_on_body, parent_body, present_pose};
use super::context::{Mover, blocks};
use super::filter::Filter;
use super::gather::{FEW_PIECES, Found, Leaves, Splitter, Surroundings, may_come, path_region};
use super::motion::{Classifier, Clock, MotionLimits};
use super::obstacle::{BodyClass, WorldCollision};
use super::prelude::*;
use super::proofs::LastFloor;
use super::rapier::parry::bounding_volume::BoundingVolume;
use super::shape::pieces::{self, meets, widened};
use super::shape::{OwnColliders, SweptShape};
use super::stamp::{OwnStamp, Stamp};
use crate::testing::{Saving, uses};

/// The pieces of a mesh are gathered for this many more moves like the present one.
const MOVES_AHEAD: f64 = 4.0;

/// A move that nothing carries, before it is made. Lengths are in world units.
pub(crate) struct Outlook<'a> {
    pub queries: &'a QueryPipeline<'a>,
    pub filter: &'a Filter<'a>,
    pub own_colliders: &'a OwnColliders<'a>,
    pub clock: &'a Clock,
    pub position: DVec,
    pub desired: DVec,
    /// How far above and below its path it may look.
    pub reach: [f64; 2],
    /// These are as for a [`Mover`].
    pub is_airborne: bool,
    pub closing_limit: Option<Real>,
    pub has_listed_new_colliders: bool,
}

impl<'a> Outlook<'a> {
    #[inline(always)]
    pub fn of(queries: &'a QueryPipeline<'a>, mover: &'a Mover<'a>, reach: [f64; 2]) -> Self {
        let Mover {
            ref filter,
            ref own_colliders,
            ref clock,
            position,
            desired,
            is_airborne,
            closing_limit,
            has_listed_new_colliders,
            ..
        } = *mover;
        Self {
            queries,
            filter,
            own_colliders,
            clock,
            position,
            desired,
            reach,
            is_airborne,
            closing_limit,
            has_listed_new_colliders,
        }
    }

    /// Whether a collider on a body that is not fixed may be `near` at any time in the move.
    #[inline(never)]
    fn may_reach(
        &self,
        ColliderRef { collider, body, .. }: ColliderRef,
        class: BodyClass,
        near: &Aabb,
    ) -> bool {
        // To one who stands on still ground, another character is only where its move ends.
        let is_placed = |body: &&RigidBody| match class {
            BodyClass::Character => !self.is_airborne,
            _ => {
                body.is_kinematic() && !body.is_moving() && body.next_position() == body.position()
            }
        };
        body.filter(is_placed).is_none_or(|body| {
            let bounds =
                collider.shape().compute_aabb(&(body.next_position() * offset_on_body(collider)));
            bounds.intersects(&widened(*near, self.filter.skin))
        })
    }
}

/// A mover's shape, and what is near it. A clone is empty, since it would only save time.
#[derive(Default)]
pub(crate) struct Kept {
    pub(crate) shape: SweptShape,
    pub(crate) nearby: Nearby,
    /// What the last stride met.
    pub(crate) collisions: Vec<WorldCollision>,
    /// The floor that it ended on, which the next stride begins on.
    pub(super) last_floor: Option<LastFloor>,
    /// Whether it serves one move after another of different movers, and so keeps nothing but its memory.
    is_shared: bool,
    /// What the shape was built from, with its rotation, skin and plane.
    own_stamps: Vec<OwnStamp>,
    rotation: Rotation,
    built_with: (f64, Option<[DVec; 2]>),
    /// One for each entry that is nearby, if those are still.
    stamps: Vec<Stamp>,
    /// The pieces of meshes and compounds were gathered in this box. `None` if there are none.
    held: Option<Bounds>,
    /// What the last search came to, and the indices of the static colliders among those.
    pub(crate) leaves: Leaves,
    found: Vec<u32>,
}

impl Clone for Kept {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl std::fmt::Debug for Kept {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Kept").finish_non_exhaustive()
    }
}

impl Kept {
    pub fn shared() -> Self {
        Self { is_shared: true, ..Self::default() }
    }

    /// Gives back the memory that an unusually large move has left it with.
    #[inline]
    pub fn trim(&mut self) {
        if self.nearby.is_oversized() || self.leaves.is_oversized() {
            *self = Self { is_shared: self.is_shared, ..Self::default() };
        }
    }

    /// Begins a move: takes the shape of `own_colliders`, unless it has that already.
    ///
    /// # Errors
    /// There is none that can be swept.
    #[inline(always)]
    pub fn take_shape(
        &mut self,
        own_colliders: &OwnColliders,
        filter: &Filter,
    ) -> Result<(), Error> {
        self.leaves.reset(None);
        let is_same = uses(Saving::Stride)
            && self.built_with == (filter.skin, filter.plane_axes())
            && own_colliders.as_attached().is_some_and(|attached| {
                attached.len() == self.own_stamps.len()
                    && !self.own_stamps.is_empty()
                    && attached
                        .zip(&self.own_stamps)
                        .all(|(own, stamp)| own.is_some_and(|own| stamp.is_of(own)))
            });
        if is_same && self.rotation == own_colliders.rotation {
            Ok(())
        } else {
            self.build_shape(own_colliders, filter, is_same)
        }
    }

    /// `is_only_turned` is whether the colliders are those of the last shape.
    #[inline(never)]
    fn build_shape(
        &mut self,
        own_colliders: &OwnColliders,
        filter: &Filter,
        is_only_turned: bool,
    ) -> Result<(), Error> {
        self.built_with = (filter.skin, filter.plane_axes());
        self.rotation = own_colliders.rotation;
        let ((skin, plane), nearby) = (self.built_with, &mut self.nearby);
        let built = self.shape.rebuild(own_colliders, skin, plane);
        // The pieces of a dense mesh were chosen by the shape, and those of a hull are stored after its points.
        nearby.is_still &= is_only_turned
            && matches!(nearby.detail, Detail::Whole)
            && self.shape.geometry().is_empty();
        if nearby.is_still {
            nearby.pieces.iter_mut().for_each(|piece| piece.forget());
        }
        self.last_floor = None;
        self.own_stamps.clear();
        if let Some(attached) =
            own_colliders.as_attached().filter(|_| built.is_ok() && !self.is_shared)
        {
            self.own_stamps
                .extend(attached.flatten().filter(|own| own.is_enabled()).map(OwnStamp::of));
        }
        built
    }

    /// Has at hand what a move may meet, if all of that is static geometry. The shape must have been taken.
    #[inline(always)]
    pub fn look_around(&mut self, outlook: &Outlook) -> Option<Surroundings> {
        let &Outlook { queries, filter, position, desired, .. } = outlook;
        let has_unlisted = || !Unlisted::default().find(queries, false).is_empty();
        if !uses(Saving::Stride)
            || self.shape.is_custom()
            || !outlook.has_listed_new_colliders && has_unlisted()
        {
            return None;
        }
        let region =
            path_region((filter, &self.shape), [position, DVec::ZERO, desired], outlook.reach);
        let (surroundings, is_known) = self.search(outlook, region)?;
        let is_held = match self.nearby.detail {
            Detail::Whole => self.held.is_none_or(|held| held.contains(&region)),
            // With few pieces left, the mesh may be dense no longer.
            Detail::Dense(volume) => volume.is_some() && self.nearby.pieces.len() > FEW_PIECES / 8,
            Detail::TooMany => false,
        };
        if !(is_known && is_held) {
            self.gather(outlook, region)?;
        }
        self.nearby.resume(region);
        Some(surroundings)
    }

    /// Lists the colliders that block in `region`. Returns whether those are the very ones that are kept, or
    /// `None` if anything that blocks may be in motion.
    #[inline(always)]
    fn search(&mut self, outlook: &Outlook, region: Bounds) -> Option<(Surroundings, bool)> {
        let &Outlook { queries, filter, .. } = outlook;
        let Self { shape, nearby, stamps, leaves, found, .. } = self;
        let half_size = shape.half_size();
        let closing =
            MotionLimits::new(half_size, outlook.clock, outlook.closing_limit, None).closing;
        let near = pieces::to_aabb(&region);
        let about = if filter.is_alone(queries) { near } else { widened(near, closing) };
        let mover = (filter, &*shape, outlook.own_colliders.first_collider());
        leaves.find_in(queries, mover, [about, near]);

        let classifier = Classifier { up: filter.up, half_size, mass: None };
        let (mut surroundings, mut is_known) = (Surroundings::default(), nearby.is_still);
        found.clear();
        for (id, leaf) in leaves.iter() {
            let (collider, handle) = queries.colliders.get_unknown_gen(id)?;
            let body = parent_body(collider, queries.bodies);
            let (other, is_near) =
                (ColliderRef { handle, collider, body }, body.is_none() || meets(leaf, &near));
            surroundings = surroundings.with(other, is_near);
            if !(is_near || may_come(body)) {
                continue;
            }
            let class = classifier.class(body);
            if !blocks(queries, (filter, shape), other, class) {
                if is_near && has_leaf_of_another(leaf, handle, collider) {
                    return None;
                }
                continue;
            }
            if class != BodyClass::Static && !outlook.may_reach(other, class, &near) {
                continue;
            }
            let is_in_place =
                body.is_none() || present_pose(collider, body) == *collider.position();
            if !(is_near && class == BodyClass::Static && is_in_place) {
                return None;
            }
            is_known =
                is_known && stamps.get(found.len()).is_some_and(|stamp| stamp.is_of(other, leaf));
            if is_known {
                filter.mark_surface(
                    &mut nearby.entries[found.len()].obstacle,
                    collider,
                    collider.position(),
                );
            }
            found.push(id);
        }
        Some((surroundings, is_known && found.len() == stamps.len()))
    }

    /// Splits the colliders that were found. `None` if one is not where the broad phase has it.
    #[inline(never)]
    fn gather(
        &mut self,
        &Outlook { queries, filter, position, desired, .. }: &Outlook,
        region: Bounds,
    ) -> Option<()> {
        let Self { shape, nearby, stamps, found, held, .. } = self;
        let splitter = Splitter { filter, shape, origin: position, carry: DVec::ZERO };
        let ahead = (desired * MOVES_AHEAD).clamp_length_max(shape.least_half_width());
        let spare = region.swept(ahead).padded(filter.skin + ahead.length() / MOVES_AHEAD);
        nearby.reset();
        nearby.restart(shape, region);
        stamps.clear();
        (*held, self.last_floor) = (None, None);
        for &id in &*found {
            let (collider, handle) = queries.colliders.get_unknown_gen(id)?;
            let (other, pose, bounds) = (
                ColliderRef { handle, collider, body: None },
                collider.position(),
                collider.compute_aabb(),
            );
            if !(queries.bvh.leaf_node(id)?.contains_aabb(&bounds) && pose.is_finite()) {
                return None;
            }
            stamps.extend((!self.is_shared).then(|| Stamp::of(other, bounds)));
            let is_kept = stamps.last().is_some_and(Stamp::can_tell_edits);
            let obstacle = filter.obstacle(other, BodyClass::Static, pose);
            splitter.add(
                nearby,
                &Found { collider, obstacle, pose, frame: &pose_to_f64(pose) },
                if is_kept { spare } else { region },
            );
            if nearby.entries.last().is_none_or(|entry| entry.is_custom) {
                return None;
            }
            if !collider.shape().is_convex() {
                *held = Some(spare);
            }
        }
        nearby.finish();
        nearby.is_still = true;
        Some(())
    }
}
