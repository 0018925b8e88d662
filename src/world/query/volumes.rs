//! Colliders that a character can be in, such as water and ladders, as stretches of the line through it along up.

use super::broad_phase;
use super::cache::rays;
use super::collider::{offset_on_body, parent_body, present_pose};
use super::geometry::{Convex, Geometry};
use super::motion::PredictedMotion;
use super::prelude::*;
use super::shape::{Allowance, Region, pieces};
use super::world_sweep::WorldSweep;
use crate::MAX_PIECES;
use crate::slide::depth;

/// Water is followed up to this many heights of the character above its lowest point.
const DEEPEST: f64 = 4.0;

/// A part of the upright line through a character, in world units above its lowest point.
#[derive(Clone, Copy)]
pub(crate) struct Stretch {
    pub low: f64,
    pub high: f64,
    pub collider: ColliderHandle,
}

/// The upright line through the middle of a character.
pub(crate) struct Column {
    /// Level with the character's lowest point.
    pub sole: DVec,
    pub height: f64,
    pub up: DVec,
}

/// A collider where it is at the character's instant.
pub(crate) struct Volume<'a> {
    pub handle: ColliderHandle,
    pub pose: Pose,
    shape: &'a dyn Shape,
}

/// Joins the `stretches` that overlap or are within `gap` of each other. The lowest comes first.
pub(crate) fn joined(mut stretches: Vec<Stretch>, gap: f64) -> Vec<Stretch> {
    stretches.sort_by(|a, b| a.low.total_cmp(&b.low));
    stretches.dedup_by(|upper, lower| {
        let is_joined = upper.low <= lower.high + gap;
        lower.high = if is_joined { lower.high.max(upper.high) } else { lower.high };
        is_joined
    });
    stretches
}

impl Volume<'_> {
    /// Visits its convex pieces in `bounds`.
    pub fn visit(
        &self,
        (bounds, skin): (Bounds, f64),
        mut visit: impl FnMut(&Geometry, &Convex),
    ) -> Result<(), Error> {
        let (mut geometry, mut found) = (Geometry::default(), Vec::new());
        geometry.restart(skin);
        let allowance = Allowance::new(MAX_PIECES);
        let region = Region { allowance: Some(&allowance), ..Region::all_of(bounds) };
        let keep = &mut |piece: &Convex, _| found.push(*piece);
        pieces::visit(self.shape, &pose_to_f64(&self.pose), &region, &mut geometry, keep);
        if allowance.has_run_out() {
            return Err(Error::TooManyPieces);
        }
        found.iter().for_each(|piece| visit(&geometry, piece));
        Ok(())
    }

    /// Adds the stretches of `column` that it fills to `filled`.
    fn fill(&self, column: &Column, skin: f64, filled: &mut Vec<Stretch>) -> Result<(), Error> {
        let (deepest, collider) = (DEEPEST * column.height, self.handle);
        // Only a count of all the sheets overhead tells the inside of a mesh.
        let is_hollow = self.shape.as_trimesh().is_some() || self.shape.as_polyline().is_some();
        let across = f64::from(self.shape.compute_aabb(&self.pose).extents().length());
        let length = deepest + if is_hollow { across } else { 0.0 };
        let (line, mut sheets) = (column.up * length, Vec::new());
        let bounds = Bounds::around(column.sole, DVec::splat(skin)).swept(line);
        self.visit((bounds, skin), |geometry, piece| {
            let Some((entry, _)) = rays::at_convex(geometry, piece, column.sole, line) else {
                return;
            };
            if piece.sheet_normal().is_some() {
                sheets.push(entry * length);
            } else if let Some((exit, _)) =
                rays::at_convex(geometry, piece, column.sole + line, -line)
            {
                let high = ((1.0 - exit) * length).min(deepest);
                filled.push(Stretch { low: entry * length, high, collider });
            }
        })?;
        sheets.sort_by(|a, b| b.total_cmp(a));
        sheets.dedup_by(|lower, upper| *upper - *lower < depth::SLACK * skin);
        filled.extend(sheets.chunks(2).map(|pair| Stretch {
            low: pair.get(1).copied().unwrap_or(0.0),
            high: pair[0].min(deepest),
            collider,
        }));
        Ok(())
    }
}

impl<'a> WorldSweep<'a> {
    /// The line through the shape at `position`.
    pub fn column(&self, position: DVec) -> Column {
        let (shape, up) = (self.shape(), self.filter().up);
        let sole = position + shape.bounds().center().without(up) - up * shape.extent(-up);
        Column { sole, height: shape.extent(up) + shape.extent(-up), up }
    }

    /// The colliders that are `wanted` and may reach into `bounds`, in the order of their handles.
    pub fn volumes(
        &self,
        bounds: Bounds,
        wanted: impl Fn(ColliderHandle) -> bool,
    ) -> Vec<Volume<'a>> {
        let (queries, prediction, mut found) = (self.queries(), self.prediction(), Vec::new());
        let around = prediction.search_box(bounds).padded(prediction.limits.closing);
        broad_phase::for_each_in(queries, pieces::to_aabb(&around), |handle, collider| {
            if wanted(handle) {
                let body = parent_body(collider, queries.bodies);
                let pose = body
                    .and_then(|body| PredictedMotion::of(body, &prediction.clock))
                    .map_or(present_pose(collider, body), |predicted| {
                        predicted.end * offset_on_body(collider)
                    });
                found.push(Volume { handle, pose, shape: collider.shape() });
            }
        });
        found.sort_unstable_by_key(|volume| volume.handle.into_raw_parts());
        found
    }

    /// The stretches of `column` that are in the colliders that are `wanted`.
    pub fn filled(
        &self,
        column: &Column,
        wanted: impl Fn(ColliderHandle) -> bool,
    ) -> Result<Vec<Stretch>, Error> {
        let (skin, mut filled) = (self.filter().skin, Vec::new());
        let line =
            Bounds::around(column.sole, DVec::ZERO).swept(column.up * (DEEPEST * column.height));
        self.volumes(line, wanted)
            .iter()
            .try_for_each(|volume| volume.fill(column, skin, &mut filled))?;
        Ok(joined(filled, skin))
    }
}
