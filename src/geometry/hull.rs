//! Hulls. A face's normal is worked out only when it is asked for, and from the corners, because
//! scaling a hull leaves Parry's normals wrong.

use super::convex::{SAME, Span};
use super::{DVec, FLAT, Geometry, Primitive};

/// A face can lie across a direction only if its first corner is this near to the top, as a squared sine.
const NEAR_TOP: f64 = 1.0e-6;

impl Geometry {
    /// `faces` are the indices of their corners, in turn. In 2D there are none, and `points` are in turn.
    pub fn hull<'f>(
        &mut self,
        points: impl Iterator<Item = DVec>,
        faces: impl Iterator<Item = &'f [u32]>,
    ) -> Primitive {
        let (first_point, first_face) = (self.points.len(), self.faces.len());
        self.points.extend(points);
        for corners in faces {
            self.faces.push(corners.len() as u32);
            self.faces.extend(corners.iter().copied());
        }
        Primitive::Hull {
            points: Span(first_point, self.points.len()),
            faces: Span(first_face, self.faces.len()),
        }
    }

    pub(super) fn stored(&self, Span(start, end): Span) -> &[DVec] {
        &self.points[start..end]
    }

    /// The unit normal, inward or outward, of each face whose first corner `is_wanted`.
    pub(super) fn hull_axes(
        &self,
        points: Span,
        Span(start, end): Span,
        is_wanted: impl Fn(DVec) -> bool,
        mut visit: impl FnMut(DVec),
    ) {
        let (points, mut faces) = (self.stored(points), &self.faces[start..end]);
        if FLAT {
            let sides = points.iter().zip(points.iter().cycle().skip(1));
            let wanted = sides.filter(|(from, _)| is_wanted(**from));
            wanted
                .filter_map(|(&from, &to)| (from - to).perp().try_normalize())
                .for_each(&mut visit);
        }
        while let Some((corners, rest)) =
            faces.split_first().map(|(&count, rest)| rest.split_at(count as usize))
        {
            faces = rest;
            let corner = |index: &u32| points[*index as usize];
            if let Some(hub) = corners.first().map(corner).filter(|&hub| is_wanted(hub)) {
                let fan = corners
                    .windows(2)
                    .skip(1)
                    .map(|side| (corner(&side[0]) - hub).cross(corner(&side[1]) - hub));
                fan.fold(DVec::ZERO, |sum, part| sum + part).try_normalize().map(&mut visit);
            }
        }
    }

    #[inline(never)]
    pub(super) fn is_hull_face(&self, points: Span, faces: Span, normal: DVec) -> bool {
        let top = self.support(&Primitive::Hull { points, faces }, normal);
        let is_on_top = |corner: DVec| {
            let below = (top - corner).dot(normal);
            below * below <= NEAR_TOP * top.distance_squared(corner)
        };
        let mut is_face = false;
        self.hull_axes(points, faces, is_on_top, |axis| is_face |= axis.dot(normal).abs() > SAME);
        is_face
    }
}
