//! Everything for `bevy_rapier2d`. Import it whole: `use bevy_rapier_slide::dim2::*`.

#[path = "physics/mod.rs"]
pub(crate) mod physics;

pub use crate::{
    Activity, Crushed, EnteredSensor, Grip, Jumped, KeepRapierController, Landed, LeftFloor,
    LeftSensor, MotionMode, PlatformOnLeave, ShapeRefused, Side, SlidePlugin, SlideSystems,
    Walkable,
};
pub use physics::public::*;

/// What differs between the dimensions.
mod dim {
    pub use bevy_rapier2d as bevy_rapier;
    pub use rapier_slide::{CharacterBody2D as CharacterBody, dim2 as slide};

    use bevy::prelude::*;
    use bevy_rapier::prelude::LockedAxes;
    use bevy_rapier::rapier::prelude::{Pose, Rotation, Shape};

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

    /// The corners of a convex hull.
    pub fn corners(shape: &dyn Shape) -> Option<&[Vec2]> {
        Some(shape.as_convex_polygon()?.points())
    }

    /// `rotation`, as a mirror that multiplies the axes by these `signs` shows it.
    pub fn mirrored(rotation: Rotation, signs: Vec2) -> Rotation {
        if signs.element_product() < 0.0 { rotation.inverse() } else { rotation }
    }

    /// A 2D character is in its plane already.
    pub fn set_plane(_: &mut CharacterBody, _: Option<Vec2>) -> Result<(), rapier_slide::Error> {
        Ok(())
    }

    pub fn plane_normal(_: LockedAxes) -> Option<Vec2> {
        None
    }

    pub fn to_rapier(angle: f32) -> Rotation {
        Rotation::new(angle)
    }

    pub fn from_rapier(rotation: Rotation) -> f32 {
        rotation.angle()
    }
}
