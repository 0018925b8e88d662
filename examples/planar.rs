//! A 2.5D character: it moves in the ZY plane of a 3D world, and a slanted wall does not turn it.

use rapier_slide::{PlanarCharacterBody, planar::Plane};
use rapier3d::prelude::*;

fn main() -> Result<(), rapier_slide::Error> {
    let (mut world, dt) = (PhysicsWorld::new(), 1.0 / 60.0);
    world.insert_collider(
        ColliderBuilder::cuboid(50.0, 0.5, 50.0).translation(Vector::Y * -0.5),
        None,
    );
    world.insert_collider(
        ColliderBuilder::cuboid(9.0, 3.0, 0.5)
            .translation(Vector::Z * 6.0)
            .rotation(Vector::Y * 0.6),
        None,
    );
    let mut player = PlanarCharacterBody::builder(SharedShape::capsule_y(0.5, 0.4))
        .plane(Plane::new(Vector::ZERO, Vector::Z, Vector::Y)?)
        .translation(Vec2::new(0.0, 1.0))
        .build(&mut world)?;

    for _ in 0..180 {
        player.velocity.x = 4.0;
        player.velocity += player.get_gravity() * dt;
        player.move_and_slide(&mut world, dt)?;
        world.step();
    }
    println!(
        "at {:.2} in the plane, which is {:.2} in the world",
        player.translation(),
        player.pose().translation
    );
    assert!(player.is_on_wall() && player.pose().translation.x == 0.0);
    Ok(())
}
