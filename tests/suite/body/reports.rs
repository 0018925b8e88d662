//! Faults that users of other controllers reported, each as a small scene.

use crate::common::in_spaces;

in_spaces!(
    [dim2, dim3],
    mod cast_precision {
        #[test]
        fn a_sweep_stops_as_exactly_on_a_huge_floor_as_on_a_small_one() {
            for half in [5.0, 50.0, 500.0] {
                let mut s = Stage::new(1.0, 1.0);
                s.add(
                    ColliderBuilder::new(cuboid(xy(half, half), half))
                        .translation(Vector::Y * -half),
                );
                s.world.step();
                let exact = ExactDispatcher::default();
                let queries = QueryPipeline { dispatcher: &exact, ..s.world.query_pipeline() };
                for place in 0..200 {
                    let start = Pose::from_translation(
                        s.world_xy(half * (place as f32 / 111.0 - 0.9), 1.5),
                    );
                    let (_, hit) = queries
                        .cast_shape(&start, -Vector::Y, &Ball::new(0.5166), Default::default())
                        .unwrap();
                    near(hit.time_of_impact, 0.9834, 0.0002);
                }
            }
        }

        #[test]
        fn no_float_value_makes_a_sweep_miss() {
            let mut s = Stage::new(1.0, 1.0);
            s.add(ColliderBuilder::segment(s.world_xy(1.0, 1.0), s.world_xy(124.0, 1.0)));
            s.world.step();
            let exact = ExactDispatcher::default();
            let queries = QueryPipeline { dispatcher: &exact, ..s.world.query_pipeline() };
            for ulps in -100..=100 {
                let x = f32::from_bits(15.689465_f32.to_bits().wrapping_add_signed(ulps));
                let (start, velocity) = (
                    Pose::from_translation(s.world_xy(x, 54.00709)),
                    s.world_xy(0.0081385, -0.999966),
                );
                near(
                    queries
                        .cast_shape(&start, velocity, &*s.block(4.0, 4.0), Default::default())
                        .unwrap()
                        .1
                        .time_of_impact,
                    51.009,
                    0.001,
                );
            }
        }

        #[test]
        fn no_gravity_makes_a_character_bob() {
            each_of([30.0, 3000.0], |s, gravity| {
                s.set_rate(30);
                s.world.gravity = s.world_xy(0.0, -gravity);
                s.slab([-15.0, 15.0], [-1.0, 0.0]);
                let mut body =
                    s.builder(s.capsule(0.35, 2.9), -9.0, 0.0).build(&mut s.world).unwrap();
                for tick in 0..600 {
                    let speed = if tick / 60 % 2 == 0 { 9.0 } else { -9.0 };
                    near(s.tick(&mut body, speed).x, speed / 30.0, 0.001);
                    near(s.feet(&body).y, 0.0, 0.0005);
                    assert!(body.is_on_floor());
                }
            });
        }

        #[test]
        fn a_large_downward_request_never_sinks_in() {
            for (top, half) in [0.0, 100.0, 1000.0]
                .into_iter()
                .flat_map(|top| [50.0, 500.0, 5000.0].map(|half| (top, half)))
            {
                let mut s = Stage::new(1.0, 1.0);
                s.add(
                    ColliderBuilder::new(cuboid(xy(half, 10.0), half))
                        .translation(Vector::Y * (top - 10.0)),
                );
                let mut body = s
                    .builder(s.capsule(18.0, 128.0), 0.0, top + 1.0 - SKIN)
                    .skin(1.0)
                    .build(&mut s.world)
                    .unwrap();
                near(s.fly(&mut body, 0.0, -32.0 * 60.0, 120).y, 0.0, 0.001);
            }
        }
    }
);

in_spaces!(
    [dim2, dim3, planar],
    mod walls_slopes_and_steps {
        use rapier_slide::MotionMode;

        #[test]
        fn pushing_into_a_wall_does_not_slow_a_fall() {
            each_of(FIGURES, |s, figure| {
                s.slab([0.5, 1.0], [-10.0, 10.0]);
                let mut body = s.spawn(figure, 0.0, 0.0);
                near(s.fly(&mut body, 3.0, -2.0, 60).y, -2.0, 0.005);
            });
        }

        #[test]
        fn a_top_down_body_rests_in_a_wedge() {
            // The box's leading corners are 8 from the bisector, and 8 ahead of its centre.
            for (shape, rest) in [
                (SharedShape::ball(8.0), 16.16),
                (SharedShape::capsule_x(4.0, 8.0), 20.16),
                (cuboid(xy(8.0, 8.0), 8.0), 8.0 + 8.0 * 3.0_f32.sqrt() + 0.16),
            ] {
                for flip in [1.0, -1.0] {
                    let mut s = Stage::new(1.0, flip);
                    let spread = 100.0 * 30.0_f32.to_radians().tan();
                    s.sheet(&[[-100.0, spread], [0.0, 0.0], [-100.0, -spread]]);
                    let builder =
                        Body::builder(shape.clone()).translation(s.body_xy(-60.0, 0.0)).skin(0.08);
                    let mut body =
                        builder.motion_mode(MotionMode::Floating).build(&mut s.world).unwrap();
                    s.fly(&mut body, 80.0, 0.0, 60);
                    near_xy(s.at(&body), xy(-rest, 0.0), 0.05);
                    assert!((0..60).all(|_| s.fly(&mut body, 80.0, 0.0, 1).length() < 0.001));
                }
            }
        }

        #[test]
        fn joins_between_tiles_are_not_walls() {
            each_of(FIGURES, |s, figure| {
                (0..100).for_each(|x| _ = s.slab([x as f32, x as f32 + 1.0], [-1.0, 0.0]));
                for (speed, offset) in [0.5, 3.0, 12.0]
                    .into_iter()
                    .flat_map(|speed| (0..50).map(move |offset| (speed, offset)))
                {
                    let mut body = s.spawn(figure, 1.0 + offset as f32 / 50.0, 0.0);
                    for _ in 0..120 {
                        s.stride(&mut body, speed);
                        assert!(body.is_on_floor_only());
                    }
                    near(s.at(&body).x - 1.0 - offset as f32 / 50.0, speed * 2.0, speed * 0.002);
                    body.remove(&mut s.world).unwrap();
                }
            });
        }

        #[test]
        fn level_input_does_not_climb_a_steep_slope() {
            each_of(
                [
                    (Figure::Capsule, 0.0),
                    (Figure::Box, 0.0),
                    (Figure::Capsule, 0.06),
                    (Figure::Box, 0.06),
                ],
                |s, (figure, rise)| {
                    s.floor();
                    s.slope(60.0);
                    let mut body = s.spawn(figure, -1.0, 0.0);
                    assert!(s.fly(&mut body, 4.0, rise, 180).y <= rise * 3.0 + 0.001);
                },
            );
        }

        #[test]
        fn slope_speed_is_godots_unless_it_is_kept_constant() {
            let cos = 30.0_f32.to_radians().cos();
            each_of(
                [
                    (true, 4.0, 4.0),
                    (true, -4.0, 4.0),
                    (false, 4.0, 4.0 * cos),
                    (false, -4.0, 4.0 / cos),
                ],
                |s, (constant, speed, along)| {
                    s.slope(30.0);
                    let mut body = s.spawn_with(Figure::Capsule, 0.0, 0.1, |b| {
                        b.floor_constant_speed(constant)
                    });
                    s.hold(&mut body, 0.0, 30);
                    near(s.hold(&mut body, speed, 60).length(), along, 0.002);
                },
            );
        }

        #[test]
        fn an_idle_character_does_not_creep_down_a_slope() {
            each_of(FIGURES, |s, figure| {
                s.slope(30.0);
                let mut body = s.spawn(figure, 0.0, 0.2);
                near(s.hold(&mut body, 0.0, 30).x, 0.0, 0.0001);
                near(s.hold(&mut body, 0.0, 600).length(), 0.0, 0.0001);
            });
        }

        #[test]
        fn a_crest_does_not_launch_the_body() {
            each_of(FIGURES, |s, figure| {
                let top = 4.0 * 30.0_f32.to_radians().tan();
                s.sheet(&[[-5.0, 0.0], [0.0, 0.0], [4.0, top], [30.0, top]]);
                let snap = 0.2 * s.unit;
                let mut body = s.spawn_with(figure, -1.0, 0.0, |b| b.floor_snap_length(snap));
                for _ in 0..90 {
                    s.tick(&mut body, 8.0);
                    assert!(
                        body.is_on_floor()
                            && body.velocity.y == 0.0
                            && s.feet(&body).y <= top + 0.001
                    );
                }
                near(s.feet(&body).y, top, 0.001);
            });
        }

        #[test]
        fn a_low_step_is_climbed_with_no_upward_speed_and_a_high_one_is_not() {
            each_of(
                [
                    (Figure::Box, 0.2, 0.2),
                    (Figure::Box, 0.4, 0.0),
                    (Figure::Capsule, 0.2, 0.2),
                    (Figure::Capsule, 0.4, 0.0),
                ],
                |s, (figure, step, rise)| {
                    s.floor();
                    s.slab([1.0, 9.0], [0.0, step]);
                    let limit = 0.3 * s.unit;
                    let mut body = s.spawn_with(figure, 0.0, 0.0, |b| b.step_height(limit));
                    for _ in 0..90 {
                        s.tick(&mut body, 2.0);
                        assert_eq!(body.velocity.y, 0.0);
                    }
                    near(s.feet(&body).y, rise, 0.0005);
                },
            );
        }

        #[test]
        fn stepping_does_not_ratchet_up_a_steep_ramp() {
            each_of([(Some(50.0), 0.0), (Some(55.0), 0.0), (None, 0.6)], |s, (ramp, gain)| {
                s.floor();
                match ramp {
                    Some(degrees) => _ = s.slope(degrees),
                    None => (0..4).for_each(|i| {
                        _ = s.slab([0.3 * i as f32, 20.0], [0.0, 0.15 * (i + 1) as f32])
                    }),
                }
                for figure in FIGURES {
                    let limit = 0.35 * s.unit;
                    let mut body = s.spawn_with(figure, -1.0, 0.0, |b| {
                        b.step_height(limit).floor_max_angle(46.0_f32.to_radians())
                    });
                    near(s.hold(&mut body, 3.0, 180).y, gain, 0.002);
                }
            });
        }

        #[test]
        fn a_steep_face_is_never_a_floor() {
            each_of([90.0_f32, 89.0, 60.0], |s, degrees| {
                let run = 10.0 / degrees.to_radians().tan();
                s.sheet(&[[-run, -10.0], [-run / 10.0, -1.0], [0.0, 0.0], [run, 10.0]]);
                for figure in FIGURES {
                    let mut body = s.spawn(figure, -0.5, 0.0);
                    s.fly(&mut body, 4.0, 0.0, 10);
                    for _ in 0..30 {
                        assert!(s.tick(&mut body, 4.0).y < 0.0 && body.is_on_wall_only());
                    }
                }
            });
        }

        #[test]
        fn a_slow_push_into_a_corner_is_on_both_floor_and_wall() {
            for flip in [1.0, -1.0] {
                let mut s = Stage::new(1.0, flip);
                s.floor();
                s.slab([33.0, 50.0], [0.0, 100.0]);
                let mut body =
                    s.builder(cuboid(xy(32.0, 32.0), 1.0), 0.0, 1.0).build(&mut s.world).unwrap();
                let dt = s.dt();
                body.set_wall_cancels_velocity(true).unwrap();
                for tick in 0..180 {
                    body.velocity += s.body_xy(1.0, -1.0);
                    body.move_and_slide(&mut s.world, dt).unwrap();
                    assert!(tick < 60 || body.is_on_floor() && body.is_on_wall());
                }
            }
        }

        #[test]
        fn going_downhill_there_is_a_floor_to_inspect() {
            each_of(FIGURES, |s, figure| {
                let slope = s.slope(10.0);
                let mut body = s.spawn(figure, 0.0, 0.1);
                s.hold(&mut body, 0.0, 30);
                for _ in 0..120 {
                    s.tick(&mut body, -4.0);
                    assert_eq!(body.get_floor_collider(), Some(slope));
                    near(body.get_floor_angle().unwrap().to_degrees(), 10.0, 0.01);
                }
            });
        }

        #[test]
        fn a_moving_wall_pushes_a_character_that_stands_still() {
            each_of(KINEMATIC_TYPES, |s, kind| {
                s.floor();
                let wall = s.platform(kind, [-2.0, -0.8], [0.1, 3.0]);
                let mut body = s.spawn(Figure::Capsule, 0.0, 0.0);
                for _ in 0..120 {
                    s.drive(wall, 1.0, 0.0);
                    s.fly(&mut body, 0.0, 0.0, 1);
                    assert!(s.at(&body).x - s.place_of(wall).x >= -0.5 + 0.99 * SKIN);
                }
                near(s.at(&body).x, 1.51, 0.001);
            });
        }

        #[test]
        fn a_squeezed_body_is_on_both_floor_and_ceiling() {
            each_of([60, 480], |s, hertz| {
                s.set_rate(hertz);
                s.floor();
                let press =
                    s.platform(RigidBodyType::KinematicVelocityBased, [-2.0, 2.0], [1.51, 2.0]);
                let mut body = s.spawn(Figure::Box, 0.0, 0.0);
                for _ in 0..hertz * 7 / 5 {
                    s.drive(press, 0.0, -1.0);
                    s.tick(&mut body, 0.0);
                    near_xy(s.feet(&body), xy(0.0, 0.0), 0.0001);
                    assert!(
                        body.is_on_floor()
                            && (body.is_on_ceiling() || s.place_of(press).y > -0.495)
                    );
                }
            });
        }
    }
);

mod only_in_3d {
    use crate::common::{dim3::*, *};

    fn walk(s: &mut Stage, body: &mut Body, velocity: Vector) -> Vector {
        let dt = s.dt();
        body.velocity = velocity + Vector::Y * (body.velocity.y - GRAVITY * dt);
        body.move_and_slide(&mut s.world, dt).unwrap();
        s.world.step();
        body.get_position_delta()
    }

    #[test]
    fn a_slide_along_a_wall_never_locks() {
        for tilt in [0.0_f32, 0.01, -0.01] {
            let mut s = Stage::new(1.0, 1.0);
            s.floor();
            s.add(
                ColliderBuilder::cuboid(50.0, 3.0, 0.5)
                    .translation(Vector::Z * 0.81)
                    .rotation(Vector::X * tilt.to_radians()),
            );
            let mut body = s.spawn(Figure::Capsule, 0.0, 0.0);
            for _ in 0..300 {
                near(
                    walk(&mut s, &mut body, Vector::new(1.0, 0.0, 1.0) * 8.0_f32.sqrt()).x,
                    14.142 / 300.0,
                    0.0001,
                );
            }
        }
    }

    #[test]
    fn crossing_a_ramp_keeps_the_heading() {
        for sign in [1.0, -1.0] {
            let mut s = Stage::new(1.0, 1.0);
            s.slope(30.0);
            let mut body = s.spawn(Figure::Capsule, 0.0, 0.1);
            s.hold(&mut body, 0.0, 30);
            let went: Vector = (0..120)
                .map(|_| walk(&mut s, &mut body, Vector::new(sign, 0.0, 1.0) * 8.0_f32.sqrt()))
                .sum();
            near(went.z.atan2(went.x * sign).to_degrees(), 45.0, 0.01);
        }
    }

    #[test]
    fn hugging_a_tapering_ledge_steps_up_where_it_is_low_enough() {
        for (hertz, figure) in
            [30, 60, 240].into_iter().flat_map(|hertz| FIGURES.map(|figure| (hertz, figure)))
        {
            let mut s = Stage::new(1.0, 1.0);
            s.set_rate(hertz);
            s.floor();
            let ledge = s.solid_collider(&[[0.0, 0.0], [0.0, 0.5], [4.0, 0.1], [4.0, 0.0]]);
            s.add(ledge.translation(Vector::Z * (10.0 + figure.half_width() + SKIN)));
            let mut body = s.spawn_with(figure, 0.5, 0.0, |b| b.step_height(0.3));
            let (sin, cos) = 10.0_f32.to_radians().sin_cos();
            while body.translation().z < 0.03 {
                walk(&mut s, &mut body, Vector::new(cos, 0.0, sin) * 0.5);
                assert!(body.is_on_floor() && s.at(&body).x < 3.0, "{hertz} Hz, {figure:?}");
            }
            // A box must clear the ledge with its trailing edge too.
            let trailing =
                s.at(&body).x - 0.03 * cos / sin - if figure == Figure::Box { 0.25 } else { 0.0 };
            near(0.5 - 0.1 * trailing, 0.28, 0.025);
        }
    }

    #[test]
    fn a_wall_takes_only_the_blocked_part_of_the_velocity() {
        let mut s = Stage::new(1.0, 1.0);
        s.floor();
        s.slab([0.33, 2.0], [0.0, 3.0]);
        let mut body = s.spawn_with(Figure::Capsule, 0.0, 0.0, |b| b.wall_cancels_velocity(true));
        walk(&mut s, &mut body, Vector::new(3.0, 0.0, 4.0));
        near(body.velocity.distance(Vector::Z * 4.0), 0.0, 0.001);
    }

    #[test]
    fn the_join_of_two_steep_faces_is_no_floor() {
        for degrees in [90.0_f32, 89.0, 60.0] {
            let mut s = Stage::new(1.0, 1.0);
            let (sin, cos) = degrees.to_radians().sin_cos();
            for normal in [Vector::new(-sin, cos, 0.0), Vector::new(0.0, cos, -sin)] {
                s.add(ColliderBuilder::new(SharedShape::halfspace(normal)));
            }
            let mut body = s.spawn_with(Figure::Capsule, 0.0, 0.0, |b| b.step_height(0.3));
            for _ in 0..30 {
                walk(&mut s, &mut body, Vector::new(3.0, 0.0, 3.0));
                assert!(body.is_on_wall_only());
            }
        }
    }
}
