//! A character that `Locomotion` drives, in a level that may ride a train and may be turned over.

use super::*;
use crate::common::{Vec2, xy};
pub use rapier_slide::Activity;

/// A setting that must make no difference to a move.
#[derive(Clone, Copy, Debug)]
pub struct Twist {
    pub hertz: u32,
    /// The velocity of the whole level, in metres a second.
    pub train: Vec2,
    /// How far the level and its gravity are turned, in radians.
    pub tilt: f32,
}

/// Runs `scene` at 30, 60 and 240 Hz, on a train and with another up, each in metres and in pixels and each way round.
pub fn each_twist(scene: impl Fn(&mut Game)) {
    each_twist_of(&scene);
}

#[inline(never)]
fn each_twist_of(scene: &dyn Fn(&mut Game)) {
    let twists = [
        (30, xy(0.0, 0.0), 0.0),
        (240, xy(0.0, 0.0), 0.0),
        (60, xy(20.0, -3.0), 0.0),
        (60, xy(0.0, 0.0), 2.0),
    ];
    each_of(twists.map(|(hertz, train, tilt)| Twist { hertz, train, tilt }), |s, twist| {
        scene(&mut Game::new(s.twin(), twist));
    });
}

/// Places and velocities are in metres, and in the frame of the level.
pub struct Game {
    pub s: Stage,
    pub twist: Twist,
    pub level: RigidBodyHandle,
    pub gait: Locomotion,
    pub surfaces: Surfaces,
}

impl Game {
    pub fn new(mut s: Stage, twist: Twist) -> Self {
        s.set_rate(twist.hertz);
        let turn = rotation_from_angle(about_z(twist.tilt));
        s.world.gravity = turn * s.world.gravity;
        let level = if twist.train == Vec2::ZERO {
            RigidBodyBuilder::fixed()
        } else {
            RigidBodyBuilder::kinematic_velocity_based()
                .linvel(s.world_xy(twist.train.x, twist.train.y))
        };
        let level = s.world.insert_body(level.pose(Pose::from_parts(Vector::ZERO, turn)));
        Self { s, twist, level, gait: Locomotion::default(), surfaces: Surfaces::new() }
    }

    pub fn dt(&self) -> f32 {
        self.s.dt()
    }

    /// The same level with nothing in it.
    pub fn twin(&self) -> Self {
        Self { gait: self.gait, ..Self::new(self.s.twin(), self.twist) }
    }

    pub fn add(&mut self, collider: ColliderBuilder) -> ColliderHandle {
        self.s.world.insert_collider(collider, Some(self.level))
    }

    pub fn slab(&mut self, x: [f32; 2], y: [f32; 2]) -> ColliderHandle {
        self.add(self.s.slab_collider(x, y))
    }

    pub fn floor(&mut self) -> ColliderHandle {
        self.slab([-60.0, 60.0], [-1.0, 0.0])
    }

    pub fn sensor(&mut self, x: [f32; 2], y: [f32; 2]) -> ColliderHandle {
        self.add(self.s.slab_collider(x, y).sensor(true))
    }

    /// A vector in the level, in the body's coordinates.
    pub fn vector(&self, x: f32, y: f32) -> Coordinates {
        coordinates(Vec2::from_angle(self.twist.tilt).rotate(xy(x * self.s.flip, y)) * self.s.unit)
    }

    pub fn metres(&self, vector: Coordinates) -> Vec2 {
        let level = Vec2::from_angle(-self.twist.tilt).rotate(xy(vector.x, vector.y)) / self.s.unit;
        xy(level.x * self.s.flip, level.y)
    }

    pub fn place(&self, point: Coordinates) -> Vec2 {
        let level = self.s.world.bodies[self.level].translation();
        self.metres(point - coordinates(xy(level.x, level.y)))
    }

    /// A character whose feet are at (x, y), after a first tick.
    pub fn spawn(&mut self, figure: Figure, x: f32, y: f32) -> Body {
        self.spawn_with(figure, x, y, |builder| builder)
    }

    pub fn spawn_with(
        &mut self,
        figure: Figure,
        x: f32,
        y: f32,
        set_up: fn(Builder) -> Builder,
    ) -> Body {
        let level = *self.s.world.bodies[self.level].position();
        let start = self.vector(x, y + figure.height() / 2.0 + SKIN)
            + coordinates(xy(level.translation.x, level.translation.y));
        let builder = self
            .s
            .builder(self.s.shape(figure), 0.0, 0.0)
            .translation(start)
            .rotation(level.rotation);
        let builder = builder.up_direction(self.vector(0.0, 1.0)).one_way_mask(ONE_WAY);
        let mut body = set_up(builder).build(&mut self.s.world).unwrap();
        body.set_surfaces(self.surfaces.clone());
        self.tick(&mut body, Vec2::ZERO, false);
        body
    }

    pub fn feet(&self, body: &Body) -> Vec2 {
        let shape =
            self.s.world.colliders[self.s.world.bodies[body.handle()].colliders()[0]].shape();
        self.place(body.translation())
            + xy(0.0, shape.compute_local_aabb().mins.y / self.s.unit - SKIN)
    }

    pub fn velocity(&self, body: &Body) -> Vec2 {
        self.metres(body.velocity)
    }

    /// Returns whether it jumped.
    pub fn tick(&mut self, body: &mut Body, wish: Vec2, jump: bool) -> bool {
        let (wish, dt) = (self.vector(wish.x, wish.y) / self.s.unit, self.dt());
        let has_jumped = self.gait.drive_in(body, &mut self.s.world, wish, jump, dt).unwrap();
        body.move_and_slide(&mut self.s.world, dt).unwrap();
        self.s.world.step();
        has_jumped
    }

    /// Ticks for `seconds`, and returns the highest that the feet came.
    pub fn play(&mut self, body: &mut Body, wish: Vec2, jump: bool, seconds: f32) -> f32 {
        let heights = (0..(seconds / self.dt()).round() as u32).map(|_| {
            self.tick(body, wish, jump);
            self.feet(body).y
        });
        heights.fold(f32::MIN, f32::max)
    }

    /// Ticks until `is_done`, and returns the seconds that it took.
    #[track_caller]
    pub fn until(
        &mut self,
        body: &mut Body,
        wish: Vec2,
        jump: bool,
        is_done: &dyn Fn(&Self, &Body) -> bool,
    ) -> f32 {
        let ticks = (1..10 * self.twist.hertz).find(|_| {
            self.tick(body, wish, jump);
            is_done(self, body)
        });
        let Some(ticks) = ticks else {
            panic!("still {:?} at {}", self.activity(body), self.feet(body))
        };
        ticks as f32 * self.dt()
    }

    #[track_caller]
    pub fn land(&mut self, body: &mut Body, wish: Vec2, jump: bool) -> f32 {
        self.until(body, wish, jump, &|_, body| body.is_on_floor())
    }

    pub fn activity(&self, body: &Body) -> Activity {
        self.gait.get_activity(body)
    }
}
