//! The shapes of solids and characters.

use crate::convex::Convex;
use crate::engine::{deep, flat};
use crate::{Q, V};

#[derive(Clone, Debug)]
pub enum Form {
    /// Half height and radius. With no height, a ball.
    Capsule(f64, f64),
    Cylinder(f64, f64),
    Cuboid(V),
    Hull(Vec<V>),
    /// Triangles, or segments in 2D.
    Mesh(Vec<Vec<V>>),
    /// Heights (a square of them in 3D) and scale.
    Field(Vec<f32>, V),
    Voxels(f64, Vec<V>),
    /// Convex parts, and where each is.
    Compound(Vec<(Form, V)>),
}

pub fn corners(centre: V, half: V) -> Vec<V> {
    let sign = |bit: u32| if bit == 0 { -1.0 } else { 1.0 };
    let count = if half.z == 0.0 { 4 } else { 8 };
    (0..count).map(|i| centre + half * V::new(sign(i & 1), sign(i & 2), sign(i & 4))).collect()
}

/// Keeps the axes that the room has.
pub fn axes(flat: bool) -> V {
    V::new(1.0, 1.0, if flat { 0.0 } else { 1.0 })
}

impl Form {
    pub fn pieces(&self, flat: bool) -> Vec<Convex> {
        let hull = |points| Convex::new(points, V::ZERO, 0.0);
        match self {
            Form::Capsule(h, r) => vec![Convex::new(vec![V::Y * *h, V::Y * -*h], V::ZERO, *r)],
            Form::Cylinder(h, r) => vec![Convex::new(vec![V::Y * *h, V::Y * -*h], V::Y * *r, 0.0)],
            Form::Cuboid(half) => vec![hull(corners(V::ZERO, *half))],
            Form::Mesh(facets) => facets.iter().cloned().map(hull).collect(),
            // Parry decides how a field is cut up, and drops the flattest corners of a polygon.
            Form::Field(..) | Form::Hull(_) if flat => {
                flat::facets(self).into_iter().map(hull).collect()
            }
            Form::Field(..) => deep::facets(self).into_iter().map(hull).collect(),
            Form::Hull(points) => vec![hull(points.clone())],
            Form::Compound(parts) => parts
                .iter()
                .map(|(part, at)| part.pieces(flat)[0].placed((*at, Q::IDENTITY)))
                .collect(),
            Form::Voxels(size, cells) => {
                let size = axes(flat) * *size;
                cells.iter().map(|cell| hull(corners((*cell + 0.5) * size, size / 2.0))).collect()
            }
        }
    }
}
