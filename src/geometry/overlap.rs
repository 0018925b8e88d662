//! The short way out when two primitives overlap.

use super::closed_forms::is_over_triangle;
use super::{DVec, FLAT, Geometry, Primitive, Separation};
use crate::slide::Maths;

/// Each round turns the best direction further towards the nearest face or edge.
const REFINEMENTS: u32 = 4;
/// A round looks from just outside: this fraction of the overlap away...
const CLEAR_FRACTION: f64 = 1.01;
/// ...and this many epsilons more, so that the direction from there is not rounding.
const CLEAR_EPSILONS: f64 = 1000.0;
/// Less than this of a unit axis is no direction to go by.
const LEAST_ALLOWED: f64 = 1.0e-3;

impl Geometry {
    /// Any direction gives a true way out, so this tries the likely ones and refines the best.
    #[cold]
    pub(super) fn overlap(&self, shape: &Primitive, at: DVec, obstacle: &Primitive) -> Separation {
        let along = |normal: DVec| {
            let deepest = self.support(shape, -normal) + at;
            let gap = (deepest - self.support(obstacle, normal)).dot(normal);
            Separation { gap, normal, point: deepest - normal * gap }
        };
        let center = self.center(shape) + at;
        if let Some(normal) = self.sheet_under(center, obstacle) {
            return along(normal);
        }

        let mut best = along(DVec::Y);
        let mut consider = |axis: DVec| {
            let Some(axis) = axis.try_normalize() else {
                return;
            };
            for found in [along(axis), along(-axis)] {
                if found.gap > best.gap + self.epsilon {
                    best = found;
                }
            }
        };
        self.face_axes(obstacle, center, &mut consider);
        self.face_axes(shape, self.center(obstacle) - at, &mut consider);
        if !matches!(shape, Primitive::Box { is_aligned: true, .. }) {
            DVec::AXES.into_iter().for_each(&mut consider);
        }

        for _ in 0..REFINEMENTS {
            let outside =
                at + best.normal * (CLEAR_EPSILONS * self.epsilon - CLEAR_FRACTION * best.gap);
            match self.inner_separation(shape, outside, obstacle).map(|seen| along(seen.normal)) {
                Some(found) if found.gap > best.gap + self.epsilon => best = found,
                _ => break,
            }
        }
        best
    }

    /// The direction of the shortest way out that is square to the unit vector `barred`.
    pub fn way_out_within(
        &self,
        shape: &Primitive,
        at: DVec,
        obstacle: &Primitive,
        barred: DVec,
    ) -> Option<DVec> {
        let center = self.center(shape) + at;
        let allowed = |axis: DVec| axis.try_normalize()?.without(barred).direction(LEAST_ALLOWED);
        if let Some(normal) = self.sheet_under(center, obstacle).and_then(allowed) {
            return Some(normal);
        }
        let mut best = None::<(f64, DVec)>;
        let mut consider = |axis: DVec| {
            for normal in allowed(axis).into_iter().flat_map(|axis| [axis, -axis]) {
                let gap = (self.support(shape, -normal) + at - self.support(obstacle, normal))
                    .dot(normal);
                if best.is_none_or(|(most, _)| gap > most + self.epsilon) {
                    best = Some((gap, normal));
                }
            }
        };
        self.face_axes(obstacle, center, &mut consider);
        self.face_axes(shape, self.center(obstacle) - at, &mut consider);
        DVec::AXES.into_iter().for_each(&mut consider);
        best.map(|(_, normal)| normal)
    }

    /// The side of a mesh's triangle or segment that `center` is over. The way out past its rim
    /// may be shorter, but leads into its neighbour.
    fn sheet_under(&self, center: DVec, obstacle: &Primitive) -> Option<DVec> {
        let (origin, normal) = match *obstacle {
            Primitive::Triangle { ref corners, normal }
                if is_over_triangle(center, corners, normal) =>
            {
                (corners[0], normal)
            }
            Primitive::Segment(a, b)
                if FLAT && (center - a).dot(b - a) * (center - b).dot(b - a) <= 0.0 =>
            {
                (a, (b - a).perp().try_normalize()?)
            }
            _ => return None,
        };
        Some(normal * (center - origin + DVec::Y * self.epsilon).dot(normal).signum())
    }

    /// The face normals of `inner`; for a round one, the normal that looks `toward` a point.
    fn face_axes(&self, inner: &Primitive, toward: DVec, visit: &mut impl FnMut(DVec)) {
        match *inner {
            Primitive::Segment(a, b) if FLAT => visit((b - a).perp()),
            Primitive::Segment(a, b) => visit((b - a).cross(toward - a).cross(b - a)),
            Primitive::Triangle { normal, .. } | Primitive::HalfSpace { normal, .. } => {
                visit(normal)
            }
            Primitive::Box { axes, .. } => axes.0.into_iter().for_each(visit),
            Primitive::Hull { points, faces } => self.hull_axes(points, faces, |_| true, visit),
            Primitive::Frustum { center, axis, .. } => {
                visit(axis);
                visit((toward - center).without(axis));
            }
        }
    }
}
