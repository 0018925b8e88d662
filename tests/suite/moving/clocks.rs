//! Moves and steps of any length, in any number.

crate::common::in_spaces!(
    [dim2, dim3, planar],
    mod tests {
        fn deck(s: &mut Stage, kind: RigidBodyType) -> (RigidBodyHandle, Body) {
            let deck = s.platform(kind, [-9.0, 9.0], [-0.5, 0.0]);
            (deck, s.spawn(Figure::Capsule, 0.0, 0.0))
        }

        /// A move of `dt` under gravity, directly or by a plan.
        fn fall(s: &mut Stage, body: &mut Body, dt: f32, plans: bool) {
            body.velocity += body.get_gravity() * dt;
            let w = &mut s.world;
            if plans {
                let plan = body
                    .plan_move_with(&w.query_pipeline(), &w.integration_parameters, w.gravity, dt)
                    .unwrap();
                body.apply_move(&mut w.bodies, &mut w.colliders, plan).unwrap();
            } else {
                body.move_and_slide(w, dt).unwrap();
            }
        }

        #[test]
        fn with_any_rates_a_rider_keeps_its_place_knows_the_decks_speed_and_lands_where_it_jumped()
        {
            let rates = [(144, 60), (120, 60), (60, 240), (30, 60), (59, 60), (75, 60)];
            each_of(
                rates.into_iter().flat_map(|rates| [(rates, false), (rates, true)]),
                |s, ((moves, steps), plans)| {
                    s.set_rate(steps);
                    let (deck, mut body) = deck(s, KINEMATIC_TYPES[1]);
                    s.drive(deck, 30.0, 2.0);
                    for frame in 1..=2 * moves {
                        (frame == moves / 2).then(|| s.jump(&mut body, 4.0));
                        let was_on_floor = body.is_on_floor();
                        fall(s, &mut body, 1.0 / moves as f32, plans);
                        // It is where the next step leaves the deck.
                        let ahead = s.place_of(deck) + xy(30.0, 2.0) * s.dt();
                        near(s.feet(&body).x, ahead.x, 0.001);
                        if was_on_floor && body.is_on_floor() {
                            near(s.feet(&body).y, ahead.y, 0.001);
                            near_xy(s.metres(body.get_platform_velocity()), xy(30.0, 2.0), 0.001);
                        }
                        ((frame - 1) * steps / moves..frame * steps / moves)
                            .for_each(|_| s.world.step());
                    }
                    assert!(body.is_on_floor() && s.metres(body.velocity).length() < 0.001);
                },
            );
        }

        #[test]
        fn a_jump_takes_a_position_based_decks_speed_with_any_number_of_moves_or_steps() {
            each_of(
                [(1, 4, true), (1, 4, false), (2, 1, true), (3, 1, false), (1, 1, false)],
                |s, (moves, steps, aims_first)| {
                    s.set_rate(60 * steps);
                    let (deck, mut body) = deck(s, KINEMATIC_TYPES[0]);
                    for tick in 1..=30 {
                        let target = s.world_xy(5.0 * tick as f32 / 60.0, 0.0);
                        aims_first
                            .then(|| s.world.bodies[deck].set_next_kinematic_translation(target));
                        for part in 1..=moves {
                            ((tick, part) == (30, moves)).then(|| s.jump(&mut body, 5.0));
                            fall(s, &mut body, 1.0 / (60 * moves) as f32, false);
                        }
                        s.world.bodies[deck].set_next_kinematic_translation(target);
                        (0..steps).for_each(|_| s.world.step());
                    }
                    near(s.metres(body.velocity + body.get_platform_velocity()).x, 5.0, 0.001);
                    near(s.at(&body).x, 2.5 - if aims_first { 0.0 } else { 5.0 / 60.0 }, 0.001);
                },
            );
        }

        #[test]
        fn a_late_move_keeps_its_lift() {
            each_of(
                KINEMATIC_TYPES
                    .map(|kind| [(kind, 10.0, 8), (kind, -10.0, 8), (kind, 30.0, 40)])
                    .concat(),
                |s, (kind, speed, ticks)| {
                    let (lift, mut body) = deck(s, kind);
                    s.world.insert_collider(s.slab_collider([-9.0, 9.0], [2.0, 2.1]), Some(lift));
                    for late in [1, 1, ticks, 1, ticks] {
                        for _ in 1..late {
                            s.drive(lift, 1.0, speed);
                            s.world.step();
                        }
                        s.drive(lift, 1.0, speed);
                        fall(s, &mut body, late as f32 / 60.0, false);
                        s.world.step();
                        near_xy(s.feet(&body), s.place_of(lift), 0.001);
                        near_xy(s.metres(body.get_platform_velocity()), xy(1.0, speed), 0.001);
                        assert!(body.is_on_floor_only());
                    }
                },
            );
        }

        #[test]
        fn a_step_of_no_length_carries_nobody() {
            each_of(KINEMATIC_TYPES, |s, kind| {
                let (deck, mut body) = deck(s, kind);
                for tick in 0..15 {
                    s.set_rate(60);
                    s.drive(deck, 3.0, 0.0);
                    (5..10).contains(&tick).then(|| s.world.integration_parameters.dt = 0.0);
                    fall(s, &mut body, 1.0 / 60.0, false);
                    s.world.step();
                    near_xy(s.feet(&body), s.place_of(deck), 1.0e-4);
                    near_xy(s.metres(body.get_platform_velocity()), xy(3.0, 0.0), 0.001);
                }
                near(s.at(&body).x, 0.5, 1.0e-4);
            });
        }

        #[test]
        fn bodies_are_predicted_as_the_step_moves_them() {
            type Quirk = fn(&mut Stage, RigidBodyHandle);
            let quirks: [Quirk; 3] = [
                |s, _| s.world.integration_parameters.normalized_max_linear_velocity = 4.0,
                |s, lift| s.world.bodies[lift].set_linear_damping(10.0),
                |s, lift| s.world.bodies[lift].set_next_kinematic_translation(Vector::Y * -5.0),
            ];
            for quirk in quirks {
                each_of([6.0, 0.0], |s, speed| {
                    let (lift, mut body) = deck(s, KINEMATIC_TYPES[1]);
                    for _ in 0..30 {
                        s.drive(lift, 0.0, speed);
                        quirk(s, lift);
                        s.tick(&mut body, 0.0);
                        near_xy(s.feet(&body), s.place_of(lift), 1.0e-4);
                    }
                });
            }
        }

        #[test]
        fn the_drop_in_trails_a_damped_deck_by_one_tick() {
            each(|s| {
                let (deck, mut place) =
                    (s.platform(KINEMATIC_TYPES[0], [-9.0, 9.0], [-0.5, 0.0]), xy(0.0, 0.51));
                s.world.bodies[deck].set_linear_damping(10.0);
                for _ in 0..60 {
                    place += s.drop_in(&*s.shape(Figure::Box), place, xy(0.0, -0.01));
                    s.drive(deck, 3.0, 0.0);
                    s.world.step();
                }
                near_xy(place, xy(2.95, 0.51), 0.001);
            });
        }

        #[test]
        fn a_collider_that_is_animated_within_its_body_or_has_none_carries() {
            each_of(
                [(true, false), (true, true), (false, false), (false, true)],
                |s, (has_body, is_one_way)| {
                    let parent = has_body
                        .then(|| s.world.insert_body(RigidBodyBuilder::kinematic_position_based()));
                    let groups = InteractionGroups::all().with_memberships(if is_one_way {
                        Group::GROUP_2
                    } else {
                        Group::GROUP_1
                    });
                    let deck = s.world.insert_collider(
                        s.slab_collider([-3.0, 3.0], [-0.4, 0.0]).collision_groups(groups),
                        parent,
                    );
                    let mut body =
                        s.spawn_with(Figure::Box, 0.0, 0.0, |b| b.one_way_mask(Group::GROUP_2));
                    s.tick(&mut body, 0.0);
                    let mut top = Vec2::ZERO;
                    for tick in 0..240 {
                        let velocity = xy(1.0, if tick / 60 % 2 == 0 { 6.0 } else { -6.0 });
                        top += velocity * s.dt();
                        let place = s.world_xy(top.x, top.y - 0.2);
                        match has_body {
                            true => s.world.colliders[deck].set_translation_wrt_parent(place),
                            false => s.world.colliders[deck].set_translation(place),
                        }
                        s.tick(&mut body, 0.0);
                        near_xy(s.feet(&body), top, 0.001);
                        // One nudge is no speed yet.
                        near_xy(
                            s.metres(body.get_platform_velocity()),
                            if tick == 0 { Vec2::ZERO } else { velocity },
                            0.01,
                        );
                    }
                },
            );
        }

        #[test]
        fn a_velocity_is_speed_and_a_sudden_target_is_a_teleport_unless_the_game_allows_it() {
            let [position, velocity] = KINEMATIC_TYPES;
            each_of(
                [(velocity, None, 3.0), (position, None, 0.0), (position, Some(4.0), 3.0)],
                |s, (kind, limit, carried)| {
                    let (deck, mut body) = deck(s, kind);
                    limit.inspect(|limit| body.set_teleport_distance(limit * s.unit).unwrap());
                    s.hold(&mut body, 0.0, 3);
                    s.drive(deck, 180.0, 0.0);
                    near(s.tick(&mut body, 0.0).x, carried, 0.001);
                },
            );
        }

        #[test]
        fn a_fast_train_that_is_put_further_along_by_hand_leaves_its_rider() {
            each(|s| {
                let (train, mut body) = deck(s, KINEMATIC_TYPES[1]);
                s.drive(train, 30.0, 0.0);
                s.hold(&mut body, 0.0, 5);
                let place = s.world.bodies[train].translation() + s.world_xy(20.0, 0.0);
                s.world.bodies[train].set_translation(place, true);
                assert!(s.tick(&mut body, 0.0).length() < 0.01 && !body.is_on_floor());
            });
        }
    }
);
