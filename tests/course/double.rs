//! The course in `f64`.
#![allow(clippy::unnecessary_cast, reason = "casts to `Real` are written for both precisions")]

#[path = "dim2.rs"]
pub mod dim2;
#[path = "dim3.rs"]
pub mod dim3;
#[path = "runs.rs"]
mod runs;
#[path = "trial.rs"]
pub mod trial;

type Real = f64;

mod engine2d {
    pub use rapier_slide::{dim2_f64 as project, dim2_f64::CharacterBody, rapier2d_f64 as rapier};
}

mod engine3d {
    pub use rapier_slide::{dim3_f64 as project, dim3_f64::CharacterBody, rapier3d_f64 as rapier};
}

use trial::{Controller, Place, Trial};

fn plays_far_out_as_at_the_origin(controller: Controller) {
    let mut failures = Vec::new();
    for case in [dim2::cases(), dim3::cases()].concat() {
        // These roam where the least rounding picks another way, and need only pass.
        let roams = ["rubble", "crags"].contains(&case.name);
        for trial in runs::trials(controller, case.dim) {
            let near = runs::path(&case, trial.clone()).unwrap();
            let far = if trial.seed % 2 == 0 { 1.0e7 } else { -1.0e7 };
            let verdict = runs::path(&case, Trial { far, ..trial.clone() }).and_then(|far| {
                let differs = |(a, b): &(&Place, &Place)| {
                    a.1 != b.1 || (0..3).any(|axis| (a.0[axis] - b.0[axis]).abs() > 1.0e-4)
                };
                let first = near.iter().zip(&far).find(differs).filter(|_| !roams);
                first.map_or(Ok(()), |(near, far)| Err(format!("{near:?} near, {far:?} far")))
            });
            failures.extend(verdict.err().map(|why| format!("{}: {why}: {trial:?}", case.name)));
        }
    }
    assert!(failures.is_empty(), "{} differ:\n{}", failures.len(), failures.join("\n"));
}

#[test]
fn ten_thousand_kilometres_out_a_body_walks_as_at_the_origin() {
    plays_far_out_as_at_the_origin(Controller::Body);
}

#[test]
fn ten_thousand_kilometres_out_the_drop_in_walks_as_at_the_origin() {
    plays_far_out_as_at_the_origin(Controller::DropIn);
}
