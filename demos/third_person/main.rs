//! A third-person game: stairs, ramps, a lift, a turntable, crates, a crowd, water and a ladder, or
//! the OBJ level given as an argument. The part to copy is `player.rs`.

mod draw;
#[path = "../../examples/common/meshes.rs"]
mod meshes;
mod player;
mod pool;
#[path = "../common/watch.rs"]
mod watch;
#[path = "../common/window.rs"]
mod window;
#[path = "../../examples/common/yard.rs"]
mod yard;

use draw::View;
use macroquad::input::{KeyCode, is_key_down, is_key_pressed};
use player::Input;
use rapier_slide::{CharacterBody3D as Body, dim3::TraceEvent};
use rapier3d::{self as rapier, prelude::*};
use std::error::Error;
use watch::Watch;
use window::TICK;
use yard::{Machines, Tour};

/// For Rapier's controller, in metres per second: as `Locomotion` runs and jumps.
const RUN_SPEED: f32 = 5.0;
const JUMP_SPEED: f32 = 7.0;
const CROWD_CENTER: Vector = Vector::new(-3.0, 0.92, 0.0);

struct ThirdPerson {
    world: PhysicsWorld,
    /// `None` on an OBJ level.
    machines: Option<Machines>,
    start: Vector,
    player: Body,
    crowd: Vec<Body>,
    input: Input,
    watch: Watch,
    view: View,
    tour: Tour,
    /// Of the route after the tour.
    leg: usize,
}

impl ThirdPerson {
    fn new() -> Result<Self, Box<dyn Error>> {
        let mut world = PhysicsWorld::new();
        world.gravity = Vector::Y * -20.0;
        let (mut machines, mut crowd, mut start) = (None, Vec::new(), yard::START);
        let mut surfaces = Default::default();
        if let Some(path) = window::file_argument() {
            start = meshes::insert_obj(&mut world, &path)?;
        } else {
            yard::insert_fixed(&mut world);
            surfaces = pool::insert(&mut world)?;
            machines = Some(Machines::insert(&mut world));
            for index in 0..16 {
                let offset = Vector::new((index % 4) as f32 - 1.5, 0.0, (index / 4) as f32 - 1.5);
                crowd.push(player::character(&mut world, CROWD_CENTER + offset)?);
            }
        }
        let mut player = player::character(&mut world, start)?;
        player.set_surfaces(surfaces);
        let (input, mut watch, tour, view) =
            (Input::default(), Watch::default(), Tour::default(), View::new(&world));
        if window::starts_tracing() {
            watch.switch_trace(&mut player);
        }
        Ok(Self { world, machines, start, player, crowd, input, watch, view, tour, leg: 0 })
    }
}

impl window::Demo for ThirdPerson {
    fn read_keys(&mut self) {
        use KeyCode::*;
        let (view, frame) = (&mut self.view, macroquad::time::get_frame_time());
        view.yaw += 2.0 * frame * window::axis([E, Right], [Q, Left]);
        view.distance = (view.distance + 12.0 * frame * window::axis([Z, PageUp], [X, PageDown]))
            .clamp(2.0, 30.0);
        let keys = Vector::new(window::axis([A; 2], [D; 2]), 0.0, window::axis([W, Up], [S, Down]));
        self.input.run = Rotation::from_rotation_y(view.yaw) * keys.normalize_or_zero();
        self.input.jump |= is_key_pressed(Space) || is_key_down(Space);
        self.input.crouch = is_key_down(C);
        self.input.dash |= is_key_pressed(LeftShift);
        if is_key_pressed(Tab) {
            self.watch.switch_controller();
        }
        if is_key_pressed(T) {
            self.watch.switch_trace(&mut self.player);
        }
        if is_key_pressed(R) {
            *self = Self::new().unwrap_or_else(|error| window::fail(error));
        }
    }

    fn follow_script(&mut self) -> bool {
        let body = &self.player;
        let Some(machines) = &self.machines else {
            // An OBJ level has no route, so the script walks a circle and must end on a floor.
            let ticks = self.watch.path.len();
            self.input.run = Rotation::from_rotation_y(0.04 * ticks as f32) * Vector::X;
            return ticks > 150 && body.is_on_floor();
        };
        if self.tour.next_stop().is_none() {
            let Some((input, is_done)) = pool::play(self.leg, body) else { return true };
            (self.input, self.leg) = (input, self.leg + usize::from(is_done));
            return false;
        }
        self.input.run = self.tour.steer(body.translation(), &self.world, machines);
        self.input.crouch = self.tour.next_stop().is_some_and(|stop| stop.crouch);
        (self.view.yaw, self.view.distance) = (-2.2, 11.0);
        false
    }

    fn tick(&mut self) -> Result<(), Box<dyn Error>> {
        let (world, input) = (&mut self.world, self.input);
        if let Some(machines) = &mut self.machines {
            machines.drive(world, TICK);
        }
        player::mill(&mut self.crowd, world, CROWD_CENTER, TICK)?;
        if self.watch.uses_rapiers() {
            self.watch.move_with_rapiers(
                world,
                &self.player,
                input.run * RUN_SPEED,
                input.jump.then_some(JUMP_SPEED),
            );
        } else {
            player::tick(&mut self.player, world, input, TICK)?;
            self.watch.note(&self.player);
        }
        if self.watch.place(1.0).y < self.start.y - 60.0 {
            self.player.velocity = Vector::ZERO;
            self.player.teleport(&mut *world, self.start)?;
        }
        world.step();
        self.input.jump &= is_key_down(KeyCode::Space);
        self.input.dash = false;
        Ok(())
    }

    fn draw(&mut self, blend: f32) {
        self.view.draw(&self.world, &self.player, &self.watch, blend);
    }

    fn progress(&self) -> String {
        format!(
            "at {}, short of {}",
            self.player.translation(),
            self.tour.next_stop().map_or("the end of the swim", |stop| stop.name)
        )
    }
}

fn main() {
    let demo = ThirdPerson::new().unwrap_or_else(|error| window::fail(error));
    window::open("rapier-slide: third person", demo);
}
