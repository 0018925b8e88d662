//! The Gilbert-Johnson-Keerthi search for the nearest points of two convex primitives.

use super::closed_forms::{Nearest, share};
use super::convex::NO_AREA;
use super::{Geometry, Primitive, Wide};
use crate::slide::vector::Maths;

/// Polytopes finish in a handful. Only curved primitives go on closing in.
const MAX_ITERATIONS: u32 = 64;
/// The distance is good to this share of itself.
const TOLERANCE: f64 = 1.0e-11;

/// The point of a simplex that is nearest to the origin, with its barycentric weights.
#[derive(Clone, Copy)]
struct Blend {
    way: Wide,
    weights: [f64; 4],
}

impl Blend {
    const NONE: Self = Self { way: Wide::splat(f64::INFINITY), weights: [0.0; 4] };

    fn or_nearer(self, other: Self) -> Self {
        if other.way.length_squared() < self.way.length_squared() { other } else { self }
    }
}

fn on_edge(ways: &[Wide; 4], i: usize, j: usize) -> Blend {
    let edge = ways[j] - ways[i];
    let t = share(-ways[i].dot(edge), edge.length_squared());
    let mut weights = [0.0; 4];
    (weights[i], weights[j]) = (1.0 - t, t);
    Blend { way: if t == 1.0 { ways[j] } else { ways[i] + edge * t }, weights }
}

fn on_triangle(ways: &[Wide; 4], [i, j, k]: [usize; 3]) -> Blend {
    let spokes = [ways[j] - ways[i], ways[k] - ways[i]];
    let (normal, area) = (spokes[0].cross(spokes[1]), Wide::cross_dot(spokes, spokes));
    let (mut best, mut weights) = (None, [0.0; 4]);
    for [corner, p, q] in [[i, j, k], [j, k, i], [k, i, j]] {
        weights[corner] = Wide::cross_dot(spokes, [ways[p], ways[q] - ways[p]]);
        if weights[corner] <= 0.0 {
            best = Some(best.unwrap_or(Blend::NONE).or_nearer(on_edge(ways, p, q)));
        }
    }
    best.unwrap_or_else(|| Blend {
        way: normal * (normal.dot(ways[i]) / area),
        weights: weights.map(|weight| weight / area),
    })
}

/// `None` if the origin is inside.
fn on_tetrahedron(ways: &[Wide; 4]) -> Option<Blend> {
    let mut best = None;
    for [i, j, k, other] in [[0, 1, 2, 3], [0, 1, 3, 2], [0, 2, 3, 1], [1, 2, 3, 0]] {
        let (normal, to_other) =
            ((ways[j] - ways[i]).cross(ways[k] - ways[i]), ways[other] - ways[i]);
        let volume = normal.dot(to_other);
        let is_flat =
            volume * volume <= NO_AREA * normal.length_squared() * to_other.length_squared();
        if is_flat || normal.dot(ways[i]) * volume >= 0.0 {
            best = Some(best.unwrap_or(Blend::NONE).or_nearer(on_triangle(ways, [i, j, k])));
        }
    }
    best
}

impl Geometry {
    /// `None` if the primitives overlap.
    pub(super) fn gjk(&self, shape: &Primitive, at: Wide, obstacle: &Primitive) -> Option<Nearest> {
        let support = |way: Wide| {
            let point = self.support(obstacle, way);
            (point, self.support(shape, -way) + at - point)
        };
        let (mut point, mut way) = support(at - self.support(obstacle, Wide::Y));
        let (mut points, mut ways, mut len) = ([point; 4], [way; 4], 1);
        for _ in 0..MAX_ITERATIONS {
            let distance = way.length_squared();
            if distance <= self.epsilon * self.epsilon || len == 4 {
                return None;
            }
            (points[len], ways[len]) = support(way);
            let clearance = way.dot(ways[len]);
            if distance - clearance <= TOLERANCE * distance || ways[..len].contains(&ways[len]) {
                break;
            }
            let blend = match len {
                1 => on_edge(&ways, 0, 1),
                2 => on_triangle(&ways, [0, 1, 2]),
                _ => match on_tetrahedron(&ways) {
                    Some(blend) => blend,
                    // A plane lies between the primitives, so only rounding puts the origin in this sliver.
                    None if clearance > 0.0 => break,
                    None => return None,
                },
            };
            if blend.way.length_squared() >= distance {
                break;
            }
            (point, way, len) = (Wide::ZERO, blend.way, 0);
            for (index, weight) in blend.weights.into_iter().enumerate().filter(|w| w.1 > 0.0) {
                point += points[index] * weight;
                (points[len], ways[len]) = (points[index], ways[index]);
                len += 1;
            }
        }
        Some((point, way))
    }
}
