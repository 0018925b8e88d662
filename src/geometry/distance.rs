//! The distance between two convex pieces: closed forms first, then the general search.

use super::closed_forms::{
    Nearest, point_to_segment, point_to_triangle, segment_to_box, segment_to_segment,
    segment_to_triangle,
};
use super::{Convex, DVec, Geometry, Primitive, Separation};
use crate::slide::Maths;

/// Ways whose angle has a squared sine under this are the same, so the closed form is exact.
const SAME_WAY: f64 = 1.0e-20;
/// A guess is taken if it is proved right to this fraction of the distance.
const PROOF: f64 = 1.0e-9;
/// So many edges of a box are tried against a triangle before the general search.
const EDGE_TRIES: u32 = 2;

impl Geometry {
    /// How `shape`, moved to `at`, lies to `obstacle`.
    #[inline]
    pub fn separation(&self, shape: &Convex, at: DVec, obstacle: &Convex) -> Separation {
        let mut found = Separation { gap: 0.0, normal: DVec::ZERO, point: DVec::ZERO };
        self.separate(shape, at, obstacle, &mut found);
        found
    }

    /// [`separation`](Self::separation), written straight to where it is kept.
    #[inline(never)]
    pub fn separate(&self, shape: &Convex, at: DVec, obstacle: &Convex, into: &mut Separation) {
        let primitives = self
            .inner_separation(&shape.inner, at, &obstacle.inner)
            .unwrap_or_else(|| self.overlap(&shape.inner, at, &obstacle.inner));
        *into = Separation {
            gap: primitives.gap - shape.radius - obstacle.radius,
            normal: primitives.normal,
            point: primitives.point + primitives.normal * obstacle.radius,
        };
    }

    /// `None` if the primitives overlap.
    #[inline(always)]
    pub(super) fn inner_separation(
        &self,
        shape: &Primitive,
        at: DVec,
        obstacle: &Primitive,
    ) -> Option<Separation> {
        let (point, motion) = match (shape, obstacle) {
            (_, &Primitive::HalfSpace { point, normal }) => {
                let lowest = self.support(shape, -normal) + at;
                let gap = (lowest - point).dot(normal);
                return Some(Separation { gap, normal, point: lowest - normal * gap });
            }
            (&Primitive::Segment(a, b), &Primitive::Segment(p, q)) => {
                segment_to_segment(a + at, b + at, p, q)
            }
            (&Primitive::Segment(a, b), Primitive::Box { center, half, is_aligned: true, .. }) => {
                let (point, motion) = segment_to_box(a + at - *center, b - a, *half);
                (*center + point, motion)
            }
            (&Primitive::Segment(a, b), Primitive::Box { center, axes, half, .. }) => {
                let (start, along) = (a + at - *center, b - a);
                let (point, motion) =
                    segment_to_box(axes.to_local(start), axes.to_local(along), *half);
                (*center + *axes * point, *axes * motion)
            }
            (&Primitive::Segment(a, b), Primitive::Triangle { corners, normal }) => {
                segment_to_triangle(a + at, b + at, corners, *normal)?
            }
            _ => self.solid_to(shape, at, obstacle)?,
        };
        let gap = motion.length();
        (gap > self.epsilon).then(|| Separation { gap, normal: motion * (1.0 / gap), point })
    }

    /// The way to `point` from the nearest point of `inner`, or zero from inside.
    #[inline(always)]
    pub fn way_to(&self, inner: &Primitive, point: DVec) -> DVec {
        let nearest = nearest_to(inner, point).map(|(_, motion)| motion);
        nearest.unwrap_or_else(|| {
            self.gjk(&Primitive::Segment(point, point), DVec::ZERO, inner)
                .map_or(DVec::ZERO, |(_, motion)| motion)
        })
    }

    /// The usual cases for a shape with corners, and else the general search. `None` in an overlap.
    #[inline(never)]
    fn solid_to(&self, shape: &Primitive, at: DVec, obstacle: &Primitive) -> Option<Nearest> {
        let to_obstacle = |point: DVec| nearest_to(obstacle, point);
        let Some((middle, guess)) = to_obstacle(self.center(shape) + at) else {
            return self.gjk(shape, at, obstacle);
        };
        // A corner over a face.
        let (point, motion) = to_obstacle(self.support(shape, -guess) + at)?;
        if is_same_way(motion, guess) {
            return Some((point, motion));
        }
        self.by_likely_points(shape, at, obstacle, [point, middle])
            .or_else(|| self.gjk(shape, at, obstacle))
    }

    /// How a box or a cylinder lies to `obstacle`, if that is plain from one of its likely `points`, or from
    /// the edge of a box that is nearest to a triangle.
    #[inline(always)]
    fn by_likely_points(
        &self,
        shape: &Primitive,
        at: DVec,
        obstacle: &Primitive,
        points: [DVec; 2],
    ) -> Option<Nearest> {
        // Two points are the nearest if neither primitive reaches past its own along the way between them.
        let is_last = |primitive: &Primitive, point: DVec, motion: DVec| {
            (self.support(primitive, motion) - point).dot(motion) <= PROOF * motion.length_squared()
        };
        let from_obstacle = |point: DVec| {
            let motion = -nearest_to(shape, point - at)?.1;
            (motion != DVec::ZERO && is_last(obstacle, point, motion)).then_some((point, motion))
        };
        if let Some(found) = from_obstacle(points[0]).or_else(|| from_obstacle(points[1])) {
            return Some(found);
        }
        let (Primitive::Box { center, axes, half, .. }, Primitive::Triangle { corners, normal }) =
            (shape, obstacle)
        else {
            return None;
        };
        let mut motion = -nearest_to(shape, points[0] - at)?.1;
        for _ in 0..EDGE_TRIES {
            let local = axes.to_local(-motion);
            let corner = half.copysign(local);
            let slants = (local * *half).abs().to_array();
            let horizontal = (0..3).min_by(|&a, &b| slants[a].total_cmp(&slants[b]))?;
            let ends = [corner, corner - DVec::AXES[horizontal] * corner * 2.0]
                .map(|end| *center + at + *axes * end);
            let point;
            (point, motion) = segment_to_triangle(ends[0], ends[1], corners, *normal)?;
            if motion != DVec::ZERO && is_last(shape, point + motion - at, -motion) {
                return Some((point, motion));
            }
            if let Some(found) = from_obstacle(point) {
                return Some(found);
            }
        }
        None
    }
}

#[inline(always)]
fn is_same_way(motion: DVec, other: DVec) -> bool {
    motion.dot(other) > 0.0
        && DVec::cross_dot([motion, other], [motion, other])
            <= SAME_WAY * motion.length_squared() * other.length_squared()
}

/// How `point` lies to `primitive`, if that has a closed form.
#[inline(always)]
fn nearest_to(primitive: &Primitive, point: DVec) -> Option<Nearest> {
    let in_box = |local: DVec, half: DVec| local.max(-half).min(half);
    match *primitive {
        Primitive::Segment(p, q) => Some(point_to_segment(point, p, q)),
        Primitive::Triangle { ref corners, normal } => {
            Some(point_to_triangle(point, corners, normal))
        }
        Primitive::Box { center, half, is_aligned: true, .. } => {
            let inside = in_box(point - center, half);
            Some((center + inside, point - center - inside))
        }
        Primitive::Box { center, axes, half, .. } => {
            let local = axes.to_local(point - center);
            let inside = in_box(local, half);
            Some((center + axes * inside, axes * (local - inside)))
        }
        Primitive::Frustum { center, axis, half_height, bottom, top } if bottom == top => {
            let height = (point - center).dot(axis);
            let out = point - center - axis * height;
            let motion = axis * (height - height.max(-half_height).min(half_height)) + out
                - out.clamp_length_max(top);
            Some((point - motion, motion))
        }
        _ => None,
    }
}
