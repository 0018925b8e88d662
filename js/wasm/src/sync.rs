//! Bringing the shadow up to date for one call. `src/mirror.ts` writes these records.

use crate::fault::Result;
use crate::shadow::{Key, Shadow};
use crate::space::*;
use crate::wire::{Read, Reader};

/// Rapier zeroes a body's time at rest when it is woken, so any other value tells that it was not.
const UNDISTURBED: Real = 1.0e-3;
/// An offset that is worked out from two poses is the same if it is within this many roundings.
const ROUNDINGS: Real = 16.0;
/// The bit of a collider's `user_data` that is set while the game's filter lets the character through.
const FILTERED_OUT: u128 = 1 << 64;

/// What is up to date for the present call.
#[derive(Default)]
pub struct Turn {
    pub colliders: Vec<ColliderHandle>,
    /// The dynamic bodies, with the velocities that the game gave them.
    pub dynamics: Vec<(RigidBodyHandle, RigidBodyVelocity<Real>)>,
    /// The character's own body.
    pub first_body: Given,
}

/// A body as the game had it.
#[derive(Clone, Copy, Default)]
pub struct Given {
    pub pose: Pose,
    pub target: Pose,
    pub dominance: i8,
}

pub fn passes_filter(_: ColliderHandle, collider: &Collider) -> bool {
    collider.user_data & FILTERED_OUT == 0
}

impl Read for RigidBodyType {
    fn read(from: &mut Reader) -> Self {
        match from.read::<u8>() {
            0 => Self::Dynamic,
            2 => Self::KinematicPositionBased,
            3 => Self::KinematicVelocityBased,
            _ => Self::Fixed,
        }
    }
}

record! {
    struct BodyRecord {
        key: Key,
        kind: RigidBodyType,
        /// `None` for one that has rested since it was last read.
        pose: Option<Pose>,
        target: Option<Pose>,
        velocity: Option<(Vector, AngVector)>,
        is_asleep: bool,
        dominance: i8,
    }
}

record! {
    struct ColliderRecord {
        key: Key,
        /// Whether `pose` is on its body, and not in the world. Older versions of rapier.js do not tell that one.
        is_relative: bool,
        /// `None` for one that is where it was.
        pose: Option<Pose>,
        /// Where its body is beside that, if a replay has put the body elsewhere.
        frame: Option<Pose>,
        groups: InteractionGroups,
        is_sensor: bool,
        is_filtered_out: bool,
        friction: Real,
        contact_skin: Real,
    }
}

impl Shadow {
    pub fn begin_turn(&mut self, params: &Params) {
        let usual = IntegrationParameters::default();
        self.gravity = params.gravity;
        self.params = IntegrationParameters {
            dt: params.dt,
            length_unit: params.length_unit,
            num_solver_iterations: params.solver_iterations,
            normalized_prediction_distance: params.prediction_distance,
            normalized_max_linear_velocity: if params.limits_speed {
                usual.normalized_max_linear_velocity
            } else {
                Real::MAX
            },
            ..usual
        };
        for handle in self.turn.colliders.drain(..) {
            self.colliders
                .get_mut(handle)
                .into_iter()
                .for_each(|collider| collider.set_enabled(false));
        }
        self.turn.dynamics.clear();
        self.renew_tree_if_due();
    }

    fn update_body(&mut self, record: &BodyRecord) -> Result<()> {
        let handle = self.body(record.key)?;
        let body = &mut self.bodies[handle];
        let (linvel, angvel) = record.velocity.unwrap_or_default();
        let velocity = RigidBodyVelocity { linvel, angvel };
        if *body.vels() != velocity {
            // A position-based body refuses a velocity, but keeps one that it had under another type.
            body.set_body_type(RigidBodyType::KinematicVelocityBased, false);
            body.set_vels(velocity, false);
        }
        body.set_body_type(record.kind, false);
        record.pose.inspect(|&pose| body.set_position(pose, false));
        record.target.inspect(|&target| body.set_next_kinematic_position(target));
        body.set_dominance_group(record.dominance);
        let activation = body.activation_mut();
        (activation.sleeping, activation.time_since_can_sleep) = (record.is_asleep, UNDISTURBED);
        if body.is_dynamic() && self.turn.dynamics.iter().all(|(known, _)| *known != handle) {
            self.turn.dynamics.push((handle, velocity));
        }
        Ok(())
    }

    fn update_collider(&mut self, record: &ColliderRecord) -> Result<()> {
        let handle = self.collider(record.key)?;
        let collider = &mut self.colliders[handle];
        let mut pose = record.pose.unwrap_or(*collider.position());
        if let Some((body, &known)) = collider.parent().zip(collider.position_wrt_parent())
            && record.pose.is_some()
        {
            let body = self.bodies[body].position();
            let offset = if record.is_relative {
                pose
            } else {
                offset_on(record.frame.as_ref().unwrap_or(body), &pose, known)
            };
            if offset != known && offset.is_finite() {
                collider.set_position_wrt_parent(offset);
            }
            pose = body * offset;
        }
        if !pose.is_finite() {
            return Ok(());
        }
        collider.user_data =
            u128::from(record.key.0) | if record.is_filtered_out { FILTERED_OUT } else { 0 };
        collider.set_enabled(true);
        collider.set_sensor(record.is_sensor);
        collider.set_collision_groups(record.groups);
        collider.set_friction(record.friction);
        collider.set_contact_skin(record.contact_skin);
        if *collider.position() != pose {
            collider.set_position(pose);
            self.list(handle);
        }
        self.turn.colliders.push(handle);
        Ok(())
    }

    fn update(&mut self, bodies: &[BodyRecord], colliders: &[ColliderRecord]) -> Result<()> {
        bodies.iter().try_for_each(|record| self.update_body(record))?;
        colliders.iter().try_for_each(|record| self.update_collider(record))
    }
}

/// Where `pose` is on `body`. That is the `known` offset, unless it differs by more than rounding.
fn offset_on(body: &Pose, pose: &Pose, known: Pose) -> Pose {
    let (expected, noise) = (body * known, ROUNDINGS * Real::EPSILON);
    let is_same = expected.translation.distance(pose.translation)
        <= noise * pose.translation.length()
        && Vector::AXES
            .iter()
            .all(|&axis| (expected.rotation * axis).distance(pose.rotation * axis) <= noise);
    if is_same { known } else { body.inv_mul(pose) }
}

record! {
    pub struct Params {
        gravity: Vector,
        dt: Real,
        length_unit: Real,
        solver_iterations: usize,
        prediction_distance: Real,
        limits_speed: bool,
    }
}

exports! {
    /// Begins a turn with the character's own body, and what it remembers.
    fn sync_own(shadow, params: Params, bodies: Vec<BodyRecord>, colliders: Vec<ColliderRecord>) -> Result<()> {
        shadow.begin_turn(&params);
        if let Some(&BodyRecord { pose: Some(pose), target, dominance, .. }) = bodies.first() {
            shadow.turn.first_body = Given { pose, target: target.unwrap_or(pose), dominance };
        }
        shadow.update(&bodies, &colliders)
    }

    /// Adds what is near it.
    fn sync_near(shadow, bodies: Vec<BodyRecord>, colliders: Vec<ColliderRecord>) -> Result<()> {
        shadow.update(&bodies, &colliders)
    }

    /// `locks` has the bits of `LockedAxes`.
    fn set_mass(shadow, key: Key, mass: MassProperties, locks: u8, linear_damping: Real, angular_damping: Real) -> Result<()> {
        let handle = shadow.body(key)?;
        let body = &mut shadow.bodies[handle];
        body.set_additional_mass_properties(mass, false);
        body.set_locked_axes(LockedAxes::from_bits_truncate(locks), false);
        body.set_linear_damping(linear_damping);
        body.set_angular_damping(angular_damping);
        body.recompute_mass_properties_from_colliders(&shadow.colliders);
        Ok(())
    }
}
