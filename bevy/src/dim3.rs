//! Everything for `bevy_rapier3d`. Import it whole: `use bevy_rapier_slide::dim3::*`.

#[path = "physics/mod.rs"]
pub(crate) mod physics;

pub use crate::{
    Crushed, EnteredSensor, Jumped, KeepRapierController, Landed, LeftFloor, LeftSensor,
    MotionMode, PlatformOnLeave, ShapeRefused, SlidePlugin, SlideSystems, Walkable,
};
pub use physics::public::*;

/// What differs between the dimensions.
mod dim {
    pub use bevy_rapier3d as bevy_rapier;
    pub use rapier_slide::{CharacterBody3D as CharacterBody, dim3 as slide};

    use bevy::prelude::*;
    use bevy_rapier::rapier::math::{Pose, Rotation};

    /// The part of a translation that the physics knows.
    pub fn physical(translation: Vec3) -> Vec3 {
        translation
    }

    /// `whole`, with its physical part replaced.
    pub fn with_physical(_whole: Vec3, physical: Vec3) -> Vec3 {
        physical
    }

    /// The pose that bevy_rapier reads from `transform`.
    pub fn pose_of(transform: &Transform) -> Pose {
        Pose::from_parts(transform.translation, transform.rotation)
    }

    pub fn to_rapier(rotation: Quat) -> Rotation {
        rotation
    }

    pub fn from_rapier(rotation: Rotation) -> Quat {
        rotation
    }
}
