//! Timestep modes, frame rates, substeps and pauses.

use super::prelude::*;

/// Turns each of `people` a little, as a mouse does.
fn look_about(game: &mut Game, people: &[Entity]) {
    for &person in people {
        // A 2D capsule is wobbled by too little to lift it.
        let mut transform = game.edit::<Transform>(person);
        match TURNTABLE {
            Some(axis) => transform.rotate(Quat::from_axis_angle(axis, 0.01)),
            None => {
                transform.rotation =
                    Quat::from_rotation_z(1.0e-4 - transform.rotation.to_scaled_axis().z)
            }
        }
    }
}

#[test]
fn the_speed_is_right_in_world_time_with_mouse_look_and_a_pause() {
    for mut game in Timing::all().flat_map(Game::each) {
        game.floor(0.0);
        let mut gait = Locomotion::default().top_speed(3.0 * game.unit);
        gait.wish = game.vect(1.0, 0.0);
        let body = (RigidBody::KinematicPositionBased, TransformInterpolation::default());
        let people = [
            game.person([-30.0, 0.0], game.runner(3.0)),
            game.person([-20.0, 0.0], gait),
            game.person([-10.0, 0.0], game.controller(3.0)),
            game.person([0.0, 0.0], (game.controller(3.0), body)),
        ];
        game.play(0.1, |_| {});
        let (began, starts) = (game.world_time(), people.map(|person| game.physical_place(person)));

        game.play(1.0, |game| look_about(game, &people));
        game.config().physics_pipeline_active = false;
        game.frames(5);
        let paused = people.map(|person| game.place(person));
        game.frames(20);
        people
            .iter()
            .zip(paused)
            .for_each(|(&person, place)| game.assert_at(person, place.x, place.y));
        game.config().physics_pipeline_active = true;
        game.play(1.0, |game| look_about(game, &people));

        for (index, (person, start)) in people.into_iter().zip(starts).enumerate() {
            let end = game.physical_place(person);
            let speed = (end.x - start.x) / (game.world_time() - began);
            assert!((speed - 3.0).abs() < 0.03, "person {index} at {speed} m/s: {game:?}");
            assert!(
                game.place(person).distance(end) < 3.0 * TICK + MILLIMETRE,
                "person {index}: {game:?}"
            );
        }
    }
}

#[test]
fn riders_keep_their_place_as_stepped_and_as_drawn() {
    for mut game in Timing::all().flat_map(Game::each) {
        let going = (RigidBody::KinematicVelocityBased, Velocity::linear(game.vect(4.0, 1.0)));
        let decks = [
            game.block([0.0, -0.5], [3.0, 0.5], going),
            game.block([0.0, 9.5], [3.0, 0.5], (going, TransformInterpolation::default())),
            game.block([0.0, 19.5], [3.0, 0.5], RigidBody::KinematicPositionBased),
            game.block([0.0, 29.5], [3.0, 0.5], ()),
        ];
        let mut riders = Vec::new();
        for (index, deck) in decks.into_iter().enumerate() {
            let top = 10.0 * index as f32;
            riders.push((game.person([-2.0, top], Character::default()), deck, -2.0));
            riders.push((game.person([0.0, top], game.controller(0.0)), deck, 0.0));
            let with_body = (game.controller(0.0), RigidBody::KinematicPositionBased);
            riders.push((game.person([2.0, top], with_body), deck, 2.0));
        }
        game.play(0.05, |_| {});

        let mut frames = 0.0_f32;
        game.play(1.0, |game| {
            for &(rider, deck, x) in &riders {
                let off = game.place(rider) - game.place(deck) - Vec3::new(x, 0.5 + STANDING, 0.0);
                assert!(
                    off.length() < MILLIMETRE,
                    "rider at {x} of {deck} is drawn off by {off}: {game:?}"
                );
            }
            // They sink and then stop dead.
            frames += 1.0;
            let way = 0.02 * frames.min(20.0);
            for (deck, y) in [(decks[2], 19.5), (decks[3], 29.5)] {
                *game.edit::<Transform>(deck) = game.at(way, y - way / 2.0);
            }
        });
        for (rider, deck, x) in riders {
            let off = game.physical_place(rider)
                - game.physical_place(deck)
                - Vec3::new(x, 0.5 + STANDING, 0.0);
            assert!(off.length() < MILLIMETRE, "rider at {x} of {deck} is off by {off}: {game:?}");
        }
    }
}

#[test]
fn a_rider_keeps_its_place_on_a_turning_platform() {
    // A 2D platform tilts, and there the foot keeps its place.
    let (spin, foot) = TURNTABLE.map_or((Vec3::Z * 0.2, 0.5), |axis| (axis * 2.0, 0.5));
    for mut game in Timing::all().flat_map(Game::each) {
        let turning = (RigidBody::KinematicVelocityBased, Velocity::angular(angular(spin)));
        let deck =
            game.block([0.0, -0.5], [3.0, 0.5], (turning, TransformInterpolation::default()));
        let rider =
            game.spawn((game.at(2.0, 0.12), Collider::ball(0.1 * game.unit), Character::default()));
        game.play(0.05, |_| {});
        game.play(0.04 / spin.z.max(0.08), |game| {
            let ball = game.get::<GlobalTransform>(rider).translation();
            let on_deck =
                game.get::<GlobalTransform>(deck).affine().inverse().transform_point3(ball);
            let off = game.metres(vect(on_deck)) - Vec3::new(2.0, foot + 0.12, 0.0);
            // The ball rolls round its foot by its radius times the tilt.
            let rolled = 0.1 * spin.z * game.world_time();
            assert!(
                off.with_x(0.0).length() < MILLIMETRE && off.x.abs() < rolled + MILLIMETRE,
                "{off}: {game:?}"
            );
        });
    }
}

#[test]
fn motion_is_even_between_steps() {
    let timings = [59, 75, 144]
        .into_iter()
        .flat_map(|fps| [Timing::interpolated(fps), Timing::fixed_update(fps)]);
    for timing in timings {
        for mut game in Game::each(timing) {
            game.floor(0.0);
            let runner = game.person([0.0, 0.0], game.runner(3.0));
            game.play(0.1, |_| {});
            let mut last = game.place(runner).x;
            game.play(0.5, |game| {
                let stride =
                    game.place(runner).x - std::mem::replace(&mut last, game.place(runner).x);
                assert!((stride * timing.fps as f32 - 3.0).abs() < 0.03, "{stride}: {game:?}");
            });
        }
    }
}

#[test]
fn without_interpolation_it_is_drawn_where_it_is() {
    for mut game in Game::each(Timing::interpolated(144)) {
        game.floor(0.0);
        let mut character = game.runner(3.0);
        character.interpolates = false;
        let runner = game.person([0.0, 0.0], character);
        game.play(0.2, |game| game.assert_at(runner, 3.0 * game.world_time(), STANDING));
    }
}

#[test]
fn fixed_systems_see_the_stepped_place() {
    for mut game in Game::each(Timing::fixed_update(144)) {
        game.floor(0.0);
        let runner = game.person([0.0, 0.0], game.runner(3.0));
        game.play(0.1, |_| {});
        game.app.add_systems(FixedPreUpdate, |runner: Single<(&Transform, &Character)>| {
            assert_eq!(vect(runner.0.translation), runner.1.report().translation);
        });
        game.play(0.1, |_| {});
        assert!(game.place(runner).x < game.physical_place(runner).x);
    }
}

#[test]
fn a_tap_of_jump_in_any_frame_jumps_once() {
    for timing in [Timing::interpolated(144), Timing::fixed_update(144)] {
        for mut game in
            (0..5).flat_map(|_| Game::each(timing)).enumerate().map(|(delay, mut game)| {
                game.floor(0.0);
                game.frames(delay as u32);
                game
            })
        {
            let player = game.person([0.0, 0.0], Locomotion::default());
            game.frames(20);
            game.edit::<Locomotion>(player).hold_jump(true);
            let mut jumps = game.listen::<Jumped>(1).len();
            game.edit::<Locomotion>(player).hold_jump(false);
            jumps += game.listen::<Jumped>(150).len();
            assert_eq!(jumps, 1, "{game:?}");
        }
    }
}

#[test]
fn a_release_and_a_press_between_two_ticks_are_a_new_press() {
    for mut game in Game::each_on_floor() {
        let player = game.person([0.0, 0.0], Locomotion::default());
        game.frames(2);
        game.edit::<Locomotion>(player).hold_jump(true);
        assert_eq!(game.listen::<Jumped>(90).len(), 1);
        game.edit::<Locomotion>(player).hold_jump(false);
        game.edit::<Locomotion>(player).hold_jump(true);
        assert_eq!(game.listen::<Jumped>(5).len(), 1);
    }
}

#[test]
fn a_held_jump_has_its_height_on_any_clock() {
    for mut game in Timing::all().flat_map(Game::each) {
        game.floor(0.0);
        let player = game.person([0.0, 0.0], Locomotion::default());
        game.play(0.05, |_| {});
        game.edit::<Locomotion>(player).hold_jump(true);
        let mut highest = 0.0_f32;
        game.play(0.6, |game| highest = highest.max(game.place(player).y - STANDING));
        assert!((highest - 1.2).abs() < 0.012, "{highest}: {game:?}");
    }
}

#[test]
fn a_pushed_crate_is_not_struck_when_a_frame_has_several_steps() {
    let substeps = Timing { mode: TimestepMode::Fixed { dt: TICK, substeps: 4 }, ..Timing::PLAIN };
    for mut game in [substeps, Timing::interpolated(20)].into_iter().flat_map(Game::each) {
        game.floor(0.0);
        let loose = (RigidBody::Dynamic, ColliderMassProperties::Mass(10.0), Velocity::zero());
        let cargo = game.block([1.0, 0.5], [0.5, 0.5], loose);
        game.person([0.0, 0.0], game.runner(4.0));
        game.play(1.5, |game| {
            let speed = game.metres(game.get::<Velocity>(cargo).linear).x;
            assert!(speed < 4.1, "{speed}: {game:?}");
        });
        assert!(game.place(cargo).x > 5.0, "{}: {game:?}", game.place(cargo));
    }
}

#[test]
fn nothing_moves_while_time_stands() {
    let stopped = [
        TimestepMode::Interpolated { dt: TICK, time_scale: 0.0, substeps: 1 },
        TimestepMode::Variable { max_dt: TICK, time_scale: 0.0, substeps: 1 },
        TimestepMode::Fixed { dt: 0.0, substeps: 1 },
        TimestepMode::Fixed { dt: TICK, substeps: 0 },
    ];
    let pauses = stopped.map(Some).into_iter().chain([None]);
    for (pause, timing) in pauses.flat_map(|pause| {
        [Timing::interpolated(75), Timing::fixed_update(75)].map(|timing| (pause, timing))
    }) {
        for mut game in Game::each(timing) {
            let faller = game.person([0.0, 0.0], game.runner(3.0));
            game.play(0.2, |_| {});
            match pause {
                Some(mode) => _ = game.app.insert_resource(mode),
                None => game.app.world_mut().resource_mut::<Time<Virtual>>().pause(),
            }
            game.frames(3);
            let (place, velocity) = (game.place(faller), game.get::<Character>(faller).velocity);
            for _ in 0..10 {
                game.frames(1);
                game.assert_at(faller, place.x, place.y);
            }
            assert_eq!(game.get::<Character>(faller).velocity, velocity);
        }
    }
}

#[test]
fn a_character_waits_for_a_step_that_the_game_switches_off() {
    #[derive(Resource)]
    struct Running(bool);
    for mut game in Game::each(Timing::fixed_update(144)) {
        game.app.insert_resource(Running(true));
        game.app.configure_sets(
            FixedUpdate,
            PhysicsSet::StepSimulation.run_if(|running: Res<Running>| running.0),
        );
        game.floor(0.0);
        let runner = game.person([0.0, 0.0], game.runner(3.0));
        game.play(0.2, |_| {});
        game.app.insert_resource(Running(false)).update();
        game.frames(20);
        game.assert_at(runner, 3.0 * game.world_time(), STANDING);
    }
}

#[test]
fn a_world_that_only_detects_collisions_carries_by_targets_alone() {
    for mut game in Game::each(Timing::PLAIN) {
        game.config().simulation_mode = SimulationMode::CollisionOnly;
        let stalled = (RigidBody::KinematicVelocityBased, Velocity::linear(game.vect(4.0, 0.0)));
        let stalled = game.block([0.0, -0.5], [9.0, 0.5], stalled);
        let sent = game.block([0.0, 9.5], [9.0, 0.5], RigidBody::KinematicPositionBased);
        let people = [0.0, 10.0].map(|top| {
            [
                game.person([-3.0, top], game.runner(1.0)),
                game.person([0.0, top], game.controller(1.0)),
            ]
        });
        for frame in 1..=60 {
            *game.edit::<Transform>(sent) = game.at(0.02 * (frame - 1) as f32, 9.5);
            game.frames(1);
        }
        for (pair, (carry, top)) in people.into_iter().zip([(0.0, 0.0), (1.18, 10.0)]) {
            game.assert_at(pair[0], carry - 2.0, top + STANDING);
            game.assert_at(pair[1], carry + 1.0, top + STANDING);
        }
        assert_eq!(game.get::<Velocity>(stalled).linear, game.vect(4.0, 0.0));
    }
}
