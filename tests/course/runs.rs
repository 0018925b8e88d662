//! The runs that both precisions make.

use super::trial::{Build, Carrier, Case, Controller, Drive, Figure, Path, Place, Trial};
use super::{Real, dim2, dim3};

const REPEATS: u64 = 10;

pub fn trials(controller: Controller, dim: u8) -> Vec<Trial> {
    let first: u64 =
        std::env::var("COURSE_SEED").map_or(1, |seed| seed.parse().expect("an integer"));
    let mut all = Vec::new();
    for figure in [Figure::Capsule, Figure::Box] {
        for build in [Build::Solids, Build::Mesh] {
            for repeat in 0..REPEATS {
                let unit = if dim == 2 && repeat % 2 == 1 { 32.0 } else { 1.0 };
                let (seed, mirrored) =
                    (first * 1000 + all.len() as u64, dim == 2 && repeat % 4 >= 2);
                all.push(Trial {
                    controller,
                    figure,
                    build,
                    unit,
                    mirrored,
                    seed,
                    far: 0.0,
                    carrier: None,
                    path: Default::default(),
                });
            }
        }
    }
    all
}

/// The failed runs, and the number of runs.
pub fn run(controller: Controller, cases: &[Case]) -> (Vec<String>, usize) {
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

/// The character's path through `case`, which it must pass.
pub fn path(case: &Case, trial: Trial) -> Result<Vec<Place>, String> {
    let path = Path(Some(Default::default()));
    (case.run)(&mut Trial { path: path.clone(), ..trial })?;
    Ok(path.0.unwrap().take())
}

#[test]
fn the_walking_cases_play_on_a_carrier_as_they_do_at_rest() {
    // The others have bodies or an origin of their own, or roam where the least rounding picks another way.
    let others = ["ride", "pushed", "turntable", "far_from", "rubble", "crags"];
    let (rng, mut failures) = (&mut fastrand::Rng::with_seed(1), Vec::new());
    for case in [dim2::cases(), dim3::cases()].concat() {
        let walks = !others.iter().any(|other| case.name.contains(other));
        for trial in trials(Controller::Body, case.dim)
            .into_iter()
            .filter(|trial| walks && trial.seed % 3 == 0)
        {
            let heading = [(rng.f32() as Real), (rng.f32() as Real), (rng.f32() as Real)]
                .map(|part| 2.0 * part - 1.0);
            let speed = 100.0 * (rng.f32() as Real).sqrt()
                / heading.iter().map(|part| part * part).sum::<Real>().sqrt();
            let drive = [Drive::Position, Drive::Velocity, Drive::Dynamic][rng.usize(..3)];
            let carrier = Carrier { drive, velocity: heading.map(|part| part * speed) };
            let at_rest = path(&case, trial.clone()).unwrap();
            let verdict = path(&case, Trial { carrier: Some(carrier), ..trial.clone() }).and_then(
                |carried| {
                    let differs = |(a, b): (&Place, &Place)| {
                        a.1 != b.1 || (0..3).any(|axis| (a.0[axis] - b.0[axis]).abs() > 0.001)
                    };
                    let tick = at_rest.iter().zip(&carried).position(differs);
                    tick.map_or(Ok(()), |tick| {
                        Err(format!(
                            "tick {tick}: {:?} at rest, {:?} carried",
                            at_rest[tick], carried[tick]
                        ))
                    })
                },
            );
            failures.extend(
                verdict
                    .err()
                    .map(|reason| format!("{}: {reason}: {carrier:?}, {trial:?}", case.name)),
            );
        }
    }
    assert!(failures.is_empty(), "{} differ:\n{}", failures.len(), failures.join("\n"));
}
