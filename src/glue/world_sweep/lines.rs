//! Rays through the world as the move sees it.

use super::super::dim::{narrow, widen};
use super::super::geometry::Wide;
use super::super::obstacle::Obstacle;
use super::super::one_way::Top;
use super::super::rapier::prelude::*;
use super::super::rays::{self, RayHit};
use super::WorldSweep;

impl WorldSweep<'_> {
    /// The first surface on a line, of the obstacles that count.
    pub(in super::super) fn ray(
        &mut self,
        from: Wide,
        way: Wide,
        counts: impl Fn(&Obstacle) -> bool,
    ) -> Option<RayHit> {
        self.cover_ray(from, way);
        let custom = self.nearby.entries.iter().filter_map(|entry| {
            let pose = entry.custom_pose.as_ref().filter(|_| counts(&entry.obstacle))?;
            let shape = self.queries.colliders[entry.obstacle.handle].shape();
            let hit = shape.cast_ray_and_get_normal(
                pose,
                &Ray::new(narrow(from), narrow(way)),
                1.0,
                true,
            )?;
            Some((f64::from(hit.time_of_impact), widen(hit.normal)))
        });
        custom
            .chain(rays::first(self.nearby, from, way, &counts))
            .min_by(|a, b| a.0.total_cmp(&b.0))
    }

    /// Whether a line goes through a triangle or segment of an obstacle that counts.
    pub(in super::super) fn crosses_sheet(
        &mut self,
        from: Wide,
        way: Wide,
        counts: impl Fn(&Obstacle) -> bool,
    ) -> bool {
        self.cover_ray(from, way);
        rays::all(self.nearby, from, way, counts)
            .any(|(_, piece)| piece.convex.sheet_normal().is_some())
    }

    /// Where a line comes to each one-way from outside.
    pub(in super::super) fn one_way_tops(
        &mut self,
        from: Wide,
        way: Wide,
    ) -> impl Iterator<Item = (ColliderHandle, Top)> {
        self.cover_ray(from, way);
        let nearby = &*self.nearby;
        let hits = rays::all(nearby, from, way, |obstacle| obstacle.one_way.is_some());
        hits.filter(|((share, _), _)| *share > 0.0).map(move |((share, normal), piece)| {
            (nearby.obstacle_of(piece).handle, Top { point: from + way * share, normal })
        })
    }
}
