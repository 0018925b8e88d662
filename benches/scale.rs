//! How the cost of a move grows with the world, the length of the move and the crowd.

#[path = "common/timing.rs"]
mod timing;

use criterion::Criterion;
use rapier_slide::CharacterBody3D as Body;
use rapier3d::control::KinematicCharacterController;
use rapier3d::prelude::*;
use std::time::{Duration, Instant};

const DT: f32 = 1.0 / 60.0;
const FALL: Vector = Vector::new(0.0, -9.81 * DT, 0.0);

fn character(world: &mut PhysicsWorld, place: Vector, blocked_by: Group) -> Body {
    let builder =
        Body::builder(SharedShape::capsule_y(0.5, 0.4)).translation(place + Vector::Y * 0.92);
    builder.step_height(0.3).collide_mask(blocked_by).build(world).expect("valid settings")
}

fn grid(side: u32, spacing: f32) -> impl Iterator<Item = Vector> {
    (0..side * side).map(move |i| {
        (Vector::new((i % side) as f32, 0.0, (i / side) as f32) - (side / 2) as f32).with_y(0.0)
            * spacing
    })
}

fn world_of(colliders: impl Iterator<Item = ColliderBuilder>) -> PhysicsWorld {
    let mut world = PhysicsWorld::new();
    colliders.for_each(|collider| _ = world.insert_collider(collider, None));
    world.step();
    world
}

fn plain() -> PhysicsWorld {
    world_of([ColliderBuilder::cuboid(500.0, 0.5, 500.0).translation(Vector::Y * -0.5)].into_iter())
}

/// Low hills of `2 * (side - 1)²` triangles.
fn terrain(side: u32) -> PhysicsWorld {
    let corners = grid(side, 1.0)
        .map(|at| at.with_y(0.3 * (0.3 * at.x).sin() * (0.25 * at.z).cos()))
        .collect();
    let cells = (0..side * (side - 1)).filter(|i| i % side != side - 1);
    let faces =
        cells.flat_map(|i| [[i, i + side, i + 1], [i + 1, i + side, i + side + 1]]).collect();
    world_of([ColliderBuilder::trimesh(corners, faces).expect("a mesh")].into_iter())
}

/// A floor of `side²` separate tiles.
fn tiles(side: u32) -> PhysicsWorld {
    world_of(
        grid(side, 1.0)
            .map(|at| ColliderBuilder::cuboid(0.5, 0.5, 0.5).translation(at.with_y(-0.5))),
    )
}

/// Nanoseconds per move round a circle.
fn circling(criterion: &mut Criterion, name: &str, mut world: PhysicsWorld) -> f64 {
    const TICKS: u32 = 600;
    let mut body = character(&mut world, Vector::ZERO, !Group::GROUP_32);
    let lap = timing::best_of(criterion, "world size", name, || {
        let started = Instant::now();
        for tick in 0..TICKS {
            body.velocity =
                Rotation::from_rotation_y(std::f32::consts::TAU * tick as f32 / TICKS as f32)
                    * Vector::X
                    * 3.0
                    + FALL;
            body.move_and_slide(&mut world, DT).expect("a valid move");
        }
        assert!(body.is_on_floor() && body.translation().length() < 3.0);
        let spent = started.elapsed();
        world.step();
        spent
    });
    lap / f64::from(TICKS)
}

/// Nanoseconds for a move of 400 m, just above the hills.
fn dash(criterion: &mut Criterion, name: &str, heading: Vector, world: &mut PhysicsWorld) -> f64 {
    let body = character(world, Vector::ZERO, !Group::GROUP_32);
    timing::best_of(criterion, "long move", name, || {
        let started = Instant::now();
        let hit = body.test_move(&mut *world, heading * -200.0 + Vector::Y * 1.23, heading * 400.0);
        assert_eq!(hit, Ok(None));
        started.elapsed()
    })
}

/// Nanoseconds per character, for `side²` of them that walk and do not block each other.
fn crowd(criterion: &mut Criterion, side: u32, threads: usize) -> f64 {
    let mut world = plain();
    let mut crowd: Vec<_> =
        grid(side, 3.0).map(|at| character(&mut world, at, !Group::GROUP_32)).collect();
    let (mut speed, threads) = (3.0, Threads::new(threads));
    let tick = timing::best_of(
        criterion,
        "crowd",
        &format!("{} on {} threads", side * side, threads.count),
        || {
            speed = -speed;
            crowd.iter_mut().for_each(|body| body.velocity = Vector::X * speed + FALL);
            let started = Instant::now();
            threads
                .run(|| Body::move_and_slide_all(&mut crowd, &mut world, DT).expect("valid moves"));
            let spent = started.elapsed();
            assert!(crowd.iter().all(|body| (body.get_real_velocity().x - speed).abs() < 0.01));
            world.step();
            spent
        },
    );
    tick / f64::from(side * side)
}

struct Threads {
    count: usize,
    #[cfg(feature = "parallel")]
    pool: rayon::ThreadPool,
}

impl Threads {
    fn new(count: usize) -> Self {
        Self {
            count,
            #[cfg(feature = "parallel")]
            pool: rayon::ThreadPoolBuilder::new().num_threads(count).build().expect("threads"),
        }
    }

    fn run(&self, job: impl FnOnce() + Send) {
        #[cfg(feature = "parallel")]
        self.pool.install(job);
        #[cfg(not(feature = "parallel"))]
        job();
    }
}

/// Microseconds per tick for 200 characters that press towards one point, and the radius of the jam.
fn jam(
    criterion: &mut Criterion,
    name: &str,
    move_all: fn(&mut [Body], &mut PhysicsWorld),
) -> (f64, f32) {
    let mut world = plain();
    let places = (4..204).map(|i| {
        Rotation::from_rotation_y(2.399_963 * i as f32) * Vector::X * 0.7 * (i as f32).sqrt()
    });
    let mut crowd: Vec<_> = places.map(|at| character(&mut world, at, Group::ALL)).collect();
    let inward =
        |body: &Body, world: &PhysicsWorld| -world.bodies[body.handle()].translation().with_y(0.0);
    let mut tick = || {
        crowd
            .iter_mut()
            .for_each(|body| body.velocity = inward(body, &world).normalize_or_zero() * 5.0 + FALL);
        let started = Instant::now();
        move_all(&mut crowd, &mut world);
        let spent = started.elapsed();
        world.step();
        spent
    };
    let mut is_jammed = false;
    let nanos = timing::best_of(criterion, "jam", name, || {
        if !std::mem::replace(&mut is_jammed, true) {
            (0..120).for_each(|_| _ = tick());
        }
        (0..10).map(|_| tick()).sum::<Duration>() / 10
    });
    (nanos / 1000.0, crowd.iter().map(|body| inward(body, &world).length()).fold(0.0, f32::max))
}

fn move_with_rapiers(crowd: &mut [Body], world: &mut PhysicsWorld) {
    let (controller, shape) = (KinematicCharacterController::default(), Capsule::new_y(0.5, 0.4));
    for body in crowd {
        let queries =
            world.query_pipeline_with_filter(QueryFilter::new().exclude_rigid_body(body.handle()));
        let pose = *world.bodies[body.handle()].position();
        let moved = controller.move_shape(DT, &queries, &shape, &pose, body.velocity * DT, |_| {});
        world.bodies[body.handle()]
            .set_next_kinematic_translation(pose.translation + moved.translation);
    }
}

fn main() {
    let c = &mut timing::criterion();
    let mesh = [("9,800 triangles", 71), ("1,002,528 triangles", 709)]
        .map(|(name, side)| circling(c, name, terrain(side)));
    let tiled = [("1,024 colliders", 32), ("100,489 colliders", 317)]
        .map(|(name, side)| circling(c, name, tiles(side)));
    let hills = &mut terrain(709);
    let dashes = [("along an axis", Vector::X), ("diagonal", Vector::ONE.with_y(0.0).normalize())]
        .map(|(name, heading)| dash(c, name, heading, hills) / 1000.0);
    let crowds =
        [(32, 1), (100, 1), (32, 2), (100, 2)].map(|(side, threads)| crowd(c, side, threads));
    let ours = jam(c, "Body", |crowd, world| {
        Body::move_and_slide_all(crowd, world, DT).expect("valid moves")
    });
    let theirs = jam(c, "Rapier", move_with_rapiers);

    let compare = |what: &str, unit: &str, [first, second]: [f64; 2]| {
        println!("{what:<52} {first:>6.0} and {second:>6.0} {unit}  {:.2}x", second / first)
    };
    compare("a move on 9,800 and on 1,002,528 triangles", "ns", mesh);
    compare("a move among 1,024 and among 100,489 colliders", "ns", tiled);
    compare("400 m along an axis and diagonally", "us", dashes);
    compare("each of 1,024 and of 10,000 characters, 1 thread", "ns", [crowds[0], crowds[1]]);
    compare("each of 1,024 and of 10,000 characters, 2 threads", "ns", [crowds[2], crowds[3]]);
    compare("each of 10,000 characters on 2 threads and on 1", "ns", [crowds[3], crowds[1]]);
    compare("a tick of 200 jammed, Body and Rapier's controller", "us", [ours.0, theirs.0]);
    if !cfg!(feature = "parallel") {
        println!("there was only ever one thread: add `--features parallel` for two");
    }
    println!("the jams reach out {:.1} and {:.1} m", ours.1, theirs.1);
}
