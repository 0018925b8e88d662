//! What each setting does.

crate::common::in_spaces!(
    [dim2, dim3, planar],
    mod tests {
        use rapier_slide::MotionMode;

        #[test]
        fn the_defaults_are_godots_and_scale_with_the_length_unit() {
            each(|s| {
                let set =
                    Body::builder(s.shape(Figure::Box)).build(&mut s.world).unwrap().settings();
                assert_eq!((set.skin, set.floor_snap_length), (0.02 * s.unit, 0.1 * s.unit));
                assert_eq!(
                    (
                        set.floor_max_angle.to_degrees().round(),
                        set.wall_min_slide_angle.to_degrees().round()
                    ),
                    (45.0, 15.0)
                );
                assert_eq!(
                    (set.max_slides, set.step_height, set.snap_extra_reach, set.seam_snap_distance),
                    (6, 0.0, 0.0, 0.0)
                );
                assert!(set.floor_stop_on_slope && set.floor_block_on_wall && set.slide_on_ceiling);
                assert!(!set.floor_constant_speed && !set.wall_cancels_velocity);
                assert_eq!(
                    (set.body_mask, set.motion_mode),
                    (Group::GROUP_32, MotionMode::Grounded)
                );
            });
        }

        #[test]
        fn the_snap_neither_holds_a_jump_down_nor_ends_a_fall_early() {
            each_of(FIGURES, |s, figure| {
                s.floor();
                let snap = 2.0 * s.unit;
                let mut body = s.spawn_with(figure, 0.0, 0.0, |b| b.floor_snap_length(snap));
                s.tick(&mut body, 0.0);
                s.jump(&mut body, 3.0);
                // After n ticks the height is 3 n / 60 - 10 n (n + 1) / 7200, which is 0 at n = 35.
                for n in (1..35).map(|n| n as f32) {
                    s.tick(&mut body, 1.0);
                    near(s.feet(&body).y, n / 20.0 - n * (n + 1.0) / 720.0, 0.0001);
                    assert!(!body.is_on_floor());
                    near(body.get_time_since_floor().unwrap(), n / 60.0, 0.0001);
                }
                s.hold(&mut body, 1.0, 2);
                assert!(body.is_on_floor() && body.velocity.y == 0.0);
            });
        }

        #[test]
        fn each_reach_follows_a_drop_up_to_its_length() {
            type Reach = fn(Builder, f32) -> Builder;
            let reaches: [(Reach, f32); 3] = [
                (|b, _| b, 0.1),
                (|b, unit| b.snap_extra_reach(0.2 * unit), 0.3),
                (|b, unit| b.seam_snap_distance(1.5 * unit), 1.5),
            ];
            for (set_up, reach) in reaches {
                each_of([(reach - 0.01, true), (reach + 0.02, false)], |s, (drop, follows)| {
                    s.sheet(&[[-5.0, 0.0], [1.0, 0.0], [1.0, -drop], [9.0, -drop]]);
                    let unit = s.unit;
                    let mut body = s.spawn_with(Figure::Box, 0.0, 0.0, |b| set_up(b, unit));
                    assert_eq!(
                        (0..30).all(|_| (s.tick(&mut body, 4.0), body.is_on_floor()).1),
                        follows
                    );
                });
            }
        }

        #[test]
        fn a_longer_reach_never_climbs() {
            each(|s| {
                s.floor();
                s.slab([1.0, 9.0], [0.0, 0.1]);
                let reach = 1.5 * s.unit;
                let mut body = s.spawn_with(Figure::Box, 0.0, 0.0, |b| {
                    b.snap_extra_reach(reach).seam_snap_distance(reach)
                });
                near_xy(s.hold(&mut body, 4.0, 60), xy(0.74, 0.0), 0.0005);
            });
        }

        #[test]
        fn without_floor_stop_on_slope_gravity_slides_the_body() {
            each(|s| {
                s.slope(30.0);
                let mut body = s.spawn(Figure::Capsule, 0.0, 0.1);
                s.hold(&mut body, 0.0, 30);
                body.set_floor_stop_on_slope(false).unwrap();
                // Sixty ticks of gravity, times the sine of the slope: 5 * 60 * 61 / 2 / 3600.
                let went = s.hold(&mut body, 0.0, 60);
                near(went.length(), 2.541_67, 0.001);
                assert!(went.x < 0.0 && body.is_on_floor());
            });
        }

        #[test]
        fn without_floor_block_on_wall_pushing_climbs_a_steep_slope() {
            each(|s| {
                s.floor();
                s.slope(60.0);
                let mut body =
                    s.spawn_with(Figure::Capsule, -0.3, 0.0, |b| b.floor_block_on_wall(false));
                s.fly(&mut body, 4.0, 0.0, 5);
                near_xy(s.fly(&mut body, 4.0, 0.0, 60), xy(1.0, 3.0_f32.sqrt()), 0.001);
            });
        }

        #[test]
        fn a_slanted_ceiling_deflects_a_jump_unless_sliding_is_off() {
            each_of([(true, xy(2.4, 1.2)), (false, xy(0.0, 0.0))], |s, (slides, velocity)| {
                s.sheet(&[[-4.0, 0.0], [4.0, 4.0]]);
                let mut body = s.spawn_with(Figure::Box, 0.0, 0.8, |b| b.slide_on_ceiling(slides));
                s.fly(&mut body, 0.0, 6.0, 1);
                assert!(body.is_on_ceiling_only());
                near_xy(s.metres(body.velocity), velocity, 0.001);
                assert_eq!(s.at(&body).x > 0.001, slides);
            });
        }

        #[test]
        fn a_floating_body_has_only_walls_and_stops_when_nearly_head_on() {
            each_of([(10.0_f32, false), (20.0, true)], |s, (degrees, slides)| {
                s.floor();
                let mut body = s
                    .spawn_with(Figure::Capsule, 0.0, 0.0, |b| b.motion_mode(MotionMode::Floating));
                let (sin, cos) = degrees.to_radians().sin_cos();
                near(s.fly(&mut body, sin, -cos, 60).x, if slides { sin } else { 0.0 }, 0.001);
                assert!(body.is_on_wall_only());
                near_xy(s.metres(body.velocity), xy(sin, -cos), 1.0e-6);
            });
        }

        #[test]
        fn up_can_change_at_any_time() {
            each(|s| {
                s.floor();
                let wall = s.slab([1.0, 2.0], [0.0, 9.0]);
                let mut body = s.spawn(Figure::Box, 0.0, 0.0);
                s.hold(&mut body, 3.0, 30);
                assert!(body.is_on_floor() && body.is_on_wall());
                near_xy(s.metres(body.velocity), xy(3.0, 0.0), 0.0);
                body.set_up_direction(s.body_xy(-5.0, 0.0)).unwrap();
                near_xy(s.fly(&mut body, 1.0, 2.0, 30), xy(0.0, 1.0), 0.0001);
                assert_eq!(body.get_floor_collider(), Some(wall));
                near_xy(s.metres(body.velocity), xy(0.0, 2.0), 1.0e-6);
            });
        }

        #[test]
        fn a_body_that_two_steep_faces_hold_is_on_a_floor_and_gains_no_speed() {
            each_of(FIGURES, |s, figure| {
                s.sheet(&[[-3.0, 6.0], [0.0, 0.0], [3.0, 6.0]]);
                let mut body = s.spawn(figure, 0.1, 2.0);
                s.hold(&mut body, 0.0, 90);
                assert!((0..30).all(|_| s.tick(&mut body, 0.0).length() < 1.0e-6
                    && body.is_on_floor()
                    && body.velocity.y == 0.0));
            });
        }

        #[test]
        fn a_body_that_leans_on_a_steep_face_a_hair_above_the_floor_is_on_it() {
            each_of([0.0005, 0.001, 0.002], |s, hover| {
                s.floor();
                s.slope(60.0);
                // The foot's centre is a radius and a skin from the face.
                let x = (0.5 * (0.31 + hover) - 0.31) / 60_f32.to_radians().sin();
                let mut body = s.spawn(Figure::Capsule, x, hover);
                s.hold(&mut body, 0.0, 30);
                assert!(body.is_on_floor() && body.velocity.y == 0.0);
            });
        }

        #[test]
        fn a_passage_too_low_for_both_skins_has_no_seams_to_catch_on() {
            each(|s| {
                for x in (-2..9).map(|x| x as f32) {
                    s.slab([x, x + 1.0], [-1.0, 0.0]);
                    s.slab([x, x + 1.0], [1.01, 2.0]);
                }
                let mut body = s.spawn(Figure::Box, 0.0, 0.0);
                near_xy(s.hold(&mut body, 3.0, 120), xy(6.0, -0.005), 0.001);
            });
        }

        #[test]
        fn a_body_spawned_with_its_middle_at_ground_level_comes_up() {
            each_of(FIGURES, |s, figure| {
                for (x, y) in
                    (-4..4).flat_map(|x| (-4..0).map(move |y| (x as f32 / 2.0, y as f32 / 2.0)))
                {
                    s.slab([x, x + 0.5], [y, y + 0.5]);
                }
                let mut body = s.spawn(figure, 0.1, -figure.height() / 2.0);
                s.hold(&mut body, 0.0, 20);
                near_xy(s.feet(&body), xy(0.1, 0.0), 0.001);
            });
        }
    }
);
