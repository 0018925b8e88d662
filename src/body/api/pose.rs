//! Where a character is, and putting it somewhere else.

use super::character::CharacterBody;
use super::prelude::*;
use super::space::Coordinates;
use super::world::{WorldMut, checked_rotation};

impl CharacterBody {
    /// The presence body.
    pub fn handle(&self) -> RigidBodyHandle {
        self.presence.handle
    }

    /// Where the shape's origin is after the last move, in world units. The presence body gets
    /// there with the next step.
    #[doc(alias = "position", alias = "global_position")]
    pub fn translation(&self) -> Coordinates {
        self.config.space.point_from_world(self.state.position)
    }

    /// How the shape is turned.
    pub fn rotation(&self) -> Rotation {
        self.state.rotation
    }

    /// Where the shape is in the world, and how it is turned.
    pub fn pose(&self) -> Pose {
        self.state.pose()
    }

    /// Turns the shape about its origin. The next move pushes it out of any overlap, or finds
    /// it [crushed](Self::is_crushed).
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
        self.state = self
            .state
            .following(&self.config, self.presence.body(world.bodies, world.colliders)?)?;
        self.state.turn_to(rotation);
        self.presence.send_to(&self.config, self.state.pose(), world.bodies, world.colliders);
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
        self.presence.body(world.bodies, world.colliders)?;
        let position = self.config.space.point_to_world(translation.checked("translation")?);
        world.list_new_colliders();
        // The game may be taking the character to a new level, or moving the floor along with it.
        world.refresh_if_rebuilt(self.presence.handle, self.state.contacts.floor_collider());
        let before = self.state.position;
        self.state = self.state.teleported(position);
        self.log.clear();
        world.place(self.presence.handle, self.state.pose());
        self.presence.listen_around((&self.config, &self.state), before, &mut world);
        Ok(())
    }

    /// Has the presence body take in what you have done to its colliders through Rapier, as every move does.
    ///
    /// Call it if you give one of them a new shape, and the physics step comes before the next move. Rapier's step
    /// can crash on a ball, or on a compound that became a plain shape, so those get an equal shape that is safe.
    ///
    /// # Errors
    /// A presence body that is removed or not kinematic.
    pub fn sync_colliders<'w>(&mut self, world: impl Into<WorldMut<'w>>) -> Result<(), Error> {
        let world = world.into();
        self.presence.body(world.bodies, world.colliders)?;
        self.presence.tend(&self.config, world.bodies, world.colliders);
        Ok(())
    }

    /// Removes the presence body and its colliders. With separate sets, remove
    /// [`handle`](Self::handle) from the `RigidBodySet` instead.
    ///
    /// # Errors
    /// The presence body was removed already, or is in another world.
    pub fn remove(self, world: &mut PhysicsWorld) -> Result<(), Error> {
        if self.presence.body(&world.bodies, &world.colliders).err() == Some(Error::BodyRemoved) {
            return Err(Error::BodyRemoved);
        }
        self.presence.end_loans((&self.config, &self.state), &mut world.into());
        world.remove_body(self.presence.handle).map(drop).ok_or(Error::BodyRemoved)
    }
}
