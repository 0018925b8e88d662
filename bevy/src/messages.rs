//! What happens to characters. Each message is sent once, however many ticks or frames follow.
//!
//! Each is also an event for the observers of its character.

use bevy::prelude::*;

/// A character has come onto a floor, from the air or by being spawned.
#[derive(Message, EntityEvent, Reflect, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Landed {
    /// Who.
    #[event_target]
    pub character: Entity,
    /// The collider that it stands on.
    pub floor: Entity,
    /// How fast it met that, in world units per second.
    pub speed: f32,
}

/// A character has jumped or fallen off its floor.
#[derive(Message, EntityEvent, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LeftFloor {
    /// Who.
    #[event_target]
    pub character: Entity,
    /// The collider that it stood on.
    pub floor: Entity,
}

/// `Locomotion` has begun a jump.
#[derive(Message, EntityEvent, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Jumped {
    /// Who.
    #[event_target]
    pub character: Entity,
}

/// A character has been caught inside something, with no way out.
#[derive(Message, EntityEvent, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Crushed {
    /// Who.
    #[event_target]
    pub character: Entity,
    /// The collider that crushes it: the moving one, if any moves.
    pub by: Entity,
}

/// A character has reached a sensor. Even a thin one that is crossed within a tick counts.
#[derive(Message, EntityEvent, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct EnteredSensor {
    /// Who.
    #[event_target]
    pub character: Entity,
    /// The sensor's collider.
    pub sensor: Entity,
}

/// A character has been clear of a sensor for a whole tick, or the sensor is gone. So has one that
/// is despawned, or begins to wait.
#[derive(Message, EntityEvent, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LeftSensor {
    /// Who.
    #[event_target]
    pub character: Entity,
    /// The sensor's collider.
    pub sensor: Entity,
}

/// The shape that a character asked for has no room. The request waits until it has.
#[derive(Message, EntityEvent, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ShapeRefused {
    /// Who.
    #[event_target]
    pub character: Entity,
}

/// Sends a message, and triggers the observers of its character.
pub fn send<M: Message + EntityEvent + Copy>(commands: &mut Commands, message: M)
where
    for<'a> M::Trigger<'a>: Default,
{
    commands.write_message(message);
    commands.trigger(message);
}
