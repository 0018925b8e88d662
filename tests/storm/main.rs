//! Random closed rooms for every mover, with a judge that checks each move by its own geometry.
//!
//! `STORM_SEEDS=7000..14000 cargo test --release --test storm -- --nocapture` runs other rooms. With a
//! range of one seed, the first fault is shrunk to a few colliders and ticks, and printed.
#![allow(clippy::duplicate_mod, reason = "each space includes the engine")]

mod convex;
mod dice;
mod engine;
mod fault;
mod features;
mod form;
mod furnish;
mod judge;
mod play;
mod room;
mod shrink;
mod walkers;

use rapier_slide::testing::{Saving, without};
use rapier3d::glamx::{DQuat as Q, DVec3 as V};
use room::{Controller, Room};
use std::ops::Range;

/// Four rooms of each family in each dimension.
const QUICK_SEEDS: Range<u64> = 0..56;
/// At most one room in this many may have a fault, and none a grave one.
const ROOMS_TO_A_FAULT: usize = 1000;

fn seeds() -> Range<u64> {
    std::env::var("STORM_SEEDS").map_or(QUICK_SEEDS, |range| {
        let (first, end) = range.split_once("..").expect("STORM_SEEDS is a range, such as 0..7000");
        first.parse().unwrap()..end.parse().unwrap()
    })
}

fn storm(controller: Controller) {
    let (rooms, mut faulty, mut grave) = (seeds().count(), 0, 0);
    let (mut moves, mut disturbed) = (0, 0);
    for seed in seeds() {
        let room = Room::new(seed, controller);
        let outcome = play::run(&room);
        (moves, disturbed) = (moves + outcome.moves, disturbed + outcome.disturbed);
        let Some(worst) = outcome.faults.iter().min_by_key(|fault| !fault.kind.is_grave()) else {
            continue;
        };
        println!("{controller:?}, seed {seed}: {worst}");
        if rooms == 1 {
            shrink::describe(&shrink::shrink(&room, &outcome, worst));
        }
        faulty += 1;
        grave += usize::from(worst.kind.is_grave());
    }
    println!("{controller:?}: {faulty} of {rooms} rooms have a fault, {grave} of them a grave one");
    println!("{controller:?}: {disturbed} of {moves} moves were disturbed by something that moves");
    assert!(grave == 0 && faulty * ROOMS_TO_A_FAULT <= rooms);
}

#[test]
fn bodies() {
    storm(Controller::Body);
}

#[test]
fn compound_bodies() {
    storm(Controller::Compound);
}

#[test]
fn floating_bodies() {
    storm(Controller::Floating);
}

#[test]
fn planar_bodies() {
    storm(Controller::Planar);
}

#[test]
fn the_drop_in() {
    storm(Controller::DropIn);
}

#[test]
fn slide() {
    storm(Controller::Slide);
}

/// Asserts that each room is played `otherwise` as it usually is, bit for bit.
fn plays_the_same(otherwise: impl Fn(&Room) -> play::Outcome) {
    use Controller::*;
    let controllers = [Body, Compound, Floating, Planar, DropIn, Slide].into_iter().cycle();
    for (seed, controller) in seeds().zip(controllers) {
        let room = Room::new(seed, controller);
        let [usual, other] = [play::run(&room), otherwise(&room)].map(|outcome| outcome.history);
        // Unlike `==`, the text tells one zero from the other.
        let differs = usual
            .iter()
            .zip(&other)
            .position(|(usual, other)| format!("{usual:?}") != format!("{other:?}"));
        assert_eq!((differs, usual.len()), (None, other.len()), "{controller:?}, seed {seed}");
    }
}

/// A proof that a cast hits nothing only saves a call of `cast_shape`.
#[test]
fn every_room_plays_the_same_without_the_proofs() {
    plays_the_same(|room| without(Saving::Proofs, || play::run(room)));
}

#[test]
fn every_room_plays_the_same_without_the_stride() {
    plays_the_same(|room| without(Saving::Stride, || play::run(room)));
}

#[test]
fn every_room_plays_the_same_with_rollbacks_on_another_thread() {
    plays_the_same(|room| {
        std::thread::scope(|scope| scope.spawn(|| play::run_with(room, true)).join().unwrap())
    });
}
