//! The movers' sweep on random levels: against the plain one, and against itself with nothing remembered.

use super::dim::{self, narrow, widen};
use super::geometry::Wide;
use super::rapier::prelude::*;
use super::rapier::utils::CrossProduct;
use super::{
    Clock, ContactRules, Members, QuerySweep, Setup, WorldContact, WorldSweep, start_move,
};
use crate::slide::tolerance::depth;
use crate::{Cast, Phase, Sweep};
use fastrand::Rng;

const SKIN: f64 = 0.02;
const REACH: f64 = depth::TOUCH * SKIN;

fn share(rng: &mut Rng) -> Real {
    rng.f64() as Real
}

fn random(rng: &mut Rng, size: Real) -> Vector {
    Vector::from_array(std::array::from_fn(|_| (2.0 * share(rng) - 1.0) * size))
}

fn turn(rng: &mut Rng) -> Rotation {
    dim::rotation(random(rng, 1.0).gcross(random(rng, 1.0)))
}

fn solid(rng: &mut Rng) -> SharedShape {
    match rng.u8(..4) {
        0 => SharedShape::ball(0.2 + 0.4 * share(rng)),
        1 => SharedShape::capsule_y(0.5 * share(rng), 0.2 + 0.3 * share(rng)),
        2 => SharedShape::new(Cuboid::new(random(rng, 0.5).abs() + 0.15)),
        _ => SharedShape::convex_hull(&[(); 9].map(|()| random(rng, 0.6))).unwrap(),
    }
}

/// A mesh, voxels or a compound, of so many small pieces that a query has only some at hand.
fn dense(rng: &mut Rng) -> SharedShape {
    let places = [(); 400].map(|()| random(rng, 0.7));
    match rng.u8(..3) {
        0 => {
            let corners =
                places.iter().flat_map(|&place| [(); 3].map(|()| place + random(rng, 0.08)));
            let faces = (0..400).map(|face| [0, 1, 2].map(|corner| 3 * face + corner));
            SharedShape::trimesh(corners.collect(), faces.collect()).unwrap()
        }
        // Too sparse to have inner cells, which only a shape that starts among them meets.
        1 => SharedShape::voxels_from_points(Vector::splat(0.015), &places),
        _ => SharedShape::compound(
            places.map(|place| (Pose::from_translation(place), SharedShape::ball(0.03))).into(),
        ),
    }
}

/// Tiles, solids, meshes and voxels, some of them on bodies that stand still.
fn level(rng: &mut Rng) -> PhysicsWorld {
    let mut world = PhysicsWorld::new();
    for x in -4..=4 {
        let half = Vector::splat(4.5).with_x(0.5).with_y(0.5);
        world.insert_collider(
            ColliderBuilder::new(SharedShape::new(Cuboid::new(half)))
                .translation(Vector::X * x as Real - Vector::Y * 2.0),
            None,
        );
    }
    for _ in 0..8 {
        let shape = match rng.u8(..7) {
            6 => dense(rng),
            0 => SharedShape::trimesh(
                [(); 5].map(|()| random(rng, 1.0)).into(),
                vec![[0, 1, 2], [1, 2, 3], [2, 3, 4]],
            )
            .unwrap(),
            1 => SharedShape::voxels(Vector::splat(0.4), &[IVector::ZERO, IVector::X, IVector::Y]),
            _ => solid(rng),
        };
        let body =
            rng.bool().then(|| world.insert_body(RigidBodyBuilder::kinematic_position_based()));
        world.insert_collider(
            ColliderBuilder::new(shape).position(Pose::from_parts(random(rng, 3.0), turn(rng))),
            body,
        );
    }
    world.step();
    world
}

/// Has `check` look at a path of casts through each level. Each starts where the last one stopped,
/// in resting contact, or now and then somewhere new, which may be in an overlap.
fn wander(
    seeds: std::ops::Range<u64>,
    mut check: impl FnMut(&mut WorldSweep, &mut QuerySweep, &Cast<Wide>) -> f64,
) {
    for seed in seeds {
        println!("seed {seed}");
        let rng = &mut Rng::with_seed(seed);
        let (world, shape, rotation) = (level(rng), solid(rng), turn(rng));
        let queries = world.query_pipeline();
        let mut plain = QuerySweep::new(queries, &*shape, rotation).unwrap();
        let members = Members::lone(&*shape, Pose::IDENTITY, &world.colliders, rotation);
        let setup = Setup::new(
            &queries,
            members,
            ContactRules::new(Wide::Y, SKIN),
            Clock::alike(0.01),
            Wide::ZERO,
        );
        start_move(setup, &mut |_| {}, |slider, _| {
            let mut from = Vector::ZERO;
            for _ in 0..60 {
                if rng.u8(..5) == 0 {
                    from = random(rng, 3.0);
                }
                let length = [0.05, 0.5, 6.0][rng.usize(..3)];
                let motion = widen(random(rng, length));
                let cast = Cast {
                    from: widen(from),
                    motion,
                    skin: SKIN,
                    raised: Wide::ZERO,
                    seeks_stairs: false,
                    phase: Phase::Slide,
                };
                from = narrow(cast.from + motion * check(slider.sweep, &mut plain, &cast))
                    .clamp_length_max(5.0);
            }
        })
        .unwrap();
    }
}

fn contacts(sweep: &mut WorldSweep, at: Wide) -> Vec<WorldContact> {
    let mut found = Vec::new();
    sweep.contacts(at, REACH, &mut |contact| found.push(*contact));
    found
}

#[test]
fn a_reused_cache_answers_as_a_fresh_one_does() {
    let mut hits = 0;
    wander(0..150, |sweep, _, cast| {
        let ask = |sweep: &mut WorldSweep, is_fresh: bool| {
            let renew =
                |sweep: &mut WorldSweep| is_fresh.then(|| sweep.set_moving(*sweep.moving()));
            renew(sweep);
            let touched = contacts(sweep, cast.from);
            renew(sweep);
            let hit = sweep.cast(cast);
            renew(sweep);
            (touched, hit, sweep.ray_hits(cast.from, cast.motion))
        };
        let reused = ask(sweep, false);
        assert_eq!(reused, ask(sweep, true));
        hits += u32::from(reused.1.is_some());
        reused.1.map_or(1.0, |hit| hit.fraction)
    });
    assert!(hits > 1500, "{hits} hits");
}

#[test]
fn the_movers_sweep_agrees_with_the_plain_one() {
    const TOLERANCE: f64 = 1.0e-4;
    let (mut hits, mut resting, mut overlapping, mut ambiguous) = (0, 0, 0, 0);
    wander(200..350, |sweep, plain, cast| {
        let (ours, mut theirs) = (contacts(sweep, cast.from), Vec::new());
        plain.contacts(narrow(cast.from), REACH as Real, &mut |contact| theirs.push(*contact));
        assert_eq!(ours.len(), theirs.len(), "{ours:?} and {theirs:?}");
        for (ours, theirs) in ours.iter().zip(&theirs) {
            assert!(
                (ours.gap - f64::from(theirs.gap)).abs() < TOLERANCE,
                "{ours:?} and {theirs:?}"
            );
        }
        resting += u32::from(ours.first().is_some_and(|nearest| nearest.gap > 0.0));
        overlapping += u32::from(ours.first().is_some_and(|nearest| nearest.gap < 0.0));

        let ours = sweep.cast(cast);
        let theirs = plain.cast(&Cast {
            from: narrow(cast.from),
            motion: narrow(cast.motion),
            skin: SKIN as Real,
            raised: Vector::ZERO,
            seeks_stairs: false,
            phase: cast.phase,
        });
        // Deep in a hull several ways out are nearly as short, and the obstacle's frame may suggest another.
        let is_held = [ours.map(|hit| hit.contact.gap), theirs.map(|hit| hit.contact.gap.into())]
            .map(|gap| gap.is_some_and(|gap| gap < 0.0));
        let both_stay = ours
            .zip(theirs)
            .is_some_and(|(ours, theirs)| ours.fraction == 0.0 && theirs.fraction == 0.0);
        if is_held[0] != is_held[1] && !both_stay {
            ambiguous += 1;
            return 0.0;
        }
        assert_eq!(ours.is_some(), theirs.is_some(), "{cast:?}: {ours:?} and {theirs:?}");
        if let Some((ours, theirs)) = ours.zip(theirs) {
            let apart = (cast.motion * (ours.fraction - f64::from(theirs.fraction)))
                .dot(ours.contact.normal);
            assert!(apart.abs() < TOLERANCE, "{cast:?}: {ours:?} and {theirs:?}");
            // Of surfaces that are met at once, the plain sweep reports any.
            assert!(
                ours.fraction == 0.0
                    || widen(theirs.contact.normal).distance(ours.contact.normal) < 0.01,
                "{cast:?}: {ours:?} and {theirs:?}"
            );
            hits += 1;
        }
        ours.map_or(1.0, |hit| hit.fraction)
    });
    assert!(ambiguous * 100 < overlapping, "{ambiguous} of {overlapping} overlaps");
    assert!(
        hits > 1500 && resting > 500 && overlapping > 500,
        "{hits}, {resting} and {overlapping}"
    );
}
