//! The worst ticks that are known, each beside an ordinary one. Every case takes its size, and returns its time.

use benches::timed;
use rapier_slide::CharacterBody3D as Body;
use rapier3d::prelude::*;
use std::time::Duration;

const DT: f32 = 1.0 / 60.0;
const GRAVITY: f32 = 20.0;
/// The height of a standing character's middle.
const STAND: f32 = 0.92;

/// One run of a case, in a world that has been made ready.
pub type Run = Box<dyn FnMut() -> Duration>;

pub struct Case {
    pub name: &'static str,
    /// The usual size. It is also run at ten times that.
    pub size: u32,
    pub prepare: fn(u32) -> Run,
}

pub const CASES: [Case; 15] = [
    Case { name: "a walk on tiles", size: 10_000, prepare: |tiles| run_on_tiles(tiles, 5.0, 0.02) },
    Case {
        name: "40 m/s on tiles",
        size: 10_000,
        prepare: |tiles| run_on_tiles(tiles, 40.0, 0.02),
    },
    Case {
        name: "a thin skin on tiles",
        size: 10_000,
        prepare: |tiles| run_on_tiles(tiles, 5.0, 0.001),
    },
    Case { name: "a crowd on a train at rest", size: 100, prepare: |count| train(count, 0.0) },
    Case { name: "a crowd on a train at 30 m/s", size: 100, prepare: |count| train(count, 30.0) },
    Case { name: "crushed on a mesh", size: 40, prepare: |cells| crushed(cells, false) },
    Case { name: "crushed between meshes", size: 40, prepare: |cells| crushed(cells, true) },
    Case { name: "put half into a mesh", size: 40, prepare: half_buried },
    Case {
        name: "100 add a collider on tiles",
        size: 10_000,
        prepare: |tiles| shooters(tiles, false),
    },
    Case {
        name: "100 add one and 100 are removed",
        size: 10_000,
        prepare: |tiles| shooters(tiles, true),
    },
    Case { name: "a pile that stands still", size: 200, prepare: |count| pile(count, 0.0) },
    Case { name: "a pile that walks", size: 200, prepare: |count| pile(count, 5.0) },
    Case { name: "the physics step of bare bodies in such a pile", size: 200, prepare: bare_pile },
    Case { name: "a blocking pile is spawned", size: 200, prepare: spawn_pile },
    Case { name: "exceptions for removed bodies", size: 5000, prepare: exceptions },
];

fn capsule() -> SharedShape {
    SharedShape::capsule_y(0.5, 0.4)
}

fn block() -> SharedShape {
    SharedShape::cuboid(0.4, 0.9, 0.4)
}

fn world_of(colliders: impl IntoIterator<Item = ColliderBuilder>) -> PhysicsWorld {
    let mut world = PhysicsWorld::new();
    colliders.into_iter().for_each(|collider| _ = world.insert_collider(collider, None));
    world.step();
    world
}

fn deck() -> ColliderBuilder {
    ColliderBuilder::cuboid(200.0, 0.5, 200.0).translation(Vector::Y * -0.5)
}

/// The places of a square of `count`, a metre apart around the origin.
fn square(count: u32) -> impl Iterator<Item = Vector> {
    let side = count.isqrt();
    (0..count).map(move |index| {
        (Vector::new((index % side) as f32, 0.0, (index / side) as f32) - (side / 2) as f32)
            .with_y(0.0)
    })
}

fn tiled(count: u32) -> PhysicsWorld {
    world_of(
        square(count).map(|at| ColliderBuilder::cuboid(0.5, 0.5, 0.5).translation(at.with_y(-0.5))),
    )
}

/// A level mesh 4 m wide, with `cells` to the square metre of two triangles each. With 400 they are 5 cm wide.
fn sheet(cells: u32) -> ColliderBuilder {
    let side = (16 * cells).isqrt() + 1;
    let corners = square(side * side).map(|at| at * 4.0 / (side - 1) as f32).collect();
    let cells = (0..side * (side - 1)).filter(|index| index % side != side - 1);
    let faces = cells.flat_map(|i| [[i, i + side, i + 1], [i + 1, i + side, i + side + 1]]);
    ColliderBuilder::trimesh(corners, faces.collect()).expect("a mesh")
}

fn walk(world: &mut PhysicsWorld, body: &mut Body, run: Vector) {
    body.velocity = run.with_y(body.velocity.y - GRAVITY * DT);
    body.move_and_slide(world, DT).expect("a valid move");
}

fn tick(world: &mut PhysicsWorld, crowd: &mut [Body], run: Vector) {
    crowd.iter_mut().for_each(|body| walk(world, body, run));
    world.step();
}

fn spawn(
    world: &mut PhysicsWorld,
    places: impl Iterator<Item = Vector>,
    blocks: bool,
) -> Vec<Body> {
    let builder = Body::builder(capsule());
    let builder = if blocks { builder.collide_mask(Group::ALL) } else { builder };
    let build = |at: Vector| builder.clone().translation(at.with_y(STAND)).build(&mut *world);
    places.map(build).collect::<Result<_, _>>().expect("valid settings")
}

/// The mean tick of a `crowd` that goes to and fro by `run`.
fn pacing(mut world: PhysicsWorld, mut crowd: Vec<Body>, run: Vector, ticks: u32) -> Run {
    let mut lap = move || {
        let runs = [run, -run].into_iter().flat_map(|run| (0..ticks).map(move |_| run));
        let spent = timed(|| runs.for_each(|run| tick(&mut world, &mut crowd, run)));
        assert!(crowd.iter().all(Body::is_on_floor));
        spent / (2 * ticks)
    };
    lap();
    Box::new(lap)
}

fn run_on_tiles(tiles: u32, speed: f32, skin: f32) -> Run {
    let mut world = tiled(tiles);
    let builder = Body::builder(capsule()).skin(skin).translation(Vector::Y * (0.9 + skin));
    let runner = builder.build(&mut world).expect("valid settings");
    pacing(world, vec![runner], Vector::X * speed, 50)
}

/// Characters that block each other, 20 cm apart.
fn train(count: u32, speed: f32) -> Run {
    let mut world = PhysicsWorld::new();
    let (train, _) = world.insert(RigidBodyBuilder::kinematic_velocity_based(), deck());
    let mut crowd = spawn(&mut world, square(count), true);
    let mut sign = 1.0;
    let mut lap = move || {
        // It goes to and fro, to stay where `f32` is exact enough.
        sign = -sign;
        world.bodies[train].set_linvel(Vector::X * (speed * sign), true);
        let run = Vector::new(1.0, 0.0, 0.3) * sign;
        (0..2).for_each(|_| tick(&mut world, &mut crowd, run));
        let spent = timed(|| (0..4).for_each(|_| tick(&mut world, &mut crowd, run)));
        assert!(crowd.iter().all(Body::is_on_floor));
        spent / 4
    };
    lap();
    Box::new(lap)
}

/// The worst move of a box that a press comes down on. The press is a mesh too, or a slab.
fn crushed(cells: u32, is_mesh: bool) -> Run {
    let slab = || ColliderBuilder::cuboid(2.0, 0.5, 2.0).translation(Vector::Y * 0.5);
    let (floor, press) = (sheet(cells), if is_mesh { sheet(cells) } else { slab() });
    Box::new(move || {
        let mut world = world_of([floor.clone()]);
        let descent = RigidBodyBuilder::kinematic_velocity_based().linvel(Vector::Y * -2.0);
        world.insert(descent.translation(Vector::Y * 1.9), press.clone());
        let mut body = Body::builder(block())
            .translation(Vector::Y * STAND)
            .build(&mut world)
            .expect("valid settings");
        let moves = (0..12).map(|_| {
            let spent = timed(|| walk(&mut world, &mut body, Vector::new(1.0, 0.0, 0.3)));
            world.step();
            spent
        });
        let worst = moves.max().unwrap_or_default();
        assert!(body.is_crushed());
        worst
    })
}

/// The first move of a box whose middle is just above a mesh.
fn half_buried(cells: u32) -> Run {
    let floor = sheet(cells);
    Box::new(move || {
        let mut world = world_of([floor.clone()]);
        let mut body = Body::builder(block())
            .translation(Vector::Y * 0.05)
            .build(&mut world)
            .expect("valid settings");
        let spent = timed(|| walk(&mut world, &mut body, Vector::ZERO));
        assert!(body.is_on_floor());
        spent
    })
}

/// The moves of 100 characters who each add a collider first. The last tick's may be removed after them.
fn shooters(tiles: u32, removes: bool) -> Run {
    let mut world = tiled(tiles);
    let (mut crowd, mut shots) =
        (spawn(&mut world, square(100).map(|at| at * 3.0), false), Vec::new());
    let mut lap = move || {
        let old = std::mem::take(&mut shots);
        let spent = timed(|| {
            for body in &mut crowd {
                let shot =
                    ColliderBuilder::ball(0.05).translation(body.translation() + Vector::Y * 5.0);
                shots.push(world.insert_collider(shot, None));
                walk(&mut world, body, Vector::ZERO);
            }
        });
        if removes {
            old.into_iter().for_each(|shot| _ = world.remove_collider(shot));
        } else {
            // Shots in one place would make a pile.
            shots.iter().for_each(|&shot| {
                let (index, _) = shot.into_raw_parts();
                world.colliders[shot].set_translation(Vector::new(index as f32, 50.0, 0.0));
            });
        }
        world.step();
        spent
    };
    (0..3).for_each(|_| _ = lap());
    Box::new(lap)
}

/// Characters in one place, who ignore each other.
fn pile(count: u32, speed: f32) -> Run {
    let mut world = world_of([deck()]);
    let crowd = spawn(&mut world, (0..count).map(|_| Vector::ZERO), false);
    pacing(world, crowd, Vector::X * speed, 5)
}

/// What Rapier itself makes of a pile that moves, with no character in it.
fn bare_pile(count: u32) -> Run {
    let mut world = world_of([deck()]);
    let body = RigidBodyBuilder::kinematic_velocity_based()
        .translation(Vector::Y * STAND)
        .linvel(Vector::X * 5.0);
    (0..count).for_each(|_| _ = world.insert(body.clone(), ColliderBuilder::new(capsule())));
    world.step();
    Box::new(move || timed(|| world.step()))
}

/// The first tick of characters in one place, who block each other.
fn spawn_pile(count: u32) -> Run {
    Box::new(move || {
        let mut world = world_of([deck()]);
        let mut crowd = spawn(&mut world, (0..count).map(|_| Vector::ZERO), true);
        timed(|| tick(&mut world, &mut crowd, Vector::ZERO))
    })
}

/// A character who fires `count` bodies, one in each tick, and passes through them until they are removed.
fn exceptions(count: u32) -> Run {
    Box::new(move || {
        let mut world = PhysicsWorld::new();
        world.insert(RigidBodyBuilder::fixed(), deck());
        let mut crowd = spawn(&mut world, square(1), false);
        timed(|| {
            for _ in 0..count {
                let shot = world.bodies.insert(RigidBodyBuilder::fixed());
                crowd[0].add_collision_exception_with(shot);
                tick(&mut world, &mut crowd, Vector::ZERO);
                world.remove_body(shot);
            }
        })
    })
}
