//! The kinematic body that stands for the character in the world.

use super::CharacterBody;
use super::glue::{SweptShape, WorldMut};
use super::rapier::prelude::*;
use super::space::Coordinates;
use super::state::Memory;
use crate::error::{self, Error};
use crate::slide::vector::Maths;

/// The collision groups of the presence body.
#[derive(Clone, Copy, Debug)]
pub(super) struct Groups {
    /// The groups of an adopted body's colliders, which are not ours to change.
    adopted: Option<Group>,
    /// Whether the masks have changed since the collider was given them.
    pub are_stale: bool,
}

impl Groups {
    pub const OWN: Self = Self { adopted: None, are_stale: true };

    pub fn adopted(body: &RigidBody, colliders: &ColliderSet) -> Self {
        let groups =
            solids(body, colliders).map(|(_, collider)| collider.collision_groups().memberships);
        Self { adopted: Some(groups.collect()), are_stale: false }
    }

    /// The groups in which others find the presence body.
    pub fn memberships(&self, body_mask: Group) -> Group {
        self.adopted.unwrap_or(body_mask)
    }
}

/// The colliders of `body` that are swept.
#[inline]
pub(super) fn solids<'a>(
    body: &'a RigidBody,
    colliders: &'a ColliderSet,
) -> impl Iterator<Item = (ColliderHandle, &'a Collider)> {
    let attached =
        body.colliders().iter().filter_map(|&handle| Some((handle, colliders.get(handle)?)));
    attached.filter(|(_, collider)| collider.is_enabled() && !collider.is_sensor())
}

#[inline]
fn kinematic(handle: RigidBodyHandle, bodies: &RigidBodySet) -> Result<&RigidBody, Error> {
    let body = bodies.get(handle).ok_or(Error::BodyRemoved)?;
    if body.is_kinematic() { Ok(body) } else { Err(Error::NotKinematic) }
}

/// The body, if a character can move it.
pub(super) fn checked<'a>(
    handle: RigidBodyHandle,
    bodies: &'a RigidBodySet,
    colliders: &ColliderSet,
) -> Result<&'a RigidBody, Error> {
    let body = kinematic(handle, bodies)?;
    SweptShape::attached(body.colliders(), colliders, Rotation::IDENTITY).check().map(|()| body)
}

/// Has Rapier report the sensors that `body` enters, whatever they are attached to.
pub(super) fn enable_events(body: &RigidBody, colliders: &mut ColliderSet) {
    let types = ActiveCollisionTypes::KINEMATIC_FIXED | ActiveCollisionTypes::KINEMATIC_KINEMATIC;
    for &handle in body.colliders() {
        let Some(collider) = colliders.get(handle).filter(|collider| !collider.is_sensor()) else {
            continue;
        };
        let (had_types, had_events) = (collider.active_collision_types(), collider.active_events());
        if !had_types.contains(types) || !had_events.contains(ActiveEvents::COLLISION_EVENTS) {
            colliders[handle].set_active_collision_types(had_types | types);
            colliders[handle].set_active_events(had_events | ActiveEvents::COLLISION_EVENTS);
        }
    }
}

pub(super) fn checked_rotation(rotation: Rotation) -> Result<Rotation, Error> {
    error::finite("rotation", rotation.length_squared().is_finite())?;
    if rotation.length_squared() < Real::MIN_POSITIVE {
        return Err(Error::ZeroDirection { name: "rotation" });
    }
    Ok(if rotation.is_normalized() { rotation } else { rotation.normalize() })
}

impl CharacterBody {
    /// The presence body.
    pub fn handle(&self) -> RigidBodyHandle {
        self.handle
    }

    /// Where the shape's origin is after the last move, in world units. The presence body gets
    /// there with the next step.
    #[doc(alias = "position", alias = "global_position")]
    pub fn translation(&self) -> Coordinates {
        self.space.point_from_world(self.memory.position)
    }

    /// How the shape is turned.
    pub fn rotation(&self) -> Rotation {
        self.memory.rotation
    }

    /// Where the shape is in the world, and how it is turned.
    pub fn pose(&self) -> Pose {
        self.memory.pose()
    }

    /// Turns the shape about its origin. The next move pushes it out of any overlap.
    ///
    /// # Errors
    /// A non-finite or zero `rotation`, or a presence body that is removed or not kinematic.
    pub fn set_rotation<'w>(
        &mut self,
        world: impl Into<WorldMut<'w>>,
        rotation: Rotation,
    ) -> Result<(), Error> {
        let world = world.into();
        let rotation = checked_rotation(rotation)?;
        self.memory = Memory { rotation, ..self.memory_at(self.presence(world.bodies)?)? };
        self.sync_presence(world.bodies, world.colliders);
        Ok(())
    }

    /// Puts the character at `translation` at once, for queries too, with nothing swept or pushed
    /// on the way. It forgets its floor and platform, and keeps its velocity.
    ///
    /// # Errors
    /// A non-finite `translation`, or a presence body that is removed or not kinematic.
    #[doc(alias = "set_position", alias = "set_translation")]
    pub fn teleport<'w>(
        &mut self,
        world: impl Into<WorldMut<'w>>,
        translation: Coordinates,
    ) -> Result<(), Error> {
        let mut world = world.into();
        self.presence(world.bodies)?;
        let position = self.space.point_to_world(translation.checked("translation")?);
        world.list_new_colliders(self.memory.census);
        self.memory = Memory::at(position, self.memory.rotation, self.memory.gravity);
        self.bumps.clear();
        world.place(self.handle, self.memory.pose());
        Ok(())
    }

    /// Removes the presence body and its colliders. With separate sets, remove
    /// [`handle`](Self::handle) from the `RigidBodySet` instead.
    ///
    /// # Errors
    /// The presence body was removed already.
    pub fn remove(self, world: &mut PhysicsWorld) -> Result<(), Error> {
        world.remove_body(self.handle).map(drop).ok_or(Error::BodyRemoved)
    }

    #[inline]
    pub(super) fn presence<'a>(&self, bodies: &'a RigidBodySet) -> Result<&'a RigidBody, Error> {
        kinematic(self.handle, bodies)
    }

    /// Has the next step take the presence body to where the character is.
    #[inline]
    pub(super) fn sync_presence(&mut self, bodies: &mut RigidBodySet, colliders: &mut ColliderSet) {
        let (body, pose) = (&bodies[self.handle], self.memory.pose());
        if std::mem::take(&mut self.groups.are_stale) && self.groups.adopted.is_none() {
            let (own, blocks) = (self.settings.body_mask, self.limits.collide_mask);
            let groups =
                |filter| InteractionGroups::all().with_memberships(own).with_filter(filter);
            // Rays and sensors of any group find it, but it shoves nothing that it passes through.
            if let Some(collider) =
                body.colliders().first().and_then(|&handle| colliders.get_mut(handle))
            {
                collider.set_collision_groups(groups(!own | blocks));
                collider.set_solver_groups(groups(blocks));
            }
        }
        if body.body_type() != RigidBodyType::KinematicPositionBased {
            bodies[self.handle].set_body_type(RigidBodyType::KinematicPositionBased, true);
        } else if *body.next_position() == pose {
            return;
        }
        bodies[self.handle].set_next_kinematic_position(pose);
    }
}
