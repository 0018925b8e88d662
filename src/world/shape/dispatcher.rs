//! A query dispatcher whose shape casts are exact.

use super::dim;
use super::geometry::{Approach, Convex, DPose, Geometry, Primitive};
use super::pieces::{self, KEPT_PIECES, Region};
use super::prelude::*;
use super::rapier::parry::query::details::cast_shapes_composite_shape_shape;
use super::rapier::parry::query::{
    ClosestPoints, Contact, DefaultQueryDispatcher, NonlinearRigidMotion, QueryDispatcher,
    ShapeCastOptions, ShapeCastStatus, ShapeDistance, ShapeIntersection, Unsupported,
};
use super::rapier::parry::shape::TypedShape;
use crate::slide::depth;
use std::cell::Cell;
use std::fmt;

/// A grid is searched in at most this many stretches of a path.
const MAX_STRETCHES: f64 = 1.0e5;
/// Shapes nearer than this fraction of the cast one's size overlap: their direction is only rounding.
const EPSILON: f64 = 1.0e-9;
/// A cast stops at least this many epsilons short.
const HAIR: f64 = 10.0;
/// It keeps the target distance to this fraction of it.
const TOLERANCE: f64 = 1.0e-5;

/// A piece, and the number of its triangle or part.
type Numbered = (Convex, u32);

/// The pieces of the shape that is cast, and of the obstacle.
type Scratch = (Geometry, Vec<Numbered>, Vec<Numbered>);

thread_local! {
    static SCRATCH: Cell<Option<Box<Scratch>>> = const { Cell::new(None) };
}

fn is_bounded(convex: &Convex) -> bool {
    !matches!(convex.inner, Primitive::HalfSpace { .. })
}

/// Makes `QueryPipeline::cast_shape` exact on every shape that Rapier ships.
///
/// The stock cast can stop centimetres off on a large box, and can miss height fields and voxels.
/// The movers put this one in by themselves; use it for your own casts. Custom pieces, and every
/// other kind of query, go to the fallback.
///
#[doc = dim::example!(prelude)]
/// let exact = ExactDispatcher::default();
/// let queries = QueryPipeline { dispatcher: &exact, ..world.query_pipeline() };
/// let start = Pose::from_translation(Vector::Y * 2.0);
/// let (_, hit) = queries.cast_shape(&start, -Vector::Y, &Ball::new(0.5), Default::default()).unwrap();
/// assert!((hit.time_of_impact - 1.5).abs() < 1e-6);
/// ```
#[derive(Clone, Copy)]
pub struct ExactDispatcher<'a> {
    fallback: &'a dyn QueryDispatcher,
    /// A path that comes no nearer than this fraction of the target distance only grazes.
    graze: f64,
    only: Option<Subshapes<'a>>,
}

/// The triangles, cells or parts that a cast is about. It passes through all others.
#[derive(Clone, Copy)]
pub(crate) struct Subshapes<'a> {
    /// Those of the obstacle, in rising order. A convex shape has none to leave out.
    pub obstacle: &'a [u32],
    /// The one of the shape that is cast.
    pub own: u32,
}

impl Default for ExactDispatcher<'_> {
    fn default() -> Self {
        Self::new(&DefaultQueryDispatcher)
    }
}

impl fmt::Debug for ExactDispatcher<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("ExactDispatcher").finish_non_exhaustive()
    }
}

impl<'a> ExactDispatcher<'a> {
    /// Leaves to `fallback` what it does not handle. The default is Parry's own dispatcher.
    pub fn new(fallback: &'a dyn QueryDispatcher) -> Self {
        Self { fallback, graze: 1.0, only: None }
    }

    /// Lets a path come as near as the fraction `graze` of the target distance, as a character may its skin.
    pub(crate) fn grazing(fallback: &'a dyn QueryDispatcher, graze: f64) -> Self {
        Self { graze, ..Self::new(fallback) }
    }

    /// Casts only between these subshapes.
    pub(crate) fn only(self, subshapes: Subshapes<'a>) -> Self {
        Self { only: Some(subshapes), ..self }
    }
}

/// A cast in the obstacle's frame.
struct LocalCast<'a> {
    start: DPose,
    velocity: DVec,
    /// The cast shape's bounds at the start, with the target distance.
    bounds: Bounds,
    options: &'a ShapeCastOptions,
    graze: f64,
    only: Option<Subshapes<'a>>,
}

impl LocalCast<'_> {
    /// The first hit on `obstacle`, unless either shape is custom.
    fn cast(
        &self,
        obstacle: &dyn Shape,
        shape: &dyn Shape,
    ) -> Result<Option<ShapeCastHit>, Unsupported> {
        let mut scratch = SCRATCH.try_with(Cell::take).ok().flatten().unwrap_or_default();
        let (geometry, ..) = &mut *scratch;
        geometry.restart_with(EPSILON * self.bounds.half_extents().max_element());
        let part =
            pieces::convex(&shape.as_typed_shape(), &self.start, geometry).filter(is_bounded);
        let piece = pieces::convex(&obstacle.as_typed_shape(), &DPose::IDENTITY, geometry);
        let first = match (&part, &piece) {
            (Some(part), Some(piece)) => Ok(self.cast_pair(
                geometry,
                (part, 0),
                (piece, 0),
                self.options.max_time_of_impact.into(),
            )),
            _ => self.cast_pieces(obstacle, shape, &mut scratch),
        };
        if scratch.2.capacity() <= KEPT_PIECES {
            let _ = SCRATCH.try_with(|kept| kept.set(Some(scratch)));
        }
        first
    }

    /// The same where either shape has many pieces.
    #[inline(never)]
    fn cast_pieces(
        &self,
        obstacle: &dyn Shape,
        shape: &dyn Shape,
        (geometry, parts, pieces): &mut Scratch,
    ) -> Result<Option<ShapeCastHit>, Unsupported> {
        let size = self.bounds.half_extents().max_element();
        let collect = |into: &mut Vec<_>, (shape, only), pose, bounds, geometry: &mut Geometry| {
            into.clear();
            let region = Region { only, ..Region::new(bounds, self.bounds) };
            pieces::visit(shape, pose, &region, geometry, &mut |piece, id| into.push((*piece, id)))
        };
        let own = (shape, self.only.as_ref().map(|only| std::slice::from_ref(&only.own)));
        let other = (obstacle, self.only.map(|only| only.obstacle));
        let mut known = collect(parts, own, &self.start, self.bounds.padded(size), geometry)
            && parts.iter().all(|(part, _)| is_bounded(part));

        let mut first: Option<ShapeCastHit> = None;
        for (from, to) in self.stretches(obstacle) {
            if !known || first.is_some_and(|hit| f64::from(hit.time_of_impact) <= from) {
                break;
            }
            let region = self.bounds.moved(self.velocity * from).swept(self.velocity * (to - from));
            known = collect(pieces, other, &DPose::IDENTITY, region, geometry);
            for (piece, subshape) in &*pieces {
                for (part, own) in &*parts {
                    let limit =
                        first.map_or(self.options.max_time_of_impact, |hit| hit.time_of_impact);
                    if first.is_none() || limit > 0.0 {
                        first = self
                            .cast_pair(geometry, (part, *own), (piece, *subshape), limit.into())
                            .or(first);
                    }
                }
            }
        }
        if known { Ok(first) } else { Err(Unsupported) }
    }

    /// The spans of time to search in turn, so that a grid costs by what lies along the path.
    fn stretches(&self, obstacle: &dyn Shape) -> impl Iterator<Item = (f64, f64)> + use<> {
        let (mut enter, mut leave, mut count) = (0.0, 0.0, 1.0);
        let cell = match obstacle.as_typed_shape() {
            TypedShape::HeightField(field) => Some(field.cell_width().abs()),
            TypedShape::Voxels(voxels) => Some(voxels.voxel_size().abs().min_element()),
            _ => None,
        };
        if let Some(cell) = cell.filter(|_| self.velocity != DVec::ZERO) {
            let grid = pieces::to_bounds(&obstacle.compute_local_aabb());
            leave = self.options.max_time_of_impact.into();
            for axis in DVec::AXES.into_iter().filter(|&axis| self.velocity.dot(axis) != 0.0) {
                let ends = [grid.min - self.bounds.max, grid.max - self.bounds.min];
                let [a, b] = ends.map(|end| end.dot(axis) / self.velocity.dot(axis));
                (enter, leave) = (a.min(b).max(enter), a.max(b).min(leave));
            }
            let stretch = 2.0 * self.bounds.half_extents().max_element().max(cell.into());
            count = ((leave - enter) * self.velocity.length() / stretch + 1.0)
                .min(MAX_STRETCHES)
                .floor();
        }
        let time = move |index: u32| enter + (leave - enter) * f64::from(index) / count;
        (0..count as u32).map(move |index| (time(index), time(index + 1)))
    }

    fn cast_pair(
        &self,
        geometry: &Geometry,
        part: (&Convex, u32),
        piece: (&Convex, u32),
        limit: f64,
    ) -> Option<ShapeCastHit> {
        let target = f64::from(self.options.target_distance);
        // Stopping a hair short keeps a direction between shapes that have no radius.
        let hair = HAIR * geometry.epsilon;
        let (stop, tolerance) = (target.max(hair), (TOLERANCE * target).max(hair));
        let graze = self.graze * stop;
        // Whether a path only grazes is settled by all of it, whatever else it hits first.
        let whole = if graze < stop { self.options.max_time_of_impact.into() } else { limit };
        let motion = self.velocity * whole;
        let after = |fraction: f64| geometry.separation(part.0, motion * fraction, piece.0);
        let start = after(0.0);
        let (fraction, seen) =
            if start.gap <= self.graze * target && self.options.stop_at_penetration {
                (0.0, start)
            } else {
                let approach =
                    Approach { stop, graze, look_ahead: depth::LOOK_AHEAD * target, tolerance };
                approach.first_contact(start, (motion, motion.length()), limit / whole, after)?
            };
        let on_shape = seen.point + seen.normal * seen.gap - motion * fraction;
        Some(ShapeCastHit {
            time_of_impact: (fraction * whole) as Real,
            witness1: to_real(seen.point),
            witness2: to_real(self.start.to_local(on_shape)),
            normal1: to_real(seen.normal),
            normal2: to_real(self.start.axes.to_local(-seen.normal)),
            status: if start.gap <= target {
                ShapeCastStatus::PenetratingOrWithinTargetDist
            } else {
                ShapeCastStatus::Converged
            },
            subshape1: piece.1,
            subshape2: part.1,
        })
    }
}

macro_rules! to_fallback {
    ($($query:ident($($name:ident: $type:ty),+) -> $answer:ty;)+) => {$(
        fn $query(&self, $($name: $type),+) -> Result<$answer, Unsupported> {
            self.fallback.$query($($name),+)
        }
    )+};
}

impl QueryDispatcher for ExactDispatcher<'_> {
    fn cast_shapes(
        &self,
        pos12: &Pose,
        vel12: Vector,
        g1: &dyn Shape,
        g2: &dyn Shape,
        mut options: ShapeCastOptions,
    ) -> Result<Option<ShapeCastHit>, Unsupported> {
        if !(pos12.is_finite() && vel12.is_finite() && options.max_time_of_impact >= 0.0) {
            return Ok(None);
        }
        if let Some(composite) = g1.as_composite_shape().filter(|_| self.only.is_none()) {
            return Ok(cast_shapes_composite_shape_shape(
                self, pos12, vel12, composite, g2, options,
            ));
        }
        options.max_time_of_impact = options.max_time_of_impact.min(Real::MAX);
        let path = LocalCast {
            start: pose_to_f64(pos12),
            velocity: to_f64(vel12),
            bounds: pieces::to_bounds(&g2.compute_aabb(pos12))
                .padded(options.target_distance.into()),
            options: &options,
            graze: self.graze,
            only: self.only,
        };
        path.cast(g1, g2).or_else(|_| self.fallback.cast_shapes(pos12, vel12, g1, g2, options))
    }

    to_fallback! {
        intersection_test(pos12: &Pose, g1: &dyn Shape, g2: &dyn Shape) -> ShapeIntersection;
        distance(pos12: &Pose, g1: &dyn Shape, g2: &dyn Shape) -> ShapeDistance;
        contact(pos12: &Pose, g1: &dyn Shape, g2: &dyn Shape, prediction: Real) -> Option<Contact>;
        closest_points(pos12: &Pose, g1: &dyn Shape, g2: &dyn Shape, most: Real) -> ClosestPoints;
        cast_shapes_nonlinear(
            motion1: &NonlinearRigidMotion, g1: &dyn Shape,
            motion2: &NonlinearRigidMotion, g2: &dyn Shape,
            start_time: Real, end_time: Real, stop_at_penetration: bool
        ) -> Option<ShapeCastHit>;
    }
}
