//! The floor's point and subshape, contacts, and queries that need only a pipeline.

crate::common::in_spaces!(
    [dim2, dim3, planar],
    mod tests {
        use rapier_slide::Side;

        /// Triangles to a stretch of a sheet or a height field.
        const PER_STRETCH: u32 = if IS_3D { 2 } else { 1 };

        #[test]
        fn the_floor_has_a_point_and_a_subshape_on_every_grounded_tick_up_and_down() {
            each_of(pairs([-3.0, 3.0], [30, 240]), |s, (speed, hertz)| {
                s.set_rate(hertz);
                let points: Vec<_> = (-4..=4).map(|x| [x as f32, 0.75 * x as f32]).collect();
                s.sheet(&points);
                let mut body = s.spawn(Figure::Capsule, 0.0, 0.1);
                assert_eq!((body.get_floor_point(), body.get_floor_subshape()), (None, None));
                assert!(body.apply_floor_snap(&mut s.world).unwrap());
                for _ in 0..hertz {
                    s.tick(&mut body, speed);
                    // From the middle of the foot, 0.31 against the normal (-0.6, 0.8).
                    let point = s.at(&body) + xy(0.186, -0.6 - 0.248);
                    near_xy(s.metres(body.get_floor_point().unwrap()), point, 1.0e-3);
                    if (point.x - point.x.round()).abs() > 0.01 {
                        assert_eq!(
                            body.get_floor_subshape().unwrap() / PER_STRETCH,
                            (point.x + 4.0) as u32
                        );
                    }
                }
                s.jump(&mut body, 9.0);
                s.tick(&mut body, 0.0);
                assert_eq!((body.get_floor_point(), body.get_floor_subshape()), (None, None));
            });
        }

        /// Puts a body on `floor` at `x`, and returns the subshape that each of four queries names.
        fn subshape_at(s: &mut Stage, floor: SharedShape, x: f32) -> u32 {
            s.add(ColliderBuilder::new(floor));
            let mut body = s.spawn(Figure::Capsule, x, 0.2);
            s.hold(&mut body, 0.0, 30);
            let (queries, own) = (s.world.query_pipeline(), Some(body.handle()));
            let ray = ground::cast(
                &queries,
                s.world_xy(x, 0.1),
                0.0,
                s.unit,
                own,
                0.0,
                &Default::default(),
            );
            let found = body.get_floor_subshape().unwrap();
            assert_eq!(body.get_last_slide_collision().unwrap().subshape, found);
            assert_eq!(body.get_contacts(&queries).unwrap()[0].subshape, found);
            assert_eq!(ray.unwrap().unwrap().subshape, found);
            found
        }

        #[test]
        fn subshapes_name_the_part_the_cell_and_the_voxel() {
            each_of([-1.3, 0.4, 1.7], |s, x: f32| {
                let parts = (-2..2).map(|tile| {
                    (Pose::from_translation(s.world_xy(tile as f32 + 0.5, -0.5)), s.block(1.0, 1.0))
                });
                assert_eq!(
                    subshape_at(&mut s.twin(), SharedShape::compound(parts.collect()), x),
                    (x + 2.0) as u32
                );

                let field = height_field(&[0.0; 5], 4.0 * s.unit);
                let id = subshape_at(&mut s.twin(), field.clone(), x);
                let mut cells = Vec::new();
                let spot =
                    Aabb::from_half_extents(s.world_xy(x, 0.0), Vector::splat(0.01 * s.unit));
                field.as_heightfield().unwrap().map_elements_in_local_aabb(
                    &spot,
                    &mut |id, cell| {
                        let is_under = cell.distance_to_local_point(spot.center(), true) < 1.0e-4;
                        cells.extend(is_under.then_some(id));
                    },
                );
                assert_eq!(cells, [id]);

                // The middle of one layer of cubes is in the plane.
                let cells: Vec<_> = (-2..2).map(|x| IVector::X * x - IVector::Y).collect();
                let voxels = SharedShape::voxels(Vector::splat(s.unit), &cells);
                let under = IVector::X * (x * s.flip).floor() as i32 - IVector::Y;
                let id = voxels.as_voxels().unwrap().linear_index(under).unwrap().flat_id();
                assert_eq!(subshape_at(s, voxels, x) as usize, id);
            });
        }

        #[test]
        fn contacts_are_all_that_is_touched_with_no_input() {
            each_of(FIGURES, |s, figure| {
                let floor = s.sheet(&[[-2.0, 0.0], [-0.1, 0.0], [0.1, 0.0], [2.0, 0.0]]);
                let wall = s.slab([figure.half_width() + SKIN, 2.0], [0.0, 3.0]);
                let roof = s.slab([-1.0, 0.1], [figure.height() + 2.0 * SKIN, 3.0]);
                s.slab([-2.0, -figure.half_width() - 2.0 * SKIN], [0.0, 3.0]);
                let mut body = s.spawn(figure, 0.0, 0.0);
                s.hold(&mut body, 0.0, 3);
                assert!(body.is_on_floor_only());

                let contacts = body.get_contacts(&s.world.query_pipeline()).unwrap();
                assert_eq!(contacts.len(), 3);
                for (collider, side, normal) in [
                    (floor, Side::Floor, xy(0.0, 1.0)),
                    (wall, Side::Wall, xy(-1.0, 0.0)),
                    (roof, Side::Ceiling, xy(0.0, -1.0)),
                ] {
                    let contact =
                        contacts.iter().find(|contact| contact.collider == collider).unwrap();
                    assert_eq!(contact.side, side);
                    near_xy(s.direction(contact.normal), normal, 1.0e-4);
                    near(contact.gap / s.unit, SKIN, 1.0e-5);
                    let reach = if side == Side::Wall {
                        figure.half_width()
                    } else {
                        figure.height() / 2.0
                    };
                    near((s.at(&body) - s.metres(contact.point)).dot(normal), reach + SKIN, 1.0e-4);
                }
            });
        }

        #[test]
        fn a_fall_along_a_wall_keeps_it_and_a_stair_edge_is_a_floor() {
            each(|s| {
                s.floor();
                s.slab([1.0, 2.0], [0.0, 20.0]);
                s.slab([-3.0, -1.0], [0.0, 0.25]);
                let mut body = s.spawn(Figure::Capsule, 0.6, 5.0);
                body.set_step_height(0.3 * s.unit).unwrap();
                s.hold(&mut body, 3.0, 5);
                let sides = |s: &Stage, body: &Body| -> Vec<_> {
                    body.get_contacts(&s.world.query_pipeline())
                        .unwrap()
                        .iter()
                        .map(|touch| touch.side)
                        .collect()
                };
                for _ in 0..30 {
                    s.tick(&mut body, 0.0);
                    assert_eq!(sides(s, &body), [Side::Wall]);
                }
                s.hold(&mut body, 0.0, 60);
                while s.feet(&body).y < 0.05 {
                    s.tick(&mut body, -0.5);
                }
                assert_eq!(sides(s, &body), [Side::Floor]);
            });
        }

        #[test]
        fn queries_on_a_train_agree_before_and_after_the_step() {
            each_of(KINEMATIC_TYPES, |s, kind| {
                let train = s.platform(kind, [-3.0, 3.0], [-0.2, 0.0]);
                let wall = s.slab_collider([0.31, 1.0], [0.0, 3.0]);
                let wall = s.world.insert_collider(wall, Some(train));
                s.drive(train, 15.0, 0.0);
                let mut body = s.spawn(Figure::Capsule, 0.0, 0.0);
                for _ in 0..10 {
                    s.drive(train, 15.0, 0.0);
                    s.stride(&mut body, 0.0);
                    for _ in 0..2 {
                        let (queries, here) = (s.world.query_pipeline(), body.translation());
                        assert_eq!(body.get_contacts(&queries).unwrap().len(), 2);
                        let hit = body.test_move_in(
                            &queries,
                            here - s.body_xy(1.0, 0.0),
                            s.body_xy(2.0, 0.0),
                        );
                        let hit = hit.unwrap().unwrap();
                        assert_eq!(hit.collider, wall);
                        near_xy(s.metres(hit.travel), xy(1.0, 0.0), 1.0e-3);
                        let fits = |x| {
                            body.fits_at(&queries, None, here + s.body_xy(x, 0.0), body.rotation())
                        };
                        assert_eq!((fits(0.005), fits(0.02)), (Ok(true), Ok(false)));
                        if s.world.bodies[body.handle()].translation() != body.pose().translation {
                            s.world.step();
                        }
                    }
                }
            });
        }

        #[test]
        fn the_floor_point_moves_with_the_origin() {
            each(|s| {
                let floor = s.floor();
                let mut body = s.spawn(Figure::Capsule, 2.0, 0.0);
                s.tick(&mut body, 0.0);
                let (offset, was) =
                    (s.world_xy(-40.0, 3.0), s.world.colliders[floor].translation());
                s.world.colliders[floor].set_translation(was + offset);
                body.shift_origin(&mut s.world, offset).unwrap();
                near_xy(s.metres(body.get_floor_point().unwrap()), xy(-38.0, 3.0), 1.0e-4);
            });
        }

        #[test]
        fn scaled_settings_are_those_of_a_builder() {
            let s = &mut Stage::new(32.0, 1.0);
            let body = Body::builder(SharedShape::ball(9.0)).build(&mut s.world).unwrap();
            assert_eq!(Settings::scaled(32.0), body.settings());
            assert_eq!((body.settings().skin, body.settings().floor_snap_length), (0.64, 3.2));
        }
    }
);

#[test]
fn a_cast_can_be_made_for_a_sweep_with_the_crates_own_rapier() {
    use rapier_slide::rapier2d::prelude::*;
    use rapier_slide::{Cast, Phase, Sweep, dim2::QuerySweep};

    let mut world = PhysicsWorld::new();
    world.insert_collider(ColliderBuilder::ball(1.0).translation(Vector::X * 5.0), None);
    world.step();
    let ball = Ball::new(0.5);
    let mut sweep = QuerySweep::new(world.query_pipeline(), &ball, Rotation::IDENTITY).unwrap();
    let hit = sweep.cast(&Cast::new(Vector::ZERO, Vector::X * 10.0, 0.1, Phase::Slide)).unwrap();
    crate::common::near(hit.fraction, 0.34, 1.0e-5);
}
