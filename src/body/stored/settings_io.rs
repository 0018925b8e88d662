//! Storing and loading [`Settings`].

use super::config::Config;
use super::settings::Settings;
use super::space::Space;
use super::{v1, v2};
use crate::version::{self, Version};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

impl Serialize for Settings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let stored = v1::Settings {
            version: Version::CURRENT,
            up_direction: self.up_direction,
            motion_mode: self.motion_mode,
            skin: self.skin,
            max_slides: self.max_slides,
            floor_max_angle: self.floor_max_angle,
            floor_snap_length: self.floor_snap_length,
            snap_extra_reach: self.snap_extra_reach,
            seam_snap_distance: self.seam_snap_distance,
            step_height: self.step_height,
            floor_stop_on_slope: self.floor_stop_on_slope,
            floor_block_on_wall: self.floor_block_on_wall,
            floor_constant_speed: self.floor_constant_speed,
            slide_on_ceiling: self.slide_on_ceiling,
            wall_min_slide_angle: self.wall_min_slide_angle,
            wall_cancels_velocity: self.wall_cancels_velocity,
            body_mask: self.body_mask,
            collide_mask: self.collide_mask,
            one_way_mask: self.one_way_mask,
            platform_floor_layers: self.platform_floor_layers,
            platform_wall_layers: self.platform_wall_layers,
            platform_on_leave: self.platform_on_leave,
            push_bodies: self.push_bodies,
            mass: self.mass,
            max_push_force: self.max_push_force,
            since_v2: Some(v2::Settings {
                max_closing_distance: self.max_closing_distance,
                teleport_distance: self.teleport_distance,
                soft_crowd: self.soft_crowd,
                min_step_width: self.min_step_width,
                steps_onto_one_ways: self.steps_onto_one_ways,
                floor_keeps_momentum: self.floor_keeps_momentum,
                stays_on_ledges: self.stays_on_ledges,
                corner_correction: self.corner_correction,
                steps_in_air: self.steps_in_air,
                one_sided_meshes: self.one_sided_meshes,
                gravity: self.gravity,
            }),
        };
        stored.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Settings {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored: v1::Settings<v2::Settings> = version::deserialize(deserializer)?;
        let added = stored.version.added_in(2, stored.since_v2)?;
        let settings = Self {
            up_direction: stored.up_direction,
            motion_mode: stored.motion_mode,
            skin: stored.skin,
            max_slides: stored.max_slides,
            floor_max_angle: stored.floor_max_angle,
            floor_snap_length: stored.floor_snap_length,
            snap_extra_reach: stored.snap_extra_reach,
            seam_snap_distance: stored.seam_snap_distance,
            step_height: stored.step_height,
            floor_stop_on_slope: stored.floor_stop_on_slope,
            floor_block_on_wall: stored.floor_block_on_wall,
            floor_constant_speed: stored.floor_constant_speed,
            slide_on_ceiling: stored.slide_on_ceiling,
            wall_min_slide_angle: stored.wall_min_slide_angle,
            wall_cancels_velocity: stored.wall_cancels_velocity,
            body_mask: stored.body_mask,
            collide_mask: stored.collide_mask,
            one_way_mask: stored.one_way_mask,
            platform_floor_layers: stored.platform_floor_layers,
            platform_wall_layers: stored.platform_wall_layers,
            platform_on_leave: stored.platform_on_leave,
            push_bodies: stored.push_bodies,
            mass: stored.mass,
            max_push_force: stored.max_push_force,
            max_closing_distance: added.max_closing_distance,
            teleport_distance: added.teleport_distance,
            soft_crowd: added.soft_crowd,
            min_step_width: added.min_step_width,
            steps_onto_one_ways: added.steps_onto_one_ways,
            floor_keeps_momentum: added.floor_keeps_momentum,
            stays_on_ledges: added.stays_on_ledges,
            corner_correction: added.corner_correction,
            steps_in_air: added.steps_in_air,
            one_sided_meshes: added.one_sided_meshes,
            gravity: added.gravity,
        };
        Config::new(settings, Space::default()).map_err(de::Error::custom)?;
        Ok(settings)
    }
}
