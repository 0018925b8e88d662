//! The 2D timed scenes, beside Box2D's character mover. That mover neither snaps nor steps, so
//! stairs are left out.

// The tests share these files, and use the rest.
#![allow(dead_code, unused_imports, clippy::unnecessary_cast)]

#[path = "../../tests/course/dim2.rs"]
mod dim2;
mod mover;
#[path = "../../tests/course/trial.rs"]
mod trial;

use trial::{Controller, Figure, LAP_TICKS, Lap, Trial};

type Real = f32;

mod engine2d {
    pub use rapier_slide::{CharacterBody2D as CharacterBody, dim2 as project};
    pub use rapier2d as rapier;
}

fn main() {
    let mut criterion = benches::criterion();
    for scene in dim2::scenes().into_iter().filter(|scene| scene.name != "stairs") {
        let ours = |controller| (scene.run)(Trial::timed(controller, Figure::Capsule));
        let laps: [(&str, &dyn Fn() -> Lap); 3] = [
            ("Rapier", &|| ours(Controller::Rapier)),
            ("Box2D", &|| mover::lap(scene.name)),
            ("Body", &|| ours(Controller::Body)),
        ];
        for (name, lap) in laps {
            benches::bench(&mut criterion, (scene.name, name), || {
                println!("{}/{name} covers {:.0} m", scene.name, lap().metres);
                || lap().spent / LAP_TICKS
            });
        }
    }
}
