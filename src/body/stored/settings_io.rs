//! Storing and loading [`Settings`] and [`Locomotion`].

use super::api::Locomotion;
use super::config::Config;
use super::settings::Settings;
use super::space::Space;
use super::{v1, v2};
use crate::version::{self, Version};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// Stores the settings that each format version added, under their own names.
macro_rules! store_settings {
    (v1: $($first:ident)+; v2: $($second:ident)+;) => {
        impl Serialize for Settings {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let since_v2 = Some(v2::Settings { $($second: self.$second,)+ });
                v1::Settings { version: Version::CURRENT, $($first: self.$first,)+ since_v2 }
                    .serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for Settings {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let stored: v1::Settings<v2::Settings> = version::deserialize(deserializer)?;
                let added = stored.version.added_in(2, stored.since_v2)?;
                let settings = Self { $($first: stored.$first,)+ $($second: added.$second,)+ };
                Config::new(settings, Space::default()).map(|_| settings).map_err(de::Error::custom)
            }
        }
    };
}

store_settings! {
    v1: up_direction motion_mode skin max_slides floor_max_angle floor_snap_length snap_extra_reach
        seam_snap_distance step_height floor_stop_on_slope floor_block_on_wall floor_constant_speed
        slide_on_ceiling wall_min_slide_angle wall_cancels_velocity body_mask collide_mask
        one_way_mask platform_floor_layers platform_wall_layers platform_on_leave push_bodies mass
        max_push_force;
    v2: max_closing_distance teleport_distance soft_crowd min_step_width steps_onto_one_ways
        floor_keeps_momentum stays_on_ledges corner_correction steps_in_air one_sided_meshes gravity;
}

macro_rules! store_locomotion {
    ($($field:ident)+) => {
        impl Serialize for Locomotion {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                v2::Locomotion { version: Version::CURRENT, $($field: self.$field,)+ }
                    .serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for Locomotion {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let stored = v2::Locomotion::deserialize(deserializer)?;
                let locomotion = Self { $($field: stored.$field,)+ };
                locomotion.check().map(|()| locomotion).map_err(de::Error::custom)
            }
        }
    };
}

store_locomotion! {
    top_speed floor_acceleration air_acceleration jump_height early_release coyote_time jump_buffer
    max_fall_speed
}
