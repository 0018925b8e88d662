//! From above, a one-way is exactly as solid as its solid twin.

crate::common::in_spaces!(
    [dim2, dim3, planar],
    mod tests {

        /// Plays `scene` on `level` as a solid and as a one-way, and compares the places and floors that it notes.
        fn plays_alike(
            s: &Stage,
            level: &[ColliderBuilder],
            scene: impl Fn(&mut Stage, &mut dyn FnMut(&Stage, &Body)),
        ) {
            let [solid, passable] = [false, true].map(|is_one_way| {
                let (mut twin, mut seen) = (s.twin(), Vec::new());
                level
                    .iter()
                    .cloned()
                    .for_each(|part| _ = twin.add(if is_one_way { one_way(part) } else { part }));
                scene(&mut twin, &mut |s, body| seen.push((s.at(body), body.is_on_floor())));
                seen
            });
            assert!(solid.len() == passable.len() && !solid.is_empty());
            for (tick, (solid, passable)) in solid.into_iter().zip(passable).enumerate() {
                assert!(
                    solid.0.distance(passable.0) < 0.001 && solid.1 == passable.1,
                    "note {tick}: {solid:?} and {passable:?}"
                );
            }
        }

        fn spawn(s: &mut Stage, figure: Figure, x: f32, y: f32) -> Body {
            s.spawn_with(figure, x, y, |b| b.one_way_mask(ONE_WAY))
        }

        #[test]
        fn a_drop_onto_a_crest_a_rim_or_a_steep_flank_ends_alike() {
            each_of(FIGURES, |s, figure| {
                let levels = [
                    s.sheet_collider(&[[-3.0, -1.5], [0.0, 0.0], [3.0, -1.5]]),
                    s.sheet_collider(&[[-2.0, -4.0], [0.0, 0.0], [2.0, -4.0]]),
                    s.solid_collider(&[[-2.0, -4.0], [0.0, 0.0], [3.0, -1.0]]),
                    s.slab_collider([-3.0, 0.0], [-0.1, 0.0]),
                    ColliderBuilder::ball(2.0 * s.unit).translation(s.world_xy(0.0, -2.0)),
                ];
                for (index, level) in levels.into_iter().enumerate() {
                    for x in (-16..=16).map(|step| step as f32 * 0.021) {
                        println!("level {index} at {x}");
                        plays_alike(s, std::slice::from_ref(&level), |s, note| {
                            let mut body = spawn(s, figure, x, 0.5);
                            for _ in 0..45 {
                                s.stride(&mut body, 0.0);
                                note(s, &body);
                            }
                        });
                    }
                }
            });
        }

        #[test]
        fn random_runs_and_jumps_over_random_hills_go_alike() {
            each_of(0..40, |s, seed| {
                let rng = &mut fastrand::Rng::with_seed(seed);
                let (steepest, is_one_collider) =
                    ([0.9, 2.5][seed as usize / 2 % 2], seed / 4 % 2 == 0);
                let mut points = vec![[-12.0, 0.0]];
                while let Some(&[x, y]) = points.last().filter(|point| point[0] < 12.0) {
                    let run = between(rng, 0.05, 1.5);
                    points.push([x + run, y + run * between(rng, -steepest, steepest)]);
                }
                let level = if is_one_collider {
                    vec![s.sheet_collider(&points)]
                } else {
                    points.windows(2).map(|ends| s.sheet_collider(ends)).collect()
                };
                let highest = points.iter().map(|point| point[1]).fold(0.0, f32::max);
                plays_alike(s, &level, |s, note| {
                    let rng = &mut fastrand::Rng::with_seed(seed);
                    let mut body = spawn(s, FIGURES[seed as usize % 2], 0.0, highest + 0.1);
                    for _ in 0..20 {
                        let speed = between(rng, -6.0, 6.0) - s.at(&body).x;
                        if body.is_on_floor() && rng.bool() {
                            s.jump(&mut body, between(rng, 1.0, 7.0));
                        }
                        for _ in 0..25 {
                            s.stride(&mut body, speed);
                            note(s, &body);
                        }
                    }
                });
            });
        }

        #[test]
        fn a_wider_crouch_and_a_tilt_leave_the_body_on_top() {
            each_of([0.0, 0.5], |s, gradient| {
                let level = [s.sheet_collider(&[[-4.0, -4.0 * gradient], [4.0, 4.0 * gradient]])];
                for tilt in [0.0, 0.3, -0.3] {
                    plays_alike(s, &level, |s, note| {
                        let mut body = spawn(s, Figure::Box, 0.0, 0.2);
                        s.hold(&mut body, 0.0, 20);
                        if tilt == 0.0 {
                            let prone = s.block(1.2, 0.4);
                            body.set_shape(&mut s.world, prone).unwrap();
                        } else {
                            body.set_rotation(&mut s.world, rotation_from_angle(about_z(tilt)))
                                .unwrap();
                        }
                        s.hold(&mut body, 0.0, 20);
                        assert!(body.is_on_floor());
                        note(s, &body);
                    });
                }
            });
        }

        #[test]
        fn a_platform_that_tilts_keeps_its_rider() {
            each_of(
                FIGURES.into_iter().flat_map(|figure| KINEMATIC_TYPES.map(|kind| (figure, kind))),
                |s, (figure, kind)| {
                    let plank = s.mover(kind, one_way(s.slab_collider([-3.0, 3.0], [-0.1, 0.0])));
                    let mut body = spawn(s, figure, 2.0, 0.0);
                    for tick in 0..120 {
                        s.spin(
                            plank,
                            about_z(s.flip * if (tick + 15) / 30 % 2 == 0 { 1.5 } else { -1.5 }),
                        );
                        s.tick(&mut body, 0.0);
                        assert!(body.is_on_floor(), "tick {tick}");
                    }
                },
            );
        }

        #[test]
        fn a_step_on_a_solid_that_crosses_a_one_way_ramp_stays_above_the_ramp() {
            each_of([3.0, 8.0, 14.0, 25.0], |s, speed| {
                let level = [s.sheet_collider(&[[-3.0, -0.6], [9.0, 1.8]])];
                for figure in FIGURES {
                    plays_alike(s, &level, |s, note| {
                        s.solid(&[[0.0, -1.0], [0.2, 0.2], [4.0, -1.0]]);
                        let mut body = spawn(s, figure, -1.0, 0.0);
                        body.set_step_height(0.5 * s.unit).unwrap();
                        s.hold(&mut body, 0.0, 30);
                        while s.at(&body).x < 3.0 {
                            assert!(s.stride(&mut body, speed).x > 0.0);
                            note(s, &body);
                        }
                    });
                }
            });
        }
    }
);

#[test]
fn a_shelf_from_the_background_holds_the_planar_mover_as_a_solid_one_does() {
    use crate::common::{near, planar::*};
    each_of([false, true], |s, is_one_way| {
        let shelf = ColliderBuilder::cuboid(9.0 * s.unit, 0.05 * s.unit, 0.5 * s.unit);
        let shelf = shelf.translation(Vector::new(0.0, -0.05, -0.75) * s.unit);
        s.add(if is_one_way { one_way(shelf) } else { shelf });
        let mut body = s.spawn_with(Figure::Capsule, 0.0, 1.0, |b| b.one_way_mask(ONE_WAY));
        near(s.hold(&mut body, 2.0, 90).x, 3.0, 0.001);
        // The middle of the foot is 0.31 from a rim that is 0.25 behind it.
        near(s.feet(&body).y, 0.1833 - 0.31, 0.001);
        assert!(body.is_on_floor());
    });
}
