//! Axis-aligned boxes.

use glamx::{DAffine3, DVec3};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds {
    pub min: DVec3,
    pub max: DVec3,
}

impl Bounds {
    pub const EMPTY: Self = Self { min: DVec3::INFINITY, max: DVec3::NEG_INFINITY };

    #[inline]
    pub fn around(center: DVec3, half: DVec3) -> Self {
        Self { min: center - half, max: center + half }
    }

    #[inline]
    pub fn center(&self) -> DVec3 {
        (self.min + self.max) / 2.0
    }

    #[inline]
    pub fn half_extents(&self) -> DVec3 {
        (self.max - self.min) / 2.0
    }

    #[inline]
    pub fn merged(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    #[inline]
    pub fn moved(self, by: DVec3) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    #[inline]
    pub fn swept(self, along: DVec3) -> Self {
        Self { min: self.min + along.min(DVec3::ZERO), max: self.max + along.max(DVec3::ZERO) }
    }

    #[inline]
    pub fn padded(self, by: f64) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    #[inline]
    pub fn contains(&self, other: &Self) -> bool {
        (self.min.cmple(other.min) & self.max.cmpge(other.max)).all()
    }

    /// A box around this one, in the frame of the rigid transform `pose`.
    #[inline]
    pub fn seen_from(&self, pose: &DAffine3) -> Self {
        let half = pose.matrix3.abs().mul_transpose_vec3(self.half_extents());
        Self::around(super::to_local(pose, self.center()), half)
    }
}
