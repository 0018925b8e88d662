//! The best time of work that keeps its own clock, so that set-up and the world's step stay off it.

use std::time::Duration;

const ROUNDS: u32 = 60;

/// A name, and a run that returns its time on the clock.
pub type Job<'a> = (String, Box<dyn FnMut() -> Duration + 'a>);

/// Runs all the jobs in turn for some rounds, so that a busy spell on the machine spoils none of them
/// for good. Returns the best time of each in nanoseconds, or NaN for one whose name lacks a word of
/// the command line.
pub fn best_times(jobs: &mut [Job]) -> Vec<f64> {
    let words: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let mut best = vec![f64::NAN; jobs.len()];
    for _ in 0..ROUNDS {
        for ((name, run), best) in jobs.iter_mut().zip(&mut best) {
            if words.iter().all(|word| name.contains(word)) {
                *best = best.min(run().as_nanos() as f64);
            }
        }
    }
    best
}
