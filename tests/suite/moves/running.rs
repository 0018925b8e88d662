//! The ready-made gait.

crate::common::in_spaces!(
    [dim2, dim3, planar],
    mod tests {
        use rapier_slide::{MotionMode, PlatformOnLeave};

        /// One tick, in which the player steers by `run`. Returns whether it jumped.
        fn play(s: &mut Stage, gait: &Locomotion, body: &mut Body, run: f32, jump: bool) -> bool {
            let dt = s.dt();
            let has_jumped = gait.drive(body, s.body_xy(run, 0.0) / s.unit, jump, dt).unwrap();
            body.move_and_slide(&mut s.world, dt).unwrap();
            s.world.step();
            has_jumped
        }

        fn standing(s: &mut Stage) -> (Locomotion, Body) {
            s.slab([-99.0, 9.0], [-1.0, 0.0]);
            let (gait, mut body) = (Locomotion::scaled(s.unit), s.spawn(Figure::Box, 0.0, 0.0));
            play(s, &gait, &mut body, 0.0, false);
            (gait, body)
        }

        #[test]
        fn a_jump_reaches_its_height_at_any_rate_and_with_any_up() {
            each_of(
                pairs(pairs([30, 50, 60, 144, 240], [0.1, 1.2, 4.0]), [0.0, 2.0]),
                |s, ((hertz, height), tilt)| {
                    s.set_rate(hertz);
                    let up = Vec2::from_angle(tilt).rotate(Vec2::Y);
                    s.add(
                        ColliderBuilder::ball(20.0 * s.unit)
                            .translation(s.world_xy(up.x, up.y) * -20.51),
                    );
                    let (mut gait, own_up) = (Locomotion::scaled(s.unit), s.body_xy(up.x, up.y));
                    gait.jump_height = height * s.unit;
                    let builder = s
                        .builder(s.capsule(0.5, 1.0), 0.0, -0.51)
                        .up_direction(own_up)
                        .gravity(own_up * -30.0);
                    let mut body = builder.build(&mut s.world).unwrap();
                    play(s, &gait, &mut body, 0.0, false);
                    let heights = (0..2 * hertz).map(|_| {
                        play(s, &gait, &mut body, 0.0, true);
                        s.at(&body).dot(up)
                    });
                    near(heights.fold(0.0, f32::max), height, 0.001 * height);
                    // The button is still down, which is no new press.
                    assert!(body.is_on_floor());
                },
            );
        }

        #[test]
        fn it_speeds_up_and_stops_as_told_on_the_floor_and_in_the_air() {
            each_of([30, 240], |s, hertz| {
                s.set_rate(hertz);
                let (mut gait, mut body) = standing(s);
                gait.floor_acceleration = 10.0 * s.unit;
                gait.air_acceleration = 2.0 * s.unit;
                for (run, jump, tenths, speed) in [
                    (-9.0, false, 3, -3.0),
                    (-9.0, false, 7, -5.0),
                    (-0.5, false, 5, -2.5),
                    (0.0, true, 5, -1.5 + 8.0 * s.dt()),
                ] {
                    (0..tenths * hertz / 10).for_each(|_| _ = play(s, &gait, &mut body, run, jump));
                    near(s.metres(body.velocity).x, speed, 1.0e-3);
                }
            });
        }

        #[test]
        fn an_early_release_shortens_the_jump() {
            each_of([60, 240], |s, hertz| {
                s.set_rate(hertz);
                let (mut gait, mut body) = standing(s);
                gait.jump_height = 1.25 * s.unit;
                let heights = (0..hertz).map(|tick| {
                    play(s, &gait, &mut body, 0.0, tick < hertz / 10);
                    s.feet(&body).y
                });
                // From 5 m/s: 0.45 m in a tenth of a second, then half of 4 m/s for 0.2 m more.
                near(heights.fold(0.0, f32::max), 0.65, 0.012);
            });
        }

        #[test]
        fn coyote_time_gives_one_late_jump() {
            each_of(
                pairs([60, 240], [(0.08, true), (0.12, false)]),
                |s, (hertz, (late, jumps))| {
                    s.set_rate(hertz);
                    let (gait, mut body) = standing(s);
                    while body.get_time_since_floor() < Some(late) {
                        play(s, &gait, &mut body, 1.0, false);
                    }
                    assert_eq!(play(s, &gait, &mut body, 1.0, true), jumps);
                    assert!(
                        !play(s, &gait, &mut body, 1.0, false)
                            && !play(s, &gait, &mut body, 1.0, true)
                    );
                },
            );
        }

        #[test]
        fn a_press_just_before_landing_is_kept() {
            each_of(pairs([60, 240], [(0.06, 1), (0.14, 0)]), |s, (hertz, (early, jumps))| {
                s.set_rate(hertz);
                s.floor();
                // A fall of 1.25 m takes half a second.
                let (gait, mut body) =
                    (Locomotion::scaled(s.unit), s.spawn(Figure::Box, 0.0, 1.25));
                let is_down = |tick: u32| tick as f32 / hertz as f32 >= 0.5 - early;
                assert_eq!(
                    (0..2 * hertz)
                        .filter(|&tick| play(s, &gait, &mut body, 0.0, is_down(tick)))
                        .count(),
                    jumps
                );
            });
        }

        #[test]
        fn gravity_stops_at_the_fastest_fall_and_a_dive_is_left_alone() {
            each(|s| {
                let (mut gait, mut body) =
                    (Locomotion::scaled(s.unit), s.spawn(Figure::Box, 0.0, 0.0));
                gait.max_fall_speed = 7.0 * s.unit;
                (0..60).for_each(|_| _ = play(s, &gait, &mut body, 0.0, false));
                near(s.metres(body.velocity).y, -7.0, 1.0e-5);
                s.jump(&mut body, -20.0);
                play(s, &gait, &mut body, 0.0, false);
                near(s.metres(body.velocity).y, -20.0, 1.0e-5);
            });
        }

        #[test]
        fn a_game_on_a_train_or_in_a_lift_plays_as_at_rest() {
            let ways =
                pairs([PlatformOnLeave::AddVelocity, PlatformOnLeave::KeepFrame], [false, true]);
            each_of(
                pairs(ways, [xy(30.0, 0.0), xy(-2.0, 6.0), xy(0.0, -12.0)]),
                |s, ((on_leave, keeps_momentum), velocity)| {
                    let [still, moving] = [Vec2::ZERO, velocity].map(|velocity| {
                        let s = &mut s.twin();
                        let deck = s.platform(KINEMATIC_TYPES[1], [-30.0, 30.0], [-1.0, 0.0]);
                        s.drive(deck, velocity.x, velocity.y);
                        let mut body = s.spawn_with(Figure::Capsule, 0.0, 0.0, |b| {
                            b.platform_on_leave(on_leave).floor_keeps_momentum(keeps_momentum)
                        });
                        let mut gait = Locomotion::scaled(s.unit);
                        gait.max_fall_speed = 4.0 * s.unit;
                        let path = (0..240).map(|tick| {
                            play(
                                s,
                                &gait,
                                &mut body,
                                [0.0, -1.0, 1.0, -0.4][tick / 25 % 4],
                                (5..20 + tick / 4).contains(&(tick % 80)),
                            );
                            s.at(&body) - s.place_of(deck)
                        });
                        path.collect::<Vec<_>>()
                    });
                    assert!(still.iter().any(|place| place.y > 2.1));
                    still
                        .into_iter()
                        .zip(moving)
                        .for_each(|(still, moving)| near_xy(moving, still, 3.0e-3));
                },
            );
        }

        #[test]
        fn with_momentum_a_jump_uphill_is_added_to_the_climb() {
            each(|s| {
                s.slope(30.0);
                let mut body =
                    s.spawn_with(Figure::Capsule, -20.0, -11.4, |b| b.floor_keeps_momentum(true));
                let mut gait = Locomotion::scaled(s.unit);
                gait.top_speed = 15.0 * s.unit;
                (0..60).for_each(|_| _ = play(s, &gait, &mut body, 1.0, false));
                let over_slope = |place: Vec2| place.y - place.x * 0.57735;
                let start = over_slope(s.at(&body));
                let heights = (0..40).map(|_| {
                    play(s, &gait, &mut body, 1.0, true);
                    over_slope(s.at(&body)) - start
                });
                near(heights.fold(0.0, f32::max), 1.2, 0.012);
            });
        }

        #[test]
        fn a_floating_body_steers_every_way_and_does_not_fall() {
            each(|s| {
                let mut body =
                    s.spawn_with(Figure::Box, 0.0, 0.0, |b| b.motion_mode(MotionMode::Floating));
                for _ in 0..30 {
                    assert_eq!(
                        Locomotion::scaled(s.unit).drive(
                            &mut body,
                            s.body_xy(3.0, 4.0),
                            true,
                            s.dt()
                        ),
                        Ok(false)
                    );
                }
                near_xy(s.metres(body.velocity), xy(3.0, 4.0), 1.0e-5);
            });
        }

        #[test]
        fn its_timers_roll_back_with_the_state() {
            each(|s| {
                let (gait, mut body) = standing(s);
                let is_down = |tick: u32| tick % 37 < 9 || tick.is_multiple_of(11);
                for start in 0..120 {
                    let saved = body.state();
                    #[cfg(feature = "serde-serialize")]
                    let (gait, saved): (Locomotion, State) =
                        postcard::from_bytes(&postcard::to_stdvec(&(gait, saved)).unwrap())
                            .unwrap();
                    let [first, second] = [(); 2].map(|()| {
                        (start..start + 12)
                            .for_each(|tick| _ = play(s, &gait, &mut body, -1.0, is_down(tick)));
                        let end = body.translation();
                        body.restore(&mut s.world, saved).unwrap();
                        end
                    });
                    assert_eq!(first, second);
                    play(s, &gait, &mut body, -1.0, is_down(start));
                }
            });
        }
    }
);
