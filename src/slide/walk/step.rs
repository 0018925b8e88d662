//! Stairs: up, forward, down.

use super::ground::{Support, has_ground_below, rise_from, rise_over_slope, stands_on};
use super::landing::landing;
use super::planes::Normals;
use super::prelude::*;
use super::settings::{WalkSettings, step_limit};
use super::slider::{Flow, Response};
use super::sweep::Hit;
use super::tread::is_wide;

/// How far a body must be over an edge, in skins, for a sweep down to be sure to meet it.
const FOOTHOLD: f64 = 0.2;
/// A horizontal motion that lands too high may have covered two steps, so it is tried shorter.
const TRIES: u32 = 3;
/// The way forward goes along a wall on each side, and then ends.
const FORWARD_SWEEPS: u32 = 3;
/// A wall within 18° of facing the climb, by this cosine, lies ahead and is no side wall.
const AHEAD_COS: f64 = 0.95;
/// An obstacle that is touched less than this many skins above the floor is the edge already stood on.
const LEAST_RISE: f64 = 0.1;
/// One try goes forward by the step's height, but by at least this many skins, to get over the edge.
const LEAST_FORWARD: f64 = 4.0;
/// A try that makes less than this fraction of its way forward has met a wall.
const LEAST_GAIN: f64 = 0.01;
/// A riser that runs back more than this many times its rise is a slope, and not part of a step.
const MOST_SLANT: f64 = 8.0;
/// The most looks for the top of one riser. Each passes a facet or a narrow ledge.
const MOST_LOOKS: u32 = 8;
/// A landing within this fraction of the whole way back down is on the floor that the body left.
const SAME_HEIGHT: f64 = depth::SLACK * depth::SLACK;

/// A step that can be taken.
pub(crate) struct Step<V: SlideVector, T> {
    /// Where it ends, and the last straight stretch that led there.
    pub position: V,
    pub last_motion: V,

    pub floor: Contact<V, T>,
    /// The fraction of the horizontal motion that it used.
    pub used: f64,
    /// How far the body has risen on the edge that it is now on.
    pub risen: f64,
    /// The last wall that it went along.
    pub wall: Option<Contact<V, T>>,
}

/// Goes forward along side walls, and stops at whatever lies ahead.
struct Forward<V: SlideVector, T> {
    sides: Normals<V>,
    last_side: Option<Contact<V, T>>,
    into: V,
}

impl<V: SlideVector, T> Forward<V, T> {
    fn new(into: V) -> Self {
        Self { sides: Normals::new(), last_side: None, into }
    }
}

impl<V: SlideVector, S: Sweep<V>> Response<V, S> for Forward<V, S::Tag> {
    fn steer(&mut self, _: &Slider<V, S>, desired: V) -> V {
        self.sides.clip(desired)
    }

    fn meet(
        &mut self,
        slider: &mut Slider<V, S>,
        contact: Contact<V, S::Tag>,
        _: V,
        _: &mut V,
    ) -> Flow {
        match slider.rules.upright(contact.normal) {
            Some(side) if side.dot(self.into) > -AHEAD_COS && !slider.rules.is_floor(&contact) => {
                self.sides.push(side);
                self.last_side = Some(contact);
                Flow::Slide
            }
            _ => Flow::Stop,
        }
    }
}

/// One attempt to get from `floor` onto the obstacle that blocks the way `into`.
struct Climb<'a, V: SlideVector, T> {
    settings: &'a WalkSettings,
    floor: &'a Contact<V, T>,
    into: V,
    start: V,
    /// The way from there to the top of the try.
    raise: V,
}

/// Whether a step from `floor` onto `obstacle` is worth a try.
#[inline]
pub(crate) fn may_step<V: SlideVector, T>(
    rules: &Rules<V>,
    settings: &WalkSettings,
    floor: &Contact<V, T>,
    obstacle: &Contact<V, T>,
) -> bool {
    // With stepping off, a body that sank over an edge can still get back onto it.
    (settings.step_height > 0.0 || Support::of(rules, obstacle).is_ground())
        && obstacle.steppable
        && settings.can_climb(rules, floor, obstacle)
}

/// The step onto `obstacle` that `horizontal` can make, if any. The body stays where it is. It
/// has `risen` on the edge of `floor` in this move.
pub(crate) fn try_step<V: SlideVector, S: Sweep<V>>(
    slider: &mut Slider<V, S>,
    settings: &WalkSettings,
    floor: &Contact<V, S::Tag>,
    obstacle: &Contact<V, S::Tag>,
    (horizontal, risen): (V, f64),
) -> Option<Step<V, S::Tag>> {
    let rules = slider.rules;
    if !may_step(&rules, settings, floor, obstacle) {
        return None;
    }
    let height = if settings.step_height > 0.0 { settings.step_height } else { settings.snap };
    let into = -rules.upright(obstacle.normal)?;
    // One riser is worth one step, however many tries it takes.
    let run = floor
        .point
        .zip(obstacle.point)
        .filter(|_| floor.is_edge())
        .map(|(from, to)| (to - from).dot(into));
    let is_next =
        is_new(&rules, floor, obstacle) && run.is_none_or(|run| run >= settings.min_step_width);
    let risen = if is_next { 0.0 } else { risen };
    let raise = step_limit(&rules, height) - risen;
    if horizontal.dot(into) <= 0.0 || raise < depth::SLACK * rules.skin {
        return None;
    }

    let start = slider.position;
    let (_, step) = slider.probe(start, |slider| {
        slider.advance(rules.up.times(raise));
        let climb = Climb { settings, floor, into, start, raise: slider.position - start };
        slider.stands_at = Some(start);
        let lacks_room = settings.min_step_room > 0.0
            && is_new(&rules, floor, obstacle)
            && slider
                .cast(slider.position, into.times(settings.min_step_room))
                .is_some_and(|hit| !rules.is_floor(&hit.contact));
        let fraction = (height.max(LEAST_FORWARD * rules.skin) / horizontal.length()).min(1.0);
        if lacks_room { None } else { climb.cross(slider, horizontal, fraction) }
    });
    slider.stands_at = None;
    step.map(|step| Step { risen: risen + step.risen, ..step })
}

/// Where the body gets from `from` by going `distance` the way `into`, along any side walls. It stays where it is.
pub(crate) fn place_ahead<V: SlideVector, S: Sweep<V>>(
    slider: &mut Slider<V, S>,
    from: V,
    into: V,
    distance: f64,
) -> V {
    slider
        .probe(from, |slider| {
            slider.slide(into.times(distance), FORWARD_SWEEPS, &mut Forward::new(into))
        })
        .0
}

/// Whether `contact` is more than the edge of the `floor` that the body is on already.
fn is_new<V: SlideVector, T>(
    rules: &Rules<V>,
    floor: &Contact<V, T>,
    contact: &Contact<V, T>,
) -> bool {
    rise_from(rules, floor, contact).is_none_or(|rise| rise > LEAST_RISE * rules.skin)
}

impl<V: SlideVector, T: Copy> Climb<'_, V, T> {
    fn cross<S: Sweep<V, Tag = T>>(
        &self,
        slider: &mut Slider<V, S>,
        horizontal: V,
        mut fraction: f64,
    ) -> Option<Step<V, T>> {
        let top = slider.position;
        for _ in 0..TRIES {
            slider.position = top;
            let desired = horizontal.times(fraction);
            let mut forward = Forward::new(self.into);
            let left = slider.slide(desired, FORWARD_SWEEPS, &mut forward);
            let gained = (slider.position - top).dot(self.into);
            if gained <= LEAST_GAIN * desired.dot(self.into) {
                return None;
            }
            let used = fraction * (1.0 - left.length() / desired.length());
            let hit = slider.cast(slider.position, -self.raise);
            if let Some((position, floor)) = self.land(slider, hit, gained) {
                let wall =
                    forward.last_side.filter(|side| !Support::of(&slider.rules, side).is_ground());
                let risen = (position - self.start).dot(slider.rules.up);
                let last_motion = slider.last_motion;
                return Some(Step { position, last_motion, floor, used, risen, wall });
            }
            fraction = match hit.and_then(|hit| self.overshoot(&slider.rules, &hit.contact)) {
                Some(overshoot) if overshoot < gained => used * (1.0 - overshoot / gained),
                _ if gained < slider.rules.skin => return None,
                _ => used / 2.0,
            };
        }
        None
    }

    /// How much sooner a `landing` that is too high up a slope would have been within a step's height.
    fn overshoot(&self, rules: &Rules<V>, landing: &Contact<V, T>) -> Option<f64> {
        let excess = rise_from(rules, self.floor, landing)? - self.settings.step_height;
        let gradient = -landing.normal.dot(self.into) / landing.normal.dot(rules.up);
        let is_slope = rules.is_floor(landing) && !landing.is_edge() && gradient > 0.0;
        (is_slope && !self.settings.can_climb(rules, self.floor, landing))
            .then(|| excess / gradient)
    }

    /// Where the body comes down on `hit`, and its floor there, if it may stay there.
    fn land<S: Sweep<V, Tag = T>>(
        &self,
        slider: &mut Slider<V, S>,
        hit: Option<Hit<V, T>>,
        gained: f64,
    ) -> Option<(V, Contact<V, T>)> {
        let (top, rules) = (slider.position, slider.rules);
        let foothold = FOOTHOLD * rules.skin;
        let (fraction, floor) = match hit {
            Some(hit) if !self.is_tread(slider, &hit) => {
                let is_riser = self.leads_to_tread(slider, top, hit)
                    && self.has_foot(slider, top - self.raise.scaled_by(hit.fraction));
                is_riser.then_some((hit.fraction, *self.floor))?
            }
            Some(hit) if self.is_higher(&hit) => {
                self.leads_to_tread(slider, top, hit).then_some((hit.fraction, hit.contact))?
            }
            // A very short horizontal motion does not yet reach over the edge.
            _ if gained < foothold => {
                let (above, hit) = self.look_ahead(slider, top, foothold)?;
                let is_step =
                    self.is_tread(slider, &hit) && self.leads_to_tread(slider, above, hit);
                is_step.then_some((hit.fraction, hit.contact))?
            }
            // It went over something thin, or round a corner.
            _ => hit.map_or((V::Scalar::from_f64(1.0), *self.floor), |h| (h.fraction, h.contact)),
        };
        // Downhill, a round foot stands well above the foot of the riser, which is what counts.
        let limit = step_limit(&rules, self.settings.step_height);
        let may_be_too_high = floor.is_edge()
            && rise_over_slope(&rules, self.floor, &floor).is_some_and(|rise| rise > limit);
        if may_be_too_high && !has_ground_below(slider, &floor, self.settings.step_height) {
            return None;
        }
        // The next move must find the edge to be a stair's, or the body would slip and climb for ever.
        if !self.settings.remembers_edges
            && !stands_on(slider, &floor, self.settings.step_height.max(self.settings.snap))
        {
            return None;
        }
        Some((top - self.raise.scaled_by(fraction), floor))
    }

    /// Whether the next move will find a floor below the riser at `place`. With none, the body would
    /// slip and climb for ever.
    fn has_foot<S: Sweep<V, Tag = T>>(&self, slider: &mut Slider<V, S>, place: V) -> bool {
        landing(slider, self.settings, None, place, self.settings.step_height + slider.rules.skin)
            .is_some()
    }

    /// Whether `hit`, which lies below `above`, is a tread, or part of a riser that ends in one within
    /// a step's height. The answer is the same from anywhere on that riser, so no climb turns back.
    fn leads_to_tread<S: Sweep<V, Tag = T>>(
        &self,
        slider: &mut Slider<V, S>,
        mut above: V,
        mut hit: Hit<V, T>,
    ) -> bool {
        let (rules, settings) = (slider.rules, self.settings);
        let limit = step_limit(&rules, settings.step_height);
        // Narrow ledges that take longer than this to rise by a step make a gentle slope.
        let run = (limit / rules.steepest_gradient()).max(settings.min_step_width);
        for _ in 0..MOST_LOOKS {
            let contact = &hit.contact;
            let ahead = if self.is_tread(slider, &hit) {
                let (place, gone) = (
                    above - self.raise.scaled_by(hit.fraction),
                    (above - self.start).dot(self.into),
                );
                if !is_new(&rules, self.floor, contact)
                    || gone >= run && self.is_gentle(&rules, place)
                    || is_wide(slider, place, contact, self.into, settings.min_step_width)
                {
                    return true;
                }
                settings.min_step_width.max(run / f64::from(MOST_LOOKS - 1))
            } else {
                let slant = contact.normal.dot(rules.up) / -contact.normal.dot(self.into);
                let left = limit - rise_from(&rules, self.floor, contact).unwrap_or(0.0);
                if !(contact.steppable
                    && (0.0..MOST_SLANT).contains(&slant)
                    && left > depth::SLACK * rules.skin)
                {
                    return false;
                }
                left * slant
            };
            let Some(next) = self.look_ahead(slider, above, ahead) else { return false };
            (above, hit) = next;
        }
        false
    }

    /// What is higher than the floor below the place `distance` on from `above`, with that place.
    fn look_ahead<S: Sweep<V, Tag = T>>(
        &self,
        slider: &mut Slider<V, S>,
        above: V,
        distance: f64,
    ) -> Option<(V, Hit<V, T>)> {
        let ahead = place_ahead(slider, above, self.into, distance);
        if (ahead - above).dot(self.into) <= LEAST_GAIN * distance {
            return None;
        }
        slider.cast(ahead, -self.raise).filter(|hit| self.is_higher(hit)).map(|hit| (ahead, hit))
    }

    /// Whether a floor could lead from the start to `place`.
    fn is_gentle(&self, rules: &Rules<V>, place: V) -> bool {
        let motion = place - self.start;
        motion.dot(rules.up) <= motion.dot(self.into) * rules.steepest_gradient()
    }

    fn is_tread<S: Sweep<V, Tag = T>>(&self, slider: &Slider<V, S>, hit: &Hit<V, T>) -> bool {
        let (rules, contact) = (&slider.rules, &hit.contact);
        contact.steppable
            && Support::of(rules, contact).is_ground()
            && self.settings.can_climb(rules, self.floor, contact)
    }

    fn is_higher(&self, hit: &Hit<V, T>) -> bool {
        hit.fraction.to_f64() < 1.0 - SAME_HEIGHT
    }
}
