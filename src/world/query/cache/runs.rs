//! Bounds around runs of pieces, so that a short ray among thousands looks at a few.
//!
//! Pieces come in the order of a tree or a grid, so those in a run lie together.

use super::prelude::*;

/// The pieces in a run of each level, the longest first. Each length is a multiple of the next.
const LENGTHS: [usize; 3] = [512, 64, 8];

#[derive(Default)]
pub(crate) struct Runs([Vec<Bounds>; LENGTHS.len()]);

impl Runs {
    /// With no runs, nothing is skipped.
    pub fn clear(&mut self) {
        self.0.iter_mut().for_each(Vec::clear);
    }

    pub fn fill(&mut self, pieces: impl Iterator<Item = Bounds>) {
        for (index, piece) in pieces.enumerate() {
            for (runs, length) in self.0.iter_mut().zip(LENGTHS) {
                match runs.get_mut(index / length) {
                    Some(run) => *run = run.merged(piece),
                    None => runs.push(piece),
                }
            }
        }
    }

    /// The indices under `count`, in order, without the runs that lie outside `bounds`.
    pub fn around(&self, count: usize, bounds: Bounds) -> impl Iterator<Item = usize> {
        let skip = move |mut index: usize| {
            let outside = |index: usize| {
                let mut levels = self.0.iter().zip(LENGTHS);
                levels.find(|(runs, length)| {
                    index.is_multiple_of(*length)
                        && runs.get(index / length).is_some_and(|run| !run.meets(&bounds))
                })
            };
            while let Some((_, length)) = outside(index) {
                index += length;
            }
            (index < count).then_some(index)
        };
        std::iter::successors(skip(0), move |index| skip(index + 1))
    }
}
