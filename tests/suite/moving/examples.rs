//! The players of the two playable examples, as they are written, on a train at 30 m/s.

#[path = "../../../demos/platformer/player.rs"]
mod platformer;
#[path = "../../../demos/third_person/player.rs"]
#[allow(dead_code, reason = "the crowd stays at home")]
mod third_person;

const DT: f32 = 1.0 / 60.0;

#[test]
fn the_platformers_jump_lands_on_its_spot() {
    use rapier2d::prelude::*;
    for speed in [30.0 * 32.0, -30.0 * 32.0] {
        let mut world = PhysicsWorld::new();
        world.integration_parameters.length_unit = 32.0;
        world.gravity = Vector::Y * -1000.0;
        let train = RigidBodyBuilder::kinematic_velocity_based().linvel(Vector::X * speed);
        let (train, _) = world.insert(train, ColliderBuilder::cuboid(100.0, 10.0));
        let mut player = platformer::spawn(&mut world, Vector::Y * 31.64).unwrap();
        let mut highest = 0.0_f32;
        for tick in 0..70 {
            let input = platformer::Input { jump: tick >= 5, ..Default::default() };
            platformer::tick(&mut player, &mut world, input, DT).unwrap();
            world.step();
            highest = highest.max(player.translation().y);
        }
        let place = player.translation() - world.bodies[train].translation();
        assert!(highest > 100.0 && player.is_on_floor());
        assert!(place.distance(Vector::Y * 31.64) < 0.032, "landed at {place}");
    }
}

#[test]
fn the_third_persons_jump_lands_on_its_spot() {
    use rapier3d::prelude::*;
    let mut world = PhysicsWorld::new();
    let train = RigidBodyBuilder::kinematic_velocity_based().linvel(Vector::new(18.0, 0.0, -24.0));
    let (train, _) = world.insert(train, ColliderBuilder::cuboid(3.0, 0.1, 3.0));
    let mut player = third_person::character(&mut world, Vector::Y * 1.02).unwrap();
    let mut highest = 0.0_f32;
    for tick in 0..100 {
        let input = third_person::Input { jump: tick >= 5, ..Default::default() };
        third_person::tick(&mut player, &mut world, input, DT).unwrap();
        world.step();
        highest = highest.max(player.translation().y);
    }
    let place = player.translation() - world.bodies[train].translation();
    // `Locomotion` jumps 1.2 m, from a middle that is 1.02 m up.
    assert!((highest - 2.22).abs() < 0.001 && player.is_on_floor(), "rose to {highest}");
    assert!(place.distance(Vector::Y * 1.02) < 0.001, "landed at {place}");
}
