//! Edits that the game makes between steps.

crate::common::in_spaces!(
    [dim2, dim3, planar],
    mod tests {
        /// Where a box at the origin stops in front of [`wall`].
        const AT_WALL: f32 = 2.74;

        fn wall(s: &Stage) -> ColliderBuilder {
            s.slab_collider([3.0, 3.1], [0.0, 3.0])
        }

        fn far(s: &Stage, index: usize) -> ColliderBuilder {
            s.slab_collider([60.0, 61.0], [5.0 + index as f32, 5.5 + index as f32])
        }

        /// Where each mover gets to with one move of 5 m: those that only read first.
        fn dashes(s: &mut Stage, body: &mut Body) -> [f32; 3] {
            let start = s.at(body);
            let drop_in =
                s.drop_in_past(Some(body.handle()), &*s.shape(Figure::Box), start, xy(5.0, 0.0)).x;
            body.velocity = s.body_xy(300.0, 0.0);
            let planned = s
                .metres(
                    body.plan_move(&s.world.query_pipeline(), s.world.gravity, s.dt())
                        .unwrap()
                        .translation(),
                )
                .x;
            [drop_in, planned, s.stride(body, 300.0).x]
        }

        fn settled(s: &mut Stage) -> (Body, ColliderHandle) {
            let (floor, mut body) = (s.floor(), s.spawn(Figure::Box, 0.0, 0.0));
            s.hold(&mut body, 0.0, 3);
            (body, floor)
        }

        #[test]
        fn a_new_collider_blocks_whatever_was_removed_before_it() {
            type History = fn(&mut Stage, &mut Body, &[ColliderHandle]);
            let histories: [History; 6] = [
                |_, _, _| {},
                |s, _, old| {
                    s.world.remove_collider(old[0]);
                    s.world.step();
                },
                |s, _, old| old[..2].iter().for_each(|&old| _ = s.world.remove_collider(old)),
                |s, body, old| {
                    old.iter().for_each(|&old| s.world.colliders[old].set_enabled(false));
                    s.hold(body, 0.0, 2);
                },
                |s, body, old| {
                    s.world.colliders[old[0]].set_enabled(false);
                    s.hold(body, 0.0, 2);
                    s.world.remove_collider(old[0]);
                    s.world.step();
                },
                |s, body, _| {
                    let coin = s.add(s.slab_collider([0.3, 0.4], [0.5, 0.6]).sensor(true));
                    s.hold(body, 0.0, 2);
                    s.world.remove_collider(coin);
                },
            ];
            for history in histories {
                each(|s| {
                    let old: Vec<_> = (0..20).map(|index| s.add(far(s, index))).collect();
                    let (mut body, _) = settled(s);
                    history(s, &mut body, &old);
                    s.add(wall(s));
                    dashes(s, &mut body).into_iter().for_each(|end| near(end, AT_WALL, 0.001));
                });
            }
        }

        #[test]
        fn a_new_collider_blocks_in_a_large_world_wherever_it_is_in_the_set() {
            // The colliders that were removed, and disabled, before the last physics step.
            for (removed, disabled) in
                crate::common::pairs([[0, 0], [5, 6], [1000, 1400], [2990, 3000]], [0, 3])
            {
                let s = &mut Stage::new(1.0, 1.0);
                let old: Vec<_> = (0..3000).map(|index| s.add(far(s, index))).collect();
                let (mut body, _) = settled(s);
                old[removed[0]..removed[1]]
                    .iter()
                    .for_each(|&old| _ = s.world.remove_collider(old));
                old[2000..2000 + disabled]
                    .iter()
                    .for_each(|&old| s.world.colliders[old].set_enabled(false));
                s.world.step();
                s.add(far(s, 0));
                s.add(wall(s));
                dashes(s, &mut body).into_iter().for_each(|x| near(x, AT_WALL, 1e-3));
            }
        }

        #[test]
        fn chunks_that_are_swapped_underfoot_hold_in_either_order() {
            each_of([true, false], |s, adds_first| {
                let chunks = |s: &mut Stage| {
                    [-4.0, 4.0, 12.0].map(|x| s.sheet(&[[x, 0.0], [x + 4.0, 0.0], [x + 8.0, 0.0]]))
                };
                let (mut old, mut body) = (chunks(s), s.spawn(Figure::Capsule, 0.0, 0.0));
                s.tick(&mut body, 0.0);
                for _ in 0..120 {
                    let new = adds_first.then(|| chunks(s));
                    old.into_iter().for_each(|old| _ = s.world.remove_collider(old));
                    old = new.unwrap_or_else(|| chunks(s));
                    let fall = s.drop_in_past(
                        Some(body.handle()),
                        &*s.shape(Figure::Capsule),
                        s.at(&body) + xy(0.0, 0.3),
                        xy(0.0, -1.0),
                    );
                    near(fall.y, -0.3, 0.001);
                    near_xy(s.tick(&mut body, 6.0), xy(0.1, 0.0), 0.001);
                    assert!(body.is_on_floor());
                }
            });
        }

        #[test]
        fn a_world_that_was_never_stepped_is_seen_as_it_stands() {
            each_of([false, true], |s, teleports| {
                s.floor();
                let mut body = s.spawn(Figure::Box, 0.0, 0.0);
                let here = body.translation();
                teleports.then(|| body.teleport(&mut s.world, here).unwrap());
                let gate = s.mover(RigidBodyType::Fixed, s.slab_collider([1.0, 1.1], [0.0, 3.0]));
                let place = s.world_xy(2.0, 0.0);
                s.world.bodies[gate].set_translation(place, true);
                dashes(s, &mut body).into_iter().for_each(|end| near(end, AT_WALL, 0.001));
            });
        }

        #[test]
        fn a_teleported_body_is_not_met_at_its_old_pose() {
            each_of(
                [
                    RigidBodyType::Fixed,
                    RigidBodyType::Dynamic,
                    KINEMATIC_TYPES[0],
                    KINEMATIC_TYPES[1],
                ],
                |s, kind| {
                    for (x, end) in [(50.0, 5.0), (2.5, AT_WALL)] {
                        let s = &mut s.twin();
                        let gate = s.mover(kind, s.slab_collider([0.5, 1.5], [0.0, 1.0]));
                        let (mut body, _) = settled(s);
                        let place = s.world_xy(x, 0.0);
                        s.world.bodies[gate].set_translation(place, true);
                        // Out of reach of its old leaf, it is a far collider that was moved.
                        (x < 5.0).then(|| WorldMut::from(&mut s.world).refresh());
                        dashes(s, &mut body).into_iter().for_each(|found| near(found, end, 0.001));
                    }
                },
            );
        }

        #[test]
        fn a_near_collider_that_is_moved_or_resized_is_met_as_it_is_now() {
            each_of([false, true], |s, resizes| {
                let post = s.add(s.slab_collider([-0.5, 0.5], [1.02, 1.5]));
                let (mut body, _) = settled(s);
                let (place, shape) = (s.world_xy(0.9, 0.5), cuboid(xy(0.5, 0.24) * s.unit, s.unit));
                s.world.colliders[post].set_translation(place);
                resizes.then(|| s.world.colliders[post].set_shape(shape));
                dashes(s, &mut body).into_iter().for_each(|end| near(end, 0.14, 0.001));
            });
        }

        #[test]
        fn a_crate_that_is_teleported_from_underfoot_gets_no_impulse() {
            each(|s| {
                s.floor();
                let (cargo, mut body) =
                    (s.crate_at(0.0, 0.0, 1.0, 10.0), s.spawn(Figure::Capsule, 0.0, 1.0));
                s.hold(&mut body, 0.0, 60);
                let place = s.world_xy(30.0, 5.5);
                s.world.bodies[cargo].set_translation(place, true);
                let before = *s.world.bodies[cargo].vels();
                assert!(s.stride(&mut body, 0.0).length() < 0.01 && !body.is_on_floor());
                assert_eq!(*s.world.bodies[cargo].vels(), before);
            });
        }

        #[test]
        fn refresh_shows_the_edits_that_nothing_cheap_can() {
            type Edit = fn(&mut Stage, &[ColliderHandle]);
            let edits: [Edit; 3] = [
                |s, old| {
                    s.world.remove_collider(old[20]);
                    s.world.colliders[old[19]].set_enabled(true);
                },
                |s, old| {
                    let place = s.world_xy(3.5, 0.5);
                    s.world.colliders[old[20]].set_translation(place);
                },
                |s, old| {
                    s.world.remove_collider(old[20]);
                    s.add(wall(s));
                },
            ];
            for edit in edits {
                each(|s| {
                    let mut old: Vec<_> = (0..20).map(|_| s.add(wall(s).enabled(false))).collect();
                    old.push(s.add(far(s, 0)));
                    let (mut body, _) = settled(s);
                    edit(s, &old);
                    WorldMut::from(&mut s.world).refresh();
                    dashes(s, &mut body).into_iter().for_each(|end| near(end, AT_WALL, 0.001));
                });
            }
        }

        #[test]
        fn a_gate_from_a_pool_blocks_as_soon_as_it_or_its_body_is_enabled_on_any_thread() {
            each_of(
                crate::common::pairs([false, true], [false, true]),
                |s, (by_body, changes_thread)| {
                    let pool: Vec<_> = (0..20)
                        .map(|_| {
                            let body =
                                s.world.insert_body(RigidBodyBuilder::fixed().enabled(!by_body));
                            (body, s.world.insert_collider(wall(s).enabled(by_body), Some(body)))
                        })
                        .collect();
                    let (mut body, _) = settled(s);
                    s.world.bodies[pool[14].0].set_enabled(true);
                    s.world.colliders[pool[14].1].set_enabled(true);
                    let mut dash = || dashes(s, &mut body);
                    let ends = if changes_thread {
                        std::thread::scope(|threads| threads.spawn(dash).join().unwrap())
                    } else {
                        dash()
                    };
                    ends.into_iter().for_each(|end| near(end, AT_WALL, 0.001));
                    s.hold(&mut body, 300.0, 3);
                    near(s.at(&body).x, AT_WALL, 0.001);
                },
            );
        }

        #[test]
        fn a_collider_that_was_disabled_by_itself_stays_so_when_its_body_is_enabled() {
            each(|s| {
                let gate = s.world.insert_body(RigidBodyBuilder::fixed().enabled(false));
                s.world.insert_collider(wall(s).enabled(false), Some(gate));
                let (mut body, _) = settled(s);
                s.world.bodies[gate].set_enabled(true);
                WorldMut::from(&mut s.world).refresh();
                dashes(s, &mut body).into_iter().for_each(|end| near(end, 5.0, 0.001));
            });
        }

        #[test]
        fn a_pooled_character_moves_as_soon_as_its_body_is_enabled() {
            each(|s| {
                s.add(wall(s));
                let (mut body, _) = settled(s);
                s.world.bodies[body.handle()].set_enabled(false);
                s.world.step();
                s.world.bodies[body.handle()].set_enabled(true);
                dashes(s, &mut body).into_iter().for_each(|end| near(end, AT_WALL, 0.001));
            });
        }

        #[test]
        fn a_teleport_to_a_level_that_replaced_the_old_one_finds_its_floor() {
            each(|s| {
                let (mut body, old) = settled(s);
                s.world.remove_collider(old);
                let new = s.slab([495.0, 505.0], [-1.0, 0.0]);
                let place = s.body_xy(500.0, 0.56);
                body.teleport(&mut s.world, place).unwrap();
                assert!(body.apply_floor_snap(&mut s.world).unwrap());
                assert_eq!(body.get_floor_collider(), Some(new));
            });
        }

        /// How far below a point 0.1 m over the origin `ground::cast` finds anything.
        fn depth_of_ground(s: &Stage, own: Option<RigidBodyHandle>) -> Option<f32> {
            let (queries, feet) = (s.world.query_pipeline(), s.world_xy(0.0, 0.1));
            let hit = ground::cast(&queries, feet, 0.0, s.unit, own, 0.0, &Default::default());
            hit.unwrap().map(|hit| hit.distance / s.unit)
        }

        #[test]
        fn a_body_that_was_just_disabled_is_no_ground_and_no_sensor() {
            each_of([true, false], |s, is_enabled| {
                let level = s.world.insert_body(RigidBodyBuilder::fixed());
                s.world.insert_collider(s.slab_collider([-9.0, 9.0], [-1.0, 0.0]), Some(level));
                s.world.insert_collider(wall(s).sensor(true), Some(level));
                let mut body = s.spawn(Figure::Box, 0.0, 0.0);
                s.hold(&mut body, 0.0, 2);
                s.world.bodies[level].set_enabled(is_enabled);
                s.stride(&mut body, 300.0);
                let sensors = body.sensors_crossed(&s.world.query_pipeline()).unwrap();
                let found = (
                    body.is_on_floor(),
                    depth_of_ground(s, Some(body.handle())).is_some(),
                    sensors.len() == 1,
                );
                assert_eq!(found, (is_enabled, is_enabled, is_enabled));
            });
        }

        #[test]
        fn the_ground_ray_finds_the_floor_of_a_world_that_is_new_or_paused() {
            each(|s| {
                s.floor();
                for index in 0..6 {
                    let cargo = s.crate_at(3.0 + 2.0 * index as f32, 3.0, 1.0, 1.0);
                    s.drive(cargo, 0.0, 9.0);
                }
                for dt in [s.dt(), s.dt(), s.dt(), 0.0, 0.0] {
                    near(depth_of_ground(s, None).unwrap(), 0.1, 1.0e-5);
                    s.world.integration_parameters.dt = dt;
                    s.world.step();
                }
            });
        }

        #[test]
        fn a_plan_from_before_a_teleport_is_refused() {
            each_of([false, true], |s, through_rapier| {
                let (mut body, _) = settled(s);
                let plan =
                    body.plan_move(&s.world.query_pipeline(), s.world.gravity, s.dt()).unwrap();
                let (place, point) = (s.world_xy(9.0, 3.0), s.body_xy(9.0, 3.0));
                if through_rapier {
                    s.world.bodies[body.handle()].set_translation(place, true);
                } else {
                    body.teleport(&mut s.world, point).unwrap();
                }
                assert_eq!(
                    body.apply_move(&mut s.world.bodies, &mut s.world.colliders, plan),
                    Err(rapier_slide::Error::StalePlan)
                );
                assert_eq!(s.world.bodies[body.handle()].next_position().translation, place);
            });
        }
    }
);

#[test]
fn the_ground_ray_is_exact_all_over_round_and_wide_shapes() {
    use crate::common::{dim3::*, near};
    let shapes = [
        SharedShape::cylinder(0.5, 2.0),
        SharedShape::cylinder(0.5, 500.0),
        SharedShape::round_cuboid(500.0, 0.4, 500.0, 0.1),
    ];
    for shape in shapes {
        let mut world = PhysicsWorld::new();
        world.insert_collider(ColliderBuilder::new(shape).translation(Vector::Y * -0.5), None);
        world.step();
        for (x, z) in (0..130 * 130).map(|index| (index % 130, index / 130)) {
            let feet = Vector::new(x as f32, 2.0, z as f32) * 0.01;
            let hit = ground::cast(
                &world.query_pipeline(),
                feet,
                0.02,
                0.2,
                None,
                0.0,
                &Default::default(),
            );
            let hit = hit.unwrap().unwrap_or_else(|| panic!("no ground at {feet}"));
            near(hit.distance, 0.02, 1.0e-6);
            near(hit.normal.distance(Vector::Y), 0.0, 1.0e-4);
        }
    }
}

mod slide {
    use crate::common::{dim2::*, near};

    #[test]
    fn slide_meets_a_wall_that_was_added_since_the_last_step() {
        each(|s| {
            let body = s.mover(KINEMATIC_TYPES[0], ColliderBuilder::ball(0.4 * s.unit));
            s.world.step();
            s.slab([0.95, 1.05], [-30.0, 30.0]);
            let (velocity, dt) = (s.world_xy(120.0, 0.0), s.dt());
            slide(&mut s.world, body, velocity, dt, &SlideMovement::scaled(s.unit)).unwrap();
            near(s.place_of(body).x, 0.53, 0.001);
        });
    }

    #[test]
    fn slide_keeps_a_rotation_that_was_set_for_the_next_step() {
        for apply in [SlideApply::Now, SlideApply::NextStep] {
            let s = &mut Stage::new(1.0, 1.0);
            let body = s.mover(KINEMATIC_TYPES[0], ColliderBuilder::ball(0.4));
            s.world.bodies[body].set_next_kinematic_rotation(Rotation::new(0.5));
            let mut movement = SlideMovement::default();
            movement.apply = apply;
            slide(&mut s.world, body, Vector::X, 0.5, &movement).unwrap();
            s.world.step();
            near(s.world.bodies[body].rotation().angle(), 0.5, 1.0e-6);
            near(s.place_of(body).x, 0.5, 1.0e-6);
        }
    }
}
