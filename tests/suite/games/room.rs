//! Whether a shape fits, and changes of shape and rotation that ask first.

crate::common::in_spaces!(
    [dim2, dim3, planar],
    mod tests {
        use rapier_slide::{Error, ShapeAnchor};

        fn quarter_turn() -> Rotation {
            rotation_from_angle(about_z(std::f32::consts::FRAC_PI_2))
        }

        #[test]
        fn a_shape_fits_where_it_overlaps_nothing_that_blocks() {
            each(|s| {
                s.floor();
                s.sheet(&[[2.0, 1.5], [4.0, 1.5]]);
                s.ledge([5.0, 7.0], 1.0);
                s.add(s.slab_collider([8.0, 10.0], [0.0, 2.0]).sensor(true));
                s.crate_at(12.0, 0.0, 1.0, 10.0);
                s.slab([14.0, 24.0], [0.0, 9.0]);
                let body = s.spawn_with(Figure::Capsule, 0.0, 0.0, |b| b.one_way_mask(ONE_WAY));
                let (queries, low) = (s.world.query_pipeline(), s.capsule(0.3, 1.2));
                let fits = |shape, x, y, rotation| {
                    body.fits_at(&queries, shape, s.body_xy(x, y), rotation).unwrap()
                };
                let upright = Rotation::IDENTITY;
                for (x, y, expected) in [
                    (0.1, 0.9, true),
                    (0.0, 0.898, false),
                    (3.0, 0.9, false),
                    (6.0, 0.9, true),
                    (6.0, 1.899, true),
                    (9.0, 0.9, true),
                    (11.19, 0.9, true),
                    (11.22, 0.9, false),
                    (19.0, 4.0, false),
                ] {
                    assert_eq!(fits(None, x, y, upright), expected, "at {x}, {y}");
                }
                assert!(
                    fits(Some(&*low), 3.0, 0.89, upright) && !fits(Some(&*low), 3.0, 0.91, upright)
                );
                assert!(
                    fits(None, 3.0, 0.3, quarter_turn()) && !fits(None, 13.2, 5.0, quarter_turn())
                );
            });
        }

        #[test]
        fn a_turn_with_no_room_is_refused_and_changes_nothing() {
            each_of([(0.89, false), (0.92, true)], |s, (half_gap, has_room)| {
                s.floor();
                s.slab([half_gap, 2.0], [0.0, 3.0]);
                let mut body = s.spawn(Figure::Capsule, 0.0, 0.0);
                s.tick(&mut body, 0.0);
                let (state, target) =
                    (body.state(), *s.world.bodies[body.handle()].next_position());
                let result = body.try_set_rotation(&mut s.world, quarter_turn());
                if has_room {
                    assert_eq!((result, body.rotation()), (Ok(()), quarter_turn()));
                    assert_eq!(body.translation(), state.translation());
                } else {
                    assert_eq!((result, body.state()), (Err(Error::NoRoom), state));
                    assert_eq!(*s.world.bodies[body.handle()].next_position(), target);
                }
            });
        }

        #[test]
        fn a_body_that_lies_down_stands_up_on_its_floor_if_it_has_the_headroom() {
            each_of(
                pairs([(1.7, false), (1.9, true)], [false, true]),
                |s, ((roof, has_room), is_one_way)| {
                    if is_one_way {
                        s.ledge([-9.0, 9.0], 0.0)
                    } else {
                        s.floor()
                    };
                    s.slab([-9.0, 9.0], [roof, 3.0]);
                    let mut body = s.spawn_with(Figure::Capsule, 0.0, -0.6, |b| {
                        b.rotation(quarter_turn()).one_way_mask(ONE_WAY)
                    });
                    s.tick(&mut body, 0.0);
                    assert_eq!(
                        body.try_set_rotation(&mut s.world, Rotation::IDENTITY).is_ok(),
                        has_room
                    );
                    s.tick(&mut body, 0.0);
                    near_xy(s.at(&body), xy(0.0, if has_room { 0.91 } else { 0.31 }), 1.0e-4);
                    assert!(body.is_on_floor());
                },
            );
        }

        #[test]
        fn a_new_shape_keeps_its_anchor() {
            let anchors =
                [(ShapeAnchor::Feet, 0.51), (ShapeAnchor::Middle, 0.91), (ShapeAnchor::Head, 1.31)];
            each_of(anchors, |s, (anchor, height)| {
                s.floor();
                let mut body = s.spawn(Figure::Capsule, 0.0, 0.0);
                s.tick(&mut body, 0.0);
                let [low, tall] = [1.0, 1.8].map(|height| s.capsule(0.3, height));
                body.set_shape_anchored(&mut s.world, low, anchor).unwrap();
                near_xy(s.at(&body), xy(0.0, height), 1.0e-5);
                assert_eq!(body.is_on_floor(), anchor == ShapeAnchor::Feet);
                s.hold(&mut body, 0.0, 40);
                let grown = body.set_shape_anchored(&mut s.world, tall, anchor);
                assert_eq!(grown.is_ok(), anchor == ShapeAnchor::Feet);
            });
        }

        #[test]
        fn a_crouch_jump_gets_onto_a_ledge_that_a_jump_does_not() {
            each_of([false, true], |s, crouches| {
                s.floor();
                s.slab([0.5, 9.0], [0.0, 1.2]);
                let mut body = s.spawn(Figure::Capsule, 0.0, 0.0);
                s.jump(&mut body, 4.0);
                s.hold(&mut body, 3.0, 10);
                if crouches {
                    let low = s.capsule(0.3, 1.0);
                    body.set_shape_anchored(&mut s.world, low, ShapeAnchor::Head).unwrap();
                }
                s.hold(&mut body, 3.0, 60);
                near(s.feet(&body).y, if crouches { 1.2 } else { 0.0 }, 1.0e-4);
            });
        }
    }
);
