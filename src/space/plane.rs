//! The space of a mover that keeps to a plane in a 3D world.

use super::prelude::*;

/// An angular velocity about the plane's normal.
pub(crate) use super::prelude::Real as Spin;
pub(crate) use super::{Coordinates, example};
pub(crate) use Plane as Space;

/// Unit axes with less than this between them are parallel, but for `f32` rounding.
const PARALLEL: f64 = 1.0e-4;

/// The plane that a [planar body](super::body::CharacterBody) moves in. Default: XY, through the origin.
///
/// A surface whose unit normal has less than 0.05 left in the plane, such as the cap of an
/// extruded prism, never blocks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plane {
    origin: DVec,
    x: DVec,
    y: DVec,
}

impl Default for Plane {
    fn default() -> Self {
        Self { origin: DVec::ZERO, x: DVec::X, y: DVec::Y }
    }
}

impl Plane {
    /// The plane through `origin` that the two axes span. They may have any length: `y_axis` is
    /// kept, and `x_axis` is squared up to it.
    ///
    /// # Errors
    /// Non-finite input, or axes that are zero or parallel.
    pub fn new(origin: Vector, x_axis: Vector, y_axis: Vector) -> Result<Self, Error> {
        let x = to_f64(x_axis).checked("x_axis")?.normalize();
        let y = to_f64(y_axis).checked("y_axis")?.try_normalize().ok_or(Error::DegeneratePlane)?;
        let x = x.without(y).direction(PARALLEL).ok_or(Error::DegeneratePlane)?;
        Ok(Self { origin: to_f64(origin).checked("origin")?, x, y })
    }

    /// Where a point of the plane is in the world.
    pub fn to_world(&self, point: Coordinates) -> Vector {
        to_real(self.point_to_world(point))
    }

    /// The point of the plane that is nearest to a point in the world.
    pub fn to_plane(&self, point: Vector) -> Coordinates {
        self.point_from_world(to_f64(point))
    }

    pub(crate) fn normal(&self) -> Option<DVec> {
        Some(self.x.cross(self.y))
    }

    pub(crate) fn vector_to_world(&self, vector: Coordinates) -> DVec {
        self.x * f64::from(vector.x) + self.y * f64::from(vector.y)
    }

    pub(crate) fn point_to_world(&self, point: Coordinates) -> DVec {
        self.origin + self.vector_to_world(point)
    }

    pub(crate) fn vector_from_world(&self, vector: DVec) -> Coordinates {
        Coordinates::new(vector.dot(self.x) as Real, vector.dot(self.y) as Real)
    }

    pub(crate) fn point_from_world(&self, point: DVec) -> Coordinates {
        self.vector_from_world(point - self.origin)
    }

    /// Moves with the world's origin. Along the plane it stays, so that places in it change as
    /// those in a 2D world do.
    pub(crate) fn shift(&mut self, offset: DVec) {
        self.origin += offset - self.project(offset);
    }

    #[cfg(feature = "serde-serialize")]
    pub(crate) fn to_stored(self) -> Option<[[f64; 3]; 3]> {
        Some([self.origin, self.x, self.y].map(DVec::to_array))
    }

    /// Keeps every bit, so it refuses axes that are not square and of unit length.
    #[cfg(feature = "serde-serialize")]
    pub(crate) fn from_stored(plane: Option<[[f64; 3]; 3]>) -> Result<Self, Error> {
        let [origin, x, y] = plane.ok_or(Error::DegeneratePlane)?.map(DVec::from);
        to_real(origin).checked("origin")?;
        let is_square = [x.dot(x) - 1.0, y.dot(y) - 1.0, x.dot(y)]
            .iter()
            .all(|error| error.abs() < DVec::NOISE);
        is_square.then_some(Self { origin, x, y }).ok_or(Error::DegeneratePlane)
    }

    pub(crate) fn spin_from_world(&self, spin: AngVector) -> Spin {
        to_f64(spin).dot(self.x.cross(self.y)) as Spin
    }

    pub(crate) fn project(&self, vector: DVec) -> DVec {
        self.x * vector.dot(self.x) + self.y * vector.dot(self.y)
    }

    pub(crate) fn project_point(&self, point: DVec) -> DVec {
        self.origin + self.project(point - self.origin)
    }
}
