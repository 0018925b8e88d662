//! Dashing, braking, grip, crouching and facing.

crate::common::in_spaces!(
    [dim2, dim3, planar],
    mod tests {

        #[test]
        fn a_dash_goes_its_whole_way_and_ends_at_a_run() {
            each_twist(|g| {
                g.floor();
                let mut body = g.spawn(Figure::Capsule, 0.0, 0.0);
                assert_eq!(g.gait.dash(&mut body, Coordinates::ZERO), Ok(false));
                assert_eq!(g.gait.dash(&mut body, g.vector(3.0, -1.0)), Ok(true));
                g.play(&mut body, -Vec2::X, false, 0.2);
                near_xy(g.feet(&body), xy(3.0, 0.0), 3.0e-3);
                assert!(g.activity(&body) == Activity::Dashing && body.is_on_floor());
                g.play(&mut body, Vec2::X, false, 0.2);
                near(g.feet(&body).x, 4.0, 3.0e-3);
                assert_eq!(
                    (g.activity(&body), g.gait.dash(&mut body, Coordinates::ZERO)),
                    (Activity::Running, Ok(false))
                );
                g.play(&mut body, Vec2::X, false, 0.1);
                assert_eq!(g.gait.dash(&mut body, Coordinates::ZERO), Ok(true));
                g.play(&mut body, Vec2::ZERO, false, 0.2);
                near(g.feet(&body).x, 7.5, 3.0e-3);
                g.play(&mut body, Vec2::ZERO, false, 0.2);
                assert_eq!(g.activity(&body), Activity::Idle);
            });
        }

        #[test]
        fn there_is_one_dash_to_a_flight_and_gravity_waits_for_it() {
            each_twist(|g| {
                g.floor();
                g.gait.dash_cooldown = 0.0;
                let mut body = g.spawn(Figure::Box, 0.0, 0.0);
                for _ in 0..2 {
                    g.play(&mut body, Vec2::ZERO, true, 0.5);
                    let start = g.feet(&body);
                    assert_eq!(g.gait.dash(&mut body, g.vector(-4.0, 3.0)), Ok(true));
                    g.play(&mut body, Vec2::ZERO, false, 0.2);
                    near_xy(g.feet(&body) - start, xy(-2.4, 1.8), 3.0e-3);
                    g.play(&mut body, Vec2::ZERO, false, 0.1);
                    assert_eq!(g.gait.dash(&mut body, g.vector(1.0, 0.0)), Ok(false));
                    g.land(&mut body, Vec2::ZERO, false);
                }
            });
        }

        #[test]
        fn a_launch_ends_a_dash() {
            each_twist(|g| {
                g.floor();
                let mut body = g.spawn(Figure::Box, 0.0, 0.0);
                g.gait.dash(&mut body, g.vector(1.0, 0.0)).unwrap();
                g.play(&mut body, Vec2::ZERO, false, 0.1);
                body.launch(g.vector(-2.0, 5.0)).unwrap();
                g.play(&mut body, Vec2::ZERO, false, 0.5);
                near_xy(g.feet(&body), xy(0.5, 1.25), 3.0e-3);
            });
        }

        #[test]
        fn braking_and_grip_each_have_their_say() {
            each_twist(|g| {
                let ice = g.slab([-60.0, -5.0], [-1.0, 0.0]);
                g.slab([-5.0, 60.0], [-1.0, 0.0]);
                g.surfaces.set_grip(ice, 0.1).unwrap();
                (g.gait.floor_acceleration, g.gait.floor_braking) =
                    (20.0 * g.s.unit, Some(5.0 * g.s.unit));
                g.gait.air_braking = Some(0.0);
                for (x, grip) in [(0.0, 1.0), (-30.0, 0.1)] {
                    let mut body = g.spawn(Figure::Box, x, 0.0);
                    assert_eq!(body.get_floor_grip(), grip);
                    for (wish, jump, speed) in [
                        (1.0, false, 4.0),
                        (0.0, false, 3.0),
                        (0.001, false, 2.0),
                        (-1.0, false, -2.0),
                    ] {
                        g.play(&mut body, Vec2::X * wish, jump, 0.2);
                        near(g.velocity(&body).x, speed * grip, 1.0e-3);
                    }
                    g.tick(&mut body, Vec2::ZERO, true);
                    let speed = g.velocity(&body).x;
                    g.play(&mut body, Vec2::ZERO, true, 0.3);
                    near(g.velocity(&body).x, speed, 1.0e-3);
                    g.play(&mut body, Vec2::X, true, 0.3);
                    near(g.velocity(&body).x, speed + 3.0, 1.0e-3);
                }
            });
        }

        #[test]
        fn it_crouches_through_a_tunnel_and_stands_up_after_it() {
            each_twist(|g| {
                g.floor();
                g.slab([1.0, 3.0], [1.1, 2.0]);
                let shapes = [g.s.shape(Figure::Capsule), g.s.capsule(0.3, 1.0)];
                let mut body = g.spawn(Figure::Capsule, 0.0, 0.0);
                let standing = body.state();
                loop {
                    let is_down = g.feet(&body).x < 2.0;
                    if !g.gait.crouch(&mut body, &mut g.s.world, &shapes, is_down).unwrap() {
                        break;
                    }
                    g.tick(&mut body, Vec2::X, false);
                    assert!(g.velocity(&body).x < 2.501 && g.feet(&body).y.abs() < 2.0e-3);
                }
                near(g.feet(&body).x, 3.3 + 1.25 * g.dt(), 1.25 * g.dt() + 0.003);

                // A rollback brings back the shape too.
                g.gait.crouch(&mut body, &mut g.s.world, &shapes, true).unwrap();
                for (state, height) in [(standing, 1.8), (body.state(), 1.0)] {
                    body.restore(&mut g.s.world, state).unwrap();
                    near(
                        body.get_height(&g.s.world.query_pipeline()).unwrap() / g.s.unit,
                        height,
                        1.0e-4,
                    );
                    assert_eq!(g.gait.is_crouching(&body), height == 1.0);
                }
            });
        }

        #[test]
        fn it_turns_to_face_its_wish() {
            each_twist(|g| {
                g.floor();
                g.gait.turn_speed = Some(2.5);
                let facing =
                    |g: &Game, body: &Body| g.metres(g.gait.get_facing(body).unwrap()) * g.s.unit;
                let mut body = g.spawn(Figure::Box, 0.0, 0.0);
                assert_eq!(g.gait.get_facing(&body), None);
                g.tick(&mut body, xy(0.2, 1.0), false);
                near_xy(facing(g, &body), Vec2::X, 1.0e-5);
                // With no depth there is no way round.
                g.play(&mut body, -Vec2::X, false, 0.4);
                near(
                    facing(g, &body).x,
                    if Coordinates::AXES.len() == 3 { 1.0_f32.cos() } else { -1.0 },
                    1.0e-4,
                );

                body.set_motion_mode(rapier_slide::MotionMode::Floating).unwrap();
                g.gait.set_facing(&mut body, g.vector(1.0, 0.0)).unwrap();
                g.play(&mut body, Vec2::Y, false, 0.4);
                near_xy(facing(g, &body), Vec2::from_angle(1.0), 1.0e-4);
                g.play(&mut body, Vec2::Y, false, 0.4);
                near_xy(facing(g, &body), Vec2::Y, 1.0e-5);
            });
        }

        #[test]
        fn it_slides_on_a_slope_that_is_too_steep() {
            each_twist(|g| {
                g.floor();
                g.add(g.s.solid_collider(&[[0.0, 0.0], [4.0, 8.0], [4.0, 0.0]]));
                let mut body = g.spawn(Figure::Capsule, -1.0, 0.0);
                g.gait.jump(&mut body, 6.0 * g.s.unit).unwrap();
                g.play(&mut body, Vec2::X, false, 1.4);
                assert_eq!(g.activity(&body), Activity::Sliding);
            });
        }
    }
);

#[test]
fn facing_turns_with_a_turntable() {
    use crate::common::dim3::*;
    each(|s| {
        let table = s.platform(KINEMATIC_TYPES[1], [-5.0, 5.0], [-1.0, 0.0]);
        s.spin(table, Vector::Y);
        let (gait, mut body, dt) =
            (Locomotion::default(), s.spawn(Figure::Capsule, 1.0, 0.0), s.dt());
        gait.set_facing(&mut body, Vector::Z).unwrap();
        for _ in 0..61 {
            gait.drive(&mut body, Vector::ZERO, false, dt).unwrap();
            body.move_and_slide(&mut s.world, dt).unwrap();
            s.world.step();
        }
        let expected = Vector::new(1.0_f32.sin(), 0.0, 1.0_f32.cos());
        assert!(gait.get_facing(&body).unwrap().distance(expected) < 1.0e-3);
    });
}
