//! A step needs a tread, and is climbed once.

crate::common::in_spaces!(
    [dim2, dim3, planar],
    mod tests {

        fn shapes(s: &Stage) -> [SharedShape; 4] {
            [
                s.shape(Figure::Capsule),
                s.shape(Figure::Box),
                s.capsule(0.1, 1.0),
                SharedShape::ball(0.5 * s.unit),
            ]
        }

        fn walker(s: &mut Stage, shape: SharedShape) -> Body {
            s.builder(shape, -1.0, 0.0).step_height(0.3 * s.unit).build(&mut s.world).unwrap()
        }

        /// Twenty steps from x = 0, as solids or as one sheet.
        fn flight(s: &mut Stage, [tread, rise]: [f32; 2], is_sheet: bool) {
            s.floor();
            let corners = (0..20).map(|row| [tread, rise].map(|length| length * row as f32));
            if is_sheet {
                let points = corners.flat_map(|[x, y]| [[x, y], [x, y + rise]]);
                s.sheet(&points.chain([[30.0, 20.0 * rise]]).collect::<Vec<_>>());
            } else {
                corners.for_each(|[x, y]| _ = s.slab([x, 30.0], [y, y + rise]));
            }
        }

        #[test]
        fn bricks_and_narrow_treads_are_a_wall_for_every_shape() {
            let steps = [[0.01, 0.25], [0.05, 0.25], [0.05, 0.15], [0.05, 0.1], [0.07, 0.29]];
            each_of(
                steps.into_iter().flat_map(|step| [(step, false), (step, true)]),
                |s, (step, is_sheet)| {
                    flight(s, step, is_sheet);
                    for (index, shape) in shapes(s).into_iter().enumerate() {
                        for speed in [0.5, 4.0, 30.0] {
                            let mut body = walker(s, shape.clone());
                            for _ in 0..150 {
                                s.stride(&mut body, speed);
                                assert!(
                                    s.feet(&body).y < 0.001,
                                    "shape {index} at {speed} m/s is at {}",
                                    s.feet(&body)
                                );
                            }
                            assert!(body.is_on_wall() && body.is_on_floor());
                        }
                    }
                },
            );
        }

        #[test]
        fn a_tread_as_wide_as_the_setting_is_a_stair() {
            let cases = [
                (None, 0.074, false),
                (None, 0.076, true),
                (Some(0.2), 0.19, false),
                (Some(0.2), 0.2, true),
                (Some(0.0), 0.02, true),
            ];
            each_of(cases, |s, (width, tread, climbs)| {
                flight(s, [tread, 0.25], false);
                for shape in [s.shape(Figure::Box), s.capsule(0.1, 1.0)] {
                    let mut body = walker(s, shape);
                    width.inspect(|width| body.set_min_step_width(width * s.unit).unwrap());
                    s.hold(&mut body, 3.0, 150);
                    near(s.feet(&body).y, if climbs { 5.0 } else { 0.0 }, 0.001);
                    assert!(
                        body.set_min_step_width(-1.0).is_err()
                            && body.set_min_step_width(f32::NAN).is_err()
                    );
                }
            });
        }

        #[test]
        fn fine_steps_that_make_a_gentle_slope_are_walked_up() {
            each_of([0.5, 6.0], |s, speed| {
                flight(s, [0.05, 0.03], false);
                for shape in shapes(s) {
                    let mut body = walker(s, shape);
                    s.hold(&mut body, speed, (240.0 / speed) as u32);
                    near(s.feet(&body).y, 0.6, 0.001);
                }
            });
        }

        #[test]
        fn a_kerb_with_a_bevel_a_lip_or_a_bank_is_climbed_once_at_any_speed() {
            let kerbs: [&[[f32; 2]]; 5] = [
                &[[0.0, 0.0], [0.0, 0.15], [0.03, 0.2]],
                &[[0.0, 0.0], [0.0, 0.15], [0.05, 0.2]],
                &[[0.0, 0.0], [0.0, 0.1], [0.02, 0.1], [0.02, 0.2]],
                &[[0.0, 0.0], [0.0, 0.12], [0.01, 0.16], [0.04, 0.19], [0.08, 0.2]],
                &[[0.0, 0.0], [0.2517, 0.3]],
            ];
            each_of(kerbs, |s, kerb| {
                let top = kerb[kerb.len() - 1][1];
                s.sheet(&[&[[-9.0, 0.0]], kerb, &[[9.0, top]]].concat());
                for (hertz, speed) in [(30, 0.1), (60, 1.0), (240, 0.5), (60, 5.0), (30, 20.0)] {
                    s.set_rate(hertz);
                    for (index, shape) in shapes(s).into_iter().enumerate() {
                        let mut body = walker(s, shape);
                        while s.at(&body).x < 1.0 {
                            let went = s.stride(&mut body, speed);
                            let is_steady = went.x > 0.4 * speed * s.dt()
                                && went.y > -1.0e-4
                                && body.is_on_floor();
                            assert!(
                                is_steady,
                                "shape {index} at {speed} m/s went {went} at {}",
                                s.feet(&body)
                            );
                        }
                        near(s.feet(&body).y, top, 0.001);
                    }
                }
            });
        }

        #[test]
        fn a_step_never_ends_where_the_body_would_slip_back() {
            each_of([0.5, 3.0, 8.0], |s, speed| {
                // Its belly rests on a spike, at 43°, and its leg is pushed against that.
                s.sheet(&[[1.2, -1.6], [0.3, 0.0]]);
                let part = |x, y, shape| (Pose::from_translation(s.world_xy(x, y)), shape);
                let parts = vec![
                    part(0.0, 0.0, s.capsule(0.441, 0.882)),
                    part(-0.035, 0.087, s.capsule(0.324, 1.492)),
                ];
                let step = 0.3 * s.unit;
                let builder =
                    s.builder(SharedShape::compound(parts), -0.008, -0.339).step_height(step);
                let mut body = builder.floor_snap_length(0.0).build(&mut s.world).unwrap();
                s.hold(&mut body, 0.0, 20);
                assert!(body.is_on_floor());
                for _ in 0..60 {
                    assert!(s.tick(&mut body, speed).x > -1.0e-4, "at {}", s.at(&body));
                }
            });
        }

        #[test]
        fn pushing_at_a_bank_never_throws_the_body_back() {
            each_of([0.28, 0.297, 0.3, 0.302, 0.32, 0.5], |s, height| {
                // A bank of 50°, below a slope of 20°.
                let foot = height / 1.1918;
                s.sheet(&[[-9.0, 0.0], [0.0, 0.0], [foot, height], [foot + 20.0, height + 7.279]]);
                for shape in shapes(s) {
                    for speed in [0.5, 4.0] {
                        let mut body = walker(s, shape.clone());
                        for _ in 0..240 {
                            assert!(
                                s.stride(&mut body, speed).min_element() > -1.0e-4
                                    && body.is_on_floor()
                            );
                        }
                        assert_eq!(
                            s.feet(&body).y > height,
                            height <= 0.3,
                            "at {speed} m/s: {}",
                            s.at(&body)
                        );
                    }
                }
            });
        }
    }
);

#[test]
fn beside_a_wall_a_bevelled_kerb_is_climbed_once_and_bricks_are_not() {
    use crate::common::{dim3::*, near};
    for round in 0..36 {
        let (s, is_kerb) = (&mut Stage::new(1.0, 1.0), round % 2 == 0);
        s.floor();
        if is_kerb {
            s.solid(&[[0.0, 0.0], [0.0, 0.15], [0.03, 0.2], [9.0, 0.2], [9.0, 0.0]]);
        } else {
            (0..20).for_each(|row| {
                _ = s.slab([0.02 * row as f32, 9.0], [0.0, 0.2 * (row + 1) as f32])
            });
        }
        let toward_walker = Vector::new([0.0, -0.3, 0.1][round / 2 % 3], 0.0, -1.0).normalize();
        s.add(
            ColliderBuilder::new(SharedShape::halfspace(toward_walker))
                .translation(Vector::Z * 0.5),
        );
        let shapes =
            [s.shape(Figure::Capsule), s.shape(Figure::Box), SharedShape::cylinder(0.9, 0.3)];
        let mut body = s
            .builder(shapes[round / 6 % 3].clone(), -1.0, 0.0)
            .step_height(0.3)
            .build(&mut s.world)
            .unwrap();
        let speed = [0.6, 5.0][round / 18];
        for _ in 0..(180.0 / speed) as u32 {
            body.velocity.z = speed / 2.0;
            assert!(s.tick(&mut body, speed).y > -1.0e-4 && body.is_on_floor(), "round {round}");
        }
        near(s.feet(&body).y, if is_kerb { 0.2 } else { 0.0 }, 0.001);
    }
}
