//! `CharacterBody2D`.

pub use player::*;
pub use rapier_slide::{CharacterBody2D as Body, dim2::*};
pub use rapier2d::{self as rapier, math::Vector as Coordinates, prelude::*};
pub use stage::*;

#[path = "player.rs"]
mod player;
#[path = "stage.rs"]
mod stage;

pub const IS_3D: bool = false;

pub fn vector(point: super::Vec2) -> Vector {
    point
}

pub use vector as coordinates;

pub fn about_z(angle: f32) -> AngVector {
    angle
}

pub fn cuboid(half: super::Vec2, _half_depth: f32) -> SharedShape {
    SharedShape::cuboid(half.x, half.y)
}

pub fn prism(corners: &[super::Vec2], _half_depth: f32) -> SharedShape {
    SharedShape::convex_hull(corners).unwrap()
}

pub fn sheet(points: &[super::Vec2], _half_depth: f32) -> SharedShape {
    SharedShape::polyline(points.to_vec(), None)
}

/// Evenly spaced `heights`, centred on the origin.
pub fn height_field(heights: &[f32], width: f32) -> SharedShape {
    SharedShape::heightfield(heights.to_vec(), Vector::new(width, 1.0))
}

pub fn spin_about_z(body: &Body) -> f32 {
    body.get_platform_angular_velocity()
}

/// The closed outline of a convex polygon whose `corners` run anticlockwise. It has a front and a back.
pub fn outline(corners: &[super::Vec2]) -> SharedShape {
    let count = corners.len() as u32;
    let sides = (0..count).map(|corner| [corner, (corner + 1) % count]).collect();
    ColliderBuilder::oriented_polyline(corners.to_vec(), Some(sides)).shape
}

/// A joint that turns about z.
pub fn hinge() -> RevoluteJointBuilder {
    RevoluteJointBuilder::new()
}
