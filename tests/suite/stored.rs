//! The stored formats: every version loads whole, and damage is refused.

crate::common::in_spaces!(
    [dim2, dim3, planar],
    mod tests {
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
        fn stored(version: u32, kind: &str) -> (String, Vec<u8>) {
            let space = module_path!().rsplit("::").next().unwrap();
            let stem = format!("{}/../stored/v{version}-{space}{kind}", env!("CARGO_MANIFEST_DIR"));
            (
                std::fs::read_to_string(format!("{stem}.json")).unwrap(),
                std::fs::read(format!("{stem}.postcard")).unwrap(),
            )
        }

        fn parsed(text: &str) -> serde_json::Value {
            serde_json::from_str(text).unwrap()
        }

        /// What version 2 would have stored of a `record`.
        fn less_version_3(record: &impl serde::Serialize) -> serde_json::Value {
            let mut stored = parsed(&serde_json::to_string(record).unwrap());
            stored["version"] = 2.into();
            stored.as_object_mut().unwrap().remove("since_v3").unwrap();
            stored
        }

        #[test]
        fn every_field_of_version_3_is_loaded_and_stored_again() {
            let (text, bytes) = stored(3, "");
            let loaded @ (t, state, gait): (Settings, State, Locomotion) =
                serde_json::from_str(&text).unwrap();
            assert_eq!(postcard::from_bytes(&bytes), Ok(loaded));
            assert_eq!(postcard::to_stdvec(&loaded).unwrap(), bytes);
            assert_eq!(parsed(&serde_json::to_string(&loaded).unwrap()), parsed(&text));
            assert!(t.shoved_by_heavy_bodies);
            assert_eq!(
                (gait.air_jumps, gait.air_dashes, gait.wall_jump_speed, gait.swim_speed),
                (3, 2, Some(10.5), 17.5)
            );

            let s = &mut Stage::new(1.0, 1.0);
            let mut body = s.spawn(Figure::Box, 0.0, 0.0);
            body.restore(&mut s.world, state).unwrap();
            assert!(body.is_launched() && body.is_on_one_way() && gait.is_crouching(&body));
            assert_eq!(gait.get_activity(&body), Activity::Dashing);
            assert_eq!(gait.get_facing(&body).map(|facing| facing.x), Some(-1.0));
            let spoilt = serde_json::from_str::<(Settings, State, Locomotion)>(
                &text.replace("0.75", "-0.75"),
            );
            assert!(spoilt.unwrap_err().to_string().contains("is -0.75"));
        }

        #[test]
        fn a_jump_that_version_2_saved_can_still_be_shortened() {
            let g = &mut Game::new(
                Stage::new(1.0, 1.0),
                Twist { hertz: 60, train: Vec2::ZERO, tilt: 0.0 },
            );
            g.floor();
            let mut body = g.spawn(Figure::Box, 0.0, 0.0);
            g.play(&mut body, Vec2::ZERO, true, 0.1);
            let (saved, rise) =
                (serde_json::from_value(less_version_3(&body.state())).unwrap(), body.velocity.y);
            body.restore(&mut g.s.world, saved).unwrap();
            g.tick(&mut body, Vec2::ZERO, false);
            near(body.velocity.y, (rise - 10.0 / 60.0) / 2.0, 1.0e-5);
        }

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
                            .retain(|name, _| name != "version" && !name.starts_with("since_"));
                    }
                }
                assert_eq!(again, sample);
            }
        }

        #[test]
        fn every_field_of_version_2_is_loaded_and_stored_again() {
            let (text, bytes) = stored(2, "");
            let (t, state): (Settings, State) = serde_json::from_str(&text).unwrap();
            assert_eq!(postcard::from_bytes(&bytes), Ok((t, state)));
            assert!(!t.shoved_by_heavy_bodies);
            assert_eq!(less_version_3(&t), parsed(&text)[0]);
            assert_eq!(less_version_3(&state), parsed(&text)[1]);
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

        #[test]
        fn a_stored_locomotion_loads_whole_and_is_validated() {
            let text = include_str!("../stored/v2-locomotion.json");
            let t: Locomotion = serde_json::from_str(text).unwrap();
            assert_eq!(less_version_3(&t), parsed(text));
            let bytes =
                postcard::to_stdvec(&(2_u32, [1.5_f32, 2.5, 3.5, 4.5, 0.25, 0.125, 0.375, 5.5]))
                    .unwrap();
            assert_eq!(postcard::from_bytes(&bytes), Ok(t));
            assert_eq!(
                (t.air_jumps, t.fall_gravity_scale, t.wall_slide_speed, t.floor_braking),
                (0, 1.0, None, None)
            );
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

        #[test]
        fn what_is_loaded_is_validated() {
            for (field, value, cause) in [
                ("/0/version", serde_json::json!(2), "format version 2"),
                ("/0/version", serde_json::json!(4), "format version 4 is unknown"),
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
