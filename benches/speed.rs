//! The time of one move on the course's timed scenes, beside Rapier's controller.

// The tests share these files, and use the rest.
#![allow(dead_code, unused_imports, clippy::duplicate_mod)]

#[path = "../tests/course/single.rs"]
mod course;

use course::trial::{Controller, Figure, LAP_TICKS, Trial};
use course::{dim2, dim3};

fn main() {
    let mut criterion = benches::criterion();
    for figure in [Figure::Capsule, Figure::Box] {
        for scene in dim2::scenes().into_iter().chain(dim3::scenes()) {
            let group = format!("{}d/{figure:?}/{}", scene.dim, scene.name).to_lowercase();
            for controller in [Controller::Rapier, Controller::DropIn, Controller::Body] {
                let lap = || (scene.run)(Trial::timed(controller, figure));
                benches::bench(&mut criterion, (&group, &format!("{controller:?}")), || {
                    // The distance shows that none is fast by being stuck.
                    println!("{group}/{controller:?} covers {:.0} m", lap().metres);
                    || lap().spent / LAP_TICKS
                });
            }
        }
    }
}
