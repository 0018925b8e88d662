//! Switches for this crate's own tests. They exist only with the internal feature `_testing`.

use std::cell::Cell;

/// Something that only saves time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Saving {
    /// `cast_shape` is not asked about a piece that a cast is proven to miss.
    Proofs,
    /// The pieces that one query gathered serve the next.
    Cache,
    /// What is known of still surroundings is kept between moves, and a stride through them is proven clear.
    Stride,
}

thread_local! {
    static SWITCHED_OFF: Cell<Option<Saving>> = const { Cell::new(None) };
    static STRIDES: Cell<u32> = const { Cell::new(0) };
}

#[inline(always)]
pub(crate) fn uses(saving: Saving) -> bool {
    !cfg!(feature = "_testing") || SWITCHED_OFF.get() != Some(saving)
}

/// Runs `job` without one `saving`.
#[cfg(feature = "_testing")]
pub fn without<R>(saving: Saving, job: impl FnOnce() -> R) -> R {
    SWITCHED_OFF.set(Some(saving));
    let result = job();
    SWITCHED_OFF.set(None);
    result
}

#[inline(always)]
pub(crate) fn note_stride() {
    if cfg!(feature = "_testing") {
        STRIDES.set(STRIDES.get().wrapping_add(1));
    }
}

/// How many of the moves in `job` were strides.
#[cfg(feature = "_testing")]
pub fn count_strides(job: impl FnOnce()) -> u32 {
    let before = STRIDES.get();
    job();
    STRIDES.get().wrapping_sub(before)
}
