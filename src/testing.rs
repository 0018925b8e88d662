//! Switches for this crate's own tests. They exist only with the internal feature `_testing`.

#[cfg(feature = "_testing")]
pub use switches::*;

#[cfg(not(feature = "_testing"))]
#[inline(always)]
pub(crate) fn uses_proofs() -> bool {
    true
}

#[cfg(not(feature = "_testing"))]
pub(crate) use uses_proofs as uses_cache;

#[cfg(feature = "_testing")]
mod switches {
    use std::cell::Cell;
    use std::thread::LocalKey;

    thread_local! {
        static USES_PROOFS: Cell<bool> = const { Cell::new(true) };
        static USES_CACHE: Cell<bool> = const { Cell::new(true) };
    }

    /// Runs `job` with `cast_shape` asked about every piece, even one that a cast is proven to miss.
    pub fn without_proofs<R>(job: impl FnOnce() -> R) -> R {
        without(&USES_PROOFS, job)
    }

    /// Runs `job` with the pieces gathered anew for every query.
    pub fn without_cache<R>(job: impl FnOnce() -> R) -> R {
        without(&USES_CACHE, job)
    }

    fn without<R>(switch: &'static LocalKey<Cell<bool>>, job: impl FnOnce() -> R) -> R {
        switch.set(false);
        let result = job();
        switch.set(true);
        result
    }

    #[inline(always)]
    pub(crate) fn uses_proofs() -> bool {
        USES_PROOFS.get()
    }

    #[inline(always)]
    pub(crate) fn uses_cache() -> bool {
        USES_CACHE.get()
    }
}
