//! The ready-made run and jump, as a component.

use super::bevy_rapier::prelude::*;
use super::character::Character;
use super::dim::slide;
use crate::mirror::mirror;
use bevy::prelude::*;

mirror! {
    /// Turns [`wish`](Self::wish) and a [jump button](Self::hold_jump) into the `velocity` of a
    /// [`Character`]. Feed it from any input, in any schedule.
    ///
    /// A default in metres is scaled by the context's `length_unit`.
    #[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
    #[reflect(Component, Default, Debug, Clone, PartialEq)]
    #[require(Character)]
    Locomotion mirrors slide::Locomotion, built by Locomotion [];

    /// The speed of a full run, in world units per second. Default `None`: 5 m/s.
    top_speed: Option<f32> as f32;
    /// How fast it gains and loses speed on a floor, in world units per second squared. Default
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
    and {
        /// Where the player steers, in world space. A length of 1 or more asks for the top speed. It
        /// holds until it is changed. Default zero.
        pub wish: Vect,
        /// The jump button.
        button: Button,
    }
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

    /// The button, for one tick.
    pub(super) fn read_jump(&mut self) -> bool {
        let button = &mut self.button;
        // A new press shows only after a tick with the button up.
        let is_held =
            if button.has_unread_press { !button.was_read_as_held } else { button.is_held };
        button.has_unread_press &= !is_held;
        button.was_read_as_held = is_held;
        is_held
    }
}
