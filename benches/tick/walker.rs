//! A character under either controller, with snapping and stepping on.

use rapier_slide::CharacterBody3D;
use rapier3d::control::CharacterLength::Absolute;
use rapier3d::control::{CharacterAutostep, KinematicCharacterController};
use rapier3d::prelude::*;

const DT: f32 = 1.0 / 60.0;
const GRAVITY: f32 = 20.0;
const SKIN: f32 = 0.02;
const STEP: f32 = 0.3;

#[derive(Clone, Copy, Debug)]
pub enum Controller {
    Rapier,
    Body,
}

enum Mover {
    Rapier(RigidBodyHandle, SharedShape),
    Body(Box<CharacterBody3D>),
}

pub struct Walker {
    mover: Mover,
    /// Whether other characters block it.
    is_solid: bool,
    pub is_grounded: bool,
    rise: f32,
    pub at: Vector,
}

impl Walker {
    pub fn new(
        world: &mut PhysicsWorld,
        controller: Controller,
        shape: &SharedShape,
        sole: Vector,
        is_solid: bool,
    ) -> Self {
        let at = sole + Vector::Y * (SKIN - shape.compute_local_aabb().mins.y);
        let mover = match controller {
            Controller::Rapier => {
                let body = RigidBodyBuilder::kinematic_position_based().translation(at);
                Mover::Rapier(
                    world.insert(body, ColliderBuilder::new(shape.clone())).0,
                    shape.clone(),
                )
            }
            Controller::Body => {
                let builder = CharacterBody3D::builder(shape.clone()).translation(at);
                let builder = if is_solid { builder.collide_mask(Group::ALL) } else { builder };
                let body = builder.floor_snap_length(STEP).step_height(STEP).build(world);
                Mover::Body(Box::new(body.expect("valid settings")))
            }
        };
        Self { mover, is_solid, is_grounded: false, rise: 0.0, at }
    }

    /// One move under gravity, at the level velocity `run`.
    pub fn advance(&mut self, world: &mut PhysicsWorld, run: Vector) {
        self.rise = if self.is_grounded { 0.0 } else { self.rise } - GRAVITY * DT;
        let velocity = run.with_y(self.rise);
        match &mut self.mover {
            Mover::Body(body) => {
                body.velocity = velocity;
                body.move_and_slide(world, DT).expect("a valid move");
                self.at = body.translation();
                self.is_grounded = body.is_on_floor();
            }
            Mover::Rapier(handle, shape) => {
                let controller = KinematicCharacterController {
                    offset: Absolute(SKIN),
                    snap_to_ground: Some(Absolute(STEP)),
                    autostep: Some(CharacterAutostep {
                        max_height: Absolute(STEP),
                        min_width: Absolute(0.1),
                        include_dynamic_bodies: false,
                    }),
                    ..Default::default()
                };
                let filter = if self.is_solid {
                    QueryFilter::new().exclude_rigid_body(*handle)
                } else {
                    QueryFilter::only_fixed()
                };
                let (queries, pose) =
                    (world.query_pipeline_with_filter(filter), Pose::from_translation(self.at));
                let moved =
                    controller.move_shape(DT, &queries, &**shape, &pose, velocity * DT, |_| {});
                self.at += moved.translation;
                self.is_grounded = moved.grounded;
                world.bodies[*handle].set_next_kinematic_translation(self.at);
            }
        }
    }
}
