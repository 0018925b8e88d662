//! What every query of one move knows.

use super::cache::Caps;
use super::collider::ColliderRef;
use super::filter::{Filter, History};
use super::gather::Splitter;
use super::motion::{Classifier, Clock, MotionLimits, Placement, Prediction, Span};
use super::obstacle::BodyClass;
use super::prelude::*;
use super::shape::{OwnColliders, Part, SweptShape};
use std::cell::RefCell;

/// Who is about to move. Lengths are in world units.
pub(crate) struct Mover<'a> {
    pub own_colliders: OwnColliders<'a>,
    pub filter: Filter<'a>,
    pub history: History,
    pub clock: Clock,
    pub position: DVec,
    /// Its own motion in this move.
    pub desired: DVec,
    /// Whether it may land on anything.
    pub is_airborne: bool,
    /// `None` for the defaults of [`MotionLimits`].
    pub closing_limit: Option<Real>,
    pub teleport_limit: Option<Real>,
    /// Its mass and the strength of its gravity, if it has any.
    pub weight: Option<(Real, f64)>,
    /// Whether it has just had the broad phase list the new colliders, so that the move need not look for them.
    pub has_listed_new_colliders: bool,
}

impl<'a> Mover<'a> {
    /// A mover that stands still, remembers nothing and has no mass.
    #[inline(always)]
    pub fn new(
        own_colliders: OwnColliders<'a>,
        filter: Filter<'a>,
        clock: Clock,
        position: DVec,
    ) -> Self {
        Self {
            own_colliders,
            filter,
            history: History::default(),
            clock,
            position,
            desired: DVec::ZERO,
            is_airborne: false,
            closing_limit: None,
            teleport_limit: None,
            weight: None,
            has_listed_new_colliders: false,
        }
    }
}

/// A mover in its world.
pub(crate) struct MoveContext<'a> {
    pub queries: &'a QueryPipeline<'a>,
    pub shape: &'a SweptShape,
    pub own_colliders: &'a OwnColliders<'a>,
    pub filter: &'a Filter<'a>,
    pub history: History,
    pub prediction: Prediction,
    pub caps: &'a RefCell<Caps>,
}

impl<'a> MoveContext<'a> {
    #[inline(always)]
    pub fn new(
        queries: &'a QueryPipeline<'a>,
        shape: &'a SweptShape,
        mover: &'a Mover<'a>,
        caps: &'a RefCell<Caps>,
    ) -> Self {
        let Filter { up, has_up, skin, .. } = mover.filter;
        let half_size = shape.half_size();
        let (mass, gravity) = mover.weight.unzip();
        let prediction = Prediction {
            clock: mover.clock,
            limits: MotionLimits::new(
                half_size,
                &mover.clock,
                mover.closing_limit,
                mover.teleport_limit,
            ),
            up,
            has_up,
            skin,
            classifier: Classifier { up, half_size, mass },
            gravity,
            origin: mover.position,
            desired: mover.desired,
            reference: None,
            is_new: mover.history.is_new,
            is_airborne: mover.is_airborne,
            frame: DVec::ZERO,
            bounds: shape.bounds(),
            is_way_clear: Default::default(),
        };
        let Mover { own_colliders, filter, history, .. } = mover;
        Self { queries, shape, own_colliders, filter, history: *history, prediction, caps }
    }

    /// The class of the `other` collider, if it can block the mover.
    #[inline(always)]
    pub fn admit(&self, other: ColliderRef) -> Option<BodyClass> {
        let class = self.prediction.classifier.class(other.body);
        blocks(self.queries, (self.filter, self.shape), other, class).then_some(class)
    }

    #[inline(always)]
    pub fn splitter(&self) -> Splitter<'a> {
        let Prediction { origin, frame: carry, .. } = self.prediction;
        Splitter { filter: self.filter, shape: self.shape, origin, carry }
    }

    /// Where `span` leaves a collider, if that is in the world and can block the mover.
    pub fn placement(&self, handle: ColliderHandle, span: Span) -> Option<Placement> {
        let other = ColliderRef::get(self.queries, handle)?;
        Some(self.prediction.place(self.queries, other, self.admit(other)?, span))
    }
}

/// Whether the `other` collider, which is of that `class`, can block a mover.
#[inline(always)]
pub(crate) fn blocks(
    queries: &QueryPipeline,
    (filter, shape): (&Filter, &SweptShape),
    other: ColliderRef,
    class: BodyClass,
) -> bool {
    let (groups, given) = (other.collider.collision_groups(), &queries.filter);
    let meets = |part: &Part| filter.groups_meet(part.groups, groups, class);
    // Most pipelines have no filter, and a call into Rapier is not inlined.
    let is_unfiltered = given.flags.is_empty()
        && given.groups.is_none()
        && given.exclude_collider.is_none()
        && given.exclude_rigid_body.is_none()
        && given.predicate.is_none();
    (filter.pile.is_none() || class != BodyClass::Character)
        && filter.is_solid(other.collider, other.body)
        && (is_unfiltered || given.test(queries.bodies, other.handle, other.collider))
        && (shape.is_custom() || shape.parts().iter().any(meets))
        && filter.game_allows(other.handle, other.collider)
}
