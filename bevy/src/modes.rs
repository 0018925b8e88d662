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
