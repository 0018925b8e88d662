//! Ladders. A character climbs at 2.5 m/s.

crate::common::in_spaces!(
    [dim2, dim3, planar],
    mod tests {

        /// A wall at x = 2 with a roof at y = 4, and a ladder on it that ends at `top`.
        fn tower(g: &mut Game, top: f32, is_sensor: bool) {
            g.floor();
            g.slab([2.0, 9.0], [0.0, 4.0]);
            let ladder = g.add(g.s.slab_collider([1.9, 2.0], [0.0, top]).sensor(is_sensor));
            g.surfaces.set_ladder(ladder, g.s.world_xy(-1.0, 0.0)).unwrap();
        }

        /// A ladder of tiles from x = 0 to 1, seen from the front, up through a hole to a one-way at y = 4.
        fn shaft(g: &mut Game) {
            g.floor();
            g.slab([-9.0, 0.0], [3.0, 4.0]);
            g.slab([1.0, 9.0], [3.0, 4.0]);
            g.add(one_way(g.s.slab_collider([0.0, 1.0], [3.9, 4.0])));
            for bottom in [0.0, 1.0, 2.0, 3.0] {
                let tile = g.sensor([0.0, 1.0], [bottom, bottom + 1.0]);
                g.surfaces.set_ladder(tile, Vector::ZERO).unwrap();
            }
        }

        #[test]
        fn it_walks_up_a_ladder_onto_the_roof_and_back_down() {
            each_twist(|g| {
                for (figure, (top, is_sensor)) in
                    pairs(FIGURES, [(4.0, true), (5.0, true), (4.0, false)])
                {
                    println!("{figure:?}, {top}, {is_sensor}");
                    let g = &mut g.twin();
                    tower(g, top, is_sensor);
                    let mut body = g.spawn(figure, 0.0, 0.0);
                    g.until(&mut body, Vec2::X, false, &|g, body| g.feet(body).y > 0.5);
                    let start = g.feet(&body).y;
                    g.play(&mut body, Vec2::X, false, 0.8);
                    g.play(&mut body, Vec2::ZERO, false, 0.3);
                    near(g.feet(&body).y - start, 2.0, 3.0e-3);
                    assert_eq!(g.activity(&body), Activity::Climbing);
                    let highest = g.play(&mut body, Vec2::X, false, 1.2);
                    assert!(
                        highest < 4.02 && body.is_on_floor() && g.feet(&body).x > 3.0,
                        "{highest} {}",
                        g.feet(&body)
                    );

                    g.until(&mut body, -Vec2::X, false, &|g, body| g.feet(body).y < 3.0);
                    near_xy(g.velocity(&body), xy(0.0, -2.5), 1.0e-3);
                    g.land(&mut body, -Vec2::X, false);
                    assert!(
                        body.get_landing_speed().unwrap() < 2.51 * g.s.unit
                            && g.feet(&body).x > 1.4
                    );
                    g.play(&mut body, -Vec2::X, false, 0.2);
                    assert!(g.activity(&body) == Activity::Running && !body.is_attached());
                }
            });
        }

        #[test]
        fn it_lines_up_with_a_shaft_and_stands_on_its_one_way_and_goes_down_again() {
            each_twist(|g| {
                shaft(g);
                for figure in FIGURES {
                    let mut body = g.spawn(figure, -2.0, 0.0);
                    g.play(&mut body, Vec2::X, false, 1.0);
                    assert!(g.feet(&body).x > 2.0 && body.is_on_floor());

                    let mut body = g.spawn(figure, -0.1, 0.0);
                    near(g.land(&mut body, Vec2::Y, false), 1.6, 2.1 * g.dt());
                    g.play(&mut body, Vec2::Y, false, 0.2);
                    near(g.feet(&body).y, 4.0, 3.0e-3);
                    assert_eq!(g.activity(&body), Activity::Idle);
                    g.play(&mut body, -Vec2::Y, false, 0.8);
                    near(g.feet(&body).y, 2.0, 3.0e-3);
                    g.play(&mut body, -Vec2::Y, false, 1.0);
                    assert!(g.feet(&body).y.abs() < 3.0e-3 && g.activity(&body) == Activity::Idle);
                }
            });
        }

        #[test]
        fn a_jump_or_a_launch_takes_it_off_the_ladder() {
            each_twist(|g| {
                tower(g, 4.0, true);
                for is_launch in [false, true] {
                    let mut body = g.spawn(Figure::Capsule, 1.6, 0.0);
                    g.play(&mut body, Vec2::Y, false, 0.6);
                    let start = g.feet(&body);
                    if is_launch {
                        body.launch(g.vector(-1.0, 24_f32.sqrt())).unwrap();
                    }
                    near(g.play(&mut body, Vec2::ZERO, true, 0.5) - start.y, 1.2, 0.005);
                    // From a run of 5 m/s, it brakes in 1.25 m.
                    near(
                        start.x - g.feet(&body).x,
                        if is_launch { 0.5 } else { 1.25 + 2.5 * g.dt() },
                        0.005,
                    );
                }
            });
        }

        #[test]
        fn a_ladder_that_stands_still_takes_away_the_speed_of_a_train() {
            each(|s| {
                let g =
                    &mut Game::new(s.twin(), Twist { hertz: 60, train: xy(6.0, 0.0), tilt: 0.0 });
                g.floor();
                let rope = g.s.add(g.s.slab_collider([2.0, 2.1], [2.0, 9.0]).sensor(true));
                g.surfaces.set_ladder(rope, Vector::ZERO).unwrap();
                let mut body = g.spawn(Figure::Capsule, 0.0, 0.0);
                g.play(&mut body, Vec2::Y, true, 1.0);
                near(g.s.at(&body).x, 2.05, 1.0e-3);
                g.tick(&mut body, Vec2::ZERO, false);
                g.play(&mut body, Vec2::ZERO, true, 0.5);
                near(g.s.at(&body).x, 2.05, 1.0e-3);
            });
        }
    }
);
