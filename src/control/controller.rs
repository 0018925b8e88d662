//! The controller's fields, and what its relative lengths come to.

use super::dim;
use super::prelude::*;
use super::rapier::control::{CharacterAutostep, CharacterLength};
use super::world::has_sound_radius;

/// Moves a shape through a level. It has the fields, defaults and stored form of Rapier's
/// controller, and like it keeps nothing between calls.
///
/// # Example
#[doc = dim::example!(prelude)]
/// use control::KinematicCharacterController;
///
/// let controller = KinematicCharacterController::default();
/// let (shape, pose) = (Ball::new(0.5), Pose::from_translation(Vector::Y * 0.51));
/// let desired = (Vector::X * 4.0 - Vector::Y * 9.81) * dt;
/// let moved = controller.move_shape(dt, &world.query_pipeline(), &shape, &pose, desired, |_| {});
/// assert!(moved.grounded && (moved.translation - Vector::X * 4.0 * dt).length() < 1e-5);
/// ```
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde-serialize", derive(serde::Serialize, serde::Deserialize))]
pub struct KinematicCharacterController {
    /// Which way is up, of any length. Default +Y.
    pub up: Vector,
    /// The gap kept from every surface, relative to the shape's height or in world units. At least
    /// a ten-thousandth of the shape's size is kept. Default `Relative(0.01)`.
    pub offset: CharacterLength,
    /// Whether the shape slides along what it hits, rather than stopping there. Default `true`.
    pub slide: bool,
    /// Which steps the shape walks up. Default `None`.
    pub autostep: Option<CharacterAutostep>,
    /// The steepest slope that it climbs and is grounded on, in radians from up. Default 45°.
    pub max_slope_climb_angle: Real,
    /// Downward motion slides it down slopes that are steeper than this, in radians from up.
    /// Default 45°.
    pub min_slope_slide_angle: Real,
    /// How far down it follows the ground, relative to the shape's height or in world units.
    /// Default `Some(Relative(0.2))`.
    pub snap_to_ground: Option<CharacterLength>,
    /// Accepted and ignored: exact distances need no nudge. Default 0.0001 world units.
    pub normal_nudge_factor: Real,
}

impl Default for KinematicCharacterController {
    fn default() -> Self {
        let eighth_turn = std::f64::consts::FRAC_PI_4 as Real;
        Self {
            up: Vector::Y,
            offset: CharacterLength::Relative(0.01),
            slide: true,
            autostep: None,
            max_slope_climb_angle: eighth_turn,
            min_slope_slide_angle: eighth_turn,
            snap_to_ground: Some(CharacterLength::Relative(0.2)),
            normal_nudge_factor: 1.0e-4,
        }
    }
}

/// The least offset, as a fraction of the shape's size. A shape of no size is given that fraction of its offset.
pub(crate) const LEAST_OFFSET: f64 = 1.0e-4;

/// What relative lengths are measured against.
pub(crate) struct Size {
    pub up: DVec,
    pub height: f64,
    pub width: f64,
    /// The offset, in world units.
    pub skin: f64,
}

/// `length` in world units. A negative one is zero, and NaN stays NaN.
pub(crate) fn resolve(length: CharacterLength, whole: f64) -> f64 {
    let length = match length {
        CharacterLength::Relative(fraction) => f64::from(fraction) * whole,
        CharacterLength::Absolute(length) => length.into(),
    };
    if length < 0.0 { 0.0 } else { length }
}

impl KinematicCharacterController {
    /// `None` if up, the offset or the shape makes no sense.
    pub(crate) fn size_of(&self, shape: &dyn Shape) -> Option<Size> {
        let up = to_f64(self.up).try_normalize().filter(|_| has_sound_radius(shape))?;
        let extents = to_f64(shape.compute_local_aabb().extents());
        let height = extents.dot(up.abs());
        let (width, skin) = ((extents - up.abs() * height).length(), resolve(self.offset, height));
        let least = LEAST_OFFSET * extents.max_element();
        (extents.min_element() >= 0.0 && skin.max(least) > 0.0 && (width + skin).is_finite())
            .then(|| Size { up, height, width, skin: skin.max(least) })
    }
}
