//! Plays random rooms in a whole native world, and prints each as a line of JSON for `js/test/native.test.ts`.

use fastrand::Rng;
use rapier_slide::CharacterBody3D;
use rapier3d::prelude::*;

const ROOMS: u64 = 40;
const TICKS: usize = 400;
const DT: Real = 1.0 / 60.0;

fn within(rng: &mut Rng, most: Vector) -> Vector {
    most * (Vector::new(rng.f32(), rng.f32(), rng.f32()) * 2.0 - 1.0)
}

fn play(seed: u64) -> String {
    let (rng, mut world) = (&mut Rng::with_seed(seed), PhysicsWorld::new());
    let mut boxes = vec![(Vector::new(40.0, 0.5, 40.0), Vector::Y * -0.5, Rotation::IDENTITY)];
    boxes.extend((0..40).map(|_| {
        let (size, place) =
            (within(rng, Vector::new(1.2, 0.5, 1.2)), within(rng, Vector::new(6.0, 0.2, 6.0)));
        let tilt = if rng.bool() { Vector::Y * 3.0 } else { Vector::new(0.5, 3.0, 0.5) };
        (size.abs() + 0.1, place, Rotation::from_scaled_axis(within(rng, tilt)))
    }));
    for &(size, place, turn) in &boxes {
        let pose = Pose::from_parts(place, turn);
        world.insert_collider(ColliderBuilder::cuboid(size.x, size.y, size.z).position(pose), None);
    }
    let sent = RigidBodyBuilder::kinematic_position_based;
    let (lift, _) = world.insert(sent(), ColliderBuilder::cuboid(1.5, 0.2, 1.5));
    let (body, _) =
        world.insert(sent().translation(Vector::Y * 3.0), ColliderBuilder::capsule_y(0.5, 0.4));
    let mut player = CharacterBody3D::adopt(body).step_height(0.3).build(&mut world).unwrap();

    let (swing, mut run) = (within(rng, Vector::new(5.0, 1.0, 5.0)), Vector::ZERO);
    let ticks = (0..TICKS).map(|tick| {
        if tick % 40 == 0 {
            run = (within(rng, Vector::splat(8.0)) - player.translation() / 2.0).with_y(0.0);
        }
        let rise = if player.is_on_floor() && rng.u8(..50) == 0 { 5.0 } else { player.velocity.y };
        let (target, velocity) = (swing * (tick as Real * DT).sin(), run.with_y(rise - 9.81 * DT));
        world.bodies[lift].set_next_kinematic_translation(target);
        player.velocity = velocity;
        player.move_and_slide(&mut world, DT).unwrap();
        world.step();
        [target, velocity, player.translation()].map(|vector| vector.to_array())
    });
    let boxes = boxes.iter().map(|(size, place, turn)| {
        vec![size.to_array().to_vec(), place.to_array().to_vec(), turn.to_array().to_vec()]
    });
    format!(
        r#"{{"boxes":{:?},"ticks":{:?}}}"#,
        boxes.collect::<Vec<_>>(),
        ticks.collect::<Vec<_>>()
    )
}

fn main() {
    (0..ROOMS).for_each(|seed| println!("{}", play(seed)));
}
