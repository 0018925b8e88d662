//! Everything for `bevy_rapier2d`. Import it whole: `use bevy_rapier_slide::dim2::*`.

#[path = "physics/mod.rs"]
pub(crate) mod physics;

pub use crate::{
    Crushed, EnteredSensor, Jumped, KeepRapierController, Landed, LeftFloor, LeftSensor,
    MotionMode, PlatformOnLeave, ShapeRefused, SlidePlugin, SlideSystems, Walkable,
};
pub use physics::public::*;

/// What differs between the dimensions.
mod dim {
    pub use bevy_rapier2d as bevy_rapier;
    pub use rapier_slide::{CharacterBody2D as CharacterBody, dim2 as slide};

    use bevy::prelude::*;
    use bevy_rapier::rapier::math::{Pose, Rotation};

    /// The part of a translation that the physics knows.
    pub fn physical(translation: Vec3) -> Vec2 {
        translation.truncate()
    }

    /// `whole`, with its physical part replaced.
    pub fn with_physical(whole: Vec3, physical: Vec2) -> Vec3 {
        physical.extend(whole.z)
    }

    /// The pose that bevy_rapier reads from `transform`.
    pub fn pose_of(transform: &Transform) -> Pose {
        Pose::new(physical(transform.translation), transform.rotation.to_scaled_axis().z)
    }

    pub fn to_rapier(angle: f32) -> Rotation {
        Rotation::new(angle)
    }

    pub fn from_rapier(rotation: Rotation) -> f32 {
        rotation.angle()
    }
}
