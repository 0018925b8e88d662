//! Ready-made running and jumping: a wish direction and a jump button, turned into `velocity`.

use super::character::CharacterBody;
use super::motion::{kept_apart, still_inherited};
use super::prelude::*;
use super::space::{self, Coordinates};
use super::state::Jump;
use crate::error;

/// How a character runs and jumps. Call [`drive`](Self::drive) before each move, in place of adding gravity.
///
/// Start from [`Default`], which is in metres, or from [`scaled`](Self::scaled), and change fields. It
/// holds only these numbers. Its timers are in the character's `State`, so they roll back with that.
///
/// # Example
#[doc = space::example!(character)]
/// let mut gait = Locomotion::default();
/// gait.jump_height = 1.5;
/// let (mut wish, mut highest) = (player.velocity, 0.0);
/// wish.x = 1.0;
/// for _ in 0..60 {
///     gait.drive(&mut player, wish, true, dt).unwrap();
///     player.move_and_slide(&mut world, dt).unwrap();
///     highest = Real::max(highest, player.translation().y - 0.92);
/// }
/// assert!((highest - 1.5).abs() < 1e-3);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Locomotion {
    /// The speed of a full run, in world units per second. Default 5.
    pub top_speed: Real,
    /// How fast it speeds up, turns and stops on a floor, in world units per second squared. Default 50.
    pub floor_acceleration: Real,
    /// The same in the air. Default 10.
    pub air_acceleration: Real,
    /// How high a jump goes while the button is held, in world units. Default 1.2.
    pub jump_height: Real,
    /// The fraction of its upward speed that a jump keeps when the button is released, from 0 to 1. Default 0.5.
    pub early_release: Real,
    /// How long after it has left a floor it can still jump, in seconds. Default 0.1.
    pub coyote_time: Real,
    /// How long a press waits for a floor, in seconds. Default 0.1.
    pub jump_buffer: Real,
    /// The fastest that gravity makes it fall, in world units per second. Default 50.
    pub max_fall_speed: Real,
}

impl Default for Locomotion {
    fn default() -> Self {
        Self::scaled(1.0)
    }
}

impl Locomotion {
    /// The defaults for a world with `length_unit` units to the metre.
    pub fn scaled(length_unit: Real) -> Self {
        Self {
            top_speed: 5.0 * length_unit,
            floor_acceleration: 50.0 * length_unit,
            air_acceleration: 10.0 * length_unit,
            jump_height: 1.2 * length_unit,
            early_release: 0.5,
            coyote_time: 0.1,
            jump_buffer: 0.1,
            max_fall_speed: 50.0 * length_unit,
        }
    }

    /// Sets the `velocity` of `body` for a move of `dt` seconds, gravity included, and returns whether
    /// it has just jumped.
    ///
    /// `wish` is where the player steers, and at a length of 1 or more asks for the top speed. Only its
    /// horizontal part counts. `jump` is whether the button is down. Speeds are relative to the platform, in
    /// the air too. A floating body steers every way, as on a floor, and neither falls nor jumps. A `dt` of
    /// 0 is a pause.
    ///
    /// # Errors
    /// A non-finite or negative number, an `early_release` above 1, or a velocity too large to hold.
    pub fn drive(
        &self,
        body: &mut CharacterBody,
        wish: Coordinates,
        jump: bool,
        dt: Real,
    ) -> Result<bool, Error> {
        self.check()?;
        let wish = body.config.space.vector_to_world(wish.checked("wish")?);
        let before = body.config.space.vector_to_world(body.velocity.checked("velocity")?);
        if error::not_negative("dt", dt.into())? == 0.0 {
            return Ok(false);
        }
        let inherited = still_inherited(&body.config, &body.state.platform, before);
        let (frame, mut button) =
            (inherited - kept_apart(&body.config, inherited), body.state.jump);
        let (own, has_jumped) = if body.config.walks {
            let has_jumped = self.jumps(&mut button, body, jump, dt);
            (self.walk(body, &mut button, before - frame, wish, has_jumped, dt.into()), has_jumped)
        } else {
            (self.steer(before - frame, wish, self.floor_acceleration, dt.into()), false)
        };

        body.velocity = body.config.space.vector_from_world(own + frame).checked("velocity")?;
        body.state.jump = button;
        // Steering is relative to the platform, so it takes nothing from what that gave.
        if inherited != DVec::ZERO {
            body.state.platform.inherited = to_real(inherited);
            body.state.platform.last_velocity = to_real(own + frame);
        }
        Ok(has_jumped)
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        for (name, value) in [
            ("top_speed", self.top_speed),
            ("floor_acceleration", self.floor_acceleration),
            ("air_acceleration", self.air_acceleration),
            ("jump_height", self.jump_height),
            ("coyote_time", self.coyote_time),
            ("jump_buffer", self.jump_buffer),
            ("max_fall_speed", self.max_fall_speed),
        ] {
            error::not_negative(name, value.into())?;
        }
        error::fraction("early_release", self.early_release.into())
    }

    /// Notes whether the `button` is held, and returns whether a jump begins.
    fn jumps(&self, button: &mut Jump, body: &CharacterBody, is_held: bool, dt: Real) -> bool {
        let waited = button.waiting.map(|time| time + dt).filter(|&time| time <= self.jump_buffer);
        button.waiting = if is_held && !button.was_held { Some(0.0) } else { waited };
        button.was_held = is_held;
        button.is_spent &= !body.is_on_floor();
        let may_jump = body.get_time_since_floor().is_some_and(|time| time <= self.coyote_time);
        let jumps = may_jump && !button.is_spent && button.waiting.is_some();
        if jumps {
            *button = Jump { waiting: None, is_spent: true, can_shorten: true, ..*button };
        }
        jumps
    }

    /// The next `velocity` of a body that has feet.
    fn walk(
        &self,
        body: &CharacterBody,
        button: &mut Jump,
        velocity: DVec,
        wish: DVec,
        has_jumped: bool,
        dt: f64,
    ) -> DVec {
        let (up, gravity) = (body.config.up, body.config.space.vector_to_world(body.get_gravity()));
        let acceleration =
            if body.is_on_floor() { self.floor_acceleration } else { self.air_acceleration };
        let horizontal =
            self.steer((velocity + gravity * dt).without(up), wish.without(up), acceleration, dt);

        let (last, pull) = (velocity.dot(up), -gravity.dot(up));
        let mut rise = last - pull * dt;
        if has_jumped {
            let thrown =
                if body.config.settings.floor_keeps_momentum { last.max(0.0) } else { 0.0 };
            rise = rise.max(thrown + jump_speed(self.jump_height.into(), pull, dt));
        } else if !body.is_on_floor() {
            rise = rise.max(last.min(-f64::from(self.max_fall_speed)));
        }
        button.can_shorten &= button.is_spent && rise > 0.0;
        if button.can_shorten && !button.was_held {
            button.can_shorten = false;
            rise *= f64::from(self.early_release);
        }
        horizontal + up * rise
    }

    fn steer(&self, velocity: DVec, wish: DVec, acceleration: Real, dt: f64) -> DVec {
        let run = wish.clamp_length_max(1.0) * f64::from(self.top_speed);
        velocity + (run - velocity).clamp_length_max(f64::from(acceleration) * dt)
    }
}

/// The upward speed of the first of the moves that rise by `height` together, if each lasts `dt` and is
/// slower than the last by `pull * dt`. The speed that a smooth arc needs would overshoot at a low tick rate.
fn jump_speed(height: f64, pull: f64, dt: f64) -> f64 {
    if pull <= 0.0 {
        return 0.0;
    }
    let moves = ((0.25 + 2.0 * height / (pull * dt * dt)).sqrt() - 0.5).ceil().max(1.0);
    height / (moves * dt) + (moves - 1.0) * pull * dt / 2.0
}
