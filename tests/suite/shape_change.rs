//! Crouching and standing up.

use crate::common;

common::in_spaces!(
    [dim2, dim3, planar],
    mod tests {
        use rapier_slide::Error;

        fn resize(
            s: &mut Stage,
            body: &mut Body,
            figure: Figure,
            height: f32,
        ) -> Result<(), Error> {
            let shape = if figure == Figure::Capsule {
                s.capsule(0.3, height)
            } else {
                s.block(0.5, height)
            };
            body.set_shape(&mut s.world, shape)
        }

        #[test]
        fn the_feet_stay_where_they_are_on_any_ground() {
            type Ground = fn(&mut Stage) -> ColliderHandle;
            let grounds: [Ground; 4] = [
                |s| s.floor(),
                |s| s.slope(40.0),
                |s| s.sheet(&[[-5.0, 0.0], [0.5, 0.0], [0.5, 5.0]]),
                |s| {
                    s.add(ColliderBuilder::new(height_field(
                        &[0.0, -0.3, 0.1, -0.2, 0.0].map(|y| y * s.unit),
                        8.0 * s.unit,
                    )))
                },
            ];
            for ground in grounds {
                each_of(FIGURES, |s, figure| {
                    ground(s);
                    let mut body = s.spawn(figure, 0.0, 0.3);
                    s.hold(&mut body, 1.0, 40);
                    let feet = s.feet(&body);
                    for height in [0.7, 2.0, 0.7] {
                        resize(s, &mut body, figure, height).unwrap();
                        near_xy(s.feet(&body), feet, 1.0e-5);
                        near(s.at(&body).y - feet.y, height / 2.0 + SKIN, 1.0e-5);
                        assert!(s.tick(&mut body, 0.0).length() < 1.0e-5 && body.is_on_floor());
                        near_xy(s.place_of(body.handle()), s.at(&body), 1.0e-5);
                    }
                });
            }
        }

        #[test]
        fn standing_up_is_refused_under_a_ceiling_and_changes_nothing() {
            each_of(FIGURES, |s, figure| {
                s.floor();
                s.sheet(&[[1.0, 0.9], [3.0, 0.9]]);
                let mut body = s.spawn(figure, 0.0, 0.0);
                resize(s, &mut body, figure, 0.7).unwrap();
                near(s.hold(&mut body, 2.0, 60).x, 2.0, 0.0001);
                let before = format!("{body:?} {:?} {:?}", s.world.bodies, s.world.colliders);
                for height in [0.9, 1.8, 5.0] {
                    assert_eq!(resize(s, &mut body, figure, height), Err(Error::NoRoom));
                }
                assert_eq!(
                    format!("{body:?} {:?} {:?}", s.world.bodies, s.world.colliders),
                    before
                );
                resize(s, &mut body, figure, 0.88).unwrap();
                s.hold(&mut body, 2.0, 60);
                resize(s, &mut body, figure, 1.8).unwrap();
            });
        }

        #[test]
        fn a_one_way_overhead_leaves_room_and_a_crate_does_not() {
            each(|s| {
                s.floor();
                s.add(
                    s.slab_collider([-1.0, 1.0], [1.1, 1.2]).collision_groups(
                        InteractionGroups::all().with_memberships(Group::GROUP_2),
                    ),
                );
                s.crate_at(5.0, 1.1, 1.0, 1.0);
                for (x, expected) in [(0.0, Ok(())), (5.0, Err(Error::NoRoom))] {
                    let mut body =
                        s.spawn_with(Figure::Box, x, 0.0, |b| b.one_way_mask(Group::GROUP_2));
                    s.stride(&mut body, 0.0);
                    assert_eq!(resize(s, &mut body, Figure::Box, 2.0), expected);
                }
            });
        }

        #[test]
        fn a_wider_shape_stands_higher_on_a_slope() {
            each(|s| {
                s.slope(30.0);
                let mut body = s.spawn(Figure::Box, 0.0, 0.3);
                s.hold(&mut body, 0.0, 40);
                let (feet, wide) = (s.feet(&body), s.block(1.5, 0.5));
                body.set_shape(&mut s.world, wide).unwrap();
                near_xy(s.feet(&body) - feet, xy(0.0, 0.5 * 30.0_f32.to_radians().tan()), 0.0001);
            });
        }

        #[test]
        fn crouching_works_on_a_lift_before_or_after_the_move() {
            each_of([true, false], |s, before| {
                let lift = s.platform(KINEMATIC_TYPES[0], [-2.0, 2.0], [-0.2, 0.0]);
                let mut body = s.spawn(Figure::Capsule, 0.0, 0.0);
                s.tick(&mut body, 0.0);
                for tick in 0..60 {
                    s.drive(lift, 1.0, 3.0);
                    let height = if tick % 2 == 0 { 0.8 } else { 1.8 };
                    before.then(|| resize(s, &mut body, Figure::Capsule, height).unwrap());
                    s.stride(&mut body, 0.0);
                    (!before).then(|| resize(s, &mut body, Figure::Capsule, height).unwrap());
                    s.world.step();
                    near_xy(s.feet(&body), s.place_of(lift), 0.0001);
                }
            });
        }

        #[test]
        fn a_body_of_several_colliders_is_refused() {
            let s = &mut Stage::new(1.0, 1.0);
            let mut body = s.spawn(Figure::Box, 0.0, 0.0);
            s.world.insert_collider(ColliderBuilder::ball(0.2), Some(body.handle()));
            assert_eq!(resize(s, &mut body, Figure::Box, 0.5), Err(Error::SeveralColliders));
        }
    }
);
