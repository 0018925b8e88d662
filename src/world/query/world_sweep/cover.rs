//! Having at hand, before each query, all that can matter to it.

use super::WorldSweep;
use super::cache::{Detail, Probe, QueryVolume};
use super::gather::Search;
use super::geometry::{Bounds, DVec};
use crate::slide::{Maths, depth};

/// What is gathered reaches this many skins past a path: to what it touches, and the face behind that.
const AROUND_PATH: f64 = 1.5;
/// Gathering again takes in this fraction of a maximum segment more than is asked for, so that it is seldom needed.
const SPARE: f64 = 0.25;
/// A query volume takes in this many skins more than is asked for, which as a rule serves the snap after a horizontal motion.
const SPARE_VOLUME: f64 = 0.1;

impl WorldSweep<'_> {
    /// Gathers what a move from `from` is likely to meet: along `carry` and then `desired`, and from
    /// `rise` above that to `fall` below.
    #[inline]
    pub(crate) fn look_along(
        &mut self,
        from: DVec,
        [carry, desired]: [DVec; 2],
        [rise, fall]: [f64; 2],
    ) {
        let (max_segment, up) = (self.max_segment, self.rules.up);
        let desired = desired.clamp_length_max(max_segment);
        let path = self
            .shape
            .bounds()
            .moved(from)
            .swept(carry.clamp_length_max(2.0 * max_segment))
            .swept(desired);
        let path = path.swept(up * rise.min(max_segment)).swept(up * -fall.min(max_segment));
        // A slide never strays further than half its length from the straight path.
        let region = path.padded(desired.length() / 2.0 + depth::LOOK_AHEAD * self.rules.skin);
        self.gather(region);
    }

    /// Whether anything has been gathered since the moving bodies were last seen anew.
    #[inline]
    pub(crate) fn has_looked(&self) -> bool {
        !self.nearby.is_forgotten()
    }

    #[inline]
    pub(crate) fn search(&self) -> Search<'_> {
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
        if let Detail::Dense(volume) = &mut self.nearby.detail {
            *volume = None;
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
    pub(crate) fn cover_bounds(&mut self, bounds: Bounds) {
        if !self.nearby.covers(&bounds) {
            self.gather(bounds.padded(SPARE * self.max_segment));
        }
    }

    /// Has at hand what is within `reach` of `probe` on its way.
    #[inline(always)]
    fn cover(&mut self, probe: Probe, [from, motion]: [DVec; 2], reach: f64) {
        let bounds = if probe == Probe::Point {
            Bounds::around(from, DVec::ZERO)
        } else {
            self.shape.bounds().moved(from)
        };
        self.cover_bounds(bounds.swept(motion).padded(reach));
        if self.is_dense() {
            self.narrow_to(QueryVolume { probe, from, motion, reach });
        }
        self.nearby.count_query();
    }

    #[inline(always)]
    pub(crate) fn is_dense(&self) -> bool {
        matches!(self.nearby.detail, Detail::Dense(_))
    }

    #[inline(never)]
    fn narrow_to(&mut self, wanted: QueryVolume) {
        if let (Detail::Dense(held), Some(region)) = (self.nearby.detail, self.nearby.region())
            && !held.is_some_and(|held| held.contains(&wanted))
        {
            let reach = wanted.reach + SPARE_VOLUME * self.rules.skin;
            self.nearby.detail = Detail::Dense(Some(QueryVolume { reach, ..wanted }));
            self.fill(region);
        }
    }

    /// The box of all that a cast can meet.
    #[inline(always)]
    pub(crate) fn path_bounds(&self, from: DVec, motion: DVec) -> Bounds {
        self.shape.bounds().moved(from).swept(motion).padded(AROUND_PATH * self.rules.skin)
    }

    #[inline(always)]
    pub(crate) fn cover_path(&mut self, probe: Probe, from: DVec, motion: DVec) {
        self.cover(probe, [from, motion], AROUND_PATH * self.rules.skin);
    }

    /// For the contacts within `reach` of the shape at `position`.
    #[inline(always)]
    pub(crate) fn cover_place(&mut self, probe: Probe, position: DVec, reach: f64) {
        let around = reach + (AROUND_PATH - depth::TOUCH) * self.rules.skin;
        self.cover(probe, [position, DVec::ZERO], around);
    }

    #[inline]
    pub(crate) fn cover_ray(&mut self, from: DVec, motion: DVec) {
        self.cover(Probe::Point, [from, motion], 0.0);
    }
}
