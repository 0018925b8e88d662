//! The slide loop, and the move in progress that it works on.

use super::rules::{Rules, Side, is_number};
use super::sweep::{Cast, Contact, Hit, Phase, Sweep};
use super::tolerance::depth;
use super::vector::{Maths, SlideScalar, SlideVector};

/// Stairs do not use up `max_slides`, but no move climbs more of them than this.
const MAX_CLIMBS: u32 = 256;
/// A surface that the move met.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Collision<V: SlideVector, T> {
    pub contact: Contact<V, T>,
    pub side: Side,
    pub position: V,
    /// The straight stretch that led here.
    pub travel: V,
    /// The motion that was still to be made.
    pub remaining: V,
}

/// What the loop does after a hit.
pub(crate) enum Flow {
    Slide,
    /// The obstacle was climbed or passed, which does not count as a slide.
    Climbed,
    Stop,
}

/// The part of sliding in which movers differ.
pub(crate) trait Response<V: SlideVector, S: Sweep<V>> {
    /// The motion to try for what is left of the desired motion.
    fn steer(&mut self, slider: &Slider<V, S>, desired: V) -> V;

    /// Moves by `motion` until something is in the way.
    #[inline(always)]
    fn advance(&mut self, slider: &mut Slider<V, S>, motion: V) -> Option<Hit<V, S::Tag>> {
        slider.advance(motion)
    }

    /// Takes note of a surface that stopped the body, with `remaining` of that motion not made.
    fn meet(
        &mut self,
        slider: &mut Slider<V, S>,
        contact: Contact<V, S::Tag>,
        remaining: V,
        desired: &mut V,
    ) -> Flow;
}

/// A move in progress.
pub(crate) struct Slider<'a, V: SlideVector, S: Sweep<V>> {
    pub sweep: &'a mut S,
    pub rules: Rules<'a, V>,
    pub position: V,
    /// The body's real place, while it tries a step.
    pub stands_at: Option<V>,
    /// See [`Cast::seeks_stairs`].
    pub seeks_stairs: bool,
    phase: Phase,
    /// The last straight stretch that the loop travelled.
    pub last_motion: V,
    /// The surfaces that the move has met, in order.
    pub collisions: Vec<Collision<V, S::Tag>>,
}

impl<'a, V: SlideVector, S: Sweep<V>> Slider<'a, V, S> {
    pub fn new(sweep: &'a mut S, rules: Rules<'a, V>, position: V) -> Self {
        Self {
            sweep,
            rules,
            position,
            stands_at: None,
            seeks_stairs: false,
            phase: Phase::Slide,
            last_motion: V::zero(),
            collisions: Vec::new(),
        }
    }

    /// Lists the move's collisions in `buffer`, which saves an allocation.
    pub fn with_buffer(self, mut buffer: Vec<Collision<V, S::Tag>>) -> Self {
        buffer.clear();
        Self { collisions: buffer, ..self }
    }

    /// Runs `trial` from the place `from`, and returns where it ended. The move itself is left as it was.
    #[inline]
    pub fn probe<R>(&mut self, from: V, trial: impl FnOnce(&mut Self) -> R) -> (V, R) {
        let (position, last_motion, met) = (self.position, self.last_motion, self.collisions.len());
        self.position = from;
        let result = trial(self);
        self.last_motion = last_motion;
        self.collisions.truncate(met);
        (std::mem::replace(&mut self.position, position), result)
    }

    /// Runs `part`, whose casts belong to `phase`.
    pub fn during<R>(&mut self, phase: Phase, part: impl FnOnce(&mut Self) -> R) -> R {
        let outer = std::mem::replace(&mut self.phase, phase);
        let result = part(self);
        self.phase = outer;
        result
    }

    /// Moves by `desired`, as far as `response` finds a way, and returns what is left of it.
    #[inline(always)]
    pub fn slide(&mut self, mut desired: V, sweeps: u32, response: &mut impl Response<V, S>) -> V {
        let (mut slides, mut climbs) = (0, 0);
        while slides < sweeps && climbs < MAX_CLIMBS {
            let motion = response.steer(self, desired);
            if self.rules.is_negligible(motion) {
                break;
            }
            let Some(hit) = response.advance(self, motion) else {
                return V::zero();
            };
            let left = 1.0 - hit.fraction.to_f64();
            desired = desired.times(left);
            match response.meet(self, hit.contact, motion.times(left), &mut desired) {
                Flow::Slide => slides += 1,
                Flow::Climbed => climbs += 1,
                Flow::Stop => break,
            }
        }
        desired
    }

    /// Moves in a straight line until something is in the way.
    #[inline(always)]
    pub fn advance(&mut self, motion: V) -> Option<Hit<V, S::Tag>> {
        let hit = self.cast(self.position, motion);
        self.go(motion, hit)
    }

    /// Moves along `motion`, as far as any `hit`.
    #[inline(always)]
    pub fn go(&mut self, motion: V, hit: Option<Hit<V, S::Tag>>) -> Option<Hit<V, S::Tag>> {
        let Some(hit) = hit else {
            self.position = self.position + motion;
            self.last_motion = motion;
            return None;
        };
        self.last_motion = motion.scaled_by(hit.fraction);
        self.position = self.position + self.last_motion + hit.clearance.unwrap_or_else(V::zero);
        Some(hit)
    }

    #[inline(always)]
    pub fn cast(&mut self, from: V, motion: V) -> Option<Hit<V, S::Tag>> {
        let skin = V::Scalar::from_f64(self.rules.skin);
        let mut hit = self.sweep.cast(&Cast {
            from,
            motion,
            skin,
            raised: self.stands_at.map_or(V::zero(), |real| from - real),
            seeks_stairs: self.seeks_stairs,
            phase: self.phase,
        })?;
        let fraction = hit.fraction.to_f64();
        hit.fraction = V::Scalar::from_f64(fraction.max(0.0));
        (fraction <= 1.0 && self.rules.vet(&mut hit.contact)).then_some(hit)
    }

    /// Casts along `motion`, and also stops for a surface that would only prove to be in the way within `distance`.
    #[inline]
    pub fn cast_further(&mut self, motion: V, distance: f64) -> Option<Hit<V, S::Tag>> {
        if distance * distance <= motion.length_squared() {
            return self.cast(self.position, motion);
        }
        let stretch = distance / motion.length();
        let hit = self.cast(self.position, motion.times(stretch))?;
        let fraction = hit.fraction.to_f64() * stretch;
        (fraction <= 1.0).then(|| Hit { fraction: V::Scalar::from_f64(fraction), ..hit })
    }

    /// Visits the surfaces that the body would touch at `position`.
    pub fn touching(&mut self, position: V, mut visit: impl FnMut(&Contact<V, S::Tag>)) {
        let rules = &self.rules;
        let reach = V::Scalar::from_f64(depth::TOUCH * rules.skin);
        self.sweep.contacts(position, reach, &mut |contact| {
            if rules.constraint.is_some() {
                let mut contact = *contact;
                if rules.vet(&mut contact) {
                    visit(&contact);
                }
            } else if is_number(contact) {
                visit(contact);
            }
        });
    }

    /// Records that the body has met `contact` where it is now.
    #[inline(always)]
    pub fn collide(&mut self, contact: Contact<V, S::Tag>, side: Side, remaining: V) {
        let (position, travel) = (self.position, self.last_motion);
        self.collisions.push(Collision { contact, side, position, travel, remaining });
    }

    /// The last surface on that `side` that the move has met.
    pub fn last_met(&self, side: Side) -> Option<&Contact<V, S::Tag>> {
        self.collisions.iter().rfind(|met| met.side == side).map(|met| &met.contact)
    }
}
