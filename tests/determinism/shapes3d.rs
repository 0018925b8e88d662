//! What the scenes need in 3D.

use super::rapier::prelude::*;

pub fn slab(half_width: Real, half_height: Real) -> ColliderBuilder {
    ColliderBuilder::cuboid(half_width, half_height, half_width)
}

pub fn ground(height: impl Fn(Real, Real) -> Real) -> ColliderBuilder {
    let line = || (-30..=30).map(|index| index as Real);
    let places = line().flat_map(|z| line().map(move |x| (x, z)));
    let corners = places.map(|(x, z)| Vector::new(x, height(x, z), z));
    let cells = (0..60).flat_map(|z| (0..60).map(move |x| z * 61 + x));
    let triangles = cells.flat_map(|i| [[i, i + 61, i + 1], [i + 1, i + 61, i + 62]]);
    ColliderBuilder::trimesh(corners.collect(), triangles.collect()).unwrap()
}

pub fn level(x: Real, z: Real) -> Vector {
    Vector::new(x, 0.0, z)
}

pub fn spin(tilt: Real, turn: Real) -> AngVector {
    Vector::new(0.0, turn, tilt)
}

pub fn third_figure() -> SharedShape {
    SharedShape::cylinder(0.8, 0.35)
}
