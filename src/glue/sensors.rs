//! The sensors along a path.

use super::course::{self, Clock, Course};
use super::dim::{narrow, widen};
use super::dispatcher::ExactDispatcher;
use super::geometry::{Bounds, Wide};
use super::pieces;
use super::rapier::parry::query::{QueryDispatcher, ShapeCastOptions};
use super::rapier::prelude::*;
use super::swept_shape::Members;
use crate::slide::vector::Maths;

/// A move that has been made.
pub(crate) struct Path<'a> {
    /// Its corners, from where the character's frame had carried it to where it ended.
    pub corners: &'a [Wide],
    /// How far that frame went.
    pub carry: Wide,
    /// A step of no length, if the world has been stepped since.
    pub clock: Clock,
    /// How many seconds of the world's time it covered.
    pub span: f64,
    /// How far a sensor may close on the character in that time.
    pub closing: f64,
}

/// The sensors that `members` touched along `path`, in the order in which they were reached.
pub(crate) fn crossed(
    queries: &QueryPipeline,
    own: RigidBodyHandle,
    members: &Members,
    path: &Path,
) -> Vec<ColliderHandle> {
    let around = path
        .corners
        .iter()
        .fold(Bounds::EMPTY, |all, &corner| all.merged(Bounds::around(corner, Wide::ZERO)));
    let around = around.swept(-path.carry).padded(path.closing);
    let exact = ExactDispatcher::new(queries.dispatcher);
    let mut reached = Vec::new();
    members.for_each(|member| {
        let body = member.bounds();
        let about =
            pieces::to_aabb(&Bounds { min: around.min + body.min, max: around.max + body.max });
        for (handle, sensor) in queries.intersect_aabb_conservative(about) {
            let senses = sensor.is_sensor()
                && sensor.is_enabled()
                && sensor.parent() != Some(own)
                && member.groups.is_none_or(|groups| groups.test(sensor.collision_groups()));
            if !senses {
                continue;
            }
            let (pose, drift) = placed(sensor, queries.bodies, path);
            let first = path.legs(drift).enumerate().find_map(|(leg, [from, to])| {
                let start = pose.inv_mul(&member.pose.append_translation(narrow(from)));
                let (motion, options) = (
                    pose.rotation.inverse() * narrow(to - from),
                    ShapeCastOptions::with_max_time_of_impact(1.0),
                );
                let hit = exact
                    .cast_shapes(&start, motion, sensor.shape(), member.shape, options)
                    .ok()??;
                Some(leg as f64 + f64::from(hit.time_of_impact))
            });
            reached.extend(first.map(|time| (time, handle)));
        }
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
fn placed(sensor: &Collider, bodies: &RigidBodySet, path: &Path) -> (Pose, Wide) {
    let body = course::parent(sensor, bodies);
    let Some(course) = body.and_then(|body| Course::of(body, &path.clock)) else {
        return (course::present_pose(sensor, body), -path.carry);
    };
    let pose = course.end * course::offset(sensor);
    let shift =
        course.velocity_at(widen(course::present_pose(sensor, body).translation)) * path.span;
    let own = path
        .corners
        .first()
        .zip(path.corners.last())
        .map_or(Wide::ZERO, |(first, last)| *last - *first);
    // One that closed faster than any can was teleported, and touched nothing on the way.
    let is_teleport = [path.carry, path.carry + own]
        .iter()
        .all(|went| shift.distance(*went) > 2.0 * path.closing);
    (pose, if is_teleport { Wide::ZERO } else { shift - path.carry })
}

impl Path<'_> {
    /// Its straight legs, as a sensor that came by `drift` sees them from where it ended.
    fn legs(&self, drift: Wide) -> impl Iterator<Item = [Wide; 2]> {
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
