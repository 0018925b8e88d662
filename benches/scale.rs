//! How the cost of a move grows with the world, the length of the move and the crowd.

use benches::bench;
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

/// One move round a circle.
fn circling(mut world: PhysicsWorld) -> impl FnMut() -> Duration {
    const TICKS: u32 = 600;
    let mut body = character(&mut world, Vector::ZERO, !Group::GROUP_32);
    move || {
        let mut spent = Duration::ZERO;
        for tick in 0..TICKS {
            body.velocity =
                Rotation::from_rotation_y(std::f32::consts::TAU * tick as f32 / TICKS as f32)
                    * Vector::X
                    * 3.0
                    + FALL;
            let started = Instant::now();
            body.move_and_slide(&mut world, DT).expect("a valid move");
            spent += started.elapsed();
            assert!(body.get_real_velocity().length() > 2.9);
            world.step();
        }
        spent / TICKS
    }
}

/// A move on `side²` tiles between the removal of a far collider and the next step.
fn after_removal(side: u32) -> impl FnMut() -> Duration {
    let mut world = tiles(side);
    let mut body = character(&mut world, Vector::ZERO, !Group::GROUP_32);
    move || {
        let coin =
            world.insert_collider(ColliderBuilder::ball(0.1).translation(Vector::Y * 50.0), None);
        world.step();
        world.remove_collider(coin);
        let spent =
            benches::timed(|| _ = body.move_and_slide(&mut world, DT).expect("a valid move"));
        world.step();
        spent
    }
}

/// A plain with a pool of `count` disabled colliders.
fn pool(count: usize) -> PhysicsWorld {
    let mut world = plain();
    (0..count)
        .for_each(|_| _ = world.insert_collider(ColliderBuilder::ball(0.1).enabled(false), None));
    world
}

/// A move of 400 m, just above the hills.
fn dash(heading: Vector, mut world: PhysicsWorld) -> impl FnMut() -> Duration {
    let body = character(&mut world, Vector::ZERO, !Group::GROUP_32);
    move || {
        let started = Instant::now();
        assert_eq!(
            body.test_move(&mut world, heading * -200.0 + Vector::Y * 1.23, heading * 400.0),
            Ok(None)
        );
        started.elapsed()
    }
}

/// The move of one of `side²` characters that walk and do not block each other.
fn crowd(side: u32, threads: usize) -> impl FnMut() -> Duration {
    let mut world = plain();
    let mut crowd: Vec<_> =
        grid(side, 3.0).map(|at| character(&mut world, at, !Group::GROUP_32)).collect();
    let (mut speed, threads) = (3.0, Threads::new(threads));
    let mut tick = move || {
        speed = -speed;
        crowd.iter_mut().for_each(|body| body.velocity = Vector::X * speed + FALL);
        let started = Instant::now();
        threads.run(|| Body::move_and_slide_all(&mut crowd, &mut world, DT).expect("valid moves"));
        let spent = started.elapsed();
        assert!(crowd.iter().all(|body| (body.get_real_velocity().x - speed).abs() < 0.01));
        world.step();
        spent
    };
    // The first tick after another job finds the caches cold.
    move || tick().min(tick()) / (side * side)
}

/// The world's step, for each of 400 characters that walk on a mesh.
fn step(solid_events: bool) -> impl FnMut() -> Duration {
    let mut world = terrain(71);
    let builder = Body::builder(SharedShape::capsule_y(0.5, 0.4)).solid_events(solid_events);
    let spawn = |at: Vector| builder.clone().translation(at + Vector::Y * 1.3).build(&mut world);
    let mut crowd: Vec<_> =
        grid(20, 3.0).map(spawn).collect::<Result<_, _>>().expect("valid settings");
    let mut ticks = 0;
    let mut tick = move || {
        ticks += 1;
        let run = Vector::X * if ticks / 30 % 2 == 0 { 3.0 } else { -3.0 };
        crowd.iter_mut().for_each(|body| body.velocity = run.with_y(body.velocity.y) + FALL);
        Body::move_and_slide_all(&mut crowd, &mut world, DT).expect("valid moves");
        let started = Instant::now();
        world.step();
        started.elapsed() / 400
    };
    (0..60).for_each(|_| _ = tick());
    move || tick().min(tick())
}

struct Threads {
    #[cfg(feature = "parallel")]
    pool: rayon::ThreadPool,
}

impl Threads {
    #[cfg_attr(not(feature = "parallel"), allow(unused_variables))]
    fn new(count: usize) -> Self {
        Self {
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

/// A tick of 200 characters that press towards one point.
fn jam(move_all: fn(&mut [Body], &mut PhysicsWorld)) -> impl FnMut() -> Duration {
    let mut world = plain();
    let places = (4..204).map(|i| {
        Rotation::from_rotation_y(2.399_963 * i as f32) * Vector::X * 0.7 * (i as f32).sqrt()
    });
    let mut crowd: Vec<_> = places.map(|at| character(&mut world, at, Group::ALL)).collect();
    let mut tick = move || {
        let mut radius = 0.0_f32;
        for body in &mut crowd {
            let inward = -world.bodies[body.handle()].translation().with_y(0.0);
            body.velocity = inward.normalize_or_zero() * 5.0 + FALL;
            radius = radius.max(inward.length());
        }
        let started = Instant::now();
        move_all(&mut crowd, &mut world);
        let spent = started.elapsed();
        world.step();
        (spent, radius)
    };
    (0..120).for_each(|_| _ = tick());
    println!("the jam reaches out {:.1} m", tick().1);
    move || tick().0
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
    let criterion = &mut benches::criterion();
    for (name, side) in [("9,800 triangles", 71), ("1,002,528 triangles", 709)] {
        bench(criterion, ("world size", name), || circling(terrain(side)));
    }
    for (name, side) in [("1,024 colliders", 32), ("100,489 colliders", 317)] {
        bench(criterion, ("world size", name), || circling(tiles(side)));
        bench(criterion, ("after a removal", name), || after_removal(side));
    }
    for count in [100, 1000] {
        bench(criterion, ("disabled colliders", &count.to_string()), || circling(pool(count)));
    }
    let diagonal = Vector::ONE.with_y(0.0).normalize();
    for (name, heading) in [("along an axis", Vector::X), ("diagonal", diagonal)] {
        bench(criterion, ("long move", name), || dash(heading, terrain(709)));
    }
    for threads in 1..=if cfg!(feature = "parallel") { 2 } else { 1 } {
        for side in [32, 100] {
            let name = format!("each of {} on {threads} threads", side * side);
            bench(criterion, ("crowd", &name), || crowd(side, threads));
        }
    }
    bench(criterion, ("jam", "Body"), || {
        jam(|crowd, world| Body::move_and_slide_all(crowd, world, DT).expect("valid moves"))
    });
    bench(criterion, ("jam", "Rapier"), || jam(move_with_rapiers));
    for solid_events in [false, true] {
        bench(criterion, ("step", &format!("solid events {solid_events}")), || step(solid_events));
    }
}
