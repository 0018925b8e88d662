//! The memory that each thread keeps between moves, so that a steady move allocates nothing.
//!
//! A move empties it before it reads it, so nothing in it can change an answer.

use super::cache::Caps;
use super::cast::CastBuffers;
use super::gather::SearchBuffers;
use super::obstacle::WorldCollision;
use super::still::Kept;
use super::trace::Traced;
use std::cell::{Cell, RefCell};

/// What the queries of a move write to.
#[derive(Default)]
pub(super) struct Buffers {
    pub search: SearchBuffers,
    pub cast: CastBuffers,
    pub collisions: Vec<WorldCollision>,
    pub trace: Vec<Traced>,
}

type Memory = (Buffers, RefCell<Caps>);

thread_local! {
    static MEMORY: Cell<Option<Box<Memory>>> = const { Cell::new(None) };
    static SHARED: Cell<Option<Box<Kept>>> = const { Cell::new(None) };
}

/// A loan of this thread's memory. Each part is taken when it is first needed, and goes back when this is dropped.
#[derive(Default)]
pub(crate) struct Scratch {
    memory: Option<Box<Memory>>,
    shared: Option<Box<Kept>>,
}

impl Scratch {
    /// For a mover that keeps nothing of its own.
    pub fn kept(&mut self) -> &mut Kept {
        take_shared(&mut self.shared)
    }

    pub(super) fn memory(&mut self) -> &mut Memory {
        take_memory(&mut self.memory)
    }

    pub(super) fn both(&mut self) -> (&mut Memory, &mut Kept) {
        (take_memory(&mut self.memory), take_shared(&mut self.shared))
    }
}

#[inline(always)]
fn take_memory(loan: &mut Option<Box<Memory>>) -> &mut Memory {
    loan.get_or_insert_with(|| MEMORY.try_with(Cell::take).ok().flatten().unwrap_or_default())
}

fn take_shared(loan: &mut Option<Box<Kept>>) -> &mut Kept {
    loan.get_or_insert_with(|| {
        SHARED.try_with(Cell::take).ok().flatten().unwrap_or_else(|| Box::new(Kept::shared()))
    })
}

impl Drop for Scratch {
    fn drop(&mut self) {
        // While the thread is ending there is nowhere to keep them.
        if let Some(memory) =
            self.memory.take().filter(|memory| !memory.0.search.leaves.is_oversized())
        {
            let _ = MEMORY.try_with(|kept| kept.set(Some(memory)));
        }
        if let Some(mut shared) = self.shared.take() {
            shared.trim();
            let _ = SHARED.try_with(|kept| kept.set(Some(shared)));
        }
    }
}
