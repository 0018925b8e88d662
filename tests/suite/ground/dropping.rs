//! `drop_through` gets through the platform underfoot, and opens nothing else.

crate::common::in_spaces!(
    [dim2, dim3, planar],
    mod tests {

        use rapier_slide::PlatformOnLeave;

        fn standing(s: &mut Stage, figure: Figure, y: f32) -> Body {
            let mut body = s.spawn_with(figure, 0.0, y + 0.2, |b| b.one_way_mask(ONE_WAY));
            s.hold(&mut body, 0.0, 30);
            assert!(body.is_on_floor());
            body
        }

        #[test]
        fn it_works_on_ramps_and_curves_at_any_speed_and_lands_on_the_next_shelf_of_the_same_collider()
         {
            let tops: [fn(f32) -> f32; 4] =
                [|x| x / 2.0, |x| -x * x / 60.0, |x| x * x / 60.0, |x| (x / 3.0).sin()];
            each_of(
                (0..4).flat_map(|top| [-8.0, -3.0, 0.0, 3.0, 8.0].map(|speed| (top, speed))),
                |s, (top, speed)| {
                    let xs = || (-100..=100).map(|step| step as f32 * 0.25);
                    let upper = xs().map(|x| [x, tops[top](x)]);
                    let lower = xs().rev().map(|x| [x, tops[top](x) - 0.6]);
                    s.add(one_way(s.sheet_collider(&upper.chain(lower).collect::<Vec<_>>())));
                    for figure in FIGURES {
                        let mut body = standing(s, figure, 0.0);
                        body.drop_through();
                        let mut ticks = 0;
                        while ticks == 0 || !body.is_on_floor() {
                            s.tick(&mut body, speed);
                            ticks += 1;
                            assert!(ticks < 150, "{figure:?} missed the lower shelf");
                        }
                        // A figure stands less than 0.25 above the slope under its middle.
                        let feet = s.feet(&body);
                        let above_lower = feet.y - (tops[top](feet.x) - 0.6);
                        assert!((-0.01..0.25).contains(&above_lower), "{figure:?} is at {feet}");
                    }
                },
            );
        }

        #[test]
        fn it_works_on_any_lift_however_that_is_left() {
            let leavings = [
                PlatformOnLeave::AddVelocity,
                PlatformOnLeave::AddUpwardVelocity,
                PlatformOnLeave::DoNothing,
                PlatformOnLeave::KeepFrame,
            ];
            let velocities =
                [xy(0.0, 1.0), xy(2.0, 1.0), xy(0.0, -4.0), xy(-3.0, -2.0), xy(0.0, 30.0)];
            each_of(
                leavings
                    .into_iter()
                    .flat_map(|leaving| velocities.map(|velocity| (leaving, velocity))),
                |s, (leaving, velocity)| {
                    for kind in KINEMATIC_TYPES {
                        let s = &mut s.twin();
                        let lift =
                            s.mover(kind, one_way(s.slab_collider([-9.0, 9.0], [-0.2, 0.0])));
                        let mut body = s.spawn_with(Figure::Capsule, 0.0, 0.0, |b| {
                            b.one_way_mask(ONE_WAY).platform_on_leave(leaving)
                        });
                        for tick in 0..130 {
                            s.drive(lift, velocity.x, velocity.y);
                            s.tick(&mut body, 0.0);
                            assert_eq!(body.is_on_floor(), tick <= 30, "{kind:?} on tick {tick}");
                            (tick == 30).then(|| body.drop_through());
                        }
                        assert!(s.feet(&body).y < s.place_of(lift).y - 2.0);
                    }
                },
            );
        }

        #[test]
        fn it_holds_for_move_and_collide_until_the_body_is_through() {
            each_of(FIGURES, |s, figure| {
                let [upper, lower] = [0.0, -0.5].map(|top| s.ledge([-9.0, 9.0], top));
                let mut body = standing(s, figure, 0.0);
                let mut go = |s: &mut Stage, drops: bool, y: f32| {
                    drops.then(|| body.drop_through());
                    let way = s.body_xy(0.0, y);
                    body.move_and_collide(&mut s.world, way).unwrap().map(|hit| hit.collider)
                };
                assert_eq!(
                    [go(s, true, -0.004), go(s, false, -0.1), go(s, false, -1.0)],
                    [None, None, Some(lower)]
                );
                assert_eq!([go(s, false, 1.0), go(s, false, -1.0)], [None, Some(upper)]);
            });
        }

        #[test]
        fn it_opens_no_door() {
            each_of([false, true], |s, is_floor_one_way| {
                if is_floor_one_way {
                    s.ledge([-9.0, 9.0], 0.0)
                } else {
                    s.floor()
                };
                let (door, mut surfaces) = (s.slab([1.0, 1.2], [-9.0, 3.0]), Surfaces::new());
                surfaces.set_one_way(door, s.world_xy(-1.0, 0.0)).unwrap();
                let mut body = standing(s, Figure::Capsule, 0.0);
                body.set_surfaces(surfaces);
                s.hold(&mut body, 3.0, 30);
                body.drop_through();
                let went = s.hold(&mut body, 3.0, 30);
                assert!(went.x.abs() < 1.0e-4 && (went.y < -1.0) == is_floor_one_way);
            });
        }

        #[test]
        fn a_jump_calls_it_off_and_so_does_the_end_of_the_platform() {
            each_of(FIGURES, |s, figure| {
                s.add(one_way(s.sheet_collider(&[
                    [-9.0, 0.0],
                    [0.5, 0.0],
                    [0.5, -0.3],
                    [20.0, -0.3],
                ])));
                let mut body = standing(s, figure, 0.0);
                body.drop_through();
                s.hold(&mut body, 0.0, 3);
                s.jump(&mut body, 3.0);
                s.hold(&mut body, 0.0, 60);
                near(s.feet(&body).y, 0.0, 0.001);

                body.drop_through();
                s.hold(&mut body, 12.0, 60);
                near(s.feet(&body).y, -0.3, 0.001);
            });
        }

        #[test]
        fn a_state_from_the_middle_of_a_drop_replays_alike() {
            each(|s| {
                s.add(one_way(s.sheet_collider(&[[-20.0, 10.0], [20.0, -10.0]])));
                let mut body = standing(s, Figure::Box, 0.0);
                body.drop_through();
                s.hold(&mut body, 6.0, 10);
                let state = body.state();
                let first = s.hold(&mut body, 6.0, 60);
                body.restore(&mut s.world, state).unwrap();
                assert!(s.hold(&mut body, 6.0, 60) == first && !body.is_on_floor());
            });
        }
    }
);
