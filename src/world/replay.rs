//! A world whose bodies go back in time for a replay, and then return to the present.

use super::dim;
use super::motion::{Clock, PredictedMotion};
use super::prelude::*;
use super::world_mut::WorldMut;
use crate::error;

/// Where a body was on one tick, and where it was going. Record it for each platform, for a replay.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BodyMotion {
    pose: Pose,
    next_pose: Pose,
    linvel: Vector,
    angvel: AngVector,
}

impl BodyMotion {
    /// The motion that `body` has now. Take it just before the character moves, and the replay is exact.
    pub fn of(body: &RigidBody) -> Self {
        let (pose, next_pose) = (*body.position(), *body.next_position());
        Self { pose, next_pose, linvel: body.linvel(), angvel: body.angvel() }
    }

    /// The motion of a body that goes from one pose to the next in a step of `dt` seconds.
    pub fn between(pose: Pose, next_pose: Pose, dt: Real) -> Self {
        let linvel = (next_pose.translation - pose.translation) / dt;
        Self {
            pose,
            next_pose,
            linvel,
            angvel: dim::turn_between(pose.rotation, next_pose.rotation) / dt,
        }
    }
}

/// The world during a `replay`. Give `&mut *world` to any call that takes a world: moves push nothing in it.
#[derive(Debug)]
pub struct ReplayWorld<'a> {
    pub(crate) world: WorldMut<'a>,
    /// The bodies that were put back, as they are in the present.
    present: Vec<(RigidBodyHandle, RigidBody)>,
}

impl<'a> ReplayWorld<'a> {
    pub(crate) fn new(mut world: WorldMut<'a>) -> Self {
        world.is_replay = true;
        Self { world, present: Vec::new() }
    }

    /// The world's queries, with no filter.
    pub fn query_pipeline(&self) -> QueryPipeline<'_> {
        self.world.query_pipeline()
    }

    /// Puts `body` where it was, for queries too, at a cost that does not grow with the world. It goes on with that
    /// motion until it is put back again, and is returned to the present when the replay ends.
    ///
    /// # Errors
    /// The body is not in the world, or the motion is not finite.
    pub fn put_back(&mut self, body: RigidBodyHandle, motion: BodyMotion) -> Result<(), Error> {
        let BodyMotion { pose, next_pose, linvel, angvel } = motion;
        let is_finite =
            pose.is_finite() && next_pose.is_finite() && linvel.is_finite() && angvel.is_finite();
        error::finite("motion", is_finite)?;
        let found = self.world.bodies.get_mut(body).ok_or(Error::BodyRemoved)?;
        if self.present.iter().all(|(known, _)| *known != body) {
            self.present.push((body, found.clone()));
        }
        // A position-based body takes no velocity. The physics step never sees this change of type.
        let kind = found.body_type();
        found.set_body_type(RigidBodyType::KinematicVelocityBased, true);
        found.set_vels(RigidBodyVelocity { linvel, angvel }, true);
        found.set_body_type(kind, true);
        self.world.place(body, pose);
        self.world.bodies[body].set_next_kinematic_position(next_pose);
        Ok(())
    }

    /// Stands in for the physics step: the bodies that were put back go where they were going.
    pub(crate) fn pass_time(&mut self) {
        let clock = Clock::new(0.0, self.world.params);
        for &(handle, _) in &self.present {
            if let Some(predicted) = PredictedMotion::of(&self.world.bodies[handle], &clock) {
                self.world.place(handle, predicted.end);
            }
        }
    }

    /// Returns those bodies to the present.
    pub(crate) fn end(mut self) -> WorldMut<'a> {
        for (handle, body) in self.present {
            self.world.place(handle, *body.position());
            self.world.bodies[handle] = body;
        }
        self.world
    }
}

impl<'a> From<&'a mut ReplayWorld<'_>> for WorldMut<'a> {
    fn from(replay: &'a mut ReplayWorld<'_>) -> Self {
        (&mut replay.world).into()
    }
}
