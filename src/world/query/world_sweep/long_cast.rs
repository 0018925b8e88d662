//! A cast that is longer than a maximum segment.

use super::WorldSweep;
use super::dim::to_real;
use super::gather::Found;
use super::geometry::DVec;
use super::obstacle::Tag;
use super::rapier::parry::partitioning::BvhNode;
use super::rapier::parry::query::{QueryDispatcher, ShapeCastOptions};
use super::rapier::prelude::*;
use super::shape::{ExactDispatcher, pieces};
use crate::slide::{Cast, Hit, depth};

/// The way to a far hit, which is found in `f32`, is trusted to this fraction of its length.
const TRUSTED: f64 = 1.0 - 1.0e-6;

impl WorldSweep<'_> {
    /// How far the shape can go along the unit vector `heading` before anything is near.
    fn clear_distance(&mut self, from: DVec, heading: DVec, most: f64) -> f64 {
        let mut leaves = std::mem::take(&mut self.nearby.leaves);
        let (search, path) = (self.search(), heading * most);
        let exact = ExactDispatcher::grazing(self.queries.dispatcher, depth::GRAZE);
        let mut options = ShapeCastOptions {
            max_time_of_impact: most as Real,
            target_distance: self.rules.skin as Real,
            stop_at_penetration: false,
            compute_impact_geometry_on_penetration: true,
        };
        let blocks = |handle, _: &Collider| search.is_at_rest(handle);
        let filter = QueryFilter {
            groups: self.rules.sweep_groups(heading, || self.rules.has_doors()),
            ..QueryFilter::new().predicate(&blocks)
        };
        let queries = QueryPipeline { dispatcher: &exact, filter, ..*self.queries };
        self.shape.own_colliders().for_each(|member| {
            let pose = member.pose.append_translation(to_real(from));
            if let Some((_, hit)) =
                queries.cast_shape(&pose, to_real(heading), member.shape, options)
            {
                options.max_time_of_impact = hit.time_of_impact;
            }
        });

        let start = self.shape.bounds().moved(from).padded(self.rules.skin);
        let about = self.moving.search_box(start);
        let clear = f64::from(options.max_time_of_impact) / most;
        let is_on_path =
            |node: &BvhNode| about.meets_along(path * clear, &pieces::to_bounds(&node.aabb()));
        search.visit(
            &mut leaves,
            is_on_path,
            &pieces::to_node(&start.swept(path)),
            |Found { collider, obstacle, pose: place, .. }| {
                if !obstacle.is_direct {
                    return;
                }
                self.shape.own_colliders().for_each(|member| {
                    let pose = place.inv_mul(&member.pose.append_translation(to_real(from)));
                    let heading = place.rotation.inverse() * to_real(heading);
                    if let Ok(Some(hit)) =
                        exact.cast_shapes(&pose, heading, collider.shape(), member.shape, options)
                    {
                        options.max_time_of_impact = hit.time_of_impact;
                    }
                });
            },
        );
        self.nearby.leaves = leaves;
        options.max_time_of_impact.into()
    }

    /// Crosses the open stretches of a long cast at once, and judges what ends each in a maximum segment of its own.
    #[cold]
    pub(crate) fn cast_far(&mut self, cast: &Cast<DVec>, length: f64) -> Option<Hit<DVec, Tag>> {
        let (max_segment, heading, mut done) = (self.max_segment, cast.motion / length, 0.0);
        loop {
            let stretch = max_segment.min(length - done);
            let near =
                Cast { from: cast.from + heading * done, motion: heading * stretch, ..*cast };
            if let Some(hit) = self.cast_near(&near, stretch) {
                return Some(Hit::new((done + stretch * hit.fraction) / length, hit.contact));
            }
            if stretch < max_segment || self.has_given_up() {
                return None;
            }
            done += max_segment;
            if length - done > max_segment {
                let clear = self.clear_distance(cast.from + heading * done, heading, length - done);
                done += (clear.min(length - done) * TRUSTED - max_segment / 2.0).max(0.0);
            }
        }
    }
}
