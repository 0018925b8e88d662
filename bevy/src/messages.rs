//! What happens to characters. Each message is sent once, however many ticks or frames follow.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

/// A character has come onto a floor, from the air or by being spawned.
#[derive(Message, Reflect, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Landed {
    /// Who.
    pub character: Entity,
    /// The collider that it stands on.
    pub floor: Entity,
    /// How fast it met that, in world units per second.
    pub speed: f32,
}

/// A character has jumped or fallen off its floor.
#[derive(Message, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LeftFloor {
    /// Who.
    pub character: Entity,
    /// The collider that it stood on.
    pub floor: Entity,
}

/// `Locomotion` has begun a jump.
#[derive(Message, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Jumped {
    /// Who.
    pub character: Entity,
}

/// A character has been caught inside something, with no way out.
#[derive(Message, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Crushed {
    /// Who.
    pub character: Entity,
    /// The collider that crushes it: the moving one, if any moves.
    pub by: Entity,
}

/// A character has reached a sensor. Even a thin one that is crossed within a tick counts.
#[derive(Message, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct EnteredSensor {
    /// Who.
    pub character: Entity,
    /// The sensor's collider.
    pub sensor: Entity,
}

/// A character has been clear of a sensor for a whole tick, or the sensor is gone.
#[derive(Message, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LeftSensor {
    /// Who.
    pub character: Entity,
    /// The sensor's collider.
    pub sensor: Entity,
}

/// The shape that a character asked for has no room. The request waits until it has.
#[derive(Message, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ShapeRefused {
    /// Who.
    pub character: Entity,
}

/// The messages of a move.
#[derive(SystemParam)]
pub struct Outbox<'w> {
    pub landed: MessageWriter<'w, Landed>,
    pub left_floor: MessageWriter<'w, LeftFloor>,
    pub jumped: MessageWriter<'w, Jumped>,
    pub crushed: MessageWriter<'w, Crushed>,
    pub entered_sensor: MessageWriter<'w, EnteredSensor>,
    pub left_sensor: MessageWriter<'w, LeftSensor>,
}
