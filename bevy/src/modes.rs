//! The library's choices, in a form that can be reflected.

use crate::mirror::Mirror;
use bevy::prelude::*;

/// Whether a character has floors and ceilings.
#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[reflect(Default, Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum MotionMode {
    /// It walks, and falls. The default.
    #[default]
    Grounded,
    /// It is seen from above, or flies: every surface is a wall, and gravity does not pull it.
    Floating,
}

/// What a character keeps of a platform's velocity when it leaves it.
#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[reflect(Default, Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum PlatformOnLeave {
    /// All of it, added to `velocity`.
    AddVelocity,
    /// All but its downward part.
    AddUpwardVelocity,
    /// None of it.
    DoNothing,
    /// All of it, but apart from `velocity`, which is right however you set that. The default.
    #[default]
    KeepFrame,
}

#[cfg(any(feature = "dim2", feature = "dim3"))]
impl Mirror<rapier_slide::MotionMode> for MotionMode {
    fn default_for(_: rapier_slide::MotionMode) -> Self {
        Self::default()
    }

    fn resolve(self, _: rapier_slide::MotionMode) -> rapier_slide::MotionMode {
        match self {
            Self::Grounded => rapier_slide::MotionMode::Grounded,
            Self::Floating => rapier_slide::MotionMode::Floating,
        }
    }
}

#[cfg(any(feature = "dim2", feature = "dim3"))]
impl Mirror<rapier_slide::PlatformOnLeave> for PlatformOnLeave {
    fn default_for(_: rapier_slide::PlatformOnLeave) -> Self {
        Self::default()
    }

    fn resolve(self, _: rapier_slide::PlatformOnLeave) -> rapier_slide::PlatformOnLeave {
        match self {
            Self::AddVelocity => rapier_slide::PlatformOnLeave::AddVelocity,
            Self::AddUpwardVelocity => rapier_slide::PlatformOnLeave::AddUpwardVelocity,
            Self::DoNothing => rapier_slide::PlatformOnLeave::DoNothing,
            Self::KeepFrame => rapier_slide::PlatformOnLeave::KeepFrame,
        }
    }
}

/// What a character with `Locomotion` is doing, for choosing its animation.
#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[reflect(Default, Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Activity {
    /// It stands still on its floor, or floats in one place. The default.
    #[default]
    Idle,
    /// It moves along its floor, or floats along.
    Running,
    /// It is in the air, and going up.
    Rising,
    /// It is in the air, and not going up.
    Falling,
    /// It slides down a wall or a slope.
    Sliding,
    /// It is on a ladder.
    Climbing,
    /// It swims.
    Swimming,
    /// It dashes.
    Dashing,
}

#[cfg(any(feature = "dim2", feature = "dim3"))]
impl From<rapier_slide::Activity> for Activity {
    fn from(activity: rapier_slide::Activity) -> Self {
        use rapier_slide::Activity::*;
        match activity {
            Running => Self::Running,
            Rising => Self::Rising,
            Falling => Self::Falling,
            Sliding => Self::Sliding,
            Climbing => Self::Climbing,
            Swimming => Self::Swimming,
            Dashing => Self::Dashing,
            _ => Self::Idle,
        }
    }
}

/// What a surface is to a character.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[reflect(Debug, Clone, PartialEq)]
pub enum Side {
    /// It can be stood on.
    Floor,
    /// It is neither of the others. A floating character has only walls.
    Wall,
    /// It is overhead.
    Ceiling,
}
