//! The judge's own geometry, in `f64`, with 2D as the plane z = 0. It shares nothing with the library's.

use crate::{Q, V};

/// The hull of `points`, widened by a disc (its axis times its radius) and then by a ball.
#[derive(Clone)]
pub struct Convex {
    pub points: Vec<V>,
    pub disc: V,
    pub radius: f64,
    pub lo: V,
    pub hi: V,
}

impl Convex {
    pub fn new(points: Vec<V>, disc: V, radius: f64) -> Self {
        let pad = disc.length() + radius;
        let lo = points.iter().fold(V::INFINITY, |lo, p| lo.min(*p)) - pad;
        let hi = points.iter().fold(V::NEG_INFINITY, |hi, p| hi.max(*p)) + pad;
        Self { points, disc, radius, lo, hi }
    }

    pub fn placed(&self, (at, turn): (V, Q)) -> Self {
        Self::new(
            self.points.iter().map(|p| at + turn * *p).collect(),
            turn * self.disc,
            self.radius,
        )
    }

    pub fn support(&self, way: V) -> V {
        let (mut best, mut most) = (V::ZERO, f64::NEG_INFINITY);
        for point in &self.points {
            if point.dot(way) > most {
                (best, most) = (*point, point.dot(way));
            }
        }
        if self.disc == V::ZERO {
            return best;
        }
        best + self.disc.cross(way).cross(self.disc).normalize_or_zero() * self.disc.length()
    }

    /// The furthest point along the unit vector `way`.
    pub fn tip(&self, way: V) -> V {
        self.support(way) + way * self.radius
    }

    /// Whether the bounds of `self`, moved along `path`, come within `reach` of those of `other`.
    pub fn nears(&self, path: [V; 2], other: &Self, reach: f64) -> bool {
        (self.lo + path[0].min(path[1]) - reach).cmple(other.hi).all()
            && (self.hi + path[0].max(path[1]) + reach).cmpge(other.lo).all()
    }

    /// GJK: the least gap from `other` to `self`, scaled and moved along `path`, and its direction.
    /// The direction is zero if the cores meet.
    pub fn gap(&self, scale: f64, path: [V; 2], other: &Self) -> (f64, V) {
        let support = |way: V| {
            let end = if (path[1] - path[0]).dot(way) > 0.0 { path[1] } else { path[0] };
            end + self.support(way) * scale - other.support(-way)
        };
        let mut nearest = support(other.points[0] - path[0]);
        let (mut simplex, mut len) = ([nearest; 4], 1);
        for _ in 0..100 {
            let (next, length) = (support(-nearest), nearest.length());
            if length < 1e-9 || len == 4 || length * length - nearest.dot(next) < 1e-8 * length {
                break;
            }
            let (old, count) = (simplex, len);
            for subset in 0..1 << count {
                let (mut face, mut size) = ([next; 4], 1);
                for index in (0..count).filter(|index| subset >> index & 1 == 1) {
                    (face[size], size) = (old[index], size + 1);
                }
                if let Some(point) = foot_of_origin(&face[..size])
                    && point.length_squared() < nearest.length_squared()
                {
                    (nearest, simplex, len) = (point, face, size);
                }
            }
            if nearest.length() >= length {
                break;
            }
        }
        let (length, radii) = (nearest.length(), self.radius * scale + other.radius);
        if length < 1e-7 { (-radii, V::ZERO) } else { (length - radii, nearest / length) }
    }
}

/// The projection of the origin on a simplex, if it falls inside.
fn foot_of_origin(face: &[V]) -> Option<V> {
    let a = face[0];
    let [u, v, w] = [1, 2, 3].map(|index| face.get(index).map_or(V::ZERO, |p| *p - a));
    let weights = match face.len() {
        1 => V::ZERO,
        2 => V::X * (-a.dot(u) / u.dot(u)),
        3 => {
            let n = u.cross(v);
            V::new(v.cross(a).dot(n), a.cross(u).dot(n), 0.0) / n.dot(n)
        }
        _ => V::new(a.dot(v.cross(w)), a.dot(w.cross(u)), a.dot(u.cross(v))) / -u.dot(v.cross(w)),
    };
    (weights.cmpge(V::ZERO).all() && weights.element_sum() <= 1.0)
        .then(|| a + u * weights.x + v * weights.y + w * weights.z)
}

/// A character's shape. Each of its parts holds its origin, so it stays within itself as it shrinks.
pub struct Figure(pub Vec<Convex>);

impl Figure {
    pub fn tip(&self, way: V) -> V {
        let tips = self.0.iter().map(|part| part.tip(way));
        tips.max_by(|a, b| a.dot(way).total_cmp(&b.dot(way))).unwrap()
    }

    pub fn nears(&self, path: [V; 2], other: &Convex, reach: f64) -> bool {
        self.0.iter().any(|part| part.nears(path, other, reach))
    }

    pub fn gap(&self, scale: f64, path: [V; 2], other: &Convex) -> (f64, V) {
        let gaps = self.0.iter().map(|part| part.gap(scale, path, other));
        // Where the cores meet, the gap says nothing of the depth.
        gaps.min_by(|a, b| (b.1 == V::ZERO).cmp(&(a.1 == V::ZERO)).then(a.0.total_cmp(&b.0)))
            .unwrap()
    }
}
