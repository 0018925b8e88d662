//! Where entities are, by their `Transform`s. A `GlobalTransform` can be a frame old.

use super::bevy_rapier::prelude::*;
use super::dim;
use super::rapier::math::Pose;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

#[derive(SystemParam)]
pub struct Hierarchy<'w, 's> {
    pub transforms: Query<'w, 's, &'static mut Transform>,
    parents: Query<'w, 's, &'static ChildOf>,
    bodies: Query<'w, 's, &'static RigidBody>,
}

impl Hierarchy<'_, '_> {
    pub fn parent(&self, entity: Entity) -> Option<Entity> {
        self.parents.get(entity).ok().map(ChildOf::parent)
    }

    pub fn depth(&self, entity: Entity) -> usize {
        self.parents.iter_ancestors(entity).count()
    }

    /// The frame that the `Transform` of `entity` is in.
    pub fn parent_frame(&self, entity: Entity) -> GlobalTransform {
        let above = self.parents.iter_ancestors(entity);
        above
            .map_while(|ancestor| self.transforms.get(ancestor).ok())
            .fold(GlobalTransform::IDENTITY, |below, above| GlobalTransform::from(*above) * below)
    }

    pub fn pose(&self, entity: Entity) -> Option<Pose> {
        let local = self.transforms.get(entity).ok()?;
        let frame = self.parent_frame(entity).mul_transform(*local);
        Some(dim::pose_of(&frame.compute_transform()))
    }

    /// Whether `entity` is under a body that the physics moves.
    pub fn is_on_vehicle(&self, entity: Entity) -> bool {
        let mut above = self.parents.iter_ancestors(entity);
        above.any(|ancestor| self.bodies.get(ancestor).is_ok_and(|body| *body != RigidBody::Fixed))
    }
}
