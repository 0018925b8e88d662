//! Convex pieces: a sharp inner primitive, grown by a radius.

use super::{Axes, Bounds, DPose, DVec, FLAT};
use crate::slide::Maths;

/// Cosines and ratios above this are 1, but for the rounding of a search.
pub(crate) const SAME: f64 = 1.0 - 1.0e-9;
/// A box is upright if an axis is this near to up, so that its top is off by under a micrometre a metre.
const HORIZONTAL: f64 = 1.0 - 1.0e-12;
/// A squared sine under this is `f64` rounding: the triangle has no area, or the tetrahedron no volume.
pub(super) const NO_AREA: f64 = 1.0e-24;

/// The fraction of the skin to which a character's distances are worked out.
pub(super) const TOLERANCE: f64 = 1.0e-6;

/// A run of the points or the faces in a [`Geometry`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Span(pub(super) usize, pub(super) usize);

#[derive(Clone, Copy, Debug)]
pub(crate) enum Primitive {
    /// A point, if both ends are the same.
    Segment(DVec, DVec),
    Triangle {
        corners: [DVec; 3],
        normal: DVec,
    },
    Box {
        center: DVec,
        axes: Axes,
        half: DVec,
        /// Whether the axes are the world's, which saves turning to and from them.
        is_aligned: bool,
    },
    Hull {
        points: Span,
        /// In 3D. In 2D each two points in turn are a face.
        faces: Span,
    },
    /// A cylinder or a cone: a disc at each end of an axis.
    #[allow(dead_code, reason = "2D has neither")]
    Frustum {
        center: DVec,
        axis: DVec,
        half_height: f64,
        bottom: f64,
        top: f64,
    },
    HalfSpace {
        point: DVec,
        normal: DVec,
    },
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Convex {
    pub inner: Primitive,
    pub radius: f64,
}

impl Primitive {
    #[inline(always)]
    pub fn cuboid(pose: &DPose, half: DVec) -> Self {
        Self::Box {
            center: pose.origin,
            axes: pose.axes,
            half: half.abs(),
            is_aligned: pose.is_aligned,
        }
    }
}

impl Convex {
    /// The bounds, where they are quicker to work out than to ask Parry for.
    #[inline(always)]
    pub fn simple_bounds(&self) -> Option<Bounds> {
        let inner = match self.inner {
            // Not by `min` and `max`, which could hide a NaN.
            Primitive::Segment(a, b) => Bounds::around((a + b) / 2.0, (b - a).abs() / 2.0),
            Primitive::Triangle { corners: [a, b, c], .. } if (a + b + c).is_finite() => {
                Bounds { min: a.min(b).min(c), max: a.max(b).max(c) }
            }
            Primitive::Box { center, half, is_aligned: true, .. } => Bounds::around(center, half),
            _ => return None,
        };
        Some(inner.padded(self.radius))
    }

    /// The normal that its winding gives it, if this is a sheet: a triangle in 3D, or a segment in 2D.
    pub fn sheet_normal(&self) -> Option<DVec> {
        match self.inner {
            Primitive::Segment(a, b) if FLAT && self.radius == 0.0 => {
                (a - b).perp().try_normalize()
            }
            Primitive::Triangle { normal, .. } => Some(normal),
            _ => None,
        }
    }

    /// `up`, if this is a sharp box that is upright and `point` is on its top.
    #[inline]
    pub fn horizontal_top(&self, point: DVec, up: DVec) -> Option<DVec> {
        let Primitive::Box { center, ref axes, half, .. } = self.inner else {
            return None;
        };
        let local_up = axes.to_local(up).abs();
        let is_on_top = (point - center).dot(up) >= half.dot(local_up) * SAME;
        (self.radius == 0.0 && local_up.max_element() > HORIZONTAL && is_on_top).then_some(up)
    }
}

impl From<Primitive> for Convex {
    fn from(inner: Primitive) -> Self {
        Self { inner, radius: 0.0 }
    }
}

/// What the pieces of one query share.
#[derive(Debug, Default)]
pub(crate) struct Geometry {
    /// The points of hulls.
    pub(super) points: Vec<DVec>,
    /// Their faces in 3D: for each, the number of its corners and then their indices in the hull.
    pub(super) faces: Vec<u32>,
    /// Primitives nearer than this overlap: the direction between them is only rounding.
    pub epsilon: f64,
}

impl Geometry {
    /// Empties it, for a character with this `skin`.
    pub fn restart(&mut self, skin: f64) {
        self.restart_with(TOLERANCE * skin);
    }

    pub fn restart_with(&mut self, epsilon: f64) {
        self.points.clear();
        self.faces.clear();
        self.epsilon = epsilon;
    }

    /// Whether it stores no hull.
    pub fn is_empty(&self) -> bool {
        self.points.is_empty()
    }

    /// Makes it a copy of `other`, so that the pieces of that hold here too.
    pub fn copy_from(&mut self, other: &Self) {
        self.restart_with(other.epsilon);
        if !other.points.is_empty() {
            self.points.extend_from_slice(&other.points);
            self.faces.extend_from_slice(&other.faces);
        }
    }

    /// A sheet in 3D and a solid in 2D; a segment if it has no area.
    #[inline(always)]
    pub fn triangle(&mut self, corners: [DVec; 3]) -> Primitive {
        let [a, b, c] = corners;
        let (spokes, sides) = ([b - a, c - a], [(a, b), (b, c), (c, a)]);
        let across = spokes[0].cross(spokes[1]);
        let area = if FLAT { DVec::cross_dot(spokes, spokes) } else { across.dot(across) };
        if area <= NO_AREA * a.distance_squared(b) * a.distance_squared(c) {
            let length = |(from, to): &(DVec, DVec)| from.distance_squared(*to);
            let longest = sides.into_iter().max_by(|p, q| length(p).total_cmp(&length(q)));
            longest.map_or(Primitive::Segment(a, a), |(from, to)| Primitive::Segment(from, to))
        } else if FLAT {
            self.hull(corners.into_iter(), std::iter::empty())
        } else {
            Primitive::Triangle { corners, normal: across.normalize() }
        }
    }

    /// The point of `inner` that is furthest along `direction`.
    #[inline(always)]
    pub fn support(&self, inner: &Primitive, direction: DVec) -> DVec {
        match *inner {
            Primitive::Segment(a, b) if (b - a).dot(direction) > 0.0 => b,
            Primitive::Segment(a, _) => a,
            Primitive::Triangle { corners: [a, b, c], .. } => {
                let [on_a, on_b, on_c] = [a.dot(direction), b.dot(direction), c.dot(direction)];
                if on_c > on_a && on_c > on_b {
                    c
                } else if on_b > on_a {
                    b
                } else {
                    a
                }
            }
            Primitive::Box { center, half, is_aligned: true, .. } => {
                center + half.copysign(direction)
            }
            _ => self.other_support(inner, direction),
        }
    }

    #[inline(never)]
    fn other_support(&self, inner: &Primitive, direction: DVec) -> DVec {
        let furthest = |points: &[DVec]| {
            let mut best = (f64::NEG_INFINITY, DVec::ZERO);
            for &point in points {
                if point.dot(direction) > best.0 {
                    best = (point.dot(direction), point);
                }
            }
            best.1
        };
        match *inner {
            Primitive::Segment(a, b) => furthest(&[a, b]),
            Primitive::Triangle { ref corners, .. } => furthest(corners),
            Primitive::Box { center, ref axes, half, .. } => {
                center + *axes * half.copysign(axes.to_local(direction))
            }
            Primitive::Hull { points, .. } => furthest(self.stored(points)),
            Primitive::Frustum { center, axis, half_height, bottom, top } => {
                // Crossing twice keeps `out` square to the axis when `direction` runs along it.
                let out = axis.cross(direction).cross(axis).normalize();
                let rise = axis * half_height;
                furthest(&[center - rise + out * bottom, center + rise + out * top])
            }
            Primitive::HalfSpace { point, .. } => point,
        }
    }

    /// How far `convex` reaches along the unit vector `direction`.
    #[inline(always)]
    pub fn extent(&self, convex: &Convex, direction: DVec) -> f64 {
        self.support(&convex.inner, direction).dot(direction) + convex.radius
    }

    /// The bounds of `convex`. Those of a half-space are endless.
    pub fn bounds(&self, convex: &Convex) -> Bounds {
        convex.simple_bounds().unwrap_or_else(|| {
            let is_endless = matches!(convex.inner, Primitive::HalfSpace { .. });
            let extent =
                |motion: DVec| if is_endless { f64::INFINITY } else { self.extent(convex, motion) };
            Bounds {
                min: DVec::AXES.map(|axis| -extent(-axis)).into(),
                max: DVec::AXES.map(extent).into(),
            }
        })
    }

    /// A point well inside `inner`.
    #[inline]
    pub fn center(&self, inner: &Primitive) -> DVec {
        let mean = |points: &[DVec]| {
            points.iter().fold(DVec::ZERO, |sum, &point| sum + point) / points.len().max(1) as f64
        };
        match *inner {
            Primitive::Segment(a, b) => (a + b) / 2.0,
            Primitive::Triangle { ref corners, .. } => mean(corners),
            Primitive::Hull { points, .. } => mean(self.stored(points)),
            Primitive::Box { center, .. } | Primitive::Frustum { center, .. } => center,
            Primitive::HalfSpace { point, .. } => point,
        }
    }

    /// Whether `normal` is known to be the surface normal of `convex`, and not that of an edge.
    #[inline]
    pub fn is_face(&self, convex: &Convex, normal: DVec) -> bool {
        match convex.inner {
            // In 3D a bare segment, such as a triangle with no area, is all edge.
            Primitive::Segment(a, b) if convex.radius == 0.0 => {
                let along = (b - a).dot(normal);
                FLAT && along * along < (1.0 - SAME) * a.distance_squared(b)
            }
            Primitive::Segment(..) | Primitive::HalfSpace { .. } => true,
            Primitive::Triangle { normal: face, .. } => face.dot(normal).abs() > SAME,
            Primitive::Box { axes, .. } => axes.to_local(normal).abs().max_element() > SAME,
            Primitive::Hull { points, faces } => self.is_hull_face(points, faces, normal),
            Primitive::Frustum { axis, .. } => axis.dot(normal).abs() > SAME,
        }
    }
}
