//! Rays at convex pieces.

use super::geometry::{Approach, Convex, Geometry, Primitive};
use super::nearby::Nearby;
use super::obstacle::Obstacle;
use super::piece::Piece;
use super::prelude::*;
use crate::slide::SAME_DIRECTION;

/// A ray is this many epsilons thick, which gives its hit a normal.
pub(crate) const RADIUS: f64 = 100.0;
/// Hits within this many radii of each other are on one joint.
const JOINT: f64 = 4.0;

/// Where a ray met something: the fraction of its way, and the normal. The fraction is 0 from inside.
pub(crate) type RayHit = (f64, DVec);

pub(crate) fn at_convex(
    geometry: &Geometry,
    convex: &Convex,
    from: DVec,
    ray: DVec,
) -> Option<RayHit> {
    let radius = RADIUS * geometry.epsilon;
    let tip = Convex { inner: Primitive::Segment(from, from), radius };
    let after = |fraction: f64| geometry.separation(&tip, ray * fraction, convex);
    let start = after(0.0);
    if start.gap <= 0.0 {
        return Some((0.0, start.normal));
    }
    let approach = Approach { stop: 0.0, graze: 0.0, look_ahead: 0.0, tolerance: radius };
    let (fraction, seen) = approach.first_contact(start, (ray, ray.length()), 1.0, after)?;
    // On a joint between two sheets, the normal that was seen only points back along the ray.
    let front =
        convex.sheet_normal().map(|front| if front.dot(ray) > 0.0 { -front } else { front });
    Some((fraction, front.unwrap_or(seen.normal)))
}

/// All the pieces on a line, of the obstacles that count.
pub(crate) fn all(
    nearby: &Nearby,
    from: DVec,
    ray: DVec,
    counts: impl Fn(&Obstacle) -> bool,
) -> impl Iterator<Item = (RayHit, &Piece)> {
    let thickness = DVec::splat(2.0 * RADIUS * nearby.geometry.epsilon);
    let bounds = Bounds::around(from, thickness).swept(ray);
    let about = nearby.pieces_around(bounds).filter(move |piece| counts(nearby.obstacle_of(piece)));
    about.filter_map(move |piece| {
        Some((at_convex(&nearby.geometry, &piece.convex, from, ray)?, piece))
    })
}

/// The first of them. On a joint it is the face that the ray meets most squarely, so that rounding
/// does not choose.
pub(crate) fn first(
    nearby: &Nearby,
    from: DVec,
    ray: DVec,
    counts: impl Fn(&Obstacle) -> bool,
) -> Option<RayHit> {
    let length = ray.length();
    let joint = JOINT * RADIUS * nearby.geometry.epsilon;
    all(nearby, from, ray, counts).map(|(hit, _)| hit).reduce(|best, hit| {
        let is_joint = best.0.min(hit.0) > 0.0 && (hit.0 - best.0).abs() * length <= joint;
        let is_better = if is_joint {
            (best.1 - hit.1).dot(ray) > (1.0 - SAME_DIRECTION) * length
        } else {
            hit.0 < best.0
        };
        if is_better { hit } else { best }
    })
}
