//! Bodies that run into the character.

crate::common::in_spaces!(
    [dim2, dim3, planar],
    mod tests {
        /// Parry's gap from the character to a body; negative in overlap.
        fn gap(s: &Stage, body: &Body, other: RigidBodyHandle) -> f32 {
            let [own, other] = [body.handle(), other]
                .map(|handle| &s.world.colliders[s.world.bodies[handle].colliders()[0]]);
            let contact = rapier::parry::query::contact(
                &body.pose(),
                own.shape(),
                other.position(),
                other.shape(),
                99.0 * s.unit,
            );
            contact.unwrap().unwrap().dist / s.unit
        }

        #[test]
        fn a_thin_bar_never_passes_through_up_to_the_closing_distance() {
            each_of(
                KINEMATIC_TYPES
                    .map(|kind| [(kind, 50.0, None), (kind, 62.0, None), (kind, 290.0, Some(5.0))])
                    .concat(),
                |s, (kind, speed, limit)| {
                    for phase in 0..7 {
                        let s = &mut s.twin();
                        s.slab([-9.0, 200.0], [-1.0, 0.0]);
                        let start = -6.0 - phase as f32 * speed / 420.0;
                        let (bar, mut body) = (
                            s.platform(kind, [start - 0.02, start], [0.9, 1.1]),
                            s.spawn(Figure::Capsule, 0.0, 0.0),
                        );
                        limit.inspect(|limit| {
                            body.set_max_closing_distance(limit * s.unit).unwrap()
                        });
                        for _ in 0..20 {
                            s.drive(bar, speed, 0.0);
                            s.tick(&mut body, 0.0);
                        }
                        near_xy(s.feet(&body), xy(start + speed / 3.0 + 0.31, 0.0), 0.001);
                        assert!(body.is_on_wall() && body.is_on_floor() && !body.is_crushed());
                    }
                },
            );
        }

        #[test]
        fn a_blade_that_turns_fast_sweeps_the_character_along() {
            each_of(
                KINEMATIC_TYPES.into_iter().flat_map(|kind| FIGURES.map(|figure| (kind, figure))),
                |s, (kind, figure)| {
                    s.world.gravity = Vector::ZERO;
                    let blade = s.platform(kind, [0.0, 9.0], [-0.01, 0.01]);
                    let mut body = s.spawn(figure, 2.0, 1.0);
                    for _ in 0..5 {
                        s.spin(blade, about_z(15.0 * s.flip));
                        s.fly(&mut body, 0.0, 0.0, 1);
                        let ahead = s.metres(
                            s.world.bodies[blade]
                                .position()
                                .inverse_transform_point(body.pose().translation),
                        );
                        assert!(
                            ahead.y > 0.0 && gap(s, &body, blade) > 0.0 && !body.is_crushed(),
                            "{ahead}"
                        );
                    }
                },
            );
        }

        #[test]
        fn the_edge_of_a_slab_that_comes_at_a_runner_is_no_ramp_into_the_air() {
            each(|s| {
                s.set_rate(30);
                s.floor();
                let (slab, mut body) = (
                    s.platform(KINEMATIC_TYPES[0], [0.25, 2.25], [0.0, 0.07]),
                    s.spawn(Figure::Capsule, 0.0, 0.0),
                );
                for _ in 0..5 {
                    s.drive(slab, -3.0, 0.0);
                    s.tick(&mut body, 10.0);
                    assert!(
                        !body.is_on_floor()
                            || gap(s, &body, slab).min(s.feet(&body).y + SKIN) < 0.015
                    );
                }
            });
        }

        /// A kinematic box with this half-size, that turns and shifts between two poses in the next step.
        fn turning(s: &mut Stage, half: Vec2, poses: [[f32; 3]; 2]) -> RigidBodyHandle {
            let [from, to] =
                poses.map(|[x, y, angle]| Pose::new(s.world_xy(x, y), about_z(angle * s.flip)));
            let block = ColliderBuilder::new(cuboid(half * s.unit, 10.0 * s.unit));
            let (handle, _) =
                s.world.insert(RigidBodyBuilder::kinematic_position_based().pose(from), block);
            s.world.bodies[handle].set_next_kinematic_position(to);
            handle
        }

        #[test]
        fn a_paddle_does_not_crush_a_ball_that_has_room_beside_it() {
            each(|s| {
                s.floor();
                let paddle = turning(
                    s,
                    xy(0.968, 0.272),
                    [[-4.27829, 1.12639, -2.71604], [-4.23167, 1.08662, -2.65346]],
                );
                let mut body = s
                    .builder(SharedShape::ball(0.21 * s.unit), -5.03847, 0.0)
                    .build(&mut s.world)
                    .unwrap();
                s.tick(&mut body, 0.0);
                assert!(!body.is_crushed() && gap(s, &body, paddle) > 0.0);
            });
        }

        #[test]
        fn a_body_that_a_turning_block_presses_into_a_wall_is_crushed() {
            each(|s| {
                s.slab([-6.0, -5.006], [-1.0, 5.0]);
                let block = turning(
                    s,
                    xy(0.368, 0.502),
                    [[-3.855, 0.567, 2.6675], [-3.855, 0.567, 2.5659]],
                );
                let mut body =
                    s.builder(s.block(0.586, 1.74), -4.7088, 0.01).build(&mut s.world).unwrap();
                s.tick(&mut body, 0.0);
                assert_eq!(body.is_crushed(), gap(s, &body, block) < 0.0);
            });
        }

        #[test]
        fn a_ceiling_that_catches_only_a_sliver_of_the_head_lets_it_slip_out() {
            each_of([(0.22, false), (0.0, true)], |s, (edge, crushes)| {
                s.floor();
                let (press, mut body) = (
                    s.platform(KINEMATIC_TYPES[1], [edge, 5.0], [1.2, 3.0]),
                    s.spawn(Figure::Box, 0.0, 0.0),
                );
                s.drive(press, 0.0, -4.0);
                s.hold(&mut body, 0.0, 6);
                assert!(
                    body.is_crushed() == crushes
                        && s.feet(&body).y.abs() < 0.001
                        && s.at(&body).x > -0.08
                );
            });
        }

        #[test]
        fn a_crushed_body_keeps_its_floor_and_does_not_walk_into_the_crusher() {
            each(|s| {
                s.floor();
                s.slab([-1.0, -0.31], [0.0, 3.0]);
                let wedge = s.solid_collider(&[[0.2, 0.0], [3.0, 0.0], [3.0, 2.0], [1.2, 2.0]]);
                let wedge = s.mover(KINEMATIC_TYPES[1], wedge.translation(s.world_xy(0.1, 0.0)));
                let mut body = s.spawn(Figure::Capsule, 0.0, 0.0);
                s.slab([-1.0, 1.0], [1.82, 2.0]);
                s.drive(wedge, -0.6, 0.0);
                s.hold(&mut body, 0.0, 20);
                for _ in 0..5 {
                    s.tick(&mut body, 5.0);
                    assert!(body.is_crushed() && body.is_on_floor());
                    near_xy(s.feet(&body), xy(0.0, 0.0), 0.011);
                }
            });
        }

        #[test]
        fn a_blade_that_goes_right_through_a_trapped_character_in_one_step_is_reported() {
            each(|s| {
                s.floor();
                s.slab([0.31, 1.0], [0.0, 3.0]);
                let (blade, mut body) = (
                    s.platform(KINEMATIC_TYPES[1], [-1.42, -1.4], [0.5, 1.5]),
                    s.spawn(Figure::Capsule, 0.0, 0.0),
                );
                s.drive(blade, 60.0, 0.0);
                let crushed =
                    [(); 3].map(|()| s.tick(&mut body, 0.0).length() < 0.001 && body.is_crushed());
                assert_eq!(crushed, [false, true, false]);
            });
        }
    }
);

#[test]
fn a_fast_body_that_only_clips_a_shoulder_moves_it_only_out_of_the_way() {
    use crate::common::dim3::*;
    let s = &mut Stage::new(1.0, 1.0);
    s.floor();
    let ball = s.mover(
        KINEMATIC_TYPES[1],
        ColliderBuilder::ball(0.2).translation(Vector::new(-3.3, 1.0, -0.45)),
    );
    let mut body = s.spawn(Figure::Capsule, 0.0, 0.0);
    s.drive(ball, 60.0, 0.0);
    s.hold(&mut body, 0.0, 8);
    // It stands 0.06 into the ball's path, with the skin. The first plane alone would push it 0.4.
    let pushed = body.translation();
    assert!((0.055..0.11).contains(&pushed.z) && pushed.x < 0.06, "{pushed}");
}
