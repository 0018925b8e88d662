//! Crests, ledges, tiles and one-way meshes, for a game that has set no option.

crate::common::in_spaces!(
    [dim2, dim3, planar],
    mod tests {
        #[test]
        fn a_run_over_a_crest_keeps_the_floor_at_any_tick_rate() {
            each_of(pairs(FIGURES, [20, 30, 60]), |s, (figure, hertz)| {
                s.set_rate(hertz);
                let foot = -40.0 * 40_f32.to_radians().tan();
                s.solid(&[[-5.0, 0.0], [2.0, 0.0], [42.0, foot], [-5.0, foot]]);
                let mut body = s.spawn(figure, 0.0, 0.0);
                for tick in 0..2 * hertz {
                    s.tick(&mut body, 5.0);
                    assert!(body.is_on_floor(), "tick {tick}");
                }
            });
        }

        #[test]
        fn a_jump_past_a_ledge_does_not_land_on_the_way_up() {
            each_of(pairs(FIGURES, [0.3, 0.6, 0.9]), |s, (figure, height)| {
                s.floor();
                s.slab([0.4, 9.0], [0.0, height]);
                let mut body = s.spawn(figure, 0.0, 0.0);
                s.hold(&mut body, 5.0, 5);
                s.jump(&mut body, 5.0);
                for _ in 0..29 {
                    s.tick(&mut body, 5.0);
                    assert!(!body.is_on_floor() && body.get_landing_speed().is_none());
                }
            });
        }

        #[test]
        fn a_slide_down_a_steep_face_lands_no_faster_than_a_free_fall() {
            each_of(pairs(FIGURES, [50.0, 70.0]), |s, (figure, degrees)| {
                s.floor();
                s.slope(degrees);
                let rise = f32::to_radians(degrees).tan();
                let mut body = s.spawn(figure, 3.0 / rise, 4.0);
                let landing = (0..300).find_map(|_| {
                    s.tick(&mut body, 0.0);
                    body.get_landing_speed()
                });
                assert!(
                    landing.unwrap() / s.unit < (2.0 * GRAVITY * 4.0).sqrt() + GRAVITY * s.dt()
                );
            });
        }

        #[test]
        fn the_tile_underfoot_and_overhead_is_the_one_that_takes_most_of_the_body() {
            each_of(pairs(FIGURES, [-0.1, 0.1]), |s, (figure, x)| {
                let [floor, roof] = [[-1.0, 0.0], [2.0, 3.0]]
                    .map(|y| [[-1.0, 0.0], [0.0, 1.0]].map(|x| s.slab(x, y)));
                let (mut body, side) = (s.spawn(figure, x, 0.0), usize::from(x > 0.0));
                s.hold(&mut body, 0.0, 2);
                assert_eq!(body.get_floor_collider(), Some(floor[side]));
                s.jump(&mut body, 8.0);
                let bump = (0..20).find_map(|_| {
                    s.tick(&mut body, 0.0);
                    body.get_last_slide_collision().filter(|_| body.is_on_ceiling())
                });
                assert_eq!(bump.map(|bump| bump.collider), Some(roof[side]));
            });
        }

        #[test]
        fn apply_floor_snap_returns_whether_the_body_is_then_on_a_floor() {
            each_of([(0.05, true), (1.0, false)], |s, (lift, is_on_floor)| {
                s.floor();
                let mut body = s.spawn(Figure::Capsule, 0.0, 0.0);
                s.hold(&mut body, 0.0, 3);
                let lift = s.body_xy(0.0, lift);
                body.move_and_collide(&mut s.world, lift).unwrap();
                assert_eq!(body.apply_floor_snap(&mut s.world), Ok(is_on_floor));
                assert_eq!(body.is_on_floor(), is_on_floor);
            });
        }

        fn with_one_ways(s: &mut Stage, figure: Figure) -> Body {
            s.floor();
            s.spawn_with(figure, 0.0, 0.0, |b| b.one_way_mask(ONE_WAY))
        }

        #[test]
        fn a_fine_one_way_mesh_at_the_waist_is_walked_through() {
            each_of(FIGURES, |s, figure| {
                let points: Vec<_> = (0..150).map(|i| [0.016 * i as f32 - 0.7, 0.5]).collect();
                s.add(one_way(s.sheet_collider(&points)));
                let mut body = with_one_ways(s, figure);
                near_xy(s.hold(&mut body, 1.5, 40), xy(1.0, 0.0), 0.001);
            });
        }

        #[test]
        fn a_jump_lands_on_a_closed_one_way_mesh_and_never_in_it() {
            each_of(pairs(FIGURES, [(5.0, 0.0), (6.0, 1.5)]), |s, (figure, (speed, rest))| {
                let corners = [xy(-2.0, 1.0), xy(2.0, 1.0), xy(2.0, 1.5), xy(-2.0, 1.5)];
                s.add(one_way(ColliderBuilder::new(outline(&corners.map(|at| at * s.unit)))));
                let mut body = with_one_ways(s, figure);
                s.jump(&mut body, speed);
                s.hold(&mut body, 0.0, 90);
                near(s.feet(&body).y, rest, 0.001);
            });
        }

        #[test]
        fn a_ledge_stops_a_body_that_stays_on_them_though_a_wall_is_close_beyond_it() {
            each_of([false, true], |s, is_one_way| {
                let shelf = s.slab_collider([-5.0, 1.0], [-0.2, 0.0]);
                s.add(if is_one_way { one_way(shelf) } else { shelf });
                s.slab([1.55, 3.0], [-9.0, 9.0]);
                let builder = s.builder(s.shape(Figure::Capsule), 0.0, 0.0).one_way_mask(ONE_WAY);
                let mut body = builder.stays_on_ledges(0.0).build(&mut s.world).unwrap();
                s.hold(&mut body, 2.0, 90);
                // A foot of radius 0.3 that has tipped by 10° is 5 mm down.
                assert!(body.is_on_floor() && s.feet(&body).y > -0.01, "{}", s.feet(&body));
            });
        }
    }
);

mod in_3d {
    use crate::common::dim3::*;
    use crate::common::near;

    fn run(s: &mut Stage, body: &mut Body, velocity: Vector) -> Vector {
        body.velocity.z = velocity.z;
        s.tick(body, velocity.x);
        body.get_position_delta()
    }

    #[test]
    fn a_box_that_turns_on_a_slope_stays_on_the_spot() {
        let s = &mut Stage::new(1.0, 1.0);
        s.slope(30.0);
        let mut body = s.spawn(Figure::Box, 0.0, 0.3);
        s.hold(&mut body, 0.0, 30);
        for tick in 0..600 {
            body.set_rotation(&mut s.world, Rotation::from_rotation_y(tick as f32 / 6.0)).unwrap();
            s.tick(&mut body, 0.0);
        }
        near(body.translation().with_y(0.0).length(), 0.0, 0.01);
    }

    #[test]
    fn a_box_that_clips_a_level_corner_across_a_gap_is_not_thrown_up() {
        for far_side in (0..20).map(|step| 0.3 + 0.05 * step as f32) {
            let s = &mut Stage::new(1.0, 1.0);
            s.slab([-5.0, 0.0], [-1.0, 0.0]);
            let place = Vector::new(5.0, -0.5, far_side - 5.0);
            s.add(ColliderBuilder::cuboid(4.0, 0.5, 5.0).translation(place));
            let builder = Body::builder(SharedShape::cuboid(0.4, 0.9, 0.4));
            let mut body =
                builder.translation(Vector::new(-0.36, 0.92, 0.0)).build(&mut s.world).unwrap();
            s.hold(&mut body, 0.0, 2);
            for _ in 0..12 {
                run(s, &mut body, Vector::new(7.07, 0.0, 7.07));
                assert!(body.translation().y < 0.925, "{far_side}: {}", body.translation());
            }
        }
    }

    #[test]
    fn a_push_into_a_shallow_fold_of_two_steep_faces_comes_to_rest() {
        for fold in [0.1, 0.03, 0.01] {
            let s = &mut Stage::new(1.0, 1.0);
            s.floor();
            let [left, right] = [-8.0, 8.0].map(|x| Vector::new(x, 0.0, 1.0 - 8.0 * fold));
            let points = vec![Vector::Z, Vector::new(0.0, 3.0, 3.3), left, right];
            s.add(ColliderBuilder::trimesh(points, vec![[0, 1, 2], [0, 1, 3]]).unwrap());
            let mut body = s.spawn(Figure::Capsule, 0.05, 0.0);
            let moves: Vec<_> = (0..260).map(|_| run(s, &mut body, Vector::Z * 5.0)).collect();
            assert!(moves[200..].windows(2).all(|two| two[0].dot(two[1]) > -1.0e-9), "{fold}");
        }
    }
}
