//! The distance between two convex pieces: closed forms first, then the general search.

use super::closed_forms::{
    Nearest, box_to_box, point_to_segment, point_to_triangle, segment_to_box, segment_to_segment,
    segment_to_triangle,
};
use super::{Convex, DVec, Geometry, Primitive, Separation};
use crate::slide::Maths;

/// Ways whose angle has a squared sine under this are the same, so the closed form is exact.
const SAME_WAY: f64 = 1.0e-20;
/// A guess is taken if it is proved right to this fraction of the distance.
const PROOF: f64 = 1.0e-9;
/// A direction that is this small a part of a sum only decides ties.
const TIE_BREAK: f64 = 1.0e-9;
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
            (
                &Primitive::Box { center, half, is_aligned: true, .. },
                &Primitive::Box { center: other, half: other_half, is_aligned: true, .. },
            ) => box_to_box([center + at, half], [other, other_half]),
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
        if let (Primitive::Box { .. }, Primitive::Triangle { corners, normal }) = (shape, obstacle)
            && let Some(found) = self.box_to_triangle(shape, at, obstacle, (corners, *normal))
        {
            return Some(found);
        }
        self.by_likely_points(shape, at, obstacle).or_else(|| self.gjk(shape, at, obstacle))
    }

    /// Two points are the nearest if neither primitive reaches past its own along the way between them.
    #[inline(always)]
    fn is_last(&self, primitive: &Primitive, point: DVec, motion: DVec) -> bool {
        let square = motion.length_squared();
        square > 0.0 && (self.support(primitive, motion) - point).dot(motion) <= PROOF * square
    }

    /// How `shape` lies to `obstacle`, if `point` is the nearest of that.
    #[inline(always)]
    fn by_point(
        &self,
        shape: &Primitive,
        at: DVec,
        obstacle: &Primitive,
        point: DVec,
    ) -> Option<Nearest> {
        let motion = -nearest_to(shape, point - at)?.1;
        self.is_last(obstacle, point, motion).then_some((point, motion))
    }

    /// How a box or a cylinder lies to `obstacle`, if that is plain from what is nearest to its middle, or to the
    /// corner that faces it.
    #[inline(always)]
    fn by_likely_points(
        &self,
        shape: &Primitive,
        at: DVec,
        obstacle: &Primitive,
    ) -> Option<Nearest> {
        let (middle, guess) = nearest_to(obstacle, self.center(shape) + at)?;
        let (point, motion) = nearest_to(obstacle, self.support(shape, -guess) + at)?;
        if is_same_way(motion, guess) {
            return Some((point, motion));
        }
        self.by_point(shape, at, obstacle, point)
            .or_else(|| self.by_point(shape, at, obstacle, middle))
    }

    /// How a box lies to a triangle, if that is plain from its corner that is nearest to the triangle's plane, or
    /// from the edges near that. The way between them is zero in an overlap.
    #[inline(always)]
    fn box_to_triangle(
        &self,
        shape: &Primitive,
        at: DVec,
        obstacle: &Primitive,
        (corners, normal): (&[DVec; 3], DVec),
    ) -> Option<Nearest> {
        let Primitive::Box { center, axes, half, .. } = shape else { return None };
        // Of corners that are as near to the plane, the one on the triangle's side is the likeliest.
        let toward = self.center(obstacle) - at - *center;
        let lowest = self.support(shape, normal * toward.dot(normal) + toward * TIE_BREAK);
        let (mut point, mut motion) = point_to_triangle(lowest + at, corners, normal);
        for tries in 0..=EDGE_TRIES {
            if self.is_last(shape, point + motion - at, -motion) {
                return Some((point, motion));
            }
            let way = -nearest_to(shape, point - at)?.1;
            if way == DVec::ZERO || self.is_last(obstacle, point, way) {
                return Some((point, way));
            }
            let on_corner = self.by_point(shape, at, obstacle, self.support(obstacle, way));
            if on_corner.is_some() || tries == EDGE_TRIES {
                return on_corner;
            }
            let local = axes.to_local(-way);
            let (corner, slants) = (half.copysign(local), (local * *half).abs().to_array());
            let level = (0..3).min_by(|&a, &b| slants[a].total_cmp(&slants[b]))?;
            let place = |end: DVec| *center + at + *axes * end;
            (point, motion) = segment_to_triangle(
                place(corner),
                place(corner - DVec::AXES[level] * corner * 2.0),
                corners,
                normal,
            )?;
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
