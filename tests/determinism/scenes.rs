//! The scenes, for any Rapier crate. Each asserts that what it is about did happen.

use super::Body;
use super::rapier::prelude::*;
use super::shapes::{ground, level, slab, spin, third_figure};
use super::slide::{Builder, Locomotion, Surfaces, control};
use std::hash::{DefaultHasher, Hasher};

pub const ALL: [fn() -> u64; 3] = [platforms, crates, crowd];

const DT: Real = 1.0 / 60.0;
const TICKS: u32 = 300;

fn sine(angle: Real) -> Real {
    libm::sin(angle.into()) as Real
}

struct Scene {
    world: PhysicsWorld,
    people: Vec<Body>,
    digest: DefaultHasher,
}

impl Scene {
    fn on_hills(relief: Real) -> Self {
        let mut world = PhysicsWorld::new();
        world.insert_collider(ground(|x, z| relief * sine(0.7 * x) * sine(0.5 * z + 1.0)), None);
        Self { world, people: Vec::new(), digest: DefaultHasher::new() }
    }

    fn spawn(&mut self, place: Vector, set_up: impl Fn(Builder) -> Builder) {
        let figures = [SharedShape::capsule_y(0.5, 0.4), slab(0.3, 0.8).shape, third_figure()];
        let builder = Body::builder(figures[self.people.len() % 3].clone()).step_height(0.3);
        self.people.push(set_up(builder.translation(place)).build(&mut self.world).unwrap());
    }

    /// Moves everybody by its `wish`, with a jump now and then, and steps.
    fn tick(&mut self, tick: u32, wish: impl Fn(usize, Vector) -> Vector) {
        for (index, person) in self.people.iter_mut().enumerate() {
            let (wish, jump) = (wish(index, person.translation()), (tick as usize + 17 * index) % 130 > 110);
            Locomotion::default().drive(person, wish, jump, DT).unwrap();
        }
        Body::move_and_slide_all(&mut self.people, &mut self.world, DT).unwrap();
        self.world.step();
        let places = self.world.bodies.iter().map(|(_, body)| body.translation());
        for vector in places.chain(self.people.iter().map(|person| person.velocity)) {
            for part in vector.to_array() {
                self.digest.write(&part.to_le_bytes());
            }
        }
    }

    /// How many people have just run into a body for which `is_wanted` holds.
    fn meetings(&self, is_wanted: fn(&RigidBody) -> bool) -> usize {
        let body = |collider: ColliderHandle| self.world.bodies.get(self.world.colliders[collider].parent()?);
        let has_met = |person: &&Body| person.get_slide_collisions().any(|hit| body(hit.collider).is_some_and(is_wanted));
        self.people.iter().filter(has_met).count()
    }
}

fn platforms() -> u64 {
    let mut scene = Scene::on_hills(0.6);
    let turning = RigidBodyBuilder::kinematic_velocity_based().angvel(spin(0.05, 0.7)).linvel(level(0.5, 0.2));
    scene.world.insert(turning.translation(level(-8.0, 0.0) + Vector::Y), slab(4.0, 0.2));
    let place_at = |time: Real| level(4.0 + 2.0 * sine(time), 0.0) + Vector::Y * (2.0 + sine(1.3 * time));
    let lift = RigidBodyBuilder::kinematic_position_based().translation(place_at(0.0));
    let (lift, deck) = scene.world.insert(lift, slab(4.0, 0.2));
    let mut surfaces = Surfaces::new();
    surfaces.set_one_way(deck, Vector::Y).unwrap();
    surfaces.set_conveyor(deck, level(0.4, 0.3)).unwrap();
    for (index, x) in [-10.0, -8.0, -6.0, 2.0, 4.0, 6.0, 12.0].into_iter().enumerate() {
        scene.spawn(level(x, 0.5) + Vector::Y * 3.3, |builder| builder.floor_keeps_momentum(index % 2 == 0));
        scene.people[index].set_surfaces(surfaces.clone());
    }

    let (controller, ball) = (control::KinematicCharacterController::default(), Ball::new(0.5));
    let roller = scene.world.insert_body(RigidBodyBuilder::kinematic_position_based().translation(level(-25.0, 1.0) + Vector::Y * 2.0));
    let mut rides = 0;
    for tick in 0..TICKS {
        let time = tick as Real * DT;
        scene.world.bodies[lift].set_next_kinematic_translation(place_at(time + DT));
        let (pose, desired) = (*scene.world.bodies[roller].position(), (level(3.0, 0.4) - Vector::Y * 2.0) * DT);
        let moved = controller.move_shape(DT, &scene.world.query_pipeline(), &ball, &pose, desired, |_| {});
        scene.world.bodies[roller].set_next_kinematic_translation(pose.translation + moved.translation);
        scene.tick(tick, |index, _| level(sine(3.0 * time + index as Real), sine(2.0 * time)) * 0.5);
        rides += scene.people.iter().filter(|person| person.get_platform_velocity() != Vector::ZERO).count();
    }
    assert!(rides > 500);
    scene.digest.finish()
}

fn crates() -> u64 {
    let mut scene = Scene::on_hills(0.1);
    for index in 0..9 {
        let place = level((index / 3) as Real * 5.0 - 4.0, 0.1 * index as Real) + Vector::Y * (0.6 + (index % 3) as Real);
        let shape = if index % 4 == 3 { ColliderBuilder::ball(0.45) } else { slab(0.45, 0.45) };
        scene.world.insert(RigidBodyBuilder::dynamic().translation(place), shape.mass(8.0));
    }
    for x in [-6.0, -1.0, 4.0] {
        scene.spawn(level(x, 0.3) + Vector::Y * 1.2, |builder| builder);
    }
    let mut pushes = 0;
    for tick in 0..TICKS {
        scene.tick(tick, |_, place| level(0.6, 0.0) - level(0.0, 0.3) * place);
        pushes += scene.meetings(RigidBody::is_dynamic);
    }
    assert!(pushes > 50);
    scene.digest.finish()
}

fn crowd() -> u64 {
    let mut scene = Scene::on_hills(0.3);
    for index in 0..20 {
        // The first ten start in one place.
        let away = if index < 10 { 0.0 } else { index as Real };
        let place = level(away - 15.0, 0.3 * away * sine(away)) + Vector::Y * 1.5;
        scene.spawn(place, |builder| builder.collide_mask(Group::ALL).soft_crowd(index % 5 == 0));
    }
    let mut bumps = 0;
    for tick in 0..TICKS {
        scene.tick(tick, |_, place| level(-6.0, 0.0) - place);
        bumps += scene.meetings(RigidBody::is_kinematic);
    }
    assert!(bumps > 500);
    scene.digest.finish()
}
