//! The space of a mover that has the whole world to move in. The planar mover has its own.

use super::prelude::*;

pub(crate) use super::dim::example;
pub(crate) use super::rapier::math::{AngVector as Spin, Vector as Coordinates};

/// Converts between the coordinates that a game uses and the `f64` world that moves are made in.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Space {
    /// The unit normal of a plane that a 3D body keeps to, wherever it is put.
    pub(crate) normal: Option<DVec>,
}

impl Space {
    /// The normal of the plane to keep to.
    pub(crate) fn normal(&self) -> Option<DVec> {
        self.normal.filter(|_| !super::FLAT)
    }

    pub(crate) fn vector_to_world(&self, vector: Coordinates) -> DVec {
        self.project(to_f64(vector))
    }

    pub(crate) fn point_to_world(&self, point: Coordinates) -> DVec {
        to_f64(point)
    }

    pub(crate) fn vector_from_world(&self, vector: DVec) -> Coordinates {
        to_real(vector)
    }

    pub(crate) fn point_from_world(&self, point: DVec) -> Coordinates {
        to_real(point)
    }

    /// Moves with the world's origin.
    pub(crate) fn shift(&mut self, _offset: DVec) {}

    #[cfg(feature = "serde-serialize")]
    pub(crate) fn to_stored(self) -> Option<[[f64; 3]; 3]> {
        self.normal.map(|normal| [normal, DVec::ZERO, DVec::ZERO].map(DVec::to_array))
    }

    #[cfg(feature = "serde-serialize")]
    pub(crate) fn from_stored(plane: Option<[[f64; 3]; 3]>) -> Result<Self, crate::Error> {
        let normal = plane.map(|[normal, ..]| DVec::from(normal));
        let is_unit = normal.is_none_or(|normal| (normal.dot(normal) - 1.0).abs() < DVec::NOISE);
        is_unit.then_some(Self { normal }).ok_or(Error::DegeneratePlane)
    }

    pub(crate) fn spin_from_world(&self, spin: Spin) -> Spin {
        spin
    }

    /// The part of `vector` that the mover can follow.
    pub(crate) fn project(&self, vector: DVec) -> DVec {
        self.normal().map_or(vector, |normal| vector.without(normal))
    }

    pub(crate) fn project_point(&self, point: DVec) -> DVec {
        point
    }
}
