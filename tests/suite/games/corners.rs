//! Nudges round corners, and steps in the air.

crate::common::in_spaces!(
    [dim2, dim3, planar],
    mod tests {
        use rapier_slide::MotionMode;

        fn nudged(s: &mut Stage, figure: Figure, y: f32) -> Body {
            let reach = 0.1 * s.unit;
            s.spawn_with(figure, 0.0, y, |b| b.corner_correction(reach).wall_cancels_velocity(true))
        }

        #[test]
        fn a_jump_that_clips_a_corner_is_nudged_round_it_and_goes_as_high() {
            let clips = [0.005, 0.05, 0.095, 0.105, 0.2];
            each_of(
                pairs(pairs(pairs(FIGURES, [30, 240]), [false, true]), clips),
                |s, (((figure, hertz), is_thin), clip)| {
                    s.set_rate(hertz);
                    s.floor();
                    let (corner, roof) = (figure.half_width() - clip, figure.height() + 0.3);
                    if is_thin {
                        s.sheet(&[[corner, roof], [5.0, roof]])
                    } else {
                        s.slab([corner, 5.0], [roof, 9.0])
                    };
                    let mut body = nudged(s, figure, 0.0);
                    s.jump(&mut body, 6.0);
                    let went = s.hold(&mut body, 0.0, hertz / 2);
                    let free = xy(-clip - SKIN, 3.0 - 1.25 * (1.0 + 2.0 * s.dt()));
                    if clip < 0.1 {
                        near_xy(went, free, 1.0e-3);
                        near_xy(s.metres(body.velocity), xy(0.0, 1.0), 1.0e-3);
                    } else {
                        assert!(
                            went.y < free.y - 0.05 && (figure == Figure::Capsule || went.x == 0.0)
                        );
                    }
                },
            );
        }

        #[test]
        fn a_running_jump_is_nudged_too() {
            each_of(pairs(FIGURES, [30, 240]), |s, (figure, hertz)| {
                s.set_rate(hertz);
                s.slab([figure.half_width() - 0.02, 5.0], [figure.height() + 0.1, 9.0]);
                let mut body = nudged(s, figure, 0.0);
                let went = s.fly(&mut body, 2.0, 8.0, hertz / 2);
                // A round head slides over the last of the corner.
                near_xy(went, xy(-0.03, 4.0), 5.0e-3);
                near(s.metres(body.velocity).y, 8.0, 0.1);
            });
        }

        #[test]
        fn a_dash_is_nudged_over_a_ledge_or_under_a_lintel_and_keeps_its_speed() {
            let modes = [MotionMode::Grounded, MotionMode::Floating];
            each_of(
                pairs(pairs(FIGURES, modes), [0.09, -0.09, 0.3, -0.3]),
                |s, ((figure, mode), clip): (_, f32)| {
                    let head = figure.height() + SKIN;
                    s.slab(
                        [2.0, 30.0],
                        if clip > 0.0 { [-5.0, SKIN + clip] } else { [head + clip, 9.0] },
                    );
                    let mut body = nudged(s, figure, 0.0);
                    body.set_motion_mode(mode).unwrap();
                    let went = s.fly(&mut body, 20.0, 0.0, 30);
                    if clip.abs() < 0.1 {
                        near(went.y, clip + SKIN.copysign(clip), 2.0e-3);
                        // A round foot meets so low a ledge as a floor, and walks up it.
                        near(
                            went.x,
                            10.0,
                            if figure == Figure::Capsule && clip > 0.0 { 0.2 } else { 1.0e-3 },
                        );
                        near_xy(s.metres(body.velocity), xy(20.0, 0.0), 1.0e-3);
                    } else {
                        assert!(went.x < 2.0);
                    }
                },
            );
        }

        #[test]
        fn landings_kerbs_slopes_and_narrow_gaps_are_as_without_it() {
            each_of(pairs(FIGURES, [0, 1, 2, 3]), |s, (figure, scene)| {
                let [plain, helped] = [0.0, 0.1].map(|reach| {
                    let s = &mut s.twin();
                    let (edge, head) = (figure.half_width() - 0.05, figure.height() + 0.2);
                    s.floor();
                    let (y, run, jump) = match scene {
                        0 => (s.slab([edge, 5.0], [0.0, 1.0]), (2.0, 0.0, 0.0)).1,
                        1 => (s.slab([1.0, 5.0], [0.0, 0.095]), (0.0, 3.0, 0.0)).1,
                        2 => (s.sheet(&[[1.0, head - 3.0], [0.0, head + 1.0]]), (0.0, 0.0, 6.0)).1,
                        _ => {
                            s.slab([edge, 5.0], [head, 9.0]);
                            s.slab([-5.0, -figure.half_width() - 0.03], [0.0, 9.0]);
                            (0.0, 0.0, 6.0)
                        }
                    };
                    let mut body = nudged(s, figure, y);
                    body.set_corner_correction(reach * s.unit).unwrap();
                    s.jump(&mut body, jump);
                    (0..60).map(|_| s.tick(&mut body, run)).collect::<Vec<_>>()
                });
                assert_eq!(plain, helped);
            });
        }

        #[test]
        fn hopping_up_stairs_does_not_stall_with_steps_in_the_air() {
            each_of(pairs(FIGURES, [30, 60, 240]), |s, (figure, hertz)| {
                let [plain, helped] = [false, true].map(|steps_in_air| {
                    let s = &mut s.twin();
                    s.set_rate(hertz);
                    s.floor();
                    (0..60).for_each(|i| {
                        _ = s.slab([1.0 + 0.4 * i as f32, 99.0], [0.0, 0.25 * (i + 1) as f32])
                    });
                    let step = 0.3 * s.unit;
                    let mut body = s.spawn_with(figure, 0.0, 0.0, |b| {
                        b.step_height(step).steps_in_air(steps_in_air)
                    });
                    for _ in 0..2 * hertz {
                        if body.is_on_floor() {
                            s.jump(&mut body, 3.0);
                        }
                        s.tick(&mut body, 6.0);
                    }
                    s.at(&body).x
                });
                assert!(plain < 9.0 && helped > 11.4, "{plain} m and {helped} m of 12");
            });
        }

        #[test]
        fn a_step_in_the_air_reaches_step_height_above_the_feet() {
            each_of(
                pairs(FIGURES, [(0.19, true), (0.21, false)]),
                |s, (figure, (ledge, gets_on))| {
                    s.slab([1.0, 9.0], [-5.0, ledge]);
                    let step = 0.2 * s.unit;
                    let mut body =
                        s.spawn_with(figure, 0.0, 0.0, |b| b.step_height(step).steps_in_air(true));
                    s.fly(&mut body, 3.0, 0.0, 40);
                    assert_eq!(body.is_on_floor(), gets_on);
                    near_xy(
                        s.feet(&body),
                        if gets_on { xy(2.0, ledge) } else { xy(0.72, 0.0) },
                        0.05,
                    );
                },
            );
        }
    }
);

#[test]
fn in_3d_the_nudge_is_the_shortest_for_an_edge_of_any_heading_and_a_run_clears_a_door_frame() {
    use crate::common::{dim3::*, near, pairs};
    each_of(pairs(FIGURES, [0.0, 0.4, 1.0, 2.5, 4.0]), |s, (figure, yaw): (_, f32)| {
        let (toward, reach) = (Rotation::from_rotation_y(yaw) * Vector::X, 0.1 * s.unit);
        let half_width =
            if figure == Figure::Box { 0.25 * toward.abs().element_sum() } else { 0.3 };
        let block =
            ColliderBuilder::cuboid(2.0 * s.unit, s.unit, 9.0 * s.unit).rotation(Vector::Y * yaw);
        s.add(block.translation((toward * (2.0 + half_width - 0.09) + Vector::Y * 3.0) * s.unit));
        let mut body = s.spawn_with(figure, 0.0, 0.0, |b| b.corner_correction(reach));
        let start = body.translation();
        s.fly(&mut body, 0.0, 6.0, 20);
        near(
            ((body.translation() - start) / s.unit).distance(Vector::Y * 2.0 - toward * 0.1),
            0.0,
            1.0e-3,
        );

        let s = &mut s.twin();
        s.floor();
        let frame = ColliderBuilder::cuboid(0.1 * s.unit, 3.0 * s.unit, s.unit);
        s.add(
            frame.translation(
                s.world_xy(2.0, 0.0) + Vector::Z * (0.95 + figure.half_width()) * s.unit,
            ),
        );
        let mut body = s.spawn_with(figure, 0.0, 0.0, |b| b.corner_correction(reach));
        near(s.hold(&mut body, 6.0, 60).x, 6.0, 1.0e-3);
        near(body.translation().z / s.unit, -0.06, 1.0e-3);
    });
}
