//! Storing and loading [`Settings`] and [`Locomotion`].

use super::config::Config;
use super::locomotion::Locomotion;
use super::settings::Settings;
use super::space::Space;
use super::{v1, v2, v3};
use crate::version::{self, Version};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// Stores the settings that each format version added, under their own names.
macro_rules! store_settings {
    (v1: $($first:ident)+; v2: $($second:ident)+; v3: $($third:ident)+;) => {
        impl Serialize for Settings {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let since_v2 = Some(v2::Settings { $($second: self.$second,)+ });
                let since_v3 = Some(v3::Settings { $($third: self.$third,)+ });
                v1::Settings { version: Version::CURRENT, $($first: self.$first,)+ since_v2, since_v3 }
                    .serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for Settings {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let stored: v1::Settings<v2::Settings, v3::Settings> = version::deserialize(deserializer)?;
                let second = stored.version.added_in(2, stored.since_v2)?.unwrap_or_default();
                let third = stored.version.added_in(3, stored.since_v3)?.unwrap_or_default();
                let settings = Self { $($first: stored.$first,)+ $($second: second.$second,)+ $($third: third.$third,)+ };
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
    v3: shoved_by_heavy_bodies;
}

macro_rules! store_locomotion {
    (v2: $($second:ident)+; v3: $($third:ident)+;) => {
        impl Serialize for Locomotion {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let since_v3 = Some(v3::Locomotion { $($third: self.$third,)+ });
                v2::Locomotion { version: Version::CURRENT, $($second: self.$second,)+ since_v3 }
                    .serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for Locomotion {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let stored: v2::Locomotion<v3::Locomotion> = version::deserialize(deserializer)?;
                let later = match stored.version.added_in(3, stored.since_v3)? {
                    Some(third) => Self { $($third: third.$third,)+ ..Self::default() },
                    // The speeds that it lacks are to its run as their defaults are.
                    None => {
                        let later = Self::scaled(stored.top_speed / Self::default().top_speed);
                        Self { follows_length_unit: false, ..later }
                    }
                };
                let locomotion = Self { $($second: stored.$second,)+ ..later };
                locomotion.check().map(|()| locomotion).map_err(de::Error::custom)
            }
        }
    };
}

store_locomotion! {
    v2: top_speed floor_acceleration air_acceleration jump_height early_release coyote_time jump_buffer
        max_fall_speed;
    v3: follows_length_unit floor_braking air_braking turn_speed air_jumps fall_gravity_scale
        wall_slide_speed wall_jump_speed wall_jump_time dash_speed dash_time dash_cooldown air_dashes
        crouch_speed climb_speed swim_speed swim_acceleration float_depth swim_jump_height;
}
