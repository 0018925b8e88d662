//! What a character costs a game: its move, and its share of the world's step. Beside Rapier's
//! controller, at the usual size and at ten times it. `-- dense` runs only the rows with that word.

mod scenes;
mod walker;

use benches::{bench, timed};
use rapier3d::prelude::*;
use scenes::Scene;
use std::time::Duration;
use walker::{Controller, Walker};

const CONTROLLERS: [Controller; 2] = [Controller::Rapier, Controller::Body];
const SCALES: [usize; 2] = [1, 10];

fn world_of(level: &[ColliderBuilder]) -> PhysicsWorld {
    let mut world = PhysicsWorld::new();
    level.iter().for_each(|collider| _ = world.insert_collider(collider.build(), None));
    world.step();
    world
}

/// One character's tick in `scene`, less the step of the same world with nobody in it.
fn walk(
    scene: Scene,
    (level, scale): (&[ColliderBuilder], usize),
    shape: &SharedShape,
    controller: Controller,
) -> Duration {
    let (mut world, ticks) =
        (world_of(level), if scene == Scene::Dense { 200 / scale as u32 } else { 200 });
    // The first steps also tidy the broad phase.
    let mut step_alone = || timed(|| (0..ticks).for_each(|_| world.step()));
    let empty = step_alone().min(step_alone());
    let starts = scene.starts(scale);
    let mut crowd: Vec<_> = starts
        .iter()
        .map(|&sole| Walker::new(&mut world, controller, shape, sole, false))
        .collect();
    world.step();
    let spent = timed(|| {
        for tick in 0..ticks {
            let run = scene.run(tick);
            crowd.iter_mut().for_each(|walker| walker.advance(&mut world, run));
            world.step();
        }
    });
    // Rapier's controller does fall through a large floor now and then, which only makes it faster.
    let has_fallen = crowd.iter().any(|walker| walker.at.y < -2.0);
    assert!(!has_fallen || matches!(controller, Controller::Rapier));
    spent.saturating_sub(empty) / ticks / crowd.len() as u32
}

/// The whole tick numbered `tick`, from 0, of `count` characters that were put in one place and block each other.
fn pile(count: usize, tick: usize, shape: &SharedShape, controller: Controller) -> Duration {
    let mut world = world_of(&[scenes::floor()]);
    let mut crowd: Vec<_> = (0..count)
        .map(|_| Walker::new(&mut world, controller, shape, Vector::ZERO, true))
        .collect();
    // Rapier's controller sees nobody before a step.
    world.step();
    let mut play = || {
        crowd.iter_mut().for_each(|walker| walker.advance(&mut world, Vector::ZERO));
        world.step();
    };
    (0..tick).for_each(|_| play());
    timed(play)
}

/// Building a character in a steady `world`, and its first move, which finds its floor.
fn spawn(world: &mut PhysicsWorld, shape: &SharedShape, controller: Controller) -> Duration {
    const SPAWNS: u8 = 10;
    let times = (0..SPAWNS).map(|slot| {
        let sole = Vector::new(2.0 + 2.0 * f32::from(slot), 0.0, 2.0);
        let spent = timed(|| {
            let mut walker = Walker::new(world, controller, shape, sole, false);
            walker.advance(world, Vector::ZERO);
            assert!(walker.is_grounded);
        });
        world.step();
        spent
    });
    let spent = times.sum::<Duration>() / u32::from(SPAWNS);
    let spawned: Vec<_> = world.bodies.iter().map(|(handle, _)| handle).collect();
    spawned.into_iter().for_each(|handle| _ = world.remove_body(handle));
    world.step();
    spent
}

/// A floor of `count` separate tiles.
fn tiled_world(count: usize) -> PhysicsWorld {
    let side = count.isqrt();
    let tile = |index: usize| {
        let place = Vector::new((index % side) as f32, -0.5, (index / side) as f32);
        ColliderBuilder::cuboid(0.5, 0.5, 0.5).translation(place)
    };
    world_of(&(0..count).map(tile).collect::<Vec<_>>())
}

fn main() {
    let criterion = &mut benches::criterion();
    let capsule = &SharedShape::capsule_y(0.5, 0.4);
    let shapes = [("capsule", capsule), ("box", &SharedShape::cuboid(0.4, 0.9, 0.4))];
    for (scale, controller) in SCALES.into_iter().flat_map(|scale| CONTROLLERS.map(|c| (scale, c)))
    {
        let name = &format!("{controller:?}");
        for (figure, shape) in shapes {
            for scene in Scene::ORDINARY.into_iter().chain([Scene::Dense]) {
                let group = format!("x{scale} {figure} {scene:?}").to_lowercase();
                bench(criterion, (&group, name), || {
                    let level = scene.level(scale);
                    move || walk(scene, (&level, scale), shape, controller)
                });
            }
        }
        // Rapier's controller takes minutes over one tick of the large pile.
        if scale == 1 || matches!(controller, Controller::Body) {
            for tick in [0, 1] {
                let group = format!("x{scale} pile of {}, tick {}", 200 * scale, tick + 1);
                bench(criterion, (&group, name), || {
                    || pile(200 * scale, tick, capsule, controller)
                });
            }
        }
        bench(criterion, (&format!("x{scale} spawn among {}", 20_000 * scale), name), || {
            let mut world = tiled_world(20_000 * scale);
            move || spawn(&mut world, capsule, controller)
        });
    }
}
