//! The sensors along a path.

use super::broad_phase;
use super::collider::{offset_on_body, parent_body, present_pose};
use super::motion::{Clock, MotionLimits, PredictedMotion};
use super::prelude::*;
use super::rapier::parry::query::{QueryDispatcher, ShapeCastOptions};
use super::shape::{ExactDispatcher, OwnColliders, pieces};

/// A move that has been made.
pub(crate) struct TravelledPath<'a> {
    /// Its corners, from where the character's frame had carried it to where it ended.
    pub corners: &'a [DVec],
    /// How far that frame went.
    pub carry: DVec,
    /// A step of no length, if the world has been stepped since.
    pub clock: Clock,
    /// How many seconds of the world's time it covered.
    pub span: f64,
    pub limits: MotionLimits,
}

/// The sensors that `own_colliders` touched along `path`, in the order in which they were reached.
pub(crate) fn sensors_along(
    queries: &QueryPipeline,
    own_body: RigidBodyHandle,
    own_colliders: &OwnColliders,
    path: &TravelledPath,
) -> Vec<ColliderHandle> {
    let around = path
        .corners
        .iter()
        .fold(Bounds::EMPTY, |all, &corner| all.merged(Bounds::around(corner, DVec::ZERO)));
    let around = around.swept(-path.carry).padded(path.limits.closing);
    let exact = ExactDispatcher::new(queries.dispatcher);
    let (options, mut reached) = (ShapeCastOptions::with_max_time_of_impact(1.0), Vec::new());
    own_colliders.for_each(|own| {
        let body = own.bounds();
        let about =
            pieces::to_aabb(&Bounds { min: around.min + body.min, max: around.max + body.max });
        broad_phase::for_each_in(queries, about, |handle, sensor| {
            let senses = sensor.is_sensor()
                && sensor.parent() != Some(own_body)
                && own.groups.is_none_or(|groups| groups.test(sensor.collision_groups()));
            if !senses {
                return;
            }
            let (pose, drift) = placed(sensor, queries.bodies, path);
            let first = path.legs(drift).enumerate().find_map(|(leg, [from, to])| {
                let start = pose.inv_mul(&own.pose.append_translation(to_real(from)));
                let motion = pose.rotation.inverse() * to_real(to - from);
                let hit = exact.cast_shapes(&start, motion, sensor.shape(), own.shape, options);
                Some(leg as f64 + f64::from(hit.ok()??.time_of_impact))
            });
            reached.extend(first.map(|time| (time, handle)));
        });
    });
    reached.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut crossed = Vec::new();
    for (_, handle) in reached {
        if !crossed.contains(&handle) {
            crossed.push(handle);
        }
    }
    crossed
}

/// Where `sensor` was when the move ended, and how far it had come beside the character's frame.
fn placed(sensor: &Collider, bodies: &RigidBodySet, path: &TravelledPath) -> (Pose, DVec) {
    let body = parent_body(sensor, bodies);
    let Some(predicted) = body.and_then(|body| PredictedMotion::of(body, &path.clock)) else {
        return (present_pose(sensor, body), -path.carry);
    };
    let pose = predicted.end * offset_on_body(sensor);
    let shift = predicted.velocity_at(to_f64(present_pose(sensor, body).translation)) * path.span;
    let ends = path.corners.first().zip(path.corners.last());
    let own = ends.map_or(DVec::ZERO, |(first, last)| *last - *first);
    let surprise = body.map_or(0.0, |body| predicted.surprise_of(body, &path.clock));
    let is_teleport = [path.carry, path.carry + own].iter().all(|went| {
        let closing = shift.distance(*went);
        !path.limits.is_in_range(closing) && path.limits.is_teleport(closing, surprise)
    });
    (pose, if is_teleport { DVec::ZERO } else { shift - path.carry })
}

impl TravelledPath<'_> {
    /// Its straight legs, as a sensor that came by `drift` sees them from where it ended.
    fn legs(&self, drift: DVec) -> impl Iterator<Item = [DVec; 2]> {
        let whole: f64 = self.corners.windows(2).map(|leg| leg[0].distance(leg[1])).sum();
        let count = self.corners.len().saturating_sub(1) as f64;
        let mut done = 0.0;
        self.corners.windows(2).map(move |leg| {
            let from = leg[0] + drift * (1.0 - done);
            done += if whole > 0.0 { (leg[1] - leg[0]).length() / whole } else { 1.0 / count };
            [from, leg[1] + drift * (1.0 - done)]
        })
    }
}
