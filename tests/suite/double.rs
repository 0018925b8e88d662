//! The movers for Rapier's `f64` crates. The course has the rest.

/// Ten thousand kilometres.
const FAR: f64 = 1.0e7;
const DT: f64 = 1.0 / 60.0;
/// No input is refused just for its size, so these reach the geometry.
const EXTREMES: [f64; 16] = [
    0.0,
    5.0e-324,
    1.0e-160,
    1.0e-38,
    1.0e-9,
    0.02,
    0.02,
    1.0,
    1.0,
    -1.0,
    1.5,
    1.0e4,
    1.0e12,
    -1.0e100,
    1.0e160,
    f64::MAX,
];

macro_rules! for_body {
    ($name:ident, $engine:ident, $module:ident, $($body:ident)::+, $slab:expr) => {
        mod $name {
            use super::*;
            use rapier_slide::$engine::prelude::*;
            use rapier_slide::$module::{Surfaces, control};
            use rapier_slide::$($body)::+::{CharacterBody, Locomotion};

            fn xy(x: f64, y: f64) -> Vector {
                Vector::X * x + Vector::Y * y
            }

            fn slab(half_width: f64, half_height: f64) -> ColliderBuilder {
                $slab(half_width, half_height)
            }

            fn person(world: &mut PhysicsWorld, x: f64, y: f64) -> CharacterBody {
                let mut body = CharacterBody::builder(SharedShape::capsule_y(0.5, 0.4)).build(&mut *world).unwrap();
                body.teleport(world, body.translation().with_x(x).with_y(y)).unwrap();
                body
            }

            #[test]
            fn far_out_it_jumps_onto_a_one_way_belt_on_a_train() {
                for way in [1.0, -1.0] {
                    let mut world = PhysicsWorld::new();
                    let train = RigidBodyBuilder::kinematic_velocity_based().translation(xy(FAR * way, FAR));
                    let (train, _) = world.insert(train.linvel(xy(30.0 * way, 0.0)), slab(9.0, 0.1));
                    let shelf = world.insert_collider(slab(9.0, 0.1).translation(xy(0.0, 1.0)), Some(train));
                    let mut surfaces = Surfaces::new();
                    surfaces.set_one_way(shelf, Vector::Y).unwrap();
                    surfaces.set_conveyor(shelf, xy(way, 0.0)).unwrap();
                    let mut rider = person(&mut world, FAR * way, FAR + 1.02);
                    rider.set_surfaces(surfaces);
                    let mut places = Vec::new();
                    for tick in 0..150 {
                        Locomotion::default().drive(&mut rider, Default::default(), tick > 5, DT).unwrap();
                        rider.move_and_slide(&mut world, DT).unwrap();
                        world.step();
                        places.push(rider.pose().translation - world.bodies[train].translation());
                    }
                    assert!(places[30].x.abs() < 1e-6 && (places[149].y - 2.02).abs() < 1e-6, "{places:?}");
                    assert!(((places[149] - places[89]).x - way).abs() < 1e-6);
                }
            }

            #[test]
            fn far_out_it_pushes_a_crate_and_is_stopped_by_a_peer_as_at_the_origin() {
                let [near, far] = [0.0, FAR].map(|at| {
                    let mut world = PhysicsWorld::new();
                    world.insert_collider(slab(50.0, 0.5).translation(xy(at, at - 0.5)), None);
                    let loose = RigidBodyBuilder::dynamic().lock_rotations().translation(xy(at + 3.0, at + 0.5));
                    let (cargo, _) = world.insert(loose, slab(0.5, 0.5).mass(10.0));
                    let mut pair = [(0.0, 4.0), (1.5, 2.0)].map(|(x, speed)| (person(&mut world, at + x, at + 0.92), speed));
                    for _ in 0..120 {
                        for (body, speed) in pair.iter_mut().rev() {
                            body.set_collide_mask(Group::ALL).unwrap();
                            body.velocity = body.velocity.with_x(*speed) + body.get_gravity() * DT;
                            body.move_and_slide(&mut world, DT).unwrap();
                        }
                        world.step();
                    }
                    [pair[0].0.translation().x, pair[1].0.translation().x, world.bodies[cargo].translation().x].map(|x| x - at)
                });
                assert!(near[2] > 5.5 && (near[1] - near[0] - 0.82).abs() < 1e-3, "{near:?}");
                assert!((0..3).all(|index| (near[index] - far[index]).abs() < 1e-3), "{near:?}, {far:?}");
            }

            #[cfg(feature = "serde-serialize")]
            #[test]
            fn what_is_stored_keeps_every_bit() {
                let mut world = PhysicsWorld::new();
                world.insert_collider(slab(9.0, 0.5).translation(xy(FAR, -0.5)), None);
                let mut body = person(&mut world, FAR + 1.0e-6, 0.92);
                body.set_step_height(0.1 + 1.0e-12).unwrap();
                body.move_and_slide(&mut world, DT).unwrap();
                let saved = (body.state(), body.settings());
                assert_eq!(saved.0.translation().x, FAR + 1.0e-6);
                assert!(saved == serde_json::from_str(&serde_json::to_string(&saved).unwrap()).unwrap());
                assert!(saved == postcard::from_bytes(&postcard::to_stdvec(&saved).unwrap()).unwrap());
            }

            #[test]
            fn extreme_values_give_an_error_or_a_finite_move() {
                let mut rng = fastrand::Rng::with_seed(3);
                let mut any = || rng.choice(EXTREMES).unwrap();
                let mut world = PhysicsWorld::new();
                world.insert_collider(slab(9.0, 0.5), None);
                world.insert_collider(ColliderBuilder::new(SharedShape::halfspace(Vector::Y)), None);
                world.insert_collider(ColliderBuilder::triangle(xy(-3.0, 0.0), xy(0.0, 1.0), xy(3.0, 0.0)), None);
                world.insert_collider(ColliderBuilder::voxels(Vector::ONE, &[IVector::ONE, IVector::ZERO]), None);
                let mut moves = 0;
                for _ in 0..20_000 {
                    let shape = if any() > 0.02 { SharedShape::capsule_y(any(), any()) } else { slab(any(), any()).shape };
                    let offset = control::CharacterLength::Absolute(any());
                    let controller = control::KinematicCharacterController { offset, ..Default::default() };
                    let (pose, queries) = (Pose::from_translation(xy(any(), any())), world.query_pipeline());
                    let moved = controller.move_shape(any(), &queries, &*shape, &pose, xy(any(), any()), |_| {});
                    assert!(moved.translation.is_finite());

                    let builder = CharacterBody::builder(shape).skin(any()).step_height(any()).floor_snap_length(any());
                    let Ok(mut body) = builder.build(&mut world) else { continue };
                    for _ in 0..4 {
                        body.teleport(&mut world, body.translation().with_x(any()).with_y(any())).ok();
                        body.velocity = body.velocity.with_x(any()).with_y(any());
                        moves += u32::from(body.move_and_slide(&mut world, any()).is_ok());
                        assert!(body.translation().is_finite() && body.velocity.is_finite() && body.get_real_velocity().is_finite());
                    }
                    body.remove(&mut world).unwrap();
                }
                assert!(moves > 500, "{moves}");
            }
        }
    };
}

for_body!(dim2, rapier2d_f64, dim2_f64, dim2_f64, ColliderBuilder::cuboid);
for_body!(dim3, rapier3d_f64, dim3_f64, dim3_f64, |x, y| ColliderBuilder::cuboid(x, y, x));
for_body!(planar, rapier3d_f64, dim3_f64, dim3_f64::planar, |x, y| ColliderBuilder::cuboid(
    x, y, x
));

#[test]
fn far_out_slide_takes_a_body_to_a_wall() {
    use rapier_slide::dim2_f64::{SlideMovement, slide};
    use rapier_slide::rapier2d_f64::prelude::*;
    for way in [1.0, -1.0] {
        let (mut world, at) = (PhysicsWorld::new(), Vector::new(FAR * way, FAR));
        world.insert_collider(ColliderBuilder::cuboid(50.0, 0.5).translation(at), None);
        world.insert_collider(
            ColliderBuilder::cuboid(0.5, 9.0).translation(at + Vector::X * 3.0 * way),
            None,
        );
        let (ball, _) = world.insert(
            RigidBodyBuilder::dynamic().translation(at + Vector::Y * 1.02),
            ColliderBuilder::ball(0.5),
        );
        let slid =
            slide(&mut world, ball, Vector::X * 6.0 * way, 0.5, &SlideMovement::default()).unwrap();
        assert!((slid.position - at).distance(Vector::new(1.98 * way, 1.02)) < 1e-6);
    }
}
