//! The space of a mover that has the whole world to move in. The planar mover has its own.

use super::dim::{narrow, widen};
use super::geometry::Wide;

pub(super) use super::dim::example;
pub(super) use super::rapier::math::{AngVector as Spin, Vector as Coordinates};

/// Converts between the coordinates that a game uses and the `f64` world that moves are made in.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Space {}

impl Space {
    /// The normal of the plane to keep to.
    #[inline]
    pub(super) fn normal(&self) -> Option<Wide> {
        None
    }

    #[inline]
    pub(super) fn vector_to_world(&self, vector: Coordinates) -> Wide {
        widen(vector)
    }

    #[inline]
    pub(super) fn point_to_world(&self, point: Coordinates) -> Wide {
        widen(point)
    }

    #[inline]
    pub(super) fn vector_from_world(&self, vector: Wide) -> Coordinates {
        narrow(vector)
    }

    #[inline]
    pub(super) fn point_from_world(&self, point: Wide) -> Coordinates {
        narrow(point)
    }

    /// Moves with the world's origin.
    pub(super) fn shift(&mut self, _offset: Wide) {}

    #[cfg(feature = "serde-serialize")]
    pub(super) fn to_stored(self) -> Option<[[f64; 3]; 3]> {
        None
    }

    #[cfg(feature = "serde-serialize")]
    pub(super) fn from_stored(_plane: Option<[[f64; 3]; 3]>) -> Result<Self, crate::Error> {
        Ok(Self {})
    }

    pub(super) fn spin_from_world(&self, spin: Spin) -> Spin {
        spin
    }

    /// The part of `vector` that the mover can follow.
    #[inline]
    pub(super) fn project(&self, vector: Wide) -> Wide {
        vector
    }

    #[inline]
    pub(super) fn project_point(&self, point: Wide) -> Wide {
        point
    }
}
