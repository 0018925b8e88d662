//! The one error type, and the checks on plain numbers that raise it.

use std::f64::consts::{FRAC_PI_2, PI};

/// The most that `max_slides` and `max_iterations` may be.
pub(crate) const MAX_SLIDES: u32 = 1000;

/// The longest move, snap or step, counted in skins: 200 km at the default skin of 0.02 m.
pub(crate) const MAX_MOVE_IN_SKINS: f64 = 1.0e7;

/// The most triangles, segments, cells and convex parts that a move looks at in one place. A
/// person on a mesh of 5 cm triangles is near 50 to 600.
pub const MAX_PIECES: usize = 65_536;

/// The most that a move looks at in all, counting each again for every cast and probe.
pub(crate) const MAX_PIECES_PER_MOVE: usize = 32 * MAX_PIECES;

/// Why a call was refused. A refused call changes neither the character nor the world.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A number or vector holds NaN or an infinity.
    #[error("`{name}` is NaN or infinite; look for a division by zero or a normalized zero vector")]
    #[non_exhaustive]
    NotFinite {
        /// The argument or setting.
        name: &'static str,
    },
    /// A length, time or force is below zero.
    #[error("`{name}` is {value}, but must be zero or more")]
    #[non_exhaustive]
    Negative {
        /// The argument or setting.
        name: &'static str,
        /// What it was given.
        value: f64,
    },
    /// A value that must be above zero, such as the skin, is not.
    #[error("`{name}` is {value}, but must be more than zero")]
    #[non_exhaustive]
    NotPositive {
        /// The argument or setting.
        name: &'static str,
        /// What it was given.
        value: f64,
    },
    /// A direction has no length.
    #[error("`{name}` is a zero vector, but must point somewhere")]
    #[non_exhaustive]
    ZeroDirection {
        /// The argument or setting.
        name: &'static str,
    },
    /// An angle is negative or too large.
    #[error("`{name}` is {radians} radians, but must be from 0 to {most:.4}{}", degrees_hint(*.radians))]
    #[non_exhaustive]
    AngleOutOfRange {
        /// The setting.
        name: &'static str,
        /// What it was given.
        radians: f64,
        /// The most that it may be, in radians.
        most: f64,
    },
    /// An iteration count is zero or above 1000.
    #[error("`{name}` is {value}, but must be from 1 to {MAX_SLIDES}")]
    #[non_exhaustive]
    CountOutOfRange {
        /// The setting.
        name: &'static str,
        /// What it was given.
        value: u32,
    },
    /// A move or a reach is longer than ten million skins.
    #[error(
        "`{name}` covers {length:e} units, but the limit is {limit:e} ({MAX_MOVE_IN_SKINS:e} skins); \
         teleport to go that far"
    )]
    #[non_exhaustive]
    TooLong {
        /// The argument or setting.
        name: &'static str,
        /// Its length, in world units.
        length: f64,
        /// The limit at this skin, in world units.
        limit: f64,
    },
    /// The rigid body is not in the world.
    #[error("the rigid body was removed, or belongs to another world")]
    BodyRemoved,
    /// The character's rigid body is not kinematic.
    #[error("a character's rigid body must be kinematic; make it `KinematicPositionBased`")]
    NotKinematic,
    /// The character's rigid body hangs from another by a multibody joint.
    #[error(
        "the rigid body is a link of a multibody, so its joint decides where it is; make it the root, or use an impulse joint"
    )]
    MultibodyLink,
    /// The rigid body has nothing to sweep.
    #[error("the rigid body has no usable collider; attach one that is enabled and not a sensor")]
    NoCollider,
    /// The shape cannot be moved through a level.
    #[error(
        "this shape cannot be swept: {reason}; use a capsule, ball, box, cylinder, cone, \
         convex hull or a compound of them"
    )]
    #[non_exhaustive]
    UnsupportedShape {
        /// What is wrong with it.
        reason: &'static str,
    },
    /// `one_way_mask` and `body_mask` share a group.
    #[error(
        "`one_way_mask` overlaps `body_mask`, so characters would be one-way; give each its own group"
    )]
    OneWayOverlapsBody,
    /// The character does not fit with the new shape or rotation, or cannot get to the new plane.
    #[error("there is no room for that shape here; try again after moving")]
    NoRoom,
    /// The shape to change is one of several.
    #[error(
        "the body has several solid colliders; change one of them through Rapier, or use a compound"
    )]
    SeveralColliders,
    /// The two axes of a plane do not span one.
    #[error("the plane's axes are zero or parallel; give two that point different ways")]
    DegeneratePlane,
    /// A selected collider is not one of the body's.
    #[error("the selected collider was removed, or belongs to another body")]
    ColliderNotAttached,
    /// The body has no next position to defer a move to.
    #[error(
        "only a position-based kinematic body can defer its move to the next step; apply the move at once instead"
    )]
    CannotDefer,
    /// A planned move does not start from the character's present state.
    #[error(
        "the move was planned for another character, or this one has moved or was teleported since; plan it again"
    )]
    StalePlan,
    /// A character was asked to ride its own presence body.
    #[error("a character cannot be attached to its own presence body")]
    AttachedToItself,
    /// A fraction is above 1.
    #[error("`{name}` is {value}, but must be from 0 to 1")]
    #[non_exhaustive]
    ShareOutOfRange {
        /// The setting.
        name: &'static str,
        /// What it was given.
        value: f64,
    },
    /// A move would look at more than [`MAX_PIECES`] in one place, or 32 times as many in all.
    #[error(
        "the move is near too many triangles, cells or colliders (over {MAX_PIECES} at once, or {MAX_PIECES_PER_MOVE} in all); give the level a coarser collider"
    )]
    TooManyPieces,
    /// The collider is not in the world.
    #[error("the collider was removed, or belongs to another world")]
    ColliderRemoved,
}

/// Why a call that moves many characters was refused. None of them moved.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("character {index}: {error}")]
#[non_exhaustive]
pub struct CrowdError {
    /// The place in the slice of the first character that could not move.
    pub index: usize,
    /// What was wrong.
    pub error: Error,
}

fn degrees_hint(radians: f64) -> &'static str {
    if radians > PI && radians <= 360.0 {
        "; that looks like degrees, so use `.to_radians()`"
    } else {
        ""
    }
}

#[inline]
pub(crate) fn finite(name: &'static str, is_finite: bool) -> Result<(), Error> {
    if is_finite { Ok(()) } else { Err(Error::NotFinite { name }) }
}

#[inline]
pub(crate) fn not_negative(name: &'static str, value: f64) -> Result<f64, Error> {
    finite(name, value.is_finite())?;
    if value >= 0.0 { Ok(value) } else { Err(Error::Negative { name, value }) }
}

pub(crate) fn positive(name: &'static str, value: f64) -> Result<f64, Error> {
    finite(name, value.is_finite())?;
    if value > 0.0 { Ok(value) } else { Err(Error::NotPositive { name, value }) }
}

#[cfg(feature = "_movers")]
pub(crate) fn fraction(name: &'static str, value: f64) -> Result<(), Error> {
    if not_negative(name, value)? <= 1.0 {
        Ok(())
    } else {
        Err(Error::ShareOutOfRange { name, value })
    }
}

pub(crate) fn slope(name: &'static str, radians: f64) -> Result<f64, Error> {
    angle(name, radians, FRAC_PI_2)
}

pub(crate) fn angle(name: &'static str, radians: f64, most: f64) -> Result<f64, Error> {
    finite(name, radians.is_finite())?;
    // A right angle in `f32` is a little over one in `f64`.
    if (0.0..=most + f64::from(f32::EPSILON)).contains(&radians) {
        Ok(radians)
    } else {
        Err(Error::AngleOutOfRange { name, radians, most })
    }
}

pub(crate) fn count(name: &'static str, value: u32) -> Result<u32, Error> {
    if (1..=MAX_SLIDES).contains(&value) {
        Ok(value)
    } else {
        Err(Error::CountOutOfRange { name, value })
    }
}

#[inline]
pub(crate) fn reach(name: &'static str, length: f64, skin: f64) -> Result<f64, Error> {
    let limit = skin * MAX_MOVE_IN_SKINS;
    if length > limit {
        return Err(Error::TooLong { name, length, limit });
    }
    not_negative(name, length)
}
