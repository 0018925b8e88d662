//! Keeping bodies that the step will not move from carrying anybody.

use super::bevy_rapier::prelude::*;
use super::clock::Clock;
use super::context::Context;
use super::drop_in::Orders;
use super::rapier::dynamics::RigidBodyVelocity;
use super::rapier::prelude::{self as raw, RigidBodyType};
use bevy::prelude::*;

/// The bodies that are changed until the step is made, each with its context.
#[derive(Resource, Default)]
pub struct Borrowed {
    stilled: Vec<(Entity, raw::RigidBodyHandle, RigidBodyVelocity<f32>)>,
}

/// Takes the velocity from bodies that the step will not move, so that they carry nobody.
pub fn still_what_stays(
    mut contexts: Query<Context>,
    mut borrowed: ResMut<Borrowed>,
    orders: Res<Orders>,
    clock: Clock,
) {
    for mut context in &mut contexts {
        let only_detects = context.config.simulation_mode == SimulationMode::CollisionOnly;
        if clock.coming(&context).steps == 0 || !only_detects && orders.is_empty() {
            continue;
        }
        let is_sent =
            |body: &raw::RigidBody| body.body_type() == RigidBodyType::KinematicPositionBased;
        // Every target has been set by now. The drop-in would guess that one is still to come.
        let stays = |(_, body): &(_, &raw::RigidBody)| {
            body.is_moving()
                && if is_sent(body) {
                    body.next_position() == body.position()
                } else {
                    only_detects
                }
        };
        let bodies = &context.bodies.bodies;
        let staying: Vec<_> = if only_detects {
            bodies.iter().filter(stays).map(|(handle, _)| handle).collect()
        } else {
            let awake = context.simulation.islands.active_bodies();
            let awake = awake.filter_map(|handle| Some((handle, bodies.get(handle)?)));
            awake.filter(stays).map(|(handle, _)| handle).collect()
        };
        for handle in staying {
            let body = &mut context.bodies.bodies[handle];
            if is_sent(body) {
                // Rapier ignores a velocity that is given to a position-based body.
                body.set_body_type(RigidBodyType::KinematicVelocityBased, false);
                body.set_vels(RigidBodyVelocity::zero(), false);
                body.set_body_type(RigidBodyType::KinematicPositionBased, false);
            } else {
                borrowed.stilled.push((context.entity, handle, *body.vels()));
                body.set_vels(RigidBodyVelocity::zero(), false);
            }
        }
    }
}

pub fn give_back(mut sets: Query<&mut RapierRigidBodySet>, mut borrowed: ResMut<Borrowed>) {
    for (context, handle, velocity) in borrowed.stilled.drain(..) {
        if let Ok(mut set) = sets.get_mut(context) {
            set.bodies.get_mut(handle).into_iter().for_each(|body| body.set_vels(velocity, false));
        }
    }
}
