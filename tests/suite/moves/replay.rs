//! `replay`, and the memory of every move under rollback.

crate::common::in_spaces!(
    [dim2, dim3, planar],
    mod tests {

        use rapier_slide::Error;

        /// One tick of a player who does a little of everything.
        fn play(
            g: (&Locomotion, &[SharedShape; 2], f32),
            body: &mut Body,
            world: &mut WorldMut,
            tick: u32,
        ) -> Result<bool, Error> {
            let (gait, shapes, flip) = g;
            let mut dice = fastrand::Rng::with_seed(u64::from(tick / 9));
            let way = if !(120..560).contains(&tick) { flip } else { -flip };
            let wish = coordinates(xy(way * (dice.f32() + 0.2), dice.f32() * 1.5 - 0.6));
            match tick % 151 {
                20 => _ = gait.dash(body, wish)?,
                70 => body.launch(wish * body.settings().skin * 500.0)?,
                100..110 => body.move_by(wish * body.settings().skin)?,
                130 => gait.jump(body, body.settings().skin * 80.0)?,
                _ => {}
            }
            gait.crouch(body, &mut *world, shapes, dice.u8(0..5) == 0)?;
            gait.drive_in(body, &mut *world, wish, dice.bool() && tick > 15, 1.0 / 60.0)?;
            body.move_and_slide(world, 1.0 / 60.0)
        }

        #[test]
        fn a_replay_of_every_move_on_a_turning_ferry_ends_on_the_same_bits() {
            each_of(KINEMATIC_TYPES, |s, kind| {
                let g =
                    &mut Game::new(s.twin(), Twist { hertz: 60, train: xy(3.0, 0.0), tilt: 0.0 });
                g.s.world.bodies[g.level].set_body_type(kind, true);
                for (x, y) in [
                    ([-9.0, 9.0], [-4.0, -3.0]),
                    ([-3.0, 3.0], [-3.0, 0.0]),
                    ([3.0, 9.0], [-3.0, 3.0]),
                    ([-10.0, -9.0], [-4.0, 30.0]),
                    ([9.0, 10.0], [-4.0, 30.0]),
                ] {
                    g.slab(x, y);
                }
                let (pool, ladder) =
                    (g.sensor([-9.0, -3.0], [-3.0, -0.2]), g.sensor([2.9, 3.0], [0.0, 3.0]));
                g.surfaces.set_water(pool);
                g.surfaces.set_ladder(ladder, g.s.world_xy(-1.0, 0.0)).unwrap();
                let mut gait = Locomotion::scaled(s.unit);
                (gait.air_jumps, gait.turn_speed) = (1, Some(5.0));
                (gait.wall_slide_speed, gait.wall_jump_speed) = (Some(s.unit), Some(4.0 * s.unit));
                let (mut body, shapes) = (
                    g.spawn(Figure::Capsule, 2.55, 0.0),
                    [s.shape(Figure::Capsule), s.capsule(0.3, 1.0)],
                );
                let (rules, ferry, mut seen) = ((&gait, &shapes, s.flip), g.level, Vec::new());
                for start in (0..900).step_by(10) {
                    let (saved, mut inputs) = (body.state(), Vec::new());
                    #[cfg(feature = "serde-serialize")]
                    let saved: State =
                        postcard::from_bytes(&postcard::to_stdvec(&saved).unwrap()).unwrap();
                    for tick in start..start + 10 {
                        let sway = (tick as f32 / 30.0).cos();
                        g.s.drive(ferry, 3.0 * sway, 0.2);
                        g.s.spin(ferry, about_z(0.1 * sway));
                        inputs.push((tick, BodyMotion::of(&g.s.world.bodies[ferry])));
                        play(rules, &mut body, &mut (&mut g.s.world).into(), tick).unwrap();
                        g.s.world.step();
                        seen.push(gait.get_activity(&body));
                    }
                    let (live, ferry_now) =
                        (body.state(), BodyMotion::of(&g.s.world.bodies[ferry]));
                    body.replay(&mut g.s.world, saved, inputs, |body, world, (tick, motion)| {
                        world.put_back(ferry, motion)?;
                        play(rules, body, &mut world.into(), tick)
                    })
                    .unwrap();
                    assert_eq!(body.state(), live, "from tick {start}");
                    assert_eq!(BodyMotion::of(&g.s.world.bodies[ferry]), ferry_now);
                }
                for activity in
                    [Activity::Climbing, Activity::Swimming, Activity::Dashing, Activity::Running]
                {
                    assert!(seen.contains(&activity), "{activity:?}");
                }
            });
        }

        #[test]
        fn a_replay_pushes_no_crate_and_a_failed_one_changes_nothing() {
            each(|s| {
                s.floor();
                let (cargo, mut body) =
                    (s.crate_at(1.0, 0.0, 1.0, 30.0), s.spawn(Figure::Capsule, 0.0, 0.0));
                let (saved, dt) = (body.state(), s.dt());
                s.hold(&mut body, 2.0, 30);
                let (live, before) = (body.state(), BodyMotion::of(&s.world.bodies[cargo]));
                let mut replay = |body: &mut Body, speeds: &[f32]| {
                    let runs: Vec<_> = speeds.iter().map(|&speed| s.body_xy(speed, -1.0)).collect();
                    let outcome = body.replay(&mut s.world, saved, runs, |body, world, run| {
                        body.velocity = run;
                        body.move_and_slide(world, dt)
                    });
                    assert_eq!(BodyMotion::of(&s.world.bodies[cargo]), before);
                    outcome
                };
                assert!(replay(&mut body, &[9.0, 9.0, f32::NAN]).is_err() && body.state() == live);
                replay(&mut body, &[9.0; 30]).unwrap();
                assert!(body.is_on_wall());
            });
        }

        #[test]
        fn a_steady_platform_is_put_back_once_and_one_body_can_be_refreshed() {
            each(|s| {
                let deck = s.platform(KINEMATIC_TYPES[1], [-1.0, 1.0], [-1.0, 0.0]);
                s.drive(deck, 30.0, 0.0);
                let (mut body, dt) = (s.spawn(Figure::Box, 0.0, 0.0), s.dt());
                let (saved, then) = (body.state(), BodyMotion::of(&s.world.bodies[deck]));
                s.hold(&mut body, 0.0, 30);
                body.replay(&mut s.world, saved, 0..30, |body, world, tick| {
                    if tick == 0 {
                        world.put_back(deck, then)?;
                    }
                    body.velocity += body.get_gravity() * dt;
                    body.move_and_slide(world, dt)
                })
                .unwrap();
                near_xy(s.feet(&body), xy(15.0, 0.0), 1.0e-3);

                s.world.bodies[deck].set_translation(Vector::ZERO, true);
                WorldMut::from(&mut s.world).refresh_body(deck).unwrap();
                assert!(
                    s.world
                        .cast_ray(&Ray::new(Vector::Y, -Vector::Y), 2.0, true, QueryFilter::new())
                        .is_some()
                );
            });
        }
    }
);
