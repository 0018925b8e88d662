//! Hits, impacts, observers, and reports that must not go stale.

use super::prelude::*;

#[derive(Resource, Default)]
struct Observed(Vec<Hit>);

#[test]
fn a_stomp_reaches_both_characters_and_a_head_bump_is_never_lost() {
    for mut game in Game::usual() {
        game.floor(0.0);
        let (enemy, player) = (
            game.person([0.0, 0.0], Character::default()),
            game.person([0.0, 2.3], Locomotion::default()),
        );
        let block = game.block([0.0, 5.0], [1.0, 0.5], ());
        game.app.init_resource::<Observed>();
        game.wait(0.1);
        for character in [enemy, player] {
            game.entity(character)
                .observe(|hit: On<Hit>, mut all: ResMut<Observed>| all.0.push(*hit));
        }
        game.wait(0.4);
        let height = 2.0 * game.unit;
        game.edit::<Locomotion>(player).jump(height);
        game.wait(0.3);
        let hits = game
            .app
            .world()
            .resource::<Observed>()
            .0
            .iter()
            .map(|hit| (hit.character, hit.other, hit.side, hit.is_by_other));
        let expected = [
            (player, enemy, Side::Floor, false),
            (enemy, player, Side::Ceiling, true),
            (player, block, Side::Ceiling, false),
        ];
        assert_eq!(hits.collect::<Vec<_>>(), expected, "{game:?}");
    }
}

#[test]
fn a_car_is_told_of_once() {
    for mut game in Game::each(Timing::interpolated(30)) {
        game.floor(0.0);
        let player = game.person([0.0, 0.0], Character::default());
        let car = game.block(
            [-4.0, 1.0],
            [1.0, 0.8],
            (RigidBody::Dynamic, GravityScale(0.0), Velocity::linear(game.vect(9.0, 0.0))),
        );
        let impacts = game.listen::<Impact>(20);
        assert_eq!(
            impacts.iter().map(|impact| (impact.character, impact.by)).collect::<Vec<_>>(),
            [(player, car)]
        );
        assert!((impacts[0].speed / game.unit - 9.0).abs() < 0.01);
    }
}

#[test]
fn a_character_that_dies_leaves_its_sensors_and_its_floor() {
    type Death = fn(&mut Game, Entity);
    let deaths: [Death; 4] = [
        |game, who| game.entity(who).despawn(),
        |game, who| _ = game.entity(who).remove::<Character>(),
        |game, who| _ = game.entity(who).insert(ColliderDisabled),
        |game, who| _ = game.entity(who).insert(RigidBody::Dynamic),
    ];
    for die in deaths {
        for mut game in Game::each_on_floor() {
            let (plate, player) = (
                game.block([0.0, 0.1], [1.0, 0.1], Sensor),
                game.person([0.0, 0.0], Character::default()),
            );
            game.frames(3);
            die(&mut game, player);
            let left = game.listen::<LeftSensor>(3);
            assert_eq!(
                left.iter().map(|left| (left.character, left.sensor)).collect::<Vec<_>>(),
                [(player, plate)]
            );
            let character = game.app.world().get::<Character>(player);
            assert!(
                character
                    .is_none_or(|dead| !dead.is_on_floor() && dead.report().sensors.is_empty())
            );
        }
    }
}

#[test]
fn an_idle_character_is_not_changed() {
    for mut game in Game::usual() {
        game.floor(0.0);
        let player = game.person([0.0, 0.0], Locomotion::default());
        let changes = |game: &mut Game| {
            let player = game.entity(player);
            (
                player.get_ref::<Character>().unwrap().last_changed(),
                player.get_ref::<Locomotion>().unwrap().last_changed(),
            )
        };
        game.steer(player, 1.0, 0.0);
        game.wait(0.1);
        let running = changes(&mut game);
        game.steer(player, 0.0, 0.0);
        game.wait(0.2);
        let idle = changes(&mut game);
        game.wait(0.2);
        assert!(idle.0 != running.0 && changes(&mut game) == idle, "{game:?}");
    }
}
