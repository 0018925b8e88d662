//! What a move remembers of one-ways while it lasts.

use super::super::course;
use super::super::dropping::Dropped;
use super::super::moving_bodies::Placement;
use super::super::obstacle::WorldContact;
use super::super::one_way::Former;
use super::super::rapier::prelude::*;
use super::WorldSweep;
use crate::Phase;
use crate::slide::sweep::Touch;

impl WorldSweep<'_> {
    /// Where the span leaves `handle`, if that can block this mover.
    pub(in super::super) fn placement(&self, handle: ColliderHandle) -> Option<Placement> {
        let collider = self.queries.colliders.get(handle)?;
        let body = course::parent(collider, self.queries.bodies);
        let kind = self.rules.admit(self.queries, self.shape, (handle, collider), body)?;
        Some(self.moving.place(self.queries, (handle, collider), body, kind))
    }

    /// Has the rules pass the `dropped` top, where the span leaves it.
    #[cold]
    pub(in super::super) fn drop_through(&mut self, dropped: Dropped) {
        self.dropped = Some(dropped);
        let top = self.placement(dropped.collider).map(|placement| dropped.top(&placement.frame));
        self.rules.one_ways.iter_mut().for_each(|one_ways| one_ways.dropping = top);
    }

    /// Has the rest of the move meet the tops that the shape is in, however it got there.
    pub fn show_entered_tops(&mut self) {
        self.rules.one_ways.iter_mut().for_each(|one_ways| one_ways.former = Former::Other);
    }

    /// A one-way that has stopped the character stays solid, whichever way that slides on.
    #[inline]
    pub(super) fn note_one_way(&mut self, phase: Phase, contact: &WorldContact) {
        let handle = contact.tag.collider;
        if let Some(one_ways) = &mut self.rules.one_ways
            && phase != Phase::Step
            && contact.touch != Touch::OneWayStair
            && self.nearby.obstacles().any(|near| near.handle == handle && near.one_way.is_some())
        {
            one_ways.met = Some(handle);
        }
    }
}
