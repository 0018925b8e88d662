//! Box2D's mover through its C API: gather planes, solve, cast, and repeat until it stops moving.

use crate::trial::{DT, GRAVITY, HALF_HEIGHT, LAP_TICKS, Lap, RADIUS, SKIN};
use boxdd_sys::ffi::*;
use std::ffi::c_void;
use std::time::{Duration, Instant};

const MOST_ROUNDS: u32 = 5;
/// A round that moves less than this, in metres, is the last.
const TOLERANCE: f32 = 0.01;
const SPEED: f32 = 5.0;

const fn xy(x: f32, y: f32) -> b2Vec2 {
    b2Vec2 { x, y }
}

const CAPSULE: b2Capsule = b2Capsule {
    center1: xy(0.0, RADIUS - HALF_HEIGHT),
    center2: xy(0.0, HALF_HEIGHT - RADIUS),
    radius: RADIUS,
};

/// The same ground as the course's scene of that name.
fn level(scene: &str) -> b2WorldId {
    // SAFETY: the ids are fresh, and Box2D copies each definition before it returns.
    unsafe {
        let world = b2CreateWorld(&b2DefaultWorldDef());
        let (ground, shape) = (b2CreateBody(world, &b2DefaultBodyDef()), b2DefaultShapeDef());
        let slab = |x: f32, half: f32| {
            b2CreatePolygonShape(
                ground,
                &shape,
                &b2MakeOffsetBox(half, 0.5, xy(x, -0.5), b2Rot { c: 1.0, s: 0.0 }),
            );
        };
        let hill = |x: i32| xy(x as f32, 1.5 * (0.3 * x as f32).sin());
        match scene {
            "tiles" => (-200..200).for_each(|x| slab(x as f32 + 0.5, 0.5)),
            "hills" => (-200..200).for_each(|x| {
                _ = b2CreateSegmentShape(
                    ground,
                    &shape,
                    &b2Segment { point1: hill(x), point2: hill(x + 1) },
                )
            }),
            _ => slab(0.0, 100.0),
        }
        b2World_Step(world, DT, 4);
        world
    }
}

unsafe extern "C" fn keep_plane(
    _: b2ShapeId,
    found: *const b2PlaneResult,
    planes: *mut c_void,
) -> bool {
    // SAFETY: Box2D passes a live result, and the list that `advance` gave it.
    let (plane, planes) = unsafe { ((*found).plane, &mut *planes.cast::<Vec<b2CollisionPlane>>()) };
    planes.push(b2CollisionPlane { plane, pushLimit: f32::MAX, push: 0.0, clipVelocity: true });
    true
}

/// Moves `at` towards `target`, and returns whether it ends on a floor.
fn advance(
    world: b2WorldId,
    at: &mut b2Vec2,
    target: b2Vec2,
    planes: &mut Vec<b2CollisionPlane>,
) -> bool {
    for _ in 0..MOST_ROUNDS {
        planes.clear();
        // SAFETY: the world is live, and `planes` outlives the calls that are given it.
        let (way, share) = unsafe {
            let filter = b2DefaultQueryFilter();
            b2World_CollideMover(
                world,
                *at,
                &CAPSULE,
                filter,
                Some(keep_plane),
                std::ptr::from_mut(planes).cast(),
            );
            let way = b2SolvePlanes(
                xy(target.x - at.x, target.y - at.y),
                planes.as_mut_ptr(),
                planes.len() as i32,
            )
            .translation;
            (way, b2World_CastMover(world, *at, &CAPSULE, way, filter))
        };
        *at = xy(at.x + share * way.x, at.y + share * way.y);
        if share * share * (way.x * way.x + way.y * way.y) < TOLERANCE * TOLERANCE {
            break;
        }
    }
    planes.iter().any(|found| found.plane.normal.y > 0.7)
}

pub fn lap(scene: &str) -> Lap {
    let (world, mut planes) = (level(scene), Vec::new());
    let mut at = xy(0.0, HALF_HEIGHT + SKIN + if scene == "hills" { 0.3 } else { 0.0 });
    let (mut lap, mut rise) = (Lap { spent: Duration::ZERO, metres: 0.0 }, 0.0);
    for tick in 0..LAP_TICKS {
        let speed = if scene == "idle" { 0.0 } else { [SPEED, -SPEED][tick as usize / 300 % 2] };
        rise -= GRAVITY * DT;
        let (from, started) = (at, Instant::now());
        let grounded =
            advance(world, &mut at, xy(from.x + speed * DT, from.y + rise * DT), &mut planes);
        lap.spent += started.elapsed();
        lap.metres += (at.x - from.x).abs();
        rise = if grounded { 0.0 } else { rise };
        // SAFETY: the world is live.
        unsafe { b2World_Step(world, DT, 4) };
    }
    // SAFETY: the world is live, and is not used again.
    unsafe { b2DestroyWorld(world) };
    lap
}
