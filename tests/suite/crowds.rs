//! Characters that block each other, and moving many at once.

use crate::common;

use common::{Vec2, nearest_pair, xy};

/// 200 places on a spiral, at least 0.9 apart.
fn spiral() -> impl Iterator<Item = Vec2> {
    (4..204).map(|i| Vec2::from_angle(2.399_963 * i as f32) * 0.6 * (i as f32).sqrt())
}

#[test]
fn two_hundred_that_run_at_one_point_in_3d_stay_apart_and_on_the_ground() {
    use common::dim3::*;
    let s = &mut Stage::new(1.0, 1.0);
    s.add(ColliderBuilder::cuboid(50.0, 0.5, 50.0).translation(Vector::Y * -0.5));
    let set_up = |place: Vec2| {
        move |b: Builder| {
            b.translation(Vector::new(place.x, 0.91, place.y))
                .collide_mask(Group::ALL)
                .step_height(0.3)
        }
    };
    let mut crowd: Vec<_> =
        spiral().map(|place| s.spawn_with(Figure::Capsule, 0.0, 0.0, set_up(place))).collect();
    let from_above = |body: &Body| xy(body.translation().x, body.translation().z);
    for _ in 0..300 {
        for body in &mut crowd {
            let run = -from_above(body).normalize_or_zero() * 5.0;
            body.velocity = Vector::new(run.x, -GRAVITY / 60.0, run.y);
        }
        Body::move_and_slide_all(&mut crowd, &mut s.world, 1.0 / 60.0).unwrap();
        s.world.step();
        assert!(nearest_pair(&crowd.iter().map(from_above).collect::<Vec<_>>()) >= 0.6);
        assert!(crowd.iter().all(|body| body.get_real_velocity().length() < 5.2 && s.feet(body).y.abs() < 0.001));
    }
    // 200 discs of 0.61 packed at random reach out to about 4.8.
    assert!(crowd.iter().all(|body| from_above(body).length() < 5.6));
}

common::in_spaces!(
    [dim2, dim3, planar],
    mod tests {
        use rapier_slide::{Error, MotionMode};

        fn solid(s: &mut Stage, figure: Figure, x: f32) -> Body {
            let step = 0.3 * s.unit;
            s.spawn_with(figure, x, 0.0, |b| b.collide_mask(Group::ALL).step_height(step))
        }

        #[test]
        fn two_hundred_seen_from_above_that_run_at_one_point_stay_apart() {
            let s = &mut Stage::new(32.0, 1.0);
            let builder = Body::builder(SharedShape::ball(0.3 * s.unit))
                .motion_mode(MotionMode::Floating)
                .collide_mask(Group::ALL);
            let mut crowd: Vec<_> = crate::crowds::spiral()
                .map(|place| {
                    builder
                        .clone()
                        .translation(s.body_xy(place.x, place.y))
                        .build(&mut s.world)
                        .unwrap()
                })
                .collect();
            for _ in 0..200 {
                for body in &mut crowd {
                    body.velocity = -body.translation().normalize_or_zero() * 5.0 * s.unit;
                    body.move_and_slide(&mut s.world, 1.0 / 60.0).unwrap();
                    assert!(s.metres(body.get_real_velocity()).length() < 5.3);
                }
                s.world.step();
                assert!(
                    crate::common::nearest_pair(
                        &crowd.iter().map(|body| s.at(body)).collect::<Vec<_>>()
                    ) >= 0.6
                );
            }
            assert!(crowd.iter().all(|body| s.at(body).length() < 6.0));
        }

        #[test]
        fn characters_pass_through_each_other_unless_their_own_group_is_in_the_mask() {
            each(|s| {
                s.floor();
                let (mut careless, mut careful) =
                    (s.spawn(Figure::Box, 0.0, 0.0), solid(s, Figure::Box, 2.0));
                near(s.hold(&mut careless, 4.0, 60).x, 4.0, 0.0001);
                near(s.hold(&mut careful, 4.0, 60).x, 1.49, 0.0001);
            });
        }

        #[test]
        fn one_that_rides_on_anothers_head_is_not_carried_into_a_third() {
            each(|s| {
                s.floor();
                let mut porter = solid(s, Figure::Box, 0.0);
                let [mut rider, mut giant] =
                    [(2.0, 0.5, 0.0, 1.01), (0.5, 4.0, 2.0, 0.0)].map(|(width, height, x, y)| {
                        let builder = s.builder(s.block(width, height), x, y);
                        builder.collide_mask(Group::ALL).build(&mut s.world).unwrap()
                    });
                for _ in 0..25 {
                    s.stride(&mut porter, 3.0);
                    s.stride(&mut rider, 0.0);
                    s.tick(&mut giant, 0.0);
                }
                near(s.at(&giant).x, 2.0, 0.0001);
                near(s.at(&rider).x, 0.74, 0.001);
            });
        }

        #[test]
        fn a_queue_that_a_belt_presses_against_a_wall_keeps_its_gaps() {
            each_of([[0.0, 1.0, 2.0], [2.0, 1.0, 0.0]], |s, starts| {
                let mut surfaces = Surfaces::new();
                surfaces.set_conveyor(s.floor(), s.world_xy(3.0, 0.0)).unwrap();
                s.slab([4.0, 5.0], [0.0, 3.0]);
                let mut queue = starts.map(|x| solid(s, Figure::Box, x));
                queue.iter_mut().for_each(|body| body.set_surfaces(surfaces.clone()));
                for _ in 0..120 {
                    queue.iter_mut().for_each(|body| _ = s.stride(body, 0.0));
                    s.world.step();
                }
                for (body, start) in queue.iter().zip(starts) {
                    near(s.at(body).x, 3.74 - 0.51 * (2.0 - start), 0.003);
                }
            });
        }

        #[test]
        fn each_sees_the_others_move_within_the_tick() {
            each_of(
                [(Figure::Box, 6.0), (Figure::Capsule, 6.0), (Figure::Capsule, 200.0)],
                |s, (figure, speed)| {
                    s.floor();
                    let [mut left, mut right] = [-2.5, 2.5].map(|x| solid(s, figure, x));
                    for _ in 0..40 {
                        s.stride(&mut left, speed);
                        s.tick(&mut right, -speed);
                        assert!(
                            s.at(&right).x - s.at(&left).x
                                > 2.0 * figure.half_width() + 0.99 * SKIN
                        );
                    }
                    near(s.at(&right).x - s.at(&left).x, 2.0 * figure.half_width() + SKIN, 0.0001);
                    near(
                        s.hold(&mut left, speed, 30).length()
                            + s.hold(&mut right, 0.0, 30).length(),
                        0.0,
                        0.0001,
                    );
                },
            );
        }

        #[test]
        fn two_that_are_spawned_in_one_place_come_apart_on_the_ground() {
            each(|s| {
                for shape in
                    [s.shape(Figure::Capsule), s.block(0.6, 0.3), SharedShape::ball(0.3 * s.unit)]
                {
                    let s = &mut s.twin();
                    s.floor();
                    let mut pair = [(); 2].map(|()| {
                        s.builder(shape.clone(), 0.0, 0.0)
                            .collide_mask(Group::ALL)
                            .build(&mut s.world)
                            .unwrap()
                    });
                    for _ in 0..5 {
                        pair.iter_mut().for_each(|body| _ = s.stride(body, 0.0));
                        s.world.step();
                    }
                    near(
                        pair[0].translation().distance(pair[1].translation()) / s.unit,
                        0.75,
                        0.15,
                    );
                    assert!(
                        pair.iter().all(|body| s.feet(body).y.abs() < 0.001
                            && body.velocity == Coordinates::ZERO)
                    );
                }
            });
        }

        #[test]
        fn a_queue_on_a_platform_rides_it_together() {
            each_of(KINEMATIC_TYPES, |s, kind| {
                let ferry = s.platform(kind, [-3.0, 3.0], [-0.2, 0.0]);
                let mut queue = [0.0, 0.61, -0.61, 1.22].map(|x| (x, solid(s, Figure::Capsule, x)));
                for tick in 0..200 {
                    s.drive(ferry, 6.0 * (tick as f32 / 20.0).sin(), 0.0);
                    queue.iter_mut().for_each(|(_, body)| _ = s.stride(body, 0.0));
                    s.world.step();
                    queue
                        .iter()
                        .for_each(|(x, body)| near(s.at(body).x - s.place_of(ferry).x, *x, 0.001));
                }
            });
        }

        /// Where 300 characters end among crates, moved by `move_all`. With `blocking`, each third one is blocked by the others.
        fn ends(
            blocking: bool,
            move_all: impl Fn(&mut [Body], &mut PhysicsWorld),
        ) -> Vec<Coordinates> {
            let s = &mut Stage::new(1.0, 1.0);
            s.sheet(
                &(-120..120).map(|x| [x as f32, 0.3 * (x as f32).sin() - 0.3]).collect::<Vec<_>>(),
            );
            (0..10).for_each(|i| _ = s.crate_at(i as f32 * 7.0 + 0.35, 2.0, 0.5, 3.0));
            let mask = |i| if blocking && i % 3 == 0 { Group::ALL } else { !Group::GROUP_32 };
            let mut crowd: Vec<_> = (0..300)
                .map(|i| {
                    s.spawn_with(Figure::Capsule, i as f32 * 0.7 - 105.0, 0.0, |b| {
                        b.collide_mask(mask(i))
                    })
                })
                .collect();
            for _ in 0..90 {
                for (i, body) in crowd.iter_mut().enumerate() {
                    body.velocity =
                        s.body_xy((i % 7) as f32 - 3.0, body.velocity.y - GRAVITY / 60.0);
                }
                move_all(&mut crowd, &mut s.world);
                s.world.step();
            }
            crowd.iter().map(Body::translation).collect()
        }

        fn all_at_once(crowd: &mut [Body], world: &mut PhysicsWorld) {
            Body::move_and_slide_all(crowd, world, 1.0 / 60.0).unwrap();
        }

        #[test]
        fn moving_all_at_once_is_moving_one_by_one() {
            let one_by_one = |crowd: &mut [Body], world: &mut PhysicsWorld| {
                for blocked in [false, true] {
                    for body in crowd.iter_mut().filter(|body| {
                        (body.settings().collide_mask == Some(Group::ALL)) == blocked
                    }) {
                        body.move_and_slide(&mut *world, 1.0 / 60.0).unwrap();
                    }
                }
            };
            for blocking in [false, true] {
                assert!(ends(blocking, all_at_once) == ends(blocking, one_by_one));
            }
        }

        #[test]
        fn a_rider_sees_the_push_that_an_earlier_character_gave_its_crate() {
            let [together, in_turn] = [true, false].map(|is_at_once| {
                let s = &mut Stage::new(1.0, 1.0);
                s.floor();
                s.crate_at(0.0, 0.0, 1.0, 20.0);
                let mut pair = [(-0.9, 0.0, 2.0), (0.0, 1.0, 0.0)].map(|(x, y, speed)| {
                    let mut body = s.spawn(Figure::Capsule, x, y);
                    body.velocity = s.body_xy(speed, -1.0);
                    body
                });
                [(); 30].map(|()| {
                    if is_at_once {
                        all_at_once(&mut pair, &mut s.world);
                    } else {
                        pair.iter_mut().for_each(|body| {
                            _ = body.move_and_slide(&mut s.world, 1.0 / 60.0).unwrap()
                        });
                    }
                    s.world.step();
                    pair.each_ref().map(Body::translation)
                })
            });
            assert_eq!(together, in_turn);
        }

        #[cfg(feature = "parallel")]
        #[test]
        fn any_number_of_threads_gives_the_same_result() {
            let [one, two, five] = [1, 2, 5].map(|threads| {
                rayon::ThreadPoolBuilder::new()
                    .num_threads(threads)
                    .build()
                    .unwrap()
                    .install(|| ends(true, all_at_once))
            });
            assert!(one == two && one == five);
        }

        #[test]
        fn one_bad_character_is_named_and_none_moves() {
            let s = &mut Stage::new(1.0, 1.0);
            let mut crowd = [1.0, 1.0, f32::NAN, f32::NAN].map(|speed| {
                let mut body = s.spawn(Figure::Box, 0.0, 0.0);
                body.velocity.x = speed;
                body
            });
            let refusal = Body::move_and_slide_all(&mut crowd, &mut s.world, 0.1).unwrap_err();
            assert!(
                refusal.index == 2
                    && matches!(refusal.error, Error::NotFinite { name: "velocity", .. })
            );
            assert!(crowd.iter().all(|body| body.translation().x == 0.0));
        }
    }
);
