//! How many runs of the obstacle course each controller passes.

// The tests share these files, and use the rest.
#![allow(dead_code, unused_imports, clippy::duplicate_mod)]

#[path = "../tests/course/single.rs"]
mod course;

use course::trial::Controller;
use course::{dim2, dim3, runs};

fn main() {
    for controller in [Controller::Rapier, Controller::DropIn, Controller::Body] {
        runs::run(controller, &dim2::cases());
        runs::run(controller, &dim3::cases());
    }
}
