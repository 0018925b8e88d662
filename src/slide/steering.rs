//! Which way a body that has feet goes, given what it has met.

use super::gait::Pace;
use super::grounded::Grounded;
use super::slider::Rules;
use super::solver::Normals;
use super::sweep::Contact;
use super::tolerance::LEAST_LEAN;
use super::vector::{Maths, SlideVector};
use super::{crease, support};

impl<V: SlideVector, T: Copy> Grounded<'_, V, T> {
    /// The motion to try for `wish`.
    #[inline]
    pub(super) fn way(&self, rules: &Rules<V>, wish: V) -> V {
        match &self.walking_on {
            None => self.fall(rules, &self.met, wish),
            Some(floor) => match self.stride_in_gutter(rules, floor, wish) {
                way if rules.is_negligible(way) => {
                    let (level, bears) =
                        (wish.without(rules.up), |face| !lists(&self.never_floors, face));
                    crease::along_crease(rules, &self.met, bears, floor.normal, level)
                        .unwrap_or(way)
                }
                way => way,
            },
        }
    }

    /// `way`, less what goes against the first motion or the last slide. A wall runs another way on each
    /// floor, and a slope acts as upright, so a tight corner could send the body to and fro.
    #[inline]
    pub(super) fn without_turning_back(&mut self, rules: &Rules<V>, way: V) -> V {
        let Some(mut tried) = self.tried.filter(|_| !self.met.is_empty()) else {
            self.tried = Some([way; 2]);
            return way;
        };
        if self.walking_on.is_some() {
            tried = tried.map(|tried| tried.without(rules.up));
        }
        // Among slopes alone, a fall always finds its way down.
        let is_free = self.walking_on.is_none()
            && !self.rising
            && self.met.as_slice().iter().all(|normal| normal.dot(rules.up) > -LEAST_LEAN);
        let way = if is_free || tried.iter().all(|tried| tried.dot(way) >= 0.0) {
            way
        } else {
            let floor =
                self.walking_on.filter(|floor| rules.is_floor(floor)).map(|floor| floor.normal);
            let mut all = self.met;
            let onward = tried.into_iter().filter_map(|tried| tried.direction(0.0));
            floor
                .into_iter()
                .flat_map(|floor| [floor, -floor])
                .chain(onward)
                .for_each(|normal| all.push(normal));
            all.clip(way)
        };
        self.tried = Some([tried[0], way]);
        way
    }

    /// Whether `way` is the downward part of `wish` sliding the body down a slope.
    #[inline]
    pub(super) fn slips(&self, rules: &Rules<V>, wish: V, way: V) -> bool {
        let is_slippery = |normal: V| {
            let lean = normal.dot(rules.up);
            lean > LEAST_LEAN
                && lean <= self.gait.slip_cos
                && way.dot(normal) < V::NOISE * way.length()
        };
        rules.is_rising(-way)
            && rules.is_rising(-wish)
            && !rules.is_negligible(way)
            && match &self.walking_on {
                Some(floor) => !floor.is_edge() && is_slippery(floor.normal),
                None => self.met.as_slice().iter().any(|&normal| is_slippery(normal)),
            }
    }

    /// Whether the surface that was met with this `normal` is a floor.
    fn is_floor(&self, rules: &Rules<V>, normal: V) -> bool {
        lists(&self.always_floors, normal)
            || rules.is_gentle(normal) && !lists(&self.never_floors, normal)
    }

    /// The motion that the surfaces `met` allow a body in the air.
    pub(super) fn fall(&self, rules: &Rules<V>, met: &Normals<V>, wish: V) -> V {
        if met.is_empty() || !self.gait.block_on_wall {
            return met.clip(wish);
        }
        // A slope that is too steep acts as an upright wall too, so that pushing does not climb it.
        let level = wish.without(rules.up);
        let with_uprights = |least_lean: f64| {
            let upright = met.mapped(|normal| {
                let is_wall = normal.dot(rules.up) > least_lean && !self.is_floor(rules, normal);
                rules.upright(normal).filter(|_| is_wall)
            });
            met.clip(wish - level + upright.clip(level))
        };
        let way = with_uprights(-LEAST_LEAN);
        // An overhang can turn the push into a slope, which then lifts it or holds up the fall.
        let has_slope = met
            .as_slice()
            .iter()
            .any(|&normal| normal.dot(rules.up) > LEAST_LEAN && !self.is_floor(rules, normal));
        if has_slope && way.dot(rules.up) >= wish.dot(rules.up).max(0.0) - V::NOISE * wish.length()
        {
            with_uprights(-1.0)
        } else {
            way
        }
    }

    /// The motion along `floor`, with the heading of `wish` wherever the walls allow it.
    fn stride(&self, rules: &Rules<V>, floor: &Contact<V, T>, wish: V) -> V {
        let up = rules.up;
        if floor.normal == up && floor.face == up && self.met.is_empty() {
            return wish.without(up);
        }
        let tread = support::tread(rules, floor);
        let mut level = self.drift(rules, floor, wish);
        // What is always a floor may be all but upright. With its heading kept, the body would stick to that.
        let is_cliff = self.gait.pace == Pace::Level && !rules.is_gentle(tread);
        if is_cliff && level.dot(tread) < 0.0 {
            level = level.without(tread).without(up);
        }
        let gradient = gradient(rules, floor, level);
        if !self.met.is_empty() {
            // Seen from above, each wall runs along the line where it meets this floor.
            let on_floor = |wall: V| wall.without(up) + gradient.times(wall.dot(up));
            level = self.met.mapped(|wall| on_floor(wall).direction(V::NOISE)).clip(level);
        }
        let climb = -tread.without(up).dot(level) / tread.dot(up);
        if climb != 0.0 && !is_cliff {
            let cos_squared = level.length_squared() / (level.length_squared() + climb * climb);
            level = level.times(match self.gait.pace {
                Pace::Level if climb > 0.0 => cos_squared,
                Pace::Constant => cos_squared.sqrt(),
                _ => 1.0,
            });
        }
        let along = level + up.times(gradient.dot(level));
        if self.gait.snaps() || self.gait.slips_on(rules, floor) && wish.dot(floor.normal) < 0.0 {
            return along;
        }
        // With no snap it sinks no faster than it was asked to, unless something overhead makes it.
        let flight = level + up.times(gradient.dot(level).max(wish.dot(up).min(0.0)));
        let is_pressed_down = self.met.as_slice().iter().any(|normal| normal.dot(up) < -LEAST_LEAN);
        if is_pressed_down { along } else { flight }
    }

    /// The stride along `floor`, or along the floor before it where that one is the higher.
    #[inline]
    fn stride_in_gutter(&self, rules: &Rules<V>, floor: &Contact<V, T>, wish: V) -> V {
        let way = self.stride(rules, floor, wish);
        let Some(before) = self.floor_before.as_ref().filter(|before| rules.is_floor(before))
        else {
            return way;
        };
        let enters =
            |way: V, floor: &Contact<V, T>| way.dot(floor.normal) < -V::NOISE * way.length();
        if !enters(way, before) && !rules.is_negligible(way) {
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
        let slips = self.gait.slips_on(rules, floor);
        if self.gait.pace == Pace::Projected && (level.dot(normal) < 0.0 || slips) {
            let projected = (wish - normal.times(wish.dot(normal).min(0.0))).without(up);
            return match rules.upright(normal) {
                Some(downhill) if !slips && projected.dot(downhill) > 0.0 => {
                    projected.without(downhill)
                }
                _ => projected,
            };
        }
        if slips { level + (wish - level).without(normal).without(up) } else { level }
    }
}

fn lists<V: SlideVector>(all: &Option<Normals<V>>, normal: V) -> bool {
    all.as_ref().is_some_and(|all| all.as_slice().contains(&normal))
}

/// How much `floor` rises per unit of level travel. A body leaves an edge level, and snaps down.
fn gradient<V: SlideVector, T>(rules: &Rules<V>, floor: &Contact<V, T>, level: V) -> V {
    let is_followed = rules.is_floor(floor) && (!floor.is_edge() || level.dot(floor.normal) < 0.0);
    if is_followed {
        floor.normal.without(rules.up).times(-1.0 / floor.normal.dot(rules.up))
    } else {
        V::zero()
    }
}
