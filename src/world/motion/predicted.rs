//! What Rapier's step will do with one body.

use super::clock::Clock;
use super::dim;
use super::prelude::*;

/// The most that Rapier turns a body in one step, in radians, unless the body is allowed more.
const MOST_TURN: Real = std::f64::consts::FRAC_PI_4 as Real;

/// How much Rapier knows of a body's motion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Drive {
    /// It has a velocity that the step will follow, so that is its speed.
    Velocity,
    /// It is sent to a place, which may be speed or a teleport.
    Target,
    /// It moved in the last step and has no new target: that comes after our move, or it has stopped.
    Trailing,
}

/// The motion of a body that is not at rest.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PredictedMotion {
    pub(crate) drive: Drive,
    /// Where the coming step leaves it.
    pub(crate) end: Pose,
    /// The velocity of its centre of mass, which is at `center` now.
    pub(crate) linvel: DVec,
    pub(crate) center: DVec,
    pub angvel: AngVector,
}

impl PredictedMotion {
    /// `None` for a body that neither moves nor has just moved.
    pub fn of(body: &RigidBody, clock: &Clock) -> Option<Self> {
        let has_target = body.body_type() == RigidBodyType::KinematicPositionBased
            && body.next_position() != body.position();
        let moves =
            body.is_moving() && !body.is_fixed() && !body.is_sleeping() && !body.is_soft_frame();
        if has_target || moves { Self::moving(body, clock, has_target) } else { None }
    }

    /// The body as if it stayed where it is, with the velocity of its last step.
    pub fn last(body: &RigidBody, clock: &Clock) -> Self {
        // Damping slows no position-based body, but it does shrink the velocity that one reports.
        let is_undamped = body.body_type() == RigidBodyType::KinematicPositionBased;
        let undone =
            |damping: Real| if is_undamped { 1.0 + clock.world_dt as Real * damping } else { 1.0 };
        Self {
            drive: Drive::Trailing,
            end: *body.position(),
            linvel: to_f64(body.linvel() * undone(body.linear_damping())),
            center: pose_to_f64(body.position()).to_world(to_f64(body.local_center_of_mass())),
            angvel: body.angvel() * undone(body.angular_damping()),
        }
    }

    #[inline(never)]
    fn moving(body: &RigidBody, clock: &Clock, has_target: bool) -> Option<Self> {
        let mut predicted = Self::last(body, clock);
        if body.body_type() != RigidBodyType::KinematicPositionBased {
            predicted.follow_velocity(body, clock);
        } else if has_target && clock.world_dt > 0.0 {
            // With several steps to a move, a body reaches its target in the first and then rests.
            let time = if body.is_moving() { clock.world_dt } else { clock.span() };
            predicted.drive = Drive::Target;
            predicted.end = *body.next_position();
            predicted.linvel = (pose_to_f64(&predicted.end)
                .to_world(to_f64(body.local_center_of_mass()))
                - predicted.center)
                / time;
            predicted.angvel =
                dim::turn_between(*body.rotation(), predicted.end.rotation) / time as Real;
        }
        let speed = predicted.linvel.length() + dim::magnitude(predicted.angvel);
        (predicted.end.is_finite() && speed.is_finite()).then_some(predicted)
    }

    fn follow_velocity(&mut self, body: &RigidBody, clock: &Clock) {
        let (limit, dt) = (f64::from(clock.max_speed), clock.world_dt as Real);
        // A speed that Rapier has to cut is how a game that steers by velocity teleports.
        self.drive = if self.linvel.length() > limit { Drive::Target } else { Drive::Velocity };
        self.linvel = self.linvel.clamp_length_max(limit);
        let turn = dim::magnitude(self.angvel) as Real * dt;
        if turn > MOST_TURN && !body.is_fast_rotation_allowed() {
            self.angvel *= MOST_TURN / turn;
        }
        self.end = self.integrated(body, clock);
    }

    /// The body's pose after one step at this velocity, by the solver's own arithmetic.
    pub fn integrated(&self, body: &RigidBody, clock: &Clock) -> Pose {
        if clock.world_dt == 0.0 {
            return *body.position();
        }
        let part = clock.world_dt as Real / clock.substeps as Real;
        let mut pose = body.position().prepend_translation(body.local_center_of_mass());
        for _ in 0..clock.substeps {
            pose.translation += to_real(self.linvel) * part;
            if self.angvel != AngVector::default() {
                pose.rotation = dim::turned_as_solver(pose.rotation, self.angvel * part);
            }
        }
        pose.prepend_translation(-body.local_center_of_mass())
    }

    /// How far the coming step takes the body beyond what a known velocity explains, if its velocity was
    /// `last` and is now `velocity`.
    pub fn surprise(&self, last: DVec, velocity: DVec, clock: &Clock) -> f64 {
        if self.drive == Drive::Velocity { 0.0 } else { velocity.distance(last) * clock.world_dt }
    }

    /// [`surprise`](Self::surprise) for one who knows only what Rapier tells of `body`. A body with no
    /// target tells nothing of the step before its last.
    pub fn surprise_of(&self, body: &RigidBody, clock: &Clock) -> f64 {
        match self.drive {
            Drive::Trailing => f64::INFINITY,
            _ => self.surprise(Self::last(body, clock).linvel, self.linvel, clock),
        }
    }

    /// The velocity of the part of the body that is at `point` now.
    pub fn velocity_at(&self, point: DVec) -> DVec {
        self.linvel + dim::swirl(self.angvel, point - self.center)
    }
}
