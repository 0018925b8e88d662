//! What a character costs a game: its move, and its share of the world's step. Beside Rapier's
//! controller, at the usual size and at ten times it. `-- dense` runs only the rows with that word.

mod scenes;
mod walker;

use rapier3d::prelude::*;
use scenes::Scene;
use std::time::Instant;
use walker::{Controller, Walker};

const CONTROLLERS: [Controller; 2] = [Controller::Rapier, Controller::Body];
const SCALES: [usize; 2] = [1, 10];
/// The runs of each controller, which take turns so that a busy spell falls on both.
const RUNS: usize = 9;

fn world_of(level: &[ColliderBuilder]) -> PhysicsWorld {
    let mut world = PhysicsWorld::new();
    level.iter().for_each(|collider| _ = world.insert_collider(collider.build(), None));
    world.step();
    world
}

fn micros(work: impl FnOnce()) -> f64 {
    let started = Instant::now();
    work();
    started.elapsed().as_secs_f64() * 1.0e6
}

/// Prints the best and the median run of each controller, and returns the body's lead at their best.
fn compare(name: &str, mut run: impl FnMut(Controller) -> f64) -> Option<f64> {
    let mut words = std::env::args().skip(1).filter(|word| !word.starts_with('-'));
    if !words.all(|word| name.contains(&word)) {
        return None;
    }
    let rounds: Vec<_> = (0..RUNS).map(|_| CONTROLLERS.map(&mut run)).collect();
    print!("{name:<32}");
    let [rapier, body] = [0, 1].map(|column| {
        let mut times: Vec<_> = rounds.iter().map(|round| round[column]).collect();
        times.sort_by(f64::total_cmp);
        print!("{:>14.2}{:>14.2}", times[0], times[RUNS / 2]);
        times[0]
    });
    println!("{:>9.1}x", rapier / body);
    Some(rapier / body)
}

/// One character's tick in `scene`, less the step of the same world with nobody in it.
fn walk(
    scene: Scene,
    (level, scale): (&[ColliderBuilder], usize),
    shape: &SharedShape,
    controller: Controller,
) -> f64 {
    let (mut world, ticks) =
        (world_of(level), if scene == Scene::Dense { 200 / scale as u32 } else { 200 });
    // The first steps also tidy the broad phase.
    let mut step_alone = || micros(|| (0..ticks).for_each(|_| world.step()));
    let empty = step_alone().min(step_alone());
    let starts = scene.starts(scale);
    let mut crowd: Vec<_> = starts
        .iter()
        .map(|&sole| Walker::new(&mut world, controller, shape, sole, false))
        .collect();
    world.step();
    let spent = micros(|| {
        for tick in 0..ticks {
            let run = scene.run(tick);
            crowd.iter_mut().for_each(|walker| walker.advance(&mut world, run));
            world.step();
        }
    });
    // Rapier's controller does fall through a large floor now and then, which only makes it faster.
    let has_fallen = crowd.iter().any(|walker| walker.at.y < -2.0);
    assert!(!has_fallen || matches!(controller, Controller::Rapier));
    (spent - empty) / f64::from(ticks) / crowd.len() as f64
}

/// The whole tick numbered `tick`, from 0, of `count` characters that were put in one place and block each other.
fn pile(count: usize, tick: usize, shape: &SharedShape, controller: Controller) -> f64 {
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
    micros(play)
}

/// Building a character in a steady `world`, and its first move, which finds its floor.
fn spawn(world: &mut PhysicsWorld, shape: &SharedShape, controller: Controller) -> f64 {
    const SPAWNS: u8 = 10;
    let row = 2.0 + world.bodies.len() as f32 / f32::from(SPAWNS) * 2.0;
    let times = (0..SPAWNS).map(|slot| {
        let sole = Vector::new(2.0 + 2.0 * f32::from(slot), 0.0, row);
        let spent = micros(|| {
            let mut walker = Walker::new(world, controller, shape, sole, false);
            walker.advance(world, Vector::ZERO);
            assert!(walker.is_grounded);
        });
        world.step();
        spent
    });
    times.sum::<f64>() / f64::from(SPAWNS)
}

fn main() {
    let shapes = [
        ("capsule", SharedShape::capsule_y(0.5, 0.4)),
        ("box", SharedShape::cuboid(0.4, 0.9, 0.4)),
    ];
    println!(
        "{:<32}{:>14}{:>14}{:>14}{:>14}{:>10}",
        "Microseconds", "Rapier, best", "median", "Body, best", "median", "lead"
    );
    for scale in SCALES {
        for (name, shape) in &shapes {
            let time = |scene: Scene| {
                let level = scene.level(scale);
                let name = format!("x{scale} {name} {scene:?}").to_lowercase();
                compare(&name, |controller| walk(scene, (&level, scale), shape, controller))
            };
            let leads = Scene::ORDINARY.map(time);
            if let Some(product) = leads.into_iter().product::<Option<f64>>() {
                println!("geometric mean {:.1}x", product.powf(1.0 / leads.len() as f64));
            }
            time(Scene::Dense);
        }
        let (capsule, count) = (&shapes[0].1, 200 * scale);
        for tick in [0, 1] {
            // Rapier's controller takes minutes over one tick of the large pile.
            let run = |controller| match controller {
                Controller::Rapier if scale > 1 => f64::NAN,
                _ => pile(count, tick, capsule, controller),
            };
            compare(&format!("x{scale} pile of {count}, tick {}", tick + 1), run);
        }
        let (count, side) = (20_000 * scale, (20_000 * scale).isqrt());
        let tile = |index: usize| {
            ColliderBuilder::cuboid(0.5, 0.5, 0.5).translation(Vector::new(
                (index % side) as f32,
                -0.5,
                (index / side) as f32,
            ))
        };
        let mut world = world_of(&(0..count).map(tile).collect::<Vec<_>>());
        compare(&format!("x{scale} spawn among {count}"), |controller| {
            spawn(&mut world, capsule, controller)
        });
    }
}
