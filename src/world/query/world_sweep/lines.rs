//! Rays through the world as the move sees it.

use super::WorldSweep;
use super::cache::{RayHit, rays};
use super::dim::{to_f64, to_real};
use super::filter::Top;
use super::geometry::DVec;
use super::obstacle::Obstacle;
use super::rapier::prelude::*;

impl WorldSweep<'_> {
    /// The first surface on a line, of the obstacles that count.
    pub(crate) fn ray(
        &mut self,
        from: DVec,
        ray: DVec,
        counts: impl Fn(&Obstacle) -> bool,
    ) -> Option<RayHit> {
        self.cover_ray(from, ray);
        let custom = self.nearby.entries.iter().filter_map(|entry| {
            let pose = entry.custom_pose.as_ref().filter(|_| counts(&entry.obstacle))?;
            let shape = self.queries.colliders[entry.obstacle.handle].shape();
            let hit = shape.cast_ray_and_get_normal(
                pose,
                &Ray::new(to_real(from), to_real(ray)),
                1.0,
                true,
            )?;
            Some((f64::from(hit.time_of_impact), to_f64(hit.normal)))
        });
        custom
            .chain(rays::first(self.nearby, from, ray, &counts))
            .min_by(|a, b| a.0.total_cmp(&b.0))
    }

    /// Whether a line goes through a triangle or segment of an obstacle that counts.
    pub(crate) fn crosses_sheet(
        &mut self,
        from: DVec,
        ray: DVec,
        counts: impl Fn(&Obstacle) -> bool,
    ) -> bool {
        self.cover_ray(from, ray);
        rays::all(self.nearby, from, ray, counts)
            .any(|(_, piece)| piece.convex.sheet_normal().is_some())
    }

    /// Where a line comes to each one-way from outside.
    pub(crate) fn one_way_tops(
        &mut self,
        from: DVec,
        ray: DVec,
    ) -> impl Iterator<Item = (ColliderHandle, Top)> {
        self.cover_ray(from, ray);
        let nearby = &*self.nearby;
        let hits = rays::all(nearby, from, ray, |obstacle| obstacle.one_way.is_some());
        hits.filter(|((fraction, _), _)| *fraction > 0.0).map(move |((fraction, normal), piece)| {
            (nearby.obstacle_of(piece).handle, Top { point: from + ray * fraction, normal })
        })
    }
}
