//! The whole of the player: copy this file.

use rapier_slide::{CharacterBody2D, Error, PlatformOnLeave};
use rapier2d::prelude::*;

/// The group of the one-way platforms.
pub const ONE_WAY: Group = Group::GROUP_2;

// In pixels and seconds.
pub const RUN_SPEED: f32 = 224.0;
pub const JUMP_SPEED: f32 = 400.0;
const ACCELERATION: f32 = 1800.0;
const WALL_SLIDE_SPEED: f32 = 120.0;
const COYOTE_TIME: f32 = 0.1;

#[derive(Clone, Copy, Default)]
pub struct Input {
    /// From -1 to 1.
    pub run: f32,
    pub jump: bool,
    pub drop: bool,
}

pub fn spawn(world: &mut PhysicsWorld, place: Vector) -> Result<CharacterBody2D, Error> {
    CharacterBody2D::builder(SharedShape::capsule_y(10.0, 11.0))
        .translation(place)
        .step_height(10.0)
        .one_way_mask(ONE_WAY)
        .wall_cancels_velocity(true)
        .platform_on_leave(PlatformOnLeave::KeepFrame)
        .build(world)
}

pub fn tick(
    player: &mut CharacterBody2D,
    world: &mut PhysicsWorld,
    input: Input,
    dt: f32,
) -> Result<(), Error> {
    player.velocity += player.get_gravity() * dt;
    player.velocity.x +=
        (input.run * RUN_SPEED - player.velocity.x).clamp(-ACCELERATION * dt, ACCELERATION * dt);

    let just_left_floor = player.get_time_since_floor().is_some_and(|time| time < COYOTE_TIME);
    if input.jump && just_left_floor && player.velocity.y <= 0.0 {
        player.velocity.y = JUMP_SPEED;
    } else if let Some(wall) = player.get_wall_normal().filter(|_| player.is_on_wall_only()) {
        player.velocity.y = player.velocity.y.max(-WALL_SLIDE_SPEED);
        if input.jump {
            player.velocity = Vector::new(wall.x * RUN_SPEED, JUMP_SPEED);
        }
    }
    if input.drop {
        player.drop_through();
    }
    player.move_and_slide(world, dt).map(drop)
}
