//! `launch` and `move_by`.

crate::common::in_spaces!(
    [dim2, dim3, planar],
    mod tests {

        #[test]
        fn a_launch_follows_its_arc_whatever_steers() {
            each_twist(|g| {
                g.floor();
                g.gait.fall_gravity_scale = 2.0;
                for is_driven in [true, false] {
                    let (mut body, dt) = (g.spawn(Figure::Capsule, 0.0, 0.0), g.dt());
                    body.launch(g.vector(10.0, 10.0)).unwrap();
                    for tick in 1..2 * g.twist.hertz {
                        if is_driven {
                            assert!(!g.tick(&mut body, Vec2::ZERO, tick == 2));
                        } else {
                            body.velocity =
                                g.vector(0.0, g.velocity(&body).y) + body.get_gravity() * dt;
                            body.move_and_slide(&mut g.s.world, dt).unwrap();
                            g.s.world.step();
                        }
                        let time = tick as f32 * dt;
                        near_xy(
                            g.feet(&body),
                            xy(10.0 * time, 10.0 * time - 5.0 * time * time),
                            0.005,
                        );
                    }
                    g.land(&mut body, Vec2::ZERO, false);
                    near(g.feet(&body).x, 20.0, 10.1 * dt);
                    assert!(!body.is_launched());
                    near_xy(g.velocity(&body), xy(10.0, 0.0), 0.005);
                }
            });
        }

        #[test]
        fn a_launch_straight_up_keeps_the_run_and_a_wall_stops_one_for_good() {
            each_twist(|g| {
                g.floor();
                g.slab([-3.0, -2.0], [0.0, 3.0]);
                let mut body = g.spawn(Figure::Box, 0.0, 0.0);
                g.play(&mut body, Vec2::X, false, 0.3);
                body.launch(g.vector(0.0, 5.0)).unwrap();
                let start = g.feet(&body);
                g.play(&mut body, Vec2::X, false, 0.5);
                near_xy(g.feet(&body) - start, xy(2.5, 1.25), 3.0e-3);

                let mut body = g.spawn(Figure::Box, 0.0, 0.0);
                body.launch(g.vector(-10.0, 10.0)).unwrap();
                g.play(&mut body, Vec2::ZERO, false, 1.0);
                near_xy(g.feet(&body), xy(-1.74, 5.0), 3.0e-3);
                near_xy(g.metres(body.get_launch_velocity()), Vec2::ZERO, 1.0e-3);
            });
        }

        #[test]
        fn a_level_launch_leaves_a_slope_that_falls_away() {
            each_twist(|g| {
                g.add(g.s.solid_collider(&[[-8.0, 4.0], [40.0, -20.0], [-8.0, -20.0]]));
                let mut body = g.spawn(Figure::Box, 0.0, 0.125);
                let start = g.feet(&body);
                body.launch(g.vector(10.0, 0.0)).unwrap();
                g.play(&mut body, Vec2::ZERO, false, 0.5);
                near_xy(g.feet(&body) - start, xy(5.0, -1.25), 5.0e-3);
            });
        }

        #[test]
        fn a_displacement_keeps_the_floor_over_hills_and_stairs_and_its_reverse_leads_back() {
            each_twist(|g| {
                g.floor();
                g.add(g.s.solid_collider(&[[1.0, 0.0], [3.0, 1.2], [5.0, 0.0]]));
                g.slab([6.0, 9.0], [0.0, 0.2]);
                g.slab([6.5, 9.0], [0.2, 0.4]);
                for figure in FIGURES {
                    let mut body = g.spawn(figure, 0.0, 0.0);
                    body.set_step_height(0.25 * g.s.unit).unwrap();
                    for (way, end) in [(1.0, xy(8.0, 0.4)), (-1.0, Vec2::ZERO)] {
                        for _ in 0..80 {
                            (0..2).for_each(|_| {
                                body.move_by(g.vector(0.05 * way, 0.001 * way)).unwrap()
                            });
                            g.tick(&mut body, Vec2::ZERO, false);
                            assert!(body.is_on_floor() && g.velocity(&body).length() < 1.0e-3);
                        }
                        near_xy(g.feet(&body), end, 0.02);
                    }
                }
            });
        }

        #[test]
        fn a_displacement_is_swept_and_adds_to_a_jump() {
            each_twist(|g| {
                g.floor();
                g.slab([3.0, 3.01], [0.0, 9.0]);
                let mut body = g.spawn(Figure::Box, 0.0, 0.0);
                for _ in 0..g.twist.hertz / 2 {
                    body.move_by(g.vector(2.0 * g.dt(), 0.0)).unwrap();
                    g.tick(&mut body, Vec2::ZERO, true);
                }
                near_xy(g.feet(&body), xy(1.0, 1.2), 5.0e-3);
                body.move_by(g.vector(50.0, 0.0)).unwrap();
                g.tick(&mut body, Vec2::ZERO, true);
                near(g.feet(&body).x, 2.74, 3.0e-3);
                assert!(body.is_on_wall());
            });
        }

        #[test]
        fn a_displacement_pushes_a_crate() {
            each(|s| {
                s.floor();
                let (cargo, mut body) =
                    (s.crate_at(1.0, 0.0, 1.0, 10.0), s.spawn(Figure::Capsule, 0.0, 0.0));
                for _ in 0..120 {
                    body.move_by(s.body_xy(2.0 / 60.0, 0.0)).unwrap();
                    s.tick(&mut body, 0.0);
                }
                near(s.velocity_of(cargo).x, 2.0, 0.15);
            });
        }
    }
);

#[test]
fn an_impulse_adds_to_the_run_and_leaves_that_to_steering() {
    use crate::common::{Vec2, dim2::*, near_xy, xy};
    each_twist(|g| {
        g.floor();
        let mut body = g.spawn(Figure::Box, 0.0, 0.0);
        g.play(&mut body, Vec2::X, false, 0.3);
        let start = g.feet(&body);
        (0..2).for_each(|_| body.apply_impulse(g.vector(80.0, 200.0)).unwrap());
        g.play(&mut body, Vec2::X, false, 0.5);
        near_xy(g.feet(&body) - start, xy(3.5, 1.25), 3.0e-3);
    });
}
