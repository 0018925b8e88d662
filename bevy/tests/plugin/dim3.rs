#[path = "both/mod.rs"]
mod both;

mod dim {
    pub use bevy_rapier_slide::dim3 as plugin;
    pub use bevy_rapier3d as bevy_rapier;

    use bevy::prelude::*;
    use bevy_rapier::prelude::*;

    /// Units to the metre, and which way x goes.
    pub const STAGES: [(f32, f32); 1] = [(1.0, 1.0)];
    /// The axis of a turn that leaves an upright shape as it was.
    pub const TURNTABLE: Option<Vec3> = Some(Vec3::Y);

    /// What keeps a character in the XY plane.
    pub const PLANAR: LockedAxes = LockedAxes::TRANSLATION_LOCKED_Z;

    pub fn vect(point: Vec3) -> Vect {
        point
    }

    pub fn spatial(point: Vect) -> Vec3 {
        point
    }

    pub fn slab(half_width: f32, half_height: f32, half_depth: f32) -> Collider {
        Collider::cuboid(half_width, half_height, half_depth)
    }

    pub fn angular(spin: Vec3) -> AngVector {
        spin
    }

    pub fn hollow_shape() -> Collider {
        Collider::trimesh(vec![Vec3::ZERO, Vec3::X, Vec3::Y], vec![[0, 1, 2]]).unwrap()
    }
}
