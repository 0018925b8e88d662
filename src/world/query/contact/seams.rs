//! Telling the seams between tiles, and the faces behind edges, from what a distance says.

use super::geometry::{Convex, Geometry, Separation};
use super::prelude::*;
use crate::slide::depth;

/// How far a seam may stand out of its surface, in skins, and still be one.
pub(crate) const SEAM: f64 = 0.05;
/// How far behind an edge its face is looked for, in skins.
const BEHIND_EDGE: f64 = 0.05;
/// The look reaches this many times that far above and below the edge: faces up to 76°.
const STEEPEST_FACE: f64 = 4.0;

/// A quarter of the gap aside, a normal between two corners has turned by 14°. Any other has turned
/// by less than the 3° of this cosine.
const ASIDE: f64 = 0.25;
const STEADY_NORMAL: f64 = 0.9986;

/// In the tightest passage, seams are hidden as if there were this many skins of room.
const LEAST_ROOM: f64 = 0.01;

/// How near a path may come to a surface and still only graze it. `room` is the least gap at its
/// start, in a passage too tight for the skin, whose seams must stay hidden all the same.
pub(crate) fn graze(room: Option<f64>, skin: f64) -> f64 {
    depth::GRAZE * room.map_or(skin, |room| room.max(LEAST_ROOM * skin))
}

/// Whether a contact that is `further` off is only a seam in the surface of a `nearer` one. The
/// slanted normal of a seam means nothing.
pub(crate) fn hides(nearer: &Separation, further: &Separation, skin: f64) -> bool {
    nearer.gap > 0.0 && (further.point - nearer.point).dot(nearer.normal) < SEAM * skin
}

/// The start and the way of a ray that comes down on the face just behind an edge at `point`. The
/// face may belong to the next triangle.
pub(crate) fn ray_behind_edge(
    point: DVec,
    normal: DVec,
    up: DVec,
    skin: f64,
) -> Option<(DVec, DVec)> {
    let inward = -normal.without(up).try_normalize()?;
    let behind = BEHIND_EDGE * skin;
    Some((point + (inward + up * STEEPEST_FACE) * behind, up * (-2.0 * STEEPEST_FACE * behind)))
}

/// Whether `normal` only joins a sharp corner of the `part` at `at` to one of the `piece`. `aside`
/// is square to it, and as long as the gap.
pub(crate) fn is_between_corners(
    geometry: &Geometry,
    [part, piece]: [&Convex; 2],
    at: DVec,
    normal: DVec,
    aside: DVec,
) -> bool {
    let turns = |fraction: f64| {
        geometry.separation(part, at + aside * fraction, piece).normal.dot(normal) < STEADY_NORMAL
    };
    part.radius + piece.radius == 0.0
        && !geometry.is_face(part, -normal)
        && !geometry.is_face(piece, normal)
        && (turns(ASIDE) || turns(-ASIDE))
}
