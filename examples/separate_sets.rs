//! A character beside `PhysicsPipeline::step`, in a program that keeps its own sets.

use rapier_slide::{CharacterBody3D, dim3::WorldMut};
use rapier3d::prelude::*;

fn main() -> Result<(), rapier_slide::Error> {
    let (gravity, params) = (Vector::Y * -9.81, IntegrationParameters::default());
    let (mut bodies, mut colliders) = (RigidBodySet::new(), ColliderSet::new());
    let (mut broad_phase, mut narrow_phase) = (BroadPhaseBvh::new(), NarrowPhase::new());
    let (mut pipeline, mut islands, mut ccd) =
        (PhysicsPipeline::new(), IslandManager::new(), CCDSolver::new());
    let (mut joints, mut multibodies, mut soft_bodies) =
        (ImpulseJointSet::new(), MultibodyJointSet::new(), SoftBodySet::new());
    colliders.insert(ColliderBuilder::cuboid(50.0, 0.5, 50.0).translation(Vector::Y * -0.5));

    let world = WorldMut::new(
        gravity,
        &params,
        &mut broad_phase,
        &narrow_phase,
        &mut bodies,
        &mut colliders,
    );
    let mut player = CharacterBody3D::builder(SharedShape::capsule_y(0.5, 0.4))
        .translation(Vector::Y * 2.0)
        .build(world)?;
    player.velocity.x = 3.0;

    for _ in 0..120 {
        player.velocity += player.get_gravity() * params.dt;
        let world = WorldMut::new(
            gravity,
            &params,
            &mut broad_phase,
            &narrow_phase,
            &mut bodies,
            &mut colliders,
        );
        player.move_and_slide(world, params.dt)?;
        pipeline.step(
            gravity,
            &params,
            &mut islands,
            &mut broad_phase,
            &mut narrow_phase,
            &mut bodies,
            &mut colliders,
            &mut joints,
            &mut multibodies,
            &mut soft_bodies,
            &mut ccd,
            &(),
            &(),
        );
    }
    println!("at {:.2}, on a floor: {}", player.translation(), player.is_on_floor());
    assert!(player.translation().distance(Vector::new(6.0, 0.92, 0.0)) < 0.001);
    Ok(())
}
