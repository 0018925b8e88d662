//! A platformer in pixels: slopes, one-way and moving platforms, water, a ladder, a spring, wall
//! jumps, a double jump and a dash. The part to copy is `player.rs`.

mod draw;
mod level;
mod player;
mod script;
#[path = "../common/watch.rs"]
mod watch;
#[path = "../common/window.rs"]
#[allow(dead_code, reason = "this example takes no file")]
mod window;

use level::{Level, START};
use macroquad::input::{KeyCode, is_key_down, is_key_pressed};
use player::Input;
use rapier_slide::{CharacterBody2D as Body, dim2::TraceEvent};
use rapier2d::{self as rapier, math::Vector};
use watch::Watch;
use window::TICK;

/// In pixels per second. The first is for Rapier's controller: as fast as the player's own jump.
const JUMP_SPEED: f32 = 400.0;
const SPRING_SPEED: f32 = 600.0;

struct Platformer {
    level: Level,
    player: Body,
    input: Input,
    watch: Watch,
    leg: usize,
}

impl Platformer {
    fn new() -> Self {
        let mut level = Level::new().unwrap_or_else(|error| window::fail(error));
        let mut player =
            player::spawn(&mut level.world, START).unwrap_or_else(|error| window::fail(error));
        player.set_surfaces(level.surfaces.clone());
        let mut watch = Watch::default();
        if window::starts_tracing() {
            watch.switch_trace(&mut player);
        }
        Self { level, player, input: Input::default(), watch, leg: 0 }
    }
}

impl window::Demo for Platformer {
    fn read_keys(&mut self) {
        use KeyCode::*;
        self.input.wish =
            Vector::new(window::axis([A, Left], [D, Right]), window::axis([S, Down], [W, Up]));
        self.input.jump |= is_key_pressed(Space) || is_key_down(Space);
        self.input.dash |= is_key_pressed(LeftShift);
        if is_key_pressed(Tab) {
            self.watch.switch_controller();
        }
        if is_key_pressed(T) {
            self.watch.switch_trace(&mut self.player);
        }
        if is_key_pressed(R) {
            *self = Self::new();
        }
    }

    fn follow_script(&mut self) -> bool {
        let Some((input, is_done)) = script::play(self.leg, &self.player, &self.level, self.input)
        else {
            return true;
        };
        (self.input, self.leg) = (input, self.leg + usize::from(is_done));
        false
    }

    fn tick(&mut self) -> Result<(), Box<dyn std::error::Error>> {
        self.level.drive(TICK);
        let (world, input) = (&mut self.level.world, self.input);
        if self.watch.uses_rapiers() {
            self.watch.move_with_rapiers(
                world,
                &self.player,
                Vector::X * input.wish.x * player::gait().top_speed,
                input.jump.then_some(JUMP_SPEED),
            );
        } else {
            player::tick(&mut self.player, world, input, TICK)?;
            if self.player.sensors_crossed(&world.query_pipeline())?.contains(&self.level.spring) {
                self.player.launch(Vector::Y * SPRING_SPEED)?;
            }
            self.watch.note(&self.player);
        }
        world.step();
        self.input =
            Input { jump: input.jump && is_key_down(KeyCode::Space), dash: false, ..input };
        Ok(())
    }

    fn draw(&mut self, blend: f32) {
        draw::draw(&self.level, &self.watch, blend);
    }

    fn progress(&self) -> String {
        format!("on leg {} at {}", self.leg, self.player.translation() / level::TILE)
    }
}

fn main() {
    window::open("rapier-slide: platformer", Platformer::new());
}
