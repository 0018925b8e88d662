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
}

fn figure(crouching: bool) -> SharedShape {
    SharedShape::capsule_y(if crouching { 0.1 } else { 0.5 }, 0.4)
}

/// A character that takes stairs, and that other characters block.
pub fn character(world: &mut PhysicsWorld, place: Vector) -> Result<CharacterBody3D, Error> {
    let builder = CharacterBody3D::builder(figure(false)).translation(place);
    builder.step_height(0.3).collide_mask(Group::ALL).build(world)
}

pub struct Player {
    pub body: CharacterBody3D,
    /// Which way the model looks, in radians about +Y from +Z.
    pub heading: f32,
    pub is_crouching: bool,
}

impl Player {
    pub fn tick(&mut self, world: &mut PhysicsWorld, input: Input, dt: f32) -> Result<(), Error> {
        if input.crouch != self.is_crouching {
            match self.body.set_shape(&mut *world, figure(input.crouch)) {
                Ok(()) => self.is_crouching = input.crouch,
                Err(Error::NoRoom) => {}
                Err(error) => return Err(error),
            }
        }
        let (body, run) = (&mut self.body, input.run * if self.is_crouching { 0.5 } else { 1.0 });
        Locomotion::default().drive(body, run, input.jump, dt)?;
        body.move_and_slide(world, dt)?;

        self.heading = if run == Vector::ZERO {
            self.heading + body.get_platform_turn()
        } else {
            run.x.atan2(run.z)
        };
        Ok(())
    }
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
