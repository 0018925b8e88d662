//! Leaving, landing on and staying in a platform's frame.

crate::common::in_spaces!(
    [dim2, dim3, planar],
    mod tests {
        use rapier_slide::{Error, PlatformOnLeave};

        #[test]
        fn a_landing_takes_back_what_the_body_has_of_the_decks_velocity_and_no_more() {
            each_of([(0.0, 0.0), (2.0, 0.0), (7.0, 2.0), (-2.0, -2.0)], |s, (before, after)| {
                let deck = s.platform(KINEMATIC_TYPES[1], [-30.0, 30.0], [-0.5, 0.0]);
                s.drive(deck, 5.0, 0.0);
                let mut body = s.spawn(Figure::Capsule, 0.0, 0.5);
                body.velocity = s.body_xy(before, 0.0);
                for _ in 0..30 {
                    s.coast(&mut body);
                    s.world.step();
                }
                assert!(body.is_on_floor());
                near_xy(s.metres(body.velocity), xy(after, 0.0), 1.0e-4);
            });
        }

        #[test]
        fn a_game_that_stops_the_body_in_the_air_does_not_land_running_backwards() {
            each(|s| {
                let deck = s.platform(KINEMATIC_TYPES[1], [-30.0, 30.0], [-0.5, 0.0]);
                s.drive(deck, 5.0, 0.0);
                let mut body = s.spawn(Figure::Capsule, 0.0, 0.0);
                s.jump(&mut body, 3.0);
                s.tick(&mut body, 0.0);
                while !body.is_on_floor() {
                    s.tick(&mut body, 0.0);
                }
                assert_eq!(body.velocity, Coordinates::ZERO);
            });
        }

        #[test]
        fn a_ceiling_that_comes_down_hands_over_its_speed_and_a_wall_that_recedes_takes_only_the_rest()
         {
            each_of(KINEMATIC_TYPES, |s, kind| {
                s.world.gravity = Vector::ZERO;
                let (roof, wall) = (
                    s.platform(kind, [-3.0, 3.0], [2.0, 2.2]),
                    s.platform(kind, [21.0, 22.0], [0.0, 3.0]),
                );
                s.slab([10.0, 40.0], [-1.0, 0.0]);
                let (mut flier, mut runner) = (
                    s.spawn(Figure::Box, 0.0, 0.0),
                    s.spawn_with(Figure::Box, 20.0, 0.0, |b| b.wall_cancels_velocity(true)),
                );
                (flier.velocity, runner.velocity) = (s.body_xy(0.0, 1.0), s.body_xy(5.0, -1.0));
                for _ in 0..30 {
                    s.drive(roof, 0.0, -4.0);
                    s.drive(wall, 2.0, 0.0);
                    s.coast(&mut flier);
                    s.coast(&mut runner);
                    s.world.step();
                }
                near_xy(s.metres(flier.velocity), xy(0.0, -4.0), 0.001);
                near_xy(s.metres(runner.velocity), xy(2.0, 0.0), 0.001);
                near(s.at(&flier).y, -0.51, 0.001);
            });
        }

        #[test]
        fn keep_frame_lands_a_jump_on_its_spot_on_a_train_that_brakes() {
            each_of(
                KINEMATIC_TYPES.map(|kind| [(kind, 0.0), (kind, 10.0)]).concat(),
                |s, (kind, braking)| {
                    let train = s.platform(kind, [-3.0, 3.0], [-0.5, 0.0]);
                    let mut body = s.spawn_with(Figure::Capsule, 0.0, 0.0, |b| {
                        b.platform_on_leave(PlatformOnLeave::KeepFrame)
                    });
                    let mut airborne = 0;
                    for tick in 0..80 {
                        (tick == 5).then(|| s.jump(&mut body, 5.05));
                        s.drive(train, 30.0 - braking * tick as f32 / 60.0, 0.0);
                        s.tick(&mut body, 0.0);
                        airborne += u32::from(!body.is_on_floor());
                        near(s.at(&body).x, s.place_of(train).x, 0.001);
                    }
                    assert!(airborne == 59 && body.is_on_floor(), "{airborne} ticks in the air");
                },
            );
        }

        #[test]
        fn keep_frame_flies_on_from_the_end_of_a_deck_and_forgets_it_on_the_ground() {
            each(|s| {
                s.slab([-99.0, 99.0], [-6.0, -5.0]);
                let deck = s.platform(KINEMATIC_TYPES[1], [-1.0, 1.0], [-0.5, 0.0]);
                s.drive(deck, 10.0, 0.0);
                let mut body = s.spawn_with(Figure::Box, 0.9, 0.0, |b| {
                    b.platform_on_leave(PlatformOnLeave::KeepFrame)
                });
                s.hold(&mut body, 3.0, 20);
                s.drive(deck, -10.0, 0.0);
                near(s.hold(&mut body, 3.0, 30).x, 6.5, 0.001);
                s.hold(&mut body, 3.0, 30);
                assert!(body.is_on_floor());
                near(s.hold(&mut body, 3.0, 30).x, 1.5, 0.001);
            });
        }

        #[test]
        fn an_attached_body_climbs_a_ladder_that_swings_and_leaves_with_its_velocity() {
            each_of(KINEMATIC_TYPES, |s, kind| {
                let ladder = s.mover(kind, s.slab_collider([-0.1, 0.1], [0.0, 9.0]).sensor(true));
                let mut body = s.spawn(Figure::Capsule, 0.0, 0.0);
                body.attach_to(&mut s.world, ladder).unwrap();
                for tick in 0..60 {
                    s.drive(ladder, 20.0 * (tick as f32 / 10.0).sin(), 3.0);
                    s.fly(&mut body, 0.0, 2.0, 1);
                }
                near_xy(s.feet(&body) - s.place_of(ladder), xy(0.0, 2.0), 0.001);
                assert_eq!(body.get_attachment(), Some(ladder));
                body.detach();
                s.drive(ladder, -7.0, 3.0);
                s.fly(&mut body, 0.0, 0.0, 1);
                near_xy(
                    s.metres(body.velocity + body.get_platform_velocity()),
                    xy(-7.0, 3.0),
                    0.001,
                );
                assert_eq!(body.get_attachment(), None);
            });
        }

        #[test]
        fn a_seat_turns_its_rider_about_it_until_it_is_removed() {
            each(|s| {
                let (wheel, mut body) = (
                    s.world.insert_body(RigidBodyBuilder::kinematic_velocity_based()),
                    s.spawn(Figure::Box, 3.0, -0.51),
                );
                body.attach_to(&mut s.world, wheel).unwrap();
                s.spin(wheel, about_z(s.flip * std::f32::consts::FRAC_PI_2));
                s.fly(&mut body, 0.0, 0.0, 60);
                near_xy(s.at(&body), xy(0.0, 3.0), 0.001);

                let (before, own) = (body.state(), body.handle());
                assert_eq!(body.attach_to(&mut s.world, own), Err(Error::AttachedToItself));
                s.world.remove_body(wheel);
                assert_eq!(
                    (body.attach_to(&mut s.world, wheel), body.state()),
                    (Err(Error::BodyRemoved), before)
                );
                assert!(
                    s.fly(&mut body, 0.0, 0.0, 1) == Vec2::ZERO && body.get_attachment().is_none()
                );
            });
        }

        #[test]
        fn a_shift_of_the_origin_forgets_nothing() {
            each_of([(false, 20), (true, 20), (false, 5), (true, 5)], |s, (moves_presence, at)| {
                let [plain, shifted] = [None, Some(at)].map(|shift_at| {
                    let s = &mut s.twin();
                    let train = s.platform(KINEMATIC_TYPES[1], [-9.0, 9.0], [-0.5, 0.0]);
                    let door = s.platform(KINEMATIC_TYPES[1], [-0.6, -0.5], [0.0, 4.0]);
                    let mut body = s.spawn(Figure::Capsule, 0.0, 0.0);
                    [train, door].into_iter().for_each(|car| s.drive(car, 30.0, 0.0));
                    (0..60)
                        .map(|tick| {
                            if shift_at == Some(tick) {
                                let offset = s.world_xy(-100.0, 20.0);
                                for handle in [train, door]
                                    .into_iter()
                                    .chain(moves_presence.then_some(body.handle()))
                                {
                                    let place = s.world.bodies[handle].translation() + offset;
                                    s.world.bodies[handle].set_translation(place, true);
                                }
                                let last = (
                                    body.is_on_floor(),
                                    body.get_platform_velocity(),
                                    s.metres(body.get_position_delta()),
                                );
                                body.shift_origin(&mut s.world, offset).unwrap();
                                assert_eq!(
                                    (body.is_on_floor(), body.get_platform_velocity()),
                                    (last.0, last.1)
                                );
                                near_xy(s.metres(body.get_position_delta()), last.2, 1.0e-6);
                            }
                            (tick == 5).then(|| body.velocity = s.body_xy(-9.0, 0.0));
                            (tick == 10).then(|| body.velocity = s.body_xy(2.0, 3.05));
                            (tick == 20).then(|| body.velocity += s.body_xy(-30.0, 0.0) * 0.9);
                            s.coast(&mut body);
                            s.world.step();
                            s.feet(&body) - s.place_of(train)
                        })
                        .collect::<Vec<_>>()
                });
                plain
                    .into_iter()
                    .zip(shifted)
                    .for_each(|(plain, shifted)| near_xy(shifted, plain, 0.001));
            });
        }

        #[test]
        fn a_bad_shift_or_limit_is_refused_and_changes_nothing() {
            let s = &mut Stage::new(1.0, 1.0);
            let mut body = s.spawn(Figure::Box, 0.0, 0.0);
            let before = (body.state(), body.settings());
            assert!(matches!(
                body.shift_origin(&mut s.world, Vector::NAN),
                Err(Error::NotFinite { name: "offset", .. })
            ));
            assert!(matches!(
                body.set_max_closing_distance(-1.0),
                Err(Error::Negative { name: "max_closing_distance", .. })
            ));
            assert!(matches!(
                body.set_teleport_distance(f32::NAN),
                Err(Error::NotFinite { name: "teleport_distance", .. })
            ));
            assert_eq!((body.state(), body.settings()), before);
        }

        #[test]
        fn a_rider_that_is_teleported_with_its_train_rides_on() {
            each(|s| {
                let train = s.platform(KINEMATIC_TYPES[1], [-9.0, 9.0], [-0.5, 0.0]);
                s.world.insert_collider(s.slab_collider([-0.6, -0.5], [0.0, 4.0]), Some(train));
                s.drive(train, 30.0, 0.0);
                let mut body = s.spawn(Figure::Capsule, 0.0, 0.0);
                s.hold(&mut body, 0.0, 10);
                let (deck, rider) = (
                    s.world.bodies[train].translation() + s.world_xy(-200.0, 0.0),
                    body.translation() + s.body_xy(-200.0, 0.0),
                );
                s.world.bodies[train].set_translation(deck, true);
                body.teleport(&mut s.world, rider).unwrap();
                s.hold(&mut body, 0.0, 30);
                near_xy(s.feet(&body), s.place_of(train), 0.001);
            });
        }

        #[test]
        fn a_rider_that_is_turned_with_a_spinning_planet_does_not_creep() {
            each_of(FIGURES, |s, figure| {
                let planet = s.mover(KINEMATIC_TYPES[1], ColliderBuilder::ball(10.0 * s.unit));
                s.spin(planet, about_z(0.5 * s.flip));
                let mut body = s.spawn(figure, 0.0, 10.0);
                let [first, last] = [60, 600].map(|ticks| {
                    for _ in 0..ticks {
                        let up = body.translation().normalize();
                        body.set_up_direction(up).unwrap();
                        body.set_rotation(
                            &mut s.world,
                            rotation_from_angle(about_z((-up.x).atan2(up.y))),
                        )
                        .unwrap();
                        let dt = s.dt();
                        body.velocity = up * -GRAVITY * s.unit * dt;
                        body.move_and_slide(&mut s.world, dt).unwrap();
                        s.world.step();
                    }
                    s.metres(
                        s.world.bodies[planet]
                            .position()
                            .inverse_transform_point(body.pose().translation),
                    )
                });
                near_xy(last, first, 0.002);
            });
        }
    }
);
