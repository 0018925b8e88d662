//! Convex pieces: a sharp core, grown by a radius.

use glamx::{DMat3, DVec3};

/// A run of [`Geometry::vectors`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Span(usize, usize);

#[derive(Clone, Copy, Debug)]
pub(crate) enum Core {
    /// A point, if both ends are the same.
    Segment(DVec3, DVec3),
    Triangle {
        corners: [DVec3; 3],
        normal: DVec3,
    },
    Box {
        center: DVec3,
        axes: DMat3,
        half: DVec3,
        /// Whether the axes are the world's, which saves turning to and from them.
        is_aligned: bool,
    },
    Hull {
        points: Span,
        normals: Span,
    },
    /// A cylinder or a cone: a disc at each end of an axis.
    Frustum {
        center: DVec3,
        axis: DVec3,
        half_height: f64,
        bottom: f64,
        top: f64,
    },
    HalfSpace {
        point: DVec3,
        normal: DVec3,
    },
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Convex {
    pub core: Core,
    pub radius: f64,
}

impl Core {
    #[inline(always)]
    pub fn cuboid(center: DVec3, axes: &DMat3, half: DVec3) -> Self {
        let is_aligned = axes.x_axis.x == 1.0
            && axes.y_axis.y == 1.0
            && axes.x_axis.y.abs() + axes.x_axis.z.abs() + axes.y_axis.z.abs() == 0.0;
        Self::Box { center, axes: *axes, half: half.abs(), is_aligned }
    }
}

impl Convex {
    /// `up`, if this is a sharp box that stands level and `point` is on its top.
    #[inline]
    pub fn level_top(&self, point: DVec3, up: DVec3) -> Option<DVec3> {
        let Core::Box { center, ref axes, half, .. } = self.core else {
            return None;
        };
        let local_up = axes.mul_transpose_vec3(up).abs();
        let is_on_top = (point - center).dot(up) >= half.dot(local_up) * (1.0 - 1.0e-9);
        (self.radius == 0.0 && local_up.max_element() > 1.0 - 1.0e-12 && is_on_top).then_some(up)
    }
}

impl From<Core> for Convex {
    #[inline]
    fn from(core: Core) -> Self {
        Self { core, radius: 0.0 }
    }
}

/// What the pieces of one query share.
#[derive(Debug, Default)]
pub(crate) struct Geometry {
    /// The points and face normals of hulls.
    pub vectors: Vec<DVec3>,
    /// Whether everything lies in the plane z = 0.
    pub flat: bool,
    /// Cores nearer than this overlap: the direction between them is only rounding.
    pub epsilon: f64,
}

impl Geometry {
    fn store(&mut self, vectors: impl Iterator<Item = DVec3>) -> Span {
        let start = self.vectors.len();
        self.vectors.extend(vectors);
        Span(start, self.vectors.len())
    }

    pub(super) fn stored(&self, Span(start, end): Span) -> &[DVec3] {
        &self.vectors[start..end]
    }

    pub fn hull(
        &mut self,
        points: impl Iterator<Item = DVec3>,
        normals: impl Iterator<Item = DVec3>,
    ) -> Core {
        let normals = normals.filter_map(DVec3::try_normalize);
        Core::Hull { points: self.store(points), normals: self.store(normals) }
    }

    /// A sheet in 3D and a solid in 2D; a segment if it has no area.
    #[inline]
    pub fn triangle(&mut self, corners: [DVec3; 3]) -> Core {
        let [a, b, c] = corners;
        let (area, sides) = ((b - a).cross(c - a), [(a, b), (b, c), (c, a)]);
        if area.length_squared() <= 1.0e-24 * a.distance_squared(b) * a.distance_squared(c) {
            let length = |(from, to): &(DVec3, DVec3)| from.distance_squared(*to);
            let longest = sides.into_iter().max_by(|p, q| length(p).total_cmp(&length(q)));
            longest.map_or(Core::Segment(a, a), |(from, to)| Core::Segment(from, to))
        } else if self.flat {
            self.hull(corners.into_iter(), sides.into_iter().map(|(p, q)| (q - p).cross(area)))
        } else {
            Core::Triangle { corners, normal: area.normalize() }
        }
    }

    /// The point of `core` that is furthest along `direction`.
    #[inline]
    pub fn support(&self, core: &Core, direction: DVec3) -> DVec3 {
        let furthest = |points: &[DVec3]| {
            let mut best = (f64::NEG_INFINITY, DVec3::ZERO);
            for &point in points {
                if point.dot(direction) > best.0 {
                    best = (point.dot(direction), point);
                }
            }
            best.1
        };
        match *core {
            Core::Segment(a, b) if (b - a).dot(direction) > 0.0 => b,
            Core::Segment(a, _) => a,
            Core::Triangle { ref corners, .. } => furthest(corners),
            Core::Box { center, half, is_aligned: true, .. } => center + half.copysign(direction),
            Core::Box { center, ref axes, half, .. } => {
                center + *axes * half.copysign(axes.mul_transpose_vec3(direction))
            }
            Core::Hull { points, .. } => furthest(self.stored(points)),
            Core::Frustum { center, axis, half_height, bottom, top } => {
                // Crossing twice keeps `out` square to the axis when `direction` runs along it.
                let out = axis.cross(direction).cross(axis).normalize_or_zero();
                let rise = axis * half_height;
                furthest(&[center - rise + out * bottom, center + rise + out * top])
            }
            Core::HalfSpace { point, .. } => point,
        }
    }

    /// How far `convex` reaches along the unit vector `direction`.
    #[inline]
    pub fn extent(&self, convex: &Convex, direction: DVec3) -> f64 {
        self.support(&convex.core, direction).dot(direction) + convex.radius
    }

    /// A point well inside `core`.
    pub fn center(&self, core: &Core) -> DVec3 {
        let mean = |points: &[DVec3]| points.iter().sum::<DVec3>() / points.len().max(1) as f64;
        match *core {
            Core::Segment(a, b) => (a + b) / 2.0,
            Core::Triangle { ref corners, .. } => mean(corners),
            Core::Hull { points, .. } => mean(self.stored(points)),
            Core::Box { center, .. } | Core::Frustum { center, .. } => center,
            Core::HalfSpace { point, .. } => point,
        }
    }

    /// Whether `normal` is known to be the surface normal of `convex`, and not that of an edge.
    #[inline]
    pub fn is_face(&self, convex: &Convex, normal: DVec3) -> bool {
        const SAME: f64 = 1.0 - 1.0e-9;
        match convex.core {
            Core::Segment(a, b) if convex.radius == 0.0 => {
                let along = (b - a).dot(normal);
                along * along <= 1.0e-9 * a.distance_squared(b)
            }
            Core::Segment(..) | Core::HalfSpace { .. } => true,
            Core::Triangle { normal: face, .. } => face.dot(normal).abs() > SAME,
            Core::Box { axes, .. } => axes.mul_transpose_vec3(normal).abs().max_element() > SAME,
            Core::Hull { normals, .. } => self.stored(normals).iter().any(|n| n.dot(normal) > SAME),
            Core::Frustum { axis, .. } => axis.dot(normal).abs() > SAME,
        }
    }
}
