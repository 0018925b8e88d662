//! Bad input to these calls names its cause and changes nothing.

crate::common::in_spaces!(
    [dim2, dim3, planar],
    mod tests {
        use rapier_slide::{Error, ShapeAnchor};

        type Call<'a> = &'a dyn Fn(&mut Body, &mut PhysicsWorld) -> Result<(), Error>;

        #[test]
        fn each_call_refuses_what_it_cannot_use() {
            let s = &mut Stage::new(1.0, 1.0);
            s.floor();
            let mut body = s.spawn(Figure::Capsule, 0.0, 0.0);
            s.tick(&mut body, 1.0);
            let (nan, here, upright) = (Coordinates::NAN, body.translation(), Rotation::IDENTITY);
            let spoilt = rotation_from_angle(about_z(f32::NAN));
            let line = sheet(&[Vec2::ZERO, Vec2::X], 1.0);
            let gait = |change: fn(&mut Locomotion)| {
                let mut gait = Locomotion::default();
                change(&mut gait);
                move |body: &mut Body, _: &mut PhysicsWorld| {
                    gait.drive(body, here, true, 0.1).map(drop)
                }
            };
            let plain = Locomotion::default();
            let calls: [(&str, Call); 36] = [
                ("`translation`", &|b, w| {
                    b.fits_at(&w.query_pipeline(), None, nan, upright).map(drop)
                }),
                ("`rotation`", &|b, w| {
                    b.fits_at(&w.query_pipeline(), None, here, spoilt).map(drop)
                }),
                ("not convex", &|b, w| {
                    b.fits_at(&w.query_pipeline(), Some(&*line), here, upright).map(drop)
                }),
                ("`from`", &|b, w| b.test_move_in(&w.query_pipeline(), nan, here).map(drop)),
                ("`motion` covers", &|b, w| {
                    b.test_move_in(&w.query_pipeline(), here, here * 1.0e9).map(drop)
                }),
                ("removed", &|b, _| {
                    b.get_contacts(&PhysicsWorld::new().query_pipeline()).map(drop)
                }),
                ("`rotation`", &|b, w| b.try_set_rotation(w, spoilt)),
                ("not convex", &|b, w| b.set_shape_anchored(w, line.clone(), ShapeAnchor::Head)),
                ("`gravity`", &|b, _| b.set_gravity(nan)),
                ("`stays_on_ledges` is -1", &|b, _| b.set_stays_on_ledges(-1.0)),
                ("`stays_on_ledges` covers", &|b, _| b.set_stays_on_ledges(f32::INFINITY)),
                ("`corner_correction` is NaN", &|b, _| b.set_corner_correction(f32::NAN)),
                ("`wish`", &|b, _| plain.drive(b, nan, true, 0.1).map(drop)),
                ("`dt` is -1", &|b, _| plain.drive(b, here, true, -1.0).map(drop)),
                ("`velocity`", &|b, _| plain.drive(b, here, false, f32::MAX).map(drop)),
                ("`top_speed` is -1", &gait(|gait| gait.top_speed = -1.0)),
                ("`jump_height` is NaN", &gait(|gait| gait.jump_height = f32::NAN)),
                ("`early_release` is 2", &gait(|gait| gait.early_release = 2.0)),
                ("`float_depth` is 2", &gait(|gait| gait.float_depth = 2.0)),
                ("`dash_time` is -1", &gait(|gait| gait.dash_time = -1.0)),
                ("`air_braking` is NaN", &gait(|gait| gait.air_braking = Some(f32::NAN))),
                ("`height` is -1", &|b, _| plain.jump(b, -1.0)),
                ("`direction` is NaN", &|b, _| plain.dash(b, nan).map(drop)),
                ("`direction` is a zero", &|b, _| plain.set_facing(b, Coordinates::ZERO)),
                ("removed", &|b, _| {
                    plain.drive_in(b, &mut PhysicsWorld::new(), here, true, 0.1).map(drop)
                }),
                ("not convex", &|b, w| {
                    plain.crouch(b, w, &[line.clone(), line.clone()], true).map(drop)
                }),
                ("`velocity` is NaN", &|b, _| b.launch(nan)),
                ("`displacement` is NaN", &|b, _| b.move_by(nan)),
                ("`displacement` covers", &|b, _| b.move_by(here * 1.0e9)),
                ("`reach` is NaN", &|b, w| b.find_ledge(&w.query_pipeline(), nan, 1.0).map(drop)),
                ("`max_height` is -1", &|b, w| {
                    b.find_ledge(&w.query_pipeline(), here, -1.0).map(drop)
                }),
                ("collider was removed", &|b, w| {
                    b.attach_to_collider(w, ColliderHandle::invalid())
                }),
                ("`grip` is -1", &|_, _| Surfaces::new().set_grip(ColliderHandle::invalid(), -1.0)),
                ("`facing` is NaN", &|_, _| {
                    Surfaces::new().set_ladder(ColliderHandle::invalid(), Vector::NAN)
                }),
                ("`up` is a zero", &|_, w| {
                    OneWayHooks::new(&w.integration_parameters, ONE_WAY, Surfaces::new())?
                        .with_up(Vector::ZERO)
                        .map(drop)
                }),
                ("`length_unit` is 0", &|_, _| {
                    let params = IntegrationParameters { length_unit: 0.0, ..Default::default() };
                    OneWayHooks::new(&params, ONE_WAY, Surfaces::new()).map(drop)
                }),
            ];
            let before =
                (body.state(), body.settings(), *s.world.bodies[body.handle()].next_position());
            for (cause, call) in calls {
                let message = call(&mut body, &mut s.world).unwrap_err().to_string();
                assert!(message.contains(cause), "{cause}: {message}");
                assert_eq!(
                    (body.state(), body.settings(), *s.world.bodies[body.handle()].next_position()),
                    before
                );
            }
            assert_eq!(
                (plain.drive(&mut body, here, true, 0.0), body.state()),
                (Ok(false), before.0)
            );
        }

        #[test]
        fn extreme_settings_end_and_stay_finite() {
            for (length, speed) in pairs([0.0, 1.0e-30, 1.0e4], [1.0e-30, 5.0, 1.0e6]) {
                let s = &mut Stage::new(1.0, 1.0);
                s.slab([-1.0e5, 1.0e5], [-1.0, 0.0]);
                s.slope(20.0);
                let mut body = s.spawn_with(Figure::Box, -3.0, 0.0, |b| {
                    b.stays_on_ledges(length)
                        .corner_correction(length)
                        .step_height(length)
                        .steps_in_air(true)
                });
                body.set_floor_keeps_momentum(true).unwrap();
                body.set_gravity(Coordinates::Y * -length).unwrap();
                for way in [0.0, -1.0, 1.0, 1.0] {
                    assert!(
                        s.tick(&mut body, speed * way).is_finite() && body.velocity.is_finite()
                    );
                }
            }
        }

        #[test]
        fn a_rounded_shape_with_a_bad_radius_is_refused() {
            for border_radius in [f32::NAN, f32::INFINITY, -0.1] {
                let inner_shape = Cuboid::new(Vector::splat(0.3));
                let shape = SharedShape::new(RoundCuboid { inner_shape, border_radius });
                let built = Body::builder(shape).build(&mut PhysicsWorld::new());
                assert!(matches!(built, Err(Error::UnsupportedShape { .. })));
            }
        }
    }
);
