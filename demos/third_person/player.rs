//! The whole of the player and the crowd: copy this file.

use rapier_slide::{CharacterBody3D, CrowdError, Error, dim3::Locomotion};
use rapier3d::prelude::*;

#[derive(Clone, Copy, Default)]
pub struct Input {
    /// Level, and no longer than 1.
    pub run: Vector,
    /// Whether the button is down.
    pub jump: bool,
    pub crouch: bool,
    pub dash: bool,
}

/// Standing, and crouching.
fn figures() -> [SharedShape; 2] {
    [0.5, 0.1].map(|half_height| SharedShape::capsule_y(half_height, 0.4))
}

/// A character that takes stairs, and that other characters block.
pub fn character(world: &mut PhysicsWorld, place: Vector) -> Result<CharacterBody3D, Error> {
    let builder = CharacterBody3D::builder(figures()[0].clone()).translation(place);
    builder.step_height(0.3).collide_mask(Group::ALL).build(world)
}

pub fn gait() -> Locomotion {
    let mut gait = Locomotion::default();
    (gait.air_jumps, gait.turn_speed) = (1, Some(12.0));
    gait
}

pub fn tick(
    player: &mut CharacterBody3D,
    world: &mut PhysicsWorld,
    input: Input,
    dt: f32,
) -> Result<(), Error> {
    if input.dash {
        gait().dash(player, input.run)?;
    }
    gait().crouch(player, &mut *world, &figures(), input.crouch)?;
    gait().drive_in(player, &mut *world, input.run, input.jump, dt)?;
    player.move_and_slide(world, dt).map(drop)
}

/// Has a crowd mill around `center`.
pub fn mill(
    crowd: &mut [CharacterBody3D],
    world: &mut PhysicsWorld,
    center: Vector,
    dt: f32,
) -> Result<(), CrowdError> {
    for body in crowd.iter_mut() {
        let inward = (center - body.translation()).with_y(0.0);
        let stroll =
            (inward.cross(Vector::Y) + inward * (inward.length() - 2.0)).clamp_length_max(1.5);
        body.velocity = stroll.with_y(body.velocity.y) + body.get_gravity() * dt;
    }
    CharacterBody3D::move_and_slide_all(crowd, world, dt)
}
