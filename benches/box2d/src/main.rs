//! The 2D timed scenes, beside Box2D's character mover. That mover neither snaps nor steps, so
//! stairs are left out.

// The tests share these files, and use the rest.
#![allow(dead_code, unused_imports, clippy::unnecessary_cast)]

#[path = "../../../tests/course/dim2.rs"]
mod dim2;
mod mover;
#[path = "../../../tests/course/trial.rs"]
mod trial;

use trial::{Controller, Figure, LAP_TICKS, Lap, Trial};

type Real = f32;

mod engine2d {
    pub use rapier_slide::{CharacterBody2D as CharacterBody, dim2 as project};
    pub use rapier2d as rapier;
}

const LAPS: u32 = 30;

fn main() {
    let (scenes, mut log_ratio): (Vec<_>, _) =
        (dim2::scenes().into_iter().filter(|scene| scene.name != "stairs").collect(), 0.0);
    for scene in &scenes {
        let ours = |controller| (scene.run)(Trial::timed(controller, Figure::Capsule));
        let runs: [(&str, &dyn Fn() -> Lap); 3] = [
            ("Rapier", &|| ours(Controller::Rapier)),
            ("Box2D", &|| mover::lap(scene.name)),
            ("Body", &|| ours(Controller::Body)),
        ];
        // In turn, so that a busy spell on the machine slows all three.
        let rounds: Vec<_> = (0..LAPS).map(|_| runs.map(|(_, run)| run())).collect();
        let best = [0, 1, 2].map(|index| {
            rounds.iter().map(|round| round[index]).min_by_key(|lap| lap.spent).expect("a lap")
        });
        print!("{:<6}", scene.name);
        for ((name, _), lap) in runs.iter().zip(best) {
            print!("  {name} {:>5} ns {:>3.0} m", (lap.spent / LAP_TICKS).as_nanos(), lap.metres);
        }
        println!();
        log_ratio += best[1].spent.div_duration_f64(best[2].spent).ln();
    }
    println!(
        "Body is {:.2} times as fast as Box2D (geometric mean)",
        (log_ratio / scenes.len() as f64).exp()
    );
}
