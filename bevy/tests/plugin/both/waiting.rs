//! Characters that cannot move, bad input, and what is left behind.

use super::prelude::*;
use crate::logbook;
use bevy_rapier_slide::rapier_slide::Error;

#[test]
fn it_waits_for_its_collider_in_silence() {
    logbook::take();
    for mut game in Game::each_on_floor() {
        let runner = game.spawn((game.at(0.0, STANDING), game.runner(3.0)));
        game.frames(30);
        game.assert_at(runner, 0.0, STANDING);
        assert_eq!(game.get::<Character>(runner).error(), Some(Error::NoCollider));
        let figure = game.figure(1.8);
        game.entity(runner).insert(figure);
        game.frames(20);
        game.assert_at(runner, 1.0, STANDING);
        assert_eq!(game.get::<Character>(runner).error(), None);
        game.entity(runner).remove::<Collider>();
        game.frames(20);
        game.assert_at(runner, 1.0, STANDING);
    }
    assert_eq!(logbook::take(), [""; 0]);
}

#[test]
fn it_waits_while_it_is_disabled() {
    fn disable_for_a_while<Mark: Component + Default>() {
        for mut game in Game::each_on_floor() {
            let runner = game.person([0.0, 0.0], game.runner(3.0));
            game.frames(20);
            game.entity(runner).insert(Mark::default());
            game.frames(20);
            game.assert_at(runner, 1.0, STANDING);
            game.entity(runner).remove::<Mark>();
            assert_eq!(game.listen::<Landed>(20), []);
            assert!((game.place(runner).x - 2.0).abs() < 3.0 * TICK + MILLIMETRE);
        }
    }
    disable_for_a_while::<ColliderDisabled>();
    disable_for_a_while::<RigidBodyDisabled>();
    disable_for_a_while::<Sensor>();
}

#[test]
fn it_is_a_ragdoll_while_its_body_is_dynamic() {
    for mut game in Game::each_on_floor() {
        let ball = game.spawn((
            game.at(0.0, 3.0),
            Collider::ball(0.5 * game.unit),
            Character::default(),
            GravityScale(0.0),
        ));
        game.frames(5);
        let speed = Velocity::linear(game.vect(2.0, 0.0));
        game.entity(ball).insert((RigidBody::Dynamic, speed));
        game.frames(30);
        game.assert_at(ball, 1.0, 3.0);
        assert_eq!(game.get::<Character>(ball).error(), Some(Error::NotKinematic));
        game.entity(ball).insert((RigidBody::KinematicPositionBased, GravityScale(1.0)));
        game.frames(60);
        game.assert_at(ball, 1.0, 0.52);
    }
}

#[test]
fn each_fault_is_logged_once_with_its_entity_and_cause() {
    type Fault = fn(&mut Game, Entity, f32);
    let faults: [(&str, Fault); 9] = [
        ("`skin`", |game, who, frame| game.edit::<Character>(who).settings.skin = Some(-frame)),
        ("`velocity`", |game, who, _| game.edit::<Character>(who).velocity = Vect::NAN),
        ("`wish`", |game, who, _| game.edit::<Locomotion>(who).wish = Vect::NAN),
        ("`translation`", |game, who, _| game.edit::<Transform>(who).translation.x = f32::NAN),
        ("`gravity`", |game, who, _| _ = game.entity(who).insert(GravityScale(f32::INFINITY))),
        ("cannot be swept", |game, who, _| {
            game.edit::<Character>(who).request_shape(hollow_shape())
        }),
        ("its own", |game, who, _| game.edit::<Character>(who).attached_to = Some(who)),
        ("`one-way side`", |game, who, _| _ = game.entity(who).insert(OneWay::World(Vect::ZERO))),
        ("`conveyor velocity`", |game, who, _| _ = game.entity(who).insert(Conveyor(Vect::NAN))),
    ];
    for (cause, fault) in faults {
        for mut game in Game::each_on_floor() {
            logbook::take();
            let player = game.person([1.0, 0.0], Locomotion::default());
            game.frames(3);
            for frame in 1..20 {
                fault(&mut game, player, frame as f32);
                game.frames(1);
                game.assert_at(player, 1.0, STANDING);
            }
            let lines = logbook::take();
            assert!(
                lines.len() == 1
                    && lines[0].contains(cause)
                    && lines[0].contains(&player.to_string()),
                "{lines:?}"
            );
        }
    }
}

#[test]
fn bad_settings_keep_the_last_good_ones_or_else_make_it_wait() {
    for mut game in Game::each_on_floor() {
        let (old, new) = (
            game.person([0.0, 0.0], game.runner(3.0)),
            game.person([9.0, 0.0], game.runner(3.0).mass(-1.0)),
        );
        game.frames(10);
        game.edit::<Character>(old).settings.floor_max_angle = 45.0;
        game.frames(10);
        game.assert_at(old, 1.0, STANDING);
        game.assert_at(new, 9.0, STANDING);
        assert!(matches!(game.get::<Character>(old).error(), Some(Error::AngleOutOfRange { .. })));
        game.edit::<Character>(new).settings.mass = 1.0;
        game.frames(20);
        game.assert_at(new, 10.0, STANDING);
    }
}

#[test]
fn a_controller_with_bad_input_stays_and_is_logged_once() {
    for mut game in Game::each_on_floor() {
        logbook::take();
        let lost = game.person([1.0, 0.0], (game.controller(0.0).0, Walks(Vect::NAN)));
        game.frames(10);
        game.assert_at(lost, 1.0, STANDING);
        assert_eq!(
            logbook::take(),
            [format!("entity {lost}: the controller's `translation` is NaN or infinite")]
        );
    }
}

#[test]
fn a_masked_character_leaves_no_collider_behind() {
    let count = |game: &Game| game.get::<RapierContextColliders>(game.context()).colliders.len();
    for mut game in [Timing::PLAIN, Timing::fixed_update(144)].into_iter().flat_map(Game::each) {
        game.floor(0.0);
        let [gone, retired] = [0.0, 3.0]
            .map(|x| game.person([x, 0.0], Character::default().collide_mask(Group::GROUP_1)));
        game.frames(9);
        assert_eq!(count(&game), 3);
        game.entity(gone).despawn();
        game.entity(retired).remove::<Character>();
        game.frames(1);
        assert_eq!(count(&game), 2);

        // The plain body stops a ball again.
        let ball = game.spawn((
            game.at(3.0, 2.2),
            RigidBody::Dynamic,
            game.slab(0.3, 0.1),
            LockedAxes::ROTATION_LOCKED,
        ));
        game.play(0.5, |_| {});
        assert!(game.place(ball).y > 1.8);
    }
}

#[test]
fn a_collider_that_belongs_to_no_entity_is_still_a_floor() {
    for mut game in Game::each(Timing::interpolated(75)) {
        let ground = bevy_rapier::rapier::prelude::ColliderBuilder::new(game.slab(9.0, 0.5).raw);
        let context = game.context();
        game.edit::<RapierContextColliders>(context).colliders.insert(ground);
        let people = [
            game.person([0.0, 0.5], Character::default()),
            game.person([2.0, 0.5], game.controller(0.0)),
        ];
        game.frames(10);
        game.assert_at(people[1], 2.0, 0.5 + STANDING);
        assert_eq!(game.report(people[0]).floor.unwrap().entity, Entity::PLACEHOLDER);
    }
}

#[test]
fn an_app_with_no_physics_is_told_so() {
    logbook::take();
    App::new().add_plugins(SlidePlugin).update();
    assert!(logbook::take()[0].contains("add the `RapierPhysicsPlugin`"));
}
