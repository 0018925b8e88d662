//! A separation as a contact with a surface: which face that is, and what it is like underfoot.

use super::cache::{Nearby, Piece, rays};
use super::filter::Filter;
use super::geometry::{Primitive, SAME, Separation};
use super::obstacle::{Feature, Obstacle, Tag, WorldContact};
use super::prelude::*;
use super::seams;
use super::shape::SweptShape;

/// The contact of the shape at `at` with what was `seen` of `piece`, as if that were at rest.
#[inline(always)]
pub(crate) fn contact(
    (filter, shape): (&Filter, &SweptShape),
    nearby: &Nearby,
    piece: &Piece,
    at: DVec,
    seen: &Separation,
) -> WorldContact {
    let obstacle = nearby.obstacle_of(piece);
    let lean = seen.normal.dot(obstacle.one_way.unwrap_or(filter.up));
    let may_be_edge = lean > 0.0 && lean < SAME;
    let face = may_be_edge.then(|| behind_edge((filter, shape), nearby, piece, at, seen)).flatten();
    let subshapes = [piece.subshape, shape.parts()[piece.part].subshape];
    WorldContact {
        face: face.unwrap_or(seen.normal),
        ..describe(filter, obstacle, seen, subshapes)
    }
}

/// The same for a surface that is known to be a face.
#[inline(always)]
pub(crate) fn describe(
    filter: &Filter,
    obstacle: &Obstacle,
    seen: &Separation,
    subshapes: [u32; 2],
) -> WorldContact {
    let &Obstacle { handle: collider, class, .. } = obstacle;
    let tag = Tag { collider, class, feature: Feature::Plain, subshapes };
    WorldContact {
        point: Some(seen.point),
        steppable: filter.is_steppable(obstacle),
        walkable: obstacle.walkable,
        is_pushable: filter.can_push(obstacle),
        ..WorldContact::new(seen.normal, seen.gap, tag)
    }
}

/// On an edge that faces up, the normal of the surface just behind it.
#[inline(never)]
fn behind_edge(
    (filter, shape): (&Filter, &SweptShape),
    nearby: &Nearby,
    piece: &Piece,
    at: DVec,
    seen: &Separation,
) -> Option<DVec> {
    let (obstacle, convex) = (nearby.obstacle_of(piece), &piece.convex);
    let up = obstacle.one_way.unwrap_or(filter.up);
    if nearby.geometry.is_face(convex, seen.normal) {
        return None;
    }
    let normal = filter.plane.map_or(seen.normal, |plane| seen.normal.without(plane));
    let (from, motion) = seams::ray_behind_edge(seen.point, normal, up, filter.skin)?;
    if let Some(top) = convex.horizontal_top(seen.point, up) {
        return Some(top);
    }
    // Where an edge of a box crosses a slanted rim, the two slide as on one flat face.
    let part = &shape.parts()[piece.part].convex;
    if matches!(part.inner, Primitive::Box { .. })
        && part.radius + convex.radius == 0.0
        && seen.gap > 0.0
        && obstacle.one_way.is_none()
        && !nearby.geometry.is_face(part, -seen.normal)
        && !is_on_corner((filter, shape), nearby, piece, at, seen)
    {
        return None;
    }
    let is_alike = |other: &Obstacle| other.one_way.is_some() == obstacle.one_way.is_some();
    rays::first(nearby, from, motion, is_alike).filter(|hit| hit.0 > 0.0).map(|hit| hit.1)
}

/// Whether what was `seen` of `piece` joins two sharp corners. Where pieces meet, each of them
/// ends, so all must agree.
fn is_on_corner(
    (filter, shape): (&Filter, &SweptShape),
    nearby: &Nearby,
    piece: &Piece,
    at: DVec,
    seen: &Separation,
) -> bool {
    let (geometry, part) = (&nearby.geometry, &shape.parts()[piece.part].convex);
    let uphill = filter.up.without(seen.normal).normalize() * seen.gap;
    let is_corner = |piece: &Piece| {
        seams::is_between_corners(geometry, [part, &piece.convex], at, seen.normal, uphill)
    };
    let slack = rays::RADIUS * geometry.epsilon;
    let adjoins = |other: &&Piece| {
        !std::ptr::eq(*other, piece)
            && other.part == piece.part
            && other.entry == piece.entry
            && geometry.way_to(&other.convex.inner, seen.point).length() <= slack
    };
    let around = Bounds::around(seen.point, DVec::splat(slack));
    is_corner(piece) && nearby.pieces_around(around).filter(adjoins).all(is_corner)
}
