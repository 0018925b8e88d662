//! `PlanarCharacterBody`, in the XY plane of the 3D levels.

pub use super::dim2::coordinates;
pub use super::dim3::{IS_3D, about_z, cuboid, height_field, hinge, outline, prism, sheet, vector};
pub use player::*;
pub use rapier_slide::dim3::{BodyMotion, OneWayHooks, Surfaces, WorldMut, control, ground};
pub use rapier_slide::{PlanarCharacterBody as Body, planar::*};
pub use rapier3d::{self as rapier, math::Vec2 as Coordinates, prelude::*};
pub use stage::*;

#[path = "player.rs"]
mod player;
#[path = "stage.rs"]
mod stage;

pub fn spin_about_z(body: &Body) -> f32 {
    body.get_platform_angular_velocity()
}
