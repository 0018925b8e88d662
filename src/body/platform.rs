//! Riding platforms and conveyor belts.

use super::CharacterBody;
use super::dim::{self, narrow, widen, widen_pose};
use super::geometry::Wide;
use super::glue::{Ride, Scene, moving_bodies};
use super::rapier::prelude::*;
use super::state::{Memory, Platform, Surface};
use super::tick::Tick;
use crate::PlatformOnLeave;
use crate::slide::vector::Maths;

/// What the platform of the last move did in this one.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Carried {
    pub is_riding: bool,
    /// Its rigid body, even if that was teleported.
    body: Option<RigidBodyHandle>,
    /// How far it went, at the character.
    went: Wide,
    velocity: Wide,
    spin: AngVector,
    /// How far a platform may jump in one step and still be ridden.
    pub longest_jump: f64,
}

/// The angular velocity of a turn from one pose to another in one step.
fn spin_between(from: &Pose, to: &Pose, tick: &Tick) -> AngVector {
    if from.rotation == to.rotation {
        return AngVector::default();
    }
    dim::turn_between(from.rotation, to.rotation) / tick.world_dt as Real
}

/// The rigid body of `collider`, if it is one that can move.
#[inline]
fn moving_body<'a>(queries: &QueryPipeline<'a>, collider: &Collider) -> Option<&'a RigidBody> {
    queries
        .bodies
        .get(collider.parent()?)
        .filter(|body| !body.is_fixed() && !body.is_soft_frame() && body.is_enabled())
}

impl CharacterBody {
    fn conveyor_velocity(&self, surface: &Surface, collider: &Collider) -> Option<Wide> {
        let velocity =
            widen(collider.rotation() * self.filters.surfaces.conveyor(surface.collider)?);
        Some(self.space.project(velocity).without(widen(surface.normal)))
    }

    /// Works out the carry, and tells `scene` about it.
    pub(super) fn carried(
        &self,
        scene: &mut Scene,
        platform: &Platform,
        last_velocity: Vector,
        tick: &Tick,
    ) -> Carried {
        let (mut carried, Platform { surface, anchor, expected, .. }) =
            (Carried::default(), platform);
        let is_there = |collider: &&Collider| scene.is_obstacle(surface.collider, collider);
        let Some(collider) = scene.queries.colliders.get(surface.collider).filter(is_there) else {
            return carried;
        };
        let mut ride = Ride { shared_velocity: Some(widen(last_velocity)), ..Ride::NONE };
        let anchor = &Pose::from_parts(anchor.0, anchor.1);
        if let Some(body) = moving_body(scene.queries, collider) {
            let next = moving_bodies::next_pose(body, tick.world_dt, false);
            carried.body = collider.parent();
            carried.went = scene.carry(anchor, &next, widen(surface.normal).normalize());
            let surprise = carried.went.length().min(carried.went.distance(widen(*expected)));
            if surprise > scene.mover_reach() || !carried.went.is_finite() {
                return carried;
            }
            (ride.platform, ride.carry) = (carried.body, self.space.project(carried.went));
            ride.shared_velocity.take_if(|_| scene.policy.is_peer(collider, body));
            // A nudge by hand moves the rider, but is no speed to leave with.
            let driven =
                moving_bodies::shift(body, &widen_pose(&next), scene.origin, tick.world_dt);
            let steady = if carried.went.length() < driven.length() + self.limits.skin {
                carried.went
            } else {
                driven
            };
            carried.velocity = self.space.project(steady) / tick.world_dt;
            carried.spin = spin_between(anchor, &next, tick);
        }
        if let Some(belt) = self.conveyor_velocity(surface, collider) {
            ride.carry += belt * tick.dt;
            carried.velocity += belt;
        }
        scene.ride = ride;
        Carried { is_riding: true, ..carried }
    }

    /// Notes what the move ended on, and returns the velocity that leaving a platform adds.
    #[inline]
    pub(super) fn board(
        &self,
        queries: &QueryPipeline,
        memory: &mut Memory,
        carried: &Carried,
        tick: &Tick,
    ) -> Wide {
        let carrier = |surface: Option<Surface>, layers: Group| {
            let collider = queries.colliders.get(surface?.collider)?;
            let body = moving_body(queries, collider);
            let belt = self.conveyor_velocity(&surface?, collider);
            let carries = (body.is_some() || belt.is_some())
                && collider.collision_groups().memberships.intersects(layers);
            carries.then_some((surface?, collider, body, belt))
        };
        let found = match memory.floor {
            Some(_) => carrier(memory.floor, self.settings.platform_floor_layers),
            None => carrier(memory.wall, self.settings.platform_wall_layers),
        };
        let Some((surface, collider, body, belt)) = found else {
            memory.platform = None;
            (memory.platform_velocity, memory.platform_spin) = Default::default();
            return match self.settings.platform_on_leave {
                _ if memory.floor.is_some() => Wide::ZERO,
                PlatformOnLeave::AddVelocity => carried.velocity,
                PlatformOnLeave::AddUpwardVelocity => {
                    carried.velocity
                        - self.limits.up * carried.velocity.dot(self.limits.up).min(0.0)
                }
                PlatformOnLeave::DoNothing => Wide::ZERO,
            };
        };

        let mut platform = Platform {
            surface,
            anchor: Default::default(),
            expected: narrow(carried.went),
            weight: 0.0,
            sinking: 0.0,
        };
        let (mut velocity, mut spin) = (belt.unwrap_or_default(), AngVector::default());
        if let Some(body) = body {
            let next = moving_bodies::next_pose(body, tick.world_dt, false);
            let is_same = carried.body == collider.parent();
            // A dynamic body is met where it is, and only ridden to where it is going.
            let anchor = if body.is_dynamic() && !(is_same && carried.is_riding) {
                *body.position()
            } else {
                next
            };
            platform.anchor = (anchor.translation, anchor.rotation);
            if let Some(last) = memory.platform.filter(|_| is_same) {
                (platform.weight, platform.sinking) = (last.weight, last.sinking);
                (velocity, spin) = (carried.velocity, carried.spin);
            } else {
                let shift =
                    moving_bodies::shift(body, &widen_pose(&next), memory.position, tick.world_dt);
                platform.expected = narrow(shift);
                platform.sinking = -(shift.dot(self.limits.up) / tick.world_dt) as Real;
                if shift.length() <= carried.longest_jump {
                    velocity += self.space.project(shift) / tick.world_dt;
                    spin = spin_between(body.position(), &next, tick);
                }
            }
        }
        memory.platform = Some(platform);
        (memory.platform_velocity, memory.platform_spin) = (narrow(velocity), spin);
        Wide::ZERO
    }
}
