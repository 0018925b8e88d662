//! Small writes to a `Transform`, mirrored sprites, props, and levels that load late.

use super::prelude::*;

#[test]
fn wind_adds_to_a_run_and_a_clamped_player_can_jump() {
    for mut game in Game::usual() {
        game.floor(0.0);
        let player = game.person([0.0, 0.0], Locomotion::default());
        let (wind, edge) = (spatial(game.vect(-1.0, 0.0)), 4.0 * game.unit);
        game.app.add_systems(
            Update,
            move |time: Res<Time>, mut player: Single<&mut Transform, With<Character>>| {
                player.translation += wind * time.delta_secs();
                player.translation.x = player.translation.x.clamp(-edge, edge);
            },
        );
        game.steer(player, 1.0, 0.0);
        game.wait(0.2);
        let start = game.place(player).x;
        game.wait(0.5);
        assert!((game.place(player).x - start - 2.0).abs() < 0.15, "{game:?}");
        game.wait(0.5);
        game.edit::<Locomotion>(player).hold_jump(true);
        let mut highest = 0.0_f32;
        game.play(0.6, |game| {
            highest = highest.max(game.place(player).y - STANDING);
            assert!((3.9..4.2).contains(&game.place(player).x), "{}: {game:?}", game.place(player));
        });
        assert!((highest - 1.2).abs() < 0.01, "{highest}: {game:?}");
    }
}

#[test]
fn rounding_to_pixels_costs_no_speed_and_no_floor() {
    for mut game in Game::usual().filter(|game| game.unit > 1.0) {
        game.floor(0.0);
        let player = game.person([0.0, 0.0], game.runner(5.0));
        let round = |mut player: Single<&mut Transform, With<Character>>| {
            player.translation = player.translation.round()
        };
        game.app.add_systems(
            PostUpdate,
            round.after(SlideSystems::Draw).before(TransformSystems::Propagate),
        );
        game.wait(0.1);
        game.play(0.5, |game| {
            assert!(game.get::<Character>(player).is_on_floor());
            assert!(
                (game.physical_place(player).x - 5.0 * game.world_time()).abs() < MILLIMETRE,
                "{game:?}"
            );
        });
    }
}

#[test]
fn a_nudge_stops_at_a_thin_wall_and_a_teleport_does_not() {
    for mut game in Game::each_on_floor() {
        game.block([0.43, 1.0], [0.005, 1.0], ());
        let player = game.person([0.0, 0.0], Character::default());
        game.frames(2);
        *game.edit::<Transform>(player) = game.at(0.87, STANDING);
        game.frames(2);
        game.assert_at(player, 0.005, STANDING);
        let beyond = game.vect(0.87, STANDING);
        game.edit::<Character>(player).teleport(beyond);
        game.frames(1);
        game.assert_at(player, 0.87, STANDING);
    }
}

#[test]
fn a_negative_scale_mirrors_any_shape() {
    for mut game in Game::each_on_floor() {
        let nose = (
            game.vect(0.6, 0.0),
            default(),
            slab(0.2 * game.unit, 0.1 * game.unit, 0.1 * game.unit),
        );
        let nosed = Collider::compound(vec![(Vect::ZERO, default(), game.figure(1.8)), nose]);
        game.block([-3.5, 1.0], [0.5, 1.0], ());
        for (shape, reach) in [(game.figure(1.8), 0.4), (game.slab(0.3, 0.9), 0.3), (nosed, 0.8)] {
            let player = game.spawn((game.at(0.0, STANDING), shape, game.runner(-6.0)));
            game.frames(2);
            game.edit::<Transform>(player).scale.x = -1.0;
            game.frames(40);
            game.assert_at(player, -2.98 + reach, STANDING);
            game.entity(player).despawn();
        }
    }
}

#[test]
fn a_small_sprite_gets_a_skin_that_fits_its_tunnel() {
    let mut app = App::new();
    app.add_plugins((bevy::time::TimePlugin, TransformPlugin, SlidePlugin));
    app.add_plugins(RapierPhysicsPlugin::<NoUserData>::default().with_length_unit(100.0)).update();
    let sprites = [7.0, 90.0]
        .map(|half| app.world_mut().spawn((slab(6.0, half, 6.0), Character::default())).id());
    app.update();
    let bodies = app.world().resource::<CharacterBodies>();
    assert_eq!(sprites.map(|sprite| bodies.get(sprite).unwrap().settings().skin), [0.75, 2.0]);
}

#[test]
fn what_it_carries_does_not_push_it() {
    for mut game in Game::each_on_floor() {
        let bearers = [
            game.person([0.0, 0.0], Character::default()),
            game.person([5.0, 0.0], game.controller(0.0)),
        ];
        for bearer in bearers {
            let hand = game.spawn((Transform::IDENTITY, ChildOf(bearer)));
            game.block([0.5, 0.0], [0.2, 0.2], (RigidBody::KinematicPositionBased, ChildOf(hand)));
        }
        game.frames(30);
        game.assert_at(bearers[0], 0.0, STANDING);
        game.assert_at(bearers[1], 5.0, STANDING);
    }
}

#[test]
fn a_level_that_loads_late_catches_the_player_and_a_pit_does_not() {
    for mut game in [Timing::PLAIN, Timing::fixed_update(144)].into_iter().flat_map(Game::each) {
        let [player, over_pit] = [0.0, 50.0].map(|x| game.person([x, 0.5], Locomotion::default()));
        game.wait(1.5);
        game.floor(0.0);
        game.wait(0.5);
        game.assert_at(player, 0.0, STANDING);
        assert!(game.place(over_pit).y < -17.0);
    }
}
