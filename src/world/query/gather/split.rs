//! Splitting a collider into the pieces that the cache holds.

use super::cache::{Culler, Detail, Entry, Nearby, Piece};
use super::context::MoveContext;
use super::dim;
use super::geometry::{Convex, DPose};
use super::obstacle::Obstacle;
use super::prelude::*;
use super::shape::{Allowance, Region, pieces};
use crate::MAX_PIECES;

/// Up to this many pieces of one collider, it is quicker to take them all than to cull them for each query.
const FEW_PIECES: usize = 40;

/// A collider that blocks, with where it is.
pub(crate) struct Found<'a> {
    pub collider: &'a Collider,
    pub obstacle: Obstacle,
    pub pose: &'a Pose,
    pub frame: &'a DPose,
}

/// Adds to `nearby` the pieces of a collider that reach into `region`, each paired with each part of the shape.
#[inline(always)]
pub(super) fn add_pieces(
    MoveContext { shape, filter, prediction, .. }: &MoveContext,
    nearby: &mut Nearby,
    &Found { collider, ref obstacle, pose, frame }: &Found,
    mut region: Bounds,
) {
    let Nearby { geometry, entries, pieces, detail, view, .. } = nearby;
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
        Detail::TooMany => return,
    };
    let (first, entry, groups) = (pieces.len(), entries.len(), collider.collision_groups());
    let mut start = shape.bounds().moved(prediction.origin);
    // The character is swept from where it was as the collider sees it.
    if let Some(travel) = &obstacle.travel {
        let swing = dim::magnitude(travel.turn) * region.half_extents().length();
        region = region.swept(travel.at(region.center())).padded(swing);
        start = start.moved(prediction.frame);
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
        return nearby.give_up();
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
    }
    entries.push(Entry {
        obstacle: *obstacle,
        pieces: first..pieces.len(),
        pose: *pose,
        is_custom: !is_known,
    });
}
