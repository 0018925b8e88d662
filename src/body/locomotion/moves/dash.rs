//! A dash: a straight burst of speed that gravity and steering do not touch.

use super::prelude::*;
use super::tick::Tick;

/// What is left of a dash is only rounding if it lasts for less than this fraction of a tick.
const LEAST_SHARE: Real = 0.001;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Dash {
    /// The unit direction of the dash that is under way, and its seconds that are left.
    pub direction: Option<Coordinates>,
    pub left: Real,
    /// Seconds until the next can begin.
    pub cooldown: Real,
    pub air_dashes_made: u32,
}

impl Dash {
    pub fn is_on(&self) -> bool {
        self.direction.is_some()
    }

    /// Begins a dash along `direction`, or else along `facing`, if one can begin.
    pub fn begin(
        &mut self,
        gait: &Locomotion,
        body: &mut CharacterBody,
        direction: Coordinates,
        facing: Option<Coordinates>,
    ) -> bool {
        let (up, floats) =
            (body.get_up_direction(), body.settings().motion_mode != MotionMode::Grounded);
        let into_floor =
            if body.is_on_floor() { up * direction.dot(up).min(0.0) } else { Coordinates::ZERO };
        let direction = (direction - into_floor).try_normalize().or(facing);
        let is_in_air = !(body.is_on_floor() || body.is_attached() || floats);
        if direction.is_none()
            || self.is_on()
            || self.cooldown > 0.0
            || is_in_air && self.air_dashes_made >= gait.air_dashes
        {
            return false;
        }
        body.end_launch();
        let air_dashes_made = self.air_dashes_made + u32::from(is_in_air);
        *self = Self { direction, left: gait.dash_time, cooldown: 0.0, air_dashes_made };
        true
    }

    /// Sets the velocity, and returns `true`, for as long as a dash lasts. The body comes out of it no faster than it runs.
    pub fn go(&mut self, tick: &mut Tick) -> bool {
        let Locomotion { dash_speed, dash_cooldown, top_speed, .. } = *tick.gait;
        let Some(direction) = self.direction else {
            self.cooldown = tick.count_down(self.cooldown);
            return false;
        };
        // How much of the coming move it lasts for. So it goes as far at any tick rate.
        let share = ((self.left - tick.skipped) / tick.dt).min(1.0);
        if share < LEAST_SHARE || tick.body.is_launched() {
            if !tick.body.is_launched() {
                tick.body.velocity = tick.body.velocity.clamp_length_max(top_speed);
            }
            (self.direction, self.left, self.cooldown) =
                (None, 0.0, tick.count_down(dash_cooldown));
            return false;
        }
        tick.body.velocity =
            direction * (dash_speed * share + top_speed.min(dash_speed) * (1.0 - share));
        self.left -= tick.elapsed();
        true
    }
}
