//! `solve_character_collision_impulses`.

use super::controller::KinematicCharacterController;
use super::prelude::*;
use super::rapier::control::CharacterCollision;
use super::rapier::parry::bounding_volume::BoundingVolume;
use super::rapier::parry::query::{
    ContactManifold, DefaultQueryDispatcher, PersistentQueryDispatcher,
};

/// Points this fraction of the character's height beyond its offset are pushed too, so that a face
/// that is a little askew is pushed as a face.
const CONTACT_MARGIN: f64 = 0.03;

/// A place where the character touches a dynamic body, in world space.
struct PushPoint {
    body: RigidBodyHandle,
    point: Vector,
    direction: Vector,
}

impl KinematicCharacterController {
    /// Pushes the dynamic bodies that the character touched at each of `collisions`, as a body of
    /// `character_mass` would, with no bounce. `dt` is in seconds.
    ///
    /// Non-finite input, or a `dt` or mass that is not positive, pushes nothing.
    pub fn solve_character_collision_impulses<'a>(
        &self,
        dt: Real,
        queries: &mut QueryPipelineMut,
        character_shape: &dyn Shape,
        character_mass: Real,
        collisions: impl IntoIterator<Item = &'a CharacterCollision>,
    ) {
        let Some(size) = self.size_of(character_shape).filter(|_| dt > 0.0 && character_mass > 0.0)
        else {
            return;
        };
        let reach = (size.skin + CONTACT_MARGIN * size.height) as Real;
        for collision in
            collisions.into_iter().filter(|collision| collision.character_pos.is_finite())
        {
            let normal = collision.hit.normal1;
            let blocked_velocity = normal * (collision.translation_remaining.dot(normal) / dt);
            for PushPoint { body, point, direction } in
                push_points(&queries.as_ref(), character_shape, &collision.character_pos, reach)
            {
                let body = &mut queries.bodies[body];
                let closing = (blocked_velocity - body.velocity_at_point(point)).dot(direction);
                let impulse = direction * (closing / (1.0 / body.mass() + 1.0 / character_mass));
                if closing > 0.0 && impulse.is_finite() && character_mass.is_finite() {
                    body.apply_impulse_at_point(impulse, point, true);
                }
            }
        }
    }
}

fn push_points(
    queries: &QueryPipeline,
    shape: &dyn Shape,
    pose: &Pose,
    reach: Real,
) -> Vec<PushPoint> {
    let mut points = Vec::new();
    for (_, collider) in
        queries.intersect_aabb_conservative(shape.compute_aabb(pose).loosened(reach))
    {
        let is_dynamic =
            |body: &RigidBodyHandle| queries.bodies.get(*body).is_some_and(RigidBody::is_dynamic);
        let Some(body) = collider
            .parent()
            .filter(is_dynamic)
            .filter(|_| collider.is_enabled() && !collider.is_sensor())
        else {
            continue;
        };
        let (relative, mut manifolds) =
            (pose.inv_mul(collider.position()), Vec::<ContactManifold<(), ()>>::new());
        if DefaultQueryDispatcher
            .contact_manifolds(&relative, shape, collider.shape(), reach, &mut manifolds, &mut None)
            .is_err()
        {
            // A custom shape: one point is all that the caller's dispatcher can give.
            let contact = queries
                .dispatcher
                .contact(&relative, shape, collider.shape(), reach)
                .ok()
                .flatten();
            points.extend(contact.map(|c| PushPoint {
                body,
                point: collider.position() * c.point2,
                direction: pose.rotation * c.normal1,
            }));
        }
        for manifold in &manifolds {
            let part_pose =
                |whole: &Pose, part: Option<&Pose>| part.map_or(*whole, |part| whole * part);
            let direction = part_pose(pose, manifold.subshape_pos1()).rotation * manifold.local_n1;
            let theirs = part_pose(collider.position(), manifold.subshape_pos2());
            let near = manifold.points.iter().filter(|contact| contact.dist <= reach);
            points.extend(near.map(|contact| PushPoint {
                body,
                point: theirs * contact.local_p2,
                direction,
            }));
        }
    }
    points
}
