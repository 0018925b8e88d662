//! Climbing a ladder, and getting on and off it at the top.

use super::prelude::*;
use super::tick::Tick;

/// A wish must have this much along a ladder to take hold of it.
const GRAB: Real = 0.5;
/// A body that has jumped or was knocked off a ladder takes hold of none for this many seconds.
const OFF_FOR: Real = 0.3;
/// A ladder that ends less than this many skins above the feet has been climbed.
const AT_TOP: Real = 0.05;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Climb {
    pub is_on: bool,
    /// The way that is left, first up and then across, onto the ledge at the top.
    pub onto_ledge: Option<Coordinates>,
    /// Seconds until it can take hold again.
    pub off_for: Real,
}

impl Climb {
    /// Takes hold of a ladder if the body `is_free` to, and climbs it. While it does, returns the way that the ladder faces.
    pub fn go(
        &mut self,
        tick: &mut Tick,
        world: &mut WorldMut,
        is_free: bool,
    ) -> Result<Option<Coordinates>, Error> {
        self.off_for = tick.count_down(self.off_for);
        if self.is_on && !tick.body.is_attached() {
            *self = Self { off_for: OFF_FOR, ..Self::default() };
        }
        if let Some(way) = self.onto_ledge.filter(|&way| way != Coordinates::ZERO) {
            self.cross(tick, way);
            return Ok(Some(-tick.horizontal(way).normalize_or_zero()));
        }
        let may_hold = is_free && self.off_for == 0.0 && self.onto_ledge.is_none();
        let ladder = if may_hold { tick.body.find_ladder(&world.query_pipeline())? } else { None };
        let Some(ladder) = ladder else {
            self.let_go(tick);
            return Ok(None);
        };
        let half_height = tick.body.get_height(&world.query_pipeline())? / 2.0;
        let Some(rise) = self.wanted_rise(tick, &ladder, half_height) else {
            self.let_go(tick);
            return Ok(None);
        };
        tick.body.attach_to_collider(&mut *world, ladder.collider)?;
        self.is_on = true;

        let reach = ladder.facing * -(ladder.gap.max(0.0) + half_height / 2.0);
        let seeks_ledge = rise > 0.0 && ladder.facing != Coordinates::ZERO;
        let ledge = if seeks_ledge {
            tick.body.find_ledge(&world.query_pipeline(), reach, half_height)?
        } else {
            None
        };
        match ledge {
            Some(ledge) => self.cross(
                tick,
                tick.horizontal(ledge.translation - tick.body.translation()) + tick.up * ledge.rise,
            ),
            None => climb(tick, &ladder, rise),
        }
        Ok(Some(ladder.facing))
    }

    /// How hard the player steers up the `ladder`, from -1 to 1. `None` if the body lets go of it, or takes no hold.
    fn wanted_rise(&self, tick: &Tick, ladder: &Ladder, half_height: Real) -> Option<Real> {
        let rise = tick.wish.clamp_length_max(1.0).dot(tick.up - ladder.facing).clamp(-1.0, 1.0);
        let (is_at_top, goes_down) = (is_at_top(tick, ladder), ladder.below > half_height);
        // On the roof, a walk away from the brink is no climb up the rails.
        let is_on_roof =
            goes_down && ladder.facing != Coordinates::ZERO && tick.wish.dot(tick.up) <= 0.0;
        let has_way = match tick.body.is_on_floor() {
            true if rise > 0.0 => !(is_at_top || is_on_roof),
            true => rise < 0.0 && goes_down,
            false => self.is_on || !(is_at_top && rise > 0.0),
        };
        (has_way && (self.is_on || rise.abs() > GRAB)).then_some(rise)
    }

    /// Makes one tick's part of the `way` onto a ledge.
    fn cross(&mut self, tick: &mut Tick, way: Coordinates) {
        let most = tick.gait.climb_speed * tick.dt;
        let rise = way.dot(tick.up).clamp(0.0, most);
        let motion = tick.up * rise + tick.horizontal(way).clamp_length_max(most - rise);
        tick.body.velocity = motion / tick.dt;
        self.onto_ledge = Some(if way.distance(motion) < AT_TOP * tick.body.settings().skin {
            Coordinates::ZERO
        } else {
            way - motion
        });
    }

    pub fn let_go(&mut self, tick: &mut Tick) {
        if std::mem::take(&mut self.is_on) {
            tick.body.detach();
            tick.set_rise(tick.rise().min(0.0));
        }
        self.onto_ledge = None;
    }

    /// Lets go for a jump that has begun, and pushes off from a ladder that the body is `facing`.
    pub fn jump_off(&mut self, tick: &mut Tick, facing: Option<Coordinates>) {
        if self.is_on {
            tick.body.detach();
            facing.inspect(|&facing| tick.set_horizontal(facing * -tick.gait.top_speed));
            *self = Self { off_for: OFF_FOR, ..Self::default() };
        }
    }
}

fn is_at_top(tick: &Tick, ladder: &Ladder) -> bool {
    ladder.above < AT_TOP * tick.body.settings().skin
}

/// Sets the velocity of a body that steers up the `ladder` by `rise`.
fn climb(tick: &mut Tick, ladder: &Ladder, rise: Real) {
    let (speed, dt) = (tick.gait.climb_speed, tick.dt);
    let wish = tick.horizontal(tick.wish.clamp_length_max(1.0));
    let sideways = wish - ladder.facing * wish.dot(ladder.facing);
    let mut across = if rise.abs() > sideways.length() {
        (ladder.offset / dt).clamp_length_max(speed)
    } else {
        sideways * speed
    };
    if rise < 0.0 && tick.body.is_on_floor() {
        // From the top it goes through a one-way, or out over the brink.
        tick.body.drop_through();
        across += ladder.facing * speed;
    } else if rise > 0.0 {
        across -= ladder.facing * ((ladder.gap - tick.body.settings().skin) / dt).clamp(0.0, speed);
    }
    let most = if is_at_top(tick, ladder) { 0.0 } else { ladder.above / dt };
    tick.body.velocity = across + tick.up * (rise * speed).min(most);
}
