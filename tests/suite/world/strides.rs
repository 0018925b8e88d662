//! A character keeps its still surroundings between moves. No edit may get past it for that.

crate::common::in_spaces!(
    [dim2, dim3],
    mod tests {
        use rapier_slide::testing::{Saving, count_strides, without};

        #[test]
        fn standing_walking_and_pressing_on_a_wall_are_strides() {
            each_of(FIGURES, |s, figure| {
                s.floor();
                s.slab([3.0, 4.0], [0.0, 3.0]);
                let mut body = s.spawn(figure, 0.0, 0.0);
                s.hold(&mut body, 0.0, 2);
                assert_eq!(
                    count_strides(|| near_xy(s.hold(&mut body, 0.0, 10), xy(0.0, 0.0), 1e-6)),
                    10
                );
                assert_eq!(
                    count_strides(|| near_xy(s.hold(&mut body, 3.0, 20), xy(1.0, 0.0), 1e-4)),
                    20
                );
                // The one move that comes to the wall is no stride.
                assert_eq!(count_strides(|| _ = s.hold(&mut body, 3.1, 60)), 59);
                near(s.at(&body).x, 3.0 - figure.half_width() - SKIN, 1e-4);
                assert!(body.is_on_wall() && body.is_on_floor());
                assert_eq!(body.get_slide_collisions().count(), 2);
            });
        }

        #[test]
        fn so_is_a_walk_of_the_drop_in_and_one_past_a_lift_at_rest_or_another_character() {
            each(|s| {
                s.floor();
                s.world.step();
                let (shape, start) =
                    (s.shape(Figure::Box), xy(0.0, Figure::Box.height() / 2.0 + SKIN));
                let walk =
                    || near_xy(s.drop_in(&*shape, start, xy(0.1, -0.01)), xy(0.1, 0.0), 1e-4);
                assert_eq!(count_strides(walk), 1);

                s.platform(KINEMATIC_TYPES[0], [1.2, 2.0], [0.0, 0.1]);
                let mut pair = [0.0, -1.5]
                    .map(|x| s.spawn_with(Figure::Box, x, 0.0, |b| b.collide_mask(Group::ALL)));
                pair.iter_mut().for_each(|body| _ = s.hold(body, 0.0, 2));
                assert_eq!(count_strides(|| _ = s.hold(&mut pair[0], 1.0, 10)), 10);
            });
        }

        /// Each takes away the floor, which is a mesh or a box.
        const REMOVALS: [fn(&mut Stage, &mut Body, ColliderHandle); 10] = [
            |s, _, floor| s.world.colliders[floor].set_enabled(false),
            |s, _, floor| s.world.colliders[floor].set_sensor(true),
            |s, _, floor| s.world.colliders[floor].set_collision_groups(InteractionGroups::none()),
            |s, _, floor| _ = s.world.remove_collider(floor),
            |s, _, floor| {
                s.world.remove_collider(floor);
                s.slab([-9.0, 9.0], [-9.0, -8.0]);
            },
            |s, _, floor| {
                let speck = s.block(0.1, 0.1);
                s.world.colliders[floor].set_shape(speck);
            },
            |s, _, floor| {
                let shape = s.world.colliders[floor].shape_mut();
                if let Some(cuboid) = shape.as_cuboid_mut() {
                    cuboid.half_extents *= 0.01;
                } else if let Some(mesh) = shape.as_trimesh_mut() {
                    mesh.update_vertices(|corners| {
                        corners.iter_mut().for_each(|corner| *corner *= 0.01)
                    });
                } else {
                    let line = shape.as_polyline_mut().unwrap();
                    line.update_vertices(|corners| {
                        corners.iter_mut().for_each(|corner| *corner *= 0.01)
                    });
                }
            },
            |_, body, floor| body.set_collider_filter(move |other, _| other != floor),
            |_, body, _| body.set_hit_filter(|_| false),
            |_, body, _| body.set_collide_mask(Group::NONE).unwrap(),
        ];

        #[test]
        fn a_floor_that_is_taken_away_in_any_way_holds_no_longer() {
            for ((removal, is_mesh), steps) in crate::common::pairs(REMOVALS, [false, true])
                .flat_map(|case| [(case, 0), (case, 1)])
            {
                let s = &mut Stage::new(1.0, 1.0);
                let floor = if is_mesh {
                    s.sheet(&[[-9.0, 0.0], [9.0, 0.0]])
                } else {
                    s.slab([-9.0, 9.0], [-1.0, 0.0])
                };
                let mut body = s.spawn(Figure::Capsule, 2.0, 0.0);
                s.hold(&mut body, 0.0, 2);
                assert_eq!(count_strides(|| _ = s.hold(&mut body, 0.0, 2)), 2);
                removal(s, &mut body, floor);
                (0..steps).for_each(|_| s.world.step());
                let fall = s.metres(body.get_gravity()).y * s.dt() * s.dt();
                near_xy(s.stride(&mut body, 0.0), xy(0.0, fall), 1e-5);
                assert!(!body.is_on_floor());
            }
        }

        #[test]
        fn a_cell_that_is_dug_out_underfoot_holds_no_longer() {
            let s = &mut Stage::new(1.0, 1.0);
            let cells = ColliderBuilder::voxels(Vector::splat(2.0), &[IVector::ZERO, IVector::X]);
            let floor = s.add(cells.translation(Vector::splat(-1.0).with_y(-2.0)));
            let mut body = s.spawn(Figure::Capsule, 0.0, 0.0);
            s.hold(&mut body, 0.0, 2);
            assert_eq!(count_strides(|| _ = s.hold(&mut body, 0.0, 2)), 2);
            // No copy of the grid is made for the edit.
            assert_eq!(std::sync::Arc::strong_count(&s.world.colliders[floor].shared_shape().0), 1);
            s.world.colliders[floor]
                .shape_mut()
                .as_voxels_mut()
                .unwrap()
                .set_voxel(IVector::ZERO, false);
            s.stride(&mut body, 0.0);
            assert!(!body.is_on_floor());
        }

        #[test]
        fn a_change_to_the_character_counts_from_its_next_move() {
            type Change = fn(&mut Stage, &mut Body);
            // With how far its side then stops from the wall, less the usual half-width and skin.
            let changes: [(Change, f32); 4] = [
                (|_, body| body.set_skin(SKIN + 0.001).unwrap(), 0.001),
                (
                    |s, body| {
                        let (own, wider) = (
                            s.world.bodies[body.handle()].colliders()[0],
                            s.block(1.0, Figure::Box.height()),
                        );
                        s.world.colliders[own].set_shape(wider);
                    },
                    0.5 - Figure::Box.half_width(),
                ),
                (
                    |s, body| {
                        let (own, ahead) =
                            (s.world.bodies[body.handle()].colliders()[0], s.world_xy(0.1, 0.0));
                        s.world.colliders[own].set_translation_wrt_parent(ahead);
                    },
                    0.1,
                ),
                (
                    |s, body| {
                        let nose = ColliderBuilder::ball(0.1).translation(s.world_xy(0.4, 0.0));
                        s.world.insert_collider(nose, Some(body.handle()));
                    },
                    0.5 - Figure::Box.half_width(),
                ),
            ];
            for (change, further) in changes {
                let s = &mut Stage::new(1.0, 1.0);
                s.floor();
                s.slab([1.0, 2.0], [0.0, 3.0]);
                let mut body = s.spawn(Figure::Box, 0.0, 0.0);
                s.hold(&mut body, 0.0, 3);
                change(s, &mut body);
                s.stride(&mut body, 60.0);
                near(s.at(&body).x, 1.0 - Figure::Box.half_width() - SKIN - further, 1e-4);
            }
        }

        #[test]
        fn a_walk_over_tiles_hills_and_stairs_leaves_the_same_state_as_whole_moves() {
            for (figure, seed) in crate::common::pairs(FIGURES, [1, 2, 3]) {
                let mut log = Vec::new();
                let mut play = || {
                    let (s, rng) = (&mut Stage::new(1.0, 1.0), &mut fastrand::Rng::with_seed(seed));
                    (-8..0).for_each(|x| _ = s.slab([x as f32, x as f32 + 1.0], [-1.0, 0.0]));
                    (1..4).for_each(|i| {
                        _ = s.slab([-8.0, -4.0 - 0.4 * i as f32], [0.0, 0.2 * i as f32])
                    });
                    s.slab([-8.0, -7.0], [0.0, 4.0]);
                    s.sheet(&[
                        [0.0, 0.0],
                        [1.0, 0.3],
                        [2.0, 0.4],
                        [3.0, 0.1],
                        [6.0, 0.1],
                        [6.0, 4.0],
                    ]);
                    let mut body = s.spawn_with(figure, -1.0, 0.0, |b| {
                        b.step_height(0.3).wall_cancels_velocity(seed == 2)
                    });
                    for leg in 0..8 {
                        let speed =
                            crate::common::between(rng, 2.0, 12.0) * [1.0, -1.0, 0.0][leg % 3];
                        for tick in 0..90 {
                            if seed == 3 {
                                let lean =
                                    Pose::new(Vector::ZERO, about_z(0.001 * (tick / 8) as f32));
                                body.set_rotation(&mut s.world, lean.rotation).unwrap();
                            }
                            s.tick(&mut body, speed);
                            log.push(format!(
                                "{:?} {:?}",
                                body.state(),
                                body.get_slide_collisions().collect::<Vec<_>>()
                            ));
                        }
                    }
                };
                assert!(count_strides(&mut play) > 400);
                assert_eq!(without(Saving::Stride, || count_strides(&mut play)), 0);
                let (with, without) = log.split_at(log.len() / 2);
                with.iter().zip(without).for_each(|(with, without)| assert_eq!(with, without));
            }
        }
    }
);
