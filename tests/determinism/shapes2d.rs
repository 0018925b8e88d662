//! What the scenes need in 2D.

use super::rapier::prelude::*;

pub fn slab(half_width: Real, half_height: Real) -> ColliderBuilder {
    ColliderBuilder::cuboid(half_width, half_height)
}

pub fn ground(height: impl Fn(Real, Real) -> Real) -> ColliderBuilder {
    let points = (-30..=30).map(|x| Vector::new(x as Real, height(x as Real, 0.0)));
    ColliderBuilder::polyline(points.collect(), None)
}

pub fn level(x: Real, _z: Real) -> Vector {
    Vector::X * x
}

pub fn spin(tilt: Real, _turn: Real) -> AngVector {
    tilt
}

pub fn third_figure() -> SharedShape {
    let corners = [[-0.3, -0.6], [0.3, -0.6], [0.4, 0.2], [0.0, 0.9], [-0.4, 0.2]];
    SharedShape::convex_hull(&corners.map(Vector::from)).unwrap()
}
