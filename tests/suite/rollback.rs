//! Saving, restoring and replaying.

use crate::common;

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
                            |b| b.collide_mask(!Group::GROUP_9).step_height(0.3),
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

        /// The documented recipe, through postcard.
        #[cfg(feature = "serde-serialize")]
        pub fn reloaded(s: &mut Stage, body: &Body) -> Body {
            let saved =
                postcard::to_stdvec(&(&s.world, body.handle(), body.settings(), body.state()))
                    .unwrap();
            let (world, handle, settings, state) = postcard::from_bytes(&saved).unwrap();
            s.world = world;
            let mut loaded = Body::adopt(handle).settings(settings).build(&mut s.world).unwrap();
            loaded.restore(&mut s.world, state).unwrap();
            assert_eq!(loaded.state(), body.state());
            loaded
        }

        #[cfg(feature = "serde-serialize")]
        #[test]
        fn a_loaded_character_keeps_its_choice_of_events_and_its_say_over_its_groups() {
            for ((events, solids), adopts) in
                crate::common::pairs([(false, false), (true, false), (true, true)], [false, true])
            {
                let s = &mut Stage::new(1.0, 1.0);
                let builder = match adopts {
                    true => Body::adopt(s.mover(KINEMATIC_TYPES[0], ColliderBuilder::ball(0.5))),
                    false => Body::builder(SharedShape::ball(0.5)),
                };
                let body =
                    builder.sensor_events(events).solid_events(solids).build(&mut s.world).unwrap();
                let mut body = reloaded(s, &body);
                s.add(ColliderBuilder::ball(1.0).sensor(true));
                let floor = s.slab([-1.0, 1.0], [-1.0, -0.52]);
                body.set_body_mask(Group::GROUP_5).unwrap();
                s.tick(&mut body, 0.0);
                let collider = &s.world.colliders[s.world.bodies[body.handle()].colliders()[0]];
                assert_eq!(
                    collider.active_events().contains(ActiveEvents::COLLISION_EVENTS),
                    events
                );
                assert_eq!(
                    s.world.narrow_phase.contact_pairs_with(floor).count(),
                    usize::from(solids)
                );
                assert_eq!(
                    collider.collision_groups().memberships,
                    if adopts { Group::ALL } else { Group::GROUP_5 }
                );
            }
        }
    }
);

#[cfg(feature = "serde-serialize")]
#[test]
fn a_loaded_planar_character_keeps_its_plane() {
    use common::planar::*;
    let s = &mut Stage::new(1.0, 1.0);
    s.floor();
    let plane = Plane::new(Vector::X * 3.0, Vector::Z, Vector::Y).unwrap();
    let mut body = s.spawn_with(Figure::Capsule, 0.0, 0.0, |b| b.plane(plane));
    s.hold(&mut body, 3.0, 20);
    let mut body = tests::planar::reloaded(s, &body);
    s.hold(&mut body, 3.0, 20);
    assert_eq!(body.plane(), plane);
    common::near(
        s.world.bodies[body.handle()].translation().distance(Vector::new(3.0, 0.91, 2.0)),
        0.0,
        1.0e-4,
    );
}
