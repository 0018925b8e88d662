//! The distance between two convex pieces: closed forms first, then the general search.

use super::closed_forms::{
    Nearest, point_to_segment, point_to_triangle, segment_to_box, segment_to_segment,
    segment_to_triangle,
};
use super::{Convex, Geometry, Primitive, Separation, Wide};
use crate::slide::vector::Maths;

/// Ways whose angle has a squared sine under this are the same, so the closed form is exact.
const SAME_WAY: f64 = 1.0e-20;

impl Geometry {
    /// How `shape`, moved to `at`, lies to `obstacle`.
    #[inline]
    pub fn separation(&self, shape: &Convex, at: Wide, obstacle: &Convex) -> Separation {
        let mut found = Separation { gap: 0.0, normal: Wide::ZERO, point: Wide::ZERO };
        self.separate(shape, at, obstacle, &mut found);
        found
    }

    /// [`separation`](Self::separation), written straight to where it is kept.
    #[inline(never)]
    pub fn separate(&self, shape: &Convex, at: Wide, obstacle: &Convex, into: &mut Separation) {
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
        at: Wide,
        obstacle: &Primitive,
    ) -> Option<Separation> {
        let (point, way) = match (shape, obstacle) {
            (_, &Primitive::HalfSpace { point, normal }) => {
                let lowest = self.support(shape, -normal) + at;
                let gap = (lowest - point).dot(normal);
                return Some(Separation { gap, normal, point: lowest - normal * gap });
            }
            (&Primitive::Segment(a, b), &Primitive::Segment(p, q)) => {
                segment_to_segment(a + at, b + at, p, q)
            }
            (&Primitive::Segment(a, b), Primitive::Box { center, half, is_aligned: true, .. }) => {
                let (point, way) = segment_to_box(a + at - *center, b - a, *half);
                (*center + point, way)
            }
            (&Primitive::Segment(a, b), Primitive::Box { center, axes, half, .. }) => {
                let (start, along) = (a + at - *center, b - a);
                let (point, way) =
                    segment_to_box(axes.to_local(start), axes.to_local(along), *half);
                (*center + *axes * point, *axes * way)
            }
            (&Primitive::Segment(a, b), Primitive::Triangle { corners, normal }) => {
                segment_to_triangle(a + at, b + at, corners, *normal)?
            }
            _ => self
                .polytope_to_face(shape, at, obstacle)
                .or_else(|| self.gjk(shape, at, obstacle))?,
        };
        let gap = way.length();
        (gap > self.epsilon).then(|| Separation { gap, normal: way * (1.0 / gap), point })
    }

    /// The way to `point` from the nearest point of `inner`, or zero from inside.
    #[inline(always)]
    pub fn way_to(&self, inner: &Primitive, point: Wide) -> Wide {
        let nearest = nearest_to(inner, point).map(|(_, way)| way);
        nearest.unwrap_or_else(|| {
            self.gjk(&Primitive::Segment(point, point), Wide::ZERO, inner)
                .map_or(Wide::ZERO, |(_, way)| way)
        })
    }

    /// The usual case for a shape with corners: one of them is over a face.
    fn polytope_to_face(
        &self,
        shape: &Primitive,
        at: Wide,
        obstacle: &Primitive,
    ) -> Option<Nearest> {
        let (_, guess) = nearest_to(obstacle, self.center(shape) + at)?;
        let (point, way) = nearest_to(obstacle, self.support(shape, -guess) + at)?;
        let is_same_way = way.dot(guess) > 0.0
            && Wide::cross_dot([way, guess], [way, guess])
                <= SAME_WAY * way.length_squared() * guess.length_squared();
        is_same_way.then_some((point, way))
    }
}

/// How `point` lies to `primitive`, if that has a closed form.
#[inline(always)]
fn nearest_to(primitive: &Primitive, point: Wide) -> Option<Nearest> {
    let in_box = |local: Wide, half: Wide| local.max(-half).min(half);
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
        _ => None,
    }
}
