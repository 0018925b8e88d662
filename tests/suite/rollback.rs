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

        #[cfg(feature = "serde-serialize")]
        #[test]
        fn a_damaged_rotation_is_put_right_or_refused() {
            let load = |part: f64| {
                let mut sample: serde_json::Value = serde_json::from_str(&stored(1, "").0).unwrap();
                *sample
                    .pointer_mut(if IS_3D {
                        "/1/memory/rotation/3"
                    } else {
                        "/1/memory/rotation/re"
                    })
                    .unwrap() = part.into();
                serde_json::from_value::<(Settings, State)>(sample).map(|(_, state)| state)
            };
            assert!(load(0.0).unwrap_err().to_string().contains("`rotation` is a zero"));
            assert_eq!(load(2.0).unwrap(), load(1.0).unwrap());
        }

        /// A sample in JSON and in postcard. Format version 1 stored the plain one for a rider at
        /// (1, 0.51) on a platform that moves at 2 m/s. In the busy one no two fields agree.
        #[cfg(feature = "serde-serialize")]
        fn stored(version: u32, kind: &str) -> (String, Vec<u8>) {
            let space = module_path!().rsplit("::").next().unwrap();
            let stem = format!("{}/../stored/v{version}-{space}{kind}", env!("CARGO_MANIFEST_DIR"));
            (
                std::fs::read_to_string(format!("{stem}.json")).unwrap(),
                std::fs::read(format!("{stem}.postcard")).unwrap(),
            )
        }

        #[cfg(feature = "serde-serialize")]
        #[test]
        fn every_field_of_version_1_is_loaded_and_stored_again() {
            for kind in ["", "-busy"] {
                let (text, bytes) = stored(1, kind);
                let loaded: (Settings, State) = serde_json::from_str(&text).unwrap();
                assert_eq!(postcard::from_bytes::<(Settings, State)>(&bytes), Ok(loaded));
                let parse = |text: &str| serde_json::from_str::<serde_json::Value>(text).unwrap();
                let again = serde_json::to_string(&loaded).unwrap();
                assert_eq!(serde_json::from_str::<(Settings, State)>(&again).unwrap(), loaded);
                let (mut again, mut sample) = (parse(&again), parse(&text));
                // A platform's last displacement comes back as its velocity, and the census was only a hint.
                let expected = "/1/memory/platform/expected/0";
                let [found, was] = [&again, &sample]
                    .map(|record| record.pointer(expected).unwrap().as_f64().unwrap() as f32);
                near(found, was, 1.0e-7);
                for record in [&mut again, &mut sample] {
                    record[1]["memory"]["platform"]["expected"].take();
                    record[1]["memory"]["census"].take();
                    for part in [0, 1] {
                        record[part]
                            .as_object_mut()
                            .unwrap()
                            .retain(|name, _| name != "version" && name != "since_v2");
                    }
                }
                assert_eq!(again, sample);
            }
        }

        #[cfg(feature = "serde-serialize")]
        #[test]
        fn every_field_of_version_2_is_loaded_and_stored_again() {
            let (text, bytes) = stored(2, "");
            let (t, state): (Settings, State) = serde_json::from_str(&text).unwrap();
            assert_eq!(postcard::from_bytes(&bytes), Ok((t, state)));
            assert_eq!(postcard::to_stdvec(&(t, state)).unwrap(), bytes);
            assert_eq!(serde_json::to_string(&(t, state)).unwrap(), text.trim_end());
            assert_eq!(
                (t.max_closing_distance, t.teleport_distance, t.soft_crowd),
                (Some(2.5), Some(1.25), true)
            );
            assert_eq!((t.min_step_width, t.steps_onto_one_ways), (Some(0.125), true));
            assert_eq!(t.platform_on_leave, rapier_slide::PlatformOnLeave::KeepFrame);
            assert_eq!(
                [t.floor_keeps_momentum, t.steps_in_air, t.one_sided_meshes],
                [true, false, true]
            );
            assert_eq!((t.stays_on_ledges, t.corner_correction), (Some(0.375), 0.0625));
            assert_eq!(t.gravity, Some(coordinates(xy(0.25, -3.0))));

            let s = &mut Stage::new(1.0, 1.0);
            let mut body = s.spawn(Figure::Box, 0.0, 0.0);
            body.restore(&mut s.world, state).unwrap();
            assert_eq!(body.get_attachment(), Some(RigidBodyHandle::from_raw_parts(7, 17)));
            assert_eq!(s.metres(body.get_platform_velocity()), xy(4.0, 4.5));
            assert_eq!(
                (body.get_floor_point(), body.get_floor_subshape()),
                (Some(coordinates(xy(3.25, 3.5))), Some(41))
            );
        }

        #[cfg(feature = "serde-serialize")]
        #[test]
        fn a_stored_locomotion_loads_whole_and_is_validated() {
            let text = include_str!("../stored/v2-locomotion.json");
            let t: Locomotion = serde_json::from_str(text).unwrap();
            assert_eq!(serde_json::to_string(&t).unwrap(), text.trim_end());
            assert_eq!(
                [t.top_speed, t.floor_acceleration, t.air_acceleration, t.jump_height],
                [1.5, 2.5, 3.5, 4.5]
            );
            assert_eq!(
                [t.early_release, t.coyote_time, t.jump_buffer, t.max_fall_speed],
                [0.25, 0.125, 0.375, 5.5]
            );
            let refused = serde_json::from_str::<Locomotion>(&text.replace("1.5", "-1.5"));
            assert!(refused.unwrap_err().to_string().contains("`top_speed` is -1.5"));
        }

        #[cfg(feature = "serde-serialize")]
        #[test]
        fn what_version_1_lacks_is_off_and_its_floor_point_comes_with_the_next_move() {
            let (t, state): (Settings, State) = serde_json::from_str(&stored(1, "").0).unwrap();
            assert!(!(t.floor_keeps_momentum || t.steps_in_air || t.one_sided_meshes));
            assert_eq!((t.stays_on_ledges, t.corner_correction, t.gravity), (None, 0.0, None));
            near(state.translation().distance(coordinates(xy(1.0, 0.51))), 0.0, 1.0e-6);

            let s = &mut Stage::new(1.0, 1.0);
            s.floor();
            let mut body = s.spawn(Figure::Box, 0.0, 0.0);
            body.restore(&mut s.world, state).unwrap();
            assert_eq!(body.get_floor_point(), None);
            s.tick(&mut body, 0.0);
            near(body.get_floor_point().unwrap().y, 0.0, 1.0e-5);
        }

        #[cfg(feature = "serde-serialize")]
        #[test]
        fn each_field_of_version_1_keeps_its_meaning() {
            use rapier_slide::{MotionMode, PlatformOnLeave};
            let text = stored(1, "-busy").0;
            let (t, state): (Settings, State) = serde_json::from_str(&text).unwrap();
            let sample: serde_json::Value = serde_json::from_str(&text).unwrap();
            for (name, found) in [
                ("floor_stop_on_slope", t.floor_stop_on_slope),
                ("floor_block_on_wall", t.floor_block_on_wall),
                ("floor_constant_speed", t.floor_constant_speed),
                ("slide_on_ceiling", t.slide_on_ceiling),
                ("wall_cancels_velocity", t.wall_cancels_velocity),
                ("push_bodies", t.push_bodies),
            ] {
                assert_eq!(sample[0][name], found, "{name}");
            }
            assert_eq!(
                [
                    t.skin,
                    t.floor_snap_length,
                    t.snap_extra_reach,
                    t.seam_snap_distance,
                    t.step_height
                ],
                [0.03, 0.11, 0.12, 0.13, 0.14]
            );
            assert_eq!(
                [t.floor_max_angle, t.wall_min_slide_angle, t.mass, t.max_push_force],
                [0.9, 0.15, 61.0, 620.0]
            );
            assert_eq!(
                (t.up_direction, t.max_slides, t.motion_mode, t.platform_on_leave),
                (Coordinates::Y * 2.0, 7, MotionMode::Floating, PlatformOnLeave::DoNothing)
            );
            assert_eq!(
                [t.body_mask, t.collide_mask.unwrap(), t.one_way_mask]
                    .into_iter()
                    .chain([t.platform_floor_layers, t.platform_wall_layers])
                    .map(|group| group.bits())
                    .collect::<Vec<_>>(),
                [4, 8, 16, 32, 64]
            );

            let s = &mut Stage::new(1.0, 1.0);
            let mut body = s.spawn(Figure::Box, 0.0, 0.0);
            body.restore(&mut s.world, state).unwrap();
            for (found, x, y) in [
                (body.velocity, 1.5, 2.5),
                (body.translation(), 3.0, 4.0),
                (body.get_previous_translation(), 2.5, 3.75),
                (body.get_real_velocity(), 2.0, 1.0),
                (body.get_last_motion(), 0.125, 0.0625),
                (body.get_gravity(), 0.5, -7.0),
                (body.get_floor_normal().unwrap(), 0.6, 0.8),
                (body.get_wall_normal().unwrap(), -1.0, 0.0),
                (body.get_ceiling_normal().unwrap(), 0.0, -1.0),
                (body.get_platform_velocity(), 4.0, 4.5),
            ] {
                assert_eq!(s.metres(found), xy(x, y));
            }
            let turned = if IS_3D { xy(0.28, 0.96) } else { xy(0.8, 0.6) };
            near_xy(s.metres(body.rotation() * Vector::X), turned, 1.0e-6);
            assert_eq!(
                [body.get_floor_collider(), body.get_crushing_collider()],
                [1, 4].map(|index| Some(ColliderHandle::from_raw_parts(index, index + 10)))
            );
            assert_eq!(
                (body.get_time_since_floor(), body.get_landing_speed()),
                (Some(0.05), Some(5.5))
            );
            assert_eq!((body.get_stepped_height(), spin_about_z(&body)), (0.17, 0.3));
        }

        #[cfg(feature = "serde-serialize")]
        #[test]
        fn the_stored_samples_load_whole() {
            let (text, bytes) = stored(1, "");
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
                ("/0/version", serde_json::json!(3), "format version 3 is unknown"),
                ("/1/version", serde_json::json!(0), "format version 0"),
                ("/0/skin", serde_json::json!(0.0), "`skin` is 0"),
                ("/0/floor_max_angle", serde_json::json!(45.0), "looks like degrees"),
                ("/1/memory/position/0", serde_json::json!(1.0e300), "`position`"),
                ("/1/memory/dt", serde_json::json!(-1.0), "`dt` is -1"),
            ] {
                let mut sample: serde_json::Value = serde_json::from_str(&stored(1, "").0).unwrap();
                *sample.pointer_mut(field).unwrap() = value;
                let message =
                    serde_json::from_value::<(Settings, State)>(sample).unwrap_err().to_string();
                assert!(message.contains(cause), "{message}");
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
