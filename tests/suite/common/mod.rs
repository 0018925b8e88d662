//! Scenes that are written once, in metres and in the XY plane, and run for every kind of body.

#![allow(dead_code, unused_imports, unused_macros, clippy::duplicate_mod)]

pub mod dim2;
pub mod dim3;
pub mod planar;

pub use rapier2d::math::Vec2;

pub fn xy(x: f32, y: f32) -> Vec2 {
    Vec2::new(x, y)
}

/// Every pair of one of `first` and one of `second`.
pub fn pairs<A: Copy, B: Copy, const N: usize>(
    first: impl IntoIterator<Item = A>,
    second: [B; N],
) -> impl Iterator<Item = (A, B)> {
    first.into_iter().flat_map(move |a| second.map(|b| (a, b)))
}

/// A number from `low` to `high`.
pub fn between(rng: &mut fastrand::Rng, low: f32, high: f32) -> f32 {
    low + (high - low) * rng.f32()
}

#[track_caller]
pub fn near(found: f32, expected: f32, tolerance: f32) {
    assert!(
        (found - expected).abs() <= tolerance,
        "found {found}, expected {expected} ± {tolerance}"
    );
}

#[track_caller]
pub fn near_xy(found: Vec2, expected: Vec2, tolerance: f32) {
    assert!(
        found.distance(expected) <= tolerance,
        "found {found}, expected {expected} ± {tolerance}"
    );
}

/// Repeats a module of tests for each of the named spaces.
macro_rules! in_spaces {
    ([$($space:ident),+], mod $name:ident $tests:tt) => {
        mod $name {
            $(crate::common::in_spaces!($space $tests);)+
        }
    };
    ($space:ident { $($item:tt)* }) => {
        pub mod $space {
            #[allow(unused_imports)]
            use crate::common::{$space::*, between, near, near_xy, pairs, xy, Vec2};
            $($item)*
        }
    };
}
pub(crate) use in_spaces;

/// The least distance between any two of `places`.
pub fn nearest_pair(places: &[Vec2]) -> f32 {
    let pairs = places
        .iter()
        .enumerate()
        .flat_map(|(i, a)| places[..i].iter().map(move |b| a.distance(*b)));
    pairs.fold(f32::MAX, f32::min)
}
