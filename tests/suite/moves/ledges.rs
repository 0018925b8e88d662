//! `find_ledge`.

crate::common::in_spaces!(
    [dim2, dim3, planar],
    mod tests {

        fn find(g: &Game, body: &Body, max_height: f32) -> Option<Ledge> {
            body.find_ledge(&g.s.world.query_pipeline(), g.vector(0.8, 0.0), max_height * g.s.unit)
                .unwrap()
        }

        #[test]
        fn it_finds_a_wall_top_a_thin_one_and_an_alcove_and_the_way_there_is_clear() {
            each_twist(|g| {
                for (figure, (thickness, has_roof)) in
                    pairs(FIGURES, [(5.0, false), (0.05, false), (5.0, true)])
                {
                    let g = &mut g.twin();
                    g.floor();
                    let top = g.slab([1.0, 1.0 + thickness], [0.0, 1.5]);
                    if has_roof {
                        g.slab([1.0, 6.0], [1.5 + 1.1 * figure.height(), 9.0]);
                    }
                    let mut body = g.spawn(figure, 0.0, 0.0);
                    assert_eq!(find(g, &body, 1.3), None);
                    let ledge = find(g, &body, 3.0).unwrap();
                    let expected =
                        xy(1.0 + figure.half_width() / 4.0, 1.5 + SKIN + figure.height() / 2.0);
                    near_xy(g.place(ledge.translation), expected, 3.0e-3);
                    near_xy(g.metres(ledge.wall_normal) * g.s.unit, -Vec2::X, 1.0e-3);
                    assert_eq!(ledge.collider, top);
                    assert_eq!(
                        body.move_and_collide(&mut g.s.world, body.get_up_direction() * ledge.rise),
                        Ok(None)
                    );
                    assert_eq!(
                        body.move_and_collide(
                            &mut g.s.world,
                            ledge.translation - body.translation()
                        ),
                        Ok(None)
                    );
                }
            });
        }

        #[test]
        fn there_is_none_behind_a_thin_wall_or_out_of_reach_or_without_room() {
            each_twist(|g| {
                let obstacles = [
                    ([0.6, 0.61], [0.0, 9.0]),
                    ([-1.0, 0.9], [2.0, 2.01]),
                    ([1.0, 6.0], [2.4, 9.0]),
                ];
                for (figure, (x, y)) in pairs(FIGURES, obstacles) {
                    let g = &mut g.twin();
                    g.floor();
                    g.slab([1.0, 6.0], [0.0, 1.5]);
                    let far = g.spawn(figure, -0.4, 0.0);
                    assert_eq!(find(g, &far, 2.0), None);
                    let body = g.spawn(figure, 0.0, 0.0);
                    assert!(find(g, &body, 2.0).is_some());
                    g.slab(x, y);
                    assert_eq!(find(g, &body, 2.0), None);
                }
            });
        }

        #[test]
        fn neither_a_ramp_nor_a_cliff_is_a_ledge() {
            each_twist(|g| {
                for (figure, peak) in pairs(FIGURES, [[9.0, 4.0], [0.9, 9.0]]) {
                    let g = &mut g.twin();
                    g.floor();
                    g.add(g.s.solid_collider(&[[0.5, 0.0], peak, [9.0, 0.0]]));
                    let body = g.spawn(figure, 0.0, 0.0);
                    assert_eq!(find(g, &body, 2.0), None);
                }
            });
        }
    }
);
