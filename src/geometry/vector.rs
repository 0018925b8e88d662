//! The `f64` vector that moves are made in.
//!
//! It is one whole SIMD register in 2D, and two in 3D. Three loose `f64`s get stored singly and loaded in pairs, and
//! the processor stalls on each such load.

use crate::SlideVector;
use std::ops::{Add, AddAssign, BitAnd, Div, Mul, Neg, Sub};
use wide::f64x2;

const REGISTERS: usize = if super::FLAT { 1 } else { 2 };

/// In 2D, z is always zero, whatever it is given.
#[derive(Clone, Copy, Default)]
pub(crate) struct DVec([f64x2; REGISTERS]);

/// The greater of each pair. Processors differ on which zero that is, unless it is spelled out.
#[inline(always)]
fn greater(a: f64x2, b: f64x2) -> f64x2 {
    if cfg!(feature = "enhanced-determinism") { a.simd_gt(b).select(a, b) } else { a.fast_max(b) }
}

#[inline(always)]
fn lesser(a: f64x2, b: f64x2) -> f64x2 {
    if cfg!(feature = "enhanced-determinism") { a.simd_lt(b).select(a, b) } else { a.fast_min(b) }
}

impl DVec {
    pub const ZERO: Self = Self::new(0.0, 0.0, 0.0);
    pub const X: Self = Self::new(1.0, 0.0, 0.0);
    pub const Y: Self = Self::new(0.0, 1.0, 0.0);
    pub const Z: Self = Self::new(0.0, 0.0, 1.0);
    pub const AXES: [Self; 3] = [Self::X, Self::Y, Self::Z];

    #[inline(always)]
    #[allow(deprecated, reason = "the new name needs a newer Rust than ours")]
    pub const fn new(x: f64, y: f64, z: f64) -> Self {
        let mut registers = [f64x2::new([z, 0.0]); REGISTERS];
        registers[0] = f64x2::new([x, y]);
        Self(registers)
    }

    #[inline(always)]
    pub const fn splat(value: f64) -> Self {
        Self::new(value, value, value)
    }

    #[inline(always)]
    pub fn to_array(self) -> [f64; 3] {
        let [x, y] = self.0[0].to_array();
        [x, y, self.0.get(1).map_or(0.0, |z| z.to_array()[0])]
    }

    #[inline(always)]
    fn zip(self, other: Self, op: impl Fn(f64x2, f64x2) -> f64x2) -> Self {
        Self(std::array::from_fn(|index| op(self.0[index], other.0[index])))
    }

    #[inline(always)]
    fn merged(self, op: impl Fn(f64x2, f64x2) -> f64x2) -> f64x2 {
        self.0.get(1).map_or(self.0[0], |&z| op(self.0[0], z))
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> f64 {
        let [xz, y] = (self * other).merged(Add::add).to_array();
        xz + y
    }

    /// `(a × b) · (c × d)`, which has a value in 2D too.
    #[inline(always)]
    pub fn cross_dot([a, b]: [Self; 2], [c, d]: [Self; 2]) -> f64 {
        if super::FLAT { a.perp().dot(b) * c.perp().dot(d) } else { a.cross(b).dot(c.cross(d)) }
    }

    /// A quarter turn about z.
    #[inline(always)]
    pub fn perp(self) -> Self {
        let [x, y, _] = self.to_array();
        Self::new(-y, x, 0.0)
    }

    /// Zero in 2D.
    #[inline(always)]
    pub fn cross(self, other: Self) -> Self {
        let ([x, y, z], [a, b, c]) = (self.to_array(), other.to_array());
        Self::new(y, z, x) * Self::new(c, a, b) - Self::new(z, x, y) * Self::new(b, c, a)
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        self.zip(other, lesser)
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        self.zip(other, greater)
    }

    #[inline(always)]
    pub fn abs(self) -> Self {
        self.zip(self, |lanes, _| lanes.abs())
    }

    #[inline(always)]
    pub fn copysign(self, sign: Self) -> Self {
        self.zip(sign, f64x2::copysign)
    }

    #[inline(always)]
    pub fn max_element(self) -> f64 {
        let [x, y, z] = self.to_array();
        let most = if x > y { x } else { y };
        if super::FLAT || most > z { most } else { z }
    }

    #[inline]
    pub fn min_element(self) -> f64 {
        -(-self).max_element()
    }

    /// Whether no coordinate is above that of `other`.
    #[inline(always)]
    pub fn is_at_most(self, other: Self) -> bool {
        self.zip(other, |a, b| a.simd_le(b)).merged(BitAnd::bitand).all()
    }

    #[inline(always)]
    pub fn distance_squared(self, other: Self) -> f64 {
        (self - other).dot(self - other)
    }

    #[inline]
    pub fn distance(self, other: Self) -> f64 {
        self.distance_squared(other).sqrt()
    }

    #[inline]
    pub fn try_normalize(self) -> Option<Self> {
        crate::slide::Maths::direction(self, 0.0)
    }

    /// The unit vector, or zero if there is none.
    #[inline]
    pub fn normalize(self) -> Self {
        self.try_normalize().unwrap_or_default()
    }

    #[inline]
    pub fn clamp_length_max(self, most: f64) -> Self {
        let square = self.dot(self);
        if square > most * most { self * (most / square.sqrt()) } else { self }
    }
}

macro_rules! lane_by_lane {
    ($($trait:ident $method:ident),+) => {$(
        impl $trait for DVec {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.zip(other, $trait::$method)
            }
        }
    )+};
}

lane_by_lane!(Add add, Sub sub, Mul mul);

impl Mul<f64> for DVec {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f64) -> Self {
        self.zip(self, |lanes, _| lanes * f64x2::splat(factor))
    }
}

impl Div<f64> for DVec {
    type Output = Self;

    #[inline(always)]
    fn div(self, divisor: f64) -> Self {
        self.mul(divisor.recip())
    }
}

impl Neg for DVec {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

impl AddAssign for DVec {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl PartialEq for DVec {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.zip(*other, |a, b| a.simd_eq(b)).merged(BitAnd::bitand).all()
    }
}

impl std::fmt::Debug for DVec {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.to_array().fmt(f)
    }
}

impl From<[f64; 3]> for DVec {
    #[inline(always)]
    fn from([x, y, z]: [f64; 3]) -> Self {
        Self::new(x, y, z)
    }
}

impl From<DVec> for [f64; 3] {
    fn from(vector: DVec) -> Self {
        vector.to_array()
    }
}

impl SlideVector for DVec {
    type Scalar = f64;

    #[inline(always)]
    fn unit_y() -> Self {
        Self::Y
    }

    #[inline(always)]
    fn dot_product(self, other: Self) -> f64 {
        self.dot(other)
    }

    #[inline(always)]
    fn scaled_by(self, factor: f64) -> Self {
        self * factor
    }
}
