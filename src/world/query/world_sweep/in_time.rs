//! Questions about the span in which the world moves.

use super::WorldSweep;
use super::cache::Probe;
use super::cast::PieceHit;
use super::geometry::{Bounds, DVec};
use super::obstacle::{BodyClass, Obstacle, Tag, WorldContact};
use super::rapier::prelude::*;
use super::shape::pieces;
use crate::slide::{Cast, Hit, Maths};

impl WorldSweep<'_> {
    /// A cast that lasts the span, so that each moving collider is met by relative motion. Returns
    /// the surface with its obstacle.
    pub(crate) fn cast_in_time(
        &mut self,
        cast: &Cast<DVec>,
        passing: &[ColliderHandle],
    ) -> Option<(PieceHit, Obstacle)> {
        self.cover_path(Probe::ShapeInTime, cast.from, cast.motion);
        let may_hit_resting =
            cast.motion != DVec::ZERO && self.may_hit(cast, cast.motion.length(), false);
        let strike = self.first_strike(
            (cast, 1.0),
            may_hit_resting,
            passing,
            Obstacle::shift_at,
            |strike| *strike,
        );
        self.note_cast(cast, &strike.map(|strike| strike.hit()));
        strike.map(|strike| (strike, self.nearby.entries[strike.entry].obstacle))
    }

    /// A short cast that passes through the kinematic bodies that move.
    pub(crate) fn cast_past_strikers(&mut self, cast: &Cast<DVec>) -> Option<Hit<DVec, Tag>> {
        self.cover_path(Probe::Shape, cast.from, cast.motion);
        let strikers = self
            .obstacles()
            .filter(|near| near.class == BodyClass::Kinematic && near.travel.is_some());
        let passing: Vec<_> = strikers.map(|near| near.handle).collect();
        let hit = self.first_strike((cast, 1.0), true, &passing, |_, _| DVec::ZERO, PieceHit::hit);
        self.note_cast(cast, &hit);
        hit
    }

    /// The furthest that any part of what strikes nearby has come beside the move's frame.
    pub(crate) fn furthest_travel(&self) -> f64 {
        let travels = self.obstacles().filter(|near| near.pushes_by_motion()).filter_map(|near| {
            let (travel, collider) = (near.travel?, &self.queries.colliders[near.handle]);
            let bounds = pieces::to_bounds(&collider.compute_aabb());
            let bounds = Bounds::around(
                bounds.center(),
                self.rules.keep_to_plane(bounds.half_extents()).abs(),
            );
            Some(travel.shift.distance(self.moving.frame) + travel.swing(&bounds))
        });
        travels.fold(0.0, f64::max)
    }

    /// Visits what the shape at `position` touches at the start of the span. The contacts are where
    /// their colliders end it.
    pub(crate) fn contacts_at_start(
        &mut self,
        position: DVec,
        reach: f64,
        visit: &mut dyn FnMut(&WorldContact),
    ) {
        self.cover_place(Probe::ShapeInTime, position, reach);
        let foot = position + self.shape.foot(self.rules.up);
        let (builder, nearby) = self.builder();
        builder.contacts(
            nearby,
            |obstacle| position + obstacle.shift_at(foot),
            f64::NEG_INFINITY..=reach,
            visit,
        );
    }

    /// How far any part of a turning collider nearby goes in the span by turning, at the shape.
    pub(crate) fn greatest_swing(&mut self, position: DVec, motion: DVec) -> f64 {
        self.cover_bounds(self.path_bounds(position, motion));
        let bounds = self.shape.bounds().moved(position);
        let swings = self
            .obstacles()
            .filter_map(|obstacle| obstacle.travel)
            .map(|travel| travel.swing(&bounds));
        swings.fold(0.0, f64::max)
    }
}
