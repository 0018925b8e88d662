//! The obstacle course: every case for capsule and box, on solids and on a mesh, at random speeds
//! and angles, and in 2D also in pixels and mirrored. `COURSE_SEED` picks other runs.

// The benchmarks share these files, and use the rest.
#![allow(dead_code, unused_imports, clippy::duplicate_mod)]

mod dim2;
mod dim3;
mod trial;

use trial::{Build, Case, Controller, Figure, Trial};

const REPEATS: u64 = 10;

fn trials(controller: Controller, dim: u8) -> Vec<Trial> {
    let first: u64 =
        std::env::var("COURSE_SEED").map_or(1, |seed| seed.parse().expect("an integer"));
    let mut all = Vec::new();
    for figure in [Figure::Capsule, Figure::Box] {
        for build in [Build::Solids, Build::Mesh] {
            for repeat in 0..REPEATS {
                let unit = if dim == 2 && repeat % 2 == 1 { 32.0 } else { 1.0 };
                let (seed, mirrored) =
                    (first * 1000 + all.len() as u64, dim == 2 && repeat % 4 >= 2);
                all.push(Trial { controller, figure, build, unit, mirrored, seed });
            }
        }
    }
    all
}

/// The failed runs, and the number of runs.
fn run(controller: Controller, cases: &[Case]) -> (Vec<String>, usize) {
    let (mut failures, mut runs) = (Vec::new(), 0);
    for case in cases {
        for trial in trials(controller, case.dim) {
            runs += 1;
            if let Err(reason) = (case.run)(&mut trial.clone()) {
                failures.push(format!("{}: {trial:?}: {reason}", case.name));
            }
        }
    }
    println!("{controller:?} in {}D passes {} of {runs} runs", cases[0].dim, runs - failures.len());
    (failures, runs)
}

fn passes(controller: Controller, cases: &[Case]) {
    let (failures, _) = run(controller, cases);
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn the_2d_body_passes() {
    passes(Controller::Body, &dim2::cases());
}

#[test]
fn the_3d_body_passes() {
    passes(Controller::Body, &dim3::cases());
}

#[test]
fn the_2d_drop_in_passes() {
    passes(Controller::DropIn, &dim2::cases());
}

#[test]
fn the_3d_drop_in_passes() {
    passes(Controller::DropIn, &dim3::cases());
}

#[test]
fn the_course_catches_the_faults_of_rapiers_controller() {
    for cases in [dim2::cases(), dim3::cases()] {
        let (failures, runs) = run(Controller::Rapier, &cases);
        assert!(failures.len() > runs / 4);
    }
}
