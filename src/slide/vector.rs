//! The little that the core asks of a vector.

use crate::{Error, error};
use std::fmt::Debug;
use std::ops::{Add, Neg, Sub};

/// The number type of a [`SlideVector`]: `f32`, `f64`, or your own.
pub trait SlideScalar: Copy + Debug + PartialEq {
    /// The relative rounding error of one operation.
    const EPSILON: f64;

    /// The nearest value to `value`.
    fn from_f64(value: f64) -> Self;

    /// This value as an `f64`.
    fn to_f64(self) -> f64;
}

impl SlideScalar for f32 {
    const EPSILON: f64 = f32::EPSILON as f64;

    #[inline]
    fn from_f64(value: f64) -> Self {
        value as f32
    }

    #[inline]
    fn to_f64(self) -> f64 {
        self.into()
    }
}

impl SlideScalar for f64 {
    const EPSILON: f64 = f64::EPSILON;

    #[inline]
    fn from_f64(value: f64) -> Self {
        value
    }

    #[inline]
    fn to_f64(self) -> f64 {
        self
    }
}

/// A 2D or 3D vector that the core can work with.
///
/// It is implemented for nalgebra's `Vector2` and `Vector3` and, with the feature for any Rapier crate, for
/// Rapier's (glam's) vectors, in `f32` and `f64`.
pub trait SlideVector:
    Copy + Debug + PartialEq + Add<Output = Self> + Sub<Output = Self> + Neg<Output = Self>
{
    /// The type of one coordinate.
    type Scalar: SlideScalar;

    /// The unit vector along +Y, which is the default up.
    fn unit_y() -> Self;

    /// The dot product.
    fn dot_product(self, other: Self) -> Self::Scalar;

    /// This vector times `factor`.
    fn scaled_by(self, factor: Self::Scalar) -> Self;
}

macro_rules! slide_vector {
    ($($vector:ty, $scalar:ty, $y:expr, |$a:ident, $b:ident| $dot:expr;)+) => {$(
        impl SlideVector for $vector {
            type Scalar = $scalar;

            #[inline]
            fn unit_y() -> Self {
                $y
            }

            #[inline]
            fn dot_product(self, other: Self) -> $scalar {
                let ($a, $b) = (self, other);
                $dot
            }

            #[inline]
            fn scaled_by(self, factor: $scalar) -> Self {
                self * factor
            }
        }
    )+};
}

slide_vector! {
    nalgebra::Vector2<f32>, f32, Self::y(), |a, b| nalgebra::Matrix::dot(&a, &b);
    nalgebra::Vector2<f64>, f64, Self::y(), |a, b| nalgebra::Matrix::dot(&a, &b);
    nalgebra::Vector3<f32>, f32, Self::y(), |a, b| nalgebra::Matrix::dot(&a, &b);
    nalgebra::Vector3<f64>, f64, Self::y(), |a, b| nalgebra::Matrix::dot(&a, &b);
}

#[cfg(feature = "_movers")]
slide_vector! {
    glamx::Vec2, f32, Self::Y, |a, b| a.dot(b);
    glamx::Vec3, f32, Self::Y, |a, b| a.dot(b);
    glamx::DVec2, f64, Self::Y, |a, b| a.dot(b);
    glamx::DVec3, f64, Self::Y, |a, b| a.dot(b);
}

/// Vector maths with `f64` scalars, so that the core is written once for every scalar.
pub(crate) trait Maths: SlideVector {
    /// Sines and relative lengths under this are rounding.
    const NOISE: f64 = 1.0e-9 + 32.0 * <Self::Scalar as SlideScalar>::EPSILON;

    #[inline]
    fn zero() -> Self {
        Self::unit_y().times(0.0)
    }

    #[inline]
    fn dot(self, other: Self) -> f64 {
        self.dot_product(other).to_f64()
    }

    #[inline]
    fn times(self, factor: f64) -> Self {
        self.scaled_by(Self::Scalar::from_f64(factor))
    }

    #[inline]
    fn length_squared(self) -> f64 {
        self.dot(self)
    }

    #[inline]
    fn length(self) -> f64 {
        self.length_squared().sqrt()
    }

    #[inline]
    fn is_finite(self) -> bool {
        self.dot(Self::zero()) == 0.0
    }

    /// What is left without the part along the unit vector `axis`.
    #[inline]
    fn without(self, axis: Self) -> Self {
        self - axis.times(self.dot(axis))
    }

    /// The unit vector, unless this is no longer than `least`.
    #[inline]
    fn direction(self, least: f64) -> Option<Self> {
        let length = self.length();
        (length > least && length.is_finite()).then(|| self.times(1.0 / length))
    }

    fn checked(self, name: &'static str) -> Result<Self, Error> {
        error::finite(name, self.is_finite()).map(|()| self)
    }

    fn checked_direction(self, name: &'static str) -> Result<Self, Error> {
        error::finite(name, self.length_squared().is_finite())?;
        self.direction(0.0).ok_or(Error::ZeroDirection { name })
    }
}

impl<V: SlideVector> Maths for V {}
