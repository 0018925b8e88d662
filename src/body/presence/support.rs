//! Whether a character's weight passes straight through its dynamic floor.
//!
//! On a crate that lies on the ground, the weight moves nothing. But given as an impulse, it shakes a light one along.

use super::prelude::*;
use super::world::{parent_body, present_pose};

/// The highest stack that is followed to the ground.
const HIGHEST_STACK: u32 = 4;
/// A body lies on another if it is within this fraction of what the physics step counts as a contact.
const LYING: Real = 0.25;

/// A line along which weight acts.
pub(super) struct Plumb<'a> {
    pub queries: &'a QueryPipeline<'a>,
    pub down: Vector,
    /// The widest gap that the physics step counts as a contact.
    pub contact_reach: Real,
}

impl Plumb<'_> {
    /// Whether the dynamic `floor` is borne right under `foot`, and as far to the other side of its centre of mass.
    /// A seesaw is not, even with one end on the ground.
    pub fn is_borne(&self, floor: ColliderHandle, foot: Vector) -> bool {
        let Some(body) = parent_body(&self.queries.colliders[floor], self.queries.bodies) else {
            return false;
        };
        let across = (body.center_of_mass() - foot).reject_from_normalized(self.down) * 2.0;
        [foot, foot + across]
            .into_iter()
            .all(|point| self.reaches_ground(floor, point, HIGHEST_STACK))
    }

    /// Whether the line through `point` leaves the collider `handle` onto firm ground, or onto a stack that does.
    fn reaches_ground(&self, handle: ColliderHandle, point: Vector, stack: u32) -> bool {
        let collider = &self.queries.colliders[handle];
        let body = parent_body(collider, self.queries.bodies);
        let Some(parent) = collider.parent().filter(|_| body.is_some_and(RigidBody::is_dynamic))
        else {
            return true;
        };
        let (pose, size) = (
            present_pose(collider, body),
            collider.shape().compute_local_aabb().extents().length(),
        );
        let from_below = Ray::new(point + self.down * (2.0 * size), -self.down);
        let Some(rise) = collider.shape().cast_ray(&pose, &from_below, 4.0 * size, true) else {
            return false;
        };

        let bottom = from_below.point_at(rise);
        let bears = |_, other: &Collider| {
            other.is_enabled()
                && other.collision_groups().test(collider.collision_groups())
                && other.solver_groups().test(collider.solver_groups())
        };
        let filter =
            QueryFilter::new().exclude_sensors().exclude_rigid_body(parent).predicate(&bears);
        let ray = Ray::new(bottom - self.down * self.contact_reach, self.down);
        let under = QueryPipeline { filter, ..*self.queries }.cast_ray(
            &ray,
            (1.0 + LYING) * self.contact_reach,
            false,
        );
        stack > 0 && under.is_some_and(|(under, _)| self.reaches_ground(under, bottom, stack - 1))
    }
}
