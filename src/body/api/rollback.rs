//! Saving a body, and going back to what was saved.

use super::character::CharacterBody;
use super::locomotion::Moves;
use super::prelude::*;
use super::presence::{EventMode, solids};
use super::space::{self, Coordinates, Space};
use super::state::BodyState;
use super::world::{Holder, WorldMut};

/// All that a character body remembers, as one plain value: save it for rollback or a saved game.
///
/// It holds no settings, filters or shape; the shape is in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct State {
    pub(crate) velocity: Coordinates,
    pub(crate) state: BodyState,
    pub(crate) moves: Moves,
    /// `None` in a state of format version 1.
    pub(crate) origin: Option<Origin>,
}

/// How a character was built, which adopting its body again cannot tell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Origin {
    pub handle: RigidBodyHandle,
    pub space: Space,
    pub owns_groups: bool,
    pub mode: EventMode,
}

impl State {
    /// Where the shape's origin was, in world units.
    pub fn translation(&self) -> Coordinates {
        self.origin
            .map(|origin| origin.space)
            .unwrap_or_default()
            .point_from_world(self.state.position)
    }

    /// The character's `velocity`, in world units per second.
    pub fn velocity(&self) -> Coordinates {
        self.velocity
    }

    /// This state for another world, such as a client's, in which the same things have other handles.
    /// What is given `None` counts as removed there.
    #[must_use]
    pub fn map_handles(
        mut self,
        mut bodies: impl FnMut(RigidBodyHandle) -> Option<RigidBodyHandle>,
        mut colliders: impl FnMut(ColliderHandle) -> Option<ColliderHandle>,
    ) -> Self {
        let mut map_body = |handle: &mut RigidBodyHandle| {
            *handle = bodies(*handle).unwrap_or(RigidBodyHandle::invalid());
        };
        let mut map_collider = |handle: &mut ColliderHandle| {
            *handle = colliders(*handle).unwrap_or(ColliderHandle::invalid());
        };
        let BodyState { contacts, crush, drop, platform, .. } = &mut self.state;
        let surfaces =
            [&mut contacts.floor, &mut contacts.wall, &mut contacts.ceiling, &mut crush.pusher]
                .into_iter()
                .flatten();
        surfaces
            .map(|surface| &mut surface.collider)
            .chain(&mut crush.stuck_in)
            .chain(contacts.struck_by.iter_mut().flatten())
            .chain(drop.dropped.as_mut().map(|dropped| &mut dropped.collider))
            .for_each(&mut map_collider);
        match platform.anchor.as_mut().map(|anchor| &mut anchor.holder) {
            Some(Holder::Collider(handle)) => map_collider(handle),
            Some(Holder::Body(handle)) => map_body(handle),
            None => {}
        }
        self.origin.iter_mut().for_each(|origin| map_body(&mut origin.handle));
        self
    }
}

impl CharacterBody {
    /// A copy of all that the body remembers, `velocity` included.
    ///
    /// # Example
    #[doc = space::example!(character)]
    /// let saved = player.state();
    /// player.velocity.x = 3.0;
    /// player.move_and_slide(&mut world, dt).unwrap();
    /// player.restore(&mut world, saved).unwrap();
    /// assert_eq!((player.translation().x, player.velocity.x), (0.0, 0.0));
    /// ```
    #[doc(alias = "SaveState")]
    pub fn state(&self) -> State {
        let origin = Origin {
            handle: self.presence.handle,
            space: self.config.space,
            owns_groups: self.presence.owns_groups,
            mode: self.presence.events,
        };
        State {
            velocity: self.velocity,
            state: self.state,
            moves: self.moves,
            origin: Some(origin),
        }
    }

    /// Goes back to a saved state. Restore the world first: replaying the same input then gives
    /// the same positions, bit for bit. The list of slide collisions is emptied, and a crouch that `Locomotion` made is undone or made again.
    ///
    /// A planar body takes the state's plane. If the state was saved from this same presence body,
    /// the character also gets back its choice of events, and its say over the collider's groups.
    ///
    /// # Errors
    /// A presence body that is removed or not kinematic.
    #[doc(alias = "RestoreState")]
    pub fn restore<'w>(
        &mut self,
        world: impl Into<WorldMut<'w>>,
        saved: State,
    ) -> Result<(), Error> {
        let mut world = world.into();
        let is_elsewhere = *self.presence.body(world.bodies, world.colliders)?.next_position()
            != saved.state.pose();
        if let Some(origin) = saved.origin {
            self.config.change(self.config.settings, origin.space)?;
            if origin.handle == self.presence.handle {
                self.presence.events = origin.mode;
                self.presence.owns_groups = origin.owns_groups;
                self.presence.has_stale_groups = true;
            }
        }
        // A world that was restored too is left untouched, down to its change flags.
        if is_elsewhere {
            world.list_new_colliders();
            world.place(self.presence.handle, saved.state.pose());
        }
        if saved.moves.crouch != self.moves.crouch {
            self.take_stance(&mut world, &saved)?;
        }
        self.presence.forget_shapes(&world.bodies[self.presence.handle], world.colliders);
        self.velocity = saved.velocity;
        (self.state, self.moves) = (saved.state, saved.moves);
        self.log.clear();
        Ok(())
    }

    /// Gives the collider the shape that `Locomotion::crouch` was last given for this stance, and moves nothing.
    fn take_stance(&self, world: &mut WorldMut, saved: &State) -> Result<(), Error> {
        let own = solids(&world.bodies[self.presence.handle], world.colliders).next();
        let Some(((handle, own), stances)) = own.zip(self.stances.as_ref()) else { return Ok(()) };
        let shape = &stances[usize::from(saved.moves.crouch.is_on)];
        if shape.compute_local_aabb() != own.shape().compute_local_aabb() {
            self.put_shape(world, handle, shape.clone(), saved.state.rotation)?;
            world.relist(self.presence.handle);
        }
        Ok(())
    }
}
