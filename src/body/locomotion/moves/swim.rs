//! Swimming: floating at the surface, diving, and wading out.

use super::prelude::*;
use super::tick::Tick;

/// A swimmer that has a floor wades when the water is below this fraction of the depth at which it floats.
const WADING: Real = 0.95;
/// It is at the surface down to this many times that depth.
const AT_SURFACE: Real = 1.2;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Swim {
    pub is_on: bool,
    /// Whether it is on its way up from a jump out of the water.
    pub is_leaping: bool,
}

impl Swim {
    /// Swims, if the water is deep enough and the body `is_free` to. While it does, returns how high it can jump, if it is at the surface.
    pub fn go(
        &mut self,
        tick: &mut Tick,
        world: &mut WorldMut,
        is_free: bool,
        is_jump_down: bool,
    ) -> Result<Option<Option<Real>>, Error> {
        self.is_leaping &= tick.rise() > 0.0;
        let water = if is_free && !self.is_leaping {
            tick.body.submersion(&world.query_pipeline())?
        } else {
            None
        };
        let Some(water) = water else {
            self.leave(tick);
            return Ok(None);
        };
        let height = tick.body.get_height(&world.query_pipeline())?;
        let level = tick.gait.float_depth;
        let swims = if self.is_on {
            !tick.body.is_on_floor() || water.fraction > WADING * level
        } else {
            water.fraction > level
        };
        if !swims {
            self.leave(tick);
            return Ok(None);
        }
        tick.body.attach_to_collider(world, water.collider)?;
        self.is_on = true;
        let wish = tick.wish.clamp_length_max(1.0)
            + if is_jump_down { tick.up } else { Coordinates::ZERO };
        stroke(tick, wish.clamp_length_max(1.0), water.depth - level * height, height);
        let is_at_surface = water.depth <= AT_SURFACE * level * height;
        Ok(Some(is_at_surface.then_some(water.depth + tick.gait.swim_jump_height)))
    }

    pub fn leave(&mut self, tick: &mut Tick) {
        if std::mem::take(&mut self.is_on) {
            tick.body.detach();
        }
    }

    /// Leaves the water for a jump that has begun.
    pub fn jump_out(&mut self, tick: &mut Tick) {
        self.is_leaping = self.is_on;
        self.leave(tick);
    }
}

/// Steers a swimmer of that `height` by `wish`. It is `sunk` so far below where it would float.
fn stroke(tick: &mut Tick, wish: Coordinates, sunk: Real, height: Real) {
    let (Locomotion { swim_speed, swim_acceleration, .. }, dt) = (*tick.gait, tick.dt);
    let asked = wish.dot(tick.up);
    // It floats up unless it is steered up or down, and brakes in time to stop at the surface.
    let rise = (asked + (1.0 - 2.0 * asked.abs()).max(0.0) / 2.0) * swim_speed;
    let to_surface = (swim_acceleration * sunk.abs()).sqrt().min(sunk.abs() / dt).copysign(sunk);
    let wanted =
        tick.horizontal(wish) * swim_speed + tick.up * rise.min(to_surface.max(-swim_speed));

    // Drag grows with the square of a plunge's speed.
    let excess = (tick.body.velocity.length() - swim_speed).max(0.0);
    let velocity = tick
        .body
        .velocity
        .clamp_length_max(swim_speed + excess / (1.0 + 2.0 * excess * dt / height));
    tick.body.velocity = velocity + (wanted - velocity).clamp_length_max(swim_acceleration * dt);
}
