//! What holds for a whole move, and how that sorts surfaces into floors, walls and ceilings.

use super::sweep::{Contact, Touch};
use super::tolerance::LEAST_LEAN;
use super::vector::{Maths, SlideScalar, SlideVector};

/// A horizontal `f32` vector can rise by this fraction of its length through rounding alone.
const HORIZONTAL_ROUNDING: f64 = 1.0e-5;
/// A motion of less than this many skins is not worth a sweep.
const LEAST_MOTION: f64 = 1.0e-6;
/// A constrained normal lengthens the way out at most ten times, however little it has of the true one.
const LEAST_AGREEMENT: f64 = 0.1;

/// What holds for a whole move.
#[derive(Clone, Copy)]
pub(crate) struct Rules<'a, V> {
    pub up: V,
    pub skin: f64,
    /// See [`limit_cosine`](super::slope::limit_cosine), or [`NO_FLOORS`](Self::NO_FLOORS).
    pub floor_cos: f64,
    pub max_slides: u32,
    pub constraint: Option<NormalConstraint<'a, V>>,
}

/// How a mover adjusts the normals that its sweep reports.
#[derive(Clone, Copy)]
pub(crate) enum NormalConstraint<'a, V> {
    /// It keeps to the plane with this normal.
    Plane(V),
    Custom(&'a dyn Fn(V) -> Option<V>),
}

/// A unit normal with less than this left in a mover's plane, within 2.9° of the plane's own normal,
/// belongs to a cap: a face that the mover slides along without touching.
const LEAST_IN_PLANE: f64 = 0.05;

/// The part of the unit `normal` that lies in the plane, unless it belongs to a cap.
pub(crate) fn in_plane<V: SlideVector>(normal: V, plane_normal: V) -> Option<V> {
    let left = normal.without(plane_normal);
    (left.length_squared() >= LEAST_IN_PLANE * LEAST_IN_PLANE).then_some(left)
}

/// What a surface is to a character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// It can be stood on.
    Floor,
    /// It is neither of the others. A floating character has only walls.
    Wall,
    /// It faces down, within the floor's greatest angle.
    Ceiling,
}

impl<V: SlideVector> Rules<'_, V> {
    /// A cosine that no normal exceeds, so that every surface is a wall.
    pub const NO_FLOORS: f64 = 2.0;

    pub fn has_floors(&self) -> bool {
        self.floor_cos != Self::NO_FLOORS
    }

    pub fn side<T>(&self, contact: &Contact<V, T>) -> Side {
        match contact.normal.dot(self.up) {
            rise if rise > self.floor_cos_on(contact) => Side::Floor,
            rise if rise < -self.floor_cos => Side::Ceiling,
            _ => Side::Wall,
        }
    }

    /// The cosine that a floor's normal must exceed on the surface of `contact`.
    pub fn floor_cos_on<T>(&self, contact: &Contact<V, T>) -> f64 {
        match contact.walkable {
            None => self.floor_cos,
            Some(true) if self.has_floors() => LEAST_LEAN,
            Some(_) => Self::NO_FLOORS,
        }
    }

    pub fn is_floor<T>(&self, contact: &Contact<V, T>) -> bool {
        contact.normal.dot(self.up) > self.floor_cos_on(contact)
    }

    /// Whether an ordinary surface with this `normal` is a floor.
    pub fn is_gentle(&self, normal: V) -> bool {
        normal.dot(self.up) > self.floor_cos
    }

    /// The normal along which `contact` takes from the velocity. A corner in the skin turns none of it aside.
    pub fn brake<T>(&self, contact: &Contact<V, T>) -> Option<V> {
        match (contact.touch, self.side(contact)) {
            (Touch::SkinOnly, Side::Floor) => Some(self.up),
            (Touch::SkinOnly, Side::Ceiling) => Some(-self.up),
            (Touch::SkinOnly, Side::Wall) => None,
            _ => Some(contact.normal),
        }
    }

    /// How much the steepest floor rises per unit of horizontal travel.
    pub fn steepest_gradient(&self) -> f64 {
        (1.0 - self.floor_cos * self.floor_cos).max(0.0).sqrt() / self.floor_cos
    }

    /// The normal of an upright wall that faces as `normal` does, unless that is straight up or down.
    pub fn upright(&self, normal: V) -> Option<V> {
        normal.without(self.up).direction(V::NOISE)
    }

    /// Whether `motion` points upward by more than the rounding of a horizontal `f32` vector.
    pub fn is_rising(&self, motion: V) -> bool {
        goes_along(motion, self.up)
    }

    /// Whether `motion` is too short to be worth a sweep.
    pub fn is_negligible(&self, motion: V) -> bool {
        motion.length_squared() <= LEAST_MOTION * LEAST_MOTION * self.skin * self.skin
    }

    /// Constrains the normals of `contact`. Returns `false` if it is declared clear or is not a number.
    #[inline(always)]
    pub fn vet<T>(&self, contact: &mut Contact<V, T>) -> bool {
        if let Some(constraint) = self.constraint {
            let constrained = |normal| match constraint {
                NormalConstraint::Plane(plane) => in_plane(normal, plane)?.direction(0.0),
                NormalConstraint::Custom(constrain) => constrain(normal)?.direction(0.0),
            };
            let Some(normal) = constrained(contact.normal) else {
                return false;
            };
            // The way out is longer along the new normal than along the true one.
            let lean = normal.dot(contact.normal).max(LEAST_AGREEMENT);
            contact.gap = V::Scalar::from_f64(self.skin + (contact.distance() - self.skin) / lean);
            (contact.normal, contact.face) = (normal, constrained(contact.face).unwrap_or(normal));
        }
        is_number(contact)
    }
}

/// Whether `motion` goes along the unit vector `direction` by more than the rounding of an `f32` vector.
pub(crate) fn goes_along<V: SlideVector>(motion: V, direction: V) -> bool {
    let along = motion.dot(direction);
    along > 0.0
        && along * along > HORIZONTAL_ROUNDING * HORIZONTAL_ROUNDING * motion.length_squared()
}

#[inline(always)]
pub(crate) fn is_number<V: SlideVector, T>(contact: &Contact<V, T>) -> bool {
    (contact.normal.dot(contact.face) + contact.distance()).is_finite()
}
