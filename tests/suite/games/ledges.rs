//! A walker that stays on ledges.

crate::common::in_spaces!(
    [dim2, dim3, planar],
    mod tests {
        fn guard(s: &mut Stage, figure: Figure, x: f32, drop: f32) -> Body {
            let drop = drop * s.unit;
            let mut body =
                s.spawn_with(figure, x, 0.0, |b| b.stays_on_ledges(drop).one_way_mask(ONE_WAY));
            s.tick(&mut body, 0.0);
            body
        }

        #[test]
        fn it_stops_with_its_middle_at_the_brink_at_any_speed_and_rate() {
            each_of(
                pairs(pairs(FIGURES, [30, 240]), [0.5, 5.0, 90.0]),
                |s, ((figure, hertz), speed)| {
                    for kind in 0..4 {
                        let s = &mut s.twin();
                        s.set_rate(hertz);
                        match kind {
                            0 => s.slab([-9.0, 1.0], [-5.0, 0.0]),
                            1 => s.sheet(&[[-9.0, 0.0], [1.0, 0.0]]),
                            2 => s.ledge([-9.0, 1.0], 0.0),
                            _ => s.solid(&[[-9.0, 0.0], [1.0, 0.0], [3.0, -4.0], [-9.0, -4.0]]),
                        };
                        s.slab([2.0, 9.0], [-0.1, 0.0]);
                        let mut body = guard(s, figure, 0.5, 0.5);
                        for _ in 0..3 * hertz / 2 {
                            assert!(s.tick(&mut body, speed).x >= 0.0 && body.is_on_floor());
                        }
                        // A round foot has tipped by 10°.
                        near_xy(s.feet(&body), xy(1.0, 0.0), 0.06);
                        near_xy(
                            s.direction(body.get_wall_normal().unwrap()),
                            xy(-1.0, 0.0),
                            1.0e-3,
                        );
                        near(s.hold(&mut body, -1.0, hertz).x, -1.0, 0.01);
                    }
                },
            );
        }

        #[test]
        fn it_takes_a_drop_up_to_the_limit_and_no_greater() {
            let drops = [(0.0, 0.0), (0.0, 0.05), (0.2, 0.2), (0.2, 0.22), (1.5, 1.5), (1.5, 1.52)];
            each_of(
                pairs(pairs(FIGURES, [0.0, 0.3]), drops),
                |s, ((figure, step), (limit, drop))| {
                    s.slab([-9.0, 1.0], [-5.0, 0.0]);
                    s.slab([1.0, 19.0], [-5.0, -drop]);
                    let mut body = guard(s, figure, 0.0, limit);
                    body.set_step_height(step * s.unit).unwrap();
                    s.hold(&mut body, 3.0, 90);
                    let expected = if drop <= limit { xy(4.5, -drop) } else { xy(1.0, 0.0) };
                    near_xy(s.feet(&body), expected, 0.1);
                },
            );
        }

        #[test]
        fn slopes_crests_stairs_and_cracks_are_no_ledges() {
            each_of(pairs(FIGURES, [2.0, 12.0]), |s, (figure, speed)| {
                let [free, guarded] = [None, Some(0.2 * s.unit)].map(|limit| {
                    let s = &mut s.twin();
                    s.sheet(&[[-1.0, 0.0], [1.0, 0.0], [2.0, 0.8], [4.0, -0.8], [5.0, -0.8]]);
                    for stair in 0..6 {
                        let (x, top) = (5.0 + 0.25 * stair as f32, -1.0 - 0.18 * stair as f32);
                        s.slab([x, x + 0.25], [-5.0, top]);
                    }
                    s.slab([6.5, 8.0], [-5.0, -1.9]);
                    s.slab([8.15, 60.0], [-5.0, -1.9]);
                    let mut body = guard(s, figure, 0.0, 0.0);
                    body.set_stays_on_ledges(limit).unwrap();
                    body.set_step_height(0.3 * s.unit).unwrap();
                    s.hold(&mut body, speed, (720.0 / speed) as u32)
                });
                assert!(free.x > 10.0);
                near_xy(guarded, free, 1.0e-4);
            });
        }

        #[test]
        fn it_does_not_fly_over_a_lower_ledge_or_step_over_a_parapet() {
            each_of(pairs(FIGURES, [false, true]), |s, (figure, has_parapet)| {
                s.slab([-9.0, 1.0], [-5.0, 0.0]);
                let top = if has_parapet { 0.2 } else { -0.9 };
                s.slab([1.0, if has_parapet { 1.05 } else { 2.0 }], [-5.0, top]);
                let mut body = guard(s, figure, 0.0, 1.0);
                body.set_step_height(0.3 * s.unit).unwrap();
                s.hold(&mut body, 8.0, 90);
                assert!(body.is_on_floor() && s.feet(&body).y > top.min(0.0) - 0.01);
                assert!(s.at(&body).x > if has_parapet { 0.6 } else { 1.9 });
            });
        }

        #[test]
        fn a_brink_takes_nothing_from_a_fall_onto_a_lower_ledge() {
            each_of(pairs(FIGURES, [1, 6]), |s, (figure, slides)| {
                s.slab([-9.0, 1.0], [-5.0, 0.0]);
                s.slab([1.0, 2.0], [-5.0, -0.9]);
                let mut body = guard(s, figure, 0.0, 1.0);
                body.set_max_slides(slides).unwrap();
                let falling = (0..60).filter(|_| {
                    s.tick(&mut body, 8.0);
                    !body.is_on_floor()
                });
                // 0.9 m takes 0.42 s, and the snap may make the first or the last of it.
                assert!((20..=25).contains(&falling.count()));
                near(s.feet(&body).y, -0.9, 0.02);
            });
        }

        #[test]
        fn a_jump_goes_over_and_so_does_a_walk_once_the_setting_is_off() {
            each_of(pairs(FIGURES, [false, true]), |s, (figure, jumps)| {
                s.slab([-9.0, 1.0], [-5.0, 0.0]);
                let mut body = guard(s, figure, 0.0, 0.5);
                s.hold(&mut body, 3.0, 40);
                if jumps {
                    s.jump(&mut body, 3.0)
                } else {
                    body.set_stays_on_ledges(None).unwrap()
                }
                near(s.hold(&mut body, 3.0, 60).x, 3.0, 0.05);
                assert!(s.feet(&body).y < -1.0);
            });
        }

        #[test]
        fn it_stays_on_a_moving_platform_and_is_not_thrown_by_a_ramp() {
            each_of(pairs(FIGURES, [false, true]), |s, (figure, keeps_momentum)| {
                let deck = s.sheet_collider(&[[-2.0, 0.0], [1.0, 0.0], [3.0, 1.0]]);
                let train = s.mover(KINEMATIC_TYPES[1], deck);
                s.drive(train, 20.0, 2.0);
                let mut body = guard(s, figure, 0.0, 0.5);
                body.set_floor_keeps_momentum(keeps_momentum).unwrap();
                for (speed, end) in [(15.0, 3.0), (-15.0, -2.0)] {
                    s.hold(&mut body, speed, 60);
                    assert!(body.is_on_floor());
                    near(s.at(&body).x - s.place_of(train).x, end, 0.26);
                }
            });
        }
    }
);

mod in_3d {
    use crate::common::{dim3::*, near, pairs};

    fn push(s: &mut Stage, body: &mut Body, run: Vector) -> Vector {
        body.velocity = (run * s.unit).with_y(body.velocity.y);
        s.coast(body);
        assert!(body.is_on_floor());
        body.get_position_delta() / s.unit / s.dt()
    }

    #[test]
    fn it_slides_along_the_brink_as_along_a_wall_and_stops_in_the_corner() {
        each_of(pairs(pairs(FIGURES, [30, 240]), [0.0, 0.5]), |s, ((figure, hertz), yaw)| {
            s.set_rate(hertz);
            let (turn, drop) = (Rotation::from_rotation_y(yaw), 0.5 * s.unit);
            let half = Vector::new(1.0, 0.5, 6.0) * s.unit;
            let deck = ColliderBuilder::cuboid(half.x, half.y, half.z).rotation(Vector::Y * yaw);
            s.add(deck.translation(s.world_xy(0.0, -0.5)));
            let mut body = s.spawn_with(figure, 0.0, 0.0, |b| b.stays_on_ledges(drop));
            for tick in 0..3 * hertz {
                let run = turn * Vector::new(4.0 * s.flip, 0.0, 3.0);
                let velocity = turn.inverse() * push(s, &mut body, run);
                if (hertz / 2..3 * hertz / 2).contains(&tick) {
                    near(velocity.distance(Vector::Z * 3.0), 0.0, 0.05);
                }
            }
            let place = turn.inverse() * body.translation() / s.unit;
            near(place.x * s.flip, 1.0, 0.2);
            near(place.z, 6.0, 0.25);
        });
    }

    #[test]
    fn a_wall_that_runs_askew_over_the_brink_is_no_way_off() {
        each_of(FIGURES, |s, figure| {
            let (drop, turn) = (0.5 * s.unit, Rotation::from_rotation_y(0.2 * s.flip));
            s.slab([-9.0, 1.0], [-1.0, 0.0]);
            let wall = ColliderBuilder::cuboid(9.0 * s.unit, 9.0 * s.unit, 0.1 * s.unit);
            s.add(wall.position(Pose::from_parts(Vector::Z * 0.6 * s.unit, turn)));
            let mut body = s.spawn_with(figure, 0.0, 0.0, |b| b.stays_on_ledges(drop));
            (0..90).for_each(|_| _ = push(s, &mut body, Vector::new(3.0 * s.flip, 0.0, 2.0)));
            near(s.at(&body).x, 1.0, 0.06);
        });
    }

    #[test]
    fn it_goes_round_the_rim_of_a_pillar_and_along_the_side_of_a_ramp() {
        each_of(FIGURES, |s, figure| {
            let drop = 0.5 * s.unit;
            s.add(
                ColliderBuilder::cylinder(s.unit, 2.0 * s.unit).translation(s.world_xy(0.0, -1.0)),
            );
            let mut body = s.spawn_with(figure, 1.9, 0.0, |b| b.stays_on_ledges(drop));
            let went: f32 = (0..300)
                .map(|_| {
                    let out = body.translation().with_y(0.0).normalize();
                    let round = out.cross(Vector::Y);
                    push(s, &mut body, (out + round) * 3.0).dot(round) * s.dt()
                })
                .sum();
            // Its own heading is followed by a chord, and a box meets the rim with its corners.
            assert!(went > 9.0, "it went {went} m of 15");

            let s = &mut s.twin();
            s.slope(20.0);
            let mut body = s.spawn_with(figure, 0.0, 0.1, |b| b.stays_on_ledges(drop));
            s.hold(&mut body, 0.0, 20);
            (0..120).for_each(|_| _ = push(s, &mut body, Vector::Z * 9.0));
            for speed in [3.0, -3.0] {
                let went: Vector = (0..60)
                    .map(|_| push(s, &mut body, Vector::new(speed * s.flip, 0.0, 3.0)) * s.dt())
                    .sum();
                // Uphill the stride is projected onto the slope.
                near(went.x * s.flip, if speed > 0.0 { 2.649 } else { -3.0 }, 0.1);
                near(body.translation().z / s.unit, 10.0, 0.26);
            }
        });
    }
}
