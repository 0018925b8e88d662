//! Platforms that `Update` moves by their `Transform`s.

use super::prelude::*;

#[derive(Component)]
struct Glides(Vect);

fn glide(time: Res<Time>, all: Query<(&mut Transform, &Glides)>) {
    for (mut transform, glides) in all {
        transform.translation += spatial(glides.0) * time.delta_secs();
    }
}

/// One deck above another, each 20 m higher: with a kinematic body, with a fixed one, and with none.
fn decks(game: &mut Game, x: f32, y: f32) -> [(Entity, f32); 3] {
    game.app.add_systems(Update, glide);
    [(Some(RigidBody::KinematicPositionBased), 0.0), (Some(RigidBody::Fixed), 20.0), (None, 40.0)]
        .map(|(body, top)| {
            let deck = game.block([0.0, top - 0.5], [9.0, 0.5], Glides(game.vect(x, y)));
            body.map(|body| game.entity(deck).insert(body).id());
            (deck, top)
        })
}

#[test]
fn a_jump_on_a_ferry_or_in_a_lift_is_as_high_as_ever_and_lands_on_its_spot() {
    for mut game in Game::usual() {
        let aboard = decks(&mut game, 3.0, 2.0)
            .map(|(deck, top)| (deck, game.person([0.0, top + 0.1], Locomotion::default())));
        game.wait(0.3);
        let on_deck =
            |game: &Game| aboard.map(|(deck, player)| game.place(player) - game.place(deck));
        let (start, mut highest) = (on_deck(&game), [f32::MIN; 3]);
        for (_, player) in aboard {
            let told = game.metres(game.report(player).platform_velocity);
            assert!(told.distance(Vec3::new(3.0, 2.0, 0.0)) < 0.01, "{told}: {game:?}");
            game.edit::<Locomotion>(player).hold_jump(true);
        }
        game.play(1.1, |game| {
            highest
                .iter_mut()
                .zip(on_deck(game))
                .for_each(|(highest, now)| *highest = highest.max(now.y));
        });
        for ((start, end), highest) in start.into_iter().zip(on_deck(&game)).zip(highest) {
            assert!(
                (highest - start.y - 1.2).abs() < 0.01 && end.distance(start) < 0.01,
                "{start}, {highest}, {end}: {game:?}"
            );
        }
        // The game's own sums were not disturbed.
        let time = game.app.world().resource::<Time<Virtual>>().elapsed_secs();
        assert!((game.place(aboard[0].0).x - 3.0 * time).abs() < MILLIMETRE, "{game:?}");
    }
}

#[test]
fn a_controller_is_carried_once_whether_or_not_its_game_does_that() {
    for (carries, mut game) in
        [0.0, 3.0].into_iter().flat_map(|speed| Game::usual().map(move |game| (speed, game)))
    {
        let aboard = decks(&mut game, 3.0, 0.0).map(|(deck, top)| {
            (
                deck,
                game.person(
                    [0.0, top],
                    (game.controller(carries), RigidBody::KinematicPositionBased),
                ),
            )
        });
        game.wait(0.2);
        let on_deck =
            |game: &Game| aboard.map(|(deck, rider)| game.place(rider).x - game.place(deck).x);
        let start = on_deck(&game);
        for (_, rider) in aboard {
            *game.edit::<Walks>(rider) = Walks(game.vect(carries - 1.0, -1.0));
        }
        game.wait(0.5);
        for (start, end) in start.into_iter().zip(on_deck(&game)) {
            assert!((end - start + 0.5).abs() < 0.05, "{carries}: from {start} to {end}: {game:?}");
        }
    }
}

#[test]
fn a_controller_in_a_fixed_schedule_is_eased_and_passes_one_ways() {
    for mut game in Game::each(Timing::fixed_update(144)) {
        game.block([0.0, 2.2], [9.0, 0.05], OneWay::default());
        let climber = game.person([0.0, 0.0], (game.controller(0.0).0, Walks(game.vect(0.0, 6.0))));
        game.wait(0.1);
        let mut last = game.place(climber).y;
        game.play(0.5, |game| {
            let now = game.place(climber).y;
            assert!((now - std::mem::replace(&mut last, now) - 6.0 / 144.0).abs() < MILLIMETRE);
        });
        *game.edit::<Walks>(climber) = Walks(game.vect(0.0, -6.0));
        game.wait(0.5);
        game.assert_at(climber, 0.0, 2.25 + STANDING);
    }
}
