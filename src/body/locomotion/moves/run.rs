//! Running: speeding up, turning and braking, as far as the floor's grip allows.

use super::prelude::*;
use super::tick::Tick;

/// Takes the horizontal velocity towards `run`.
pub fn steer(tick: &mut Tick, run: Coordinates) {
    let (gait, velocity) = (tick.gait, tick.horizontal(tick.body.velocity));
    let (acceleration, braking) = if tick.body.is_on_floor() || !tick.walks() {
        (gait.floor_acceleration, gait.floor_braking)
    } else {
        (gait.air_acceleration, gait.air_braking)
    };
    let (braking, heading) = (braking.unwrap_or(acceleration), run.normalize_or_zero());
    // To turn back is never slower than to let go.
    let acceleration =
        if velocity.dot(heading) < 0.0 { acceleration.max(braking) } else { acceleration };

    let change = run - velocity;
    let slowing =
        if heading == Coordinates::ZERO { change } else { heading * change.dot(heading).min(0.0) };
    let share =
        |rate: Real| (rate * tick.body.get_floor_grip() * tick.dt / change.length()).min(1.0);
    tick.set_horizontal(
        velocity + slowing * share(braking) + (change - slowing) * share(acceleration),
    );
}
