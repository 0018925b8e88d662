//! Scenes and snapshots.

use super::prelude::*;
use bevy::ecs::entity::EntityHashMap;
use bevy::reflect::serde::{TypedReflectDeserializer, TypedReflectSerializer};
use serde::de::DeserializeSeed;

/// A component that has been written to text and read again, with its entities mapped.
fn through_text<C: Component + FromReflect>(
    game: &Game,
    entity: Entity,
    map: &mut EntityHashMap<Entity>,
) -> C {
    let registry = game.app.world().resource::<AppTypeRegistry>().read();
    let text =
        ron::to_string(&TypedReflectSerializer::new(game.get::<C>(entity), &registry)).unwrap();
    let reader = TypedReflectDeserializer::new(
        registry.get(std::any::TypeId::of::<C>()).unwrap(),
        &registry,
    );
    let mut loaded = C::from_reflect(
        &*reader.deserialize(&mut ron::Deserializer::from_str(&text).unwrap()).unwrap(),
    )
    .unwrap();
    C::map_entities(&mut loaded, map);
    loaded
}

fn path(game: &mut Game, player: Entity) -> Vec<Vect> {
    let frame = |frame| {
        game.edit::<Locomotion>(player).hold_jump(!(5..=20).contains(&frame));
        game.frames(1);
        game.report(player).translation
    };
    (0..60).map(frame).collect()
}

#[test]
fn a_character_that_is_loaded_in_mid_jump_into_another_world_goes_on_bit_for_bit() {
    for (mut first, mut second) in Game::each(Timing::PLAIN).zip(Game::each(Timing::PLAIN)) {
        let level = |game: &mut Game| {
            [
                game.block([0.0, -0.5], [20.0, 0.5], Conveyor(game.vect(2.0, 0.0))),
                game.block([0.0, 2.0], [9.0, 2.0], Sensor),
            ]
        };
        let (old, player) =
            (level(&mut first), first.person([0.0, 0.0], Locomotion::default().air_jumps(1)));
        first.steer(player, 0.7, 0.0);
        first.frames(10);
        first.edit::<Locomotion>(player).hold_jump(true);
        first.frames(5);

        // Other entities, and other handles.
        second.block([0.0, 99.0], [1.0, 1.0], RigidBody::Fixed);
        second.frames(1);
        let (new, twin) = (level(&mut second), second.spawn(second.figure(1.8)));
        let map = &mut old.into_iter().zip(new).chain([(player, twin)]).collect();
        let saved = (
            through_text::<Character>(&first, player, map),
            through_text::<Locomotion>(&first, player, map),
        );
        assert_eq!(saved.0.report().sensors, [new[1]]);
        second.entity(twin).insert((saved, *first.get::<Transform>(player)));
        assert_eq!(path(&mut second, twin), path(&mut first, player));
    }
}

#[test]
fn a_rollback_over_a_death_goes_on_bit_for_bit() {
    for mut game in Game::each_on_floor() {
        let player = game.person([0.0, 0.0], Locomotion::default());
        game.steer(player, 1.0, 0.0);
        game.frames(10);
        let saved = (game.get::<Character>(player).clone(), *game.get::<Locomotion>(player));
        let first = path(&mut game, player);
        game.entity(player).insert(ColliderDisabled);
        game.frames(2);
        game.entity(player).remove::<ColliderDisabled>().insert(saved);
        assert_eq!(path(&mut game, player), first);
    }
}

#[test]
fn a_seat_may_be_a_child_collider() {
    for mut game in Game::each(Timing::PLAIN) {
        let car = game.spawn((
            game.at(0.0, 0.0),
            RigidBody::KinematicVelocityBased,
            Velocity::linear(game.vect(3.0, 0.0)),
        ));
        let seat = game.block([0.0, 0.0], [0.2, 0.2], ChildOf(car));
        let mut character = Character::default();
        character.attached_to = Some(seat);
        let player = game.person([0.0, 1.0], (character, GravityScale(0.0)));
        game.frames(20);
        game.assert_at(player, 1.0, 1.0 + STANDING);
    }
}
