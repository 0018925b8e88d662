//! Choosing the frame that a character is in: attaching it to a body, and shifting the world's origin.

use super::character::CharacterBody;
use super::look::View;
use super::motion::kept_apart;
use super::prelude::*;
use super::space;
use super::world::{Grip, Holder, WorldMut};

impl CharacterBody {
    /// Has `body` carry the character from the next move on, on a floor or not: for ladders and seats.
    ///
    /// `velocity` is then relative to it, as on any platform, so leave gravity out to hang on. The
    /// character still collides, and its shape is not turned. It is let go by [`detach`](Self::detach),
    /// by a launch, by a teleport of either, and when `body` is removed.
    ///
    /// # Errors
    /// `body` is not in the world or is the character's own, or the presence body cannot move.
    ///
    /// # Example
    #[doc = space::example!(character)]
    /// let balloon = world.insert_body(RigidBodyBuilder::kinematic_velocity_based().linvel(Vector::Y * 6.0));
    /// player.attach_to(&mut world, balloon).unwrap();
    /// player.move_and_slide(&mut world, dt).unwrap();
    /// assert!((player.translation().y - 1.02).abs() < 1e-5);
    /// ```
    #[doc(alias = "SetBase", alias = "reparent")]
    pub fn attach_to<'w>(
        &mut self,
        world: impl Into<WorldMut<'w>>,
        body: RigidBodyHandle,
    ) -> Result<(), Error> {
        let inherited = to_f64(self.state.platform.inherited);
        self.attach(&mut world.into(), Holder::Body(body))?;
        // What it had of a platform's velocity is now the body's to give.
        self.velocity -=
            self.config.space.vector_from_world(inherited - kept_apart(&self.config, inherited));
        Ok(())
    }

    /// [`attach_to`](Self::attach_to) the body of `collider`, or to the collider itself if it has none: for water and ladders.
    ///
    /// The character keeps its velocity through the world, so `velocity` changes to be relative to what now carries it.
    ///
    /// # Errors
    /// `collider` is not in the world or is the character's own, or the presence body cannot move.
    pub fn attach_to_collider<'w>(
        &mut self,
        world: impl Into<WorldMut<'w>>,
        collider: ColliderHandle,
    ) -> Result<(), Error> {
        let world = &mut world.into();
        let parent = world.colliders.get(collider).ok_or(Error::ColliderRemoved)?.parent();
        let holder = parent.map_or(Holder::Collider(collider), Holder::Body);
        if self.is_attached()
            && self.state.platform.anchor.is_some_and(|held| held.holder == holder)
        {
            return Ok(());
        }
        let frame = self.get_platform_velocity() + self.get_launch_velocity();
        self.attach(world, holder)?;
        let platform = &mut self.state.platform;
        platform.velocity = platform.anchor.map_or(Vector::ZERO, |anchor| anchor.velocity);
        self.velocity += frame - self.get_platform_velocity();
        Ok(())
    }

    fn attach(&mut self, world: &mut WorldMut, holder: Holder) -> Result<(), Error> {
        match holder {
            Holder::Body(body) if body == self.presence.handle => {
                return Err(Error::AttachedToItself);
            }
            Holder::Body(body) if !world.bodies.contains(body) => return Err(Error::BodyRemoved),
            _ => {}
        }
        let mut state = self.settle_in(world)?;
        state.platform.anchor =
            self.look(&View::of(world), &state, |slider, _| slider.sweep.anchor_to(holder))?;
        (state.platform.inherited, state.launch) = (Vector::ZERO, None);
        self.state = state;
        Ok(())
    }

    /// Lets go of the body that the character is [attached](Self::attach_to) to. The next move
    /// leaves it as it would any platform.
    pub fn detach(&mut self) {
        if let Some(anchor) = &mut self.state.platform.anchor {
            anchor.let_go();
        }
    }

    /// Whether the character is [attached](Self::attach_to) to anything. Default `false`.
    pub fn is_attached(&self) -> bool {
        self.state.platform.anchor.is_some_and(|anchor| anchor.grip == Grip::Attached)
    }

    /// The body that the character is [attached](Self::attach_to) to. Default `None`.
    pub fn get_attachment(&self) -> Option<RigidBodyHandle> {
        self.state.platform.anchor.and_then(|anchor| anchor.attachment())
    }

    /// Moves the character by `offset`, in world units, as part of moving the whole world by it.
    /// Unlike a teleport it forgets nothing: not its floor, its platform or its last move. A planar
    /// body's plane moves too.
    ///
    /// Move the rest of the world first. It does no harm if that moves the presence body as well.
    ///
    /// # Errors
    /// A non-finite `offset` or result, or a presence body that is removed or not kinematic.
    #[doc(alias = "floating_origin", alias = "ShiftOrigin")]
    pub fn shift_origin<'w>(
        &mut self,
        world: impl Into<WorldMut<'w>>,
        offset: Vector,
    ) -> Result<(), Error> {
        let mut world = world.into();
        let presence = self.presence.body(world.bodies, world.colliders)?;
        let mut state = self.state;
        state.shift(offset.checked("offset")?);
        to_real(state.position).checked("offset")?;

        // A move that awaits its step goes on doing so.
        let is_ahead = self.state.is_ahead_of(presence);
        let now =
            if is_ahead { presence.position().append_translation(offset) } else { state.pose() };
        let unstepped = state.presence.unstepped.filter(|_| is_ahead);
        state.presence.unstepped = unstepped.map(|waiting| waiting.moved(presence, now));
        self.config.space.shift(to_f64(offset));
        self.log.shift(to_f64(offset));
        self.state = state;
        world.refresh_if_rebuilt(self.presence.handle, self.state.contacts.floor_collider());
        world.place(self.presence.handle, now);
        self.presence.send_to(&self.config, self.state.pose(), world.bodies, world.colliders);
        Ok(())
    }
}
