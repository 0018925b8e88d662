//! What the world sees of the presence body.

crate::common::in_spaces!(
    [dim2, dim3, planar],
    mod tests {
        #[test]
        fn a_thrown_body_of_any_dominance_bounces_off() {
            each_of([(1, 4.0), (127, 4.0), (5, 20.0), (-3, 4.0)], |s, (dominance, speed)| {
                s.floor();
                let thrown =
                    RigidBodyBuilder::dynamic().gravity_scale(0.0).dominance_group(dominance);
                let thrown =
                    thrown.translation(s.world_xy(3.0, 1.0)).linvel(s.world_xy(-speed, 0.0));
                let (ball, _) =
                    s.world.insert(thrown, ColliderBuilder::ball(0.2 * s.unit).restitution(1.0));
                let mut body = s.spawn(Figure::Capsule, 0.0, 0.0);
                assert!(s.hold(&mut body, 0.0, 240).length() < 1.0e-5 && s.place_of(ball).x > 3.0);
                // To the solver a more dominant body stands still, which it should not for longer than needed.
                assert_eq!(s.world.bodies[body.handle()].dominance_group(), 0);
            });
        }

        #[test]
        fn a_body_that_is_adopted_inside_a_sensor_is_sensed_without_moving() {
            each(|s| {
                let zone = s.add(ColliderBuilder::ball(3.0 * s.unit).sensor(true));
                let handle =
                    s.mover(KINEMATIC_TYPES[0], ColliderBuilder::new(s.shape(Figure::Capsule)));
                (0..3).for_each(|_| s.world.step());
                Body::adopt(handle).build(&mut s.world).unwrap();
                s.world.step();
                assert_eq!(
                    s.world.intersection_pair(zone, s.world.bodies[handle].colliders()[0]),
                    Some(true)
                );
            });
        }

        #[test]
        fn it_follows_in_a_world_that_only_detects_collisions() {
            each_of([false, true], |s, collides| {
                s.floor();
                let (zone, mut body) = (
                    s.add(s.slab_collider([2.9, 3.1], [0.0, 1.0]).sensor(true)),
                    s.spawn(Figure::Capsule, 0.0, 0.0),
                );
                for _ in 0..60 {
                    let stride = s.body_xy(0.05, 0.0);
                    if collides {
                        body.move_and_collide(&mut s.world, stride).unwrap();
                    } else {
                        s.stride(&mut body, 3.0);
                    }
                    s.world.detect_collisions(&(), &());
                }
                near(s.place_of(body.handle()).x, 2.95, 1.0e-4);
                assert_eq!(
                    s.world.intersection_pair(zone, s.world.bodies[body.handle()].colliders()[0]),
                    Some(true)
                );
            });
        }

        #[test]
        fn a_long_move_leaves_no_swollen_leaf() {
            each_of([0.0, -0.5], |s, speed| {
                (-2..34).for_each(|x| _ = s.slab([x as f32, x as f32 + 1.0], [-1.0, 0.0]));
                let mut body = s.spawn_with(Figure::Capsule, 0.0, 0.0, |b| b.solid_events(true));
                s.hold(&mut body, 0.0, 3);
                let way = s.body_xy(30.0, 0.0);
                body.move_and_collide(&mut s.world, way).unwrap();
                s.hold(&mut body, speed, 5);
                let pairs = s
                    .world
                    .contact_pairs_with(s.world.bodies[body.handle()].colliders()[0])
                    .count();
                assert!((1..=2).contains(&pairs), "{pairs} pairs");
            });
        }
    }
);
