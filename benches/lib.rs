//! What the benchmarks share.

use criterion::{Criterion, SamplingMode};
use std::time::{Duration, Instant};

/// Criterion, set up for runs that each simulate hundreds of ticks.
pub fn criterion() -> Criterion {
    Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args()
}

/// Benchmarks a run that returns its own time, so that building its world stays off the clock.
/// `prepare` is called once, and only if the command line selects `group/name`.
pub fn bench<Run: FnMut() -> Duration>(
    criterion: &mut Criterion,
    (group, name): (&str, &str),
    mut prepare: impl FnMut() -> Run,
) {
    let mut run = None;
    let mut group = criterion.benchmark_group(group);
    group.sampling_mode(SamplingMode::Flat).bench_function(name, |bencher| {
        let run = run.get_or_insert_with(&mut prepare);
        bencher.iter_custom(|count| (0..count).map(|_| run()).sum());
    });
}

/// How long `work` takes.
pub fn timed(work: impl FnOnce()) -> Duration {
    let started = Instant::now();
    work();
    started.elapsed()
}
