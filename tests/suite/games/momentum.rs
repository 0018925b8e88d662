//! A velocity that follows the floor.

crate::common::in_spaces!(
    [dim2, dim3, planar],
    mod tests {
        fn runner(s: &mut Stage, shape: SharedShape, x: f32, y: f32, speed: f32) -> Body {
            let mut body =
                s.builder(shape, x, y).floor_keeps_momentum(true).build(&mut s.world).unwrap();
            assert!(body.apply_floor_snap(&mut s.world).unwrap());
            body.velocity = s.body_xy(speed, 0.0);
            body
        }

        fn shapes(s: &Stage) -> [SharedShape; 4] {
            let diamond =
                [xy(0.3, 0.0), xy(0.0, 0.6), xy(-0.3, 0.0), xy(0.0, -0.6)].map(|tip| tip * s.unit);
            [
                s.shape(Figure::Capsule),
                s.shape(Figure::Box),
                s.capsule(0.5, 1.0),
                prism(&diamond, 0.3 * s.unit),
            ]
        }

        #[test]
        fn a_run_up_a_ramp_leaves_its_lip_on_the_ballistic_arc() {
            each_of(
                pairs(pairs(0..4, [30, 60, 240]), [false, true]),
                |s, ((shape, hertz), has_deck)| {
                    s.set_rate(hertz);
                    s.floor();
                    s.solid(&[[0.0, 0.0], [5.196, 3.0], [5.196, 0.0]]);
                    if has_deck {
                        s.slab([5.196, 90.0], [0.0, 3.0]);
                    }
                    let mut body = runner(s, shapes(s)[shape].clone(), -3.0, 0.0, 25.0);
                    s.coast(&mut body);
                    while body.is_on_floor() {
                        near(s.metres(body.velocity).length(), 25.0, 0.01);
                        s.coast(&mut body);
                        assert!(s.at(&body).x < 7.0);
                    }
                    // A round foot may end one tick on the lip, where gravity begins to tell.
                    near_xy(s.metres(body.velocity), xy(21.65, 12.5), GRAVITY * s.dt());
                    let lip = s.at(&body);
                    (0..hertz).for_each(|_| s.coast(&mut body));
                    // One second of flight, and the half tick by which this way of adding gravity leads.
                    near_xy(
                        s.at(&body) - lip,
                        xy(21.65, 12.5 - 5.0 * (1.0 + s.dt())),
                        GRAVITY * s.dt(),
                    );
                    // It left along the line of the ramp.
                    let shape = &shapes(s)[shape];
                    let above_ramp = shape
                        .as_support_map()
                        .unwrap()
                        .local_support_point(s.world_xy(0.5, -0.866));
                    near((lip + s.metres(above_ramp)).dot(xy(-0.5, 0.866)), SKIN, 0.005);
                },
            );
        }

        #[test]
        fn a_jump_leaves_the_ground_uphill_and_downhill() {
            each_of(pairs(pairs(FIGURES, [30, 240]), [-1.0, 1.0]), |s, ((figure, hertz), way)| {
                s.set_rate(hertz);
                s.slope(30.0);
                let mut body =
                    runner(s, s.shape(figure), -20.0 * way, -11.547 * way + 0.15, 20.0 * way);
                (0..3).for_each(|_| s.coast(&mut body));
                near_xy(s.metres(body.velocity), xy(20.0, 11.547) * way, 0.01);
                body.velocity.y += 4.0 * s.unit;
                let mut ticks = 0;
                while ticks == 0 || !body.is_on_floor() {
                    s.coast(&mut body);
                    ticks += 1;
                }
                // As long as a standing jump: twice 4 m/s over gravity.
                near(ticks as f32 * s.dt(), 0.8, 1.5 * s.dt() + 0.001);
            });
        }

        #[test]
        fn it_lets_go_of_a_crest_only_if_it_would_clear_it_by_more_than_the_snap() {
            // A hop of 0.1 m takes 1.41 m/s off the floor, which a bend of 20° gives to 4.13 m/s.
            let speeds = [(3.7, false), (4.6, true)];
            each_of(
                pairs(pairs(FIGURES, [30, 60, 240]), speeds),
                |s, ((figure, hertz), (speed, flies))| {
                    s.set_rate(hertz);
                    s.sheet(&[[-9.0, 0.0], [0.0, 0.0], [18.794, -6.84]]);
                    let mut body = runner(s, s.shape(figure), -1.0, 0.0, speed);
                    let flight = (0..hertz).filter(|_| {
                        s.coast(&mut body);
                        !body.is_on_floor()
                    });
                    assert_eq!(flight.count() > 0, flies);
                    if !flies {
                        near_xy(s.metres(body.velocity), xy(0.9397, -0.342) * speed, 0.01);
                    }
                },
            );
        }

        #[test]
        fn on_a_round_hill_it_lets_go_at_the_speed_that_gravity_cannot_hold() {
            // The root of gravity times the radius is 14 m/s.
            each_of(
                pairs([30, 240], [(12.0, false), (17.0, true)]),
                |s, (hertz, (speed, flies))| {
                    s.set_rate(hertz);
                    s.add(ColliderBuilder::ball(20.0 * s.unit).translation(s.world_xy(0.0, -20.0)));
                    let mut body = runner(s, s.shape(Figure::Capsule), 0.0, 0.0, speed);
                    while s.at(&body).x < 9.0 && body.is_on_floor() {
                        s.coast(&mut body);
                    }
                    assert_eq!(body.is_on_floor(), !flies);
                },
            );
        }

        #[test]
        fn it_stands_still_on_a_slope_and_lands_where_it_jumped() {
            each_of(FIGURES, |s, figure| {
                s.slope(30.0);
                let mut body = runner(s, s.shape(figure), 0.0, 0.15, 0.0);
                let start = s.at(&body);
                body.velocity.y += 4.0 * s.unit;
                (0..120).for_each(|_| s.coast(&mut body));
                near_xy(s.at(&body), start, 1.0e-4);
                assert!(body.is_on_floor() && body.velocity == Coordinates::ZERO);
            });
        }

        #[test]
        fn a_game_that_sets_the_level_speed_stays_on_the_slope() {
            each_of(pairs(FIGURES, [0.0, 0.1]), |s, (figure, snap)| {
                s.slope(30.0);
                let mut body = runner(s, s.shape(figure), 0.0, 0.15, 0.0);
                body.set_floor_snap_length(snap * s.unit).unwrap();
                for speed in [9.0, 0.0, -9.0, 9.0, -2.0] {
                    near_xy(s.hold(&mut body, speed, 20), xy(1.0, 0.57735) * speed / 3.0, 1.0e-3);
                    assert!(body.is_on_floor());
                }
            });
        }

        #[test]
        fn without_grip_a_valley_gives_back_the_height_that_it_took() {
            each_of([60, 240], |s, hertz| {
                s.set_rate(hertz);
                s.sheet(&[[-9.0, 3.0], [-3.0, 0.0], [3.0, 0.0], [9.0, 3.0]]);
                let mut body = runner(s, s.shape(Figure::Capsule), -7.0, 2.05, 0.0);
                body.set_floor_stop_on_slope(false).unwrap();
                let (start, mut fastest) = (s.at(&body), 0.0_f32);
                while s.metres(body.velocity).x >= 0.0 {
                    s.coast(&mut body);
                    fastest = fastest.max(s.metres(body.velocity).length());
                    assert!(body.is_on_floor());
                }
                near(fastest, (20.0 * (start.y - 0.91)).sqrt(), 0.08);
                near_xy(s.at(&body), xy(7.0, start.y), 0.15);
            });
        }

        #[test]
        fn a_loop_is_run_with_enough_speed_and_fallen_from_without() {
            // A ball whose middle goes round at 3.69 m needs the root of five times that and gravity: 13.6 m/s.
            each_of(
                pairs([30, 60, 240], [(15.0, true), (11.5, false)]),
                |s, (hertz, (speed, gets_round))| {
                    s.set_rate(hertz);
                    let corner =
                        |i: i32| Vec2::from_angle((i as f32 + 0.5) * std::f32::consts::TAU / 48.0);
                    let ring: Vec<_> = (0..=48).map(|i| (corner(i) * 4.008).to_array()).collect();
                    s.sheet(&ring);
                    let mut body = runner(s, s.capsule(0.3, 0.6), 0.0, -4.0, speed);
                    let mut turn = 0.0;
                    while turn < std::f32::consts::TAU
                        && let Some(normal) = body.get_floor_normal()
                    {
                        let before = s.at(&body);
                        body.set_up_direction(normal).unwrap();
                        s.coast(&mut body);
                        turn += before.angle_to(s.at(&body));
                    }
                    assert_eq!(body.is_on_floor(), gets_round);
                    if gets_round {
                        near(s.metres(body.velocity).length(), speed, 0.05 * speed);
                    } else {
                        assert!((1.8..3.1).contains(&turn), "it fell after {turn} radians");
                    }
                },
            );
        }

        #[test]
        fn a_ramp_on_a_train_throws_as_one_at_rest_does() {
            each_of(KINEMATIC_TYPES, |s, kind| {
                let [still, moving] = [0.0, 15.0].map(|speed| {
                    let s = &mut s.twin();
                    let train = s.platform(kind, [-9.0, 40.0], [-1.0, 0.0]);
                    let ramp = s.solid_collider(&[[0.0, 0.0], [1.732, 1.0], [1.732, 0.0]]);
                    s.world.insert_collider(ramp, Some(train));
                    let mut body =
                        s.spawn_with(Figure::Capsule, -3.0, 0.0, |b| b.floor_keeps_momentum(true));
                    body.velocity = s.body_xy(10.0, 0.0);
                    let path = (0..120).map(|_| {
                        s.drive(train, speed, 0.0);
                        s.coast(&mut body);
                        s.world.step();
                        s.at(&body) - s.place_of(train)
                    });
                    path.collect::<Vec<_>>()
                });
                assert!(still.iter().any(|place| place.y > 3.0));
                still
                    .into_iter()
                    .zip(moving)
                    .for_each(|(still, moving)| near_xy(moving, still, 2.0e-3));
            });
        }
    }
);
