//! The Gilbert-Johnson-Keerthi search for the nearest points of two convex primitives.

use super::closed_forms::{Nearest, fraction};
use super::convex::NO_AREA;
use super::{DVec, FLAT, Geometry, Primitive};
use crate::slide::Maths;

/// Polytopes finish in a handful. Only curved primitives go on closing in.
const MAX_ITERATIONS: u32 = 64;
/// The distance is good to this fraction of itself.
const TOLERANCE: f64 = 1.0e-11;

/// The point of a simplex that is nearest to the origin, with its barycentric weights.
#[derive(Clone, Copy)]
struct Blend {
    motion: DVec,
    weights: [f64; 4],
}

impl Blend {
    const NONE: Self = Self { motion: DVec::splat(f64::INFINITY), weights: [0.0; 4] };

    fn or_nearer(self, other: Self) -> Self {
        if other.motion.length_squared() < self.motion.length_squared() { other } else { self }
    }
}

fn on_edge(ways: &[DVec; 4], i: usize, j: usize) -> Blend {
    let edge = ways[j] - ways[i];
    let t = fraction(-ways[i].dot(edge), edge.length_squared());
    let mut weights = [0.0; 4];
    (weights[i], weights[j]) = (1.0 - t, t);
    Blend { motion: if t == 1.0 { ways[j] } else { ways[i] + edge * t }, weights }
}

/// `k` is the newest corner. The search has come nearer by it, so the edge across from it is no candidate.
fn on_triangle(ways: &[DVec; 4], [i, j, k]: [usize; 3]) -> Blend {
    let spokes = [ways[j] - ways[i], ways[k] - ways[i]];
    let normal = spokes[0].cross(spokes[1]);
    let weight = |p: usize, q: usize| {
        let side = [ways[p], ways[q] - ways[p]];
        if FLAT { DVec::cross_dot(spokes, side) } else { normal.dot(side[0].cross(side[1])) }
    };
    let mut weights = [0.0; 4];
    (weights[i], weights[j], weights[k]) = (weight(j, k), weight(k, i), weight(i, j));
    match (weights[i] <= 0.0, weights[j] <= 0.0) {
        (true, true) => on_edge(ways, j, k).or_nearer(on_edge(ways, k, i)),
        (true, false) => on_edge(ways, j, k),
        (false, true) => on_edge(ways, k, i),
        (false, false) if weights[k] <= 0.0 => on_edge(ways, i, j),
        (false, false) => {
            let area = if FLAT { DVec::cross_dot(spokes, spokes) } else { normal.dot(normal) };
            Blend {
                motion: normal * (normal.dot(ways[i]) / area),
                weights: weights.map(|weight| weight / area),
            }
        }
    }
}

/// `None` if the origin is inside. The last corner is the newest, so the face across from it is no candidate.
fn on_tetrahedron(ways: &[DVec; 4]) -> Option<Blend> {
    let mut best = None;
    for [i, j, other] in [[0, 1, 2], [0, 2, 1], [1, 2, 0]] {
        let (normal, to_other) =
            ((ways[j] - ways[i]).cross(ways[3] - ways[i]), ways[other] - ways[i]);
        let volume = normal.dot(to_other);
        let is_flat =
            || volume * volume <= NO_AREA * normal.length_squared() * to_other.length_squared();
        if normal.dot(ways[i]) * volume >= 0.0 || is_flat() {
            best = Some(best.unwrap_or(Blend::NONE).or_nearer(on_triangle(ways, [i, j, 3])));
        }
    }
    best
}

impl Geometry {
    /// `None` if the primitives overlap.
    pub(super) fn gjk(&self, shape: &Primitive, at: DVec, obstacle: &Primitive) -> Option<Nearest> {
        let support = |motion: DVec| {
            let point = self.support(obstacle, motion);
            (point, self.support(shape, -motion) + at - point)
        };
        let (mut point, mut motion) = support(at - self.support(obstacle, DVec::Y));
        let (mut points, mut ways, mut len) = ([point; 4], [motion; 4], 1);
        for _ in 0..MAX_ITERATIONS {
            let distance = motion.length_squared();
            if distance <= self.epsilon * self.epsilon || len == 4 {
                return None;
            }
            (points[len], ways[len]) = support(motion);
            let clearance = motion.dot(ways[len]);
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
            if blend.motion.length_squared() >= distance {
                break;
            }
            (point, motion, len) = (DVec::ZERO, blend.motion, 0);
            for (index, weight) in blend.weights.into_iter().enumerate().filter(|w| w.1 > 0.0) {
                point += points[index] * weight;
                (points[len], ways[len]) = (points[index], ways[index]);
                len += 1;
            }
        }
        Some((point, motion))
    }
}
