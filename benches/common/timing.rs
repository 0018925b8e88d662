//! Criterion, for work that keeps its own clock so that set-up and the world's step stay off it.

use criterion::{Criterion, SamplingMode};
use std::time::Duration;

const ROUNDS: u32 = 40;

/// A name, and a run that returns its time on the clock.
pub type Job<'a> = (String, Box<dyn FnMut() -> Duration + 'a>);

/// Benchmarks every job, then runs them all in turn for some rounds, so that a busy spell on the
/// machine spoils none of them for good. Returns the best time of each in nanoseconds, or NaN for
/// one that the command line filtered out.
pub fn best_times(jobs: &mut [Job]) -> Vec<f64> {
    // A tenth of a second on the clock takes several times that in set-up and steps.
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(20))
        .measurement_time(Duration::from_millis(100))
        .configure_from_args();
    let mut best = vec![f64::NAN; jobs.len()];
    for ((name, run), best) in jobs.iter_mut().zip(&mut best) {
        let (group, name) = name.rsplit_once('/').expect("a group and a name");
        criterion.benchmark_group(group).sampling_mode(SamplingMode::Flat).bench_function(
            name,
            |bencher| {
                bencher.iter_custom(|runs| {
                    (0..runs)
                        .map(|_| run())
                        .inspect(|time| *best = best.min(time.as_nanos() as f64))
                        .sum()
                });
            },
        );
    }
    for _ in 0..ROUNDS {
        for ((_, run), best) in jobs.iter_mut().zip(&mut best).filter(|(_, best)| !best.is_nan()) {
            *best = best.min(run().as_nanos() as f64);
        }
    }
    best
}
