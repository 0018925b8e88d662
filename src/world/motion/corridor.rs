//! A proof that nothing holds back the characters on a platform, which spares a crowd the forecast of each.

use super::collider::{parent_body, present_pose};
use super::geometry::Geometry;
use super::marker;
use super::prelude::*;
use super::shape::{Allowance, Region, pieces};

/// Whether the box `start` goes all the `way` and meets only characters, and the body `platform`.
pub(super) fn is_clear(
    queries: &QueryPipeline,
    platform: RigidBodyHandle,
    start: Bounds,
    way: DVec,
) -> bool {
    let (whole, aabb) = (start.swept(way), pieces::to_aabb(&start.swept(way)));
    let is_on_way = |leaf: &Aabb| start.meets_along(way, &pieces::to_bounds(leaf));
    let is_in_the_way = |id: u32| {
        let Some((collider, _)) = queries.colliders.get_unknown_gen(id) else { return false };
        let body = parent_body(collider, queries.bodies);
        !(body.is_some_and(marker::is_character)
            || collider.parent() == Some(platform)
            || collider.is_sensor())
            && queries.bvh.leaf_node(id).is_some_and(|leaf| is_on_way(&leaf.aabb()))
            && reaches_into(collider.shape(), &present_pose(collider, body), whole)
    };
    !queries.bvh.leaves(|node| pieces::meets(node, &aabb)).any(is_in_the_way)
}

/// Whether `shape` may have a piece in `bounds`. The box of a landscape holds a whole railway.
fn reaches_into(shape: &dyn Shape, pose: &Pose, bounds: Bounds) -> bool {
    if let Some(half_space) = shape.as_halfspace() {
        let normal = to_f64(pose.rotation * half_space.normal);
        return (bounds.center() - to_f64(pose.translation)).dot(normal)
            <= bounds.half_extents().dot(normal.abs());
    }
    let none = Allowance::new(0);
    let region = Region { allowance: Some(&none), ..Region::all_of(bounds) };
    shape.is_convex()
        || !pieces::visit(
            shape,
            &pose_to_f64(pose),
            &region,
            &mut Geometry::default(),
            &mut |_, _| {},
        )
        || none.has_run_out()
}
