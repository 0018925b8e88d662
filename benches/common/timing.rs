//! Criterion, for work that keeps its own clock so that set-up and the world's step stay off it.

use criterion::{Criterion, SamplingMode};
use std::time::Duration;

/// A tenth of a second on the clock takes several times that in set-up and steps.
pub fn criterion() -> Criterion {
    Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(20))
        .measurement_time(Duration::from_millis(100))
        .configure_from_args()
}

/// Benchmarks `run`, which returns its time on the clock. Returns the best of them in nanoseconds,
/// which other load on the machine affects least, or NaN if the benchmark was filtered out.
pub fn best_of(
    criterion: &mut Criterion,
    group: &str,
    name: &str,
    mut run: impl FnMut() -> Duration,
) -> f64 {
    let (mut group, mut best) = (criterion.benchmark_group(group), f64::NAN);
    group.sampling_mode(SamplingMode::Flat).bench_function(name, |bencher| {
        bencher.iter_custom(|runs| {
            (0..runs).map(|_| run()).inspect(|time| best = best.min(time.as_nanos() as f64)).sum()
        });
    });
    best
}
