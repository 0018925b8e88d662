//! What every query of one move knows.

use super::collider::parent_body;
use super::filter::{Filter, History};
use super::geometry::DVec;
use super::motion::{Classifier, Clock, MotionLimits, Placement, Prediction, Span};
use super::obstacle::BodyClass;
use super::rapier::prelude::*;
use super::shape::{OwnColliders, SweptShape};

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
    /// `None` for the defaults of [`MotionLimits`], by the shape's size.
    pub closing_limit: Option<f64>,
    pub teleport_limit: Option<f64>,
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
    pub own_colliders: OwnColliders<'a>,
    pub filter: Filter<'a>,
    pub history: History,
    pub prediction: Prediction,
}

impl<'a> MoveContext<'a> {
    #[inline(always)]
    pub fn new(queries: &'a QueryPipeline<'a>, shape: &'a SweptShape, mover: &Mover<'a>) -> Self {
        let Filter { up, has_up, skin, .. } = mover.filter;
        let by_size = MotionLimits::by_size(&shape.bounds(), skin);
        let (mass, gravity) = mover.weight.unzip();
        let prediction = Prediction {
            clock: mover.clock,
            limits: by_size.or_given(mover.closing_limit, mover.teleport_limit),
            up,
            has_up,
            skin,
            classifier: Classifier { up, half_size: by_size.teleport, mass },
            gravity,
            origin: mover.position,
            desired: mover.desired,
            reference: None,
            is_new: mover.history.is_new,
            is_airborne: mover.is_airborne,
            frame: DVec::ZERO,
        };
        let Mover { own_colliders, filter, history, .. } = *mover;
        Self { queries, shape, own_colliders, filter, history, prediction }
    }

    /// The class of `collider`, which is on `body`, if it can block the mover.
    #[inline(always)]
    pub fn admit(
        &self,
        (handle, collider): (ColliderHandle, &Collider),
        body: Option<&RigidBody>,
    ) -> Option<BodyClass> {
        let class = self.prediction.classifier.class(body);
        self.filter
            .admits(self.queries, self.shape, (handle, collider), (body, class))
            .then_some(class)
    }

    /// Where `span` leaves a collider, if that is in the world and can block the mover.
    pub fn placement(&self, handle: ColliderHandle, span: Span) -> Option<Placement> {
        let collider = self.queries.colliders.get(handle)?;
        let body = parent_body(collider, self.queries.bodies);
        let class = self.admit((handle, collider), body)?;
        Some(self.prediction.place(self.queries, (handle, collider), body, class, span))
    }
}
