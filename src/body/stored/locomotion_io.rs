//! Storing and loading [`Locomotion`].

use super::api::Locomotion;
use super::v2;
use crate::version::Version;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

impl Serialize for Locomotion {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let stored = v2::Locomotion {
            version: Version::CURRENT,
            top_speed: self.top_speed,
            floor_acceleration: self.floor_acceleration,
            air_acceleration: self.air_acceleration,
            jump_height: self.jump_height,
            early_release: self.early_release,
            coyote_time: self.coyote_time,
            jump_buffer: self.jump_buffer,
            max_fall_speed: self.max_fall_speed,
        };
        stored.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Locomotion {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = v2::Locomotion::deserialize(deserializer)?;
        let locomotion = Self {
            top_speed: stored.top_speed,
            floor_acceleration: stored.floor_acceleration,
            air_acceleration: stored.air_acceleration,
            jump_height: stored.jump_height,
            early_release: stored.early_release,
            coyote_time: stored.coyote_time,
            jump_buffer: stored.jump_buffer,
            max_fall_speed: stored.max_fall_speed,
        };
        locomotion.check().map(|()| locomotion).map_err(de::Error::custom)
    }
}
