//! Everything for `bevy_rapier3d`. Import it whole: `use bevy_rapier_slide::dim3::*`.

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
    pub use bevy_rapier3d as bevy_rapier;
    pub use rapier_slide::{CharacterBody3D as CharacterBody, dim3 as slide};

    use bevy::prelude::*;
    use bevy_rapier::prelude::LockedAxes;
    use bevy_rapier::rapier::prelude::{Pose, Rotation, Shape};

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

    /// The corners of a convex hull.
    pub fn corners(shape: &dyn Shape) -> Option<&[Vec3]> {
        Some(shape.as_convex_polyhedron()?.points())
    }

    /// `rotation`, as a mirror that multiplies the axes by these `signs` shows it.
    pub fn mirrored(rotation: Rotation, signs: Vec3) -> Rotation {
        Quat::from_vec4((rotation.xyz() * signs * signs.element_product()).extend(rotation.w))
    }

    pub fn set_plane(
        body: &mut CharacterBody,
        normal: Option<Vec3>,
    ) -> Result<(), rapier_slide::Error> {
        if body.get_plane_normal() == normal { Ok(()) } else { body.set_plane_normal(normal) }
    }

    /// The normal of the plane that a character with `locks` keeps to.
    pub fn plane_normal(locks: LockedAxes) -> Option<Vec3> {
        let axes = [
            (LockedAxes::TRANSLATION_LOCKED_Z, Vec3::Z),
            (LockedAxes::TRANSLATION_LOCKED_X, Vec3::X),
            (LockedAxes::TRANSLATION_LOCKED_Y, Vec3::Y),
        ];
        axes.into_iter().find_map(|(lock, normal)| locks.contains(lock).then_some(normal))
    }

    pub fn to_rapier(rotation: Quat) -> Rotation {
        rotation
    }

    pub fn from_rapier(rotation: Rotation) -> Quat {
        rotation
    }
}
