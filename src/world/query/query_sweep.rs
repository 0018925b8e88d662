//! A Rapier world as a plain [`Sweep`].

use super::contact::seams;
use super::dim::{self, pose_to_f64, to_f64, to_real};
use super::geometry::{DVec, Geometry, SAME, Separation};
use super::rapier::parry::query::ShapeCastOptions;
use super::rapier::prelude::*;
use super::shape::{
    ExactDispatcher, OwnColliders, Region, ShapeBuffer, SweptShape, checked_rotation, pieces,
};
use crate::Error;
use crate::slide::{Cast, Contact, Hit, Maths, SAME_DIRECTION, Sweep, depth};

/// A ray is this many skins thick, which gives its hit a normal.
const RAY_RADIUS: f64 = 1.0e-3;

/// A [`Sweep`] of one shape through any `QueryPipeline`, for [`collide_and_slide`](crate::collide_and_slide),
/// [`snap_to_floor`](crate::snap_to_floor) and [`walk`](crate::walk).
///
/// Each cast is one `cast_shape` with the [`ExactDispatcher`], and nothing is kept between them. It
/// sees the world as any Rapier query does, as of the last step or `WorldMut::refresh`, and knows no
/// platforms or one-ways. The pipeline's filter must leave out the shape's own collider. Sensors
/// and disabled colliders never block. A contact's tag is its collider.
///
/// # Example
#[doc = dim::example!(prelude)]
/// let (start, velocity) = (Vector::Y * 0.52, Vector::X * 6.0 - Vector::Y);
/// let ball = Ball::new(0.5);
/// let mut sweep = QuerySweep::new(world.query_pipeline(), &ball, Rotation::IDENTITY).unwrap();
/// let moved = rapier_slide::walk(&mut sweep, start, velocity, dt, Vector::Y, true, &Default::default()).unwrap();
/// assert!(moved.floor.is_some() && (moved.position.x - 0.1).abs() < 1e-5);
/// ```
#[derive(Clone, Copy)]
pub struct QuerySweep<'a> {
    queries: QueryPipeline<'a>,
    shape: &'a dyn Shape,
    rotation: Rotation,
    up: DVec,
}

impl std::fmt::Debug for QuerySweep<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("QuerySweep")
            .field("rotation", &self.rotation)
            .field("up", &self.up)
            .finish_non_exhaustive()
    }
}

/// A surface near the shape, with its collider and the part of the shape that it is near.
type Near = (Separation, ColliderHandle, usize);

impl<'a> QuerySweep<'a> {
    /// Sweeps `shape`, turned by `rotation`, through what `queries` sees.
    ///
    /// # Errors
    /// A shape that cannot be swept, or a non-finite or zero `rotation`.
    pub fn new(
        queries: QueryPipeline<'a>,
        shape: &'a dyn Shape,
        rotation: Rotation,
    ) -> Result<Self, Error> {
        OwnColliders::check_solid(shape)?;
        Ok(Self { queries, shape, rotation: checked_rotation(rotation)?, up: DVec::Y })
    }

    /// Says which way is up, so that the edges of stairs are known. Any length will do. Default +Y.
    ///
    /// # Errors
    /// A zero or non-finite `up`.
    pub fn with_up(self, up: Vector) -> Result<Self, Error> {
        Ok(Self { up: to_f64(up).checked_direction("up")?, ..self })
    }

    fn cast_shape(
        &self,
        exact: ExactDispatcher,
        shape: &dyn Shape,
        pose: Pose,
        motion: Vector,
        gap: Real,
    ) -> Option<(ColliderHandle, ShapeCastHit)> {
        let outer = self.queries.filter.predicate;
        let blocks = |handle, collider: &Collider| {
            is_solid(collider) && outer.is_none_or(|outer| outer(handle, collider))
        };
        let queries = QueryPipeline {
            dispatcher: &exact,
            filter: self.queries.filter.predicate(&blocks),
            ..self.queries
        };
        let options = ShapeCastOptions {
            // `cast_shape` leaves out a hit at the very end.
            max_time_of_impact: Real::next_up(1.0),
            target_distance: gap,
            stop_at_penetration: gap == 0.0,
            compute_impact_geometry_on_penetration: true,
        };
        queries.cast_shape(&pose, motion, shape, options)
    }

    fn ray(&self, from: DVec, motion: DVec, skin: f64) -> Option<ShapeCastHit> {
        let (tip, exact) =
            (Ball::new((RAY_RADIUS * skin) as Real), ExactDispatcher::new(self.queries.dispatcher));
        self.cast_shape(exact, &tip, Pose::from_translation(to_real(from)), to_real(motion), 0.0)
            .map(|(_, hit)| hit)
    }

    /// All that is within `reach` of the shape at `position`, nearest first and without the seams.
    fn near(&self, position: DVec, reach: f64, skin: f64) -> Vec<Near> {
        let (mut buffer, mut found) = (ShapeBuffer::default(), Vec::new());
        let own_colliders =
            OwnColliders::lone(self.shape, Pose::IDENTITY, self.queries.colliders, self.rotation);
        let Ok(shape) = SweptShape::new(own_colliders, &mut buffer, skin) else {
            return found;
        };
        let mut geometry = Geometry::default();
        geometry.copy_from(shape.geometry());
        let start = shape.bounds().moved(position);
        let region = Region::new(start.padded(reach), start);
        let about = self.queries.intersect_aabb_conservative(pieces::to_aabb(&region.bounds));
        for (handle, collider) in about.filter(|(_, collider)| is_solid(collider)) {
            let (mut convexes, frame) = (Vec::new(), pose_to_f64(collider.position()));
            if !shape.is_custom()
                && pieces::visit(
                    collider.shape(),
                    &frame,
                    &region,
                    &mut geometry,
                    &mut |piece, _| convexes.push(*piece),
                )
            {
                for (index, part) in shape.parts().iter().enumerate() {
                    found.extend(convexes.iter().map(|piece| {
                        (geometry.separation(&part.convex, position, piece), handle, index)
                    }));
                }
            } else {
                let (pose, own) =
                    (collider.position(), Pose::from_parts(to_real(position), self.rotation));
                let custom = pieces::custom_separation(
                    self.queries.dispatcher,
                    (pose, collider.shape()),
                    (&pose.inv_mul(&own), self.shape),
                    reach,
                );
                found.extend(custom.map(|(seen, _)| (seen, handle, 0)));
            }
        }
        found.retain(|(seen, ..)| seen.gap <= reach);
        found.sort_by(|a, b| a.0.gap.total_cmp(&b.0.gap));
        let mut kept = Vec::<Near>::new();
        for near in found {
            if !kept
                .iter()
                .any(|nearer| nearer.2 == near.2 && seams::hides(&nearer.0, &near.0, skin))
            {
                kept.push(near);
            }
        }
        kept
    }

    fn contact(&self, &(seen, handle, _): &Near, skin: f64) -> Contact<Vector, ColliderHandle> {
        let lean = seen.normal.dot(self.up);
        let behind = seams::ray_behind_edge(seen.point, seen.normal, self.up, skin)
            .filter(|_| lean > 0.0 && lean < SAME);
        let face = behind
            .and_then(|(from, motion)| self.ray(from, motion, skin))
            .filter(|hit| hit.time_of_impact > 0.0);
        let contact = Contact::new(to_real(seen.normal), seen.gap as Real, handle);
        Contact {
            point: Some(to_real(seen.point)),
            face: face.map_or(contact.normal, |hit| hit.normal1),
            ..contact
        }
    }
}

fn is_solid(collider: &Collider) -> bool {
    collider.is_enabled() && !collider.is_sensor()
}

impl Sweep<Vector> for QuerySweep<'_> {
    type Tag = ColliderHandle;

    fn cast(&mut self, cast: &Cast<Vector>) -> Option<Hit<Vector, ColliderHandle>> {
        let (from, motion, skin) = (to_f64(cast.from), to_f64(cast.motion), f64::from(cast.skin));
        // In a passage too tight for the skin, its seams must stay hidden all the same.
        let room = self
            .near(from, depth::RECOVER * skin, skin)
            .into_iter()
            .map(|near| near.0.gap)
            .find(|&gap| gap > 0.0);
        let exact =
            ExactDispatcher::grazing(self.queries.dispatcher, seams::graze(room, skin) / skin);
        let pose = Pose::from_parts(cast.from, self.rotation);
        let (handle, hit) = self.cast_shape(exact, self.shape, pose, cast.motion, cast.skin)?;

        let mut fraction = f64::from(hit.time_of_impact).min(1.0);
        let (normal, point) = (to_f64(hit.normal1), to_f64(hit.witness1));
        let gap =
            if fraction > 0.0 { skin } else { (to_f64(pose * hit.witness2) - point).dot(normal) };
        let mut struck = (Separation { gap, normal, point }, handle, 0);
        // A path that only grazes the end of one tile can strike the corner of the next.
        let is_around = |(seen, ..): &Near| {
            seen.normal.dot(normal) < SAME_DIRECTION
                && seams::hides(seen, &struck.0, skin)
                && seen.normal.dot(motion) < 0.0
        };
        if let Some(face) = self
            .near(from + motion * fraction, gap - depth::SLACK * skin, skin)
            .into_iter()
            .find(is_around)
        {
            let back = ((skin - face.0.gap) / -face.0.normal.dot(motion)).min(fraction);
            fraction -= back;
            struck = face;
            struck.0.gap -= face.0.normal.dot(motion) * back;
        }
        Some(Hit::new(fraction as Real, self.contact(&struck, skin)))
    }

    fn contacts(
        &mut self,
        position: Vector,
        reach: Real,
        visit: &mut dyn FnMut(&Contact<Vector, ColliderHandle>),
    ) {
        // The core asks as far as a surface counts as touched, which tells its skin.
        let skin = f64::from(reach) / depth::TOUCH;
        for near in self.near(to_f64(position), reach.into(), skin) {
            visit(&self.contact(&near, skin));
        }
    }

    fn ray_hits(&mut self, from: Vector, ray: Vector) -> bool {
        // So thin that its thickness counts for nothing beside its length.
        self.ray(to_f64(from), to_f64(ray), depth::SLACK * to_f64(ray).length()).is_some()
    }

    fn cast_ray(&mut self, from: Vector, ray: Vector) -> Option<(Real, Vector)> {
        let hit = self.ray(to_f64(from), to_f64(ray), depth::SLACK * to_f64(ray).length())?;
        Some((hit.time_of_impact.min(1.0), hit.normal1))
    }
}
