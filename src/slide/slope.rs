//! Slope maths.

use super::vector::{Maths, SlideScalar, SlideVector};

/// Rounding must not turn a slope that is exactly at a limit into one beyond it. In radians.
pub(crate) const LIMIT_SLACK: f64 = 2.0e-4;

/// The cosine that a normal must exceed to be within `angle` of up. An upright wall never is.
pub(crate) fn limit_cosine(angle: f64) -> f64 {
    libm::cos(angle + LIMIT_SLACK).max(LIMIT_SLACK)
}

/// The angle between two vectors of any length, in radians; 0 if either has no direction.
pub(crate) fn angle_between<V: SlideVector>(a: V, b: V) -> f64 {
    match (unit(a), unit(b)) {
        (Some(a), Some(b)) => libm::atan2(a.without(b).length(), a.dot(b)),
        _ => 0.0,
    }
}

/// Normalizes a vector whose squared length may be out of the scalar's range.
fn unit<V: SlideVector>(mut vector: V) -> Option<V> {
    // A square in this range is sound in `f32`, and one step cannot jump right over the range.
    const SOUND: f64 = 1.0e20;
    const STEP: f64 = 1.0e12;
    // Enough steps to come from either end of `f64`.
    const STEPS: u32 = 32;
    for _ in 0..STEPS {
        match vector.length_squared() {
            square if square < 1.0 / SOUND => vector = vector.times(STEP),
            square if square > SOUND => vector = vector.times(1.0 / STEP),
            _ => return vector.direction(0.0),
        }
    }
    None
}

/// How steep a surface is, in **degrees** from +Y: 0 for level ground, 90 for a wall.
///
/// `normal` may have any length. A zero or non-finite one gives 0, never NaN.
///
/// ```
/// use nalgebra::Vector2;
/// assert!((rapier_slide::slope_angle(Vector2::new(3.0_f32, 3.0)) - 45.0).abs() < 1e-4);
/// ```
pub fn slope_angle<V: SlideVector>(normal: V) -> V::Scalar {
    slope_angle_from(normal, V::unit_y())
}

/// [`slope_angle`] for any `up`, in **degrees**.
///
/// ```
/// use nalgebra::Vector2;
/// assert_eq!(rapier_slide::slope_angle_from(Vector2::<f32>::y(), Vector2::x()), 90.0);
/// ```
pub fn slope_angle_from<V: SlideVector>(normal: V, up: V) -> V::Scalar {
    V::Scalar::from_f64(angle_between(normal, up).to_degrees())
}

/// `v - (v·n)n`: the part of `v` that lies in the surface. It does not normalize `normal`.
///
/// ```
/// use nalgebra::Vector2;
/// let along = rapier_slide::project_on_slope(Vector2::new(2.0_f32, -5.0), Vector2::y());
/// assert_eq!(along, Vector2::new(2.0, 0.0));
/// ```
#[doc(alias = "ProjectOnPlane")]
pub fn project_on_slope<V: SlideVector>(v: V, normal: V) -> V {
    v.without(normal)
}
