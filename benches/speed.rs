//! The time of one move on the course's timed scenes, beside Rapier's controller.

// The tests share these files, and use the rest.
#![allow(dead_code, unused_imports, clippy::duplicate_mod)]

#[path = "../tests/course/single.rs"]
mod course;
#[path = "common/timing.rs"]
mod timing;

use course::trial::{Controller, Figure, LAP_TICKS, Scene, Trial};
use course::{dim2, dim3};

const CONTROLLERS: [Controller; 3] = [Controller::Rapier, Controller::DropIn, Controller::Body];

fn name(scene: &Scene, figure: Figure) -> String {
    format!("{}d/{figure:?}/{}", scene.dim, scene.name).to_lowercase()
}

fn main() {
    let sets = [Figure::Capsule, Figure::Box]
        .map(|figure| [(figure, dim2::scenes()), (figure, dim3::scenes())])
        .concat();
    let mut jobs = Vec::<timing::Job>::new();
    for &(figure, ref scenes) in &sets {
        for (scene, controller) in
            scenes.iter().flat_map(|scene| CONTROLLERS.map(|controller| (scene, controller)))
        {
            let lap = move || (scene.run)(Trial::timed(controller, figure)).spent;
            jobs.push((format!("{}/{controller:?}", name(scene, figure)), Box::new(lap)));
        }
    }
    let times = timing::best_times(&mut jobs);

    println!("Best lap: time per move, speed-up over Rapier's controller, distance covered");
    let mut rows = times.chunks(CONTROLLERS.len());
    for &(figure, ref scenes) in &sets {
        let mut log_ratios = [0.0; 3];
        for (scene, row) in scenes.iter().zip(&mut rows) {
            print!("{:<20}", name(scene, figure));
            for ((controller, lap), sum) in CONTROLLERS.into_iter().zip(row).zip(&mut log_ratios) {
                let (nanos, ratio) = (lap / f64::from(LAP_TICKS), row[0] / lap);
                let metres = (scene.run)(Trial::timed(controller, figure)).metres;
                print!("  {controller:?} {nanos:>6.0} ns {ratio:>4.1}x {metres:>3.0} m");
                *sum += ratio.ln();
            }
            println!();
        }
        let [_, drop_in, body] = log_ratios.map(|sum| (sum / scenes.len() as f64).exp());
        println!("geometric mean: DropIn {drop_in:.1}x, Body {body:.1}x\n");
    }
}
