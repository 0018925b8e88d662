//! Distances by brute force in `f64`, sharing no code or method with the library.
//!
//! Two convex solids are nearest at a point on an edge of one of them, so this searches along
//! every edge for the point that is nearest to the other solid. 2D is the plane z = 0.
//!
//! It is a library, so that it is optimised though the suite is not.

use nalgebra::{Isometry3, Translation3, Vector3};

pub type V = Vector3<f64>;

#[derive(Clone, Debug)]
pub enum Kind {
    Box(V),
    /// A point, a segment, a triangle or a tetrahedron.
    Simplex(Vec<V>),
    /// Half the height, and the radii at the bottom and at the top.
    Frustum(f64, f64, f64),
    /// Everything under y = 0.
    HalfSpace,
}

#[derive(Clone, Debug)]
pub struct Solid {
    pub kind: Kind,
    pub radius: f64,
    pub pose: Isometry3<f64>,
}

/// The least value of a function with one dip between `low` and `high`.
pub fn least(mut low: f64, mut high: f64, f: impl Fn(f64) -> f64) -> f64 {
    const GOLDEN: f64 = 0.381_966_011_250_105;
    let (ends, mut best) = (f(low).min(f(high)), low + GOLDEN * (high - low));
    let mut value = f(best);
    while high - low > 2.0e-5 {
        let probe = if best - low > high - best {
            best - GOLDEN * (best - low)
        } else {
            best + GOLDEN * (high - best)
        };
        match (f(probe), probe < best) {
            (found, true) if found < value => (high, best, value) = (best, probe, found),
            (found, false) if found < value => (low, best, value) = (best, probe, found),
            (_, true) => low = probe,
            (_, false) => high = probe,
        }
    }
    value.min(ends)
}

fn to_segment(p: V, a: V, b: V) -> f64 {
    let t = ((p - a).dot(&(b - a)) / (b - a).norm_squared().max(1.0e-30)).clamp(0.0, 1.0);
    (a + (b - a) * t - p).norm()
}

fn to_triangle(p: V, a: V, b: V, c: V) -> f64 {
    let (normal, sides) = ((b - a).cross(&(c - a)).normalize(), [(a, b), (b, c), (c, a)]);
    if sides.iter().all(|(from, to)| (to - from).cross(&(p - from)).dot(&normal) >= 0.0) {
        return (p - a).dot(&normal).abs();
    }
    sides.iter().map(|&(from, to)| to_segment(p, from, to)).fold(f64::MAX, f64::min)
}

impl Solid {
    pub fn new(kind: Kind, radius: f32) -> Self {
        Self { kind, radius: radius.into(), pose: Isometry3::identity() }
    }

    pub fn placed(&self, pose: &Isometry3<f64>) -> Self {
        Self { pose: pose * self.pose, ..self.clone() }
    }

    /// The distance from a point in the world to the core.
    pub fn to_point(&self, point: V) -> f64 {
        let p = self.pose.inverse_transform_point(&point.into()).coords;
        match &self.kind {
            Kind::Box(half) => (p.abs() - half).sup(&V::zeros()).norm(),
            Kind::HalfSpace => p.y.max(0.0),
            &Kind::Frustum(half, bottom, top) => {
                let p = V::new(p.x.hypot(p.z), p.y, 0.0);
                let outline = [(0.0, -half), (bottom, -half), (top, half), (0.0, half)]
                    .map(|(x, y)| V::new(x, y, 0.0));
                let is_inside = p.y.abs() <= half
                    && p.x <= bottom + (top - bottom) * (p.y + half) / (2.0 * half);
                let sides = outline.windows(2).map(|side| to_segment(p, side[0], side[1]));
                if is_inside { 0.0 } else { sides.fold(f64::MAX, f64::min) }
            }
            Kind::Simplex(corners) => match corners[..] {
                [a, b, c] => to_triangle(p, a, b, c),
                [a, b, c, d] => {
                    let faces = [[a, b, c, d], [a, b, d, c], [a, c, d, b], [b, c, d, a]];
                    let facing = faces.iter().filter(|[a, b, c, d]| {
                        let normal = (b - a).cross(&(c - a));
                        normal.dot(&(p - a)) * normal.dot(&(d - a)) < 0.0
                    });
                    facing
                        .map(|&[a, b, c, _]| to_triangle(p, a, b, c))
                        .reduce(f64::min)
                        .unwrap_or(0.0)
                }
                _ => to_segment(p, corners[0], corners[corners.len() - 1]),
            },
        }
    }

    /// The least distance from any edge of this core to the core of `other`.
    fn edges_to(&self, other: &Self) -> f64 {
        let edge = |a: V, b: V| {
            let [a, b] = [a, b].map(|end| self.pose.transform_point(&end.into()).coords);
            let heading = (b - a).try_normalize(0.0).unwrap_or_default();
            least(0.0, (b - a).norm(), |along| other.to_point(a + heading * along))
        };
        let mut found = Vec::new();
        match &self.kind {
            Kind::HalfSpace => {}
            Kind::Box(half) => {
                let corner = |bits: usize| {
                    half.component_mul(&V::from_fn(
                        |axis, _| if bits >> axis & 1 == 1 { 1.0 } else { -1.0 },
                    ))
                };
                for (bits, axis) in (0..8)
                    .flat_map(|bits| [1, 2, 4].map(|axis| (bits, axis)))
                    .filter(|(bits, axis)| bits & axis == 0)
                {
                    found.push(edge(corner(bits), corner(bits | axis)));
                }
            }
            Kind::Simplex(corners) => {
                for (index, &a) in corners.iter().enumerate() {
                    found.extend(corners[index..].iter().map(|&b| edge(a, b)));
                }
            }
            // Every line up its side is an edge.
            &Kind::Frustum(half, bottom, top) => {
                let side = |angle: f64| {
                    let rim =
                        |radius: f64, y| V::new(radius * angle.cos(), y, radius * angle.sin());
                    edge(rim(bottom, -half), rim(top, half))
                };
                let coarse: Vec<_> = (0..18)
                    .map(|step| side(f64::from(step) * std::f64::consts::FRAC_PI_8))
                    .collect();
                for step in (1..17).filter(|&step| {
                    coarse[step] <= coarse[step - 1] && coarse[step] < coarse[step + 1]
                }) {
                    let angle = step as f64 * std::f64::consts::FRAC_PI_8;
                    found.push(least(angle - 0.4, angle + 0.4, side));
                }
                found.extend(coarse);
            }
        }
        found.into_iter().fold(f64::MAX, f64::min)
    }

    pub fn gap(&self, other: &Self) -> f64 {
        self.edges_to(other).min(other.edges_to(self)) - self.radius - other.radius
    }
}

const TOLERANCE: f64 = 1.0e-4;

/// One figure on one path past one obstacle, as the oracle sees it.
pub struct Path {
    pub parts: Vec<Solid>,
    pub pieces: Vec<Solid>,
    pub motion: V,
}

impl Path {
    /// The least gap between the fractions `from` and `to` of the motion.
    pub fn gap(&self, from: f64, to: f64) -> f64 {
        let length = self.motion.norm();
        let mut best = f64::MAX;
        for (part, piece) in
            self.parts.iter().flat_map(|part| self.pieces.iter().map(move |piece| (part, piece)))
        {
            let moved = |along: f64| {
                part.placed(&Isometry3::from(Translation3::from(self.motion * along / length)))
            };
            let center = |along| piece.to_point(moved(along).pose.translation.vector);
            // No part reaches further than this from its origin.
            if least(from * length, to * length, center) < 1.2 + piece.radius {
                best = best.min(least(from * length, to * length, |along| moved(along).gap(piece)));
            }
        }
        best
    }

    /// A stop must be at the gap `stop`, with the path up to it no nearer than `graze`.
    pub fn check(&self, fraction: Option<f32>, stop: f64, graze: f64, what: &str) {
        let end = fraction.map_or(1.0, f64::from);
        let (nearest, at_end) = (self.gap(0.0, end), self.gap(end, end));
        assert!(nearest > graze - TOLERANCE && nearest > 0.0, "{what} came as near as {nearest}");
        assert!(
            fraction.is_none() || (at_end - stop).abs() < TOLERANCE,
            "{what} stopped at a gap of {at_end}"
        );
    }
}
