//! Jumping: from a floor, just after one, in the air, or because the game says so. A release of the button shortens it.

use super::prelude::*;
use super::tick::Tick;

/// A wish with more than this along down, 45°, makes a press drop through a one-way.
const DOWN: Real = 0.7;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Jump {
    pub was_held: bool,
    /// Seconds since a press that has led to no jump yet.
    pub waiting: Option<Real>,
    /// The height of a jump that the game has asked for.
    pub asked: Option<Real>,
    /// Whether the body left its floor by more than a walk, and so has no coyote time.
    pub is_spent: bool,
    pub air_jumps_made: u32,
    /// While a release can shorten a jump: the upward speed that the last tick gave it.
    pub rise: Option<Real>,
    /// The part of that speed that the slope gave, and the part that the jump added to what the body had.
    pub climb: Real,
    pub added: Real,
    /// Whether the game began the jump, and the button has not been down since.
    pub is_unheld: bool,
    /// The normal of the slope that it jumped up. It keeps the pace of that climb until it lands.
    pub slope: Option<Coordinates>,
}

impl Jump {
    /// Takes note of the button, and of what the last move and the game have done.
    pub fn listen(&mut self, tick: &mut Tick, is_held: bool) {
        let waited = self.waiting.map(|time| time + tick.elapsed());
        self.waiting = if is_held && !self.was_held {
            Some(0.0)
        } else {
            waited.filter(|&time| time <= tick.gait.jump_buffer)
        };
        self.was_held = is_held;
        self.is_unheld &= !is_held;

        let is_down = tick.wish.clamp_length_max(1.0).dot(tick.up) < -DOWN;
        if self.waiting.is_some() && is_down && tick.body.is_on_one_way() {
            tick.body.drop_through();
        }
        if tick.body.is_on_floor() {
            (self.is_spent, self.slope) = (false, None);
        }
        if tick.body.is_dropping_through() {
            (self.waiting, self.is_spent) = (None, true);
        }
        if tick.body.is_launched() {
            self.end();
        }
        // Speed that something else has given, such as a spring, is not the jump's to take.
        self.rise.take_if(|rise| tick.rise() > *rise + tick.pull() * tick.dt);
    }

    /// Forgets the jump that is under way, and the floor that it began on.
    pub fn end(&mut self) {
        (self.is_spent, self.rise, self.slope) = (true, None, None);
    }

    /// Makes the jump that the game has asked for.
    pub fn begin_if_asked(&mut self, tick: &mut Tick) -> bool {
        let has_jumped = self.asked.take().is_some_and(|height| self.begin(tick, height, 0.0));
        self.is_unheld |= has_jumped && !self.was_held;
        has_jumped
    }

    /// Makes a jump of `height` on top of the upward speed `climb`, if a press is waiting.
    pub fn begin_if_pressed(&mut self, tick: &mut Tick, height: Real, climb: Real) -> bool {
        self.waiting.is_some() && self.begin(tick, height, climb)
    }

    /// Jumps off the floor, or off one that has just ended. `rise_before` is the upward speed that the last move left.
    pub fn begin_from_floor(&mut self, tick: &mut Tick, rise_before: Real) -> bool {
        let is_in_time =
            tick.body.get_time_since_floor().is_some_and(|time| time <= tick.gait.coyote_time);
        if self.is_spent || !is_in_time || self.waiting.is_none() {
            return false;
        }
        if tick.body.settings().floor_keeps_momentum {
            return self.begin(tick, tick.gait.jump_height, rise_before.max(0.0));
        }
        // The jump is added to the climb, so it clears a slope as it does a level floor.
        let (floor, run) =
            (tick.body.get_floor_normal().unwrap_or(tick.up), tick.horizontal(tick.body.velocity));
        let run = pace_on(tick, floor, run);
        let climb = climb_on(tick, floor, run);
        let has_jumped = self.begin(tick, tick.gait.jump_height, climb);
        if has_jumped && climb > 0.0 {
            tick.set_horizontal(run);
            self.slope = Some(floor);
        }
        has_jumped
    }

    pub fn begin_in_air(&mut self, tick: &mut Tick) -> bool {
        let has_jumped = self.air_jumps_made < tick.gait.air_jumps
            && self.begin_if_pressed(tick, tick.gait.jump_height, 0.0);
        self.air_jumps_made += u32::from(has_jumped);
        has_jumped
    }

    /// A body that already rises faster than the jump would make it does not jump.
    fn begin(&mut self, tick: &mut Tick, height: Real, climb: Real) -> bool {
        let rise = climb + jump_speed(height, tick.pull(), tick.dt);
        let added = rise - tick.rise().max(0.0);
        if added <= 0.0 {
            return false;
        }
        tick.set_rise(rise);
        let Self { was_held, air_jumps_made, .. } = *self;
        *self = Self {
            was_held,
            air_jumps_made,
            is_spent: true,
            rise: Some(rise),
            climb,
            added,
            ..Self::default()
        };
        true
    }

    /// Cuts the jump short if the button has come up. It takes no more than the jump gave.
    pub fn shorten(&mut self, tick: &mut Tick) {
        let own = tick.rise() - self.climb;
        self.rise = self.rise.filter(|_| own > 0.0).map(|_| tick.rise());
        if !(self.was_held || self.is_unheld) && self.rise.take().is_some() {
            tick.set_rise(tick.rise() - (own * (1.0 - tick.gait.early_release)).min(self.added));
        }
    }

    /// What is left of the velocity `run` in a jump up a slope.
    pub fn paced(&self, tick: &Tick, run: Coordinates) -> Coordinates {
        self.slope.map_or(run, |slope| pace_on(tick, slope, run))
    }
}

/// How fast a body rises that goes up a `floor` at the horizontal velocity `run`.
fn climb_on(tick: &Tick, floor: Coordinates, run: Coordinates) -> Real {
    (-run.dot(floor) / floor.dot(tick.up)).max(0.0)
}

/// The horizontal velocity that a body really has on a `floor` when it is given `run`.
fn pace_on(tick: &Tick, floor: Coordinates, run: Coordinates) -> Coordinates {
    let climb = climb_on(tick, floor, run);
    if climb == 0.0 {
        return run;
    }
    let cos_squared = run.length_squared() / (run.length_squared() + climb * climb);
    run * if tick.body.settings().floor_constant_speed { cos_squared.sqrt() } else { cos_squared }
}

/// The upward speed of the first of the moves that rise by `height` together, if each lasts `dt` and is
/// slower than the last by `pull * dt`. The speed that a smooth arc needs would overshoot at a low tick rate.
fn jump_speed(height: Real, pull: Real, dt: Real) -> Real {
    if pull <= 0.0 {
        return 0.0;
    }
    let [height, pull, dt] = [height, pull, dt].map(f64::from);
    let moves = ((0.25 + 2.0 * height / (pull * dt * dt)).sqrt() - 0.5).ceil().max(1.0);
    (height / (moves * dt) + (moves - 1.0) * pull * dt / 2.0) as Real
}
