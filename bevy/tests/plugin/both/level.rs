//! One-ways, conveyors and walkability.

use super::prelude::*;

#[test]
fn a_one_way_is_jumped_through_stood_on_and_dropped_through() {
    for mut game in Game::each(Timing::interpolated(144)) {
        game.floor(0.0);
        let shelf = game.block([0.0, 0.9], [2.0, 0.1], OneWay::default());
        let player = game.person([0.0, 0.0], Locomotion::default());
        game.play(0.1, |_| {});
        game.assert_at(player, 0.0, STANDING);
        game.edit::<Locomotion>(player).hold_jump(true);
        game.play(1.0, |_| {});
        game.assert_at(player, 0.0, 1.0 + STANDING);
        assert_eq!(game.report(player).floor.unwrap().entity, shelf);
        game.edit::<Character>(player).drop_through();
        game.play(0.7, |_| {});
        game.assert_at(player, 0.0, STANDING);
    }
}

#[test]
fn a_door_turns_with_its_collider_and_is_solid_once_unmarked() {
    for mut game in Game::each(Timing::fixed_update(144)) {
        game.floor(0.0);
        let door = game.block([1.0, 1.0], [0.1, 1.0], OneWay::Local(game.vect(-1.0, 0.0)));
        game.edit::<Transform>(door).rotate_z(std::f32::consts::PI);
        let runner = game.person([0.0, 0.0], game.runner(3.0));
        game.play(1.0, |_| {});
        let back = game.vect(-3.0, 0.0);
        game.edit::<Character>(runner).velocity = back;
        game.play(1.0, |_| {});
        game.assert_at(runner, 1.52, STANDING);

        game.entity(door).remove::<OneWay>();
        *game.edit::<Transform>(runner) = game.at(0.0, STANDING);
        game.edit::<Character>(runner).velocity = -back;
        game.play(0.5, |_| {});
        game.assert_at(runner, 0.48, STANDING);
    }
}

#[test]
fn a_conveyor_holds_for_children_that_come_late_and_can_be_changed() {
    for mut game in Game::each(Timing::PLAIN) {
        let belt = game.spawn((Transform::IDENTITY, Conveyor(game.vect(2.0, 0.0))));
        game.frames(3);
        let slat = game.block([0.0, -0.5], [9.0, 0.5], ChildOf(belt));
        let rider = game.person([0.0, 0.0], Character::default());
        game.frames(5);
        let start = game.place(rider).x;
        game.frames(30);
        game.assert_at(rider, start + 1.0, STANDING);
        assert!(game.metres(game.report(rider).platform_velocity).distance(Vec3::X * 2.0) < 1e-4);
        game.edit::<Conveyor>(belt).0 *= -2.0;
        game.frames(30);
        game.assert_at(rider, start - 1.0, STANDING);
        game.entity(slat).remove::<ChildOf>();
        game.frames(30);
        game.assert_at(rider, start - 1.0, STANDING);
    }
}

#[test]
fn walkability_overrules_the_slope() {
    for (degrees, mark, stands) in [
        (20.0, None, true),
        (20.0, Some(false), false),
        (60.0, None, false),
        (60.0, Some(true), true),
    ] {
        for mut game in Game::each(Timing::PLAIN) {
            let ramp = game.block([0.0, 0.0], [30.0, 0.1], ());
            game.edit::<Transform>(ramp).rotate_z(f32::to_radians(degrees));
            mark.map(|mark| game.entity(ramp).insert(Walkable(mark)).id());
            let climber = game.person([0.0, 1.0], Character::default());
            game.frames(40);
            assert_eq!(
                game.get::<Character>(climber).is_on_floor(),
                stands,
                "{degrees}°, {mark:?}"
            );
        }
    }
}

#[test]
fn the_hooks_give_crates_the_same_surfaces() {
    let add = |app: &mut App, physics: RapierPhysicsPlugin<SurfaceHooks<'static, 'static>>| {
        _ = app.add_plugins((physics, SlidePlugin))
    };
    for mut game in Game::each_with::<SurfaceHooks>(Timing::PLAIN, add) {
        let marks =
            (OneWay::default(), Conveyor(game.vect(2.0, 0.0)), ActiveHooks::MODIFY_SOLVER_CONTACTS);
        game.block([0.0, 0.0], [9.0, 0.1], marks);
        let thrown = (RigidBody::Dynamic, Velocity::linear(game.vect(0.0, 6.0)));
        let cargo = game.block([0.0, -1.0], [0.3, 0.2], thrown);
        game.frames(120);
        assert!(game.metres(game.get::<Velocity>(cargo).linear).distance(Vec3::X * 2.0) < 0.01);
    }
}
