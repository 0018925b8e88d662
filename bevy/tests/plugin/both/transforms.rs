//! Turns, teleports, parents, child colliders and contexts.

use super::prelude::*;

fn between_steps() -> impl Iterator<Item = Game> {
    [Timing::PLAIN, Timing::interpolated(144), Timing::fixed_update(144)]
        .into_iter()
        .flat_map(Game::each)
}

#[test]
fn a_turn_is_never_lost_and_is_no_teleport() {
    for mut game in between_steps() {
        game.floor(0.0);
        let ball =
            game.spawn((game.at(0.0, 0.52), Collider::ball(0.5 * game.unit), game.runner(3.0)));
        game.spawn((Transform::IDENTITY, ChildOf(ball)));
        game.play(0.1, |_| {});
        for _ in 0..50 {
            game.edit::<Transform>(ball).rotate_z(0.02);
            assert_eq!(game.listen::<Landed>(1), []);
            assert_eq!(game.report(ball).time_since_floor, Some(0.0));
        }
        game.frames(3);
        let turn = Quat::from_rotation_z(1.0);
        assert!(game.get::<Transform>(ball).rotation.abs_diff_eq(turn, 1e-5), "{game:?}");
        let (link, handle) =
            (game.get::<RapierContextEntityLink>(ball), game.get::<RapierRigidBodyHandle>(ball));
        let stepped = *game.get::<RapierRigidBodySet>(link.0).bodies[handle.0].rotation();
        assert!(spatial(stepped * Vect::X).distance(turn * Vec3::X) < 1e-5, "{game:?}");
        assert!((game.physical_place(ball).x - 3.0 * game.world_time()).abs() < MILLIMETRE);
    }
}

#[test]
fn a_changed_translation_is_a_teleport_in_any_frame() {
    for (delay, mut game) in (0..3).flat_map(|delay| between_steps().map(move |game| (delay, game)))
    {
        game.floor(0.0);
        game.block([5.0, 1.0], [0.5, 1.0], ());
        game.block([3.0, 1.0], [0.5, 1.0], Sensor);
        let people = [
            game.person([0.0, 0.0], Character::default()),
            game.person([-2.0, 0.0], game.controller(0.0)),
        ];
        game.frames(10 + delay);
        for (person, x) in people.into_iter().zip([10.0, 12.0]) {
            *game.edit::<Transform>(person) = game.at(x, STANDING);
        }
        for _ in 0..6 {
            assert_eq!(game.listen::<EnteredSensor>(1), []);
            game.assert_at(people[0], 10.0, STANDING);
            game.assert_at(people[1], 12.0, STANDING);
        }
    }
}

#[test]
fn the_scale_and_a_sprites_depth_and_flip_are_kept() {
    for mut game in between_steps() {
        game.floor(0.0);
        let flipped = Transform {
            scale: Vec3::splat(2.0),
            rotation: Quat::from_rotation_y(3.0),
            ..game.at(0.0, 1.02)
        };
        let ball = game.spawn((flipped, Collider::ball(0.5 * game.unit), game.runner(3.0)));
        game.edit::<Transform>(ball).translation.z = 0.25;
        game.play(0.2, |_| {});
        let now = *game.get::<Transform>(ball);
        assert_eq!(
            (now.scale, now.rotation, now.translation.z),
            (flipped.scale, flipped.rotation, 0.25)
        );
        assert!((game.place(ball).y - 1.02).abs() < MILLIMETRE && game.place(ball).x > 0.5);
    }
}

#[test]
fn a_turned_and_scaled_parent_does_not_bend_the_way() {
    for mut game in between_steps() {
        game.floor(0.0);
        let frame = Transform {
            rotation: Quat::from_rotation_z(0.7),
            scale: Vec3::splat(2.0),
            ..game.at(5.0, 3.0)
        };
        let parent = game.spawn(frame);
        let ball = |game: &Game, x| {
            let within =
                frame.compute_affine().inverse().transform_point3(game.at(x, 0.52).translation);
            (Transform::from_translation(within), Collider::ball(0.25 * game.unit), ChildOf(parent))
        };
        let balls = [
            game.spawn((ball(&game, 0.0), game.runner(3.0))),
            game.spawn((ball(&game, -5.0), game.controller(3.0))),
        ];
        game.play(1.0, |_| {});
        for (ball, x) in balls.into_iter().zip([0.0, -5.0]) {
            let off = game.place(ball) - Vec3::new(x + 3.0 * game.world_time(), 0.52, 0.0);
            assert!(
                off.y.abs() < MILLIMETRE && off.x.abs() < 3.0 * TICK + MILLIMETRE,
                "{off}: {game:?}"
            );
        }
    }
}

#[test]
fn the_child_of_a_ship_is_carried_once_and_lands_where_it_jumped() {
    for mut game in between_steps() {
        let going = (RigidBody::KinematicVelocityBased, Velocity::linear(game.vect(20.0, 0.0)));
        let ship = game.block([0.0, 0.0], [3.0, 0.5], going);
        let sailor = game.person([1.0, 0.5], (Locomotion::default(), ChildOf(ship)));
        game.play(0.2, |_| {});
        game.edit::<Locomotion>(sailor).hold_jump(true);
        game.play(0.5, |_| {});
        assert!(game.place(sailor).y > 2.5);
        game.play(0.7, |_| {});
        game.assert_at(sailor, game.place(ship).x + 1.0, 0.5 + STANDING);
    }
}

#[test]
fn a_root_that_is_moved_takes_its_level_and_its_character_along() {
    for mut game in between_steps() {
        let root = game.spawn(Transform::IDENTITY);
        game.block([0.0, -0.5], [3.0, 0.5], ChildOf(root));
        let people = [
            game.person([1.0, 0.0], (Character::default(), ChildOf(root))),
            game.person([-1.0, 0.0], (game.controller(0.0), ChildOf(root))),
        ];
        game.frames(10);
        let creeping = (1..20).map(|frame| 0.01 * frame as f32);
        for way in creeping.chain([100.0; 9]) {
            *game.edit::<Transform>(root) = game.at(way, way);
            assert_eq!(game.listen::<LeftFloor>(1), []);
            game.assert_at(people[0], way + 1.0, way + STANDING);
            game.assert_at(people[1], way - 1.0, way + STANDING);
        }
    }
}

#[test]
fn reparenting_in_place_keeps_the_jump() {
    for mut game in Game::each_on_floor() {
        let (parent, player) =
            (game.spawn(game.at(7.0, 2.0)), game.person([0.0, 0.0], Locomotion::default()));
        game.frames(5);
        game.edit::<Locomotion>(player).hold_jump(true);
        game.frames(5);
        game.entity(player).set_parent_in_place(parent);
        game.frames(1);
        assert!((game.report(player).time_since_floor.unwrap() - 6.0 * TICK).abs() < 1e-5);
        game.frames(70);
        game.assert_at(player, 0.0, STANDING);
    }
}

#[test]
fn child_colliders_are_swept_together() {
    for mut game in Game::each_on_floor() {
        let wall = game.block([3.5, 2.0], [0.5, 0.5], ());
        let robot = game.spawn((game.at(0.0, 0.3), game.runner(3.0)));
        game.block([0.0, 0.5], [0.3, 0.5], ChildOf(robot));
        game.block([0.5, 2.0], [0.5, 0.1], ChildOf(robot));
        game.block([2.0, 0.5], [0.5, 0.1], (Sensor, ChildOf(robot)));
        game.frames(60);
        game.assert_at(robot, 3.0 - 1.02, 0.02);
        assert_eq!(game.report(robot).wall.unwrap().entity, wall);
    }
}

#[test]
fn each_context_has_its_own_level_and_gravity() {
    for mut game in Game::each_on_floor() {
        let mut simulation = RapierContextSimulation::default();
        simulation.integration_parameters.length_unit = game.unit;
        let upside_down = RapierConfiguration {
            gravity: game.vect(0.0, 9.81),
            ..RapierConfiguration::new(game.unit)
        };
        let other = RapierContextEntityLink(game.spawn((simulation, upside_down)));
        let ceiling = game.block([0.0, 3.5], [9.0, 0.5], other);
        let (stayer, leaver) = (
            game.person([0.0, 0.0], Character::default()),
            game.person([2.0, 0.0], Character::default()),
        );
        let (mut controller, _) = game.controller(0.0);
        controller.snap_to_ground = None;
        let climber = game.person([-2.0, 0.0], (controller, Walks(game.vect(0.0, 2.0)), other));
        game.frames(10);
        game.entity(leaver).insert(other);
        game.frames(60);
        game.assert_at(stayer, 0.0, STANDING);
        game.assert_at(leaver, 2.0, 3.0 - STANDING);
        game.assert_at(climber, -2.0, 3.0 - STANDING);
        assert_eq!(game.report(leaver).ceiling.unwrap().entity, ceiling);
    }
}

#[test]
fn a_still_character_changes_no_transform() {
    for mut game in between_steps() {
        game.floor(0.0);
        let person = game.person([0.3, 0.0], Character::default());
        game.frames(20);
        let before = game.entity(person).get_ref::<Transform>().unwrap().last_changed();
        game.frames(20);
        assert_eq!(
            game.entity(person).get_ref::<Transform>().unwrap().last_changed(),
            before,
            "{game:?}"
        );
    }
}

#[test]
fn the_stair_offset_hides_a_step_and_fades() {
    for mut game in between_steps() {
        game.floor(0.0);
        game.block([11.0, 0.125], [10.0, 0.125], ());
        let character = game.runner(2.0).step_height(0.3 * game.unit);
        let walker = game.spawn((game.at(0.0, STANDING), game.slab(0.3, 0.9), character));
        let (mut last, mut sharpest) = (STANDING, 0.0_f32);
        game.play(1.3, |game| {
            let eye = game.place(walker).y + game.metres(**game.get::<StairOffset>(walker)).y;
            assert!(eye > last - 1e-5, "{game:?}");
            sharpest = sharpest.max(eye - std::mem::replace(&mut last, eye));
        });
        assert!(sharpest < 0.25 / 4.0, "{sharpest}: {game:?}");
        assert!((last - STANDING - 0.25).abs() < MILLIMETRE);
        assert_eq!(*game.get::<StairOffset>(walker), StairOffset::default());
    }
}
