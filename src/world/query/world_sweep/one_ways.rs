//! What a move remembers of one-ways while it lasts.

use super::WorldSweep;
use super::collider::parent_body;
use super::filter::{Dropped, Former};
use super::motion::Placement;
use super::obstacle::WorldContact;
use super::rapier::prelude::*;
use crate::slide::{Phase, Touch};

impl WorldSweep<'_> {
    /// Where the span leaves `handle`, if that can block this mover.
    pub(crate) fn placement(&self, handle: ColliderHandle) -> Option<Placement> {
        let collider = self.queries.colliders.get(handle)?;
        let body = parent_body(collider, self.queries.bodies);
        let class = self.rules.admit(self.queries, self.shape, (handle, collider), body)?;
        Some(self.moving.place(self.queries, (handle, collider), body, class))
    }

    /// Has the rules pass the `dropped` top, where the span leaves it.
    #[cold]
    pub(crate) fn drop_through(&mut self, dropped: Dropped) {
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
    pub(crate) fn note_one_way(&mut self, phase: Phase, contact: &WorldContact) {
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
