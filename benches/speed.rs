//! The time of one move on the course's timed scenes, beside Rapier's controller.

// The tests share these files, and use the rest.
#![allow(dead_code, clippy::duplicate_mod)]

#[path = "../tests/course/dim2.rs"]
mod dim2;
#[path = "../tests/course/dim3.rs"]
mod dim3;
#[path = "common/timing.rs"]
mod timing;
#[path = "../tests/course/trial.rs"]
mod trial;

use std::fmt::Write;
use trial::{Controller, Figure, LAP_TICKS, Trial};

const CONTROLLERS: [Controller; 3] = [Controller::Rapier, Controller::DropIn, Controller::Body];

fn main() -> std::fmt::Result {
    let (mut criterion, mut table) = (timing::criterion(), String::new());
    for (figure, scenes) in [Figure::Capsule, Figure::Box].into_iter().flat_map(|figure| [(figure, dim2::scenes()), (figure, dim3::scenes())]) {
        let mut log_ratios = [0.0; 3];
        for scene in &scenes {
            let group = format!("{}d/{figure:?}/{}", scene.dim, scene.name).to_lowercase();
            let laps = CONTROLLERS.map(|controller| {
                let mut metres = 0.0;
                let nanos = timing::best_of(&mut criterion, &group, &format!("{controller:?}"), || {
                    let lap = (scene.run)(Trial::timed(controller, figure));
                    metres = lap.metres;
                    lap.spent
                });
                (nanos / f64::from(LAP_TICKS), metres)
            });
            write!(table, "{group:<20}")?;
            for ((controller, (nanos, metres)), sum) in CONTROLLERS.iter().zip(laps).zip(&mut log_ratios) {
                *sum += (laps[0].0 / nanos).ln();
                write!(table, "  {controller:?} {nanos:>6.0} ns {:>4.1}x {metres:>3.0} m", laps[0].0 / nanos)?;
            }
            writeln!(table)?;
        }
        let [_, drop_in, body] = log_ratios.map(|sum| (sum / scenes.len() as f64).exp());
        writeln!(table, "geometric mean: DropIn {drop_in:.1}x, Body {body:.1}x\n")?;
    }
    print!("Best lap: time per move, speed-up over Rapier's controller, distance covered\n{table}");
    Ok(())
}
