//! How far a move looks.

use rapier_slide::dim3::control::{CharacterLength, KinematicCharacterController};
use rapier_slide::{CharacterBody3D, Error};
use rapier3d::prelude::*;

const DT: Real = 1.0 / 60.0;

fn walker(world: &mut PhysicsWorld) -> CharacterBody3D {
    let builder = CharacterBody3D::builder(SharedShape::capsule_y(0.5, 0.4));
    builder.translation(Vector::Y * 0.92).step_height(0.3).build(world).unwrap()
}

#[test]
fn a_body_reaches_as_far_as_it_goes_steps_and_snaps() {
    let mut world = PhysicsWorld::new();
    let mut body = walker(&mut world);
    let reach = |body: &CharacterBody3D| {
        body.get_reach(&world.query_pipeline(), &world.integration_parameters, DT)
    };
    body.velocity = Vector::X * 6.0;
    body.move_by(Vector::Z * 0.5).unwrap();
    let found = reach(&body).unwrap();
    assert!((found.travel - 0.6).abs() < 1e-6, "{found:?}");
    assert!(found.vertical.y >= 0.3 + 0.1 && found.vertical.with_y(0.0) == Vector::ZERO);
    assert!(found.probes >= 0.3 / 4.0 && found.closing >= 100.0 * DT);

    body.velocity.x = Real::NAN;
    assert!(matches!(reach(&body), Err(Error::NotFinite { name: "velocity", .. })));
}

#[test]
fn the_drop_in_reaches_along_its_own_up() {
    let controller = KinematicCharacterController {
        up: Vector::Z,
        snap_to_ground: Some(CharacterLength::Absolute(2.0)),
        ..Default::default()
    };
    let (params, ball) = (IntegrationParameters::default(), Ball::new(0.5));
    let found = controller.reach(&params, &ball, Vector::new(3.0, 4.0, 0.0)).unwrap();
    assert_eq!((found.travel, found.vertical.x, found.vertical.y), (5.0, 0.0, 0.0));
    assert!(found.vertical.z >= 2.0);
    let no_up = KinematicCharacterController { up: Vector::ZERO, ..controller };
    assert_eq!(no_up.reach(&params, &ball, Vector::X), None);
}
