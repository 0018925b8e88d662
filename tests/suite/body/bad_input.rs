//! Bad input is refused by name, and changes nothing.

crate::common::in_spaces!(
    [dim2, dim3, planar],
    mod tests {
        use rapier_slide::Error;

        #[track_caller]
        fn says<T>(result: Result<T, Error>, cause: &str) {
            let message = result.err().map(|error| error.to_string()).unwrap_or_default();
            assert!(message.contains(cause), "{message:?} does not say {cause:?}");
        }

        fn snapshot(s: &Stage, body: &Body) -> String {
            format!("{body:?} {:?} {:?}", s.world.bodies, s.world.colliders)
        }

        #[test]
        fn a_bad_move_changes_nothing_and_neither_does_a_pause() {
            let s = &mut Stage::new(1.0, 1.0);
            s.floor();
            let mut body = s.spawn(Figure::Capsule, 0.0, 0.0);
            s.hold(&mut body, 1.0, 3);
            for (speed, dt, cause) in [
                (f32::NAN, 0.1, "`velocity` is NaN"),
                (f32::INFINITY, 0.1, "`velocity` is NaN or infinite"),
                (1.0, f32::NAN, "`dt` is NaN"),
                (1.0, -0.5, "`dt` is -0.5"),
                (f32::MAX, f32::MAX, "the limit is"),
                (1.0, 0.0, ""),
            ] {
                body.velocity.x = speed;
                let before = snapshot(s, &body);
                let result = body.move_and_slide(&mut s.world, dt);
                assert_eq!(result.is_ok(), cause.is_empty());
                says(result, cause);
                assert_eq!(snapshot(s, &body), before);
            }
            let (before, nan) = (snapshot(s, &body), Coordinates::NAN);
            says(body.teleport(&mut s.world, nan), "`translation` is NaN");
            says(body.move_and_collide(&mut s.world, nan), "`motion` is NaN");
            says(body.test_move(&mut s.world, nan, Coordinates::X), "`from` is NaN");
            says(
                body.set_rotation(&mut s.world, rotation_from_angle(about_z(f32::NAN))),
                "`rotation` is NaN",
            );
            says(body.set_shape(&mut s.world, SharedShape::ball(0.0)), "cannot be swept");
            says(body.set_up_direction(Coordinates::ZERO), "`up_direction` is a zero vector");
            says(body.set_skin(0.0), "`skin` is 0, but must be more than zero");
            says(body.set_floor_max_angle(45.0), "looks like degrees");
            says(body.set_wall_min_slide_angle(-0.1), "must be from 0 to 1.5708");
            says(body.set_max_slides(0), "from 1 to 1000");
            says(body.set_max_slides(u32::MAX), "from 1 to 1000");
            says(body.set_step_height(-1.0), "`step_height` is -1");
            says(body.set_floor_snap_length(f32::MAX), "`floor_snap_length` covers");
            says(body.set_mass(f32::NAN), "`mass` is NaN");
            says(body.set_one_way_mask(Group::ALL), "`one_way_mask` overlaps `body_mask`");
            assert_eq!(snapshot(s, &body), before);
        }

        #[test]
        fn a_bad_build_inserts_nothing() {
            let s = &mut Stage::new(1.0, 1.0);
            let inside = |shape| {
                SharedShape::compound(vec![
                    (Pose::IDENTITY, SharedShape::ball(1.0)),
                    (Pose::IDENTITY, shape),
                ])
            };
            for shape in [
                SharedShape::halfspace(Vector::Y),
                sheet(&[xy(0.0, 0.0), xy(1.0, 1.0)], 1.0),
                height_field(&[0.0, 1.0], 1.0),
                SharedShape::ball(-1.0),
                SharedShape::ball(f32::NAN),
                SharedShape::capsule_y(f32::NAN, 1.0),
                cuboid(xy(1.0, f32::INFINITY), 1.0),
                inside(SharedShape::ball(0.0)),
            ] {
                says(Body::builder(shape).build(&mut s.world), "cannot be swept");
            }
            says(
                s.builder(s.shape(Figure::Box), f32::NAN, 0.0).build(&mut s.world),
                "`translation` is NaN",
            );
            says(
                s.builder(s.shape(Figure::Box), 0.0, 0.0).skin(-1.0).build(&mut s.world),
                "`skin` is -1",
            );
            assert!(s.world.bodies.is_empty() && s.world.colliders.is_empty());
        }

        #[test]
        fn the_presence_body_must_be_there_kinematic_and_solid() {
            let s = &mut Stage::new(1.0, 1.0);
            let mut body = s.spawn(Figure::Box, 0.0, 0.0);
            let handle = body.handle();
            let mut refuses = |s: &mut Stage, error: Error| {
                let before = snapshot(s, &body);
                assert_eq!(body.move_and_slide(&mut s.world, 0.1), Err(error));
                assert_eq!(Body::adopt(handle).build(&mut s.world).err(), Some(error));
                assert_eq!(snapshot(s, &body), before);
            };
            let collider = s.world.bodies[handle].colliders()[0];
            s.world.colliders[collider].set_sensor(true);
            refuses(s, Error::NoCollider);
            s.world.bodies[handle].set_body_type(RigidBodyType::Dynamic, true);
            refuses(s, Error::NotKinematic);
            s.world.remove_body(handle);
            refuses(s, Error::BodyRemoved);
        }

        #[test]
        fn extreme_values_give_an_error_or_a_finite_move() {
            let mut rng = fastrand::Rng::with_seed(3);
            let mut extreme = || {
                rng.choice([
                    0.0,
                    1.0e-38,
                    1.0e-9,
                    0.02,
                    1.0,
                    -1.0,
                    1.5,
                    1.0e4,
                    1.0e12,
                    -1.0e30,
                    f32::MAX,
                ])
                .unwrap()
            };
            let s = &mut Stage::new(1.0, 1.0);
            s.floor();
            s.sheet(&[[-3.0, 0.0], [0.0, 1.0], [3.0, 0.0]]);
            s.add(ColliderBuilder::new(height_field(&[0.0, 1.0, 0.5], 9.0)));
            s.add(ColliderBuilder::voxels(Vector::ONE, &[IVector::ONE, IVector::ZERO]));
            let mut moves = 0;
            for _ in 0..20_000 {
                let builder = Body::builder(SharedShape::capsule_y(extreme(), extreme()))
                    .translation(s.body_xy(extreme(), extreme()));
                let Ok(mut body) = builder
                    .skin(extreme())
                    .step_height(extreme())
                    .floor_snap_length(extreme())
                    .build(&mut s.world)
                else {
                    continue;
                };
                for _ in 0..4 {
                    body.velocity = s.body_xy(extreme(), extreme());
                    moves += u32::from(body.move_and_slide(&mut s.world, extreme()).is_ok());
                    assert!(
                        body.translation().is_finite()
                            && body.velocity.is_finite()
                            && body.get_real_velocity().is_finite()
                    );
                }
                body.remove(&mut s.world).unwrap();
            }
            assert!(moves > 500, "{moves}");
        }

        #[test]
        fn degenerate_triangles_do_no_harm() {
            each_of(FIGURES, |s, figure| {
                s.floor();
                let corners = [(1.0, 0.0), (2.0, 0.0), (3.0, 0.0), (2.0, 0.0)]
                    .map(|(x, y)| s.world_xy(x, y))
                    .to_vec();
                s.add(
                    ColliderBuilder::trimesh(corners, vec![[0, 1, 2], [1, 1, 1], [1, 3, 2]])
                        .unwrap(),
                );
                let mut body = s.spawn(figure, 0.0, 0.0);
                near_xy(s.hold(&mut body, 4.0, 60), xy(4.0, 0.0), 0.0001);
            });
        }

        #[test]
        fn a_degenerate_triangle_on_the_edge_of_a_stair_does_not_hide_the_tread() {
            each(|s| {
                s.floor();
                s.sheet(&[[1.0, 0.0], [1.0, 0.25], [9.0, 0.25]]);
                // A hair proud of the edge, so that it is what the body meets.
                s.sheet(&[[0.99999, 0.25]; 3]);
                let step = 0.3 * s.unit;
                let mut body = s.spawn_with(Figure::Capsule, 0.0, 0.0, |b| b.step_height(step));
                for speed in [[2.0; 60], [-2.0; 60]].concat() {
                    near(s.tick(&mut body, speed).x, speed * s.dt(), 0.0001);
                    near_xy(s.direction(body.get_floor_normal().unwrap()), xy(0.0, 1.0), 0.0001);
                }
            });
        }
    }
);
