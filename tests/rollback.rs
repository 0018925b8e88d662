//! Saving, restoring and replaying.
#![cfg(all(feature = "dim2", feature = "dim3"))]

mod common;

common::in_spaces!(
    [dim2, dim3, planar],
    mod tests {
        struct Game {
            s: Stage,
            platforms: Vec<RigidBodyHandle>,
            crowd: Vec<Body>,
        }

        impl Game {
            /// 200 characters on 20 platforms, with crates.
            fn new() -> Self {
                let mut s = Stage::new(1.0, 1.0);
                s.slab([-200.0, 200.0], [-4.0, -3.0]);
                let left = |i: usize| i as f32 * 9.0 - 90.0;
                let platforms = (0..20)
                    .map(|i| {
                        s.platform(KINEMATIC_TYPES[i % 2], [left(i), left(i) + 8.0], [-0.2, 0.0])
                    })
                    .collect();
                (0..20).for_each(|i| _ = s.crate_at(left(i) + 7.5, 0.0, 0.5, 5.0));
                let crowd = (0..200)
                    .map(|i| {
                        s.spawn_with(
                            FIGURES[i % 2],
                            left(i / 10) + 0.4 + (i % 10) as f32 * 0.7,
                            0.0,
                            |b| b.collide_mask(Group::ALL).step_height(0.3),
                        )
                    })
                    .collect();
                Self { s, platforms, crowd }
            }

            fn play(&mut self, ticks: std::ops::Range<u64>) -> Vec<Coordinates> {
                let mut path = Vec::new();
                for tick in ticks {
                    let rng = &mut fastrand::Rng::with_seed(tick / 10);
                    for &platform in &self.platforms {
                        self.s.drive(platform, between(rng, -1.0, 1.0), between(rng, -1.0, 1.0));
                    }
                    for body in &mut self.crowd {
                        (rng.u8(..8) == 0 && body.is_on_floor()).then(|| self.s.jump(body, 4.0));
                        self.s.stride(body, between(rng, -3.0, 3.0));
                        path.push(body.translation());
                    }
                    self.s.world.step();
                }
                path
            }
        }

        fn copy(world: &PhysicsWorld) -> PhysicsWorld {
            PhysicsWorld {
                gravity: world.gravity,
                integration_parameters: world.integration_parameters,
                islands: world.islands.clone(),
                broad_phase: world.broad_phase.clone(),
                narrow_phase: world.narrow_phase.clone(),
                bodies: world.bodies.clone(),
                colliders: world.colliders.clone(),
                ..PhysicsWorld::new()
            }
        }

        #[test]
        fn restoring_and_replaying_gives_the_same_bits() {
            let mut game = Game::new();
            game.play(0..45);
            assert!(
                game.crowd
                    .iter()
                    .filter(|body| body.get_platform_velocity() != Coordinates::ZERO)
                    .count()
                    > 50
            );
            let (world, states): (_, Vec<State>) =
                (copy(&game.s.world), game.crowd.iter().map(Body::state).collect());
            let first = game.play(45..120);
            game.s.world = world;
            game.crowd
                .iter_mut()
                .zip(states)
                .for_each(|(body, state)| body.restore(&mut game.s.world, state).unwrap());
            assert!(game.play(45..120) == first);
        }

        #[cfg(feature = "serde-serialize")]
        #[test]
        fn a_saved_game_goes_on_the_same_in_a_new_program() {
            let mut game = Game::new();
            game.play(0..45);
            let world = postcard::to_stdvec(&game.s.world).unwrap();
            let saved: Vec<_> = game
                .crowd
                .iter()
                .map(|body| (body.handle(), body.settings(), body.state()))
                .collect();
            let saved = serde_json::to_string(&saved).unwrap();
            let first = game.play(45..90);

            game.s.world = postcard::from_bytes(&world).unwrap();
            game.crowd.clear();
            for (handle, settings, state) in
                serde_json::from_str::<Vec<(RigidBodyHandle, Settings, State)>>(&saved).unwrap()
            {
                let mut body =
                    Body::adopt(handle).settings(settings).build(&mut game.s.world).unwrap();
                body.restore(&mut game.s.world, state).unwrap();
                game.crowd.push(body);
            }
            assert!(game.play(45..90) == first);
        }

        /// What format version 1 stored for a rider at (1, 0.51) on a platform that moves at 2 m/s.
        #[cfg(feature = "serde-serialize")]
        fn stored() -> (String, Vec<u8>) {
            let space = module_path!().rsplit("::").next().unwrap();
            let path =
                |ending| format!("{}/tests/stored/v1-{space}.{ending}", env!("CARGO_MANIFEST_DIR"));
            (
                std::fs::read_to_string(path("json")).unwrap(),
                std::fs::read(path("postcard")).unwrap(),
            )
        }

        #[cfg(feature = "serde-serialize")]
        #[test]
        fn the_stored_samples_load_whole() {
            let (text, bytes) = stored();
            let (settings, state): (Settings, State) = serde_json::from_str(&text).unwrap();
            assert_eq!(postcard::from_bytes::<(Settings, State)>(&bytes), Ok((settings, state)));
            assert_eq!(
                (settings.step_height, settings.one_way_mask, settings.mass),
                (0.3, Group::GROUP_2, 70.0)
            );

            let s = &mut Stage::new(1.0, 1.0);
            let lift = s.platform(KINEMATIC_TYPES[0], [-2.0, 2.0], [-0.2, 0.0]);
            s.world.bodies[lift].set_translation(Vector::X, true);
            let mut body = s.spawn_with(Figure::Box, 9.0, 9.0, |b| b.settings(settings));
            body.restore(&mut s.world, state).unwrap();
            near_xy(s.metres(body.get_platform_velocity()), xy(2.0, 0.0), 0.001);
            s.drive(lift, 6.0, 0.0);
            s.tick(&mut body, 0.0);
            near_xy(s.at(&body), xy(1.1, 0.51), 0.0001);
        }

        #[cfg(feature = "serde-serialize")]
        #[test]
        fn what_is_loaded_is_validated() {
            for (field, value, cause) in [
                ("/0/version", serde_json::json!(2), "format version 2"),
                ("/1/version", serde_json::json!(0), "format version 0"),
                ("/0/skin", serde_json::json!(0.0), "`skin` is 0"),
                ("/0/floor_max_angle", serde_json::json!(45.0), "looks like degrees"),
                ("/1/memory/position/0", serde_json::json!(1.0e300), "`position`"),
                ("/1/memory/dt", serde_json::json!(-1.0), "`dt` is -1"),
            ] {
                let mut sample: serde_json::Value = serde_json::from_str(&stored().0).unwrap();
                *sample.pointer_mut(field).unwrap() = value;
                let message =
                    serde_json::from_value::<(Settings, State)>(sample).unwrap_err().to_string();
                assert!(message.contains(cause), "{message}");
            }
        }
    }
);
