//! A tank of water beside the tower, with a ladder out of it, and the last part of the scripted route.

use crate::player::{Input, gait};
use crate::yard::{TOWER_HEIGHT, block};
use rapier_slide::{Activity::*, CharacterBody3D, Error, dim3::Surfaces};
use rapier3d::prelude::*;

pub fn insert(world: &mut PhysicsWorld) -> Result<Surfaces, Error> {
    let sides = [
        ([-16.0, -15.7], [-10.5, -5.5]),
        ([-15.7, -11.6], [-10.5, -10.2]),
        ([-15.7, -11.6], [-5.8, -5.5]),
    ];
    for (x, z) in sides {
        world.insert_collider(block(x, [0.0, 2.2], z), None);
    }
    let water = block([-15.7, -11.6], [0.0, 2.0], [-10.2, -5.8]).sensor(true);
    let ladder = block([-11.7, -11.6], [0.0, TOWER_HEIGHT], [-8.4, -7.6]).sensor(true);
    let mut surfaces = Surfaces::new();
    surfaces.set_water(world.insert_collider(water, None));
    surfaces.set_ladder(world.insert_collider(ladder, None), -Vector::X)?;
    Ok(surfaces)
}

/// The keys for this tick of `leg`, and whether its move has worked. `None` after the last leg.
pub fn play(leg: usize, player: &CharacterBody3D) -> Option<(Input, bool)> {
    let (at, activity) = (player.translation(), gait().get_activity(player));
    let run = |x| Input { run: Vector::X * x, ..Input::default() };
    let jump = Input { jump: true, ..run(0.0) };
    Some(match leg {
        0 => (jump, activity == Falling),
        1 => (run(0.0), true),
        2 => (jump, at.y > TOWER_HEIGHT + 3.0),
        3 => (Input { dash: true, ..run(-1.0) }, activity == Dashing),
        4 => (run(0.0), activity == Swimming),
        5 => (run(1.0), activity == Climbing),
        6 => (run(1.0), activity == Running && at.y > TOWER_HEIGHT),
        7 => (
            run(0.0),
            activity == Idle && gait().get_facing(player).is_some_and(|facing| facing.x > 0.99),
        ),
        _ => return None,
    })
}
