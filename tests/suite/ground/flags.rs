//! The floor flag tells of the end of the move.

crate::common::in_spaces!(
    [dim2, dim3, planar],
    mod tests {

        #[test]
        fn a_jump_or_a_fall_that_clips_a_corner_is_on_a_floor_only_while_it_touches() {
            each_of([(0.0, 5.0), (1.2, -3.0)], |s, (height, rise)| {
                s.set_rate(30);
                s.slab([2.0, 2.2], [-1.0, 0.6]);
                let mut clipped = 0;
                for start in 0..200 {
                    let mut body = s.spawn(Figure::Capsule, start as f32 * 0.01 - 0.5, height);
                    s.jump(&mut body, rise);
                    for _ in 0..10 {
                        s.stride(&mut body, 10.0);
                        let foot = s.feet(&body) + xy(0.0, 0.31);
                        let gap = foot.distance(foot.clamp(xy(2.0, -1.0), xy(2.2, 0.6))) - 0.3;
                        assert!(!body.is_on_floor() || gap < 1.26 * SKIN, "{gap} from the ledge");
                        clipped += u32::from(
                            body.get_slide_collisions().any(|hit| hit.normal.y > 0.71)
                                && gap > 2.0 * SKIN,
                        );
                    }
                    body.remove(&mut s.world).unwrap();
                }
                assert!(clipped > 5, "only {clipped} moves met the top and flew on");
            });
        }

        #[test]
        fn leaning_on_a_steep_wall_keeps_the_floor_with_any_settings() {
            each_of(0..16, |s, switches| {
                let on = |bit: u32| switches >> bit & 1 == 1;
                s.floor();
                s.solid(&[[0.5, 0.0], [0.76, 3.0], [2.0, 3.0], [2.0, 0.0]]);
                let snap = if on(3) { 0.1 * s.unit } else { 0.0 };
                let mut body = s.spawn_with(Figure::Capsule, 0.0, 0.0, |b| {
                    b.floor_block_on_wall(on(0))
                        .wall_cancels_velocity(on(1))
                        .floor_stop_on_slope(on(2))
                        .floor_snap_length(snap)
                });
                for _ in 0..120 {
                    let went = s.tick(&mut body, 3.0);
                    assert!(body.is_on_floor() || s.feet(&body).y > 0.2 * SKIN);
                    assert!(went.y > -1.0e-5, "it slips back by {}", went.y);
                }
            });
        }

        #[test]
        fn a_fall_has_landed_where_a_walk_would_find_the_floor() {
            each_of(
                [(0.0, true), (0.2, true), (0.3, false), (1.0, false)],
                |s, (skins_short, lands)| {
                    s.floor();
                    let mut body = s.spawn(Figure::Box, 0.0, 0.1 + skins_short * SKIN);
                    s.fly(&mut body, 0.0, -6.0, 1);
                    assert_eq!(body.is_on_floor(), lands);
                    near(s.feet(&body).y, if lands { 0.0 } else { skins_short * SKIN }, 1.0e-5);
                    s.fly(&mut body, 12.0, 0.0, 1);
                    assert_eq!(body.is_on_floor(), lands);
                },
            );
        }

        #[test]
        fn a_body_that_its_own_pushing_holds_up_is_on_a_floor() {
            each_of([false, true], |s, cancels| {
                // A slope of 60°, under a roof that closes on it.
                s.solid(&[[0.0, 0.0], [3.0, 5.196], [3.0, 0.0]]);
                s.slab([-3.0, 3.0], [2.0, 3.0]);
                let mut body = s.spawn_with(Figure::Box, 0.2, 0.9, |b| {
                    b.floor_block_on_wall(false).wall_cancels_velocity(cancels)
                });
                s.hold(&mut body, 6.0, 30);
                for _ in 0..30 {
                    assert!(s.tick(&mut body, 6.0).length() < 1.0e-5 && body.is_on_floor());
                }
                body.velocity.x = 0.0;
                (0..20).for_each(|_| s.coast(&mut body));
                assert!(s.feet(&body).y < 0.7 && !body.is_on_floor());
            });
        }
    }
);

mod in_depth {
    use crate::common::{dim3::*, near};

    fn fix(s: &mut Stage, half: [f32; 3], place: [f32; 3], turn: Rotation) {
        let pose = Pose::from_parts(place.into(), turn);
        s.add(ColliderBuilder::cuboid(half[0], half[1], half[2]).position(pose));
    }

    #[test]
    fn a_body_that_pushes_into_a_corner_over_a_steep_plank_does_not_hang() {
        let s = &mut Stage::new(1.0, 1.0);
        fix(s, [0.5, 9.0, 9.0], [-4.468, 0.0, 0.0], Rotation::IDENTITY);
        fix(s, [9.0, 9.0, 0.5], [0.0, 0.0, 5.135], Rotation::IDENTITY);
        let turn = Rotation::from_scaled_axis(Vector::new(0.3348, -0.5504, 0.4972));
        fix(s, [0.03, 1.3, 1.3], [-3.4337, 1.3791, 3.6264], turn);
        let builder = Body::builder(SharedShape::cuboid(0.171, 0.629, 0.171));
        let mut body =
            builder.translation(Vector::new(-3.777, 2.3, 4.444)).build(&mut s.world).unwrap();
        for _ in 0..60 {
            body.velocity.z = 22.0;
            s.tick(&mut body, -20.0);
            assert!(body.get_position_delta().length() > 1.0e-6 || body.is_on_floor());
        }
    }

    #[test]
    fn a_jump_in_a_narrowing_gap_has_its_usual_height() {
        let gaps = [(10.0_f32, 0.0_f32), (30.0, 0.0), (30.0, 20.0), (45.0, 10.0), (30.0, -10.0)];
        for ((degrees, lean), round) in
            gaps.into_iter().flat_map(|gap| (0..6).map(move |round| (gap, round)))
        {
            let s = &mut Stage::new(1.0, 1.0);
            s.floor();
            let turn = Rotation::from_rotation_y(degrees.to_radians())
                * Rotation::from_rotation_x(lean.to_radians());
            fix(s, [60.0, 40.0, 0.1], [0.0, 0.0, -0.6], Rotation::IDENTITY);
            fix(s, [60.0, 40.0, 0.1], [0.0, 0.0, 0.9], turn);
            let shapes =
                [s.shape(Figure::Capsule), s.shape(Figure::Box), SharedShape::cylinder(0.9, 0.4)];
            let builder = s.builder(shapes[round % 3].clone(), -2.0, 0.0);
            let mut body = builder.wall_cancels_velocity(round < 3).build(&mut s.world).unwrap();
            let run = |s: &mut Stage, body: &mut Body| {
                body.velocity.z = 0.0;
                s.tick(body, 5.0)
            };
            (0..200).for_each(|_| _ = run(s, &mut body));
            assert!(run(s, &mut body).length() < 0.001 && body.is_on_floor());
            s.jump(&mut body, 5.0);
            let top = (0..300).map(|_| (run(s, &mut body), s.feet(&body).y).1).fold(0.0, f32::max);
            println!("{degrees} by {lean}, round {round}");
            // The sum of (5 - 10 n / 60) / 60 for n up to 29. An overhang may take some of it.
            near(if lean < 0.0 { top.max(1.2083) } else { top }, 1.2083, 0.01);
            assert!(body.is_on_floor() && s.feet(&body).y < 0.25 * SKIN);
        }
    }
}
