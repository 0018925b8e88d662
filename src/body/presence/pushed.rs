//! Giving an impulse to a dynamic body, which may be a link of a multibody.
//!
//! The physics step sets a link's velocity from its joints, so its impulse must go to those.

use super::prelude::*;
use super::world::rapier::math::DVector;
use super::world::{Multibodies, mass_at, wrench};

/// The bodies that a character can push.
pub(crate) struct Pushed<'a> {
    pub bodies: &'a mut RigidBodySet,
    pub multibodies: Multibodies<'a>,
}

/// What an impulse on a link comes to at the joints of its multibody.
struct JointImpulse {
    multibody: MultibodyIndex,
    impulses: DVector,
    speeds: DVector,
}

impl Pushed<'_> {
    /// The mass that `body` opposes to a push along the unit vector `direction` at `point`.
    pub fn mass_at(&self, body: RigidBodyHandle, point: Vector, direction: Vector) -> Real {
        match self.at_joints(body, direction, point) {
            Some(JointImpulse { impulses, speeds, .. }) => 1.0 / impulses.dot(&speeds),
            None => mass_at(&self.bodies[body], point, direction),
        }
    }

    pub fn apply_impulse(&mut self, body: RigidBodyHandle, impulse: Vector, point: Vector) {
        match self.at_joints(body, impulse, point).zip(self.multibodies.as_mut()) {
            Some((JointImpulse { multibody, speeds, .. }, set)) => {
                let multibody = set.get_multibody_mut(multibody);
                multibody
                    .into_iter()
                    .for_each(|all| all.generalized_velocity_mut().axpy(1.0, &speeds, 1.0));
                self.bodies[body].wake_up(true);
            }
            None => self.bodies[body].apply_impulse_at_point(impulse, point, true),
        }
    }

    /// `None` for a body that is no link, or whose multibody no physics step has weighed as it is now.
    fn at_joints(
        &self,
        body: RigidBodyHandle,
        impulse: Vector,
        point: Vector,
    ) -> Option<JointImpulse> {
        let set = self.multibodies.as_deref()?;
        let link = set.rigid_body_link(body)?;
        let multibody = set.get_multibody(link.multibody)?;
        let (inverse_mass, freedoms) = (multibody.inv_augmented_mass(), multibody.ndofs());
        if freedoms == 0
            || inverse_mass.l().nrows() != freedoms
            || multibody.generalized_velocity().len() != freedoms
        {
            return None;
        }
        let jacobian =
            Some(multibody.body_jacobian(link.id)).filter(|known| known.ncols() == freedoms)?;
        let arm = point - self.bodies[body].center_of_mass();
        let impulses = jacobian.tr_mul(&DVector::from_column_slice(&wrench(impulse, arm)));
        let speeds = inverse_mass.solve(&impulses).filter(|speeds| speeds.sum().is_finite())?;
        Some(JointImpulse { multibody: link.multibody, impulses, speeds })
    }
}
