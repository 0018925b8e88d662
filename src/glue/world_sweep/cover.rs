//! Having at hand, before each query, all that can matter to it.

use super::super::focus::{Focus, Probe};
use super::super::gather::Search;
use super::super::geometry::{Bounds, Wide};
use super::super::nearby::Detail;
use super::WorldSweep;
use crate::slide::tolerance::depth;
use crate::slide::vector::Maths;

/// What is gathered reaches this many skins past a path: to what it touches, and the face behind that.
const AROUND_PATH: f64 = 1.5;
/// Gathering again takes in this share of a hop more than is asked for, so that it is seldom needed.
const SPARE: f64 = 0.25;
/// A focus takes in this many skins more than is asked for, which as a rule serves the snap after a stride.
const SPARE_FOCUS: f64 = 0.1;

impl WorldSweep<'_> {
    /// Gathers what a move from `from` is likely to meet: along `carry` and then `wish`, and from
    /// `rise` above that to `fall` below.
    #[inline]
    pub(in super::super) fn look_along(
        &mut self,
        from: Wide,
        [carry, wish]: [Wide; 2],
        [rise, fall]: [f64; 2],
    ) {
        let (hop, up) = (self.hop, self.rules.up);
        let wish = wish.clamp_length_max(hop);
        let path =
            self.shape.bounds().moved(from).swept(carry.clamp_length_max(2.0 * hop)).swept(wish);
        let path = path.swept(up * rise.min(hop)).swept(up * -fall.min(hop));
        // A slide never strays further than half its length from the straight path.
        let region = path.padded(wish.length() / 2.0 + depth::LOOK_AHEAD * self.rules.skin);
        self.gather(region);
    }

    /// Whether anything has been gathered since the moving bodies were last seen anew.
    #[inline]
    pub(in super::super) fn has_looked(&self) -> bool {
        !self.nearby.is_forgotten()
    }

    #[inline]
    pub(super) fn search(&self) -> Search<'_> {
        Search {
            queries: self.queries,
            shape: self.shape,
            rules: self.rules,
            moving: self.moving,
            notes: &self.notes,
        }
    }

    /// Gathers `region` anew. Dense colliders wait for a query to say which of their pieces matter.
    #[inline]
    fn gather(&mut self, region: Bounds) {
        if let Detail::Dense(focus) = &mut self.nearby.detail {
            *focus = None;
        }
        self.fill(region);
    }

    fn fill(&mut self, region: Bounds) {
        let search = Search {
            queries: self.queries,
            shape: self.shape,
            rules: self.rules,
            moving: self.moving,
            notes: &self.notes,
        };
        search.gather(self.nearby, region);
    }

    /// Has the obstacles in `bounds` at hand.
    #[inline]
    pub(super) fn cover_bounds(&mut self, bounds: Bounds) {
        if !self.nearby.covers(&bounds) {
            self.gather(bounds.padded(SPARE * self.hop));
        }
    }

    /// Has at hand what is within `reach` of `probe` on its way.
    #[inline(always)]
    fn cover(&mut self, probe: Probe, [from, motion]: [Wide; 2], reach: f64) {
        let bounds = if probe == Probe::Point {
            Bounds::around(from, Wide::ZERO)
        } else {
            self.shape.bounds().moved(from)
        };
        self.cover_bounds(bounds.swept(motion).padded(reach));
        if self.is_dense() {
            self.focus_on(Focus { probe, from, motion, reach });
        }
        self.nearby.count_query();
    }

    #[inline(always)]
    pub(super) fn is_dense(&self) -> bool {
        matches!(self.nearby.detail, Detail::Dense(_))
    }

    #[inline(never)]
    fn focus_on(&mut self, wanted: Focus) {
        if let (Detail::Dense(held), Some(region)) = (self.nearby.detail, self.nearby.region())
            && !held.is_some_and(|held| held.contains(&wanted))
        {
            let reach = wanted.reach + SPARE_FOCUS * self.rules.skin;
            self.nearby.detail = Detail::Dense(Some(Focus { reach, ..wanted }));
            self.fill(region);
        }
    }

    /// The box of all that a cast can meet.
    #[inline(always)]
    pub(super) fn path_bounds(&self, from: Wide, motion: Wide) -> Bounds {
        self.shape.bounds().moved(from).swept(motion).padded(AROUND_PATH * self.rules.skin)
    }

    #[inline(always)]
    pub(super) fn cover_path(&mut self, probe: Probe, from: Wide, motion: Wide) {
        self.cover(probe, [from, motion], AROUND_PATH * self.rules.skin);
    }

    /// For the contacts within `reach` of the shape at `position`.
    #[inline(always)]
    pub(super) fn cover_place(&mut self, probe: Probe, position: Wide, reach: f64) {
        let around = reach + (AROUND_PATH - depth::TOUCH) * self.rules.skin;
        self.cover(probe, [position, Wide::ZERO], around);
    }

    #[inline]
    pub(super) fn cover_ray(&mut self, from: Wide, way: Wide) {
        self.cover(Probe::Point, [from, way], 0.0);
    }
}
