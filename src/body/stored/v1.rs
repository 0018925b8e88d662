//! Format version 1. Frozen: the names, types and order of these fields are what users have on disk.

use super::prelude::*;
use super::space::Coordinates;
use crate::version::Version;
use crate::{MotionMode, PlatformOnLeave};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings<V2, V3> {
    pub version: Version,
    pub up_direction: Coordinates,
    pub motion_mode: MotionMode,
    pub skin: Real,
    pub max_slides: u32,
    pub floor_max_angle: Real,
    pub floor_snap_length: Real,
    pub snap_extra_reach: Real,
    pub seam_snap_distance: Real,
    pub step_height: Real,
    pub floor_stop_on_slope: bool,
    pub floor_block_on_wall: bool,
    pub floor_constant_speed: bool,
    pub slide_on_ceiling: bool,
    pub wall_min_slide_angle: Real,
    pub wall_cancels_velocity: bool,
    pub body_mask: Group,
    pub collide_mask: Option<Group>,
    pub one_way_mask: Group,
    pub platform_floor_layers: Group,
    pub platform_wall_layers: Group,
    pub platform_on_leave: PlatformOnLeave,
    pub push_bodies: bool,
    pub mass: Real,
    pub max_push_force: Real,
    /// Not part of version 1: the room for the later ones.
    #[serde(default = "Option::default")]
    pub since_v2: Option<V2>,
    #[serde(default = "Option::default")]
    pub since_v3: Option<V3>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct State<V2, V3> {
    pub version: Version,
    pub velocity: Coordinates,
    pub memory: Memory,
    /// Not part of version 1: the room for the later ones.
    #[serde(default = "Option::default")]
    pub since_v2: Option<V2>,
    #[serde(default = "Option::default")]
    pub since_v3: Option<V3>,
}

#[derive(Serialize, Deserialize)]
pub struct Memory {
    pub position: [f64; 3],
    pub previous_position: [f64; 3],
    pub rotation: Rotation,
    pub last_motion: Vector,
    pub gravity: Vector,
    pub dt: Real,
    pub step_length: Real,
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
    pub is_perched: bool,
    pub is_dropping: bool,
    pub has_moved: bool,
    pub census: Census,
}

#[derive(Serialize, Deserialize)]
pub struct Surface {
    pub collider: ColliderHandle,
    pub normal: Vector,
}

#[derive(Serialize, Deserialize)]
pub struct Platform {
    pub surface: Surface,
    pub anchor: (Vector, Rotation),
    pub expected: Vector,
    pub weight: Real,
    pub sinking: Real,
}

/// A hint for finding new colliders, which is no longer read.
#[derive(Default, Serialize, Deserialize)]
pub struct Census {
    pub colliders: u32,
    pub unlisted: u32,
}
