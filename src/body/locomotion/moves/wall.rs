//! Sliding down a wall, and jumping off it.

use super::jump::Jump;
use super::prelude::*;
use super::tick::Tick;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Wall {
    /// The horizontal normal of a wall that the body has met in the air, until its coyote time is over.
    pub normal: Option<Coordinates>,
    /// Seconds since it met that.
    pub since: Real,
    pub is_sliding: bool,
    /// For how many more seconds a jump off a wall cannot be steered.
    pub unsteered_for: Real,
}

impl Wall {
    /// Takes note of the wall that the last move met.
    pub fn feel(&mut self, tick: &Tick) {
        let Tick { body, gait, .. } = tick;
        if body.is_on_floor() || gait.wall_slide_speed.or(gait.wall_jump_speed).is_none() {
            return *self = Self::default();
        }
        let met = body.get_wall_normal().and_then(|wall| tick.horizontal(wall).try_normalize());
        let since = if met.is_some() { 0.0 } else { self.since + tick.elapsed() };
        let normal = met.or(self.normal).filter(|_| since <= gait.coyote_time);
        let (since, unsteered_for) =
            (normal.map_or(0.0, |_| since), tick.count_down(self.unsteered_for));
        *self = Self { normal, since, is_sliding: false, unsteered_for };
    }

    pub fn has_taken_control(&self) -> bool {
        self.unsteered_for > 0.0
    }

    /// Jumps off the wall, if a press is waiting. The velocity along the wall is kept.
    pub fn jump(&mut self, tick: &mut Tick, jump: &mut Jump) -> bool {
        let Some((normal, speed)) = self.normal.zip(tick.gait.wall_jump_speed) else {
            return false;
        };
        if !jump.begin_if_pressed(tick, tick.gait.jump_height, 0.0) {
            return false;
        }
        tick.body.end_launch();
        tick.body.velocity += normal * (speed - tick.body.velocity.dot(normal));
        *self = Self { unsteered_for: tick.gait.wall_jump_time, ..Self::default() };
        true
    }

    /// Slows the fall of a body that is steered into its wall.
    pub fn slide(&mut self, tick: &mut Tick) {
        let Some((normal, speed)) = self.normal.zip(tick.gait.wall_slide_speed) else { return };
        self.is_sliding = self.since == 0.0 && tick.wish.dot(normal) < 0.0;
        if self.is_sliding {
            tick.set_rise(tick.rise().max(-speed));
        }
    }
}
