//! Slippery slopes, and descents with snapping off.

crate::common::in_spaces!(
    [dim2, dim3, planar],
    mod tests {

        fn slider(s: &mut Stage, figure: Figure, set_up: impl FnOnce(Builder) -> Builder) -> Body {
            let mut body = s.spawn_with(figure, 0.0, 0.3, set_up);
            s.hold(&mut body, 0.0, (0.4 / s.dt()) as u32);
            body.set_floor_stop_on_slope(false).unwrap();
            body
        }

        #[test]
        fn gravity_accelerates_a_body_downhill_alike_at_any_rate_and_with_any_habit() {
            let cases = [30, 60, 240]
                .into_iter()
                .flat_map(|hertz| (0..16).map(move |switches| (hertz, switches)));
            each_of(cases, |s, (hertz, switches)| {
                let on = |bit: u32| switches >> bit & 1 == 1;
                s.set_rate(hertz);
                s.slope(30.0);
                let snap = if on(2) { 0.1 * s.unit } else { 0.0 };
                let mut body = slider(s, FIGURES[switches % 2], |b| {
                    b.floor_constant_speed(on(0))
                        .wall_cancels_velocity(on(1))
                        .floor_snap_length(snap)
                });
                let start = s.at(&body);
                for _ in 0..hertz {
                    if on(3) {
                        _ = s.stride(&mut body, 0.0)
                    } else {
                        s.coast(&mut body)
                    }
                    assert!(body.is_on_floor());
                }
                // Half of g sin 30°, and the half tick by which this way of adding gravity leads.
                near(s.at(&body).distance(start), 2.5 * (1.0 + s.dt()), 0.02);
                near(s.metres(body.velocity).y, -2.5, 0.02);
            });
        }

        #[test]
        fn a_slide_hands_its_speed_to_velocity_where_the_slope_ends() {
            each(|s| {
                s.sheet(&[[-30.0, -1.0], [-1.732, -1.0], [1.732, 1.0]]);
                let mut body = slider(s, Figure::Capsule, |b| b);
                (0..90).for_each(|_| s.coast(&mut body));
                // The level part of the speed after a fall of 1.046 m, which is where the round foot meets the flat.
                near_xy(s.metres(body.velocity), xy(-(20.0_f32 * 1.046).sqrt() * 0.866, 0.0), 0.12);
            });
        }

        #[test]
        fn a_slippery_slope_can_be_walked_up_and_a_wall_or_a_gutter_ends_the_slide() {
            each_of([false, true], |s, is_gutter| {
                s.slope(20.0);
                let mut body = slider(s, Figure::Capsule, |b| b);
                assert!(s.hold(&mut body, 3.0, 60).x > 2.5);
                if is_gutter {
                    s.sheet(&[[-9.0, 3.0], [0.0, 0.0]])
                } else {
                    s.slab([-1.0, 0.0], [-1.0, 3.0])
                };
                s.hold(&mut body, 0.0, 240);
                for _ in 0..30 {
                    assert!(
                        s.tick(&mut body, 0.0).length() < 1.0e-4
                            && body.velocity.length() < 0.01 * s.unit
                    );
                }
            });
        }

        #[test]
        fn with_snapping_off_a_body_flies_off_a_descent_at_any_rate() {
            each_of(
                [30, 60, 240].into_iter().flat_map(|hertz| FIGURES.map(|figure| (hertz, figure))),
                |s, (hertz, figure)| {
                    s.set_rate(hertz);
                    s.slope(20.0);
                    let mut body = s.spawn_with(figure, 0.0, 0.3, |b| b.floor_snap_length(0.0));
                    s.hold(&mut body, 0.0, hertz);
                    let went = s.hold(&mut body, -8.0, hertz / 2);
                    near_xy(went, xy(-4.0, -1.25 * (1.0 + 2.0 * s.dt())), 0.01);
                    assert!(!body.is_on_floor());
                },
            );
        }
    }
);

#[test]
fn a_walk_off_a_ridge_along_a_steep_face_is_not_held_back() {
    use crate::common::dim3::*;
    each_of([4.0, 7.5], |s, speed| {
        // The ridge rises between a face of 31° and one of 47°, and the heading is 7° off level on that one.
        let corners = [[0.0, 0.0, 0.0], [1.0, 0.706, -1.0], [-2.0, -2.95, -3.0], [1.0, 0.13, 0.0]];
        let corners = corners.map(|[x, y, z]| s.world_xy(x, y).with_z(z * s.unit));
        s.add(ColliderBuilder::trimesh(corners.to_vec(), vec![[0, 1, 2], [0, 3, 1]]).unwrap());
        let start = s.world_xy(0.231, 1.09).with_z(-0.15 * s.unit);
        let builder = s.builder(s.capsule(0.4, 1.8), 0.0, 0.0).translation(start);
        let mut body = builder.floor_snap_length(0.3 * s.unit).build(&mut s.world).unwrap();
        s.hold(&mut body, 0.0, 5);
        assert!(body.is_on_floor());
        for _ in 0..(120.0 / speed) as u32 {
            body.velocity.z = -0.914 * speed * s.unit;
            s.tick(&mut body, 0.407 * speed);
            let went = -body.get_position_delta().z / s.unit;
            assert!(went > 0.5 * speed * s.dt(), "{went} m at {}", s.at(&body));
        }
    });
}
