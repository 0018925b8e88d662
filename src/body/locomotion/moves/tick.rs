//! What every move is given.

use super::prelude::*;

/// One tick of one character. A move sets the body's `velocity`, which is relative to its platform.
pub(crate) struct Tick<'a> {
    pub body: &'a mut CharacterBody,
    pub gait: &'a Locomotion,
    pub wish: Coordinates,
    /// Zero for a floating body, to which every way is horizontal.
    pub up: Coordinates,
    /// The length of the coming move, in seconds.
    pub dt: Real,
    /// For how many seconds the body has moved without the moves being asked. Their timers run on meanwhile.
    pub skipped: Real,
}

impl<'a> Tick<'a> {
    pub fn new(
        body: &'a mut CharacterBody,
        gait: &'a Locomotion,
        wish: Coordinates,
        [dt, skipped]: [Real; 2],
    ) -> Self {
        let walks = body.settings().motion_mode == MotionMode::Grounded;
        let up = if walks { body.get_up_direction() } else { Coordinates::ZERO };
        Self { body, gait, wish, up, dt, skipped }
    }

    pub fn walks(&self) -> bool {
        self.up != Coordinates::ZERO
    }

    /// The seconds since the last tick.
    pub fn elapsed(&self) -> Real {
        self.dt + self.skipped
    }

    pub fn horizontal(&self, vector: Coordinates) -> Coordinates {
        vector - self.up * vector.dot(self.up)
    }

    /// The upward speed.
    pub fn rise(&self) -> Real {
        self.body.velocity.dot(self.up)
    }

    pub fn set_rise(&mut self, rise: Real) {
        self.body.velocity = self.horizontal(self.body.velocity) + self.up * rise;
    }

    pub fn set_horizontal(&mut self, velocity: Coordinates) {
        self.body.velocity = velocity + self.up * self.rise();
    }

    /// How hard gravity pulls down.
    pub fn pull(&self) -> Real {
        -self.body.get_gravity().dot(self.up)
    }

    /// What is left of a timer at this tick. It is over if less than half a tick is left, so that rounding adds none.
    pub fn count_down(&self, timer: Real) -> Real {
        let left = timer - self.elapsed();
        if left < self.dt / 2.0 { 0.0 } else { left }
    }
}
