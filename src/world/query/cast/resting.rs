//! The part of a cast that is `QueryPipeline::cast_shape`.

use super::Caster;
use super::dim::to_real;
use super::geometry::DVec;
use super::rapier::parry::query::ShapeCastOptions;
use super::rapier::prelude::*;
use super::shape::{ExactDispatcher, Feed};
use crate::slide::{Cast, depth};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering};

/// `cast_shape` keeps the first of equal times and then stops looking. So each time is reported this
/// much late, as a fraction of the motion, which leaves room to report a better one earlier.
const LATENESS: Real = 1.0e-5;
/// The broad phase is searched in `f32`, so it is given this many roundings of a coordinate to spare.
const ROUNDINGS: f64 = 4.0;
impl Caster<'_> {
    /// Casts at the colliders that are at rest, by `cast_shape` on the world's broad phase.
    pub fn cast_resting(&mut self, queries: &QueryPipeline, cast: &Cast<DVec>) {
        let (rules, shape) = (self.builder.rules, self.builder.shape);
        let has_door = || {
            self.nearby.obstacles().any(|near| near.one_way.is_some_and(|side| side != rules.up))
        };
        let groups = rules.sweep_groups(cast.motion, has_door).or(queries.filter.groups);
        let rounding =
            ROUNDINGS * f64::from(Real::EPSILON) * (cast.from.abs().max_element() + shape.size());
        let options = ShapeCastOptions {
            max_time_of_impact: 1.0 + 2.0 * LATENESS,
            target_distance: (depth::TOUCH * rules.skin + rounding) as Real,
            stop_at_penetration: false,
            compute_impact_geometry_on_penetration: true,
        };
        let pass = Pass {
            cast: *cast,
            collider: AtomicU32::new(0),
            caster: Mutex::new((&mut *self, Progress::default())),
        };
        // `cast_shape` tells the dispatcher no handle, but asks the filter just before.
        let announce = |handle: ColliderHandle, _: &Collider| {
            pass.collider.store(handle.into_raw_parts().0, Ordering::Relaxed);
            true
        };
        let filter = QueryFilter {
            groups,
            exclude_rigid_body: rules.own_body,
            predicate: Some(&announce),
            ..queries.filter
        };
        let dispatcher = ExactDispatcher::fed(queries.dispatcher, &pass);
        let queries = QueryPipeline { dispatcher: &dispatcher, filter, ..*queries };
        shape.own_colliders().for_each(|member| {
            let pose = member.pose.append_translation(to_real(cast.from));
            let found = queries.cast_shape(&pose, to_real(cast.motion), member.shape, options);
            pass.finish(found);
        });
    }
}

/// What `cast_shape` has been told so far.
#[derive(Default)]
struct Progress {
    /// The member of the shape that is being cast.
    member: usize,
    /// The time of the earliest hit.
    reported: Option<Real>,
}

/// Feeds the dispatcher for the `cast_shape` calls of one cast. A dispatcher must be `Sync`.
struct Pass<'p, 'a> {
    cast: Cast<DVec>,
    /// The index in the collider set of the collider that is asked about.
    collider: AtomicU32,
    caster: Mutex<(&'p mut Caster<'a>, Progress)>,
}

impl Feed for Pass<'_, '_> {
    fn time_of_impact(&self) -> Option<Real> {
        let (caster, progress) = &mut *self.caster.lock().ok()?;
        let id = self.collider.load(Ordering::Relaxed);
        let entry = caster
            .nearby
            .obstacles()
            .position(|near| near.handle.into_raw_parts().0 == id && !near.is_direct)?;
        let mark = |caster: &Caster| {
            caster.first.as_ref().map(|first| (first.entry, first.piece, first.fraction))
        };
        let before = mark(caster);
        caster.cast_entry(entry, Some(progress.member), &self.cast);
        let fraction = caster.first.as_ref().filter(|_| mark(caster) != before)?.fraction;
        let time =
            (fraction as Real + LATENESS).min(progress.reported.map_or(Real::MAX, Real::next_down));
        progress.reported = Some(time);
        Some(time)
    }
}

impl Pass<'_, '_> {
    /// Keeps the hit that `cast_shape` returned, and adds to it what `f32` could not hold.
    fn finish(&self, found: Option<(ColliderHandle, ShapeCastHit)>) {
        let Ok(mut guard) = self.caster.lock() else { return };
        let (caster, progress) = &mut *guard;
        progress.member += 1;
        let Some(reported) = progress.reported.take() else { return };
        match (found, &mut caster.first) {
            (Some((handle, hit)), Some(first)) if first.contact.tag.collider == handle => {
                first.fraction += f64::from(hit.time_of_impact - reported);
            }
            _ => caster.first = None,
        }
    }
}
