//! Gravity, which may be heavier on the way down.

use super::tick::Tick;

/// Adds one tick of gravity.
pub fn fall(tick: &mut Tick) {
    let (before, is_in_air) = (tick.rise(), !tick.body.is_on_floor());
    let is_heavy = is_in_air && before <= 0.0 && !tick.body.is_launched();
    let scale = if is_heavy { tick.gait.fall_gravity_scale } else { 1.0 };
    tick.body.velocity += tick.body.get_gravity() * (scale * tick.dt);
    // A dive that the game has given it is left alone.
    let fastest = before.min(-tick.gait.max_fall_speed);
    if is_in_air && tick.rise() < fastest {
        tick.set_rise(fastest);
    }
}
