//! The memory that each thread keeps between moves, so that a steady move allocates nothing.
//!
//! A move empties it before it reads it, so nothing in it can change an answer.

use super::cache::Nearby;
use super::cast::CastBuffers;
use super::gather::SearchBuffers;
use super::obstacle::WorldCollision;
use super::shape::{KEPT_PIECES, SweptShape};
use super::trace::Traced;
use std::cell::Cell;

/// What the queries of a move write to.
#[derive(Default)]
pub(super) struct Buffers {
    pub nearby: Nearby,
    pub search: SearchBuffers,
    pub cast: CastBuffers,
    pub collisions: Vec<WorldCollision>,
    pub trace: Vec<Traced>,
}

type Memory = Box<(SweptShape, Buffers)>;

thread_local! {
    static KEPT: Cell<Option<Memory>> = const { Cell::new(None) };
}

/// A loan of this thread's memory, which goes back when it is dropped.
pub(crate) struct Scratch(Option<Memory>);

impl Scratch {
    pub fn take() -> Self {
        Self(KEPT.try_with(Cell::take).ok().flatten())
    }

    pub(super) fn memory(&mut self) -> &mut (SweptShape, Buffers) {
        self.0.get_or_insert_default()
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let is_usual = |memory: &Memory| {
            !memory.1.nearby.is_oversized() && memory.1.search.leaves.capacity() <= KEPT_PIECES
        };
        // While the thread is ending there is nowhere to keep it.
        let _ = KEPT.try_with(|kept| kept.set(self.0.take().filter(is_usual)));
    }
}
