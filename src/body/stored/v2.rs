//! Format version 2: what it adds to version 1, in one more field at the end of each record.

use super::prelude::*;
use super::space::Coordinates;
use crate::version::Version;
use serde::{Deserialize, Serialize};

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    pub max_closing_distance: Option<Real>,
    pub teleport_distance: Option<Real>,
    pub soft_crowd: bool,
    pub min_step_width: Option<Real>,
    pub steps_onto_one_ways: bool,
    pub floor_keeps_momentum: bool,
    pub stays_on_ledges: Option<Real>,
    pub corner_correction: Real,
    pub steps_in_air: bool,
    pub one_sided_meshes: bool,
    pub gravity: Option<Coordinates>,
}

/// A record of its own, which version 1 lacks.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Locomotion<V3> {
    pub version: Version,
    pub top_speed: Real,
    pub floor_acceleration: Real,
    pub air_acceleration: Real,
    pub jump_height: Real,
    pub early_release: Real,
    pub coyote_time: Real,
    pub jump_buffer: Real,
    pub max_fall_speed: Real,
    /// Not part of version 2: the room for the next.
    #[serde(default = "Option::default")]
    pub since_v3: Option<V3>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct State {
    pub origin: Option<Origin>,
    /// The rest of version 1's platform.
    pub platform: Option<Platform>,
    pub carry: Vector,
    pub inherited: Vector,
    pub last_velocity: Vector,
    pub unstepped: Option<(Vector, Real)>,
    pub own_dominance: Option<i8>,
    pub former_rotation: Option<Rotation>,
    pub stuck_in: Option<ColliderHandle>,
    pub dropped: Option<Dropped>,
    pub slip: Vector,
    /// The floor's point and subshape.
    pub foothold: Option<(Vector, u32)>,
    pub momentum: Vector,
    pub lift: Real,
    pub walked_off: Option<Real>,
    pub jump: Jump,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Jump {
    pub was_held: bool,
    pub waiting: Option<Real>,
    pub is_spent: bool,
    pub can_shorten: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Dropped {
    pub collider: ColliderHandle,
    pub point: Vector,
    pub normal: Vector,
    pub rise: Real,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Origin {
    pub handle: RigidBodyHandle,
    /// A planar body's origin, x axis and y axis. From version 3 on, also the normal that a 3D body keeps to, and zeros.
    pub plane: Option<[[f64; 3]; 3]>,
    pub owns_groups: bool,
    pub sensor_events: bool,
    pub solid_events: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Platform {
    /// Stands in for the collider.
    pub body: Option<RigidBodyHandle>,
    pub grip: Grip,
    pub has_anchor: bool,
    pub offset: Option<(Vector, Rotation)>,
    pub velocity: Vector,
    pub still_for: Real,
    pub foot: Option<[Vector; 2]>,
}

#[derive(Serialize, Deserialize)]
pub enum Grip {
    Held,
    Attached,
    Left,
}
