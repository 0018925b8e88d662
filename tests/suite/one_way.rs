//! One-way platforms.

use crate::common;

common::in_spaces!(
    [dim2, dim3, planar],
    mod tests {
        fn spawn(s: &mut Stage, figure: Figure, x: f32, y: f32) -> Body {
            let step = 0.3 * s.unit;
            s.spawn_with(figure, x, y, |b| b.one_way_mask(ONE_WAY).step_height(step))
        }

        /// A character that one-ways never block.
        fn ghost(s: &mut Stage, figure: Figure, x: f32, y: f32) -> Body {
            s.spawn_with(figure, x, y, |b| b.collide_mask(!(ONE_WAY | Group::GROUP_32)))
        }

        #[test]
        fn a_jump_from_below_is_not_felt_and_lands_on_top() {
            each_of(FIGURES, |s, figure| {
                s.floor();
                let slab = s.ledge([-2.0, 2.0], 1.5);
                let mut both = [spawn(s, figure, 0.0, 0.0), ghost(s, figure, 0.0, 0.0)];
                both.iter_mut().for_each(|body| s.jump(body, 7.0));
                for _ in 0..60 {
                    let [ours, free] = both.each_mut().map(|body| s.stride(body, 0.0));
                    assert!(ours == free && both[0].get_slide_collision_count() == 0);
                }
                s.hold(&mut both[0], 0.0, 30);
                near(s.feet(&both[0]).y, 1.5, 0.0001);
                assert_eq!(both[0].get_floor_collider(), Some(slab));
            });
        }

        #[test]
        fn a_jump_that_peaks_inside_a_row_of_tiles_feels_nothing() {
            each_of(FIGURES, |s, figure| {
                s.floor();
                // A jump at 5 m/s peaks at 29 * 30 / 720 = 1.208.
                for (start, short) in (0..25).map(|i| (i as f32 * 0.04, 0.003 + i as f32 * 0.02)) {
                    let tiles: Vec<_> = (0..10)
                        .map(|x| s.ledge([x as f32, x as f32 + 1.0], 1.2084 + SKIN + short))
                        .collect();
                    let mut both = [spawn(s, figure, start, 0.0), ghost(s, figure, start, 0.0)];
                    both.iter_mut().for_each(|body| s.jump(body, 5.0));
                    for _ in 0..70 {
                        let [ours, free] = both.each_mut().map(|body| s.stride(body, 2.0));
                        assert!(
                            ours == free && !both[0].is_on_wall() && !both[0].is_on_ceiling(),
                            "{short} short"
                        );
                    }
                    tiles.into_iter().for_each(|tile| _ = s.world.remove_collider(tile));
                    s.world.step();
                }
            });
        }

        #[test]
        fn passing_up_through_a_stack_adds_no_pop() {
            each_of(FIGURES, |s, figure| {
                [1.2, 1.5, 2.5].into_iter().for_each(|top| _ = s.ledge([-9.0, 9.0], top));
                let mut body = spawn(s, figure, 0.0, -1.0);
                for _ in 0..150 {
                    near_xy(s.fly(&mut body, 0.9, 1.8, 1), xy(0.015, 0.03), 1.0e-6);
                }
            });
        }

        #[test]
        fn a_tile_blocks_only_from_above() {
            each_of(
                [(-1.0, 0.0, 3.0), (1.0, 0.0, 3.0), (0.0, -1.0, 3.0), (0.0, 1.0, 0.5)],
                |s, (x, y, travel)| {
                    s.add(one_way(s.slab_collider([-0.5, 0.5], [-0.5, 0.5])));
                    let mut body = spawn(s, Figure::Box, 1.5 * x, 1.5 * y - 0.5);
                    near(s.fly(&mut body, -3.0 * x, -3.0 * y, 60).length(), travel, 0.0001);
                },
            );
        }

        #[test]
        fn a_collider_in_every_group_stays_solid() {
            each(|s| {
                s.slab([-2.0, 2.0], [1.5, 1.6]);
                let mut body = spawn(s, Figure::Box, 0.0, 0.0);
                near(s.fly(&mut body, 0.0, 3.0, 60).y, 0.48, 0.0001);
            });
        }

        #[test]
        fn an_ignored_one_way_hides_nothing_behind_it() {
            each_of([3.0, 900.0], |s, speed| {
                let shelves = [[-1.0, 0.5], [1.0, 0.5], [5.0, 0.5], [5.0, -1.0], [-1.0, -1.0]];
                s.add(one_way(s.sheet_collider(&shelves)));
                s.slab([-1.0, 1.0], [3.0, 4.0]);
                let mut body = spawn(s, Figure::Box, 0.0, 0.0);
                near(s.fly(&mut body, 0.0, -speed, 60).y, -1.0, 0.0001);
                near(s.fly(&mut body, 0.0, speed, 90).y, 2.98, 0.0001);
            });
        }

        #[test]
        fn neither_a_step_nor_a_snap_takes_a_one_way_that_the_feet_are_under() {
            each_of(FIGURES, |s, figure| {
                s.sheet(&[
                    [-5.0, 0.0],
                    [1.0, 0.0],
                    [1.0, 0.1],
                    [3.0, 0.1],
                    [3.0, -0.1],
                    [9.0, -0.1],
                ]);
                s.ledge([0.5, 9.0], 0.25);
                let mut body = spawn(s, figure, 0.0, 0.0);
                for _ in 0..150 {
                    near(s.tick(&mut body, 2.0).x, 2.0 / 60.0, 0.0001);
                    assert!(body.is_on_floor_only() && s.feet(&body).y < 0.101);
                }
                near(s.feet(&body).y, -0.1, 0.0001);
            });
        }

        #[test]
        fn a_ramp_is_walked_up_and_down_and_passed_from_beneath() {
            each_of([10.0_f32, 30.0, 44.0], |s, degrees| {
                let top = 3.0 * degrees.to_radians().tan();
                s.floor();
                s.add(one_way(s.sheet_collider(&[[0.0, 0.0], [3.0, top]])));
                (3..12).for_each(|x| _ = s.ledge([x as f32, x as f32 + 1.0], top));
                for (figure, speed) in
                    FIGURES.into_iter().flat_map(|figure| [(figure, 0.7), (figure, 6.0)])
                {
                    let mut body = spawn(s, figure, -1.0, 0.0);
                    for (speed, goal, height) in [(speed, 5.0, top), (-speed, -1.0, 0.0)] {
                        while (goal - s.at(&body).x) * speed > 0.0 {
                            let share = s.stride(&mut body, speed).x / (speed * s.dt());
                            assert!(
                                share > 0.5 && body.is_on_floor_only(),
                                "{figure:?} at {}",
                                s.feet(&body)
                            );
                        }
                        near(s.feet(&body).y, height, 0.002);
                    }
                    let mut beneath = spawn(s, figure, 4.0, 0.0);
                    near_xy(s.hold(&mut beneath, -6.0, 60), xy(-6.0, 0.0), 0.0001);
                }
            });
        }

        #[test]
        fn a_rising_one_way_catches_a_falling_body_and_carries_it() {
            let cases = KINEMATIC_TYPES.into_iter().flat_map(|kind| {
                [
                    (kind, 2.0, 60, true),
                    (kind, 10.0, 60, true),
                    (kind, 10.0, 30, true),
                    (kind, 10.0, 60, false),
                ]
            });
            each_of(cases, |s, (kind, speed, hertz, set_first)| {
                s.set_rate(hertz);
                let lift = s.mover(kind, one_way(s.slab_collider([-2.0, 2.0], [-0.1, 0.0])));
                let mut bodies: Vec<_> =
                    (0..12).map(|i| spawn(s, FIGURES[i % 2], 0.0, 2.0 + 0.04 * i as f32)).collect();
                for tick in 0..3 * hertz {
                    set_first.then(|| s.drive(lift, 0.0, speed));
                    bodies.iter_mut().for_each(|body| _ = s.stride(body, 0.0));
                    s.drive(lift, 0.0, speed);
                    s.world.step();
                    let lag =
                        if set_first || kind == KINEMATIC_TYPES[1] { 0.0 } else { speed * s.dt() };
                    for body in bodies.iter().filter(|_| tick >= hertz) {
                        near(s.feet(body).y, s.place_of(lift).y - lag, 0.001);
                        assert!(body.is_on_floor());
                    }
                }
            });
        }

        #[test]
        fn a_descending_one_way_passes_over_a_body_beneath_it() {
            each_of(FIGURES, |s, figure| {
                s.floor();
                let lift =
                    s.mover(KINEMATIC_TYPES[0], one_way(s.slab_collider([-2.0, 2.0], [2.9, 3.0])));
                let mut body = spawn(s, figure, 0.0, 0.0);
                for _ in 0..120 {
                    s.drive(lift, 0.0, -2.0);
                    assert!(s.tick(&mut body, 0.0).length() < 1.0e-6 && body.is_on_floor_only());
                }
            });
        }

        #[test]
        fn drop_through_leaves_a_row_of_tiles_in_free_fall_and_lands_on_the_next() {
            each_of(
                [
                    (Figure::Capsule, 0.0),
                    (Figure::Box, 0.0),
                    (Figure::Capsule, 8.0),
                    (Figure::Box, 8.0),
                ],
                |s, (figure, speed)| {
                    let floor = s.floor();
                    for (x, top) in (-2..40).flat_map(|x| [2.0, 1.75].map(|top| (x as f32, top))) {
                        s.ledge([x, x + 1.0], top);
                    }
                    let mut body = spawn(s, figure, 0.0, 2.0);
                    s.tick(&mut body, 0.0);
                    for lands_at in [1.75, 0.0] {
                        body.drop_through();
                        // Ten ticks of gravity: 10 * 55 / 3600.
                        near_xy(s.hold(&mut body, speed, 10), xy(speed / 6.0, -0.152_78), 0.0001);
                        s.hold(&mut body, speed, 40);
                        near(s.feet(&body).y, lands_at, 0.0001);
                    }
                    body.drop_through();
                    near(s.hold(&mut body, 0.0, 5).y, 0.0, 1.0e-6);
                    assert_eq!(body.get_floor_collider(), Some(floor));
                },
            );
        }

        #[test]
        fn drop_through_works_on_a_moving_platform_and_on_a_ramp() {
            each_of([(0.0, 3.0), (0.0, -1.0), (1.5, 0.0)], |s, (rise, speed)| {
                let lift = s.mover(
                    KINEMATIC_TYPES[1],
                    one_way(s.sheet_collider(&[[-3.0, -rise], [3.0, rise]])),
                );
                let mut body = spawn(s, Figure::Capsule, 0.0, 0.1);
                s.drive(lift, 0.0, speed);
                s.hold(&mut body, 0.0, 40);
                assert!(body.is_on_floor());
                body.drop_through();
                s.hold(&mut body, 0.0, 60);
                assert!(s.feet(&body).y < s.place_of(lift).y - 4.0);
            });
        }

        #[test]
        fn a_door_blocks_from_its_own_side_only() {
            each_of(FIGURES, |s, figure| {
                s.floor();
                let (door, mut surfaces) = (s.slab([1.0, 1.2], [0.0, 3.0]), Surfaces::new());
                surfaces.set_one_way(door, s.world_xy(1.0, 0.0)).unwrap();
                assert!(surfaces.set_one_way(door, Vector::ZERO).is_err());
                let mut body = s.spawn(figure, 0.0, 0.0);
                body.set_surfaces(surfaces);
                near_xy(s.hold(&mut body, 3.0, 60), xy(3.0, 0.0), 0.0001);
                s.hold(&mut body, -3.0, 60);
                near(s.at(&body).x, 1.2 + figure.half_width() + SKIN, 0.0001);
                assert!(body.is_on_wall());
            });
        }

        #[test]
        fn the_blocking_side_turns_with_the_shape_only_if_it_is_local() {
            each_of([0.0_f32, 90.0, 180.0, 270.0], |s, degrees| {
                let block = s.add(one_way(
                    ColliderBuilder::new(s.block(2.0, 2.0)).rotation(about_z(degrees.to_radians())),
                ));
                let mut body = spawn(s, Figure::Box, 0.0, -3.0);
                near(s.fly(&mut body, 0.0, 5.0, 60).y, 5.0, 0.0001);
                near(s.fly(&mut body, 0.0, -5.0, 60).y, -1.0, 0.0001);

                let mut surfaces = Surfaces::new();
                surfaces.set_one_way_local(block, Vector::Y).unwrap();
                body.set_surfaces(surfaces);
                near(
                    s.fly(&mut body, 0.0, -5.0, 60).y,
                    if degrees == 0.0 { 0.0 } else { -5.0 },
                    0.0001,
                );
            });
        }

        #[test]
        fn random_jumps_and_drops_never_fall_through_and_never_pop() {
            let landings = std::cell::Cell::new(0);
            each_of(0..12, |s, seed| {
                let rng = &mut fastrand::Rng::with_seed(seed);
                s.floor();
                let mut tops = Vec::new();
                for row in 1..40 {
                    let (left, top) = (between(rng, -8.0, 4.0), row as f32 * 0.17);
                    let right = left + between(rng, 0.3, 5.0);
                    s.ledge([left, right], top);
                    tops.push((left, right, top));
                }
                let figure = FIGURES[seed as usize % 2];
                let (mut body, mut speed, mut dropped_from) =
                    (spawn(s, figure, 0.0, 0.0), 0.0, None);
                for tick in 0..1500 {
                    let from = s.feet(&body);
                    if tick % 20 == 0 {
                        speed = between(rng, -5.0, 5.0) - from.x;
                        match rng.u8(..3) {
                            0 if body.is_on_floor() => s.jump(&mut body, between(rng, 1.0, 9.0)),
                            1 if body.is_on_floor() => {
                                (_, dropped_from) = (body.drop_through(), Some(from.y))
                            }
                            _ => {}
                        }
                    }
                    let free_rise = (s.metres(body.velocity).y - GRAVITY * s.dt()) * s.dt();
                    let (was_on_floor, went, to) =
                        (body.is_on_floor(), s.tick(&mut body, speed), s.feet(&body));
                    // Only a round foot that rolls onto an edge, or one inside its skin, may rise.
                    let most = if (was_on_floor || body.is_on_floor()) && figure == Figure::Capsule
                    {
                        speed.abs() * s.dt()
                    } else {
                        0.0
                    } + if was_on_floor { 1.05 * SKIN } else { 0.0 };
                    assert!(
                        went.y <= free_rise.max(0.0) + most + 1.0e-5,
                        "popped by {} on tick {tick}",
                        went.y
                    );
                    // A round foot that came down on a rim is turned aside, as it is by a solid one.
                    let rims =
                        tops.iter().flat_map(|&(left, right, top)| [xy(left, top), xy(right, top)]);
                    let is_on_rim = figure == Figure::Capsule
                        && (was_on_floor || free_rise < 0.0)
                        && rims
                            .flat_map(|rim| [from, to].map(|feet| feet + xy(0.0, 0.31) - rim))
                            .any(|arm| arm.y > 0.0 && (0.299..0.32).contains(&arm.length()));
                    let is_free = !body.is_on_wall() && (went.x - speed * s.dt()).abs() < 1.0e-4;
                    // That takes no more than its stride, and adds no more than half of its fall.
                    let (stride, aside) = (speed * s.dt(), 0.5 * free_rise.abs() + 1.0e-4);
                    let is_turned =
                        (stride.min(0.0) - aside..stride.max(0.0) + aside).contains(&went.x);
                    assert!(
                        (is_free || is_on_rim && is_turned) && !body.is_on_ceiling(),
                        "held up on tick {tick}"
                    );
                    for &(left, right, top) in tops
                        .iter()
                        .filter(|top| dropped_from.is_none_or(|y| (y - top.2).abs() > 0.1))
                    {
                        let is_over = [from.x, to.x].iter().all(|x| (left..right).contains(x));
                        assert!(
                            !(is_over && from.y > top - SKIN && to.y < top - 1.1 * SKIN),
                            "fell through on tick {tick}"
                        );
                    }
                    dropped_from = dropped_from.filter(|_| !body.is_on_floor());
                    landings.set(
                        landings.get()
                            + u32::from(body.get_landing_speed().is_some() && to.y > 0.1),
                    );
                }
            });
            assert!(landings.get() > 500);
        }
    }
);
