//! The whole of the player: copy this file.

use rapier_slide::{CharacterBody2D, Error, dim2::Locomotion};
use rapier2d::prelude::*;

/// The group of the one-way platforms.
pub const ONE_WAY: Group = Group::GROUP_2;

#[derive(Clone, Copy, Default)]
pub struct Input {
    /// Up and down climb and swim. Down and jump drops through a one-way.
    pub wish: Vector,
    pub jump: bool,
    pub dash: bool,
}

/// In pixels and seconds.
pub fn gait() -> Locomotion {
    let mut gait = Locomotion::default();
    (gait.top_speed, gait.air_acceleration) = (224.0, 1600.0);
    (gait.jump_height, gait.air_jumps) = (86.0, 1);
    (gait.wall_slide_speed, gait.wall_jump_speed) = (Some(120.0), Some(224.0));
    gait
}

pub fn spawn(world: &mut PhysicsWorld, place: Vector) -> Result<CharacterBody2D, Error> {
    let builder = CharacterBody2D::builder(SharedShape::capsule_y(10.0, 11.0)).translation(place);
    builder.step_height(10.0).one_way_mask(ONE_WAY).build(world)
}

pub fn tick(
    player: &mut CharacterBody2D,
    world: &mut PhysicsWorld,
    input: Input,
    dt: f32,
) -> Result<(), Error> {
    if input.dash {
        gait().dash(player, input.wish)?;
    }
    gait().drive_in(player, &mut *world, input.wish, input.jump, dt)?;
    player.move_and_slide(world, dt).map(drop)
}
