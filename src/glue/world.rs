//! The parts of a Rapier world that a mover borrows.

use super::dim;
use super::rapier::prelude::*;

/// A loan of the parts of a world that a character needs.
///
/// Every call that takes one also takes `&mut PhysicsWorld`, or `&mut WorldMut` to lend it again.
///
#[doc = dim::example!(character)]
/// // A program that keeps its own sets:
/// let PhysicsWorld { gravity, integration_parameters: params, mut broad_phase, narrow_phase,
///     mut bodies, mut colliders, .. } = world;
/// let world = WorldMut::new(gravity, &params, &mut broad_phase, &narrow_phase, &mut bodies, &mut colliders);
/// player.move_and_slide(world, params.dt)?;
/// # Ok::<(), rapier_slide::Error>(())
/// ```
pub struct WorldMut<'a> {
    pub(crate) gravity: Vector,
    pub(crate) params: &'a IntegrationParameters,
    broad_phase: &'a mut BroadPhaseBvh,
    narrow_phase: &'a NarrowPhase,
    pub(crate) bodies: &'a mut RigidBodySet,
    pub(crate) colliders: &'a mut ColliderSet,
}

impl std::fmt::Debug for WorldMut<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("WorldMut").field("gravity", &self.gravity).finish_non_exhaustive()
    }
}

/// How many colliders a mover last saw, and how many of them the broad phase lacked.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Census {
    pub colliders: u32,
    pub unlisted: u32,
}

impl<'a> WorldMut<'a> {
    /// Lends separate sets. `gravity` is in world units per second squared.
    #[inline]
    pub fn new(
        gravity: Vector,
        params: &'a IntegrationParameters,
        broad_phase: &'a mut BroadPhaseBvh,
        narrow_phase: &'a NarrowPhase,
        bodies: &'a mut RigidBodySet,
        colliders: &'a mut ColliderSet,
    ) -> Self {
        Self { gravity, params, broad_phase, narrow_phase, bodies, colliders }
    }

    #[inline]
    pub(crate) fn queries(&self) -> QueryPipeline<'_> {
        let dispatcher = self.narrow_phase.query_dispatcher();
        self.broad_phase.as_query_pipeline(
            dispatcher,
            self.bodies,
            self.colliders,
            QueryFilter::new(),
        )
    }

    #[inline]
    fn census(&self) -> Census {
        let colliders = self.colliders.len() as u32;
        Census { colliders, unlisted: colliders.saturating_sub(self.queries().bvh.leaf_count()) }
    }

    /// Puts colliders that no step has seen into the broad phase, where queries find them.
    ///
    /// Disabled colliders are never listed, so only a change since the `last` census starts a search.
    #[inline]
    pub(crate) fn list_new_colliders(&mut self, last: Census) -> Census {
        let now = self.census();
        if now.unlisted <= last.unlisted || now.colliders == last.colliders {
            return now;
        }
        self.bodies.propagate_modified_body_positions_to_colliders(self.colliders);
        let bvh = self.queries().bvh;
        let is_new = |handle: &ColliderHandle| bvh.leaf_node(handle.into_raw_parts().0).is_none();
        let new: Vec<_> =
            self.colliders.iter_enabled().map(|(handle, _)| handle).filter(is_new).collect();
        for handle in new {
            self.list(
                handle,
                self.colliders[handle].compute_broad_phase_aabb(self.params, self.bodies),
            );
        }
        self.census()
    }

    /// For a mover with no census: searches only if `body` itself has not been through a step.
    #[allow(dead_code, reason = "only 2D has such a mover")]
    pub(crate) fn list_if_new(&mut self, body: RigidBodyHandle) {
        let bvh = self.queries().bvh;
        if !self.bodies[body]
            .colliders()
            .iter()
            .any(|handle| bvh.leaf_node(handle.into_raw_parts().0).is_some())
        {
            self.list_new_colliders(Census::default());
        }
    }

    fn list(&mut self, handle: ColliderHandle, aabb: Aabb) {
        if aabb.mins.is_finite() && aabb.maxs.is_finite() {
            self.broad_phase.set_aabb(self.params, handle, aabb);
        }
    }

    /// Has the broad phase cover `body` both where it is and where the step will put it.
    pub(crate) fn relist(&mut self, body: RigidBodyHandle) {
        for index in 0..self.bodies[body].colliders().len() {
            let (body, colliders) = (&self.bodies[body], &*self.colliders);
            let handle = body.colliders()[index];
            if let Some(collider) = colliders.get(handle).filter(|collider| collider.is_enabled()) {
                let offset = collider.position_wrt_parent().unwrap_or(&Pose::IDENTITY);
                self.list(handle, collider.compute_swept_aabb(&(body.next_position() * offset)));
            }
        }
    }

    /// Puts `body` at `pose`, for queries too, with no motion in between.
    pub(crate) fn place(&mut self, body: RigidBodyHandle, pose: Pose) {
        self.bodies[body].set_position(pose, true);
        for &handle in self.bodies[body].colliders() {
            if let Some(collider) = self.colliders.get_mut(handle) {
                collider.set_position(
                    pose * *collider.position_wrt_parent().unwrap_or(&Pose::IDENTITY),
                );
            }
        }
        self.relist(body);
    }
}

impl<'a> From<&'a mut PhysicsWorld> for WorldMut<'a> {
    #[inline]
    fn from(world: &'a mut PhysicsWorld) -> Self {
        Self::new(
            world.gravity,
            &world.integration_parameters,
            &mut world.broad_phase,
            &world.narrow_phase,
            &mut world.bodies,
            &mut world.colliders,
        )
    }
}

impl<'a> From<&'a mut WorldMut<'_>> for WorldMut<'a> {
    #[inline]
    fn from(world: &'a mut WorldMut<'_>) -> Self {
        Self::new(
            world.gravity,
            world.params,
            world.broad_phase,
            world.narrow_phase,
            world.bodies,
            world.colliders,
        )
    }
}
