//! Storing and loading [`State`].

use super::super::dim::narrow;
use super::super::glue::Census;
use super::super::presence::checked_rotation;
use super::super::state::{Memory, Platform, State, Surface};
use super::v1;
use crate::error::{self, Error};
use crate::slide::vector::Maths;
use crate::version::Version;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

impl Serialize for State {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let memory = &self.memory;
        let memory = v1::Memory {
            position: memory.position.into(),
            previous_position: memory.previous_position.into(),
            floor: memory.floor.map(Into::into),
            wall: memory.wall.map(Into::into),
            ceiling: memory.ceiling.map(Into::into),
            crusher: memory.crusher.map(Into::into),
            platform: memory.platform.map(Into::into),
            rotation: memory.rotation,
            last_motion: memory.last_motion,
            gravity: memory.gravity,
            dt: memory.dt,
            step_length: memory.world_dt,
            platform_velocity: memory.platform_velocity,
            platform_spin: memory.platform_spin,
            time_since_floor: memory.time_since_floor,
            landing_speed: memory.landing_speed,
            stepped: memory.stepped,
            is_perched: memory.is_on_edge,
            is_dropping: memory.is_dropping,
            has_moved: memory.has_moved,
            census: v1::Census {
                colliders: memory.census.colliders,
                unlisted: memory.census.unlisted,
            },
        };
        v1::State { version: Version, velocity: self.velocity, memory }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for State {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let v1::State { velocity, memory, .. } = v1::State::deserialize(deserializer)?;
        let memory = Memory {
            position: memory.position.into(),
            previous_position: memory.previous_position.into(),
            floor: memory.floor.map(Into::into),
            wall: memory.wall.map(Into::into),
            ceiling: memory.ceiling.map(Into::into),
            crusher: memory.crusher.map(Into::into),
            platform: memory.platform.map(Into::into),
            rotation: memory.rotation,
            last_motion: memory.last_motion,
            gravity: memory.gravity,
            dt: memory.dt,
            world_dt: memory.step_length,
            platform_velocity: memory.platform_velocity,
            platform_spin: memory.platform_spin,
            time_since_floor: memory.time_since_floor,
            landing_speed: memory.landing_speed,
            stepped: memory.stepped,
            is_on_edge: memory.is_perched,
            is_dropping: memory.is_dropping,
            has_moved: memory.has_moved,
            census: Census { colliders: memory.census.colliders, unlisted: memory.census.unlisted },
        };
        check(&memory).map_err(D::Error::custom)?;
        Ok(Self { velocity: velocity.checked("velocity").map_err(D::Error::custom)?, memory })
    }
}

impl From<Surface> for v1::Surface {
    fn from(Surface { collider, normal }: Surface) -> Self {
        Self { collider, normal }
    }
}

impl From<v1::Surface> for Surface {
    fn from(v1::Surface { collider, normal }: v1::Surface) -> Self {
        Self { collider, normal }
    }
}

impl From<Platform> for v1::Platform {
    fn from(Platform { surface, anchor, expected, weight, sinking }: Platform) -> Self {
        Self { surface: surface.into(), anchor, expected, weight, sinking }
    }
}

impl From<v1::Platform> for Platform {
    fn from(v1::Platform { surface, anchor, expected, weight, sinking }: v1::Platform) -> Self {
        Self { surface: surface.into(), anchor, expected, weight, sinking }
    }
}

fn check(m: &Memory) -> Result<(), Error> {
    for (name, point) in [("position", m.position), ("previous_position", m.previous_position)] {
        narrow(point).checked(name)?;
    }
    checked_rotation(m.rotation)?;
    for (name, vector) in [
        ("last_motion", m.last_motion),
        ("gravity", m.gravity),
        ("platform_velocity", m.platform_velocity),
    ] {
        vector.checked(name)?;
    }
    error::finite("platform_spin", m.platform_spin.is_finite())?;
    for surface in
        [m.floor, m.wall, m.ceiling, m.crusher, m.platform.map(|p| p.surface)].iter().flatten()
    {
        surface.normal.checked_direction("normal")?;
    }
    if let Some(platform) = m.platform {
        let sum = platform.weight + platform.sinking;
        error::finite(
            "platform",
            platform.anchor.0.is_finite() && platform.expected.is_finite() && sum.is_finite(),
        )?;
        checked_rotation(platform.anchor.1)?;
    }
    error::finite("stepped", m.stepped.is_finite())?;
    for (name, value) in [
        ("dt", Some(m.dt)),
        ("step_length", Some(m.world_dt)),
        ("time_since_floor", m.time_since_floor),
        ("landing_speed", m.landing_speed),
    ] {
        error::not_negative(name, value.unwrap_or(0.0).into())?;
    }
    Ok(())
}
