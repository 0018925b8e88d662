//! The component: its settings, reports, requests and messages.

use super::prelude::*;
use bevy::reflect::structs::Struct;

#[test]
fn it_falls_lands_once_and_names_its_floor() {
    for mut game in Game::each(Timing::PLAIN) {
        let floor = game.floor(0.0);
        let faller = game.person([1.0, 2.0], Character::default());
        let landings = game.listen::<Landed>(90);
        let [Landed { character, floor: landed_on, speed, .. }] = landings[..] else {
            panic!("{landings:?}")
        };
        assert_eq!((character, landed_on), (faller, floor));
        assert!((speed / game.unit - (2.0 * 9.81 * 2.0_f32).sqrt()).abs() < 9.81 * TICK);
        game.assert_at(faller, 1.0, STANDING);
        let found = game.report(faller).floor.unwrap();
        assert_eq!((found.entity, found.normal, found.angle), (floor, Vect::Y, 0.0));
        assert!(game.metres(found.point).distance(Vec3::X) < MILLIMETRE);
        assert_eq!(game.report(faller).collisions[0].entity, floor);
    }
}

#[test]
fn it_says_when_it_leaves_its_floor() {
    for mut game in Game::each(Timing::interpolated(30)) {
        let ledge = game.block([0.0, -0.5], [1.0, 0.5], ());
        let runner = game.person([0.0, 0.0], game.runner(3.0));
        let left: Vec<_> =
            game.listen::<LeftFloor>(30).iter().map(|left| (left.character, left.floor)).collect();
        assert_eq!(left, [(runner, ledge)]);
    }
}

#[test]
fn gravity_is_the_contexts_or_its_own_times_its_scale() {
    for mut game in Game::each(Timing::PLAIN) {
        let own = Character::default().gravity(game.vect(0.0, -4.0));
        let people = [
            (game.person([0.0, 0.0], Character::default()), -9.81),
            (game.person([2.0, 0.0], (Character::default(), GravityScale(2.0))), -19.62),
            (game.person([4.0, 0.0], (own, GravityScale(0.5))), -2.0),
            (game.person([6.0, 0.0], Character::default().motion_mode(MotionMode::Floating)), 0.0),
        ];
        game.frames(60);
        for (person, speed) in people {
            assert!((game.metres(game.get::<Character>(person).velocity).y - speed).abs() < 1e-3);
        }
    }
}

#[test]
fn every_setting_of_the_library_is_a_reflected_field_with_its_default() {
    fn assert_mirrors(ours: &dyn Struct, theirs: impl std::fmt::Debug) {
        let listing = format!("{theirs:#?}");
        let fields = listing.lines().filter_map(|line| line.strip_prefix("    ")?.split_once(':'));
        let names: Vec<_> =
            fields.map(|(name, _)| name).filter(|name| !name.starts_with(' ')).collect();
        assert!(names.len() >= 8);
        names.iter().for_each(|name| assert!(ours.field(name).is_some(), "no field {name}"));
    }
    let (settings, gait) = (CharacterSettings::default(), Locomotion::default());
    assert_mirrors(&settings, settings.resolve(1.0));
    assert_mirrors(&gait, gait.resolve(1.0));
    assert_eq!((settings.resolve(1.0), gait.resolve(1.0)), default());
    assert_eq!((settings.resolve(32.0).skin, gait.resolve(32.0).top_speed), (0.64, 160.0));
    assert_eq!(Character::default().skin(1.0).settings.resolve(32.0).skin, 1.0);
}

#[test]
fn a_setting_that_an_inspector_changes_takes_effect() {
    for mut game in Game::each_on_floor() {
        game.block([11.0, 0.1], [10.0, 0.1], ());
        let walker = game.spawn((game.at(0.0, STANDING), game.slab(0.3, 0.9), game.runner(2.0)));
        game.frames(40);
        game.assert_at(walker, 0.68, STANDING);
        let (registry, unit) = (game.app.world().resource::<AppTypeRegistry>().clone(), game.unit);
        let component = registry
            .read()
            .get_type_data::<ReflectComponent>(std::any::TypeId::of::<Character>())
            .cloned();
        let mut entity = game.entity(walker);
        *component
            .unwrap()
            .reflect_mut(&mut entity)
            .unwrap()
            .path_mut::<f32>("settings.step_height")
            .unwrap() = 0.3 * unit;
        game.frames(30);
        game.assert_at(walker, 1.68, 0.2 + STANDING);
    }
}

#[test]
fn characters_block_each_other_and_are_no_stairs() {
    for mut game in Game::each_on_floor() {
        let low = game.spawn((game.at(2.0, 0.12), game.slab(0.3, 0.1), Character::default()));
        let character = game.runner(3.0).step_height(0.4 * game.unit);
        let runner = game.spawn((game.at(0.0, STANDING), game.slab(0.3, 0.9), character));
        game.frames(60);
        game.assert_at(runner, 2.0 - 0.62, STANDING);
        assert_eq!(game.report(runner).wall.unwrap().entity, low);

        game.entity(low).remove::<Character>();
        game.frames(12);
        game.assert_at(runner, 1.98, 0.22 + STANDING);
    }
}

#[test]
fn it_passes_what_it_is_told_to() {
    for mut game in Game::each_on_floor() {
        let excepted = game.spawn((game.at(2.0, 1.0), RigidBody::Fixed));
        game.block([0.0, 0.0], [0.1, 1.0], ChildOf(excepted));
        game.block([3.0, 1.0], [0.1, 1.0], ControllerIgnored);
        let filtered = game.block([4.0, 1.0], [0.1, 1.0], ());
        game.block([5.0, 1.0], [0.1, 1.0], CollisionGroups::new(Group::GROUP_3, Group::ALL));
        let mut ghost = Character::default();
        ghost.collides_with_characters = false;
        game.person([6.0, 0.0], ghost.clone());
        game.block([8.5, 1.0], [0.5, 1.0], ());
        ghost.velocity = game.vect(10.0, 0.0);
        ghost.exceptions.push(excepted);
        ghost.filter = Some(ControllerFilterPredicate::new(move |entity, _| entity != filtered));
        let ghost =
            game.person([0.0, 0.0], (ghost, CollisionGroups::new(Group::GROUP_1, !Group::GROUP_3)));
        game.frames(60);
        game.assert_at(ghost, 8.0 - 0.42, STANDING);
    }
}

#[test]
fn a_crouch_writes_the_collider_and_standing_up_waits_for_room() {
    for mut game in Game::each(Timing::fixed_update(144)) {
        game.floor(0.0);
        game.block([2.0, 1.8], [1.0, 0.5], ());
        let player = game.person([0.0, 0.0], game.runner(2.0));
        let (tall, short) = (game.figure(1.8), game.figure(1.0));
        let height = |game: &Game| {
            game.get::<Collider>(player).raw.compute_local_aabb().extents().y / game.unit
        };
        game.edit::<Character>(player).request_shape(short);
        game.play(1.0, |_| {});
        assert!(
            (height(&game) - 1.0).abs() < 1e-6 && (game.place(player).y - 0.52).abs() < MILLIMETRE
        );

        game.edit::<Character>(player).request_shape(tall);
        assert_eq!(game.listen::<ShapeRefused>(40).len(), 1);
        assert!(game.get::<Character>(player).is_shape_refused() && height(&game) < 1.1);
        game.play(0.6, |game| assert!(game.get::<Character>(player).is_on_floor()));
        assert!(!game.get::<Character>(player).is_shape_refused());
        assert!(
            (height(&game) - 1.8).abs() < 1e-6
                && (game.place(player).y - STANDING).abs() < MILLIMETRE
        );
    }
}

#[test]
fn a_requested_shape_is_scaled_as_the_collider_is_and_can_keep_the_head() {
    for mut game in Game::each(Timing::PLAIN) {
        let giant = game.spawn((
            game.at(0.0, 0.0).with_scale(Vec3::splat(2.0)),
            Character::default(),
            GravityScale(0.0),
        ));
        let (trunk, short) =
            (game.spawn((game.figure(1.8), Transform::IDENTITY, ChildOf(giant))), game.figure(1.0));
        game.frames(3);
        game.edit::<Character>(giant).request_shape_anchored(short, ShapeAnchor::Head);
        game.frames(3);
        game.assert_at(giant, 0.0, 0.8);
        assert!(
            (game.get::<Collider>(trunk).raw.compute_local_aabb().extents().y / game.unit - 2.0)
                .abs()
                < 1e-5
        );
    }
}

#[test]
fn a_seat_carries_it_until_it_is_teleported() {
    for mut game in Game::each(Timing::PLAIN) {
        let seat = game.spawn((
            game.at(0.0, 0.0),
            RigidBody::KinematicVelocityBased,
            Velocity::linear(game.vect(1.0, 2.0)),
        ));
        let mut character = Character::default();
        character.attached_to = Some(seat);
        let rider = game.person([0.0, 0.0], (character, GravityScale(0.0)));
        game.frames(60);
        game.assert_at(rider, 1.0, 2.0 + STANDING);
        *game.edit::<Transform>(rider) = game.at(9.0, 0.0);
        game.frames(10);
        assert_eq!(game.get::<Character>(rider).attached_to, None);
        game.assert_at(rider, 9.0, 0.0);
    }
}

#[test]
fn a_press_is_reported_once() {
    for mut game in Game::each_on_floor() {
        let sinking = (RigidBody::KinematicVelocityBased, Velocity::linear(game.vect(0.0, -1.0)));
        let press = game.block([0.0, 2.5], [3.0, 0.5], sinking);
        let victim = game.person([0.0, 0.0], Character::default());
        let crushes: Vec<_> =
            game.listen::<Crushed>(40).iter().map(|crush| (crush.character, crush.by)).collect();
        assert_eq!(crushes, [(victim, press)]);
        assert_eq!(game.report(victim).crushed_by, Some(press));
    }
}

#[test]
fn each_sensor_is_entered_and_left_once_at_any_speed() {
    for (speed, frames) in [(3.0, 60), (300.0, 4)] {
        for mut game in Game::each(Timing::interpolated(30)) {
            game.floor(0.0);
            let sensors = [1.0, 3.0].map(|x| game.block([x, 1.0], [0.001, 1.0], Sensor));
            let runner = game.person([0.0, 0.0], game.runner(speed));
            let mut exits =
                game.app.world().resource::<Messages<LeftSensor>>().get_cursor_current();
            let (mut entered, mut left) = (Vec::new(), Vec::new());
            for _ in 0..frames {
                entered.extend(
                    game.listen::<EnteredSensor>(1)
                        .iter()
                        .map(|entry| (entry.character, entry.sensor)),
                );
                left.extend(exits.read(game.app.world().resource()).map(|exit| exit.sensor));
            }
            assert_eq!(entered, sensors.map(|sensor| (runner, sensor)));
            assert_eq!(left, sensors);
        }
    }
}

#[test]
fn rapiers_own_sensor_events_fire_once_with_substeps() {
    let substeps = Timing { mode: TimestepMode::Fixed { dt: TICK, substeps: 3 }, ..Timing::PLAIN };
    for (has_flags, mut game) in [false, true]
        .into_iter()
        .flat_map(|flags| Game::each(substeps).map(move |game| (flags, game)))
    {
        let zone = game.block([2.0, 1.0], [0.5, 1.0], Sensor);
        let runner = game.person([0.0, 0.0], (game.runner(3.0), GravityScale(0.0)));
        if has_flags {
            game.entity(runner).insert(ActiveEvents::COLLISION_EVENTS);
        }
        let events = game.listen::<CollisionEvent>(80);
        let [CollisionEvent::Started(a, b, _), CollisionEvent::Stopped(..)] = events[..] else {
            panic!("{events:?}")
        };
        assert!([a, b] == [zone, runner] || [b, a] == [zone, runner]);
    }
}

#[test]
fn clones_of_the_components_roll_it_back_bit_for_bit() {
    for mut game in Game::each_on_floor() {
        game.block([3.0, 0.1], [1.0, 0.1], ());
        let mut gait = Locomotion::default();
        gait.wish = game.vect(1.0, 0.0);
        let player =
            game.person([0.0, 0.0], (gait, Character::default().step_height(0.3 * game.unit)));
        game.frames(10);
        let saved = (game.get::<Character>(player).clone(), *game.get::<Locomotion>(player));
        let transform = *game.get::<Transform>(player);
        let replay = |game: &mut Game| -> Vec<_> {
            let frame = |frame| {
                game.edit::<Locomotion>(player).hold_jump(frame >= 30);
                game.frames(1);
                (game.place(player), game.report(player).clone())
            };
            (0..50).map(frame).collect()
        };
        let first = replay(&mut game);
        assert!(first[49].0.y > 1.5);
        game.entity(player).insert(saved.clone());
        assert_eq!(replay(&mut game), first);
        game.entity(player).insert((saved, transform));
        assert_eq!(replay(&mut game), first);
    }
}

#[test]
fn a_clone_on_another_entity_starts_where_that_is() {
    for mut game in Game::each_on_floor() {
        let first = game.person([0.0, 0.0], game.runner(1.0));
        game.frames(30);
        let second = game.person([5.0, 0.0], game.get::<Character>(first).clone());
        game.frames(30);
        game.assert_at(first, 1.0, STANDING);
        game.assert_at(second, 5.5, STANDING);
    }
}

#[test]
fn the_librarys_body_answers_questions() {
    for mut game in Game::each_on_floor() {
        game.block([3.0, 1.0], [0.5, 1.0], ());
        let player = game.person([0.0, 0.0], Character::default());
        game.frames(2);
        let places = [game.vect(1.0, 1.0), game.vect(3.0, 1.0)];
        let fits = game.app.world_mut().run_system_cached_with(
            |In((player, places)): In<(Entity, [Vect; 2])>,
             bodies: Res<CharacterBodies>,
             context: ReadRapierContext| {
                let body = bodies.get(player).unwrap();
                context.single().unwrap().with_query_pipeline(QueryFilter::new(), |queries| {
                    places.map(|place| {
                        body.fits_at(&queries.query_pipeline, None, place, body.rotation()).unwrap()
                    })
                })
            },
            (player, places),
        );
        assert_eq!(fits.unwrap(), [true, false]);
    }
}

#[test]
fn a_compound_may_become_a_plain_shape_while_a_crate_hits_it() {
    let games = (12..30).flat_map(|frames| Game::each_on_floor().map(move |game| (frames, game)));
    for (frames, mut game) in games {
        let part = |y, shape| (game.vect(0.0, y), default(), shape);
        let head = slab(0.3 * game.unit, 0.3 * game.unit, 0.3 * game.unit);
        let figure = Collider::compound(vec![part(-0.3, game.figure(1.2)), part(0.5, head)]);
        let player = game.spawn((game.at(0.0, STANDING), figure, Character::default()));
        let thrown =
            (RigidBody::Dynamic, GravityScale(0.0), Velocity::linear(game.vect(-4.5, 0.0)));
        let cargo = game.block([2.0, 0.9], [0.3, 0.7], thrown);
        game.frames(frames);
        let low = game.figure(1.2);
        if frames % 2 == 0 {
            game.edit::<Character>(player).request_shape(low);
        } else {
            game.entity(player).insert(low);
        }
        game.frames(30);
        assert!(game.place(cargo).x > 0.0 && game.get::<Character>(player).is_on_floor());
    }
}

#[test]
fn with_no_option_set_it_pushes_a_plain_crate_in_any_unit() {
    for mut game in Game::each_on_floor() {
        let cube = slab(0.5 * game.unit, 0.5 * game.unit, 0.5 * game.unit);
        let cargo = game.spawn((game.at(2.0, 0.5), cube, RigidBody::Dynamic));
        game.person([0.0, 0.0], game.runner(3.0));
        game.frames(120);
        // A walk of 6 m, and half of each.
        assert!((game.place(cargo).x - 6.92).abs() < 0.2, "{}: {game:?}", game.place(cargo));
    }
}
