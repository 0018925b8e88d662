//! Rotations and rigid poses.

use super::DVec;
use std::ops::Mul;

/// A rotation, as the three unit vectors that it turns X, Y and Z into.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Axes(pub [DVec; 3]);

impl Axes {
    pub const IDENTITY: Self = Self(DVec::AXES);

    /// The vector that this rotation turns into `vector`.
    #[inline(always)]
    pub fn to_local(self, vector: DVec) -> DVec {
        let [x, y, z] = self.0;
        DVec::new(x.dot(vector), y.dot(vector), z.dot(vector))
    }
}

impl Mul<DVec> for Axes {
    type Output = DVec;

    #[inline(always)]
    fn mul(self, vector: DVec) -> DVec {
        let [x, y, z] = vector.to_array();
        self.0[0] * x + self.0[1] * y + self.0[2] * z
    }
}

/// A rotation, then a translation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct DPose {
    pub axes: Axes,
    pub origin: DVec,
    /// Whether the axes are known to be the world's, which saves turning to and from them.
    pub is_aligned: bool,
}

impl DPose {
    pub const IDENTITY: Self = Self::at(DVec::ZERO);

    #[inline(always)]
    pub const fn at(origin: DVec) -> Self {
        Self { axes: Axes::IDENTITY, origin, is_aligned: true }
    }

    #[inline(always)]
    pub fn to_world(self, point: DVec) -> DVec {
        self.origin + if self.is_aligned { point } else { self.axes * point }
    }

    #[inline(always)]
    pub fn to_local(self, point: DVec) -> DVec {
        if self.is_aligned { point - self.origin } else { self.axes.to_local(point - self.origin) }
    }
}

impl Mul for DPose {
    type Output = Self;

    fn mul(self, inner: Self) -> Self {
        let [x, y, z] = inner.axes.0;
        let axes = Axes([self.axes * x, self.axes * y, self.axes * z]);
        Self {
            axes,
            origin: self.to_world(inner.origin),
            is_aligned: self.is_aligned && inner.is_aligned,
        }
    }
}
