//! Jumps of every kind, and what must not spoil them. Gravity is 10 m/s², and a jump is 1.2 m high.

crate::common::in_spaces!(
    [dim2, dim3, planar],
    mod tests {

        #[test]
        fn the_defaults_follow_the_worlds_unit_and_given_values_do_not() {
            each_twist(|g| {
                g.floor();
                let mut body = g.spawn(Figure::Box, 0.0, 0.0);
                near(g.play(&mut body, Vec2::X, true, 1.2), 1.2, 0.003);
                near(g.velocity(&body).x, 5.0, 1.0e-3);
                g.gait.jump_height = 0.5 * g.s.unit;
                g.tick(&mut body, Vec2::X, false);
                near(g.play(&mut body, Vec2::X, true, 0.5), 0.5, 0.003);
            });
        }

        #[test]
        fn a_wall_takes_the_speed_that_it_stops() {
            each_twist(|g| {
                g.floor();
                g.slab([2.0, 3.0], [0.0, 9.0]);
                let mut body = g.spawn(Figure::Capsule, 0.0, 0.0);
                g.play(&mut body, Vec2::X, false, 1.0);
                assert!(g.tick(&mut body, Vec2::X, true) && g.velocity(&body).x.abs() < 1.0e-3);
                g.play(&mut body, -Vec2::X, true, 0.3);
                near(g.velocity(&body).x, -3.0, 2.0e-3);
            });
        }

        #[test]
        fn neither_a_tap_nor_a_release_lowers_a_spring() {
            each_twist(|g| {
                g.floor();
                g.gait.air_jumps = 1;
                for (is_launch, is_jumping) in pairs([false, true], [false, true]) {
                    let mut body = g.spawn(Figure::Box, 0.0, 0.0);
                    g.play(&mut body, Vec2::ZERO, is_jumping, 0.1);
                    let start = g.feet(&body).y;
                    if is_launch {
                        body.launch(g.vector(0.0, 10.0)).unwrap();
                    } else {
                        body.velocity = g.vector(0.0, 10.0);
                    }
                    for jump in [false, true, false] {
                        assert!(!g.tick(&mut body, Vec2::ZERO, jump));
                    }
                    // A velocity that is simply set loses half a tick's rise to the order of gravity and move.
                    let expected = if is_launch { 5.0 } else { 5.0 - 5.0 * g.dt() };
                    near(g.play(&mut body, Vec2::ZERO, false, 1.1) - start, expected, 0.01);
                }
            });
        }

        #[test]
        fn a_tap_takes_no_more_from_a_weak_spring_than_it_gave() {
            each_twist(|g| {
                g.floor();
                let mut body = g.spawn(Figure::Box, 0.0, 0.0);
                body.velocity = g.vector(0.0, 4.0);
                assert!(g.tick(&mut body, Vec2::ZERO, true));
                g.tick(&mut body, Vec2::ZERO, false);
                near(g.velocity(&body).y, 4.0 - 20.0 * g.dt(), 1.0e-3);
            });
        }

        #[test]
        fn a_jump_up_a_slope_clears_it_as_it_does_a_level_floor_and_keeps_its_pace() {
            each_twist(|g| {
                // It rises by 3 in 4, so 8 m/s becomes 8 · 0.8² across, or 8 · 0.8 at a constant speed.
                g.add(g.s.solid_collider(&[[-8.0, -6.0], [40.0, 30.0], [40.0, -6.0]]));
                g.gait.top_speed = 8.0 * g.s.unit;
                for (is_constant, pace) in [(false, 5.12), (true, 6.4)] {
                    let mut body = g.spawn(Figure::Box, 0.0, 0.1875);
                    body.set_floor_constant_speed(is_constant).unwrap();
                    g.play(&mut body, Vec2::X, false, 0.5);
                    let over_slope = |feet: Vec2| feet.y - 0.75 * feet.x;
                    let start = g.feet(&body);
                    g.play(&mut body, Vec2::X, true, 0.5);
                    near(g.feet(&body).x - start.x, pace / 2.0, 0.01);
                    near(over_slope(g.feet(&body)) - over_slope(start), 1.2, 0.01);
                }
            });
        }

        #[test]
        fn down_and_jump_drops_through_a_one_way_and_jumps_off_a_solid_floor() {
            each_twist(|g| {
                g.floor();
                g.add(one_way(g.s.slab_collider([-5.0, 5.0], [2.9, 3.0])));
                g.gait.air_jumps = 1;
                for game_drops in [None, Some(0), Some(1)] {
                    let mut body = g.spawn(Figure::Box, 0.0, 3.0);
                    if let Some(ticks_early) = game_drops {
                        body.drop_through();
                        (0..ticks_early).for_each(|_| _ = g.tick(&mut body, Vec2::ZERO, false));
                    }
                    let wish = if game_drops.is_some() { Vec2::ZERO } else { -Vec2::Y };
                    assert!(g.play(&mut body, wish, true, 1.0) < 3.0);
                    near(g.feet(&body).y, 0.0, 2.0e-3);
                    g.tick(&mut body, wish, false);
                    body.drop_through();
                    assert!(g.tick(&mut body, wish, true));
                }
            });
        }

        #[test]
        fn a_press_runs_out_while_drive_is_skipped() {
            each_twist(|g| {
                g.floor();
                for (seconds, jumps) in [(0.034, true), (0.3, false)] {
                    let mut body = g.spawn(Figure::Box, 0.0, 0.0);
                    body.launch(g.vector(0.0, 1.0)).unwrap();
                    g.tick(&mut body, Vec2::ZERO, true);
                    for _ in 0..(seconds / g.dt()) as u32 {
                        body.velocity = g.vector(0.0, -3.0);
                        let dt = g.dt();
                        body.move_and_slide(&mut g.s.world, dt).unwrap();
                        g.s.world.step();
                    }
                    assert!(body.is_on_floor());
                    assert_eq!(g.tick(&mut body, Vec2::ZERO, false), jumps);
                }
            });
        }

        #[test]
        fn air_jumps_are_counted_and_come_back_on_landing() {
            each_twist(|g| {
                g.floor();
                g.gait.air_jumps = 2;
                let mut body = g.spawn(Figure::Capsule, 0.0, 0.0);
                for _ in 0..2 {
                    for jumps in [true, true, true, false] {
                        let start = g.feet(&body).y;
                        let rise = g.play(&mut body, Vec2::ZERO, true, 0.5) - start;
                        assert!(
                            if jumps { (rise - 1.2).abs() < 0.003 } else { rise < 0.0 },
                            "{rise}"
                        );
                        g.tick(&mut body, Vec2::ZERO, false);
                    }
                    g.land(&mut body, Vec2::ZERO, false);
                }
            });
        }

        #[test]
        fn the_game_can_trigger_a_jump_of_any_height_that_a_release_shortens() {
            each_twist(|g| {
                g.floor();
                let mut body = g.spawn(Figure::Box, 0.0, 0.0);
                g.gait.jump(&mut body, 3.2 * g.s.unit).unwrap();
                assert!(g.tick(&mut body, Vec2::ZERO, false));
                near(g.play(&mut body, Vec2::ZERO, false, 1.0), 3.2, 0.003);
                // From 8 m/s in mid-air: 1.4 m in a fifth of a second, and then half of 6 m/s for 0.45 m more.
                let start = g.feet(&body).y;
                g.gait.jump(&mut body, 3.2 * g.s.unit).unwrap();
                g.play(&mut body, Vec2::ZERO, true, 0.2);
                near(g.play(&mut body, Vec2::ZERO, false, 0.5) - start, 1.85, 0.03);
            });
        }

        #[test]
        fn heavier_gravity_shortens_only_the_way_down() {
            each_twist(|g| {
                g.floor();
                (g.gait.fall_gravity_scale, g.gait.jump_height) = (4.0, 5.0 * g.s.unit);
                let mut body = g.spawn(Figure::Box, 0.0, 0.0);
                near(g.play(&mut body, Vec2::ZERO, true, 1.0), 5.0, 0.005);
                assert_eq!(g.activity(&body), Activity::Rising);
                g.play(&mut body, Vec2::ZERO, true, 0.1);
                assert_eq!(g.activity(&body), Activity::Falling);
                // 5 m at 40 m/s² take half a second.
                near(g.land(&mut body, Vec2::ZERO, true) + 0.1, 0.5, 1.1 * g.dt());
            });
        }

        #[test]
        fn it_slides_down_a_wall_only_while_it_is_steered_into_that() {
            each_twist(|g| {
                g.floor();
                g.slab([1.0, 2.0], [0.0, 30.0]);
                (g.gait.wall_slide_speed, g.gait.jump_height) =
                    (Some(1.5 * g.s.unit), 5.0 * g.s.unit);
                for figure in FIGURES {
                    let mut body = g.spawn(figure, 0.0, 0.0);
                    g.play(&mut body, Vec2::X, true, 1.3);
                    let start = g.feet(&body).y;
                    for _ in 0..g.twist.hertz {
                        g.tick(&mut body, Vec2::X, true);
                        assert_eq!(g.activity(&body), Activity::Sliding);
                    }
                    near(start - g.feet(&body).y, 1.5, 3.0e-3);
                    g.play(&mut body, Vec2::ZERO, true, 0.2);
                    near(g.velocity(&body).y, -3.5, 3.0e-3);
                }
            });
        }

        #[test]
        fn a_wall_jump_goes_up_and_away_even_just_after_letting_go() {
            each_twist(|g| {
                g.floor();
                g.slab([1.0, 2.0], [0.0, 30.0]);
                (g.gait.wall_jump_time, g.gait.air_acceleration) = (0.2, 100.0 * g.s.unit);
                for (speed, away_for, jumps) in [
                    (None, 0.0, false),
                    (Some(4.0), 0.0, true),
                    (Some(4.0), 0.067, true),
                    (Some(4.0), 0.2, false),
                ] {
                    g.gait.wall_jump_speed = speed.map(|speed| speed * g.s.unit);
                    let mut body = g.spawn(Figure::Box, 0.0, 0.0);
                    g.play(&mut body, Vec2::X, true, 0.5);
                    g.tick(&mut body, Vec2::X, false);
                    g.play(&mut body, -Vec2::X, false, away_for);
                    let start = g.feet(&body);
                    assert_eq!(g.tick(&mut body, Vec2::X, true), jumps);
                    if jumps {
                        g.play(&mut body, Vec2::X, true, 0.2 - g.dt());
                        near(start.x - g.feet(&body).x, 0.8, 3.0e-3);
                        near(g.play(&mut body, Vec2::ZERO, true, 0.4) - start.y, 1.2, 3.0e-3);
                    }
                }
            });
        }
    }
);
