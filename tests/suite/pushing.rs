//! Characters and dynamic bodies.

use crate::common;

common::in_spaces!(
    [dim2, dim3, planar],
    mod tests {
        #[test]
        fn a_light_crate_is_shoved_along_and_never_launched() {
            each_of(
                [
                    (Figure::Capsule, 1.0),
                    (Figure::Box, 1.0),
                    (Figure::Capsule, 0.5),
                    (Figure::Box, 0.5),
                ],
                |s, (figure, size)| {
                    s.floor();
                    let light = s.crate_at(1.0, 0.0, size, 10.0);
                    let mut body = s.spawn(figure, 0.0, 0.0);
                    for _ in 0..180 {
                        s.tick(&mut body, 3.0);
                        assert!(s.velocity_of(light).length() <= 3.05 && body.is_on_floor());
                        near(s.place_of(light).y, size / 2.0, 0.01);
                    }
                    near(s.at(&body).x, 8.7, 0.3);
                    near(
                        s.place_of(light).x - s.at(&body).x,
                        size / 2.0 + figure.half_width(),
                        0.1,
                    );
                },
            );
        }

        #[test]
        fn a_heavy_crate_does_not_shift_and_nor_does_any_with_pushing_off() {
            each_of([(5000.0, true), (1.0, false)], |s, (mass, pushes)| {
                s.floor();
                let stuck = s.crate_at(1.0, 0.0, 1.0, mass);
                let mut body = s.spawn_with(Figure::Capsule, 0.0, 0.0, |b| b.push_bodies(pushes));
                near(s.hold(&mut body, 3.0, 300).x, 0.19, 0.005);
                near(s.place_of(stuck).x, 1.0, 0.005);
            });
        }

        #[test]
        fn the_push_is_limited_to_its_force() {
            each(|s| {
                s.world.gravity = Vector::ZERO;
                let barge = s.crate_at(0.76, 0.0, 1.0, 1000.0);
                let force = 500.0 * s.unit;
                let mut body = s.spawn_with(Figure::Box, 0.0, 0.0, |b| b.max_push_force(force));
                s.fly(&mut body, 3.0, 0.0, 60);
                near_xy(s.velocity_of(barge), xy(0.5, 0.0), 0.001);
            });
        }

        #[test]
        fn a_crate_is_not_forced_through_a_wall() {
            let shoves = [0.2, 1.0, 5.0, 50.0].map(|mass| [3.0, 6.0, 10.0].map(|v| (mass, v)));
            each_of(shoves.concat(), |s, (mass, speed)| {
                s.floor();
                s.sheet(&[[3.0, 0.0], [3.0, 3.0]]);
                let trapped = s.crate_at(1.0, 0.0, 1.0, mass);
                let mut body = s.spawn(Figure::Capsule, 0.0, 0.0);
                s.hold(&mut body, speed, 600);
                near_xy(s.place_of(trapped), xy(2.5, 0.5), 0.005);
                near(s.at(&body).x, 1.69, 0.02);
            });
        }

        #[test]
        fn pushing_and_jumping_on_a_stack_launches_nothing() {
            each_of([false, true], |s, jumps| {
                s.floor();
                let stack = [0.0, 1.0, 2.0].map(|y| s.crate_at(1.5, y, 1.0, 1.0));
                let mut body = s.spawn(
                    Figure::Box,
                    if jumps { 1.3 } else { 0.0 },
                    if jumps { 3.5 } else { 0.0 },
                );
                for tick in 0..600 {
                    (jumps && tick % 100 == 99 && body.is_on_floor())
                        .then(|| s.jump(&mut body, 4.0));
                    s.tick(&mut body, if jumps { 0.0 } else { 3.0 });
                    assert!(s.velocity_of(stack[0]).length() <= 3.3, "tick {tick}");
                }
                assert!(if jumps { s.feet(&body).y > 2.9 } else { s.place_of(stack[0]).x > 10.0 });
            });
        }

        #[test]
        fn its_weight_tips_a_seesaw_unless_the_other_end_is_heavier() {
            each_of(
                [(40.0, true, true), (160.0, true, false), (40.0, false, false)],
                |s, (counterweight, pushes, tips)| {
                    s.slab([-9.0, 9.0], [-2.0, -0.6]);
                    let locked = LockedAxes::TRANSLATION_LOCKED;
                    let plank = s.mover(
                        RigidBodyType::Dynamic,
                        s.slab_collider([-3.0, 3.0], [-0.05, 0.05]).mass(20.0),
                    );
                    s.world.bodies[plank].set_locked_axes(locked, true);
                    let mut body =
                        s.spawn_with(Figure::Capsule, 2.0, 0.05, |b| b.push_bodies(pushes));
                    let (force, place) =
                        (s.world_xy(0.0, -GRAVITY * counterweight), s.world_xy(-2.0, 0.0));
                    s.world.step();
                    s.world.bodies[plank].add_force_at_point(force, place, true);
                    s.hold(&mut body, 0.0, 300);
                    // Either end comes to rest 0.55 below the pivot, three metres out.
                    near(s.feet(&body).y, if tips { -0.31 } else { 0.43 }, 0.03);
                    assert!(body.is_on_floor() && s.hold(&mut body, 0.0, 60).length() < 0.002);
                },
            );
        }

        #[test]
        fn a_thrown_body_bounces_off_and_does_not_move_the_character() {
            each(|s| {
                s.floor();
                let thrown = RigidBodyBuilder::dynamic()
                    .translation(s.world_xy(3.0, 1.0))
                    .linvel(s.world_xy(-6.0, 0.0))
                    .gravity_scale(0.0);
                let (ball, _) =
                    s.world.insert(thrown, ColliderBuilder::ball(0.2 * s.unit).restitution(1.0));
                let mut body = s.spawn(Figure::Capsule, 0.0, 0.0);
                assert!((0..60).all(|_| s.tick(&mut body, 0.0).length() < 1.0e-6));
                assert!(s.velocity_of(ball).x > 1.0 && s.place_of(ball).x > 1.0);
            });
        }

        #[test]
        fn pushing_odd_props_on_the_first_tick_is_finite() {
            each(|s| {
                let compound =
                    ColliderBuilder::compound(vec![(Pose::IDENTITY, s.block(0.2, 0.2)); 2]);
                let dynamic = RigidBodyBuilder::dynamic().translation(s.world_xy(0.36, 0.6));
                let props = [
                    s.crate_at(0.46, 0.0, 0.4, 1.0),
                    s.world.insert(dynamic, compound).0,
                    s.crate_at(0.36, 0.7, 0.2, 0.0),
                ];
                s.slab([0.26, 1.0], [0.95, 1.0]);
                let mut body = s.spawn(Figure::Box, 0.0, 0.0);
                s.tick(&mut body, 3.0);
                assert!(
                    body.is_on_wall() && props.iter().all(|&prop| s.velocity_of(prop).is_finite())
                );
            });
        }
    }
);
