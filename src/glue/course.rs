//! What Rapier's step will do with one body.

use super::dim::{self, narrow, widen, widen_pose};
use super::geometry::{Frame, Wide};
use super::rapier::prelude::*;
use crate::slide::vector::Maths;

/// A vehicle's parts go round its middle at less than this share of its speed.
const MOST_TIPPING: f64 = 0.25;
/// The most that Rapier turns a body in one step, in radians, unless the body is allowed more.
const MOST_TURN: Real = std::f64::consts::FRAC_PI_4 as Real;

/// How a move lies in the world's time. Times are in seconds.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clock {
    /// The length of the move.
    pub dt: f64,
    /// The length of the world's coming step. With zero, the move ends in the world as it is now.
    pub world_dt: f64,
    /// How long the world has run between the start of the move and its end, as far as is known.
    pub elapsed: f64,
    /// Rapier's speed limit, in world units per second.
    pub max_speed: Real,
    /// How many parts Rapier's solver cuts the step into.
    pub substeps: usize,
}

impl Clock {
    /// A move of `dt` that ends where a step with `params` leaves the world.
    #[inline]
    pub fn new(dt: f64, params: &IntegrationParameters) -> Self {
        let runs = params.dt.is_normal() && params.dt > 0.0;
        let world_dt = if runs { params.dt.into() } else { 0.0 };
        Self {
            dt,
            world_dt,
            elapsed: if runs { dt.max(world_dt) } else { 0.0 },
            max_speed: params.max_linear_velocity(),
            substeps: params.num_solver_iterations.max(1),
        }
    }

    /// For a caller that lends no parameters: the step lasts `dt` too, and limits no speed.
    #[inline]
    pub fn alike(dt: Real) -> Self {
        let params = IntegrationParameters {
            dt,
            normalized_max_linear_velocity: Real::MAX,
            ..Default::default()
        };
        Self::new(dt.into(), &params)
    }

    /// The time that one look at a moving body covers: a step, or all the steps of a long move.
    #[inline]
    pub fn span(&self) -> f64 {
        self.dt.max(self.world_dt)
    }
}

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
pub(crate) struct Course {
    pub(super) drive: Drive,
    /// Where the coming step leaves it.
    pub(super) end: Pose,
    /// The velocity of its centre of mass, which is at `center` now.
    pub(super) linvel: Wide,
    pub(super) center: Wide,
    pub angvel: AngVector,
}

impl Course {
    /// `None` for a body that neither moves nor has just moved.
    #[inline]
    pub fn of(body: &RigidBody, clock: &Clock) -> Option<Self> {
        let has_target = body.body_type() == RigidBodyType::KinematicPositionBased
            && body.next_position() != body.position();
        let moves =
            body.is_moving() && !body.is_fixed() && !body.is_sleeping() && !body.is_soft_frame();
        if has_target || moves { Self::moving(body, clock, has_target) } else { None }
    }

    /// The body as if it stayed where it is, with the velocity of its last step.
    pub(super) fn last(body: &RigidBody, clock: &Clock) -> Self {
        // Damping slows no position-based body, but it does shrink the velocity that one reports.
        let is_undamped = body.body_type() == RigidBodyType::KinematicPositionBased;
        let undone =
            |damping: Real| if is_undamped { 1.0 + clock.world_dt as Real * damping } else { 1.0 };
        Self {
            drive: Drive::Trailing,
            end: *body.position(),
            linvel: widen(body.linvel() * undone(body.linear_damping())),
            center: widen_pose(body.position()).to_world(widen(body.local_center_of_mass())),
            angvel: body.angvel() * undone(body.angular_damping()),
        }
    }

    #[inline(never)]
    fn moving(body: &RigidBody, clock: &Clock, has_target: bool) -> Option<Self> {
        let mut course = Self::last(body, clock);
        if body.body_type() != RigidBodyType::KinematicPositionBased {
            course.follow_velocity(body, clock);
        } else if has_target && clock.world_dt > 0.0 {
            // With several steps to a move, a body reaches its target in the first and then rests.
            let time = if body.is_moving() { clock.world_dt } else { clock.span() };
            course.drive = Drive::Target;
            course.end = *body.next_position();
            course.linvel = (widen_pose(&course.end).to_world(widen(body.local_center_of_mass()))
                - course.center)
                / time;
            course.angvel = dim::turn_between(*body.rotation(), course.end.rotation) / time as Real;
        }
        let speed = course.linvel.length() + dim::magnitude(course.angvel);
        (course.end.is_finite() && speed.is_finite()).then_some(course)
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
    pub(super) fn integrated(&self, body: &RigidBody, clock: &Clock) -> Pose {
        if clock.world_dt == 0.0 {
            return *body.position();
        }
        let part = clock.world_dt as Real / clock.substeps as Real;
        let mut pose = body.position().prepend_translation(body.local_center_of_mass());
        for _ in 0..clock.substeps {
            pose.translation += narrow(self.linvel) * part;
            if self.angvel != AngVector::default() {
                pose.rotation = dim::turned_as_solver(pose.rotation, self.angvel * part);
            }
        }
        pose.prepend_translation(-body.local_center_of_mass())
    }

    /// The velocity of the part of the body that is at `point` now.
    #[inline]
    pub fn velocity_at(&self, point: Wide) -> Wide {
        self.linvel + dim::swirl(self.angvel, point - self.center)
    }
}

/// Whether a dynamic `body` is as large as a character of this `half_size`, and so may be a vehicle.
pub(super) fn is_vehicle(body: &RigidBody, half_size: f64) -> bool {
    let inertia = dim::magnitude(body.mass_properties().local_mprops.principal_inertia());
    inertia >= f64::from(body.mass()) * half_size * half_size / 2.0
}

/// Whether `body` goes more by tipping over than along, as no vehicle does.
pub(super) fn is_tumbling(body: &RigidBody, up: Wide) -> bool {
    let inertia = dim::magnitude(body.mass_properties().local_mprops.principal_inertia());
    let tipping =
        dim::swirl(body.angvel(), up).length() * (inertia / f64::from(body.mass())).sqrt();
    tipping > MOST_TIPPING * f64::from(body.linvel().length())
}

/// The mass that `body` opposes to a push along the unit vector `direction` at `point`.
pub(crate) fn mass_at(body: &RigidBody, point: Vector, direction: Vector) -> Real {
    let sliding = direction.dot(body.mass_properties().effective_inv_mass * direction);
    1.0 / (sliding + dim::turning_mobility(body, point - body.center_of_mass(), direction))
}

/// The body of `collider`, if it has one.
#[inline]
pub(super) fn parent<'a>(collider: &Collider, bodies: &'a RigidBodySet) -> Option<&'a RigidBody> {
    bodies.get(collider.parent()?)
}

/// Where `collider` is on its body.
#[inline]
pub(super) fn offset(collider: &Collider) -> &Pose {
    collider.position_wrt_parent().unwrap_or(&Pose::IDENTITY)
}

/// Where `collider` really is. Its own pose is stale from a teleport of its body until the step.
#[inline]
pub(crate) fn present_pose(collider: &Collider, body: Option<&RigidBody>) -> Pose {
    match body {
        Some(body) if !body.is_soft_frame() => body.position() * offset(collider),
        _ => *collider.position(),
    }
}

/// Where `collider` is with its body at `pose`, without the rounding of an `f32` product.
#[inline]
pub(super) fn frame_on(pose: &Pose, collider: &Collider) -> Frame {
    widen_pose(pose) * widen_pose(offset(collider))
}
