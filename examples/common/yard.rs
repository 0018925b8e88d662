//! The built-in 3D level, in metres.

use rapier3d::prelude::*;

pub const START: Vector = Vector::new(-14.0, 0.92, 8.0);
pub const TURNTABLE: Vector = Vector::new(4.0, 0.0, -6.0);
pub const LIFT: Vector = Vector::new(-5.0, 0.0, -8.0);
pub const TOWER_HEIGHT: f32 = 3.5;

pub fn block(x: [f32; 2], y: [f32; 2], z: [f32; 2]) -> ColliderBuilder {
    let [low, high] = [0, 1].map(|end| Vector::new(x[end], y[end], z[end]));
    let half = (high - low) / 2.0;
    ColliderBuilder::cuboid(half.x, half.y, half.z).translation(low + half)
}

/// A wedge that falls from `height` at `x[0]` to the ground at `x[1]`.
fn ramp(x: [f32; 2], height: f32, z: [f32; 2]) -> Option<ColliderBuilder> {
    let corners =
        z.map(|z| [(x[0], 0.0), (x[0], height), (x[1], 0.0)].map(|(x, y)| Vector::new(x, y, z)));
    ColliderBuilder::convex_hull(corners.as_flattened())
}

/// Inserts the fixed parts: tiles, stairs, ramps, a low tunnel and a tower.
pub fn insert_fixed(world: &mut PhysicsWorld) {
    let span = |index: i32| [index as f32 * 4.0, index as f32 * 4.0 + 4.0];
    let tiles = (-4..4).flat_map(|x| (-3..3).map(move |z| block(span(x), [-0.5, 0.0], span(z))));
    let stairs = (0..8).map(|step| step as f32).map(|step| {
        block([-12.0 + 0.35 * step, -5.0], [0.2 * step, 0.2 * step + 0.2], [6.0, 10.0])
    });
    let ramps = [
        ramp([-5.0, 0.0], 1.6, [6.0, 10.0]),
        ramp([16.0, 13.5], 3.5, [4.0, 10.0]),
        ramp([16.0, 11.0], 3.0, [-11.0, -6.0]),
    ];
    let rest = [
        block([8.5, 9.0], [0.0, 1.3], [0.0, 3.0]),
        block([11.0, 11.5], [0.0, 1.3], [0.0, 3.0]),
        block([8.5, 11.5], [1.3, 1.5], [0.0, 3.0]),
        block([-11.6, -6.6], [0.0, TOWER_HEIGHT], [-10.5, -5.5]),
    ];
    for collider in tiles.chain(stairs).chain(ramps.into_iter().flatten()).chain(rest) {
        world.insert_collider(collider, None);
    }
}

/// The crates, the turntable and the lift.
pub struct Machines {
    pub lift: RigidBodyHandle,
    time: f32,
}

impl Machines {
    pub fn insert(world: &mut PhysicsWorld) -> Self {
        for place in [[2.5, 0.5, 8.0], [5.0, 0.5, 10.5], [6.1, 0.5, 10.7], [5.5, 1.5, 10.6]] {
            world.insert(
                RigidBodyBuilder::dynamic().translation(place.into()),
                ColliderBuilder::cuboid(0.5, 0.5, 0.5).mass(10.0),
            );
        }
        let table = RigidBodyBuilder::kinematic_velocity_based()
            .translation(TURNTABLE)
            .angvel(Vector::Y * 0.9);
        world.insert(table, ColliderBuilder::cylinder(0.15, 3.0));
        let lift = RigidBodyBuilder::kinematic_position_based().translation(LIFT);
        let (lift, _) = world.insert(lift, block([-1.5, 1.5], [-0.3, 0.1], [-1.5, 1.5]));
        Self { lift, time: 0.0 }
    }

    /// Sets where the coming step takes the lift. Do this before the characters move.
    pub fn drive(&mut self, world: &mut PhysicsWorld, dt: f32) {
        self.time += dt;
        let share = (0.5 - 0.7 * self.time.cos()).clamp(0.0, 1.0);
        world.bodies[self.lift]
            .set_next_kinematic_translation(LIFT + Vector::Y * share * (TOWER_HEIGHT - 0.1));
    }
}

/// A place on the route, seen from above, and what to do on the way to it or there.
pub struct Stop {
    pub name: &'static str,
    pub place: [f32; 2],
    pub crouch: bool,
    /// The route goes on once this holds of the ticks waited, the height of the lift and that of the character.
    pub leave: fn(u32, f32, f32) -> bool,
}

const fn via(name: &'static str, x: f32, z: f32) -> Stop {
    Stop { name, place: [x, z], crouch: false, leave: |_, _, _| true }
}

const ROUTE: [Stop; 10] = [
    Stop { leave: |_, _, height| height > 2.5, ..via("the top of the stairs", -7.0, 8.0) },
    via("the foot of the ramp", 1.0, 8.0),
    via("the pushed crate", 5.0, 8.0),
    via("the open yard", 5.0, 5.0),
    via("the tunnel's mouth", 10.0, 4.5),
    Stop { crouch: true, ..via("the tunnel's end", 10.0, -1.5) },
    Stop { leave: |waited, _, _| waited > 200, ..via("the turntable", 6.0, -5.0) },
    Stop { leave: |_, lift, _| lift == 0.0, ..via("the foot of the lift", -2.7, -8.0) },
    Stop { leave: |_, lift, _| lift > TOWER_HEIGHT - 0.2, ..via("the lift", LIFT.x, LIFT.z) },
    Stop { leave: |_, _, height| height > TOWER_HEIGHT, ..via("the top of the tower", -9.0, -8.0) },
];

/// Follows a route past everything in the level.
#[derive(Default)]
pub struct Tour {
    reached: usize,
    waited: u32,
}

impl Tour {
    /// The stop that it is making for; `None` at the end.
    pub fn next_stop(&self) -> Option<&'static Stop> {
        ROUTE.get(self.reached)
    }

    /// The direction to run in from `at`, which is zero while it waits.
    pub fn steer(&mut self, at: Vector, world: &PhysicsWorld, machines: &Machines) -> Vector {
        let Some(stop) = self.next_stop() else {
            return Vector::ZERO;
        };
        let way = Vector::new(stop.place[0] - at.x, 0.0, stop.place[1] - at.z);
        if self.waited == 0 && way.length() > 0.2 {
            return way.normalize();
        }
        self.waited += 1;
        if (stop.leave)(self.waited, world.bodies[machines.lift].translation().y, at.y) {
            (self.reached, self.waited) = (self.reached + 1, 0);
        }
        Vector::ZERO
    }
}
