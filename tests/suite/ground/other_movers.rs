//! The same rules for the drop-in, the core and the ground ray.

crate::common::in_spaces!(
    [dim2, dim3],
    mod tests {

        use control::{CharacterAutostep, CharacterLength::Absolute, KinematicCharacterController};
        use rapier_slide::{SlideOptions, collide_and_slide, walk};

        /// One move of a box whose feet are at `feet`: how far it went, whether it is grounded, and the normals met.
        fn move_box(
            s: &Stage,
            controller: KinematicCharacterController,
            feet: Vec2,
            by: Vec2,
        ) -> (Vec2, bool, Vec<Vec2>) {
            let controller =
                KinematicCharacterController { offset: Absolute(SKIN * s.unit), ..controller };
            let (pose, mut met) =
                (Pose::from_translation(s.world_xy(feet.x, feet.y + 0.5 + SKIN)), Vec::new());
            let (shape, by) = (s.shape(Figure::Box), s.world_xy(by.x, by.y));
            let moved = controller.move_shape(
                s.dt(),
                &s.world.query_pipeline(),
                &*shape,
                &pose,
                by,
                |event| met.push(s.direction(event.hit.normal1)),
            );
            (s.metres(moved.translation), moved.grounded, met)
        }

        /// Where a box stands on a slope of 20° through the origin.
        const ON_SLOPE: Vec2 = Vec2::new(0.0, 0.091_63);

        #[test]
        fn without_snapping_the_drop_in_flies_off_a_descent() {
            each_of([(None, 0.0), (Some(0.3), -0.182)], |s, (snap, drop)| {
                s.slope(20.0);
                let snap_to_ground = snap.map(|snap: f32| Absolute(snap * s.unit));
                let (went, grounded, _) = move_box(
                    s,
                    KinematicCharacterController { snap_to_ground, ..Default::default() },
                    ON_SLOPE,
                    xy(-0.5, 0.0),
                );
                near_xy(went, xy(-0.5, drop), 0.001);
                assert_eq!(grounded, snap.is_some());
            });
        }

        #[test]
        fn the_drop_in_reports_a_slope_that_turns_it_and_stops_there_if_it_may_not_slide() {
            each_of([(true, xy(0.4415, 0.1607)), (false, Vec2::ZERO)], |s, (slide, expected)| {
                s.slope(20.0);
                let (went, grounded, met) = move_box(
                    s,
                    KinematicCharacterController { slide, ..Default::default() },
                    ON_SLOPE,
                    xy(0.5, 0.0),
                );
                near_xy(went, expected, 0.001);
                assert!(grounded && met.len() == 1);
                near_xy(met[0], xy(-0.342, 0.9397), 0.001);
            });
        }

        #[test]
        fn the_drop_in_comes_out_of_tiles_on_the_open_side() {
            each(|s| {
                s.floor();
                for (x, y) in
                    (0..6).flat_map(|x| (0..8).map(move |y| (x as f32 / 2.0, y as f32 / 2.0)))
                {
                    s.slab([x, x + 0.5], [y, y + 0.5]);
                }
                near_xy(
                    move_box(s, Default::default(), xy(0.6, 0.0), Vec2::ZERO).0,
                    xy(-0.86, 0.0),
                    0.001,
                );
            });
        }

        #[test]
        fn narrow_treads_are_a_wall_for_the_drop_in_and_for_walk() {
            each_of([(0.05, false), (0.3, true)], |s, (tread, climbs)| {
                s.floor();
                (0..10).for_each(|row| {
                    _ = s.slab([tread * row as f32, 30.0], [0.0, 0.1 * (row + 1) as f32])
                });
                s.world.step();
                let step = CharacterAutostep {
                    max_height: Absolute(0.3 * s.unit),
                    min_width: Absolute(0.1 * s.unit),
                    include_dynamic_bodies: true,
                };
                let controller =
                    KinematicCharacterController { autostep: Some(step), ..Default::default() };
                let (shape, mut options) = (s.shape(Figure::Box), SlideOptions::default());
                options.skin = SKIN * s.unit;
                options.step_height = 0.3 * s.unit;
                let mut sweep =
                    QuerySweep::new(s.world.query_pipeline(), &*shape, Rotation::IDENTITY).unwrap();
                let (mut feet, mut place) = (xy(-1.0, 0.0), s.world_xy(-1.0, 0.51));
                for _ in 0..90 {
                    feet += move_box(s, controller, feet, xy(0.05, -0.003)).0;
                    place = walk(
                        &mut sweep,
                        place,
                        s.world_xy(3.0, -0.2),
                        s.dt(),
                        Vector::Y,
                        true,
                        &options,
                    )
                    .unwrap()
                    .position;
                }
                let height = if climbs { 1.0 } else { 0.0 };
                near_xy(xy(feet.y, s.metres(place).y - 0.51), xy(height, height), 0.001);
            });
        }

        #[test]
        fn the_core_reports_no_floor_after_going_over_its_edge() {
            each_of([(0.5, true), (3.0, false)], |s, (run, is_on_floor)| {
                s.slab([-1.0, 1.0], [-1.0, 0.0]);
                s.world.step();
                let (shape, mut options) = (s.shape(Figure::Box), SlideOptions::default());
                options.skin = SKIN * s.unit;
                let mut sweep =
                    QuerySweep::new(s.world.query_pipeline(), &*shape, Rotation::IDENTITY).unwrap();
                let (from, velocity) = (s.world_xy(0.0, 0.6), s.world_xy(run, -1.0));
                let slid = collide_and_slide(&mut sweep, from, velocity, 1.0, Vector::Y, &options)
                    .unwrap();
                let walked =
                    walk(&mut sweep, from, velocity, 1.0, Vector::Y, false, &options).unwrap();
                assert_eq!([slid.floor.is_some(), walked.floor.is_some()], [is_on_floor; 2]);
            });
        }

        fn ground_below(s: &mut Stage, x: f32, y: f32) -> Option<(f32, Vec2)> {
            let mut options = ground::GroundOptions::default();
            options.one_way_mask = ONE_WAY;
            s.world.step();
            let hit = ground::cast(
                &s.world.query_pipeline(),
                s.world_xy(x, y),
                SKIN * s.unit,
                5.0 * s.unit,
                None,
                0.0,
                &options,
            );
            hit.unwrap().map(|hit| (hit.distance / s.unit, s.direction(hit.normal)))
        }

        #[test]
        fn the_ground_ray_finds_the_next_top_of_a_one_way_and_no_inner_face_or_underside() {
            each(|s| {
                let cells = [0, -1, -3].into_iter().flat_map(|y| {
                    (0..4).map(move |i| IVector::from_slice(&[i % 2 - 1, y, i / 2 - 1]))
                });
                s.add(one_way(ColliderBuilder::voxels(
                    Vector::splat(s.unit),
                    &cells.collect::<Vec<_>>(),
                )));
                near(ground_below(s, 0.5, 0.5).unwrap().0, 2.5, 0.0001);

                let corners = [xy(-3.0, 9.0), xy(3.0, 9.0), xy(3.0, 10.0), xy(-3.0, 10.0)];
                s.add(one_way(ColliderBuilder::new(outline(
                    &corners.map(|corner| corner * s.unit),
                ))));
                assert_eq!(ground_below(s, 2.0, 9.5), None);
                near(ground_below(s, 2.0, 10.5).unwrap().0, 0.5, 0.0001);
            });
        }

        #[test]
        fn the_ground_ray_at_the_very_edge_of_a_ledge_reports_the_top() {
            each(|s| {
                s.sheet(&[[0.0, -2.0], [0.0, 0.0], [4.0, 0.0], [4.0, -2.0]]);
                for x in [0.0, 4.0] {
                    let (distance, normal) = ground_below(s, x, 0.25).unwrap();
                    near(distance, 0.25, 0.0001);
                    assert_eq!(normal, Vec2::Y);
                }
            });
        }
    }
);
