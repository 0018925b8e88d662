//! All that a body remembers between moves.

use super::CharacterBody;
use super::dim::{narrow, widen};
use super::geometry::Wide;
use super::glue::{Census, WorldContact, WorldMut};
use super::rapier::prelude::*;
use super::space::{self, Coordinates};
use crate::error::{self, Error};
use crate::slide::footing::Stance;
use crate::slide::slider::Rules;
use crate::slide::support;
use crate::slide::vector::Maths;

/// A floor, wall or ceiling that the last move ended against.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Surface {
    pub collider: ColliderHandle,
    pub normal: Vector,
}

impl Surface {
    pub fn new(touch: &WorldContact, normal: Wide) -> Self {
        Self { collider: touch.tag.collider, normal: narrow(normal) }
    }
}

/// What carries the body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Platform {
    pub surface: Surface,
    /// The pose of its rigid body that our position goes with.
    pub anchor: (Vector, Rotation),
    /// How far it is likely to carry us next time. Far from that, it was teleported.
    pub expected: Vector,
    /// The impulse of our weight on it in the last move, and how fast it was sinking before that.
    pub weight: Real,
    pub sinking: Real,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Memory {
    /// In `f64`, so that rounding never adds up over a long game.
    pub position: Wide,
    pub previous_position: Wide,
    pub rotation: Rotation,
    pub last_motion: Vector,
    pub gravity: Vector,
    pub dt: Real,
    /// The length of the step that the platform's motion was taken over.
    pub world_dt: Real,
    pub floor: Option<Surface>,
    pub wall: Option<Surface>,
    pub ceiling: Option<Surface>,
    pub crusher: Option<Surface>,
    pub platform: Option<Platform>,
    pub platform_velocity: Vector,
    pub platform_spin: AngVector,
    pub time_since_floor: Option<Real>,
    pub landing_speed: Option<Real>,
    pub stepped: Real,
    /// Whether the floor holds it by an edge alone.
    pub is_on_edge: bool,
    pub is_dropping: bool,
    /// Whether it has moved since it was built or teleported.
    pub has_moved: bool,
    pub census: Census,
}

impl Memory {
    pub fn at(position: Wide, rotation: Rotation, gravity: Vector) -> Self {
        Self { position, previous_position: position, rotation, gravity, ..Self::default() }
    }

    #[inline]
    pub fn pose(&self) -> Pose {
        Pose::from_parts(narrow(self.position), self.rotation)
    }

    #[inline]
    pub fn stand_on(&mut self, floor: Option<&WorldContact>, rules: &Rules<Wide>) {
        self.floor = floor.map(|floor| Surface::new(floor, support::tread(rules, floor)));
        self.is_on_edge = floor.is_some_and(|floor| !rules.is_floor(floor.normal));
    }

    #[inline]
    pub fn stance(&self) -> Stance {
        match self.floor {
            Some(_) if self.is_dropping => Stance::Air,
            Some(_) if self.is_on_edge => Stance::Edge,
            Some(_) => Stance::Floor,
            None => Stance::Air,
        }
    }
}

/// All that a character body remembers, as one plain value: save it for rollback or a saved game.
///
/// It holds no settings, filters or shape; the shape is in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct State {
    pub(super) velocity: Coordinates,
    pub(super) memory: Memory,
}

impl CharacterBody {
    /// A copy of all that the body remembers, `velocity` included.
    ///
    /// # Example
    #[doc = space::example!(character)]
    /// let saved = player.state();
    /// player.velocity.x = 3.0;
    /// player.move_and_slide(&mut world, dt)?;
    /// player.restore(&mut world, saved)?;
    /// assert_eq!((player.translation().x, player.velocity.x), (0.0, 0.0));
    /// # Ok::<(), rapier_slide::Error>(())
    /// ```
    #[doc(alias = "SaveState")]
    pub fn state(&self) -> State {
        State { velocity: self.velocity, memory: self.memory }
    }

    /// Goes back to a saved state. Restore the world first: replaying the same input then gives
    /// the same positions, bit for bit. The list of slide collisions is emptied.
    ///
    /// # Errors
    /// A presence body that is removed or not kinematic.
    #[doc(alias = "RestoreState")]
    pub fn restore<'w>(
        &mut self,
        world: impl Into<WorldMut<'w>>,
        state: State,
    ) -> Result<(), Error> {
        let mut world = world.into();
        // A world that was restored too is left untouched, down to its change flags.
        if *self.presence(world.bodies)?.next_position() != state.memory.pose() {
            world.list_new_colliders(Census::default());
            world.place(self.handle, state.memory.pose());
        }
        (self.velocity, self.memory) = (state.velocity, state.memory);
        self.bumps.clear();
        Ok(())
    }

    /// What the body remembers, unless the game has put its presence body somewhere else.
    pub(super) fn memory_at(&self, presence: &RigidBody) -> Result<Memory, Error> {
        let (pose, mut memory) = (presence.next_position(), self.memory);
        if *pose == memory.pose() {
            return Ok(memory);
        }
        error::finite("position", pose.translation.is_finite())?;
        memory.rotation = super::presence::checked_rotation(pose.rotation)?;
        // A round trip through an engine's transforms is not a teleport.
        let rounding =
            self.limits.skin / 100.0 + 4.0 * f64::from(Real::EPSILON) * memory.position.length();
        if widen(pose.translation).distance(memory.position) <= rounding {
            return Ok(memory);
        }
        Ok(Memory::at(
            self.space.project_point(widen(pose.translation)),
            memory.rotation,
            memory.gravity,
        ))
    }
}
