//! Splitting a collider into the pieces that the cache holds.

use super::cache::{Culler, Detail, Entry, Nearby, Piece};
use super::dim;
use super::filter::Filter;
use super::geometry::{Convex, DPose};
use super::obstacle::Obstacle;
use super::prelude::*;
use super::shape::{Allowance, Region, SweptShape, pieces};
use crate::MAX_PIECES;

/// Up to this many pieces of one collider, it is quicker to take them all than to cull them for each query.
pub(crate) const FEW_PIECES: usize = 48;

/// A collider that blocks, with where it is.
pub(crate) struct Found<'a> {
    pub collider: &'a Collider,
    pub obstacle: Obstacle,
    pub pose: &'a Pose,
    pub frame: &'a DPose,
}

/// Splits colliders for one mover.
pub(crate) struct Splitter<'a> {
    pub filter: &'a Filter<'a>,
    pub shape: &'a SweptShape,
    /// Where the mover starts, and how far its frame travels.
    pub origin: DVec,
    pub carry: DVec,
}

impl Splitter<'_> {
    /// Adds to `nearby` a collider, and its pieces that reach into `region`.
    #[inline(always)]
    pub fn add(&self, nearby: &mut Nearby, found: &Found, region: Bounds) {
        let (first, entry) = (nearby.pieces.len(), nearby.entries.len());
        let is_custom = !self.add_pieces(nearby, found, entry, region);
        if !nearby.has_given_up() {
            let pieces = first..nearby.pieces.len();
            nearby.entries.push(Entry {
                obstacle: found.obstacle,
                pieces,
                pose: *found.pose,
                is_custom,
            });
        }
    }

    /// Replaces the pieces of the static colliders that are `nearby` with those that reach into `region`.
    pub fn split_again(&self, nearby: &mut Nearby, colliders: &ColliderSet, region: Bounds) {
        nearby.clear_pieces(self.shape);
        for entry in 0..nearby.entries.len() {
            let (Entry { obstacle, pose, .. }, first) =
                (nearby.entries[entry].clone(), nearby.pieces.len());
            let found = Found {
                collider: &colliders[obstacle.handle],
                obstacle,
                pose: &pose,
                frame: &pose_to_f64(&pose),
            };
            let is_custom = !self.add_pieces(nearby, &found, entry, region);
            let Some(entry) = nearby.entries.get_mut(entry) else { return };
            (entry.pieces, entry.is_custom) = (first..nearby.pieces.len(), is_custom);
        }
        nearby.finish();
    }

    /// Pairs each piece with each part of the shape. Returns `false` if either shape is custom.
    #[inline(always)]
    fn add_pieces(
        &self,
        nearby: &mut Nearby,
        &Found { collider, ref obstacle, frame, .. }: &Found,
        entry: usize,
        mut region: Bounds,
    ) -> bool {
        let (&Self { filter, shape, .. }, Nearby { geometry, pieces, detail, view, .. }) =
            (self, &mut *nearby);
        let margin = filter.margin(collider, obstacle.class);
        let (culler, most) = match *detail {
            Detail::Whole => (None, FEW_PIECES),
            Detail::Dense(None) => (None, 0),
            Detail::Dense(Some(volume)) => {
                let volume = volume.beside(shape, obstacle.travel.as_ref(), margin);
                (
                    Some(Culler::new(shape, volume)),
                    MAX_PIECES.saturating_sub(pieces.len()) / shape.parts().len().max(1),
                )
            }
            Detail::TooMany => return true,
        };
        let (first, groups) = (pieces.len(), collider.collision_groups());
        let mut start = shape.bounds().moved(self.origin);
        // The character is swept from where it was as the collider sees it.
        if let Some(travel) = &obstacle.travel {
            let swing = dim::magnitude(travel.turn) * region.half_extents().length();
            region = region.swept(travel.at(region.center())).padded(swing);
            start = start.moved(self.carry);
        }
        // The groups of a lone part have admitted the collider already.
        let is_single = shape.parts().len() == 1;
        let mut pair_up = |convex: &Convex, subshape: u32| {
            for (index, part) in shape.parts().iter().enumerate() {
                if is_single || filter.groups_meet(part.groups, groups, obstacle.class) {
                    pieces.push(Piece::new(*convex, entry, index, subshape));
                }
            }
        };
        let start = if view.sees_inner_cells { region } else { start };
        let allowance = Allowance::new(most);
        let region = Region {
            bounds: region.padded(margin),
            start,
            culler: culler.as_ref().map(|culler| culler as _),
            only: None,
            allowance: Some(&allowance),
        };
        let is_known = !shape.is_custom()
            && pieces::visit(collider.shape(), frame, &region, geometry, &mut pair_up);
        if allowance.has_run_out() && culler.is_some() || pieces.len() > MAX_PIECES {
            nearby.give_up();
            return true;
        }
        if allowance.has_run_out() {
            *detail = Detail::Dense(None);
        }
        if !is_known || allowance.has_run_out() {
            pieces.truncate(first);
        } else if margin > 0.0 {
            pieces[first..].iter_mut().for_each(|piece| piece.convex.radius += margin);
        }
        if let Some(culler) = &culler {
            culler.put_behind_planes(geometry, &mut pieces[first..]);
        } else {
            pieces[first..]
                .iter_mut()
                .for_each(|piece| piece.put_beside(&shape.bounds(), self.origin));
        }
        is_known
    }
}
