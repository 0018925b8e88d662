//! The moves of `Locomotion`, launches and queries.

use super::prelude::*;

#[test]
fn a_launch_and_an_impulse_follow_their_arc() {
    for mut game in Game::usual() {
        game.floor(0.0);
        let people = [0.0, -10.0].map(|x| {
            game.person([x, 0.0], (Locomotion::default(), Character::default().mass(80.0)))
        });
        game.wait(0.05);
        let velocity = game.vect(4.0, 4.905);
        game.edit::<Character>(people[0]).launch(velocity);
        game.entity(people[1]).insert(ExternalImpulse { impulse: velocity * 80.0, ..default() });
        game.wait(1.3);
        // 4 m in a second, and a skid of 0.16 m.
        for (person, x) in people.into_iter().zip([4.16, -5.84]) {
            assert!((game.place(person).x - x).abs() < 0.07, "{}: {game:?}", game.place(person));
        }
    }
}

#[test]
fn it_dashes_into_water_and_climbs_out_by_a_ladder() {
    for mut game in Game::each(Timing::fixed_update(144)) {
        game.block([-4.0, -0.5], [5.0, 0.5], Grip(0.5));
        game.block([15.0, -2.0], [10.0, 3.0], ());
        let pool = game.block([3.0, -3.0], [2.0, 2.5], Water);
        game.block([4.95, -1.0], [0.05, 2.0], (Sensor, Ladder { facing: game.vect(-1.0, 0.0) }));
        let player = game.person([-1.0, 0.0], Locomotion::default());
        game.steer(player, 1.0, 0.0);
        game.wait(0.1);
        assert!(game.metres(game.get::<Character>(player).velocity).x < 3.0);
        game.edit::<Locomotion>(player).dash(Vect::ZERO);
        game.steer(player, 0.0, 0.0);
        let mut seen = Vec::new();
        game.play(3.0, |game| seen.push(game.report(player).activity));
        let ask = |In(player), ask: CharacterQueries| ask.submersion(player).unwrap().unwrap();
        let wet: Submersion = game.app.world_mut().run_system_cached_with(ask, player).unwrap();
        assert!(wet.entity == pool && (wet.fraction - 0.7).abs() < 0.01, "{wet:?}");
        game.steer(player, 1.0, 0.0);
        game.play(2.5, |game| seen.push(game.report(player).activity));
        seen.dedup();
        use Activity::*;
        assert!(
            seen.contains(&Dashing) && seen.contains(&Swimming) && seen.contains(&Climbing),
            "{seen:?}"
        );
        assert!(
            game.report(player).activity == Running
                && (game.place(player).y - 1.0 - STANDING).abs() < MILLIMETRE
        );
    }
}

#[test]
fn a_rig_crouches_through_a_tunnel_with_its_origin_on_the_floor() {
    for mut game in Game::each_on_floor() {
        game.block([2.0, 1.5], [1.0, 0.3], ());
        let stances = Stances { standing: game.figure(1.8), crouching: game.figure(1.0) };
        let player = game.spawn((game.at(0.0, 0.02), Locomotion::default(), stances));
        let figure = game.spawn((game.at(0.0, 0.9), game.figure(1.8), ChildOf(player)));
        game.steer(player, 1.0, 0.0);
        for (is_held, frames, middle) in
            [(true, 40, 0.52), (false, 20, 0.52), (false, 40, STANDING)]
        {
            game.edit::<Locomotion>(player).hold_crouch(is_held);
            game.frames(frames);
            let x = game.place(player).x;
            game.assert_at(player, x, 0.02);
            game.assert_at(figure, x, middle);
            assert_eq!(game.report(player).is_crouching, middle < STANDING);
        }
    }
}

#[test]
fn a_system_asks_about_a_character_by_its_entity() {
    #[derive(Resource)]
    struct Scene([Entity; 3], [Vect; 2]);

    fn ask(ask: CharacterQueries, scene: Res<Scene>) {
        let Scene([player, floor, wall], [ahead, up]) = *scene;
        let middle = up * STANDING;
        assert_eq!(
            [middle, middle + ahead].map(|place| ask.fits_at(player, place, None)),
            [Ok(true), Ok(false)]
        );
        assert_eq!(ask.test_move(player, middle, ahead).unwrap().unwrap().entity, wall);
        assert_eq!(ask.find_ledge(player, ahead, 2.0 * up.y).unwrap().unwrap().entity, wall);
        let touches = ask.touching(player).unwrap();
        assert!(touches.len() == 1 && (touches[0].entity, touches[0].side) == (floor, Side::Floor));
        assert!(ask.feet(player).unwrap().length() < 1.0e-4 && ask.feet(wall).is_err());
    }
    for mut game in Game::each(Timing::PLAIN) {
        let entities = [
            game.person([0.0, 0.0], Character::default()),
            game.floor(0.0),
            game.block([2.0, 0.75], [1.0, 0.75], ()),
        ];
        game.app.insert_resource(Scene(entities, [game.vect(1.0, 0.0), game.vect(0.0, 1.0)]));
        game.frames(2);
        game.app.world_mut().run_system_cached(ask).unwrap();
    }
}

#[test]
fn a_top_down_character_floats_and_a_locked_axis_keeps_one_in_its_plane() {
    for mut game in Game::each(Timing::PLAIN) {
        let player = game.person(
            [0.0, 0.0],
            (Locomotion::default(), Character::default().motion_mode(MotionMode::Floating)),
        );
        game.steer(player, 0.6, 0.8);
        game.frames(30);
        assert!(
            game.metres(game.get::<Character>(player).velocity).distance(Vec3::new(3.0, 4.0, 0.0))
                < MILLIMETRE
        );

        // A ball that lies beside its lane would turn a free one aside.
        game.floor(-9.0);
        let mut boulder = game.at(2.0, -9.0 + STANDING);
        boulder.translation.z = 0.6 * game.unit;
        game.spawn((boulder, Collider::ball(game.unit)));
        let runner = game.person([0.0, -9.0], (game.runner(3.0), PLANAR));
        game.frames(60);
        assert!(
            game.get::<Character>(runner).is_on_wall()
                && game.place(runner).z == 0.0
                && game.place(runner).x < 0.8
        );
    }
}
