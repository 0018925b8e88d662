//! What a contact is to the whole surface, which one piece alone cannot tell.

use super::cache::{Nearby, Piece, rays};
use super::context::MoveContext;
use super::dim;
use super::filter::SUNK;
use super::geometry::{Convex, Primitive, Separation};
use super::obstacle::{Feature, Obstacle};
use super::prelude::*;
use super::seams::{self, SEAM};
use crate::slide::{LEAST_LEAN, depth, in_plane};

/// A line that tells the inside of a mesh starts this many skins off a sheet, and follows this many crossings.
const OFF_SHEET: f64 = 0.1;
const MOST_CROSSINGS: usize = 64;

/// What the shape at `at` has met of `piece`.
#[inline(never)]
pub(crate) fn of(
    context: &MoveContext,
    nearby: &Nearby,
    piece: &Piece,
    at: DVec,
    seen: &Separation,
) -> Feature {
    let obstacle = nearby.obstacle_of(piece);
    if obstacle.is_one_sided && is_behind_sheet(context, nearby, piece, at)
        || is_behind_cap(context, nearby, piece, at)
    {
        return Feature::Hidden;
    }
    let Some(side) = obstacle.one_way else { return Feature::Plain };
    let sheet = piece.convex.sheet_normal();
    let is_oriented = || dim::is_oriented(context.queries.colliders[obstacle.handle].shape());
    if sheet.is_some_and(|front| front.dot(side) < LEAST_LEAN) && is_oriented() {
        return Feature::Hidden;
    }
    if sheet.is_some()
        && seen.gap >= -SUNK * context.filter.skin
        && is_inside_mesh(context, nearby, piece, side, seen)
    {
        return Feature::Hidden;
    }
    // A compound that has come into a one-way passes it whole, and does not hang there by an arm.
    let is_clear = seen.gap >= -SUNK * context.filter.skin;
    let comes_anew =
        context.shape.parts().len() > 1 && context.history.floor != Some(obstacle.handle);
    if is_clear && comes_anew && is_entered(context, nearby, piece, at) {
        return Feature::Hidden;
    }
    let is_face = nearby.geometry.is_face(&piece.convex, seen.normal);
    match entered_neighbour(context, nearby, piece, at, seen) {
        Some(entry) if entry == piece.entry => Feature::Hidden,
        Some(_) if !is_face => Feature::Seam,
        _ if is_face && sheet.is_some() && seen.normal.dot(side) > LEAST_LEAN => {
            Feature::Underneath
        }
        _ if !is_face && is_crest(context, nearby, side, at, seen) => Feature::Underneath,
        _ if is_side_of_box(context, &piece.convex, side, seen.point) => Feature::Side,
        _ => Feature::Plain,
    }
}

/// Whether the middle of the shape's part is behind `piece`. The contact's normal cannot tell: on its way
/// through, the shape meets the edges of the neighbours from every side.
fn is_behind_sheet(context: &MoveContext, nearby: &Nearby, piece: &Piece, at: DVec) -> bool {
    let middle = |convex: &Convex| nearby.geometry.center(&convex.inner);
    let apart = at + middle(&context.shape.parts()[piece.part].convex) - middle(&piece.convex);
    // A triangle with no area has no front.
    piece.convex.sheet_normal().is_none_or(|front| apart.dot(front) < 0.0)
}

/// Whether the side of a sheet that was `seen` is the inside of a closed mesh. From there a line crosses the mesh
/// an odd number of times, whichever way it goes. From between two open shelves, only the line along `side` does.
fn is_inside_mesh(
    context: &MoveContext,
    nearby: &Nearby,
    piece: &Piece,
    side: DVec,
    seen: &Separation,
) -> bool {
    let entry = &nearby.entries[piece.entry];
    let (shape, clear) =
        (context.queries.colliders[entry.obstacle.handle].shape(), OFF_SHEET * context.filter.skin);
    let start = entry.pose.inverse_transform_point(to_real(seen.point + seen.normal * clear));
    let crosses_oddly = |direction: DVec| {
        let direction = entry.pose.rotation.inverse() * to_real(direction);
        let next = |from: &Vector| {
            let distance = shape.cast_local_ray(&Ray::new(*from, direction), Real::MAX, false)?;
            Some(from + direction * (distance + clear as Real))
        };
        std::iter::successors(next(&start), next).take(MOST_CROSSINGS).count() % 2 == 1
    };
    let axes = Vector::AXES
        .into_iter()
        .filter_map(|axis| to_f64(axis).without(side).direction(LEAST_LEAN));
    let mut sideways = axes.flat_map(|axis| [axis, -axis]);
    seen.normal.dot(side) > LEAST_LEAN
        && crosses_oddly(side)
        && sideways.all(crosses_oddly)
        && dim::may_enclose(shape, piece.subshape)
}

/// Whether any part of the shape is in `piece`.
fn is_entered(context: &MoveContext, nearby: &Nearby, piece: &Piece, at: DVec) -> bool {
    let gaps = context
        .shape
        .parts()
        .iter()
        .map(|part| nearby.geometry.separation(&part.convex, at, &piece.convex).gap);
    gaps.fold(f64::MAX, f64::min) < -SUNK * context.filter.skin
}

/// Whether `convex` is a box that has a top, and `point` is below that.
fn is_side_of_box(context: &MoveContext, convex: &Convex, side: DVec, point: DVec) -> bool {
    let (Primitive::Box { center, axes, half, .. }, Some(one_ways)) =
        (convex.inner, &context.filter.one_ways)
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
    below.reduce(f64::min).is_some_and(|below| below > SEAM * context.filter.skin)
}

/// Whether `piece` has a thickness across the mover's plane, and reaches that plane.
pub(crate) fn is_cut_by_plane(
    context: &MoveContext,
    nearby: &Nearby,
    piece: &Piece,
    at: DVec,
) -> bool {
    context.filter.plane.is_some_and(|plane| {
        let middle = (at + context.shape.bounds().center()).dot(plane);
        let slack = depth::SLACK * context.filter.skin;
        let is_cap = |normal: DVec| in_plane(normal, plane).is_none();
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
fn is_behind_cap(context: &MoveContext, nearby: &Nearby, piece: &Piece, at: DVec) -> bool {
    let Some(plane) = context.filter.plane.filter(|_| !is_cut_by_plane(context, nearby, piece, at))
    else {
        return false;
    };
    let mut caps = context.caps.borrow_mut();
    if caps.seen_from.replace(at) != Some(at) {
        find_caps(context, nearby, (at, plane), &mut caps.found);
    }
    caps.found.iter().any(|(part, cap)| {
        *part == piece.part
            && nearby.geometry.extent(&piece.convex, cap.normal)
                < cap.point.dot(cap.normal) + SEAM * context.filter.skin
    })
}

/// Fills `caps` with those that each part of the shape touches at `at`, without repeats in a row.
fn find_caps(
    context: &MoveContext,
    nearby: &Nearby,
    (at, plane): (DVec, DVec),
    caps: &mut Vec<(usize, Separation)>,
) {
    let reach = depth::TOUCH * context.filter.skin;
    caps.clear();
    for other in nearby.pieces.iter().filter(|other| other.least_gap(at) <= reach) {
        let cap = nearby.geometry.separation(
            &context.shape.parts()[other.part].convex,
            at,
            &other.convex,
        );
        let is_known = |(part, known): &(usize, Separation)| {
            *part == other.part
                && known.normal == cap.normal
                && (cap.point - known.point).dot(cap.normal) <= 0.0
        };
        if cap.gap <= reach
            && in_plane(cap.normal, plane).is_none()
            && !is_cut_by_plane(context, nearby, other, at)
            && !caps.last().is_some_and(is_known)
        {
            caps.push((other.part, cap));
        }
    }
}

/// The collider of a one-way piece that the shape is in, if the surface leads there from the point
/// that was `seen` and gets nearer all the way.
fn entered_neighbour(
    context: &MoveContext,
    nearby: &Nearby,
    piece: &Piece,
    at: DVec,
    seen: &Separation,
) -> Option<usize> {
    let (geometry, skin) = (&nearby.geometry, context.filter.skin);
    let part = &context.shape.parts()[piece.part].convex;
    // Where a flat side touches, the point may lie anywhere on that side.
    let on = |piece: &Piece, seen: Separation| {
        let off = geometry.way_to(&piece.convex.inner, seen.point);
        Separation { point: seen.point - off + off.clamp_length_max(piece.convex.radius), ..seen }
    };
    let mut here = on(piece, *seen);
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
            .map(|other| (on(other, geometry.separation(part, at, &other.convex)), other.entry))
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
    context: &MoveContext,
    nearby: &Nearby,
    side: DVec,
    at: DVec,
    seen: &Separation,
) -> bool {
    let (filter, is_one_way) = (context.filter, |obstacle: &Obstacle| obstacle.one_way.is_some());
    let toward_shape = -filter.keep_to_plane(seen.normal);
    let ray = seams::ray_behind_edge(seen.point, toward_shape, side, filter.skin);
    ray.zip(filter.one_ways.as_ref()).is_some_and(|((from, motion), one_ways)| {
        rays::all(nearby, from, motion, is_one_way).any(|((fraction, normal), piece)| {
            fraction > 0.0
                && (normal.dot(side) > one_ways.top_cos || piece.convex.sheet_normal().is_some())
                && !is_entered(context, nearby, piece, at)
        })
    })
}
