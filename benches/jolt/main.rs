//! A character's whole tick under default settings, beside that of Jolt's `CharacterVirtual` with an inner body.
//!
//! It needs `g++`, and conda-forge's build of Jolt in the folder `JOLT`:
//!
//! ```sh
//! micromamba create -p "$PWD/target/jolt" -c conda-forge jolt-physics=5.5.0
//! JOLT=$PWD/target/jolt cargo bench -p benches --features jolt --bench jolt
//! ```

#![allow(dead_code, reason = "the benchmark of the tick shares these files, and uses the rest")]

#[path = "../tick/scenes.rs"]
mod scenes;
#[path = "../tick/walker.rs"]
mod walker;

use rapier3d::prelude::*;
use scenes::Scene;
use std::fs::{self, File};
use std::process::Command;
use walker::{Controller, Walker};

/// The two engines take this many turns through all scenes, so that a busy machine slows all alike.
const TURNS: u32 = 12;
const LAPS_IN_A_TURN: u32 = 2;
const TICKS: u32 = 200;
/// Each stretch of this many ticks counts at its best over all laps.
const STRETCH: usize = 10;
const PLAYER: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/jolt-player");

#[derive(Default)]
struct Lap {
    /// The nanoseconds of each stretch.
    stretches: Vec<f64>,
    /// How far all characters went together.
    metres: f64,
}

/// The best laps of one engine: with nobody in the world, and with the crowd.
#[derive(Default)]
struct Record([Lap; 2]);

impl Record {
    fn add(&mut self, laps: [Lap; 2]) {
        for (best, mut lap) in self.0.iter_mut().zip(laps) {
            lap.stretches
                .iter_mut()
                .zip(&best.stretches)
                .for_each(|(time, best)| *time = time.min(*best));
            *best = lap;
        }
    }

    /// The nanoseconds of a tick, and the metres of a lap, for one of `count` characters.
    fn each_of(&self, count: usize) -> [f64; 2] {
        let [empty, full] = self.0.each_ref().map(|lap| lap.stretches.iter().sum::<f64>());
        [(full - empty) / f64::from(TICKS), self.0[1].metres].map(|all| all / count as f64)
    }
}

/// The flags must be those that the library was built with.
fn build_player() {
    let jolt = std::env::var("JOLT").expect("JOLT must be the folder that Jolt is installed in");
    let flags = "-std=c++17 -O3 -DNDEBUG -fno-rtti -fno-exceptions -pthread -w -mavx2 -mbmi -mpopcnt -mlzcnt -mf16c \
        -mfpmath=sse -ffp-contract=off -DJPH_SHARED_LIBRARY -DJPH_CROSS_PLATFORM_DETERMINISTIC -DJPH_OBJECT_STREAM";
    let status = Command::new("g++")
        .args(flags.split(' '))
        .args([concat!(env!("CARGO_MANIFEST_DIR"), "/jolt/player.cpp"), "-o", PLAYER])
        .args([
            format!("-I{jolt}/include"),
            format!("{jolt}/lib/libJolt.so"),
            format!("-Wl,-rpath,{jolt}/lib"),
        ])
        .status();
    assert!(status.expect("g++ must be installed").success());
}

/// A scene as lines of a word and its vectors. The level is upright cuboids, and meshes at the origin.
fn describe(
    scene: Scene,
    level: &[ColliderBuilder],
    (figure, shape): (&str, &SharedShape),
) -> String {
    let line = |word: &str, vectors: &[Vector]| {
        vectors.iter().fold(word.to_owned(), |line, v| format!("{line} {} {} {}", v.x, v.y, v.z))
            + "\n"
    };
    let solids =
        level.iter().map(|solid| match (solid.shape.as_cuboid(), solid.shape.as_trimesh()) {
            (Some(cuboid), _) => line(
                "cuboid",
                &[
                    cuboid.half_extents,
                    solid.position.translation,
                    solid.position.rotation.to_scaled_axis(),
                ],
            ),
            (_, mesh) => mesh
                .expect("a mesh")
                .triangles()
                .map(|face| line("triangle", face.vertices()))
                .collect(),
        });
    let starts = scene.starts(1).into_iter().map(|sole| line("start", &[sole]));
    let runs = (0..TICKS).map(|tick| line("run", &[scene.run(tick)]));
    solids
        .chain(starts)
        .chain(runs)
        .chain([line(figure, &[shape.compute_local_aabb().maxs])])
        .collect()
}

fn play_jolt(scene: &str, record: &mut Record) {
    let scene = File::open(scene).expect("the scene");
    let output = Command::new(PLAYER)
        .arg(LAPS_IN_A_TURN.to_string())
        .stdin(scene)
        .output()
        .expect("the player");
    assert!(output.status.success());
    let text = String::from_utf8_lossy(&output.stdout);
    let mut laps = text.lines().map(|line| {
        let mut stretches: Vec<f64> =
            line.split(' ').map(|number| number.parse().expect("a number")).collect();
        Lap { metres: stretches.pop().expect("the metres"), stretches }
    });
    (0..LAPS_IN_A_TURN).for_each(|_| record.add([(); 2].map(|()| laps.next().expect("a lap"))));
}

fn our_lap(scene: Scene, level: &[ColliderBuilder], shape: &SharedShape, starts: &[Vector]) -> Lap {
    let mut world = PhysicsWorld::new();
    level.iter().for_each(|solid| _ = world.insert_collider(solid.clone(), None));
    // A step with nothing awake is cut short. With this far away, its fixed cost is not laid on the characters.
    let bystander = RigidBodyBuilder::kinematic_velocity_based().translation(Vector::Y * 500.0);
    world.insert(bystander.linvel(Vector::X), ColliderBuilder::ball(0.5));
    let spawn = |&sole| Walker::new(&mut world, Controller::Body, shape, sole, false);
    let mut crowd: Vec<_> = starts.iter().map(spawn).collect();
    world.step();

    let (runs, mut lap) =
        ((0..TICKS).map(|tick| scene.run(tick)).collect::<Vec<_>>(), Lap::default());
    for stretch in runs.chunks(STRETCH) {
        let spent = benches::timed(|| {
            for &run in stretch {
                for walker in &mut crowd {
                    let from = walker.at;
                    walker.advance(&mut world, run);
                    lap.metres += f64::from((walker.at - from).with_y(0.0).length());
                }
                world.step();
            }
        });
        lap.stretches.push(spent.as_secs_f64() * 1e9);
    }
    lap
}

/// One shape in one scene.
struct Contest<'a> {
    scene: Scene,
    figure: (&'a str, &'a SharedShape),
    level: Vec<ColliderBuilder>,
    /// Where Jolt's player finds it.
    file: String,
    jolt: Record,
    ours: Record,
}

impl<'a> Contest<'a> {
    fn new(scene: Scene, figure: (&'a str, &'a SharedShape)) -> Self {
        let (level, file) = (scene.level(1), format!("{PLAYER}-{}-{scene:?}.txt", figure.0));
        fs::write(&file, describe(scene, &level, figure)).expect("a folder to write in");
        Self { scene, figure, level, file, jolt: Record::default(), ours: Record::default() }
    }

    fn take_turns(&mut self) {
        play_jolt(&self.file, &mut self.jolt);
        for _ in 0..LAPS_IN_A_TURN {
            let crowds = [Vec::new(), self.scene.starts(1)];
            self.ours
                .add(crowds.map(|starts| our_lap(self.scene, &self.level, self.figure.1, &starts)));
        }
    }

    /// Prints a row, and returns how many times as fast ours is.
    fn report(&self) -> f64 {
        let count = self.scene.starts(1).len();
        let [[their_time, their_way], [time, way]] =
            [&self.jolt, &self.ours].map(|record| record.each_of(count));
        let (figure, scene, ratio) =
            (self.figure.0, format!("{:?}", self.scene), their_time / time);
        println!(
            "{figure:8}{scene:8}{their_time:10.0}{time:10.0}{ratio:8.2}{their_way:9.1}{way:6.1}"
        );
        ratio
    }
}

fn main() {
    build_player();
    let figures = [
        ("capsule", &SharedShape::capsule_y(0.5, 0.4)),
        ("box", &SharedShape::cuboid(0.4, 0.9, 0.4)),
    ];
    let mut contests = figures.map(|figure| {
        (
            Scene::ORDINARY.map(|scene| Contest::new(scene, figure)),
            Contest::new(Scene::Dense, figure),
        )
    });
    for _ in 0..TURNS {
        for (ordinary, dense) in &mut contests {
            ordinary.iter_mut().chain([dense]).for_each(Contest::take_turns);
        }
    }
    println!("{:16}{:>10}{:>10}{:>8}{:>15}", "", "Jolt, ns", "ours, ns", "times", "metres of each");
    for (ordinary, dense) in &contests {
        let product: f64 = ordinary.iter().map(Contest::report).product();
        println!(
            "{:8}{:28}{:8.2}",
            dense.figure.0,
            "geometric mean",
            product.powf(1.0 / ordinary.len() as f64)
        );
        dense.report();
    }
}
