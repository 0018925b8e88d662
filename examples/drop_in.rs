//! A program for Rapier's controller, with one import changed.

// Was: use rapier3d::control::{CharacterAutostep, CharacterLength, KinematicCharacterController};
use rapier_slide::dim3::control::{
    CharacterAutostep, CharacterLength, KinematicCharacterController,
};
use rapier3d::prelude::*;

fn main() {
    let (mut world, dt) = (PhysicsWorld::new(), 1.0 / 60.0);
    world.insert_collider(
        ColliderBuilder::cuboid(1000.0, 0.5, 1000.0).translation(Vector::Y * -0.5),
        None,
    );
    world
        .insert_collider(ColliderBuilder::cuboid(5.0, 0.2, 5.0).translation(Vector::X * 7.0), None);
    let start = RigidBodyBuilder::kinematic_position_based().translation(Vector::Y * 0.92);
    let (body, collider) = world.insert(start, ColliderBuilder::capsule_y(0.5, 0.4));
    let controller = KinematicCharacterController {
        offset: CharacterLength::Absolute(0.02),
        autostep: Some(CharacterAutostep::default()),
        ..Default::default()
    };

    for _ in 0..120 {
        world.step();
        let queries = world.query_pipeline_with_filter(QueryFilter::new().exclude_rigid_body(body));
        let (pose, desired) = (*world.bodies[body].position(), Vector::new(3.0, -1.0, 0.0) * dt);
        let moved = controller.move_shape(
            dt,
            &queries,
            world.colliders[collider].shape(),
            &pose,
            desired,
            |_| {},
        );
        world.bodies[body].set_next_kinematic_translation(pose.translation + moved.translation);
        assert!(moved.grounded);
    }
    let end = world.bodies[body].next_position().translation;
    println!("walked onto the step, to {end:.2}");
    assert!(end.distance(Vector::new(6.0, 1.12, 0.0)) < 0.001);
}
