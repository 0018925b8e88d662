//! A platformer in pixels: slopes, one-way and moving platforms, drop-through, wall jump and coyote
//! time. The part to copy is `player.rs`.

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
use player::{Input, JUMP_SPEED, RUN_SPEED};
use rapier_slide::{CharacterBody2D as Body, dim2::TraceEvent};
use rapier2d::{self as rapier, math::Vector};
use watch::Watch;
use window::TICK;

struct Platformer {
    level: Level,
    player: Body,
    input: Input,
    watch: Watch,
    leg: usize,
}

impl Platformer {
    fn new() -> Self {
        let mut level = Level::new();
        let mut player =
            player::spawn(&mut level.world, START).unwrap_or_else(|error| window::fail(error));
        let mut watch = Watch::default();
        if window::starts_tracing() {
            watch.switch_trace(&mut player);
        }
        Self { level, player, input: Input::default(), watch, leg: 0 }
    }
}

impl window::Demo for Platformer {
    fn read_keys(&mut self) {
        self.input.run = window::axis([KeyCode::A, KeyCode::Left], [KeyCode::D, KeyCode::Right]);
        self.input.jump |= is_key_pressed(KeyCode::Space);
        self.input.holds_jump = is_key_down(KeyCode::Space);
        self.input.drop |= is_key_pressed(KeyCode::S) || is_key_pressed(KeyCode::Down);
        if is_key_pressed(KeyCode::Tab) {
            self.watch.switch_controller();
        }
        if is_key_pressed(KeyCode::T) {
            self.watch.switch_trace(&mut self.player);
        }
        if is_key_pressed(KeyCode::R) {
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
                Vector::X * input.run * RUN_SPEED,
                input.jump.then_some(JUMP_SPEED),
            );
        } else {
            player::steer(&mut self.player, input, TICK)?;
            self.player.move_and_slide(&mut *world, TICK)?;
            self.watch.note(&self.player);
        }
        world.step();
        self.input = Input { jump: false, drop: false, ..input };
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
