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
                |s, old| s.world.colliders[old[19]].set_enabled(true),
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
