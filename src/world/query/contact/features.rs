//! What a contact is to the whole surface, which one piece alone cannot tell.

use super::builder::ContactBuilder;
use super::cache::{Nearby, Piece, rays};
use super::dim;
use super::filter::SUNK;
use super::geometry::{Bounds, Convex, DVec, Primitive, Separation};
use super::obstacle::{Feature, Obstacle};
use super::seams::{self, SEAM};
use crate::cap;
use crate::slide::{LEAST_LEAN, depth};

/// What the shape at `at` has met of `piece`.
#[inline(never)]
pub(crate) fn of(
    builder: &ContactBuilder,
    nearby: &Nearby,
    piece: &Piece,
    at: DVec,
    seen: &Separation,
) -> Feature {
    let obstacle = nearby.obstacle_of(piece);
    if obstacle.is_one_sided && is_behind_sheet(builder, nearby, piece, at)
        || is_behind_cap(builder, nearby, piece, at)
    {
        return Feature::Hidden;
    }
    let Some(side) = obstacle.one_way else { return Feature::Plain };
    let sheet = piece.convex.sheet_normal();
    let is_oriented = || dim::is_oriented(builder.colliders[obstacle.handle].shape());
    if sheet.is_some_and(|front| front.dot(side) < LEAST_LEAN) && is_oriented() {
        return Feature::Hidden;
    }
    // A compound that has come into a one-way passes it whole, and does not hang there by an arm.
    let is_clear = seen.gap >= -SUNK * builder.rules.skin;
    let comes_anew =
        builder.shape.parts().len() > 1 && builder.rules.underfoot != Some(obstacle.handle);
    if is_clear && comes_anew && is_entered(builder, nearby, piece, at) {
        return Feature::Hidden;
    }
    let is_face = nearby.geometry.is_face(&piece.convex, seen.normal);
    match entered_neighbour(builder, nearby, piece, at, seen) {
        Some(entry) if entry == piece.entry => Feature::Hidden,
        Some(_) if !is_face => Feature::Seam,
        _ if is_face && sheet.is_some() && seen.normal.dot(side) > LEAST_LEAN => {
            Feature::Underneath
        }
        _ if !is_face && is_crest(builder, nearby, side, at, seen) => Feature::Underneath,
        _ if is_side_of_box(builder, &piece.convex, side, seen.point) => Feature::Side,
        _ => Feature::Plain,
    }
}

/// Whether the middle of the shape's part is behind `piece`. The contact's normal cannot tell: on its way
/// through, the shape meets the edges of the neighbours from every side.
fn is_behind_sheet(builder: &ContactBuilder, nearby: &Nearby, piece: &Piece, at: DVec) -> bool {
    let middle = |convex: &Convex| nearby.geometry.center(&convex.inner);
    let apart = at + middle(&builder.shape.parts()[piece.part].convex) - middle(&piece.convex);
    // A triangle with no area has no front.
    piece.convex.sheet_normal().is_none_or(|front| apart.dot(front) < 0.0)
}

/// Whether any part of the shape is in `piece`.
fn is_entered(builder: &ContactBuilder, nearby: &Nearby, piece: &Piece, at: DVec) -> bool {
    let gaps = builder
        .shape
        .parts()
        .iter()
        .map(|part| nearby.geometry.separation(&part.convex, at, &piece.convex).gap);
    gaps.fold(f64::MAX, f64::min) < -SUNK * builder.rules.skin
}

/// Whether `convex` is a box that has a top, and `point` is below that.
fn is_side_of_box(builder: &ContactBuilder, convex: &Convex, side: DVec, point: DVec) -> bool {
    let (Primitive::Box { center, axes, half, .. }, Some(one_ways)) =
        (convex.inner, &builder.rules.one_ways)
    else {
        return false;
    };
    let tops = axes
        .0
        .into_iter()
        .zip(half.to_array())
        .filter(|(axis, _)| axis.dot(side).abs() > one_ways.top_cos);
    let below =
        tops.map(|(axis, half)| half - (point - center).dot(axis) * axis.dot(side).signum());
    below.reduce(f64::min).is_some_and(|below| below > SEAM * builder.rules.skin)
}

/// Whether `piece` has a thickness across the mover's plane, and reaches that plane.
pub(crate) fn is_cut_by_plane(
    builder: &ContactBuilder,
    nearby: &Nearby,
    piece: &Piece,
    at: DVec,
) -> bool {
    builder.rules.plane.is_some_and(|plane| {
        let middle = (at + builder.shape.bounds().center()).dot(plane);
        let slack = depth::SLACK * builder.rules.skin;
        let is_cap = |normal: DVec| cap::in_plane(normal, plane).is_none();
        let is_flat = match piece.convex.inner {
            Primitive::HalfSpace { normal, .. } => return !is_cap(normal),
            _ => piece.convex.sheet_normal().is_some_and(is_cap),
        };
        !is_flat
            && nearby.geometry.extent(&piece.convex, plane) >= middle - slack
            && nearby.geometry.extent(&piece.convex, -plane) >= -middle - slack
    })
}

/// Whether `piece` stands no further out than a cap that the shape is passing, as a tile of a back wall does.
fn is_behind_cap(builder: &ContactBuilder, nearby: &Nearby, piece: &Piece, at: DVec) -> bool {
    let Some(plane) = builder.rules.plane.filter(|_| !is_cut_by_plane(builder, nearby, piece, at))
    else {
        return false;
    };
    let mut caps = nearby.caps.borrow_mut();
    if caps.seen_from.replace(at) != Some(at) {
        find_caps(builder, nearby, (at, plane), &mut caps.found);
    }
    caps.found.iter().any(|(part, cap)| {
        *part == piece.part
            && nearby.geometry.extent(&piece.convex, cap.normal)
                < cap.point.dot(cap.normal) + SEAM * builder.rules.skin
    })
}

/// Fills `caps` with those that each part of the shape touches at `at`, without repeats in a row.
fn find_caps(
    builder: &ContactBuilder,
    nearby: &Nearby,
    (at, plane): (DVec, DVec),
    caps: &mut Vec<(usize, Separation)>,
) {
    let reach = depth::TOUCH * builder.rules.skin;
    caps.clear();
    for other in nearby.pieces.iter().filter(|other| other.least_gap(at) <= reach) {
        let cap = nearby.geometry.separation(
            &builder.shape.parts()[other.part].convex,
            at,
            &other.convex,
        );
        let is_known = |(part, known): &(usize, Separation)| {
            *part == other.part
                && known.normal == cap.normal
                && (cap.point - known.point).dot(cap.normal) <= 0.0
        };
        if cap.gap <= reach
            && cap::in_plane(cap.normal, plane).is_none()
            && !is_cut_by_plane(builder, nearby, other, at)
            && !caps.last().is_some_and(is_known)
        {
            caps.push((other.part, cap));
        }
    }
}

/// The collider of a one-way piece that the shape is in, if the surface leads there from the point
/// that was `seen` and gets nearer all the way.
fn entered_neighbour(
    builder: &ContactBuilder,
    nearby: &Nearby,
    piece: &Piece,
    at: DVec,
    seen: &Separation,
) -> Option<usize> {
    let (geometry, skin) = (&nearby.geometry, builder.rules.skin);
    let part = &builder.shape.parts()[piece.part].convex;
    let mut here = *seen;
    // Each round finds a nearer piece, so none comes twice.
    while here.gap >= -SUNK * skin {
        let nearer_than = here.gap - depth::SLACK * depth::SLACK * skin;
        let tip = Convex::from(Primitive::Segment(here.point, here.point));
        let around = Bounds::around(here.point, DVec::splat(SEAM * skin));
        let adjoining = nearby.pieces_around(around).filter(|other| {
            other.part == piece.part
                && other.least_gap(at) < nearer_than
                && nearby.obstacle_of(other).one_way.is_some()
                && geometry.separation(&tip, DVec::ZERO, &other.convex).gap < SEAM * skin
        });
        let (nearest, entry) = adjoining
            .map(|other| (geometry.separation(part, at, &other.convex), other.entry))
            .filter(|(other, _)| other.gap < nearer_than)
            .min_by(|a, b| a.0.gap.total_cmp(&b.0.gap))?;
        if nearest.gap < -SUNK * skin {
            return Some(entry);
        }
        here = nearest;
    }
    None
}

/// Whether a top, or a sheet, comes to the edge that was `seen` from under the shape, which is not in it.
fn is_crest(
    builder: &ContactBuilder,
    nearby: &Nearby,
    side: DVec,
    at: DVec,
    seen: &Separation,
) -> bool {
    let (rules, is_one_way) = (builder.rules, |obstacle: &Obstacle| obstacle.one_way.is_some());
    let toward_shape = -rules.keep_to_plane(seen.normal);
    let ray = seams::ray_behind_edge(seen.point, toward_shape, side, rules.skin);
    ray.zip(rules.one_ways.as_ref()).is_some_and(|((from, motion), one_ways)| {
        rays::all(nearby, from, motion, is_one_way).any(|((fraction, normal), piece)| {
            fraction > 0.0
                && (normal.dot(side) > one_ways.top_cos || piece.convex.sheet_normal().is_some())
                && !is_entered(builder, nearby, piece, at)
        })
    })
}
