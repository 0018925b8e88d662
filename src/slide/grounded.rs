//! Walking, jumping and falling.

use super::floor::{self, Footing, Stride};
use super::motion::{Bump, Flow, Motion, Response, Rules, Side};
use super::planes::Normals;
use super::step::try_step;
use super::sweep::{Contact, Sweep};
use super::vector::{Maths, SlideVector};

/// How a slope changes the walking speed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pace {
    /// Uphill the level stride is projected onto the slope, with its heading kept.
    Level,
    /// The speed along the surface is kept.
    Constant,
    /// Uphill the whole wish is projected onto the face, its downward part included.
    Projected,
}

/// How a body walks. Lengths are in world units.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gait {
    pub snap: f64,
    /// A longer snap, for when the usual one finds nothing.
    pub seam_snap: f64,
    pub step_height: f64,
    pub min_step_width: f64,
    pub pace: Pace,
    /// Gravity slides the body down a surface only if `normal · up` is at most this.
    pub slip_cos: f64,
    pub slides: bool,
    pub block_on_wall: bool,
    pub slide_on_ceiling: bool,
    pub wall_cancels_velocity: bool,
}

impl Gait {
    pub fn new(rules: &Rules<impl SlideVector>, snap: f64, step_height: f64) -> Self {
        Self {
            snap,
            seam_snap: 0.0,
            step_height,
            min_step_width: 0.0,
            pace: Pace::Level,
            slip_cos: rules.floor_cos,
            slides: true,
            block_on_wall: true,
            slide_on_ceiling: true,
            wall_cancels_velocity: false,
        }
    }

    /// How far the body follows a floor down. It walks down the stairs that it can walk up.
    pub fn drop(&self) -> f64 {
        if self.snap > 0.0 { self.snap.max(self.step_height) } else { 0.0 }
    }

    pub fn can_climb<V: SlideVector, T>(
        &self,
        rules: &Rules<V>,
        floor: &Contact<V, T>,
        contact: &Contact<V, T>,
    ) -> bool {
        let limit = self.step_height + rules.skin / 20.0;
        floor::rise(rules, floor, contact).is_none_or(|rise| rise <= limit)
    }
}

/// The response of a body that has feet.
pub(crate) struct Grounded<'a, V: SlideVector, T> {
    gait: &'a Gait,
    rising: bool,
    /// The floor being walked on, and the one before it: in a gutter both hold the body.
    walking_on: Option<Contact<V, T>>,
    floor_before: Option<Contact<V, T>>,
    /// Every surface met that is not walked on.
    met: Normals<V>,
    /// The ceiling that stopped a rise.
    ceiling: Option<V>,
    /// Whether the last thing that happened was a step, which ends on its floor.
    just_stepped: bool,
    /// Whether the body has walked off its floor and up a wall.
    climbs_wall: bool,
    /// The floor that the move ended on.
    pub floor: Option<Contact<V, T>>,
    /// The height gained by steps that were climbed.
    pub stepped: f64,
    /// Whether gravity slid the body down something.
    pub slipped: bool,
}

impl<'a, V: SlideVector, T: Copy> Grounded<'a, V, T> {
    #[inline(always)]
    pub fn new(gait: &'a Gait) -> Self {
        Self {
            gait,
            rising: false,
            walking_on: None,
            floor_before: None,
            met: Normals::new(),
            ceiling: None,
            just_stepped: false,
            climbs_wall: false,
            floor: None,
            stepped: 0.0,
            slipped: false,
        }
    }

    /// Moves by `wish` from `footing`. A mover with no memory passes `None` for `was_on_floor`.
    #[inline]
    pub fn run<S: Sweep<V, Tag = T>>(
        &mut self,
        motion: &mut Motion<V, S>,
        footing: &mut Footing<V, T>,
        was_on_floor: Option<bool>,
        wish: V,
    ) {
        let (from, level) = (motion.position, wish.without(motion.rules.up));
        self.rising = motion.rules.is_rising(wish);
        if !self.rising && footing.floor.is_some() {
            self.walking_on = footing.floor;
        } else if !self.rising && footing.leans && was_on_floor != Some(false) {
            self.walking_on = floor::hold_on_steep(motion, self.gait, footing, was_on_floor, level);
        }
        // The snap gate: on a floor last tick, and not asked to go up.
        let snaps = !self.rising && was_on_floor.unwrap_or(self.walking_on.is_some());

        let mut sweeps = motion.rules.max_slides;
        if let Some(floor) = &self.walking_on
            && wish.dot(floor.normal) < 0.0
            && motion.rules.is_rising(-wish)
        {
            motion.bump(*floor, Side::Floor, wish);
            sweeps *= u32::from(self.gait.slides);
        }
        motion.slide(wish, sweeps, self);

        if self.just_stepped {
            self.floor = self.walking_on;
        } else if snaps && !self.climbs_wall || self.walking_on.is_some() {
            if motion.position != from {
                footing.feel(motion);
            }
            if footing.rests(motion.rules.skin) {
                self.floor = footing.floor;
            } else {
                let reach = if snaps { self.gait.drop() } else { 0.0 };
                let reach = if self.stepped > 0.0 && footing.leans {
                    reach.max(self.gait.step_height)
                } else {
                    reach
                };
                self.snap(motion, footing, Stride { from, wish: level, reach }, snaps);
            }
        }
    }

    fn snap<S: Sweep<V, Tag = T>>(
        &mut self,
        motion: &mut Motion<V, S>,
        footing: &Footing<V, T>,
        mut stride: Stride<V>,
        was_on_floor: bool,
    ) {
        let (gait, last_floor) = (self.gait, self.walking_on.as_ref());
        let mut found = floor::settle(motion, gait, last_floor, footing, &stride);
        if found.is_none() && was_on_floor && gait.seam_snap > stride.reach {
            stride.reach = gait.seam_snap;
            found = floor::settle(motion, gait, last_floor, footing, &stride);
        }
        // A landing counts even if the same move goes on over the edge.
        if found.is_some() || was_on_floor {
            self.floor = found;
        }
    }

    /// What the move leaves of `velocity`.
    pub fn velocity(&self, rules: &Rules<V>, mut velocity: V) -> V {
        let up = rules.up;
        if let Some(ceiling) = self.ceiling {
            let blocked = if self.gait.slide_on_ceiling { ceiling } else { -up };
            velocity = velocity - blocked.times(velocity.dot(blocked).min(0.0));
        }
        let landed = self.floor.is_some() && !self.rising;
        if landed {
            velocity = velocity.without(up);
        }
        if self.gait.wall_cancels_velocity {
            let walls = self.met.mapped(|n| (rules.side(n) == Side::Wall).then_some(n));
            let level = velocity.without(up);
            velocity = if landed {
                walls.mapped(|wall| wall.without(up).direction(V::NOISE)).clip(level)
            } else {
                self.fall(rules, &walls, velocity)
            };
        }
        velocity
    }

    /// The motion that the surfaces `met` allow a body in the air.
    fn fall(&self, rules: &Rules<V>, met: &Normals<V>, wish: V) -> V {
        if met.is_empty() || !self.gait.block_on_wall {
            return met.clip(wish);
        }
        // A slope that is too steep acts as an upright wall too, so that pushing does not climb it.
        let upright = met.mapped(|normal| {
            let is_steep = normal.dot(rules.up) > 0.0 && !rules.is_floor(normal);
            normal.without(rules.up).direction(V::NOISE).filter(|_| is_steep)
        });
        let level = wish.without(rules.up);
        met.clip(wish - level + upright.clip(level))
    }

    /// The motion along `floor`, with the heading of `wish` wherever the walls allow it.
    fn stride(&self, rules: &Rules<V>, floor: &Contact<V, T>, wish: V) -> V {
        let up = rules.up;
        if floor.normal == up && floor.face == up && self.met.is_empty() {
            return wish.without(up);
        }
        let tread = floor::tread(rules, floor);
        let mut level = self.drift(rules, floor, wish);
        let gradient = gradient(rules, floor, level);
        if !self.met.is_empty() {
            // Seen from above, each wall runs along the line where it meets this floor.
            let on_floor = |wall: V| wall.without(up) + gradient.times(wall.dot(up));
            level = self.met.mapped(|wall| on_floor(wall).direction(V::NOISE)).clip(level);
        }
        let climb = -tread.without(up).dot(level) / tread.dot(up);
        if climb != 0.0 {
            let cos_squared = level.length_squared() / (level.length_squared() + climb * climb);
            level = level.times(match self.gait.pace {
                Pace::Level if climb > 0.0 => cos_squared,
                Pace::Constant => cos_squared.sqrt(),
                _ => 1.0,
            });
        }
        level + up.times(gradient.dot(level))
    }

    /// The stride along `floor`, or along the floor before it where that one is the higher.
    #[inline]
    fn stride_in_gutter(&self, rules: &Rules<V>, floor: &Contact<V, T>, wish: V) -> V {
        let way = self.stride(rules, floor, wish);
        let Some(before) =
            self.floor_before.as_ref().filter(|before| rules.is_floor(before.normal))
        else {
            return way;
        };
        let enters =
            |way: V, floor: &Contact<V, T>| way.dot(floor.normal) < -V::NOISE * way.length();
        if !enters(way, before) {
            return way;
        }
        let other_way = self.stride(rules, before, wish);
        if !enters(other_way, floor) {
            return other_way;
        }
        // Each turns the stride into the other, so it follows the line between them.
        let mut all = self.met;
        all.push(floor.normal);
        all.push(before.normal);
        all.clip(way)
    }

    /// The level part of `wish`, once gravity has had what say it gets on `floor`.
    fn drift(&self, rules: &Rules<V>, floor: &Contact<V, T>, wish: V) -> V {
        let (up, normal) = (rules.up, floor.normal);
        let level = wish.without(up);
        if floor.is_edge() {
            return level;
        }
        let slips = normal.dot(up) <= self.gait.slip_cos;
        if self.gait.pace == Pace::Projected && (level.dot(normal) < 0.0 || slips) {
            let projected = (wish - normal.times(wish.dot(normal).min(0.0))).without(up);
            return match normal.without(up).direction(V::NOISE) {
                Some(downhill) if !slips && projected.dot(downhill) > 0.0 => {
                    projected.without(downhill)
                }
                _ => projected,
            };
        }
        if slips { level + (wish - level).without(normal).without(up) } else { level }
    }

    fn stand_on(&mut self, floor: Contact<V, T>) {
        self.floor = Some(floor);
        if !self.rising {
            self.floor_before = self.walking_on.replace(floor);
        }
    }

    /// What a wall does to a body that is not rising, apart from blocking it.
    fn meet_steep(&mut self, rules: &Rules<V>, wall: &Contact<V, T>, wish: &mut V) {
        let lean = wall.normal.dot(rules.up);
        if self.walking_on.is_none() {
            if let Some(floor) = floor::cradle(rules, &self.met, wall) {
                self.stand_on(floor);
            } else if lean > self.gait.slip_cos {
                *wish = wish.without(rules.up);
            }
        } else if !self.gait.block_on_wall
            && lean > 0.001
            && let Some(floor) = self.walking_on.take()
        {
            // Allowed to climb walls, the body leaves its floor and slides on both.
            self.met.push(floor.normal);
            self.climbs_wall = true;
        }
    }

    /// Steps onto `obstacle` if it can, and takes the share of `wish` that this used.
    fn climb<S: Sweep<V, Tag = T>>(
        &mut self,
        motion: &mut Motion<V, S>,
        obstacle: &Contact<V, T>,
        remaining: V,
        wish: &mut V,
    ) -> Option<()> {
        let (position, travel, up) = (motion.position, motion.last_motion, motion.rules.up);
        let floor = self.walking_on?;
        let step = try_step(motion, self.gait, &floor, obstacle, remaining.without(up))?;
        (motion.report)(&Bump {
            contact: *obstacle,
            side: Side::Floor,
            position,
            travel,
            remaining,
        });
        self.stepped += (motion.position - position).dot(up);
        *wish = wish.times(1.0 - step.used);
        (self.walking_on, self.floor_before) = (Some(step.floor), None);
        // Part of the way up a slanted riser, the floor at its foot has yet to be found.
        self.just_stepped = step.used > 1.0 - V::NOISE && step.floor.point != floor.point;
        Some(())
    }
}

/// How much `floor` rises per unit of level travel. A body leaves an edge level, and snaps down.
fn gradient<V: SlideVector, T>(rules: &Rules<V>, floor: &Contact<V, T>, level: V) -> V {
    let is_followed =
        rules.is_floor(floor.normal) && (!floor.is_edge() || level.dot(floor.normal) < 0.0);
    if is_followed {
        floor.normal.without(rules.up).times(-1.0 / floor.normal.dot(rules.up))
    } else {
        V::zero()
    }
}

impl<V: SlideVector, S: Sweep<V>> Response<V, S> for Grounded<'_, V, S::Tag> {
    #[inline]
    fn steer(&mut self, motion: &Motion<V, S>, wish: V) -> V {
        let rules = &motion.rules;
        let way = match &self.walking_on {
            None => self.fall(rules, &self.met, wish),
            Some(floor) => match self.stride_in_gutter(rules, floor, wish) {
                way if rules.is_negligible(way) => {
                    floor::along_trough(rules, &self.met, floor.normal, wish.without(rules.up))
                        .unwrap_or(way)
                }
                way => way,
            },
        };
        if self.walking_on.is_some() || !self.met.is_empty() {
            let is_slippery = |normal: V| {
                let lean = normal.dot(rules.up);
                lean > 0.001
                    && lean <= self.gait.slip_cos
                    && way.dot(normal) < V::NOISE * way.length()
            };
            self.slipped |= rules.is_rising(-wish)
                && rules.is_rising(-way)
                && !rules.is_negligible(way)
                && match &self.walking_on {
                    Some(floor) => !floor.is_edge() && is_slippery(floor.normal),
                    None => self.met.as_slice().iter().any(|&normal| is_slippery(normal)),
                };
        }
        way
    }

    fn meet(
        &mut self,
        motion: &mut Motion<V, S>,
        contact: Contact<V, S::Tag>,
        remaining: V,
        wish: &mut V,
    ) -> Flow {
        let (rules, gait) = (motion.rules, self.gait);
        let mut side = rules.side(contact.normal);
        if side == Side::Wall && self.climb(motion, &contact, remaining, wish).is_some() {
            return if self.just_stepped { Flow::Stop } else { Flow::Climbed };
        }
        let is_falling = self.walking_on.is_none() && !self.rising;
        if side == Side::Wall
            && is_falling
            && floor::is_perch(&rules, &contact)
            && floor::is_stair(motion, &contact, gait.step_height)
        {
            side = Side::Floor;
        }
        motion.bump(contact, side, remaining);

        if side != Side::Floor || self.rising {
            self.met.push(contact.normal);
        }
        match side {
            Side::Floor => self.stand_on(contact),
            Side::Ceiling if self.rising => {
                self.ceiling = Some(contact.normal);
                if !gait.slide_on_ceiling {
                    *wish = wish.without(rules.up);
                }
            }
            Side::Wall if !self.rising => self.meet_steep(&rules, &contact, wish),
            _ => {}
        }
        if gait.slides { Flow::Slide } else { Flow::Stop }
    }
}
