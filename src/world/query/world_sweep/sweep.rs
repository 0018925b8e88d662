//! The sweep's fields, and what a move may read or settle of them.

use super::cache::{Caps, Nearby};
use super::collider::ColliderRef;
use super::context::{MoveContext, Mover};
use super::filter::{Dropped, Filter, History};
use super::gather::Surroundings;
use super::motion::{Clock, Placement, Prediction, Reference};
use super::obstacle::{Obstacle, WorldContact};
use super::prelude::*;
use super::scratch::{Buffers, Scratch};
use super::shape::SweptShape;
use super::still::Kept;
use std::cell::{Cell, RefCell};

pub(crate) struct WorldSweep<'a> {
    pub(super) context: MoveContext<'a>,
    pub(super) nearby: &'a mut Nearby,
    pub(super) buffers: &'a mut Buffers,
    pub(super) surroundings: Cell<Surroundings>,
    pub(super) is_tracing: bool,
    /// The one-way that the mover is dropping through.
    dropped: Option<Dropped>,
}

impl<'a> WorldSweep<'a> {
    /// For a mover that keeps nothing between moves.
    ///
    /// # Errors
    /// It has no shape that can be swept.
    #[inline(always)]
    pub fn new(
        scratch: &'a mut Scratch,
        queries: &'a QueryPipeline<'a>,
        mover: &'a Mover<'a>,
    ) -> Result<Self, Error> {
        let ((buffers, caps), kept) = scratch.both();
        kept.take_shape(&mover.own_colliders, &mover.filter)?;
        Ok(Self::from_parts((buffers, caps), kept, queries, mover, None))
    }

    /// For a mover that has `kept` its shape, and its `still` surroundings if it has just found them so.
    #[inline(always)]
    pub fn resume(
        scratch: &'a mut Scratch,
        (kept, still): (&'a mut Kept, Option<Surroundings>),
        queries: &'a QueryPipeline<'a>,
        mover: &'a Mover<'a>,
    ) -> Self {
        let (buffers, caps) = scratch.memory();
        Self::from_parts((buffers, caps), kept, queries, mover, still)
    }

    #[inline(always)]
    fn from_parts(
        (buffers, caps): (&'a mut Buffers, &'a mut RefCell<Caps>),
        Kept { shape, nearby, leaves, .. }: &'a mut Kept,
        queries: &'a QueryPipeline<'a>,
        mover: &'a Mover<'a>,
        still: Option<Surroundings>,
    ) -> Self {
        if still.is_none() {
            nearby.reset();
        }
        buffers.search.leaves.reset(still.is_none().then_some(leaves));
        caps.get_mut().seen_from = None;
        buffers.search.unlisted.reset(mover.has_listed_new_colliders);
        Self {
            context: MoveContext::new(queries, shape, mover, caps),
            nearby,
            buffers,
            surroundings: Cell::new(still.unwrap_or_default()),
            is_tracing: false,
            dropped: None,
        }
    }

    pub fn shape(&self) -> &'a SweptShape {
        self.context.shape
    }

    pub fn queries(&self) -> &'a QueryPipeline<'a> {
        self.context.queries
    }

    pub fn filter(&self) -> &'a Filter<'a> {
        self.context.filter
    }

    pub fn history(&self) -> &History {
        &self.context.history
    }

    pub fn prediction(&self) -> &Prediction {
        &self.context.prediction
    }

    pub fn clock(&self) -> &Clock {
        &self.context.prediction.clock
    }

    /// The longest stretch of a path whose pieces are gathered at once.
    pub fn max_segment(&self) -> f64 {
        self.shape().max_segment()
    }

    pub fn surroundings(&self) -> Surroundings {
        self.surroundings.get()
    }

    /// Whether it records every cast and contact from here on.
    pub fn set_tracing(&mut self, is_on: bool) {
        self.is_tracing = is_on;
        self.buffers.trace.clear();
    }

    /// Whether the move has been near too many pieces, so that its answers mean nothing.
    pub fn has_given_up(&self) -> bool {
        self.nearby.has_given_up()
    }

    /// The colliders that can come near the last path or place that was asked about, and maybe more.
    pub fn obstacles(&self) -> impl Iterator<Item = &Obstacle> {
        self.nearby.obstacles()
    }

    /// Whether a collider is in the world, and can block this mover.
    pub fn admits(&self, handle: ColliderHandle) -> bool {
        ColliderRef::get(self.queries(), handle)
            .and_then(|other| self.context.admit(other))
            .is_some()
    }

    /// Where the span of the last query leaves a collider, if that can block this mover.
    pub fn placement(&self, handle: ColliderHandle) -> Option<Placement> {
        self.context.placement(handle, self.nearby.view.span)
    }

    /// The velocity of `collider` at `point`.
    pub fn velocity_at(&self, collider: ColliderHandle, point: DVec) -> DVec {
        let body = ColliderRef::get(self.queries(), collider).and_then(|other| other.body);
        self.prediction().velocity_at(body, point)
    }

    /// Has the move be made in a frame that travels by `shift`, and times other bodies by `reference`.
    pub fn enter_frame(&mut self, reference: Option<Reference>, shift: DVec) {
        let prediction = &mut self.context.prediction;
        (prediction.reference, prediction.frame) = (reference, shift);
        prediction.is_way_clear.take();
        prediction.is_airborne &= reference.is_none_or(|reference| !reference.is_ridden);
        self.forget_placements();
    }

    /// Has the move begin in the world as the coming physics step leaves it.
    pub fn stop_time(&mut self) {
        self.context.prediction.clock.elapsed = 0.0;
        self.forget_placements();
    }

    /// Notes what presses the mover against something that will not give way.
    pub fn note_pusher(&mut self, pusher: Option<&WorldContact>) {
        self.context.history.pusher = pusher.map(|contact| (contact.tag.collider, contact.normal));
    }

    /// Notes the one-way top that the mover is dropping through.
    pub fn note_drop(&mut self, dropped: Dropped) {
        self.dropped = Some(dropped);
        self.forget_placements();
    }

    /// Colliders are placed anew for the next query.
    pub(super) fn forget_placements(&mut self) {
        self.nearby.forget();
        if let Some(dropped) = &self.dropped {
            let placement = self.placement(dropped.collider);
            self.context.history.dropping =
                placement.map(|placement| dropped.top(&placement.frame));
        }
    }
}
