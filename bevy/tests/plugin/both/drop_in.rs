//! Programs that were written for bevy_rapier's controller.

use super::prelude::*;

type Output = KinematicCharacterControllerOutput;

/// The usual program: gravity of its own, and a jump when the output says that it is grounded.
fn play(
    time: Res<Time>,
    config: Single<&RapierConfiguration>,
    mut player: Single<(&mut KinematicCharacterController, Option<&Output>)>,
    mut rise: Local<f32>,
) {
    let (metre, dt) = (config.gravity.y / -9.81, time.delta_secs());
    if player.1.is_some_and(|output| output.grounded) && *rise <= 0.0 {
        *rise = if time.elapsed_secs() < 0.5 { 4.0 * metre } else { 0.0 };
    }
    *rise += config.gravity.y * dt;
    player.0.translation = Some((Vect::X * 3.0 * metre + Vect::Y * *rise) * dt);
}

#[test]
fn a_program_plays_the_same_with_only_the_plugin_added() {
    for body in
        [None, Some(RigidBody::KinematicPositionBased), Some(RigidBody::KinematicVelocityBased)]
    {
        let bare =
            Game::each_with::<NoUserData>(Timing::PLAIN, |app, physics: RapierPhysicsPlugin| {
                _ = app.add_plugins(physics)
            });
        for pair in bare.zip(Game::each(Timing::PLAIN)) {
            let [theirs, ours] = <[Game; 2]>::from(pair).map(|mut game| {
                game.floor(0.0);
                let walls = [4.5, -4.5].map(|x| game.block([x, 2.0], [0.5, 2.0], ()));
                let player = game.person([0.0, 0.0], game.controller(0.0).0);
                body.map(|body| game.entity(player).insert(body).id());
                game.frames(2);
                game.app.add_systems(Update, play);
                let path: Vec<_> =
                    (0..100).map(|_| (game.frames(1), game.place(player)).1).collect();
                let output = game.get::<Output>(player);
                assert!(
                    output.grounded
                        && output.collisions.iter().any(|hit| walls.contains(&hit.entity))
                );
                assert!((output.desired_translation.x / game.unit - 3.0 * TICK).abs() < 1e-6);
                assert!(output.effective_translation.length() / game.unit < MILLIMETRE);
                assert_eq!(game.get::<KinematicCharacterController>(player).translation, None);
                path
            });
            assert!(ours.iter().any(|place| place.y > 1.6));
            // Theirs loses a stride now and then, and is grounded a little sooner.
            assert!(
                theirs.iter().zip(&ours).all(|(theirs, ours)| (theirs.y - ours.y).abs() < 0.07)
            );
            assert!(
                theirs[99].distance(ours[99]) < 0.01 && (ours[59].x.abs() - 3.0).abs() < MILLIMETRE
            );
        }
    }
}

/// Only our controller is not grounded on a slope that is too steep to climb.
fn is_upgraded(game: &mut Game, more: impl Bundle) -> bool {
    let ramp = game.block([0.0, 0.0], [30.0, 0.1], ());
    game.edit::<Transform>(ramp).rotate_z(1.0);
    let climber = game.person([0.0, 0.5], more);
    let (mut has_met, mut has_stood) = (false, false);
    game.play(0.7, |game| {
        let Some(output) = game.app.world().get::<Output>(climber) else { return };
        has_met |= !output.collisions.is_empty();
        has_stood |= output.grounded;
    });
    assert!(has_met);
    !has_stood
}

#[test]
fn the_marker_leaves_a_controller_to_bevy_rapier() {
    for (mut ours, mut theirs) in Game::each(Timing::PLAIN).zip(Game::each(Timing::PLAIN)) {
        let (plain, marked) =
            (ours.controller(0.0), (theirs.controller(0.0), KeepRapierController));
        assert!(is_upgraded(&mut ours, plain) && !is_upgraded(&mut theirs, marked));
    }
}

#[test]
fn an_order_from_right_before_bevy_rapiers_controller_is_ours_too() {
    use bevy_rapier::plugin::systems::update_character_controls;
    for mut game in Game::each(Timing::PLAIN) {
        let down = game.vect(0.0, -TICK);
        let order =
            move |mut one: Single<&mut KinematicCharacterController>| one.translation = Some(down);
        game.app.add_systems(
            PostUpdate,
            order.in_set(PhysicsSet::SyncBackend).before(update_character_controls),
        );
        let (controller, _) = game.controller(0.0);
        assert!(is_upgraded(&mut game, controller));
    }
}

#[test]
fn every_filter_holds() {
    for mut game in Game::each_on_floor() {
        let wall = |game: &mut Game, x| game.block([x, 1.0], [0.1, 1.0], ());
        let [excluded, filtered, ignored, grouped, flagged, last] =
            [1.0, 2.0, 3.0, 4.0, 5.0, 8.1].map(|x| wall(&mut game, x));
        game.entity(ignored).insert(ControllerIgnored);
        game.entity(grouped).insert(CollisionGroups::new(Group::GROUP_2, Group::ALL));
        game.entity(flagged).insert(RigidBody::KinematicPositionBased);
        let [body, ignored_body] =
            [6.0, 7.0].map(|x| game.spawn((game.at(x, 0.0), RigidBody::Fixed)));
        game.entity(ignored_body).insert(ControllerIgnored);
        for parent in [body, ignored_body] {
            game.block([0.0, 1.0], [0.1, 1.0], ChildOf(parent));
        }
        let (mut controller, walks) = game.controller(10.0);
        controller.exclude_colliders.insert(excluded);
        controller.exclude_rigid_bodies.insert(body);
        controller.filter_predicate =
            Some(ControllerFilterPredicate::new(move |entity, _| entity != filtered));
        controller.filter_groups = Some(CollisionGroups::new(Group::GROUP_1, !Group::GROUP_2));
        controller.filter_flags |= QueryFilterFlags::EXCLUDE_KINEMATIC;
        let ghost = game.person([0.0, 0.0], (controller, walks));
        game.frames(60);
        game.assert_at(ghost, 8.0 - 0.42, STANDING);
        let hit =
            game.get::<Output>(ghost).collisions.iter().find(|hit| hit.entity == last).unwrap();
        assert!(
            game.metres(hit.hit.details.unwrap().normal1).normalize().distance(-Vec3::X) < 1e-5
        );
    }
}

#[test]
fn a_custom_shape_needs_no_collider_and_a_child_moves_its_body() {
    for mut game in Game::each_on_floor() {
        let (mut controller, walks) = game.controller(3.0);
        controller.custom_shape =
            Some((Collider::ball(0.5 * game.unit), game.vect(0.0, 2.0), default()));
        let shapeless = game.spawn((game.at(0.0, 0.0), controller, walks));
        let body = game.spawn((game.at(-9.0, 0.5), RigidBody::KinematicPositionBased));
        game.spawn((game.at(0.0, 1.0), game.figure(1.8), game.controller(3.0), ChildOf(body)));
        game.block([3.5, 1.0], [0.5, 1.0], ());
        game.block([-6.5, 1.0], [0.5, 1.0], ());
        game.frames(120);
        game.assert_at(shapeless, 3.0 - 0.52, 0.52 - 2.0);
        game.assert_at(body, -7.0 - 0.42, STANDING - 1.0);
    }
}

#[test]
fn it_pushes_with_its_mass_unless_told_not_to() {
    for timing in [Timing::PLAIN, Timing::interpolated(144)] {
        for (pushes, mut game) in [true, false]
            .into_iter()
            .flat_map(|pushes| Game::each(timing).map(move |game| (pushes, game)))
        {
            game.floor(0.0);
            let cargo = game.block(
                [1.0, 0.5],
                [0.5, 0.5],
                (
                    RigidBody::Dynamic,
                    ColliderMassProperties::Mass(10.0),
                    LockedAxes::ROTATION_LOCKED,
                ),
            );
            let (mut controller, walks) = game.controller(2.0);
            controller.custom_mass = Some(80.0);
            controller.apply_impulse_to_dynamic_bodies = pushes;
            game.person([0.0, 0.0], (controller, walks, RigidBody::KinematicPositionBased));
            game.play(1.0, |_| {});
            let way = game.place(cargo).x - 1.0;
            // The controller stands in each tick in which it pushes, and so makes about half its way.
            assert!(
                if pushes { (0.9..2.0).contains(&way) } else { way.abs() < 0.01 },
                "{way}: {game:?}"
            );
        }
    }
}

#[test]
fn an_order_waits_for_a_collider() {
    for mut game in Game::each(Timing::PLAIN) {
        let controller =
            KinematicCharacterController { translation: Some(game.vect(1.0, 0.0)), ..default() };
        let late = game.spawn((game.at(0.0, 0.0), controller));
        game.frames(3);
        let figure = game.figure(1.8);
        game.entity(late).insert(figure);
        game.frames(3);
        game.assert_at(late, 1.0, 0.0);
    }
}

#[test]
fn a_rider_with_no_order_is_carried() {
    for mut game in Game::each(Timing::PLAIN) {
        let going = (RigidBody::KinematicVelocityBased, Velocity::linear(game.vect(2.0, 1.0)));
        game.block([0.0, -0.5], [3.0, 0.5], going);
        let rider = game.person([0.0, 0.0], game.controller(0.0));
        game.frames(10);
        game.entity(rider).remove::<Walks>();
        game.frames(50);
        game.assert_at(rider, 2.0, 1.0 + STANDING);
    }
}
