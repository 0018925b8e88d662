//! The ready-made moves, as a component.

use super::bevy_rapier::prelude::*;
use super::character::Character;
use super::dim::{CharacterBody, slide};
use super::rapier::prelude as raw;
use crate::mirror::mirror;
use bevy::prelude::*;
use rapier_slide::Error;

mirror! {
    /// Turns [`wish`](Self::wish) and a [jump button](Self::hold_jump) into the `velocity` of a
    /// [`Character`]. It also dashes, crouches, climbs ladders and swims. Feed it from any input, in any schedule.
    ///
    /// A default in metres is scaled by the context's `length_unit`.
    #[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
    #[reflect(Component, Default, Debug, Clone, PartialEq)]
    #[require(Character)]
    Locomotion mirrors slide::Locomotion, built by Locomotion [];

    /// The speed of a full run, in world units per second. Default `None`: 5 m/s.
    top_speed: Option<f32> as f32;
    /// How fast it speeds up and turns on a floor, in world units per second squared. Default
    /// `None`: 50 m/s².
    floor_acceleration: Option<f32> as f32;
    /// The same in the air. Default `None`: 10 m/s².
    air_acceleration: Option<f32> as f32;
    /// The height of a held jump, in world units. Default `None`: 1.2 m.
    jump_height: Option<f32> as f32;
    /// The share of its upward speed that a jump keeps on release, from 0 to 1. Default 0.5.
    early_release: f32;
    /// How long after leaving a floor it can still jump, in seconds. Default 0.1.
    coyote_time: f32;
    /// How long a press waits for a floor, in seconds. Default 0.1.
    jump_buffer: f32;
    /// The fastest fall, in world units per second. Default `None`: 50 m/s.
    max_fall_speed: Option<f32> as f32;
    /// How fast it slows down on a floor, in world units per second squared. Default `None`: `floor_acceleration`.
    floor_braking: Option<f32> as f32;
    /// The same in the air. Default `None`: `air_acceleration`.
    air_braking: Option<f32> as f32;
    /// How fast the report's `facing` turns to the wish, in radians per second. Default `None`: at once.
    turn_speed: Option<f32> as f32;
    /// How many times it can jump in the air before it lands. Default 0.
    air_jumps: u32;
    /// How many times as strong gravity is on the way down. Default 1.
    fall_gravity_scale: f32;
    /// The fastest slide down a wall that it is steered into, in world units per second. Default `None`: it falls freely.
    wall_slide_speed: Option<f32> as f32;
    /// How fast a jump off a wall takes it away, in world units per second. Default `None`: it cannot jump off walls.
    wall_jump_speed: Option<f32> as f32;
    /// How long it cannot be steered after that, in seconds. Default 0.15.
    wall_jump_time: f32;
    /// The speed of a dash, in world units per second. Default `None`: 15 m/s.
    dash_speed: Option<f32> as f32;
    /// How long a dash lasts, in seconds. Default 0.2.
    dash_time: f32;
    /// The least time from the end of one dash to the next, in seconds. Default 0.3.
    dash_cooldown: f32;
    /// How many times it can dash in the air before it lands. Default 1.
    air_dashes: u32;
    /// Its top speed while it crouches, in world units per second. Default `None`: 2.5 m/s.
    crouch_speed: Option<f32> as f32;
    /// Its speed on a `Ladder`, in world units per second. Default `None`: 2.5 m/s.
    climb_speed: Option<f32> as f32;
    /// Its top speed in `Water`, in world units per second. Default `None`: 3 m/s.
    swim_speed: Option<f32> as f32;
    /// How fast it speeds up and stops there, in world units per second squared. Default `None`: 10 m/s².
    swim_acceleration: Option<f32> as f32;
    /// The share of its height that is under water when it floats, from 0 to 1. Default 0.7.
    float_depth: f32;
    /// How far above the surface a jump out of water takes its feet, in world units. Default `None`: 0.5 m.
    swim_jump_height: Option<f32> as f32;
    and {
        /// Where the player steers, in world space. A length of 1 or more asks for the top speed. It
        /// holds until it is changed. Default zero.
        pub wish: Vect,
        /// The jump button.
        button: Button,
        /// Whether the crouch button is down.
        is_crouch_held: bool,
        /// The direction of a dash that waits for the next tick.
        dash: Option<Vect>,
        /// The height of a jump that does.
        jump: Option<f32>,
    }
}

/// The shapes of a character that [crouches](Locomotion::hold_crouch). The plugin writes the one in use to its `Collider`.
#[derive(Component, Clone, Debug)]
pub struct Stances {
    /// The shape that it was spawned with.
    pub standing: Collider,
    /// A lower one.
    pub crouching: Collider,
}

/// A button that is read less often than it changes.
#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq)]
struct Button {
    is_held: bool,
    has_unread_press: bool,
    was_read_as_held: bool,
}

impl Locomotion {
    /// Says whether the jump button is down. A press waits for the next tick, even if it is released
    /// before that. Default `false`.
    pub fn hold_jump(&mut self, is_held: bool) {
        self.button.has_unread_press |= is_held && !self.button.is_held;
        self.button.is_held = is_held;
    }

    /// Says whether the crouch button is down. The character needs [`Stances`], and stands up as soon as it has room. Default `false`.
    pub fn hold_crouch(&mut self, is_held: bool) {
        self.is_crouch_held = is_held;
    }

    /// Dashes along `direction` on the next tick, or the way that the character faces if that is zero. It does not during
    /// the cooldown, or with no air dash left.
    pub fn dash(&mut self, direction: Vect) {
        self.dash = Some(direction);
    }

    /// Jumps `height` world units on the next tick, from wherever the character is: for a bounce off an enemy.
    pub fn jump(&mut self, height: f32) {
        self.jump = Some(height);
    }

    /// Sets the velocity of `body` for a tick of `dt` seconds. Returns whether it jumped, and any fault. What is bad counts as not
    /// asked for, and the rest goes on.
    pub(super) fn drive(
        &mut self,
        gait: &slide::Locomotion,
        (body, stances): (&mut CharacterBody, Option<[raw::SharedShape; 2]>),
        world: &mut slide::WorldMut,
        dt: f32,
    ) -> (bool, Result<(), Error>) {
        let asked = [
            self.dash.take().map(|direction| gait.dash(body, direction).map(drop)),
            self.jump.take().map(|height| gait.jump(body, height)),
            stances.map(|shapes| {
                gait.crouch(body, &mut *world, &shapes, self.is_crouch_held).map(drop)
            }),
        ];
        let jump = self.read_jump();
        let driven = gait.drive_in(body, &mut *world, self.wish, jump, dt);
        let has_jumped = driven
            .or_else(|_| gait.drive_in(body, &mut *world, Vect::ZERO, jump, dt))
            .or_else(|_| slide::Locomotion::default().drive_in(body, world, Vect::ZERO, false, dt));
        (has_jumped == Ok(true), asked.into_iter().flatten().chain([driven.map(drop)]).collect())
    }

    /// The button, for one tick.
    fn read_jump(&mut self) -> bool {
        let button = &mut self.button;
        // A new press shows only after a tick with the button up.
        let is_held =
            if button.has_unread_press { !button.was_read_as_held } else { button.is_held };
        button.has_unread_press &= !is_held;
        button.was_read_as_held = is_held;
        is_held
    }
}
