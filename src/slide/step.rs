//! Stairs: up, forward, down.

use super::gait::{Gait, step_limit};
use super::slider::{Flow, Response, Slider};
use super::solver::Normals;
use super::support::{Support, has_ground_below, rise, rise_over_slope};
use super::sweep::{Contact, Hit, Sweep};
use super::tolerance::depth;
use super::vector::{Maths, SlideScalar, SlideVector};

/// How far a body must be over an edge, in skins, for a sweep down to be sure to meet it.
const FOOTHOLD: f64 = 0.2;
/// A stride that lands too high may have covered two steps, so it is tried shorter.
const TRIES: u32 = 3;
/// The way forward goes along a wall on each side, and then ends.
const FORWARD_SWEEPS: u32 = 3;
/// A wall within 18° of facing the climb, by this cosine, lies ahead and is no side wall.
const AHEAD_COS: f64 = 0.95;
/// An obstacle that is touched less than this many skins above the floor is the edge already stood on.
const LEAST_RISE: f64 = 0.1;
/// One try goes forward by the step's height, but by at least this many skins, to get over the edge.
const LEAST_STRIDE: f64 = 4.0;
/// A try that makes less than this share of its way forward has met a wall.
const LEAST_GAIN: f64 = 0.01;
/// A riser that runs back more than this many times its rise is a slope, and not part of a step.
const MOST_SLANT: f64 = 8.0;
/// A landing within this share of the whole way back down is on the floor that the body left.
const SAME_LEVEL: f64 = depth::SLACK * depth::SLACK;

/// A step that was taken.
pub(crate) struct Step<V: SlideVector, T> {
    pub floor: Contact<V, T>,
    /// The share of the stride that it used.
    pub used: f64,
    /// The last wall that it went along.
    pub wall: Option<Contact<V, T>>,
}

/// Goes forward along side walls, and stops at whatever lies ahead.
struct Forward<V: SlideVector, T> {
    sides: Normals<V>,
    last_side: Option<Contact<V, T>>,
    into: V,
}

impl<V: SlideVector, S: Sweep<V>> Response<V, S> for Forward<V, S::Tag> {
    fn steer(&mut self, _: &Slider<V, S>, wish: V) -> V {
        self.sides.clip(wish)
    }

    fn meet(
        &mut self,
        slider: &mut Slider<V, S>,
        contact: Contact<V, S::Tag>,
        _: V,
        _: &mut V,
    ) -> Flow {
        match slider.rules.upright(contact.normal) {
            Some(side)
                if side.dot(self.into) > -AHEAD_COS && !slider.rules.is_floor(contact.normal) =>
            {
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
    gait: &'a Gait,
    floor: &'a Contact<V, T>,
    into: V,
    /// The way from where the body stood to the top of the try.
    raise: V,
}

/// Steps onto `obstacle` with the level `stride`, or leaves the body where it is.
pub(crate) fn try_step<V: SlideVector, S: Sweep<V>>(
    slider: &mut Slider<V, S>,
    gait: &Gait,
    floor: &Contact<V, S::Tag>,
    obstacle: &Contact<V, S::Tag>,
    stride: V,
) -> Option<Step<V, S::Tag>> {
    let rules = slider.rules;
    // With stepping off, a body that sank over an edge can still get back onto it.
    let height = if gait.step_height > 0.0 { gait.step_height } else { gait.snap };
    let may_try = gait.step_height > 0.0 || Support::of(&rules, obstacle).is_ground();
    if !(may_try && obstacle.steppable && gait.can_climb(&rules, floor, obstacle)) {
        return None;
    }
    let into = -rules.upright(obstacle.normal)?;
    if stride.dot(into) <= 0.0 {
        return None;
    }

    let (start, last_motion) = (slider.position, slider.last_motion);
    slider.advance(rules.up.times(step_limit(&rules, height)));
    let climb = Climb { gait, floor, into, raise: slider.position - start };
    slider.raised = climb.raise;
    let is_new = rise(&rules, floor, obstacle).is_none_or(|rise| rise > LEAST_RISE * rules.skin);
    let is_narrow = gait.min_step_width > 0.0
        && is_new
        && slider
            .cast(slider.position, into.times(gait.min_step_width))
            .is_some_and(|hit| !rules.is_floor(hit.contact.normal));
    let share = (height.max(LEAST_STRIDE * rules.skin) / stride.length()).min(1.0);
    let step = if is_narrow { None } else { climb.cross(slider, stride, share) };
    slider.raised = V::zero();
    if step.is_none() {
        (slider.position, slider.last_motion) = (start, last_motion);
    }
    step
}

impl<V: SlideVector, T: Copy> Climb<'_, V, T> {
    fn cross<S: Sweep<V, Tag = T>>(
        &self,
        slider: &mut Slider<V, S>,
        stride: V,
        mut share: f64,
    ) -> Option<Step<V, T>> {
        let top = slider.position;
        for _ in 0..TRIES {
            slider.position = top;
            let wish = stride.times(share);
            let mut forward = Forward { sides: Normals::new(), last_side: None, into: self.into };
            let left = slider.slide(wish, FORWARD_SWEEPS, &mut forward);
            let gained = (slider.position - top).dot(self.into);
            if gained <= LEAST_GAIN * wish.dot(self.into) {
                return None;
            }
            let used = share * (1.0 - left.length() / wish.length());
            if let Some(floor) = self.land(slider, gained) {
                let wall =
                    forward.last_side.filter(|side| !Support::of(&slider.rules, side).is_ground());
                return Some(Step { floor, used, wall });
            }
            if gained < slider.rules.skin {
                return None;
            }
            share = used / 2.0;
        }
        None
    }

    /// Lowers the body, and returns its floor if it may stay there.
    fn land<S: Sweep<V, Tag = T>>(
        &self,
        slider: &mut Slider<V, S>,
        gained: f64,
    ) -> Option<Contact<V, T>> {
        let (top, rules) = (slider.position, slider.rules);
        let foothold = FOOTHOLD * rules.skin;
        let hit = slider.cast(top, -self.raise);
        let (fraction, floor) = match hit {
            Some(hit) if self.is_tread(slider, &hit) && self.is_higher(&hit) => {
                (hit.fraction, hit.contact)
            }
            // On a slanted riser, a tread further on decides.
            Some(Hit { fraction, contact, .. }) if !self.is_tread(slider, &hit?) => {
                let slant = contact.normal.dot(rules.up) / -contact.normal.dot(self.into);
                let may_go_on = contact.steppable
                    && (0.0..MOST_SLANT).contains(&slant)
                    && self.gait.can_climb(&rules, self.floor, &contact);
                let ahead = self.gait.step_height * slant + foothold;
                may_go_on.then(|| self.tread_ahead(slider, ahead))??;
                (fraction, *self.floor)
            }
            // A very short stride does not yet reach over the edge.
            _ if gained < foothold => {
                let tread = self.tread_ahead(slider, foothold)?;
                (tread.fraction, tread.contact)
            }
            // It went over something thin, or round a corner.
            _ => hit.map_or((V::Scalar::from_f64(1.0), *self.floor), |h| (h.fraction, h.contact)),
        };
        // Downhill, a round foot stands well above the foot of the riser, which is what counts.
        let limit = step_limit(&rules, self.gait.step_height);
        let may_be_too_high = floor.is_edge()
            && rise_over_slope(&rules, self.floor, &floor).is_some_and(|rise| rise > limit);
        if may_be_too_high && !has_ground_below(slider, &floor, self.gait.step_height) {
            return None;
        }
        slider.position = top - self.raise.scaled_by(fraction);
        Some(floor)
    }

    fn tread_ahead<S: Sweep<V, Tag = T>>(
        &self,
        slider: &mut Slider<V, S>,
        distance: f64,
    ) -> Option<Hit<V, T>> {
        let (top, ahead) = (slider.position, self.into.times(distance));
        let ahead = slider.cast(top, ahead).map_or(ahead, |hit| ahead.scaled_by(hit.fraction));
        let hit = slider.cast(top + ahead, -self.raise)?;
        (self.is_tread(slider, &hit) && self.is_higher(&hit)).then_some(hit)
    }

    fn is_tread<S: Sweep<V, Tag = T>>(&self, slider: &Slider<V, S>, hit: &Hit<V, T>) -> bool {
        let (rules, contact) = (&slider.rules, &hit.contact);
        contact.steppable
            && Support::of(rules, contact).is_ground()
            && self.gait.can_climb(rules, self.floor, contact)
    }

    fn is_higher(&self, hit: &Hit<V, T>) -> bool {
        hit.fraction.to_f64() < 1.0 - SAME_LEVEL
    }
}
