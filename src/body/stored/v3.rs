//! Format version 3: what it adds to version 2, in one more field at the end of each record.

use super::prelude::*;
use super::space::Coordinates;
use serde::{Deserialize, Serialize};

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    pub shoved_by_heavy_bodies: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Locomotion {
    pub follows_length_unit: bool,
    pub floor_braking: Option<Real>,
    pub air_braking: Option<Real>,
    pub turn_speed: Option<Real>,
    pub air_jumps: u32,
    pub fall_gravity_scale: Real,
    pub wall_slide_speed: Option<Real>,
    pub wall_jump_speed: Option<Real>,
    pub wall_jump_time: Real,
    pub dash_speed: Real,
    pub dash_time: Real,
    pub dash_cooldown: Real,
    pub air_dashes: u32,
    pub crouch_speed: Real,
    pub climb_speed: Real,
    pub swim_speed: Real,
    pub swim_acceleration: Real,
    pub float_depth: Real,
    pub swim_jump_height: Real,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct State {
    pub is_on_one_way: bool,
    pub struck_by: [Option<ColliderHandle>; 4],
    /// Its horizontal velocity, and the upward speed that the next move will take.
    pub launch: Option<(Vector, Option<Real>)>,
    pub displacement: Vector,
    pub turned_from: Option<Rotation>,
    pub stair_lag: [Real; 2],
    pub undriven_for: Option<Real>,
    pub moves: Moves,
}

/// What `Locomotion` remembers, apart from what version 2 has of the jump.
#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Moves {
    pub jump_asked: Option<Real>,
    pub air_jumps_made: u32,
    pub jump_rise: Option<Real>,
    pub jump_climb: Real,
    pub jump_added: Real,
    pub is_jump_unheld: bool,
    pub jump_slope: Option<Coordinates>,
    pub wall_normal: Option<Coordinates>,
    pub since_wall: Real,
    pub is_wall_sliding: bool,
    pub unsteered_for: Real,
    pub dash_direction: Option<Coordinates>,
    pub dash_left: Real,
    pub dash_cooldown: Real,
    pub air_dashes_made: u32,
    pub is_crouching: bool,
    pub is_climbing: bool,
    pub onto_ledge: Option<Coordinates>,
    pub off_ladder_for: Real,
    pub is_swimming: bool,
    pub is_leaping: bool,
    pub facing: Option<Coordinates>,
}
