//! Which way a body that has feet goes, given what it has met.

use super::ground::{along_crease, tread_normal};
use super::planes::Normals;
use super::prelude::*;
use super::settings::{Pace, WalkSettings};

/// No slide looks further ahead than this many skins.
const MOST_FORESIGHT: f64 = 25.0;

/// The floors and other surfaces that a walk has met, which decide where the rest of it goes.
pub(crate) struct Steering<'a, V: SlideVector, T> {
    settings: &'a WalkSettings,
    pub is_rising: bool,
    /// The floor being walked on, and the one before it: in a gutter both hold the body.
    pub walking_on: Option<Contact<V, T>>,
    pub floor_before: Option<Contact<V, T>>,
    /// Every surface met that is not walked on.
    pub met: Normals<V>,
    /// Those of them that are always a floor, and those that never are, whatever their slope.
    pub always_floors: Normals<V>,
    pub never_floors: Normals<V>,
    /// The first and the last motion that were tried, since the last landing or step.
    pub tried: Option<[V; 2]>,
}

impl<'a, V: SlideVector, T: Copy> Steering<'a, V, T> {
    pub fn new(settings: &'a WalkSettings, is_rising: bool, floor: Option<Contact<V, T>>) -> Self {
        Self {
            settings,
            is_rising,
            walking_on: floor,
            floor_before: None,
            met: Normals::new(),
            always_floors: Normals::new(),
            never_floors: Normals::new(),
            tried: None,
        }
    }

    /// The motion to try for `desired`.
    #[inline(always)]
    pub fn steer(&mut self, rules: &Rules<V>, desired: V) -> V {
        let motion = self.along_surfaces(rules, desired);
        self.without_turning_back(rules, motion)
    }

    #[inline(always)]
    fn along_surfaces(&self, rules: &Rules<V>, desired: V) -> V {
        match &self.walking_on {
            None => motion_in_air(
                rules,
                self.settings,
                &self.met,
                |normal| self.is_floor(rules, normal),
                desired,
            ),
            Some(floor) => match self.along_gutter(rules, floor, desired) {
                motion if self.met.len() > 1 && rules.is_negligible(motion) => {
                    let (horizontal, bears) =
                        (desired.without(rules.up), |face| !self.never_floors.contains(&face));
                    along_crease(rules, &self.met, bears, floor.normal, horizontal)
                        .unwrap_or(motion)
                }
                motion => motion,
            },
        }
    }

    /// `motion`, less what goes against the first motion or the last slide. A wall runs another way on each
    /// floor, and a slope acts as upright, so a tight corner could send the body to and fro.
    #[inline(always)]
    fn without_turning_back(&mut self, rules: &Rules<V>, motion: V) -> V {
        match self.tried.filter(|_| !self.met.is_empty()) {
            Some(tried) => self.onward(rules, tried, motion),
            None => self.tried.insert([motion; 2])[0],
        }
    }

    #[inline(never)]
    fn onward(&mut self, rules: &Rules<V>, mut tried: [V; 2], motion: V) -> V {
        if self.walking_on.is_some() {
            tried = tried.map(|tried| tried.without(rules.up));
        }
        // Among slopes alone, or with no floor to come to rest on, a fall always finds its way down.
        let is_free = self.walking_on.is_none()
            && !self.is_rising
            && (self.met.iter().all(|normal| normal.dot(rules.up) > -LEAST_LEAN)
                || !self.never_floors.is_empty() && motion.dot(rules.up) < 0.0);
        let motion = if is_free || tried.iter().all(|tried| tried.dot(motion) >= 0.0) {
            motion
        } else {
            let floor =
                self.walking_on.filter(|floor| rules.is_floor(floor)).map(|floor| floor.normal);
            let mut all = self.met.clone();
            let onward = tried.into_iter().filter_map(|tried| tried.direction(0.0));
            floor
                .into_iter()
                .flat_map(|floor| [floor, -floor])
                .chain(onward)
                .for_each(|normal| all.push(normal));
            all.clip(motion)
        };
        self.tried = Some([tried[0], motion]);
        motion
    }

    /// How far ahead a slide by `motion` must look. One that is nearly head-on may be in a shallow fold, whose
    /// other side it would only graze for a long way. It would then pass the crease, and come back in the next move.
    #[inline(always)]
    pub fn foresight(&self, rules: &Rules<V>, desired: V, motion: V) -> f64 {
        if self.met.is_empty() {
            return 0.0;
        }
        let pressed = if self.walking_on.is_some() { desired.without(rules.up) } else { desired };
        let skins = 2.0 * (1.0 - depth::GRAZE) * pressed.length() / motion.length();
        if skins > depth::LOOK_AHEAD { skins.min(MOST_FORESIGHT) * rules.skin } else { 0.0 }
    }

    /// Whether `motion` is the downward part of `desired` sliding the body down a slope.
    #[inline(always)]
    pub(crate) fn slips(&self, rules: &Rules<V>, desired: V, motion: V) -> bool {
        let is_slippery = |normal: V| {
            let lean = normal.dot(rules.up);
            lean > LEAST_LEAN
                && lean <= self.settings.slip_cos
                && motion.dot(normal) < V::NOISE * motion.length()
        };
        rules.is_rising(-motion)
            && rules.is_rising(-desired)
            && !rules.is_negligible(motion)
            && match &self.walking_on {
                Some(floor) => !floor.is_edge() && is_slippery(floor.normal),
                None => self.met.iter().any(|&normal| is_slippery(normal)),
            }
    }

    /// Whether the surface that was met with this `normal` is a floor.
    fn is_floor(&self, rules: &Rules<V>, normal: V) -> bool {
        self.always_floors.contains(&normal)
            || rules.is_gentle(normal) && !self.never_floors.contains(&normal)
    }

    /// The motion along `floor`, with the heading of `desired` wherever the walls allow it.
    #[inline(always)]
    fn along_floor(&self, rules: &Rules<V>, floor: &Contact<V, T>, desired: V) -> V {
        let is_open_and_level =
            floor.normal == rules.up && floor.face == rules.up && self.met.is_empty();
        if is_open_and_level {
            desired.without(rules.up)
        } else {
            self.along_any_floor(rules, floor, desired)
        }
    }

    #[inline(never)]
    fn along_any_floor(&self, rules: &Rules<V>, floor: &Contact<V, T>, desired: V) -> V {
        let up = rules.up;
        let tread = tread_normal(rules, floor);
        let mut horizontal = self.drift(rules, floor, desired);
        // What is always a floor may be all but upright. With its heading kept, the body would stick to that.
        let is_cliff = self.settings.pace == Pace::Horizontal && !rules.is_gentle(tread);
        if is_cliff && horizontal.dot(tread) < 0.0 {
            horizontal = horizontal.without(tread).without(up);
        }
        let gradient = gradient(rules, floor, horizontal);
        if !self.met.is_empty() {
            // Seen from above, each wall runs along the line where it meets this floor.
            let on_floor = |wall: V| wall.without(up) + gradient.times(wall.dot(up));
            horizontal =
                self.met.mapped(|wall| on_floor(wall).direction(V::NOISE)).clip(horizontal);
        }
        let climb = -tread.without(up).dot(horizontal) / tread.dot(up);
        // Past the crest of a slope, that no longer holds the body back.
        let is_over_crest = climb > 0.0 && floor.is_edge() && horizontal.dot(floor.normal) > 0.0;
        if climb != 0.0 && !is_cliff && !is_over_crest {
            let cos_squared =
                horizontal.length_squared() / (horizontal.length_squared() + climb * climb);
            horizontal = horizontal.times(match self.settings.pace {
                Pace::Horizontal if climb > 0.0 => cos_squared,
                Pace::Constant => cos_squared.sqrt(),
                _ => 1.0,
            });
        }
        let along = horizontal + up.times(gradient.dot(horizontal));
        if self.settings.snaps()
            || self.settings.slips_on(rules, floor) && desired.dot(floor.normal) < 0.0
        {
            return along;
        }
        // With no snap it sinks no faster than it was asked to, unless something overhead makes it.
        let flight = horizontal + up.times(gradient.dot(horizontal).max(desired.dot(up).min(0.0)));
        let is_pressed_down = self.met.iter().any(|normal| normal.dot(up) < -LEAST_LEAN);
        if is_pressed_down { along } else { flight }
    }

    /// The horizontal motion along `floor`, or along the floor before it where that one is the higher.
    #[inline(always)]
    fn along_gutter(&self, rules: &Rules<V>, floor: &Contact<V, T>, desired: V) -> V {
        let motion = self.along_floor(rules, floor, desired);
        let Some(before) = self.floor_before.as_ref().filter(|before| rules.is_floor(before))
        else {
            return motion;
        };
        let enters = |motion: V, floor: &Contact<V, T>| {
            motion.dot(floor.normal) < -V::NOISE * motion.length()
        };
        if !enters(motion, before) && !rules.is_negligible(motion) {
            return motion;
        }
        let other_way = self.along_floor(rules, before, desired);
        if !enters(other_way, floor) {
            return other_way;
        }
        // Each turns the horizontal motion into the other, so it follows the line between them.
        let mut all = self.met.clone();
        all.push(floor.normal);
        all.push(before.normal);
        all.clip(motion)
    }

    /// The horizontal part of `desired`, once gravity has had what say it gets on `floor`.
    fn drift(&self, rules: &Rules<V>, floor: &Contact<V, T>, desired: V) -> V {
        let (up, normal) = (rules.up, floor.normal);
        let horizontal = desired.without(up);
        if floor.is_edge() {
            return horizontal;
        }
        let slips = self.settings.slips_on(rules, floor);
        if self.settings.pace == Pace::Projected && (horizontal.dot(normal) < 0.0 || slips) {
            let projected = (desired - normal.times(desired.dot(normal).min(0.0))).without(up);
            return match rules.upright(normal) {
                Some(downhill) if !slips && projected.dot(downhill) > 0.0 => {
                    projected.without(downhill)
                }
                _ => projected,
            };
        }
        if slips {
            horizontal + (desired - horizontal).without(normal).without(up)
        } else {
            horizontal
        }
    }
}

/// How much `floor` rises per unit of horizontal travel. A body leaves an edge horizontally, and snaps down.
fn gradient<V: SlideVector, T>(rules: &Rules<V>, floor: &Contact<V, T>, horizontal: V) -> V {
    let is_followed =
        rules.is_floor(floor) && (!floor.is_edge() || horizontal.dot(floor.normal) < 0.0);
    if is_followed {
        floor.normal.without(rules.up).times(-1.0 / floor.normal.dot(rules.up))
    } else {
        V::zero()
    }
}

/// The motion that the surfaces `met` allow a body in the air.
pub(crate) fn motion_in_air<V: SlideVector>(
    rules: &Rules<V>,
    settings: &WalkSettings,
    met: &Normals<V>,
    is_floor: impl Fn(V) -> bool,
    desired: V,
) -> V {
    if met.is_empty() || !settings.block_on_wall {
        return met.clip(desired);
    }
    // A slope that is too steep acts as an upright wall too, so that pushing does not climb it.
    let horizontal = desired.without(rules.up);
    let with_uprights = |least_lean: f64| {
        let upright = met.mapped(|normal| {
            let is_wall = normal.dot(rules.up) > least_lean && !is_floor(normal);
            rules.upright(normal).filter(|_| is_wall)
        });
        met.clip(desired - horizontal + upright.clip(horizontal))
    };
    let motion = with_uprights(-LEAST_LEAN);
    // An overhang can turn the push into a slope, which then lifts it or holds up the fall.
    let has_slope =
        met.iter().any(|&normal| normal.dot(rules.up) > LEAST_LEAN && !is_floor(normal));
    if has_slope
        && motion.dot(rules.up) >= desired.dot(rules.up).max(0.0) - V::NOISE * desired.length()
    {
        with_uprights(-1.0)
    } else {
        motion
    }
}
