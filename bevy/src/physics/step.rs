//! Making bevy_rapier's steps do what the moves took them to do.

use super::bevy_rapier::prelude::*;
use super::clock::Clock;
use super::context::Context;
use super::drop_in::Orders;
use super::placement::Placements;
use super::rapier::dynamics::{RigidBodyPosition, RigidBodyVelocity};
use super::rapier::prelude::{self as raw, RigidBodyType};
use bevy::prelude::*;

/// The bodies that are changed until the step is made, each with its context.
#[derive(Resource, Default)]
pub struct Borrowed {
    spread: Vec<(Entity, raw::RigidBodyHandle, raw::Pose)>,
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

/// Spreads each move over all the steps of the run. A position-based body would make it in the first,
/// and so strike the crate that it follows.
pub fn spread(
    mut contexts: Query<Context>,
    mut borrowed: ResMut<Borrowed>,
    placements: Res<Placements>,
    clock: Clock,
) {
    for mut context in &mut contexts {
        let run = clock.coming(&context);
        if run.steps < 2 || context.config.simulation_mode == SimulationMode::CollisionOnly {
            continue;
        }
        let moved = placements.0.values().filter(|placement| {
            placement.is_held && !placement.is_teleported && placement.context == context.entity
        });
        let mut handles: Vec<_> = moved.filter_map(|placement| placement.body).collect();
        // The order in which bodies are changed reaches the solver.
        handles.sort_unstable_by_key(|handle| handle.into_raw_parts());
        for handle in handles {
            let Some(body) = context.bodies.bodies.get(handle) else { continue };
            let way = RigidBodyPosition {
                position: *body.position(),
                next_position: *body.next_position(),
            };
            if way.position == way.next_position
                || body.body_type() != RigidBodyType::KinematicPositionBased
            {
                continue;
            }
            let body = &mut context.bodies.bodies[handle];
            body.set_body_type(RigidBodyType::KinematicVelocityBased, true);
            body.set_vels(
                way.interpolate_velocity(run.params.inv_dt(), body.local_center_of_mass()),
                true,
            );
            borrowed.spread.push((context.entity, handle, way.next_position));
        }
    }
}

pub fn give_back(mut sets: Query<&mut RapierRigidBodySet>, mut borrowed: ResMut<Borrowed>) {
    let mut change = |context, handle, change: &dyn Fn(&mut raw::RigidBody)| {
        if let Ok(mut set) = sets.get_mut(context) {
            set.bodies.get_mut(handle).map(change);
        }
    };
    for (context, handle, target) in borrowed.spread.drain(..) {
        change(context, handle, &|body| {
            body.set_body_type(RigidBodyType::KinematicPositionBased, false);
            body.set_position(target, false);
        });
    }
    for (context, handle, velocity) in borrowed.stilled.drain(..) {
        change(context, handle, &|body| body.set_vels(velocity, false));
    }
}
