//! Stairs, for any shape, speed and tick rate.

crate::common::in_spaces!(
    [dim2, dim3, planar],
    mod tests {
        fn shapes(s: &Stage) -> Vec<SharedShape> {
            let lozenge = [
                xy(-0.2, -0.5),
                xy(0.2, -0.5),
                xy(0.3, 0.0),
                xy(0.2, 0.5),
                xy(-0.2, 0.5),
                xy(-0.3, 0.0),
            ];
            let part = |y: f32, shape| (Pose::from_translation(s.world_xy(0.0, y)), shape);
            vec![
                s.shape(Figure::Capsule),
                s.shape(Figure::Box),
                s.capsule(0.1, 1.0),
                SharedShape::ball(0.6 * s.unit),
                prism(&lozenge.map(|corner| corner * s.unit), 0.3 * s.unit),
                SharedShape::compound(vec![
                    part(-0.3, s.capsule(0.25, 0.6)),
                    part(0.3, s.block(0.5, 0.6)),
                ]),
            ]
        }

        /// Eight steps of 0.2 by 0.3 from x = 0, each with its riser leaning back by `lean`.
        fn staircase(s: &mut Stage, lean: f32) {
            let steps = (0..8)
                .map(|i| i as f32)
                .flat_map(|i| [[0.3 * i, 0.2 * i], [0.3 * i + lean, 0.2 * (i + 1.0)]]);
            s.sheet(&[vec![[-20.0, 0.0]], steps.collect(), vec![[20.0, 1.6]]].concat());
        }

        fn walks_up_and_down(s: &mut Stage, shape: SharedShape, speed: f32) {
            let mut body =
                s.builder(shape, -1.0, 0.0).step_height(0.3 * s.unit).build(&mut s.world).unwrap();
            for (speed, goal, height) in [(speed, 3.0, 1.6), (-speed, -1.0, 0.0)] {
                while (goal - s.at(&body).x) * speed > 0.0 {
                    let share = s.stride(&mut body, speed).x / (speed * s.dt());
                    assert!(
                        (0.97..1.03).contains(&share) && body.is_on_floor_only(),
                        "{share} of a stride at {}",
                        s.feet(&body)
                    );
                }
                near(s.feet(&body).y, height, 0.002);
            }
        }

        #[test]
        fn every_shape_keeps_its_speed_and_its_floor_at_every_rate() {
            let rates = [30, 60, 240]
                .into_iter()
                .flat_map(|hertz| [0.1, 1.0, 5.0, 15.0].map(|speed| (hertz, speed)));
            each_of(rates, |s, (hertz, speed)| {
                s.set_rate(hertz);
                staircase(s, 0.0);
                for (index, shape) in shapes(s).into_iter().enumerate() {
                    println!("shape {index}");
                    walks_up_and_down(s, shape, speed);
                }
            });
        }

        #[test]
        fn slanted_risers_are_steps_too() {
            each_of([(60, 0.5), (240, 1.0), (60, 5.0)], |s, (hertz, speed)| {
                s.set_rate(hertz);
                staircase(s, 0.08);
                for figure in FIGURES {
                    println!("{figure:?}");
                    walks_up_and_down(s, s.shape(figure), speed);
                }
            });
        }

        #[test]
        fn the_limit_is_the_step_height_on_tilted_ground_too() {
            let cases = [-20.0_f32, 0.0, 20.0]
                .into_iter()
                .flat_map(|degrees| [(degrees, 0.29, true), (degrees, 0.5, false)]);
            each_of(
                cases.chain([(0.0, 0.3, true), (0.0, 0.31, false)]),
                |s, (degrees, step, climbs)| {
                    let rise = 10.0 * degrees.to_radians().tan();
                    s.sheet(&[[-10.0, -rise], [0.0, 0.0], [0.0, step], [10.0, step + rise]]);
                    for figure in FIGURES {
                        let limit = 0.3 * s.unit;
                        let mut body = s.spawn_with(figure, -1.0, 0.6, |b| b.step_height(limit));
                        s.hold(&mut body, 0.0, 40);
                        s.hold(&mut body, 2.0, 90);
                        assert_eq!(s.at(&body).x > 0.5, climbs, "{figure:?}");
                    }
                },
            );
        }

        #[test]
        fn a_low_ceiling_allows_a_step_that_fits_under_it() {
            each_of([(0.125, true), (0.09, false)], |s, (headroom, climbs)| {
                for figure in FIGURES {
                    let s = &mut s.twin();
                    s.floor();
                    s.slab([1.0, 9.0], [0.0, 0.1]);
                    s.slab([-9.0, 9.0], [figure.height() + headroom, 3.0]);
                    let limit = 0.3 * s.unit;
                    let mut body = s.spawn_with(figure, 0.0, 0.0, |b| b.step_height(limit));
                    assert_eq!(s.hold(&mut body, 2.0, 60).x > 1.9, climbs, "{figure:?}");
                    assert!(!s.is_inside_level(&body, figure));
                }
            });
        }

        #[test]
        fn stepping_is_off_by_default_and_never_happens_in_the_air() {
            each(|s| {
                s.floor();
                s.slab([1.0, 9.0], [0.0, 0.1]);
                let mut body = s.spawn(Figure::Box, 0.0, 0.0);
                near_xy(s.hold(&mut body, 2.0, 60), xy(0.74, 0.0), 0.0005);

                s.slab([1.0, 9.0], [4.0, 5.0]);
                let limit = 0.3 * s.unit;
                let mut dasher = s.spawn_with(Figure::Box, 0.0, 4.94, |b| b.step_height(limit));
                near_xy(s.fly(&mut dasher, 15.0, 0.0, 10), xy(0.74, 0.0), 0.0005);
            });
        }

        #[test]
        fn a_ledge_that_a_body_only_leans_on_is_not_climbed_with_stepping_off() {
            each(|s| {
                s.floor();
                s.slab([0.5, 5.0], [0.0, 0.2]);
                let mat = s.slab([-1.0, 0.5], [0.0, 0.006]);
                let mut body = s.spawn(Figure::Capsule, 0.0, 0.006);
                s.hold(&mut body, 3.0, 20);
                s.world.remove_collider(mat);
                s.hold(&mut body, 3.0, 20);
                assert!(s.feet(&body).x < 0.25 && s.feet(&body).y < 0.007 && body.is_on_floor());
            });
        }

        #[test]
        fn a_body_that_lands_on_the_very_corner_of_a_ledge_does_not_hop() {
            each_of((0..40).map(|i| 0.0005 * i as f32), |s, feet| {
                s.slab([0.3, 9.0], [-1.0, 0.0]);
                let mut body = s.spawn(Figure::Box, 0.0, feet);
                s.jump(&mut body, -1.0);
                s.tick(&mut body, 9.0);
                assert!(!body.is_on_floor() || s.feet(&body).y.abs() < 0.0001);
            });
        }

        #[test]
        fn the_stepped_height_adds_up_to_the_step_and_is_zero_on_a_slope() {
            each_of(FIGURES, |s, figure| {
                s.sheet(&[[-9.0, 0.0], [1.0, 0.0], [1.0, 0.2], [3.0, 0.2], [5.0, 0.8], [9.0, 0.8]]);
                let limit = 0.3 * s.unit;
                let mut body = s.spawn_with(figure, 0.0, 0.0, |b| b.step_height(limit));
                for (speed, expected) in [(3.0, 0.2), (-3.0, -0.2)] {
                    let stepped = (0..140)
                        .map(|_| (s.tick(&mut body, speed), body.get_stepped_height()).1)
                        .sum::<f32>();
                    near(stepped / s.unit, expected, 0.01);
                }
            });
        }
    }
);

#[test]
fn a_cylinder_climbs_stairs_along_a_side_wall() {
    use crate::common::{dim3::*, near};
    let mut s = Stage::new(1.0, 1.0);
    s.floor();
    (0..8).for_each(|i| _ = s.slab([0.3 * i as f32, 20.0], [0.0, 0.2 * (i + 1) as f32]));
    s.add(ColliderBuilder::cuboid(20.0, 9.0, 0.5).translation(Vector::Z));
    let mut body = s
        .builder(SharedShape::cylinder(0.9, 0.3), -1.0, 0.0)
        .step_height(0.3)
        .build(&mut s.world)
        .unwrap();
    for _ in 0..120 {
        body.velocity.z = 2.0;
        near(s.tick(&mut body, 2.0).x, 2.0 / 60.0, 0.0001);
        assert!(body.is_on_floor());
    }
    near(s.feet(&body).y, 1.6, 0.001);
}

#[test]
fn a_body_that_slips_down_a_crease_is_not_on_the_floor_below_it() {
    use crate::common::dim3::*;
    let mut s = Stage::new(1.0, 1.0);
    s.floor();
    let mat = s.slab([-5.0, 5.0], [0.0, 0.08]);
    // A steep face that is turned so that it sheds the body into the wall.
    let face = Vector::new(-0.7, 0.5, 0.5).normalize();
    s.add(ColliderBuilder::new(SharedShape::halfspace(face)).translation(Vector::X));
    s.add(ColliderBuilder::new(SharedShape::halfspace(-Vector::Z)).translation(Vector::Z * 0.31));
    let mut body = s.spawn(Figure::Capsule, 0.0, 0.08);
    for _ in 0..60 {
        body.velocity.z = 3.0;
        s.tick(&mut body, 3.0);
    }
    s.world.remove_collider(mat);
    body.velocity.z = 0.0;
    for _ in 0..30 {
        s.tick(&mut body, 0.0);
        assert_eq!(body.is_on_floor(), s.feet(&body).y < 0.003);
    }
    assert!(body.is_on_floor());
}

#[test]
fn a_wall_that_is_met_during_a_step_is_reported() {
    use crate::common::{dim3::*, near};
    let mut s = Stage::new(1.0, 1.0);
    s.floor();
    s.slab([0.26, 5.0], [0.0, 0.2]);
    s.add(ColliderBuilder::cuboid(20.0, 9.0, 0.5).translation(Vector::Z * 0.77));
    let mut body = s.spawn_with(Figure::Box, 0.0, 0.0, |b| b.step_height(0.3));
    body.velocity.z = 2.0;
    near(s.tick(&mut body, 2.0).y, 0.2, 0.001);
    near(body.translation().z, 0.01, 0.0001);
    assert_eq!(body.get_wall_normal(), Some(-Vector::Z));
}
