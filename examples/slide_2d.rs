//! Unity-style `slide` on a plain `rapier2d` body: over a hill, anchored to the ground all the way.

use rapier_slide::dim2::{SlideMovement, slide};
use rapier2d::prelude::*;

fn main() -> Result<(), rapier_slide::Error> {
    let (mut world, dt) = (PhysicsWorld::new(), 1.0 / 60.0);
    let hill = [[-5.0, 0.0], [1.0, 0.0], [4.0, 2.0], [7.0, 0.0], [30.0, 0.0]];
    world.insert_collider(ColliderBuilder::polyline(hill.map(Vector::from).to_vec(), None), None);
    let start = RigidBodyBuilder::kinematic_position_based().translation(Vector::Y);
    let (body, _) = world.insert(start, ColliderBuilder::ball(0.5));

    for tick in 0..150 {
        let results = slide(&mut world, body, Vector::X * 5.0, dt, &SlideMovement::default())?;
        world.step();
        let surface = results.surface_hit.expect("the anchor holds it to the ground");
        if tick % 30 == 0 {
            println!("at {:.2}, on a surface facing {:.2}", results.position, surface.normal);
        }
    }
    assert!(world.bodies[body].translation().x > 10.0);
    Ok(())
}
