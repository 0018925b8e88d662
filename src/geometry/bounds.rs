//! Axis-aligned boxes.

use super::{DPose, DVec};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Bounds {
    pub min: DVec,
    pub max: DVec,
}

impl Bounds {
    pub const EMPTY: Self =
        Self { min: DVec::splat(f64::INFINITY), max: DVec::splat(f64::NEG_INFINITY) };

    pub fn around(center: DVec, half: DVec) -> Self {
        Self { min: center - half, max: center + half }
    }

    pub fn center(&self) -> DVec {
        (self.min + self.max) / 2.0
    }

    pub fn half_extents(&self) -> DVec {
        (self.max - self.min) / 2.0
    }

    pub fn merged(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn moved(self, by: DVec) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    #[inline]
    pub fn swept(self, along: DVec) -> Self {
        Self { min: self.min + along.min(DVec::ZERO), max: self.max + along.max(DVec::ZERO) }
    }

    pub fn padded(self, by: f64) -> Self {
        Self { min: self.min - DVec::splat(by), max: self.max + DVec::splat(by) }
    }

    pub fn contains(&self, other: &Self) -> bool {
        self.min.is_at_most(other.min) & other.max.is_at_most(self.max)
    }

    pub fn meets(&self, other: &Self) -> bool {
        self.min.is_at_most(other.max) & other.min.is_at_most(self.max)
    }

    /// Whether this box meets `other` anywhere on its way along `motion`.
    pub fn meets_along(&self, motion: DVec, other: &Self) -> bool {
        let [low, high, speeds] =
            [other.min - self.max, other.max - self.min, motion].map(DVec::to_array);
        let (mut enter, mut leave) = (0.0_f64, 1.0_f64);
        for ((low, high), speed) in low.into_iter().zip(high).zip(speeds) {
            if speed != 0.0 {
                enter = enter.max((low / speed).min(high / speed));
                leave = leave.min((low / speed).max(high / speed));
            } else if low > 0.0 || high < 0.0 {
                return false;
            }
        }
        enter <= leave
    }

    /// A box around this one, in the frame of the rigid transform `pose`.
    #[inline]
    pub fn seen_from(&self, pose: &DPose) -> Self {
        let half = super::Axes(pose.axes.0.map(DVec::abs)).to_local(self.half_extents());
        Self::around(pose.to_local(self.center()), half)
    }
}
