//! The whole of the player: copy this file.

use rapier_slide::{CharacterBody2D, Error, dim2::Locomotion};
use rapier2d::prelude::*;

/// The group of the one-way platforms.
pub const ONE_WAY: Group = Group::GROUP_2;

// In pixels and seconds.
pub const RUN_SPEED: f32 = 224.0;
pub const JUMP_SPEED: f32 = 400.0;

#[derive(Clone, Copy, Default)]
pub struct Input {
    /// From -1 to 1.
    pub run: f32,
    /// Whether the button went down since the last tick, and whether it is down.
    pub jump: bool,
    pub holds_jump: bool,
    pub drop: bool,
}

pub fn spawn(world: &mut PhysicsWorld, place: Vector) -> Result<CharacterBody2D, Error> {
    let builder = CharacterBody2D::builder(SharedShape::capsule_y(10.0, 11.0)).translation(place);
    builder.step_height(10.0).one_way_mask(ONE_WAY).wall_cancels_velocity(true).build(world)
}

/// Sets the velocity for the next move.
pub fn steer(player: &mut CharacterBody2D, input: Input, dt: f32) -> Result<(), Error> {
    let mut gait = Locomotion::scaled(32.0);
    gait.top_speed = RUN_SPEED;
    gait.air_acceleration = gait.floor_acceleration;
    gait.jump_height = 86.0;
    let has_jumped =
        gait.drive(player, Vector::X * input.run, input.jump || input.holds_jump, dt)?;
    if let Some(wall) = player.get_wall_normal().filter(|_| player.is_on_wall_only() && !has_jumped)
    {
        let slide = player.velocity.with_y(player.velocity.y.max(-120.0));
        player.velocity =
            if input.jump { Vector::new(wall.x * RUN_SPEED, JUMP_SPEED) } else { slide };
    }
    if input.drop {
        player.drop_through();
    }
    Ok(())
}
