//! Collects the convex pieces near a move.

use super::dim::{narrow, widen_pose};
use super::geometry::{Bounds, Convex, Frame, Geometry, Separation, Wide};
use super::rapier::parry::partitioning::TraversalAction;
use super::rapier::prelude::*;
use super::scene::{LEAST_MOVER_REACH, Scene, Scratch};
use super::{moving_bodies, pieces};
use crate::slide::vector::Maths;

/// How far a seam may stand out of its surface, in skins, and still be one.
const SEAM: f64 = 0.05;

/// A collider near the move.
#[derive(Clone, Copy, Debug)]
pub(super) struct Owner {
    pub handle: ColliderHandle,
    pub body: Option<RigidBodyHandle>,
    /// How far it moves this tick, at the figure.
    pub shift: Wide,
    /// The side that it blocks from, if it is one-way.
    pub one_way: Option<Wide>,
    /// Where it is, if only the caller's dispatcher knows its shape.
    pub custom_pose: Option<Pose>,
    pub steppable: bool,
    pub is_dynamic: bool,
    pub is_kinematic: bool,
    pub is_peer: bool,
    pub is_crusher: bool,
    /// Whether every contact with it counts just as it is.
    pub is_plain: bool,
}

impl Owner {
    /// The first cut for one-ways: motion straight through from behind is never blocked.
    #[inline]
    pub fn may_block(&self, motion: Wide) -> bool {
        self.one_way.is_none_or(|side| side.dot(motion) < 0.999 * motion.length())
    }
}

/// A convex piece of an [`Owner`], paired with one part of the figure.
#[derive(Clone, Copy, Debug)]
pub(super) struct Piece {
    /// The last separation found. Its plane bounds the gap from anywhere else.
    pub seen: Separation,
    seen_from: Wide,
    is_seen: bool,
    /// Whether it blocks even if its owner is one-way, because it was seen to strike from that side.
    pub is_solid: bool,
    pub owner: usize,
    pub part: usize,
    pub subshape: u32,
    pub convex: Convex,
}

impl Piece {
    #[inline]
    pub fn new(convex: Convex, owner: usize, part: usize, subshape: u32) -> Self {
        let seen = Separation { gap: f64::NEG_INFINITY, normal: Wide::ZERO, point: Wide::ZERO };
        Self {
            seen,
            seen_from: Wide::ZERO,
            is_seen: false,
            is_solid: false,
            owner,
            part,
            subshape,
            convex,
        }
    }

    /// The gap at `position` is at least this.
    #[inline]
    pub fn least_gap(&self, position: Wide) -> f64 {
        self.seen.gap + self.seen.normal.dot(position - self.seen_from)
    }

    #[inline(always)]
    pub fn separation(&mut self, geometry: &Geometry, part: &Convex, at: Wide) -> Separation {
        self.look(geometry, part, at);
        self.seen
    }

    /// Brings [`seen`](Self::seen) up to date.
    #[inline(always)]
    pub fn look(&mut self, geometry: &Geometry, part: &Convex, at: Wide) -> &Separation {
        if !self.is_seen || at != self.seen_from {
            (self.seen_from, self.is_seen) = (at, true);
            geometry.separate(part, at, &self.convex, &mut self.seen);
        }
        &self.seen
    }

    /// Whether a contact that is further off is only a seam in this piece's surface, as last seen.
    /// The slanted normal of a seam means nothing.
    #[inline]
    pub fn hides(&self, part: usize, further: &Separation, skin: f64) -> bool {
        let Separation { gap, normal, point } = self.seen;
        gap > 0.0 && self.part == part && (further.point - point).dot(normal) < SEAM * skin
    }

    /// Whether the piece may reach into `bounds`, by the plane that it is known to lie behind.
    #[inline]
    pub fn may_meet(&self, bounds: &Bounds) -> bool {
        let Separation { gap, normal, point } = self.seen;
        gap <= 0.0
            || (bounds.center() - point).dot(normal) <= bounds.half_extents().dot(normal.abs())
    }
}

impl Scene<'_> {
    #[inline]
    pub fn is_obstacle(&self, handle: ColliderHandle, collider: &Collider) -> bool {
        !collider.is_sensor()
            && collider.is_enabled()
            && self.queries.filter.test(self.queries.bodies, handle, collider)
    }

    /// The furthest that a body may move in one step and still be met on its way.
    #[inline]
    pub fn mover_reach(&self) -> f64 {
        self.hop / 2.0
    }

    /// Replaces the gathered pieces with those that reach into `region`.
    pub(super) fn gather(&mut self, region: Bounds) {
        self.near.owners.clear();
        self.near.pieces.clear();
        self.near.geometry.vectors.truncate(self.figure_vectors);
        (self.region, self.has_custom) = (region, false);

        let QueryPipeline { bvh, colliders, .. } = *self.queries;
        let tight = pieces::to_aabb(&region);
        // The broad phase has moving bodies where the last step left them.
        let is_alone =
            self.queries.bodies.len() <= usize::from(self.figure.first_collider().is_some());
        let margin =
            self.bounds.half_extents().max(Wide::splat(LEAST_MOVER_REACH * self.policy.skin));
        let margin = if is_alone { Vector::ZERO } else { narrow(margin) };
        let wide = Aabb { mins: tight.mins - margin, maxs: tight.maxs + margin };
        let own = self.figure.first_collider().map(|handle| handle.into_raw_parts().0);
        bvh.traverse(|node| {
            if !pieces::meets(node, &wide) {
                return TraversalAction::Prune;
            }
            if let Some(id) = node.leaf_data()
                && own != Some(id)
                && let Some((collider, handle)) = colliders.get_unknown_gen(id)
            {
                let is_near = pieces::meets(node, &tight);
                if is_near || collider.parent().is_some() {
                    self.consider(handle, collider, is_near, &tight);
                }
            }
            TraversalAction::Continue
        });
        if bvh.is_empty() {
            // A world that was never stepped has no broad phase yet.
            for (handle, collider) in colliders.iter() {
                self.consider(handle, collider, collider.compute_aabb().intersects(&tight), &tight);
            }
        }
    }

    /// Adds `collider` if it blocks, and is near or will be after the step.
    #[inline(always)]
    fn consider(
        &mut self,
        handle: ColliderHandle,
        collider: &Collider,
        is_near: bool,
        tight: &Aabb,
    ) {
        if !self.is_obstacle(handle, collider) {
            return;
        }
        let body = collider.parent().and_then(|parent| self.queries.bodies.get(parent));
        let moves = body.filter(|body| {
            body.is_kinematic() || body.is_dynamic() && self.ride.platform == collider.parent()
        });
        if !(is_near || moves.is_some()) || body.is_some_and(|body| !body.is_enabled()) {
            return;
        }
        let policy = self.policy;
        let (is_dynamic, is_kinematic) =
            (body.is_some_and(RigidBody::is_dynamic), body.is_some_and(RigidBody::is_kinematic));
        let is_peer = body.is_some_and(|body| policy.is_peer(collider, body));
        self.near.owners.push(Owner {
            handle,
            body: collider.parent(),
            shift: Wide::ZERO,
            one_way: None,
            custom_pose: None,
            steppable: !is_peer && (policy.steps_on_dynamic || !is_dynamic),
            is_dynamic,
            is_kinematic,
            is_peer,
            is_plain: !(is_dynamic || is_peer)
                && policy.plane.is_none()
                && policy.accepts.is_none(),
            is_crusher: policy.crusher.is_some_and(|crusher| crusher.0 == handle),
        });
        match moves {
            Some(body) => self.add_moving(collider, body, is_near, tight),
            None => self.add(collider, collider.position(), &widen_pose(collider.position())),
        }
    }

    /// Adds the pieces of the last owner where the coming step will leave them.
    fn add_moving(&mut self, collider: &Collider, body: &RigidBody, is_near: bool, tight: &Aabb) {
        let Some(owner) = self.near.owners.last_mut() else {
            return;
        };
        let next = if self.is_frozen {
            *body.position()
        } else if owner.is_peer {
            moving_bodies::peer_pose(body, &self.ride)
        } else {
            let is_steady = self.policy.assumes_steady_motion && self.ride.platform == owner.body;
            moving_bodies::next_pose(body, self.policy.dt, is_steady)
        };
        let offset = collider.position_wrt_parent().unwrap_or(&Pose::IDENTITY);
        let pose = next * *offset;
        let may_be_far = owner.is_peer || !is_near;
        if !pose.is_finite()
            || may_be_far && !collider.shape().compute_aabb(&pose).intersects(tight)
        {
            self.near.owners.pop();
            return;
        }
        let next = widen_pose(&next);
        if !owner.is_peer {
            owner.shift = moving_bodies::shift(body, &next, self.origin, self.policy.dt);
        }
        self.add(collider, &pose, &(next * widen_pose(offset)));
    }

    /// Adds the pieces of the last owner, which is `collider` at `pose`.
    fn add(&mut self, collider: &Collider, pose: &Pose, frame: &Frame) {
        let (reach, groups) = (self.mover_reach(), collider.collision_groups());
        let Scratch { geometry, parts, owners, pieces, .. } = &mut *self.near;
        let (first, index) = (pieces.len(), owners.len() - 1);
        let owner = &mut owners[index];
        if let Some(one_ways) = &self.policy.one_ways {
            owner.one_way = one_ways.side(owner.handle, groups, pose, self.policy.up);
            owner.is_plain &= owner.one_way.is_none();
        }
        let mut region = self.region;
        if owner.shift != Wide::ZERO {
            region = region.swept(owner.shift.clamp_length_max(reach));
        }
        let mut pair_up = |convex: &Convex, subshape: u32| {
            for (place, part) in parts.iter().enumerate() {
                if part.groups.is_none_or(|own| own.test(groups)) {
                    pieces.push(Piece::new(*convex, index, place, subshape));
                }
            }
        };
        if self.figure_is_custom
            || !pieces::visit(collider.shape(), frame, &region, geometry, &mut pair_up)
        {
            pieces.truncate(first);
            (owner.custom_pose, self.has_custom) = (Some(*pose), true);
        }
    }
}
