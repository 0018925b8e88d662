//! What kind of body an obstacle is to one character, and how far its motion can be trusted.

use super::dim;
use super::marker;
use super::obstacle::BodyClass;
use super::prelude::*;

/// A vehicle's parts go round its middle at less than this fraction of its speed.
const MOST_TIPPING: f64 = 0.25;

/// A body of this many times the character's mass hardly notices it.
const UNMOVED: Real = 10.0;

/// Sorts bodies by the size and mass of a character.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Classifier {
    pub up: DVec,
    /// Half the character's greatest extent, in world units.
    pub half_size: f64,
    /// `None` for a mover that has no mass.
    pub mass: Option<Real>,
}

impl Classifier {
    pub fn class(&self, body: Option<&RigidBody>) -> BodyClass {
        match body {
            None => BodyClass::Static,
            Some(body) if body.is_fixed() => BodyClass::Static,
            Some(body) if marker::is_character(body) => BodyClass::Character,
            Some(body) if body.is_kinematic() => BodyClass::Kinematic,
            Some(body) if self.is_large(body) => BodyClass::Vehicle,
            Some(_) => BodyClass::Loose,
        }
    }

    /// Whether `body` can be trusted to go on as it is going. Any contact may stop a crate or a character.
    pub fn is_predictable(&self, body: &RigidBody) -> bool {
        match self.class(Some(body)) {
            BodyClass::Vehicle => {
                self.can_carry(body, dim::to_f64(body.center_of_mass())) && !self.is_tumbling(body)
            }
            class => class.is_firm(),
        }
    }

    /// Whether `body` is heavy enough at `foot` to make the character go where it goes. A ball is not,
    /// nor is a crate that topples.
    pub fn can_carry(&self, body: &RigidBody, foot: DVec) -> bool {
        let is_lighter = |mass: Real| {
            Vector::AXES.into_iter().any(|axis| mass_at(body, to_real(foot), axis) < mass)
        };
        !body.is_dynamic()
            || self.mass.map_or_else(|| self.is_large(body), |mass| !is_lighter(mass))
    }

    /// Whether `body` goes on as it was going when the character steps off it.
    pub fn is_unmoved_by_jump(&self, body: &RigidBody) -> bool {
        !body.is_dynamic() || self.mass.is_none_or(|mass| body.mass() >= UNMOVED * mass)
    }

    fn is_large(&self, body: &RigidBody) -> bool {
        inertia(body) >= f64::from(body.mass()) * self.half_size * self.half_size / 2.0
    }

    /// Whether `body` goes more by tipping over than along, as no vehicle does.
    fn is_tumbling(&self, body: &RigidBody) -> bool {
        let radius = (inertia(body) / f64::from(body.mass())).sqrt();
        self.is_tipping(body.angvel(), body.linvel(), radius)
    }

    /// The same for anything of that `radius`, `spin` and `velocity`.
    pub fn is_tipping(&self, spin: AngVector, velocity: Vector, radius: f64) -> bool {
        dim::swirl(spin, self.up).length() * radius > MOST_TIPPING * f64::from(velocity.length())
    }
}

fn inertia(body: &RigidBody) -> f64 {
    dim::magnitude(body.mass_properties().local_mprops.principal_inertia())
}

/// The mass that `body` opposes to a push along the unit vector `direction` at `point`.
pub(crate) fn mass_at(body: &RigidBody, point: Vector, direction: Vector) -> Real {
    let sliding = direction.dot(body.mass_properties().effective_inv_mass * direction);
    1.0 / (sliding + dim::turning_mobility(body, point - body.center_of_mass(), direction))
}
