//! The parts of a Rapier world that a mover borrows.

use super::broad_phase::{Unlisted, is_misplaced};
use super::collider::{is_enabled, offset_on_body, parent_body, present_pose};
use super::dim;
use super::prelude::*;
use super::rapier::parry::bounding_volume::BoundingVolume;
use super::shape::pieces;

/// A loan of the parts of a world that a character needs.
///
/// Every call that takes one also takes `&mut PhysicsWorld`, or `&mut WorldMut` to lend it again.
///
#[doc = dim::example!(character)]
/// // A program that keeps its own sets:
/// let PhysicsWorld { gravity, integration_parameters: params, mut broad_phase, narrow_phase,
///     mut bodies, mut colliders, .. } = world;
/// let world = WorldMut::new(gravity, &params, &mut broad_phase, &narrow_phase, &mut bodies, &mut colliders);
/// player.move_and_slide(world, params.dt).unwrap();
/// ```
pub struct WorldMut<'a> {
    pub(crate) gravity: Vector,
    pub(crate) params: &'a IntegrationParameters,
    broad_phase: &'a mut BroadPhaseBvh,
    narrow_phase: &'a NarrowPhase,
    pub(crate) bodies: &'a mut RigidBodySet,
    pub(crate) colliders: &'a mut ColliderSet,
    pub(crate) multibodies: Multibodies<'a>,
    /// Whether the moves in it were made before, and have had their effect on other bodies.
    pub(crate) is_replay: bool,
}

/// The world's multibodies, if they were lent.
pub(crate) type Multibodies<'a> = Option<&'a mut MultibodyJointSet>;

impl std::fmt::Debug for WorldMut<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("WorldMut").field("gravity", &self.gravity).finish_non_exhaustive()
    }
}

impl<'a> WorldMut<'a> {
    /// Lends separate sets. `gravity` is in world units per second squared.
    pub fn new(
        gravity: Vector,
        params: &'a IntegrationParameters,
        broad_phase: &'a mut BroadPhaseBvh,
        narrow_phase: &'a NarrowPhase,
        bodies: &'a mut RigidBodySet,
        colliders: &'a mut ColliderSet,
    ) -> Self {
        Self {
            gravity,
            params,
            broad_phase,
            narrow_phase,
            bodies,
            colliders,
            multibodies: None,
            is_replay: false,
        }
    }

    /// Lends the multibody joints too, as a `PhysicsWorld` does. A character needs them to push a link, or to be the root of one.
    #[must_use]
    pub fn with_multibody_joints(self, joints: &'a mut MultibodyJointSet) -> Self {
        Self { multibodies: Some(joints), ..self }
    }

    /// Whether `body` is the root of a multibody.
    ///
    /// # Errors
    /// It is another link, which goes where its joint puts it.
    #[inline]
    pub(crate) fn is_multibody_root(&self, body: RigidBodyHandle) -> Result<bool, Error> {
        match self.multibodies.as_ref().and_then(|joints| joints.rigid_body_link(body)) {
            Some(link) if link.id != 0 => Err(Error::MultibodyLink),
            link => Ok(link.is_some()),
        }
    }

    /// The world's queries, with no filter.
    #[inline(always)]
    pub fn query_pipeline(&self) -> QueryPipeline<'_> {
        let dispatcher = self.narrow_phase.query_dispatcher();
        self.broad_phase.as_query_pipeline(
            dispatcher,
            self.bodies,
            self.colliders,
            QueryFilter::new(),
        )
    }

    /// Has queries and moves see every edit made since the last step. It looks at each collider once.
    ///
    /// A move finds edits by itself, so call this only if the next move, before a physics step, must meet a
    /// collider that you have moved or resized from far away, or that you have added or enabled in the same
    /// tick as you removed one.
    ///
    /// # Example
    #[doc = dim::example!(prelude)]
    /// let gate = world.insert_collider(ColliderBuilder::ball(1.0).translation(Vector::X * 40.0), None);
    /// world.step();
    /// world.colliders[gate].set_translation(Vector::Y * 5.0);
    /// WorldMut::from(&mut world).refresh();
    /// let ray = Ray::new(Vector::Y, Vector::Y);
    /// assert_eq!(world.cast_ray(&ray, 9.0, true, QueryFilter::new()), Some((gate, 3.0)));
    /// ```
    pub fn refresh(&mut self) {
        self.bodies.propagate_modified_body_positions_to_colliders(self.colliders);
        let queries = self.query_pipeline();
        let needs_leaf = |(handle, collider): &(_, &Collider)| {
            is_enabled(collider, parent_body(collider, queries.bodies))
                && is_misplaced(&queries, *handle, collider)
        };
        let misplaced: Vec<_> =
            self.colliders.iter().filter(needs_leaf).map(|(handle, _)| handle).collect();
        misplaced.into_iter().for_each(|handle| self.list_where_it_is(handle));
    }

    /// [`refresh`](Self::refresh) for the colliders of one `body`, at a cost that does not grow with the world.
    ///
    /// # Errors
    /// The body is not in the world.
    pub fn refresh_body(&mut self, body: RigidBodyHandle) -> Result<(), Error> {
        for handle in self.bodies.get(body).ok_or(Error::BodyRemoved)?.colliders().to_vec() {
            if self.colliders.get(handle).is_some_and(|own| is_enabled(own, self.bodies.get(body)))
            {
                self.list_where_it_is(handle);
            }
        }
        Ok(())
    }

    /// [`refresh`](Self::refresh), if the game seems to have moved or replaced the world around the character
    /// that has the body `own` and stood on `floor`. In a crowd, only the first to ask then pays for it.
    pub(crate) fn refresh_if_rebuilt(
        &mut self,
        own: RigidBodyHandle,
        floor: Option<ColliderHandle>,
    ) {
        let queries = self.query_pipeline();
        let is_moved = |handle, collider: &Collider| {
            let body = parent_body(collider, queries.bodies);
            // The leaf of a half-space is the same wherever it is.
            is_enabled(collider, body)
                && (present_pose(collider, body) != *collider.position()
                    || is_misplaced(&queries, handle, collider))
        };
        let is_floor_changed = floor.is_some_and(|floor| {
            queries.colliders.get(floor).is_none_or(|collider| is_moved(floor, collider))
        });
        let other = self.colliders.iter_enabled().find(|(_, other)| other.parent() != Some(own));
        if is_floor_changed || other.is_some_and(|(handle, other)| is_moved(handle, other)) {
            self.refresh();
        }
    }

    /// Whether the counts of colliders and leaves differ.
    #[inline(always)]
    pub(crate) fn may_have_new_colliders(&self) -> bool {
        self.colliders.len() != self.query_pipeline().bvh.leaf_count() as usize
    }

    /// Puts colliders that no physics step has seen into the broad phase, where queries find them.
    #[inline]
    pub(crate) fn list_new_colliders(&mut self) {
        let mut unlisted = Unlisted::default();
        let new = unlisted.find(&self.query_pipeline(), false);
        if !new.is_empty() {
            self.bodies.propagate_modified_body_positions_to_colliders(self.colliders);
            new.iter().for_each(|&handle| self.list_where_it_is(handle));
        }
    }

    /// Gives `body` a collider. It gets its leaf at once, which saves the next move a search of the whole world.
    pub(crate) fn attach(&mut self, collider: Collider, body: RigidBodyHandle) {
        let handle = self.colliders.insert_with_parent(collider, body, self.bodies);
        // A leaf that is there already is that of a removed collider, and a sign that others may be missing.
        if self.query_pipeline().bvh.leaf_node(handle.into_raw_parts().0).is_none() {
            self.list_where_it_is(handle);
        }
    }

    fn list_where_it_is(&mut self, handle: ColliderHandle) {
        let collider = &self.colliders[handle];
        let pose = present_pose(collider, parent_body(collider, self.bodies));
        if pose != *collider.position() {
            self.colliders[handle].set_position(pose);
        }
        self.list(
            handle,
            self.colliders[handle].compute_broad_phase_aabb(self.params, self.bodies),
        );
    }

    fn list(&mut self, handle: ColliderHandle, aabb: Aabb) {
        if aabb.mins.is_finite() && aabb.maxs.is_finite() {
            self.broad_phase.set_aabb(self.params, handle, aabb);
        }
    }

    /// Has the broad phase cover `body` both where it is and where the step will put it, and look for its pairs again.
    pub(crate) fn relist(&mut self, body: RigidBodyHandle) {
        for index in 0..self.bodies[body].colliders().len() {
            let (handle, next) =
                (self.bodies[body].colliders()[index], *self.bodies[body].next_position());
            let is_on = |collider: &&Collider| is_enabled(collider, self.bodies.get(body));
            let Some(collider) = self.colliders.get(handle).filter(is_on) else { continue };
            let aabb = collider.compute_swept_aabb(&(next * offset_on_body(collider)));
            // A leaf stays as it is while it holds the box that it is given. So it is first given one beside it.
            if let Some(leaf) = self
                .query_pipeline()
                .bvh
                .leaf_node(handle.into_raw_parts().0)
                .map(|leaf| leaf.aabb())
            {
                let beside = leaf.maxs + leaf.extents();
                self.list(handle, Aabb::new(beside, beside));
            }
            self.list(handle, aabb);
        }
    }

    /// The first collider of `body`, and the box of its leaf.
    #[inline(always)]
    pub(crate) fn first_leaf(&self, body: &RigidBody) -> Option<(ColliderHandle, Bounds)> {
        let &own = body.colliders().first()?;
        Some((
            own,
            pieces::to_bounds(&self.query_pipeline().bvh.leaf_node(own.into_raw_parts().0)?.aabb()),
        ))
    }

    /// Has the leaf of a collider cover it for the whole of a coming `motion`.
    #[inline(never)]
    pub(crate) fn list_ahead(&mut self, handle: ColliderHandle, motion: Vector) {
        let collider = &self.colliders[handle];
        if collider.is_enabled() {
            let now = collider.compute_broad_phase_aabb(self.params, self.bodies);
            self.list(handle, now.merged(&now.translated(motion)));
        }
    }

    /// Puts `body` at `pose`, for queries too, with no motion in between.
    pub(crate) fn place(&mut self, body: RigidBodyHandle, pose: Pose) {
        self.bodies[body].set_position(pose, true);
        for &handle in self.bodies[body].colliders() {
            if let Some(collider) = self.colliders.get_mut(handle) {
                collider.set_position(pose * *offset_on_body(collider));
            }
        }
        self.relist(body);
    }
}

impl<'a> From<&'a mut PhysicsWorld> for WorldMut<'a> {
    fn from(world: &'a mut PhysicsWorld) -> Self {
        Self::new(
            world.gravity,
            &world.integration_parameters,
            &mut world.broad_phase,
            &world.narrow_phase,
            &mut world.bodies,
            &mut world.colliders,
        )
        .with_multibody_joints(&mut world.multibody_joints)
    }
}

impl<'a> From<&'a mut WorldMut<'_>> for WorldMut<'a> {
    fn from(world: &'a mut WorldMut<'_>) -> Self {
        let WorldMut {
            gravity,
            params,
            broad_phase,
            narrow_phase,
            bodies,
            colliders,
            multibodies,
            is_replay,
        } = world;
        let lent = Self::new(*gravity, params, broad_phase, narrow_phase, bodies, colliders);
        Self { multibodies: multibodies.as_deref_mut(), is_replay: *is_replay, ..lent }
    }
}
