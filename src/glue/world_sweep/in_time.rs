//! Questions about the span in which the world moves.

use super::super::caster::Strike;
use super::super::focus::Probe;
use super::super::geometry::{Bounds, Wide};
use super::super::obstacle::{Kind, Obstacle, Tag, WorldContact};
use super::super::pieces;
use super::super::rapier::prelude::*;
use super::WorldSweep;
use crate::slide::vector::Maths;
use crate::{Cast, Hit};

impl WorldSweep<'_> {
    /// A cast that lasts the span, so that each moving collider is met by relative motion. Returns
    /// the surface with its obstacle.
    pub(in super::super) fn cast_in_time(
        &mut self,
        cast: &Cast<Wide>,
        passing: &[ColliderHandle],
    ) -> Option<(Strike, Obstacle)> {
        self.cover_path(Probe::ShapeInTime, cast.from, cast.motion);
        let may_hit_resting =
            cast.motion != Wide::ZERO && self.may_hit(cast, cast.motion.length(), false);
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
    pub(in super::super) fn cast_past_strikers(
        &mut self,
        cast: &Cast<Wide>,
    ) -> Option<Hit<Wide, Tag>> {
        self.cover_path(Probe::Shape, cast.from, cast.motion);
        let strikers =
            self.obstacles().filter(|near| near.kind == Kind::Kinematic && near.travel.is_some());
        let passing: Vec<_> = strikers.map(|near| near.handle).collect();
        let hit = self.first_strike((cast, 1.0), true, &passing, |_, _| Wide::ZERO, Strike::hit);
        self.note_cast(cast, &hit);
        hit
    }

    /// The furthest that any part of what strikes nearby has come beside the move's frame.
    pub(in super::super) fn furthest_travel(&self) -> f64 {
        let travels = self.obstacles().filter(|near| near.strikes()).filter_map(|near| {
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
    pub(in super::super) fn contacts_at_start(
        &mut self,
        position: Wide,
        reach: f64,
        visit: &mut dyn FnMut(&WorldContact),
    ) {
        self.cover_place(Probe::ShapeInTime, position, reach);
        let foot = position + self.shape.foot(self.rules.up);
        let (judge, nearby) = self.judge();
        judge.contacts(
            nearby,
            |obstacle| position + obstacle.shift_at(foot),
            f64::NEG_INFINITY..=reach,
            visit,
        );
    }

    /// How far any part of a turning collider nearby goes in the span by turning, at the shape.
    pub(in super::super) fn greatest_swing(&mut self, position: Wide, motion: Wide) -> f64 {
        self.cover_bounds(self.path_bounds(position, motion));
        let bounds = self.shape.bounds().moved(position);
        let swings = self
            .obstacles()
            .filter_map(|obstacle| obstacle.travel)
            .map(|travel| travel.swing(&bounds));
        swings.fold(0.0, f64::max)
    }
}
