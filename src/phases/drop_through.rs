//! Dropping through a one-way. The top is followed from move to move, since a run down a ramp or
//! over a hill flies clear of it before it goes through.

use super::prelude::*;
use super::world::{Dropped, OneWays, Scope, Top, WorldSweep};
use crate::slide::{depth, goes_along};

/// A top is looked for this many times as far above and below its plane as the character has gone along it.
const SHARPEST_BEND: f64 = 2.0;

/// What a mover asks of the one-way under it.
#[derive(Clone, Copy)]
pub(crate) enum DropRequest<'a> {
    No,
    Begin,
    GoOn(&'a Dropped),
}

impl Dropped {
    fn new(sweep: &WorldSweep, collider: ColliderHandle, top: &Top) -> Option<Self> {
        let frame = sweep.placement(collider)?.frame;
        let (point, normal) = (frame.to_local(top.point), frame.axes.to_local(top.normal));
        Some(Self { collider, point: to_real(point), normal: to_real(normal), rise: 0.0 })
    }
}

/// Has the move from `origin` by `desired` pass the top that it is dropping through, and returns that.
/// `None` if there is none, as when the character is through, past the end of it, or jumping.
#[cold]
pub(crate) fn follow_drop(
    sweep: &mut WorldSweep,
    drop: DropRequest,
    origin: DVec,
    desired: DVec,
) -> Option<Dropped> {
    let last = match drop {
        DropRequest::No => return None,
        DropRequest::Begin => underfoot(sweep, origin)?,
        DropRequest::GoOn(last) => *last,
    };
    let (up, skin, dt) = (sweep.filter().up, sweep.filter().skin, sweep.clock().dt);
    let placement = sweep.placement(last.collider)?;
    let (top, shift) = (
        last.top(&placement.frame),
        placement.travel.map_or(DVec::ZERO, |travel| travel.at(origin)),
    );
    let jumps = goes_along(desired, top.normal)
        && desired.dot(up) > f64::from(last.rise).max(0.0) * dt + depth::SLACK * skin;
    let middle = origin + shift + sweep.shape().bounds().center();
    let height = (middle - top.point).dot(top.normal) / top.normal.dot(up).max(depth::SLACK);
    if jumps || height < 0.0 {
        return None;
    }
    let expected = middle - up * height;
    let gone = expected.distance(top.point);
    let reach = up * (SHARPEST_BEND * gone + skin).min(sweep.max_segment());
    let found = sweep
        .one_way_tops(expected + reach, reach * -2.0)
        .filter(|(_, found)| top.leads_to(found, skin))
        .min_by(|a, b| a.1.point.distance(expected).total_cmp(&b.1.point.distance(expected)));
    let dropped = match found {
        Some((collider, top)) => Dropped::new(sweep, collider, &top)?,
        // Its middle is past the rim, and a part of it may not be.
        None if gone <= sweep.shape().bounds().half_extents().length() + skin => last,
        None => return None,
    };
    sweep.note_drop(dropped);
    Some(dropped)
}

/// The one-way that the character stands on.
fn underfoot(sweep: &mut WorldSweep, origin: DVec) -> Option<Dropped> {
    let (filter, history, colliders) =
        (sweep.filter(), *sweep.history(), sweep.queries().colliders);
    let OneWays { top_cos, .. } = filter.one_ways?;
    let mut found = None;
    sweep.contacts_at_start(&Scope::USUAL, origin, depth::TOUCH * filter.skin, &mut |contact| {
        let (handle, collider) = (contact.tag.collider, &colliders[contact.tag.collider]);
        let side = filter.one_way_side(handle, collider, collider.position());
        let is_floor = history.floor == Some(handle);
        // Of two horizontal tiles either may hide the other.
        let stands_in = found.is_none() && (history.is_on_one_way || history.floor.is_none());
        let is_first = found.as_ref().is_none_or(|(first, _)| *first != handle);
        if side.is_some_and(|side| side.dot(filter.up) > top_cos)
            && (is_floor && is_first || stands_in)
        {
            let normal =
                if contact.face.dot(filter.up) > top_cos { contact.face } else { contact.normal };
            found = contact.point.map(|point| (handle, Top { point, normal }));
        }
    });
    found.and_then(|(collider, top)| Dropped::new(sweep, collider, &top))
}
