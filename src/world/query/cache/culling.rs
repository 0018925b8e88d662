//! Which pieces of a dense mesh can matter to one query.
//!
//! The box around a move holds a thousand triangles of such a mesh, and the shape comes near a few
//! dozen. A plane between the shape's path and a branch of the mesh's tree rules out that branch.

use super::dim;
use super::geometry::{DPose, Geometry, Primitive, point_to_segment};
use super::obstacle::Travel;
use super::piece::Piece;
use super::prelude::*;
use super::shape::{Cull, SweptShape};

/// What goes along a [`QueryVolume`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Probe {
    Shape,
    /// The shape, while each collider makes its travel.
    ShapeInTime,
    Point,
}

/// All that is within `reach` of a probe on a straight path.
#[derive(Clone, Copy, Debug)]
pub(crate) struct QueryVolume {
    pub probe: Probe,
    pub from: DVec,
    pub motion: DVec,
    pub reach: f64,
}

impl QueryVolume {
    pub fn contains(&self, other: &Self) -> bool {
        let spare = self.reach - other.reach;
        let is_on_path = |place: DVec| {
            let (_, off) = point_to_segment(place, self.from, self.from + self.motion);
            off.dot(off) <= spare * spare
        };
        // In time, each path is another one to each collider.
        self.probe == other.probe
            && self.probe != Probe::ShapeInTime
            && spare >= 0.0
            && is_on_path(other.from)
            && is_on_path(other.from + other.motion)
    }

    /// The path as a collider sees it that has made `travel`, and has a `margin`.
    pub fn beside(self, shape: &SweptShape, travel: Option<&Travel>, margin: f64) -> Self {
        let Some(travel) = travel.filter(|_| self.probe == Probe::ShapeInTime) else {
            return Self { reach: self.reach + margin, ..self };
        };
        let shift = travel.at(self.from);
        let about = shape.size() + shift.distance(self.motion) + shift.distance(DVec::ZERO);
        let swing = dim::magnitude(travel.turn) * (about + self.reach);
        Self {
            from: self.from + shift,
            motion: self.motion - shift,
            reach: self.reach + margin + swing,
            ..self
        }
    }
}

/// A plane that the query volume lies behind.
#[derive(Clone, Copy)]
struct SeparatingPlane {
    normal: DVec,
    offset: f64,
}

/// Rules out what lies outside a query volume.
pub(crate) struct Culler<'a> {
    /// `None` for a point.
    shape: Option<&'a SweptShape>,
    volume: QueryVolume,
}

impl<'a> Culler<'a> {
    pub fn new(shape: &'a SweptShape, volume: QueryVolume) -> Self {
        let shape = (volume.probe != Probe::Point).then_some(shape);
        Self { shape, volume }
    }

    /// Puts each of the `pieces` behind the plane that faces it, which spares most of them a look.
    pub fn put_behind_planes(&self, geometry: &Geometry, pieces: &mut [Piece]) {
        let Some(shape) = self.shape else { return };
        let middle = self.volume.from + self.volume.motion / 2.0;
        // A half-space lies behind no plane but its own.
        let is_bounded =
            |piece: &&mut Piece| !matches!(piece.convex.inner, Primitive::HalfSpace { .. });
        for piece in pieces.iter_mut().filter(is_bounded) {
            let part = &shape.parts()[piece.part].convex;
            let direction =
                geometry.way_to(&part.inner, geometry.center(&piece.convex.inner) - middle);
            direction
                .try_normalize()
                .inspect(|&direction| piece.put_behind(geometry, part, -direction));
        }
    }

    /// Whether a thing around `center`, which begins at `start` along each direction, may be in the query volume.
    #[inline(always)]
    fn keeps(&self, center: DVec, start: impl Fn(DVec) -> f64) -> bool {
        self.plane(center).is_none_or(|plane| start(plane.normal) <= plane.offset)
    }

    /// The plane on the query volume that faces `point`. Any direction gives a true one, so a good guess will do.
    #[inline(always)]
    fn plane(&self, point: DVec) -> Option<SeparatingPlane> {
        let QueryVolume { from, motion, reach, .. } = self.volume;
        let (normal, extent) = match self.shape {
            Some(shape) => shape.side_towards(point - from - motion / 2.0)?,
            None => (point_to_segment(point, from, from + motion).1.try_normalize()?, 0.0),
        };
        Some(SeparatingPlane {
            normal,
            offset: from.dot(normal) + motion.dot(normal).max(0.0) + extent + reach,
        })
    }
}

impl Cull for Culler<'_> {
    fn bounds(&self) -> Bounds {
        let QueryVolume { from, motion, reach, .. } = self.volume;
        let probe = self.shape.map_or(Bounds::around(DVec::ZERO, DVec::ZERO), SweptShape::bounds);
        probe.moved(from).swept(motion).padded(reach)
    }

    fn keeps_box(&self, pose: &DPose, local: &Bounds) -> bool {
        let (center, half) = (pose.to_world(local.center()), local.half_extents());
        self.keeps(center, |normal| {
            let turned = if pose.is_aligned { normal } else { pose.axes.to_local(normal) };
            center.dot(normal) - half.dot(turned.abs())
        })
    }

    fn keeps_triangle(&self, &[a, b, c]: &[DVec; 3]) -> bool {
        self.keeps((a + b + c) / 3.0, |normal| a.dot(normal).min(b.dot(normal)).min(c.dot(normal)))
    }
}
