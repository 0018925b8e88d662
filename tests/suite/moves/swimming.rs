//! Water. A capsule is 1.8 m tall, and floats with 1.26 m of that under the surface.

crate::common::in_spaces!(
    [dim2, dim3, planar],
    mod tests {

        /// Water up to y = 0 and 6 m deep, with a beach that rises by 1 in 2 to x = 0, and a quay at x = -20.
        fn bay(g: &mut Game) {
            g.add(g.s.solid_collider(&[[-12.0, -6.0], [8.0, 4.0], [8.0, -7.0], [-12.0, -7.0]]));
            g.slab([-20.0, -12.0], [-7.0, -6.0]);
            g.slab([-30.0, -20.0], [-7.0, 0.3]);
            for y in [[-6.0, -1.0], [-1.0, 0.0]] {
                let water = g.sensor([-20.0, 0.0], y);
                g.surfaces.set_water(water);
            }
        }

        #[test]
        fn submersion_is_the_share_of_the_height_in_water_of_any_shape() {
            each(|s| {
                let corners = [xy(-3.0, -2.0), xy(3.0, -2.0), xy(3.0, 1.0), xy(-3.0, 1.0)]
                    .map(|at| at * s.unit);
                let layer =
                    |y: f32| (Pose::from_translation(s.world_xy(0.0, y)), s.block(3.0, 3.0));
                let waters = [
                    ColliderBuilder::new(prism(&corners, s.unit)),
                    ColliderBuilder::new(sheet(&[&corners[..], &corners[..1]].concat(), s.unit)),
                    ColliderBuilder::compound(vec![layer(-0.5), layer(9.0)]),
                ];
                for water in waters {
                    let s = &mut s.twin();
                    let (water, mut surfaces) = (s.add(water.sensor(true)), Surfaces::new());
                    s.add(s.slab_collider([-9.0, 9.0], [-9.0, 9.0]).sensor(true));
                    surfaces.set_water(water);
                    let wets = [
                        (1.1, None),
                        (0.55, Some((0.25, 0.45))),
                        (-1.0, Some((1.0, 2.0))),
                        (-2.9, Some((0.5, 3.9))),
                        (-4.0, None),
                    ];
                    for (sole, expected) in wets {
                        let mut body = s.spawn(Figure::Capsule, 0.0, sole - SKIN);
                        body.set_surfaces(surfaces.clone());
                        let found = body.submersion(&s.world.query_pipeline()).unwrap();
                        assert_eq!(
                            found.map(|wet| wet.collider),
                            expected.map(|_| water),
                            "{sole}"
                        );
                        if let Some((wet, expected)) = found.zip(expected) {
                            near_xy(xy(wet.fraction, wet.depth / s.unit), expected.into(), 1.0e-4);
                        }
                    }
                }
            });
        }

        #[test]
        fn it_wades_in_and_floats_and_dives_and_wades_out() {
            each_twist(|g| {
                bay(g);
                let mut body = g.spawn(Figure::Capsule, 2.0, 1.036);
                g.until(&mut body, -Vec2::X, false, &|g, body| {
                    g.activity(body) == Activity::Swimming
                });
                near(g.feet(&body).y, -1.27 - 1.25 * g.dt(), 1.3 * g.dt());
                g.play(&mut body, -Vec2::X, false, 4.0);
                near(g.feet(&body).y, -1.27, 3.0e-3);
                near_xy(g.velocity(&body), xy(-3.0, 0.0), 0.01);

                g.play(&mut body, -Vec2::Y, false, 1.0);
                near_xy(g.velocity(&body), xy(0.0, -3.0), 0.01);
                g.play(&mut body, Vec2::ZERO, false, 0.6);
                near_xy(g.velocity(&body), xy(0.0, 1.5), 0.01);
                // It cannot swim up out of the water.
                near(g.play(&mut body, Vec2::Y, false, 2.0), -1.27, 0.01);

                g.until(&mut body, Vec2::X, false, &|g, body| g.feet(body).x > 1.0);
                assert!(g.activity(&body) == Activity::Running && !body.is_attached());
            });
        }

        #[test]
        fn a_jump_from_the_surface_clears_a_quay_and_a_plunge_is_soon_over() {
            each_twist(|g| {
                bay(g);
                let mut body = g.spawn(Figure::Capsule, -20.5, 0.3);
                body.launch(g.vector(1.0, 12.0)).unwrap();
                g.until(&mut body, Vec2::ZERO, false, &|g, body| {
                    g.activity(body) == Activity::Swimming
                });
                g.until(&mut body, Vec2::ZERO, false, &|g, body| g.velocity(body).y > 0.0);
                assert!(g.feet(&body).y > -4.5, "{}", g.feet(&body));
                g.play(&mut body, -Vec2::X, false, 4.0);
                near(g.play(&mut body, -Vec2::X, true, 1.0), 0.49, 0.005);
                assert!(body.is_on_floor() && g.feet(&body).x < -20.0);
            });
        }
    }
);
