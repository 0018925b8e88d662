//! Having at hand, before each query, all that can matter to it.

use super::cache::{Detail, Probe, QueryVolume, View};
use super::filter::Scope;
use super::gather::{Search, path_region};
use super::prelude::*;
use super::sweep::WorldSweep;
use crate::slide::depth;
use crate::testing::{Saving, uses};

/// Gathering again takes in this fraction of a maximum segment more than is asked for, so that it is seldom needed.
const SPARE: f64 = 0.25;
/// A query volume takes in this many skins more than is asked for, which as a rule serves the snap after a walk.
const SPARE_VOLUME: f64 = 0.1;

impl WorldSweep<'_> {
    /// Gathers what a move from `from` is likely to meet: along `carry` and then `desired`, and from
    /// `rise` above that to `fall` below.
    pub fn look_along(&mut self, from: DVec, [carry, desired]: [DVec; 2], reach: [f64; 2]) {
        let region = path_region((self.filter(), self.shape()), [from, carry, desired], reach);
        self.look_at(&Scope::USUAL);
        self.gather(region);
    }

    /// Whether anything is gathered for the move as it now stands.
    pub fn has_looked(&self) -> bool {
        self.nearby.region().is_some() && self.nearby.view == View::default()
    }

    /// Empties the cache, unless it was filled for what `scope` asks about.
    #[inline(always)]
    fn look_at(&mut self, &Scope { span, sees_inner_cells, .. }: &Scope) {
        let view = View { span, sees_inner_cells };
        if self.nearby.view != view {
            self.nearby.view = view;
            self.forget_placements();
        }
    }

    /// Gathers `region` anew. Dense colliders wait for a query to say which of their pieces matter.
    fn gather(&mut self, region: Bounds) {
        if let Detail::Dense(volume) = &mut self.nearby.detail {
            *volume = None;
        }
        self.fill(region);
    }

    fn fill(&mut self, region: Bounds) {
        self.context.caps.borrow_mut().seen_from = None;
        Search::new(&self.context, self.nearby.view, &self.surroundings).gather(
            self.nearby,
            &mut self.buffers.search,
            region,
        );
    }

    /// Has the obstacles in `bounds` at hand.
    #[inline]
    pub fn cover_bounds(&mut self, scope: &Scope, bounds: Bounds) {
        self.look_at(scope);
        if !(self.nearby.covers(&bounds) && uses(Saving::Cache)) {
            self.gather(bounds.padded(SPARE * self.max_segment()));
        }
    }

    /// Has at hand what is within `reach` of `probe` on its way.
    #[inline(always)]
    fn cover(&mut self, scope: &Scope, probe: Probe, [from, motion]: [DVec; 2], reach: f64) {
        let bounds = if probe == Probe::Point { Bounds::default() } else { self.shape().bounds() };
        self.cover_bounds(scope, bounds.moved(from).swept(motion).padded(reach));
        if self.is_dense() {
            self.narrow_to(QueryVolume { probe, from, motion, reach });
        }
        self.nearby.count_query();
    }

    #[inline(always)]
    pub fn is_dense(&self) -> bool {
        matches!(self.nearby.detail, Detail::Dense(_))
    }

    #[inline(never)]
    fn narrow_to(&mut self, wanted: QueryVolume) {
        if let (Detail::Dense(held), Some(region)) = (self.nearby.detail, self.nearby.region())
            && !held.is_some_and(|held| held.contains(&wanted))
        {
            let reach = wanted.reach + SPARE_VOLUME * self.filter().skin;
            self.nearby.detail = Detail::Dense(Some(QueryVolume { reach, ..wanted }));
            if self.nearby.is_still {
                self.context.caps.borrow_mut().seen_from = None;
                self.context.splitter().split_again(
                    self.nearby,
                    self.context.queries.colliders,
                    region,
                );
            } else {
                self.fill(region);
            }
        }
    }

    /// The box of all that a cast can meet.
    #[inline(always)]
    pub fn path_bounds(&self, from: DVec, motion: DVec) -> Bounds {
        self.shape().path_bounds(from, motion, self.filter().skin)
    }

    #[inline(always)]
    pub fn cover_path(&mut self, scope: &Scope, probe: Probe, from: DVec, motion: DVec) {
        self.cover(scope, probe, [from, motion], depth::AROUND_PATH * self.filter().skin);
    }

    /// For the contacts within `reach` of the shape at `position`.
    #[inline(always)]
    pub fn cover_place(&mut self, scope: &Scope, probe: Probe, position: DVec, reach: f64) {
        let around = reach + (depth::AROUND_PATH - depth::TOUCH) * self.filter().skin;
        self.cover(scope, probe, [position, DVec::ZERO], around);
    }

    pub fn cover_ray(&mut self, scope: &Scope, from: DVec, motion: DVec) {
        self.cover(scope, Probe::Point, [from, motion], 0.0);
    }
}
