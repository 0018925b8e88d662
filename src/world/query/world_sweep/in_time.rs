//! Questions about a span of time, in which the world moves.

use super::cache::Probe;
use super::cast::PieceHit;
use super::contact::ContactBuilder;
use super::filter::Scope;
use super::obstacle::{Obstacle, WorldContact};
use super::prelude::*;
use super::shape::pieces;
use super::sweep::WorldSweep;
use crate::slide::Cast;

impl WorldSweep<'_> {
    /// A cast that lasts the span, so that each moving collider is met by relative motion. Returns
    /// the surface with its obstacle.
    pub fn cast_in_time(
        &mut self,
        scope: &Scope,
        cast: &Cast<DVec>,
    ) -> Option<(PieceHit, Obstacle)> {
        self.cover_path(scope, Probe::ShapeInTime, cast.from, cast.motion);
        let shift =
            |obstacle: &Obstacle, point| obstacle.travel.as_ref().map(|travel| travel.at(point));
        let found = self.first_hit(scope, (cast, 1.0), shift, |hit| *hit);
        self.note_cast(cast, &found.as_ref().map(PieceHit::hit));
        found.map(|hit| (hit, self.nearby.entries[hit.entry].obstacle))
    }

    /// Visits what the shape at `position` touches at the start of the span. The contacts are where
    /// their colliders end it.
    pub fn contacts_at_start(
        &mut self,
        scope: &Scope,
        position: DVec,
        reach: f64,
        visit: &mut dyn FnMut(&WorldContact),
    ) {
        self.cover_place(scope, Probe::ShapeInTime, position, reach);
        let foot = position + self.shape().foot(self.filter().up);
        ContactBuilder { context: &self.context, scope }.contacts(
            self.nearby,
            |obstacle| position + obstacle.shift_at(foot),
            f64::NEG_INFINITY..=reach,
            visit,
        );
    }

    /// How far any part of a turning collider nearby goes in the span by turning, at the shape.
    pub fn greatest_swing(&mut self, scope: &Scope, position: DVec, motion: DVec) -> f64 {
        self.cover_bounds(scope, self.path_bounds(position, motion));
        let bounds = self.shape().bounds().moved(position);
        let travels = self.obstacles().filter_map(|obstacle| obstacle.travel);
        travels.map(|travel| travel.swing(&bounds)).fold(0.0, f64::max)
    }

    /// The furthest that any part of a pusher nearby has come beside the move's frame.
    pub fn furthest_travel(&self) -> f64 {
        let travels = self.obstacles().filter(|near| near.pushes_by_motion()).filter_map(|near| {
            let (travel, collider) = (near.travel?, &self.queries().colliders[near.handle]);
            let bounds = pieces::to_bounds(&collider.compute_aabb());
            let half_extents = self.filter().keep_to_plane(bounds.half_extents()).abs();
            let swing = travel.swing(&Bounds::around(bounds.center(), half_extents));
            Some(travel.shift.distance(self.prediction().frame) + swing)
        });
        travels.fold(0.0, f64::max)
    }
}
