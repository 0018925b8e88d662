//! A world that is given and read in metres, whatever its unit and whichever way x runs.

use super::*;
use crate::common::{Vec2, xy};

pub const SKIN: f32 = 0.01;
pub const GRAVITY: f32 = 10.0;
const HALF_DEPTH: f32 = 10.0;
pub const ONE_WAY: Group = Group::GROUP_2;

pub fn one_way(collider: ColliderBuilder) -> ColliderBuilder {
    collider.collision_groups(InteractionGroups::all().with_memberships(ONE_WAY))
}

pub const KINEMATIC_TYPES: [RigidBodyType; 2] =
    [RigidBodyType::KinematicPositionBased, RigidBodyType::KinematicVelocityBased];

/// Runs `scene` in metres and in pixels, each way round.
pub fn each(scene: impl Fn(&mut Stage)) {
    each_way(&scene);
}

/// Not generic, so that no test compiles its scene more than once.
#[inline(never)]
fn each_way(scene: &dyn Fn(&mut Stage)) {
    for (unit, flip) in [(1.0, 1.0), (1.0, -1.0), (32.0, 1.0), (32.0, -1.0)] {
        println!("{unit} units to the metre, x times {flip}");
        scene(&mut Stage::new(unit, flip));
    }
}

/// [`each`], once for every one of `values`.
pub fn each_of<T: Copy + std::fmt::Debug>(
    values: impl IntoIterator<Item = T>,
    scene: impl Fn(&mut Stage, T),
) {
    for value in values {
        println!("with {value:?}");
        each_way(&|stage| scene(stage, value));
    }
}

/// A capsule of radius 0.3 and height 1.8, or a box 0.5 wide and 1 high.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Figure {
    Capsule,
    Box,
}

pub const FIGURES: [Figure; 2] = [Figure::Capsule, Figure::Box];

impl Figure {
    pub fn half_width(self) -> f32 {
        if self == Self::Capsule { 0.3 } else { 0.25 }
    }

    pub fn height(self) -> f32 {
        if self == Self::Capsule { 1.8 } else { 1.0 }
    }
}

pub struct Stage {
    pub world: PhysicsWorld,
    pub unit: f32,
    pub flip: f32,
}

impl Stage {
    pub fn new(unit: f32, flip: f32) -> Self {
        let mut world = PhysicsWorld::new();
        world.gravity = Vector::Y * -GRAVITY * unit;
        world.integration_parameters.length_unit = unit;
        Self { world, unit, flip }
    }

    /// An empty stage with the same unit and handedness.
    pub fn twin(&self) -> Self {
        Self::new(self.unit, self.flip)
    }

    pub fn dt(&self) -> f32 {
        self.world.integration_parameters.dt
    }

    pub fn set_rate(&mut self, hertz: u32) {
        self.world.integration_parameters.dt = 1.0 / hertz as f32;
    }

    fn scale(&self) -> Vec2 {
        xy(self.flip, 1.0) * self.unit
    }

    /// Metres to a world vector.
    pub fn world_xy(&self, x: f32, y: f32) -> Vector {
        vector(xy(x, y) * self.scale())
    }

    /// Metres to a body's coordinates.
    pub fn body_xy(&self, x: f32, y: f32) -> Coordinates {
        coordinates(xy(x, y) * self.scale())
    }

    /// Any vector in world units to metres.
    pub fn metres(&self, vector: impl std::ops::Index<usize, Output = f32>) -> Vec2 {
        xy(vector[0], vector[1]) / self.scale()
    }

    pub fn direction(&self, normal: impl std::ops::Index<usize, Output = f32>) -> Vec2 {
        self.metres(normal) * self.unit
    }

    pub fn block(&self, width: f32, height: f32) -> SharedShape {
        cuboid(xy(width, height) * self.unit / 2.0, width * self.unit / 2.0)
    }

    pub fn capsule(&self, radius: f32, height: f32) -> SharedShape {
        SharedShape::capsule_y((height / 2.0 - radius) * self.unit, radius * self.unit)
    }

    pub fn shape(&self, figure: Figure) -> SharedShape {
        match figure {
            Figure::Capsule => self.capsule(0.3, 1.8),
            Figure::Box => self.block(0.5, 1.0),
        }
    }

    pub fn slab_collider(&self, [x0, x1]: [f32; 2], [y0, y1]: [f32; 2]) -> ColliderBuilder {
        ColliderBuilder::new(cuboid(xy(x1 - x0, y1 - y0) * self.unit / 2.0, HALF_DEPTH * self.unit))
            .translation(self.world_xy(x0 + x1, y0 + y1) / 2.0)
    }

    fn placed(&self, points: &[[f32; 2]]) -> Vec<Vec2> {
        points.iter().map(|&point| Vec2::from(point) * self.scale()).collect()
    }

    pub fn solid_collider(&self, corners: &[[f32; 2]]) -> ColliderBuilder {
        ColliderBuilder::new(prism(&self.placed(corners), HALF_DEPTH * self.unit))
    }

    pub fn sheet_collider(&self, points: &[[f32; 2]]) -> ColliderBuilder {
        ColliderBuilder::new(sheet(&self.placed(points), HALF_DEPTH * self.unit))
    }

    pub fn add(&mut self, collider: ColliderBuilder) -> ColliderHandle {
        self.world.insert_collider(collider, None)
    }

    pub fn slab(&mut self, x: [f32; 2], y: [f32; 2]) -> ColliderHandle {
        self.add(self.slab_collider(x, y))
    }

    pub fn solid(&mut self, corners: &[[f32; 2]]) -> ColliderHandle {
        self.add(self.solid_collider(corners))
    }

    pub fn sheet(&mut self, points: &[[f32; 2]]) -> ColliderHandle {
        self.add(self.sheet_collider(points))
    }

    /// A one-way shelf, 0.1 thick.
    pub fn ledge(&mut self, x: [f32; 2], top: f32) -> ColliderHandle {
        self.add(one_way(self.slab_collider(x, [top - 0.1, top])))
    }

    /// Level ground at y = 0.
    pub fn floor(&mut self) -> ColliderHandle {
        self.slab([-100.0, 100.0], [-1.0, 0.0])
    }

    /// Ground through the origin that rises to the right.
    pub fn slope(&mut self, degrees: f32) -> ColliderHandle {
        let rise = 30.0 * degrees.to_radians().tan();
        self.solid(&[[-30.0, -rise], [30.0, rise], [30.0, -rise - 1.0], [-30.0, -rise - 1.0]])
    }

    /// A body at the origin that carries `collider`.
    pub fn mover(&mut self, kind: RigidBodyType, collider: ColliderBuilder) -> RigidBodyHandle {
        self.world.insert(RigidBodyBuilder::new(kind), collider).0
    }

    pub fn platform(&mut self, kind: RigidBodyType, x: [f32; 2], y: [f32; 2]) -> RigidBodyHandle {
        self.mover(kind, self.slab_collider(x, y))
    }

    /// A dynamic cube of side `size` with the middle of its base at (x, y).
    pub fn crate_at(&mut self, x: f32, y: f32, size: f32, mass: f32) -> RigidBodyHandle {
        let body = RigidBodyBuilder::dynamic().translation(self.world_xy(x, y + size / 2.0));
        self.world.insert(body, ColliderBuilder::new(self.block(size, size)).mass(mass)).0
    }

    /// Has a kinematic body move at (x, y) m/s during the coming step.
    pub fn drive(&mut self, handle: RigidBodyHandle, x: f32, y: f32) {
        let (velocity, dt) = (self.world_xy(x, y), self.dt());
        let body = &mut self.world.bodies[handle];
        match body.body_type() {
            RigidBodyType::KinematicPositionBased => {
                body.set_next_kinematic_translation(body.translation() + velocity * dt)
            }
            _ => body.set_linvel(velocity, true),
        }
    }

    /// Has a kinematic body turn at `angular_velocity` during the coming step.
    pub fn spin(&mut self, handle: RigidBodyHandle, angular_velocity: AngVector) {
        let turn = rotation_from_angle(angular_velocity * self.dt());
        let body = &mut self.world.bodies[handle];
        match body.body_type() {
            RigidBodyType::KinematicPositionBased => {
                body.set_next_kinematic_rotation((turn * *body.rotation()).normalize())
            }
            _ => body.set_angvel(angular_velocity, true),
        }
    }

    pub fn place_of(&self, handle: RigidBodyHandle) -> Vec2 {
        self.metres(self.world.bodies[handle].translation())
    }

    pub fn velocity_of(&self, handle: RigidBodyHandle) -> Vec2 {
        self.metres(self.world.bodies[handle].linvel())
    }

    /// A character of 80 kg whose lowest point is a skin above (x, y).
    pub fn builder(&self, shape: SharedShape, x: f32, y: f32) -> Builder {
        let below = -shape.compute_local_aabb().mins.y / self.unit;
        Body::builder(shape)
            .translation(self.body_xy(x, y + below + SKIN))
            .skin(SKIN * self.unit)
            .mass(80.0)
            .max_push_force(800.0 * self.unit)
    }

    pub fn spawn(&mut self, figure: Figure, x: f32, y: f32) -> Body {
        self.spawn_with(figure, x, y, |builder| builder)
    }

    pub fn spawn_with(
        &mut self,
        figure: Figure,
        x: f32,
        y: f32,
        set_up: impl FnOnce(Builder) -> Builder,
    ) -> Body {
        set_up(self.builder(self.shape(figure), x, y)).build(&mut self.world).unwrap()
    }

    pub fn at(&self, body: &Body) -> Vec2 {
        self.metres(body.translation())
    }

    /// The origin's x, and the height of the lowest point less the skin: 0 on ground at y = 0.
    pub fn feet(&self, body: &Body) -> Vec2 {
        let collider = &self.world.colliders[self.world.bodies[body.handle()].colliders()[0]];
        self.at(body) + xy(0.0, collider.shape().compute_local_aabb().mins.y / self.unit - SKIN)
    }

    /// Moves under gravity at `speed` m/s along x, and returns how far it went. The world stands still.
    pub fn stride(&mut self, body: &mut Body, speed: f32) -> Vec2 {
        body.velocity.x = speed * self.scale().x;
        self.coast(body);
        self.metres(body.get_position_delta())
    }

    /// Moves under gravity, and otherwise leaves `velocity` to the controller. The world stands still.
    pub fn coast(&mut self, body: &mut Body) {
        let dt = self.dt();
        body.velocity += body.get_gravity() * dt;
        body.move_and_slide(&mut self.world, dt).unwrap();
    }

    /// A [`stride`](Self::stride) and a step.
    pub fn tick(&mut self, body: &mut Body, speed: f32) -> Vec2 {
        let moved = self.stride(body, speed);
        self.world.step();
        moved
    }

    pub fn hold(&mut self, body: &mut Body, speed: f32, ticks: u32) -> Vec2 {
        (0..ticks).map(|_| self.tick(body, speed)).sum()
    }

    /// Ticks at the velocity (x, y), with no gravity, and returns how far it went.
    pub fn fly(&mut self, body: &mut Body, x: f32, y: f32, ticks: u32) -> Vec2 {
        let (start, dt) = (self.at(body), self.dt());
        for _ in 0..ticks {
            body.velocity = self.body_xy(x, y);
            body.move_and_slide(&mut self.world, dt).unwrap();
            self.world.step();
        }
        self.at(body) - start
    }

    /// How far the drop-in takes `shape` from `at` along `by`.
    pub fn drop_in(&self, shape: &dyn Shape, at: Vec2, by: Vec2) -> Vec2 {
        self.drop_in_past(None, shape, at, by)
    }

    /// [`drop_in`](Self::drop_in), with `body` left out.
    pub fn drop_in_past(
        &self,
        body: Option<RigidBodyHandle>,
        shape: &dyn Shape,
        at: Vec2,
        by: Vec2,
    ) -> Vec2 {
        let offset = control::CharacterLength::Absolute(SKIN * self.unit);
        let controller = control::KinematicCharacterController { offset, ..Default::default() };
        let queries = self.world.query_pipeline_with_filter(QueryFilter {
            exclude_rigid_body: body,
            ..QueryFilter::new()
        });
        let (pose, by) =
            (Pose::from_translation(self.world_xy(at.x, at.y)), self.world_xy(by.x, by.y));
        self.metres(
            controller.move_shape(self.dt(), &queries, shape, &pose, by, |_| {}).translation,
        )
    }

    pub fn jump(&self, body: &mut Body, speed: f32) {
        body.velocity.y = speed * self.unit;
    }

    /// Whether the character, less 2 mm all round, overlaps a fixed collider, by Parry's own test.
    pub fn is_inside_level(&self, body: &Body, figure: Figure) -> bool {
        let core = match figure {
            Figure::Capsule => self.capsule(0.298, 1.796),
            Figure::Box => self.block(0.496, 0.996),
        };
        self.world.intersect_shape(body.pose(), &*core, QueryFilter::only_fixed()).next().is_some()
    }
}
