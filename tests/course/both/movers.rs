//! The three controllers behind one interface. Lengths here are in world units.

use super::rapier::prelude::*;
use super::trial::{Controller, DT, MAX_SLOPE, SKIN, SNAP};

pub trait Mover {
    /// Moves by `velocity` for one tick; returns the new centre and whether it is on a floor.
    fn advance(&mut self, world: &mut PhysicsWorld, velocity: Vector) -> (Vector, bool);

    /// Follows a shift of the whole world.
    fn shift_origin(&mut self, _: &mut PhysicsWorld, _: Vector) {
        panic!("only a body rides a carrier");
    }
}

pub struct Spawn {
    pub shape: SharedShape,
    pub centre: Vector,
    pub step_height: Real,
    pub unit: Real,
    /// The body that the level is built on.
    pub carrier: Option<RigidBodyHandle>,
}

/// The same text serves Rapier's controller and the drop-in: only the import differs.
macro_rules! shape_mover {
    ($module:ident, $($control:ident)::+) => {
        mod $module {
            use super::*;
            use super::super::$($control)::+::{
                CharacterAutostep, CharacterLength::Absolute, KinematicCharacterController,
            };

            struct ShapeMover {
                controller: KinematicCharacterController,
                handle: RigidBodyHandle,
                shape: SharedShape,
            }

            pub fn spawn(world: &mut PhysicsWorld, spawn: Spawn) -> Box<dyn Mover> {
                let body = RigidBodyBuilder::kinematic_position_based().translation(spawn.centre);
                let (handle, _) = world.insert(body, ColliderBuilder::new(spawn.shape.clone()));
                let controller = KinematicCharacterController {
                    offset: Absolute(SKIN * spawn.unit),
                    snap_to_ground: Some(Absolute(SNAP * spawn.unit)),
                    autostep: (spawn.step_height > 0.0).then_some(CharacterAutostep {
                        max_height: Absolute(spawn.step_height),
                        min_width: Absolute(0.1 * spawn.unit),
                        include_dynamic_bodies: false,
                    }),
                    max_slope_climb_angle: MAX_SLOPE,
                    min_slope_slide_angle: MAX_SLOPE,
                    normal_nudge_factor: 1.0e-4 * spawn.unit,
                    ..Default::default()
                };
                Box::new(ShapeMover { controller, handle, shape: spawn.shape })
            }

            impl Mover for ShapeMover {
                fn advance(&mut self, world: &mut PhysicsWorld, velocity: Vector) -> (Vector, bool) {
                    let filter = QueryFilter::new().exclude_rigid_body(self.handle);
                    let queries = world.query_pipeline_with_filter(filter);
                    let pose = *world.bodies[self.handle].position();
                    let wanted = velocity * DT;
                    let moved =
                        self.controller.move_shape(DT, &queries, &*self.shape, &pose, wanted, |_| {});
                    let centre = pose.translation + moved.translation;
                    world.bodies[self.handle].set_next_kinematic_translation(centre);
                    (centre, moved.grounded)
                }
            }
        }
    };
}

shape_mover!(stock, rapier::control);
shape_mover!(dropin, project::control);

mod body {
    use super::super::CharacterBody;
    use super::*;

    pub fn spawn(world: &mut PhysicsWorld, spawn: Spawn) -> Box<dyn Mover> {
        let body = CharacterBody::builder(spawn.shape)
            .translation(spawn.centre)
            .skin(SKIN * spawn.unit)
            .floor_max_angle(MAX_SLOPE)
            .floor_snap_length(SNAP * spawn.unit)
            .step_height(spawn.step_height)
            .build(&mut *world);
        let mut body = body.expect("valid settings");
        // It may start in the air, so it is told its frame for the first move.
        spawn.carrier.inspect(|&carrier| body.attach_to(world, carrier).expect("a carrier"));
        Box::new(body)
    }

    impl Mover for CharacterBody {
        fn advance(&mut self, world: &mut PhysicsWorld, velocity: Vector) -> (Vector, bool) {
            self.velocity = velocity;
            self.move_and_slide(world, DT).expect("a valid move");
            self.detach();
            (self.translation(), self.is_on_floor())
        }

        fn shift_origin(&mut self, world: &mut PhysicsWorld, offset: Vector) {
            CharacterBody::shift_origin(self, world, offset).expect("a valid offset");
        }
    }
}

pub fn spawn(controller: Controller, world: &mut PhysicsWorld, spawn: Spawn) -> Box<dyn Mover> {
    match controller {
        Controller::Rapier => stock::spawn(world, spawn),
        Controller::DropIn => dropin::spawn(world, spawn),
        Controller::Body => body::spawn(world, spawn),
    }
}
