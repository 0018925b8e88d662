#[path = "both/mod.rs"]
mod both;

mod dim {
    pub use bevy_rapier_slide::dim2 as plugin;
    pub use bevy_rapier2d as bevy_rapier;

    use bevy::prelude::*;
    use bevy_rapier::prelude::*;

    /// Units to the metre, and which way x goes.
    pub const STAGES: [(f32, f32); 2] = [(1.0, 1.0), (32.0, -1.0)];
    /// The axis of a turn that leaves an upright shape as it was.
    pub const TURNTABLE: Option<Vec3> = None;

    /// What keeps a character in the XY plane.
    pub const PLANAR: LockedAxes = LockedAxes::empty();

    pub fn vect(point: Vec3) -> Vect {
        point.truncate()
    }

    pub fn spatial(point: Vect) -> Vec3 {
        point.extend(0.0)
    }

    pub fn slab(half_width: f32, half_height: f32, _half_depth: f32) -> Collider {
        Collider::cuboid(half_width, half_height)
    }

    pub fn angular(spin: Vec3) -> AngVector {
        spin.z
    }

    pub fn hollow_shape() -> Collider {
        Collider::polyline(vec![Vec2::ZERO, Vec2::X, Vec2::ONE], None)
    }
}
