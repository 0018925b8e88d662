//! The core on a Rapier world, through `QuerySweep`.

crate::common::in_spaces!(
    [dim2, dim3],
    mod tests {
        use rapier_slide::{Error, SlideOptions, collide_and_slide, snap_to_floor, walk};

        fn options(s: &Stage) -> SlideOptions<'static, Vector> {
            let mut options = SlideOptions::default();
            (options.skin, options.floor_snap_length, options.step_height) =
                (SKIN * s.unit, 0.1 * s.unit, 0.3 * s.unit);
            options
        }

        #[test]
        fn walk_crosses_tiles_and_climbs_stairs_at_full_speed() {
            each_of(FIGURES, |s, figure| {
                (-2..8)
                    .for_each(|x| _ = s.slab([x as f32 * 0.5, x as f32 * 0.5 + 0.5], [-1.0, 0.0]));
                s.sheet(&[
                    [4.0, 0.0],
                    [4.0, 0.25],
                    [4.4, 0.25],
                    [4.4, 0.5],
                    [7.0, 0.5],
                    [7.0, 4.0],
                ]);
                s.add(s.slab_collider([1.0, 2.0], [0.0, 3.0]).sensor(true));
                s.world.step();
                let shape = s.shape(figure);
                let mut sweep =
                    QuerySweep::new(s.world.query_pipeline(), &*shape, Rotation::IDENTITY).unwrap();
                let stand = figure.height() / 2.0 + SKIN;
                let mut position = s.world_xy(0.0, stand);
                for tick in 1..=150 {
                    let moved = walk(
                        &mut sweep,
                        position,
                        s.world_xy(3.0, -0.2),
                        s.dt(),
                        Vector::Y,
                        true,
                        &options(s),
                    )
                    .unwrap();
                    position = moved.position;
                    assert!(moved.floor.is_some());
                    near(
                        s.metres(position).x,
                        (0.05 * tick as f32).min(7.0 - figure.half_width() - SKIN),
                        0.001,
                    );
                }
                near(s.metres(position).y, 0.5 + stand, 0.001);
            });
        }

        #[test]
        fn a_slide_comes_out_of_an_overlap_and_names_what_it_met() {
            each(|s| {
                let (floor, wall) = (s.floor(), s.slab([2.0, 3.0], [0.0, 3.0]));
                s.world.step();
                let ball = Ball::new(0.5 * s.unit);
                let mut sweep =
                    QuerySweep::new(s.world.query_pipeline(), &ball, Rotation::IDENTITY).unwrap();
                let moved = collide_and_slide(
                    &mut sweep,
                    s.world_xy(0.0, 0.3),
                    s.world_xy(9.0, -1.0),
                    1.0,
                    Vector::Y,
                    &options(s),
                )
                .unwrap();
                near_xy(s.metres(moved.position), xy(1.49, 0.51), 1.0e-4);
                assert_eq!(
                    [moved.floor, moved.wall].map(|contact| contact.unwrap().tag),
                    [floor, wall]
                );
                let snap = snap_to_floor(
                    &mut sweep,
                    s.world_xy(0.0, 0.6),
                    Vector::Y,
                    0.1 * s.unit,
                    &options(s),
                )
                .unwrap()
                .unwrap();
                near_xy(s.metres(snap.position), xy(0.0, 0.51), 1.0e-4);
            });
        }

        #[test]
        fn bad_input_is_refused() {
            let (world, ball) = (PhysicsWorld::new(), Ball::new(0.5));
            let sweep = |shape, rotation| QuerySweep::new(world.query_pipeline(), shape, rotation);
            assert!(matches!(
                sweep(&Ball { radius: f32::NAN }, Rotation::IDENTITY),
                Err(Error::UnsupportedShape { .. })
            ));
            assert!(matches!(
                sweep(&ball, rotation_from_angle(about_z(f32::NAN))),
                Err(Error::NotFinite { name: "rotation", .. })
            ));
            assert!(matches!(
                sweep(&ball, Rotation::IDENTITY).unwrap().with_up(Vector::ZERO),
                Err(Error::ZeroDirection { name: "up", .. })
            ));
        }
    }
);
