//! What moves a character apart from its `velocity`: launches, displacements, and bodies that run into it.

use super::character::CharacterBody;
use super::motion::Strike;
use super::prelude::*;
use super::space::{self, Coordinates};
use super::state::Launch;
use crate::slide::goes_along;

/// A body that ran into a character.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Impact {
    /// Its collider.
    pub collider: ColliderHandle,
    /// The part of it that strikes, in world units.
    pub point: Coordinates,
    /// The unit direction from there to the character.
    pub normal: Coordinates,
    /// How fast the two closed along `normal`, in world units per second.
    pub speed: Real,
    /// What would bring the character to a common speed with it, in mass times world units per second. It follows
    /// from the two masses, and a kinematic body's is infinite.
    pub impulse: Coordinates,
}

impl CharacterBody {
    /// Throws the character at `velocity`, in world units per second and relative to its platform: for knock-back,
    /// springs and blasts. It leaves its floor, and lets go of what it is attached to.
    ///
    /// The launch replaces the velocity that it had, but one that goes straight up or down leaves the horizontal part
    /// alone. The horizontal part of a launch is [kept apart](Self::get_launch_velocity) from `self.velocity`, so
    /// steering adds to it and cannot take it away. Walls do, and on landing it is added to `self.velocity`.
    /// A floating character simply takes `velocity` for its own.
    ///
    /// # Errors
    /// A non-finite `velocity`.
    ///
    /// # Example
    #[doc = space::example!(character)]
    /// player.launch(player.velocity.with_x(10.0).with_y(10.0)).unwrap();
    /// while !player.is_on_floor() {
    ///     player.velocity += player.get_gravity() * dt;
    ///     player.move_and_slide(&mut world, dt).unwrap();
    /// }
    /// assert!((player.translation().x - 200.0 / 9.81).abs() < 10.0 * dt);
    /// ```
    #[doc(alias = "LaunchCharacter", alias = "knockback", alias = "impulse")]
    pub fn launch(&mut self, velocity: Coordinates) -> Result<(), Error> {
        let (space, up) = (self.config.space, self.config.up);
        let whole = space.vector_to_world(velocity.checked("velocity")?);
        self.detach();
        if !self.config.walks {
            self.velocity = velocity;
            return Ok(());
        }
        let (across, own) = match whole.without(up) {
            across if goes_along(whole, across.normalize()) => (to_real(across), DVec::ZERO),
            _ => (self.launch_across(), space.vector_to_world(self.velocity).without(up)),
        };
        self.velocity = space.vector_from_world(own + up * whole.dot(up));
        self.state.launch = Some(Launch { across, rise: Some(whole.dot(up) as Real) });
        self.state.contacts.leave_floor();
        self.state.contacts.walked_off = None;
        Ok(())
    }

    /// [Launches](Self::launch) the character with what an `impulse` adds to its velocity. That is in mass times world units
    /// per second, and is divided by the setting `mass`.
    ///
    /// # Errors
    /// A non-finite `impulse`, or a velocity too large to hold.
    pub fn apply_impulse(&mut self, impulse: Coordinates) -> Result<(), Error> {
        let space = self.config.space;
        let own = space.vector_to_world(self.velocity);
        let run = space.vector_from_world(if self.config.walks {
            own.without(self.config.up)
        } else {
            DVec::ZERO
        });
        let added = impulse.checked("impulse")? / self.config.settings.mass;
        self.launch(self.velocity - run + self.get_launch_velocity() + added)?;
        // The run stays the character's own, to steer.
        if self.config.walks {
            self.velocity = run + self.velocity.project_onto_normalized(self.get_up_direction());
        }
        Ok(())
    }

    pub(crate) fn launch_across(&self) -> Vector {
        self.state.launch.map_or(Vector::ZERO, |launch| launch.across)
    }

    /// Whether the character was [launched](Self::launch), and has not landed since.
    pub fn is_launched(&self) -> bool {
        self.state.launch.is_some()
    }

    /// What the character has of a [launch](Self::launch) on top of `velocity`, in world units per second. It is
    /// horizontal, and zero once the character has landed.
    pub fn get_launch_velocity(&self) -> Coordinates {
        self.config.space.vector_from_world(to_f64(self.launch_across()))
    }

    /// Ends a [launch](Self::launch) before it lands. What is left of it is added to `velocity`, where steering can take it away.
    pub fn end_launch(&mut self) {
        self.velocity += self.get_launch_velocity();
        self.state.launch = None;
    }

    /// Adds `displacement`, in world units, to the next move: for root motion and wind. Several calls add up.
    ///
    /// It is swept, takes stairs and pushes crates, and leaves `velocity` alone. On a floor the character goes the whole
    /// horizontal way and keeps that floor, so the reverse leads back to the start. Only a displacement that rises
    /// more steeply than `floor_max_angle` lifts it off.
    ///
    /// # Errors
    /// A non-finite or too long `displacement`.
    ///
    /// # Example
    #[doc = space::example!(character)]
    /// player.move_by(player.velocity.with_x(0.25)).unwrap();
    /// player.move_and_slide(&mut world, dt).unwrap();
    /// assert_eq!((player.translation().x, player.velocity.x), (0.25, 0.0));
    /// ```
    #[doc(alias = "root_motion", alias = "wind", alias = "nudge")]
    pub fn move_by(&mut self, displacement: Coordinates) -> Result<(), Error> {
        let added = self.config.space.vector_to_world(displacement.checked("displacement")?);
        let whole = to_f64(self.state.displacement) + added;
        crate::error::reach("displacement", whole.length(), self.config.skin)?;
        self.state.displacement = to_real(whole).checked("displacement")?;
        Ok(())
    }

    /// The dynamic and kinematic bodies that ran into the character in the last move, or do in the physics step that
    /// follows it. Each is listed once, however long it goes on pushing.
    ///
    /// Other characters are left out: one that runs into this one has it among its own slide collisions.
    #[doc(alias = "hit", alias = "damage")]
    pub fn get_impacts(&self) -> impl Iterator<Item = Impact> {
        let (space, new) =
            (&self.config.space, self.log.strikes.iter().filter(|strike| strike.is_new));
        new.map(|&Strike { contact, speed, impulse, .. }| Impact {
            collider: contact.tag.collider,
            point: space.point_from_world(contact.point.unwrap_or_default()),
            normal: space.vector_from_world(contact.normal),
            speed: speed as Real,
            impulse: space.vector_from_world(contact.normal * impulse),
        })
    }
}
