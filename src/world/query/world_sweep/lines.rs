//! Rays through the world as the move sees it.

use super::cache::{RayHit, rays};
use super::filter::{Scope, Top};
use super::obstacle::Obstacle;
use super::prelude::*;
use super::sweep::WorldSweep;
use std::f64::consts::FRAC_1_SQRT_2;

/// No ray of a walk is longer than this many maximum segments, which bounds what it gathers.
const LONGEST_RAY: f64 = 4.0;

impl WorldSweep<'_> {
    /// The first surface on a line.
    pub fn ray(&mut self, scope: &Scope, from: DVec, ray: DVec) -> Option<RayHit> {
        self.cover_ray(scope, from, ray);
        let (nearby, counts) = (&*self.nearby, |obstacle: &Obstacle| scope.includes(obstacle));
        let custom =
            nearby.entries.iter().filter(|entry| entry.is_custom && counts(&entry.obstacle));
        let on_custom = custom.filter_map(|entry| {
            let shape = self.queries().colliders[entry.obstacle.handle].shape();
            let line = Ray::new(to_real(from), to_real(ray));
            let hit = shape.cast_ray_and_get_normal(&entry.pose, &line, 1.0, true)?;
            Some((f64::from(hit.time_of_impact), to_f64(hit.normal)))
        });
        on_custom.chain(rays::first(nearby, from, ray, counts)).min_by(|a, b| a.0.total_cmp(&b.0))
    }

    /// A ray that a walk looks for ground and risers with. A one-way is ground, and never a riser. Nor is
    /// what can be pushed.
    pub(super) fn ground_ray(&mut self, from: DVec, ray: DVec) -> Option<RayHit> {
        let length = ray.length();
        let fraction = (LONGEST_RAY * self.max_segment() / length).min(1.0);
        let filter = self.filter();
        let passes = |obstacle: &Obstacle| {
            let top = obstacle.one_way.or(filter.can_push(obstacle).then_some(filter.up));
            top.is_some_and(|side| -ray.dot(side) <= FRAC_1_SQRT_2 * length)
        };
        let hit = self.ray(&Scope::ignoring(&passes), from, ray * fraction)?;
        Some((hit.0 * fraction, hit.1))
    }

    /// Whether a line goes through a triangle or segment.
    pub fn crosses_sheet(&mut self, scope: &Scope, from: DVec, ray: DVec) -> bool {
        self.cover_ray(scope, from, ray);
        rays::all(&*self.nearby, from, ray, |obstacle| scope.includes(obstacle))
            .any(|(_, piece)| piece.convex.sheet_normal().is_some())
    }

    /// Where a line comes to each one-way from outside.
    pub fn one_way_tops(
        &mut self,
        from: DVec,
        ray: DVec,
    ) -> impl Iterator<Item = (ColliderHandle, Top)> {
        self.cover_ray(&Scope::USUAL, from, ray);
        let nearby = &*self.nearby;
        let hits = rays::all(nearby, from, ray, |obstacle| obstacle.one_way.is_some());
        hits.filter(|((fraction, _), _)| *fraction > 0.0).map(move |((fraction, normal), piece)| {
            (nearby.obstacle_of(piece).handle, Top { point: from + ray * fraction, normal })
        })
    }
}
