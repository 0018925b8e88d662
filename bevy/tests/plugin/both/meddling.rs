//! A game that does anything to its characters, in any frame.

use super::prelude::*;
use fastrand::Rng;

fn toggle<C: Component>(game: &mut Game, entity: Entity, component: C) {
    let mut entity = game.entity(entity);
    if entity.take::<C>().is_none() {
        entity.insert(component);
    }
}

fn meddle(game: &mut Game, dice: &mut Rng, who: Entity, others: [Entity; 3]) {
    let [parent, platform, context] = others;
    let number = [0.0, 1.0, -3.0, 1.0e-30, 1.0e30, f32::NAN][dice.usize(..6)];
    let place = game.at(dice.f32() * 4.0, dice.f32() * 2.0);
    match dice.u8(..17) {
        0 => toggle(game, who, ColliderDisabled),
        1 => toggle(game, who, RigidBodyDisabled),
        2 => toggle(game, who, game.figure(1.8)),
        3 => toggle(game, who, game.runner(2.0).collide_mask(Group::GROUP_1)),
        4 => toggle(game, who, game.controller(2.0).0),
        5 => toggle(game, who, Locomotion::default().top_speed(number)),
        6 => toggle(game, who, ChildOf(if dice.bool() { parent } else { platform })),
        7 => toggle(game, who, RigidBody::KinematicPositionBased),
        8 => _ = game.entity(who).insert(RigidBody::Dynamic),
        9 => _ = game.entity(who).insert(place),
        10 => _ = game.entity(parent).insert(place),
        11 => {
            let context = if dice.bool() { context } else { game.context() };
            game.entity(who).insert(RapierContextEntityLink(context));
        }
        12 => game.config().physics_pipeline_active = dice.u8(..4) > 0,
        choice => {
            let shape = if dice.bool() { game.figure(1.0) } else { hollow_shape() };
            let Some(mut character) = game.app.world_mut().get_mut::<Character>(who) else {
                return;
            };
            match choice {
                13 => character.velocity = Vect::splat(number),
                14 => character.settings.step_height = number,
                15 => {
                    character.attached_to =
                        dice.choice([Some(platform), Some(parent), None]).unwrap()
                }
                _ => character.request_shape(shape),
            }
        }
    }
}

#[test]
fn nothing_panics_or_is_lost_and_no_collider_is_left_behind() {
    for seed in 0..12 {
        let timing = [Timing::PLAIN, Timing::interpolated(40), Timing::fixed_update(100)][seed % 3];
        for mut game in Game::each(timing) {
            let mut dice = Rng::with_seed(seed as u64);
            game.floor(0.0);
            let going = (RigidBody::KinematicVelocityBased, Velocity::linear(game.vect(0.5, 0.0)));
            let second = (RapierContextSimulation::default(), RapierConfiguration::new(1.0));
            let others = [
                game.spawn(Transform::IDENTITY),
                game.block([0.0, 0.0], [2.0, 0.3], going),
                game.spawn(second),
            ];
            let people =
                [0.0, 1.0, 2.0].map(|x| game.person([x, 0.5], (game.runner(1.0), Walks(Vect::X))));
            for _ in 0..200 {
                let who = people[dice.usize(..3)];
                meddle(&mut game, &mut dice, who, others);
                game.frames(1);
                assert!(game.place(who).is_finite(), "seed {seed}: {game:?}");
            }
            people.iter().for_each(|&person| game.entity(person).despawn());
            game.frames(3);
            let left = [game.context(), others[2]]
                .map(|context| game.get::<RapierContextColliders>(context).colliders.len());
            assert_eq!(left, [2, 0], "seed {seed}");
        }
    }
}
