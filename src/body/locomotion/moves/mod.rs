//! The moves, and the order in which they have their say. Each has a file, with its memory, that a game can copy.

mod climb;
mod crouch;
mod dash;
mod facing;
mod fall;
mod jump;
mod run;
mod swim;
mod tick;
mod wall;

use super::prelude::{self, *};
pub(crate) use tick::Tick;

/// A body that moves by less than this many skins a second stands still.
const LEAST_SPEED: Real = 1.0;
/// A wall whose normal has more than this along up is a slope.
const LEAST_LEAN: Real = 0.1;

/// What the moves remember from one tick to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Moves {
    pub jump: jump::Jump,
    pub wall: wall::Wall,
    pub dash: dash::Dash,
    pub crouch: crouch::Crouch,
    pub climb: climb::Climb,
    pub swim: swim::Swim,
    pub facing: facing::Facing,
}

impl Moves {
    /// Sets the velocity for the coming move, and returns whether a jump begins. With no `world` there are no ladders and no water.
    pub fn drive(
        &mut self,
        tick: &mut Tick,
        world: Option<&mut WorldMut>,
        is_jump_down: bool,
    ) -> Result<bool, Error> {
        self.jump.listen(tick, is_jump_down);
        self.wall.feel(tick);
        let held = self.take_hold(tick, world.filter(|_| tick.walks()), is_jump_down)?;
        self.facing.turn(tick, held.and_then(|held| held.facing));
        if tick.body.is_on_floor() || held.is_some() || !tick.walks() {
            (self.jump.air_jumps_made, self.dash.air_dashes_made) = (0, 0);
        }
        if self.dash.go(tick) {
            return Ok(false);
        }
        match held {
            Some(held) => Ok(self.jump_off(tick, held)),
            None if tick.walks() => Ok(self.go_on_foot(tick)),
            None => {
                run::steer(tick, tick.wish.clamp_length_max(1.0) * tick.gait.top_speed);
                Ok(false)
            }
        }
    }

    /// Lets a ladder or water set the velocity, if either holds the character.
    fn take_hold(
        &mut self,
        tick: &mut Tick,
        world: Option<&mut WorldMut>,
        is_jump_down: bool,
    ) -> Result<Option<Held>, Error> {
        let Some(world) = world else {
            self.climb.let_go(tick);
            self.swim.leave(tick);
            return Ok(None);
        };
        // What the game itself has attached the character to, such as a seat, comes first.
        let is_free = self.climb.is_on || self.swim.is_on || !tick.body.is_attached();
        if self.dash.is_on() {
            self.climb.let_go(tick);
        } else if let Some(facing) = self.climb.go(tick, world, is_free)? {
            self.swim.is_on = false;
            let facing = (facing != Coordinates::ZERO).then_some(-facing);
            return Ok(Some(Held { jump_height: Some(tick.gait.jump_height), facing }));
        }
        let swimming = self.swim.go(tick, world, is_free, is_jump_down)?;
        Ok(swimming.map(|jump_height| Held { jump_height, facing: None }))
    }

    /// Jumps off a ladder or out of water, if that is asked for.
    fn jump_off(&mut self, tick: &mut Tick, held: Held) -> bool {
        self.jump.end();
        let has_jumped = self.jump.begin_if_asked(tick)
            || held.jump_height.is_some_and(|height| self.jump.begin_if_pressed(tick, height, 0.0));
        if has_jumped {
            self.climb.jump_off(tick, held.facing);
            self.swim.jump_out(tick);
        }
        has_jumped
    }

    fn go_on_foot(&mut self, tick: &mut Tick) -> bool {
        let rise_before = tick.rise();
        fall::fall(tick);
        if !self.wall.has_taken_control() {
            let is_crouching = self.crouch.is_on && tick.body.is_on_floor();
            let top_speed = if is_crouching { tick.gait.crouch_speed } else { tick.gait.top_speed };
            let run = tick.horizontal(tick.wish).clamp_length_max(1.0) * top_speed;
            run::steer(tick, self.jump.paced(tick, run));
        }
        let has_jumped = self.jump.begin_if_asked(tick)
            || self.jump.begin_from_floor(tick, rise_before)
            || self.wall.jump(tick, &mut self.jump)
            || self.jump.begin_in_air(tick);
        self.wall.slide(tick);
        self.jump.shorten(tick);
        has_jumped
    }

    /// What is left after a teleport.
    pub fn teleported(&self) -> Self {
        let jump = jump::Jump { was_held: self.jump.was_held, ..Default::default() };
        Self { jump, crouch: self.crouch, facing: self.facing, ..Self::default() }
    }

    /// What a `body` is doing that has its `own` velocity, relative to its platform.
    pub fn activity(&self, body: &CharacterBody, own: Coordinates) -> Activity {
        let (up, least) = (body.get_up_direction(), LEAST_SPEED * body.settings().skin);
        let is_on_slope = body.get_wall_normal().is_some_and(|wall| wall.dot(up) > LEAST_LEAN);
        let (rise, walks) = (own.dot(up), body.settings().motion_mode == MotionMode::Grounded);
        if self.dash.is_on() {
            Activity::Dashing
        } else if self.climb.is_on && body.is_attached() {
            Activity::Climbing
        } else if self.swim.is_on {
            Activity::Swimming
        } else if body.is_on_floor() && rise < -least && !body.settings().floor_stop_on_slope {
            Activity::Sliding
        } else if body.is_on_floor() || !walks {
            if own.length() > least { Activity::Running } else { Activity::Idle }
        } else if rise > 0.0 {
            Activity::Rising
        } else if self.wall.is_sliding || is_on_slope {
            Activity::Sliding
        } else {
            Activity::Falling
        }
    }
}

/// What a ladder or water lets the character do.
#[derive(Clone, Copy)]
struct Held {
    /// How high it can jump from there, if at all.
    jump_height: Option<Real>,
    /// The way that it must face.
    facing: Option<Coordinates>,
}
