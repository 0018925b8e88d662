//! Characters on characters.

use crate::common::{nearest_pair, xy};

crate::common::in_spaces!(
    [dim2, dim3, planar],
    mod tests {
        use rapier_slide::MotionMode;

        fn solid(s: &mut Stage, x: f32, y: f32) -> Body {
            s.spawn_with(Figure::Box, x, y, |b| {
                b.collide_mask(Group::ALL).one_way_mask(Group::GROUP_2)
            })
        }

        #[test]
        fn one_that_lands_on_a_riders_head_sinks_nobody_into_the_lift() {
            let lifts = [xy(2.0, 0.0), xy(0.0, -2.0), xy(0.0, 2.0)];
            each_of(
                lifts.into_iter().flat_map(|lift| [(lift, false), (lift, true)]),
                |s, (velocity, is_one_way)| {
                    for order in [[0, 1], [1, 0]] {
                        let s = &mut s.twin();
                        let groups = InteractionGroups::all().with_memberships(if is_one_way {
                            Group::GROUP_2
                        } else {
                            Group::GROUP_1
                        });
                        let lift = s.mover(
                            KINEMATIC_TYPES[1],
                            s.slab_collider([-4.0, 4.0], [-0.2, 0.0]).collision_groups(groups),
                        );
                        s.drive(lift, velocity.x, velocity.y);
                        let mut pair = [solid(s, 0.0, 0.0), solid(s, velocity.x * 0.4, 1.8)];
                        for _ in 0..120 {
                            order.iter().for_each(|&index| _ = s.stride(&mut pair[index], 0.0));
                            s.world.step();
                            let [low, high] =
                                pair.each_ref().map(|body| s.feet(body).y - s.place_of(lift).y);
                            assert!(
                                low.abs() < 0.001 && high > 1.009 && !pair[0].is_crushed(),
                                "{order:?}: {low} and {high}"
                            );
                        }
                        near(s.at(&pair[1]).y - s.at(&pair[0]).y, 1.01, 0.001);
                    }
                },
            );
        }

        #[test]
        fn a_one_way_that_passes_through_a_character_does_nothing_to_its_rider() {
            each_of(pairs([[0, 1], [1, 0]], KINEMATIC_TYPES), |s, (order, kind)| {
                let path = |has_one_way: bool| {
                    let s = &mut s.twin();
                    s.floor();
                    let shelf = one_way(s.slab_collider([-4.0, 4.0], [0.1, 0.2]));
                    let shelf = has_one_way.then(|| s.mover(kind, shelf));
                    let low = s.spawn_with(Figure::Capsule, 0.0, 0.0, |b| b.one_way_mask(ONE_WAY));
                    let mut pair = [low, solid(s, 0.0, 1.81)];
                    let places = (0..40).map(|tick| {
                        shelf.inspect(|&shelf| s.drive(shelf, -2.0, 0.1));
                        // The lower one walks and stops by turns.
                        let speeds = [if tick % 8 < 4 { 1.0 } else { 0.0 }, 0.0];
                        order.iter().for_each(|&who| _ = s.stride(&mut pair[who], speeds[who]));
                        s.world.step();
                        s.at(&pair[1])
                    });
                    places.collect::<Vec<_>>()
                };
                let alone = path(false);
                near_xy(alone[39], xy(1.0 / 3.0, 2.32), 1.0e-3);
                path(true)
                    .into_iter()
                    .zip(alone)
                    .for_each(|(at, alone)| near_xy(at, alone, 1.0e-4));
            });
        }

        #[test]
        fn a_queue_that_a_wall_stops_never_overlaps() {
            each_of([[0, 1, 2, 3], [3, 2, 1, 0], [1, 3, 0, 2]], |s, order| {
                for is_belt in [false, true] {
                    let s = &mut s.twin();
                    let (deck, mut surfaces) = (
                        s.platform(KINEMATIC_TYPES[1], [-30.0, 30.0], [-1.0, 0.0]),
                        Surfaces::new(),
                    );
                    match is_belt {
                        true => surfaces
                            .set_conveyor(s.world.bodies[deck].colliders()[0], s.world_xy(7.0, 0.0))
                            .unwrap(),
                        false => s.drive(deck, 7.0, 0.0),
                    }
                    s.slab([4.0, 5.0], [0.1, 3.0]);
                    let mut queue = [0.0, 0.52, 1.1, 1.62].map(|x| solid(s, x, 0.0));
                    queue.iter_mut().for_each(|body| body.set_surfaces(surfaces.clone()));
                    for tick in 0..40 {
                        order.iter().for_each(|&index| _ = s.stride(&mut queue[index], 0.0));
                        s.world.step();
                        let nearest =
                            super::super::nearest_pair(&queue.each_ref().map(|body| s.at(body)));
                        assert!(nearest > 0.508, "{nearest} on tick {tick}, belt: {is_belt}");
                    }
                    near(s.at(&queue[0]).x, 3.74 - 3.0 * 0.51, 0.003);
                }
            });
        }

        #[test]
        fn one_that_falls_on_another_beside_a_wall_stays_out_of_it() {
            each(|s| {
                s.slab([-9.0, -8.195], [-9.0, 9.0]);
                let mut pair = [
                    (0.525, 1.88, -6.6292, 0.5746, -5.579),
                    (0.464, 2.054, -7.721, 1.5805, -7.342),
                ]
                .map(|(radius, height, x, y, fall)| {
                    let builder = s
                        .builder(s.capsule(radius, height), x, y)
                        .floor_max_angle(60_f32.to_radians());
                    let mut body = builder.collide_mask(Group::ALL).build(&mut s.world).unwrap();
                    s.jump(&mut body, fall);
                    body
                });
                for _ in 0..6 {
                    pair.iter_mut().for_each(|body| _ = s.stride(body, -8.0));
                    s.world.step();
                    let apart = (s.at(&pair[1]) - s.at(&pair[0])).abs();
                    assert!(
                        xy(apart.x, (apart.y - 0.415 - 0.563).max(0.0)).length() > 0.525 + 0.464
                    );
                }
            });
        }

        #[test]
        fn any_number_that_are_spawned_in_one_place_come_apart() {
            each_of(
                [
                    (3, MotionMode::Grounded),
                    (60, MotionMode::Grounded),
                    (3, MotionMode::Floating),
                    (40, MotionMode::Floating),
                ],
                |s, (count, mode)| {
                    (mode == MotionMode::Grounded).then(|| s.floor());
                    let builder = s
                        .builder(SharedShape::ball(0.3 * s.unit), 0.0, 0.0)
                        .collide_mask(Group::ALL)
                        .motion_mode(mode);
                    let mut crowd: Vec<_> =
                        (0..count).map(|_| builder.clone().build(&mut s.world).unwrap()).collect();
                    for _ in 0..20 {
                        let fall =
                            s.body_xy(0.0, if mode == MotionMode::Grounded { -0.2 } else { 0.0 });
                        crowd.iter_mut().for_each(|body| body.velocity = fall);
                        Body::move_and_slide_all(&mut crowd, &mut s.world, 1.0 / 60.0).unwrap();
                        s.world.step();
                    }
                    for (index, body) in crowd.iter().enumerate() {
                        let nearest = crowd[..index]
                            .iter()
                            .map(|other| other.translation().distance(body.translation()) / s.unit)
                            .fold(9.0, f32::min);
                        assert!(
                            nearest >= 0.6
                                && (mode == MotionMode::Floating || s.feet(body).y.abs() < 0.001),
                            "{nearest} at {}",
                            s.feet(body)
                        );
                    }
                },
            );
        }

        #[test]
        fn only_a_character_is_one_whatever_the_groups() {
            type Make = fn(&mut Stage, RigidBodyHandle);
            let adopt: Make = |s, deck| drop(Body::adopt(deck).build(&mut s.world).unwrap());
            let deny: Make = |s, deck| {
                drop(Body::adopt(deck).counts_as_character(false).build(&mut s.world).unwrap())
            };
            let cases: [(Group, Make, bool); 6] = [
                (!Group::GROUP_3, |_, _| {}, false),
                (Group::GROUP_32, |_, _| {}, false),
                (Group::ALL, adopt, true),
                (Group::GROUP_32, adopt, true),
                (Group::ALL, deny, false),
                (Group::GROUP_32, deny, false),
            ];
            each_of(cases, |s, (groups, make, is_character)| {
                s.floor();
                let deck = s.mover(
                    KINEMATIC_TYPES[0],
                    s.slab_collider([1.0, 9.0], [0.01, 0.25])
                        .collision_groups(InteractionGroups::all().with_memberships(groups)),
                );
                make(s, deck);
                let step = 0.3 * s.unit;
                let mut body = s.spawn_with(Figure::Box, 0.0, 0.0, |b| {
                    b.step_height(step).collide_mask(Group::ALL)
                });
                near_xy(
                    s.hold(&mut body, 3.0, 60),
                    if is_character { xy(0.74, 0.0) } else { xy(3.0, 0.25) },
                    0.001,
                );
            });
        }

        #[test]
        fn in_a_soft_crowd_two_that_meet_press_each_other_and_stay_on_the_ground() {
            each(|s| {
                s.floor();
                let mut pair = [0.0, 1.0].map(|x| {
                    s.spawn_with(Figure::Capsule, x, 0.0, |b| {
                        b.collide_mask(Group::ALL).soft_crowd(true)
                    })
                });
                for tick in 0..120 {
                    s.stride(&mut pair[0], if tick < 60 { 2.0 } else { 0.0 });
                    s.tick(&mut pair[1], 0.0);
                    assert!(
                        pair.iter().all(|body| body.is_on_floor() && s.feet(body).y.abs() < 0.001)
                    );
                }
                // The two share the 1.6 m that the first would have walked into the second.
                near(s.at(&pair[1]).x, 1.8, 0.15);
                near(s.at(&pair[1]).x - s.at(&pair[0]).x, 0.605, 0.01);
            });
        }
    }
);

#[test]
fn fifty_in_a_soft_crowd_get_through_one_doorway_at_any_rate() {
    use crate::common::dim3::*;
    for (rate, half_door) in [(30, 0.5), (60, 0.35), (60, 0.5), (144, 0.5)] {
        let s = &mut Stage::new(1.0, 1.0);
        s.set_rate(rate);
        s.add(ColliderBuilder::cuboid(50.0, 0.5, 50.0).translation(Vector::Y * -0.5));
        for side in [-1.0, 1.0] {
            s.add(ColliderBuilder::cuboid(0.2, 2.0, 10.0).translation(Vector::new(
                0.0,
                2.0,
                side * (10.0 + half_door),
            )));
        }
        let builder = s
            .builder(s.shape(Figure::Capsule), 0.0, 0.0)
            .collide_mask(Group::ALL)
            .soft_crowd(true)
            .sensor_events(false);
        let place = |index: u32| {
            Vector::new(-2.0 - (index / 10) as f32 * 0.8, 0.91, (index % 10) as f32 * 0.8 - 3.6)
        };
        let mut crowd: Vec<_> = (0..50)
            .map(|index| builder.clone().translation(place(index)).build(&mut s.world).unwrap())
            .collect();
        let from_above = |body: &Body| xy(body.translation().x, body.translation().z);
        for _ in 0..15 * rate {
            for body in &mut crowd {
                let run = if from_above(body).x < 0.3 {
                    (xy(0.5, 0.0) - from_above(body)).normalize()
                } else {
                    Vec2::X
                } * 2.5;
                body.velocity = Vector::new(run.x, -0.2, run.y);
            }
            Body::move_and_slide_all(&mut crowd, &mut s.world, 1.0 / rate as f32).unwrap();
            s.world.step();
            assert!(
                crowd.iter().all(|body| s.feet(body).y.abs() < 0.001
                    && !s.is_inside_level(body, Figure::Capsule))
            );
            // They press past each other, and do not become one.
            let nearest = nearest_pair(&crowd.iter().map(from_above).collect::<Vec<_>>());
            assert!(nearest > 0.2, "two are {nearest} apart at {rate} Hz");
        }
        let through = crowd.iter().filter(|body| from_above(body).x > 1.0).count();
        assert_eq!(through, 50, "at {rate} Hz, through a door of {half_door}");
    }
}
