//! The feet, the pose for drawing, and all that a character touches.

crate::common::in_spaces!(
    [dim2, dim3, planar],
    mod tests {

        #[test]
        fn the_feet_are_on_the_floor_under_the_shape() {
            each_twist(|g| {
                g.floor();
                for figure in FIGURES {
                    let body = g.spawn(figure, 2.0, 0.0);
                    let queries = &g.s.world.query_pipeline();
                    near_xy(g.place(body.get_feet(queries).unwrap()), xy(2.0, 0.0), 1.0e-3);
                    near(body.get_height(queries).unwrap() / g.s.unit, figure.height(), 1.0e-4);
                }
            });
        }

        #[test]
        fn the_drawn_pose_has_no_jumps_on_a_step_and_catches_up() {
            each_of([30, 240], |s, hertz| {
                s.set_rate(hertz);
                s.floor();
                s.slab([1.0, 99.0], [0.0, 0.3]);
                let unit = s.unit;
                let mut body = s.spawn_with(Figure::Box, 0.0, 0.0, |b| b.step_height(0.35 * unit));
                let mut last = s.at(&body);
                for _ in 0..2 * hertz {
                    s.tick(&mut body, 3.0);
                    let [start, middle, end] = [0.0, 0.5, 1.0]
                        .map(|fraction| s.metres(body.get_drawn_pose(fraction).translation));
                    near_xy(start, last, 1.0e-5);
                    near_xy(middle, (start + end) / 2.0, 1.0e-5);
                    // A lag of 0.3 m shrinks at 0.3 / 0.07 m/s at first.
                    assert!((-1.0e-5..4.3 * s.dt()).contains(&(end.y - start.y)));
                    last = end;
                }
                assert_eq!(body.get_drawn_pose(f32::NAN), body.pose());
                near(last.y, 0.81, 1.0e-3);
            });
        }

        #[test]
        fn the_drawn_pose_turns_between_ticks() {
            each(|s| {
                let mut body = s.spawn(Figure::Box, 0.0, 0.0);
                body.set_rotation(&mut s.world, rotation_from_angle(about_z(0.8))).unwrap();
                s.tick(&mut body, 0.0);
                near((body.get_drawn_pose(0.25).rotation * Vector::X).y, 0.2_f32.sin(), 1.0e-5);
            });
        }

        #[test]
        fn every_tile_that_it_touches_is_listed() {
            each_twist(|g| {
                let row = |g: &mut Game, y| [-2.0, -1.0, 0.0, 1.0].map(|x| g.slab([x, x + 1.0], y));
                let (floor, ceiling) = (row(g, [-1.0, 0.0]), row(g, [1.021, 2.0]));
                let body = g.spawn(Figure::Box, 0.2, 0.0);
                let queries = &g.s.world.query_pipeline();
                let mut found: Vec<_> = body
                    .get_all_contacts(queries)
                    .unwrap()
                    .iter()
                    .map(|touch| (touch.collider, touch.side))
                    .collect();
                found.sort_by_key(|(collider, _)| collider.into_raw_parts());
                use rapier_slide::Side::*;
                assert_eq!(
                    found,
                    [
                        (floor[1], Floor),
                        (floor[2], Floor),
                        (ceiling[1], Ceiling),
                        (ceiling[2], Ceiling)
                    ]
                );
                assert_eq!(body.get_contacts(queries).unwrap().len(), 2);
            });
        }
    }
);
