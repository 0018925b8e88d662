//! The slide loop, and the move in progress that it works on.

use super::sweep::{Cast, Contact, Hit, Phase, Sweep, Touch};
use super::tolerance::{LEAST_LEAN, depth};
use super::vector::{Maths, SlideScalar, SlideVector};

/// Stairs do not use up `max_slides`, but no move climbs more of them than this.
const MAX_CLIMBS: u32 = 256;
/// A horizontal `f32` vector can rise by this fraction of its length through rounding alone.
const HORIZONTAL_ROUNDING: f64 = 1.0e-5;
/// A motion of less than this many skins is not worth a sweep.
const LEAST_MOTION: f64 = 1.0e-6;
/// A constrained normal lengthens the way out at most ten times, however little it has of the true one.
const LEAST_AGREEMENT: f64 = 0.1;

/// What holds for a whole move.
#[derive(Clone, Copy)]
pub(crate) struct Rules<'a, V> {
    pub up: V,
    pub skin: f64,
    /// See [`limit_cosine`](super::slope::limit_cosine), or [`NO_FLOORS`](Self::NO_FLOORS).
    pub floor_cos: f64,
    pub max_slides: u32,
    pub constrain_normal: Option<&'a dyn Fn(V) -> Option<V>>,
}

/// What a surface is to a character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// It can be stood on.
    Floor,
    /// It is neither of the others. A floating character has only walls.
    Wall,
    /// It faces down, within the floor's greatest angle.
    Ceiling,
}

impl<V: SlideVector> Rules<'_, V> {
    /// A cosine that no normal exceeds, so that every surface is a wall.
    pub const NO_FLOORS: f64 = 2.0;

    pub fn has_floors(&self) -> bool {
        self.floor_cos != Self::NO_FLOORS
    }

    #[inline]
    pub fn side<T>(&self, contact: &Contact<V, T>) -> Side {
        match contact.normal.dot(self.up) {
            rise if rise > self.floor_cos_on(contact) => Side::Floor,
            rise if rise < -self.floor_cos => Side::Ceiling,
            _ => Side::Wall,
        }
    }

    /// The cosine that a floor's normal must exceed on the surface of `contact`.
    #[inline]
    pub fn floor_cos_on<T>(&self, contact: &Contact<V, T>) -> f64 {
        match contact.walkable {
            None => self.floor_cos,
            Some(true) if self.has_floors() => LEAST_LEAN,
            Some(_) => Self::NO_FLOORS,
        }
    }

    #[inline]
    pub fn is_floor<T>(&self, contact: &Contact<V, T>) -> bool {
        contact.normal.dot(self.up) > self.floor_cos_on(contact)
    }

    /// Whether an ordinary surface with this `normal` is a floor.
    #[inline]
    pub fn is_gentle(&self, normal: V) -> bool {
        normal.dot(self.up) > self.floor_cos
    }

    /// The normal along which `contact` takes from the velocity. A corner in the skin turns none of it aside.
    pub fn brake<T>(&self, contact: &Contact<V, T>) -> Option<V> {
        match (contact.touch, self.side(contact)) {
            (Touch::SkinOnly, Side::Floor) => Some(self.up),
            (Touch::SkinOnly, Side::Ceiling) => Some(-self.up),
            (Touch::SkinOnly, Side::Wall) => None,
            _ => Some(contact.normal),
        }
    }

    /// How much the steepest floor rises per unit of horizontal travel.
    pub fn steepest_gradient(&self) -> f64 {
        (1.0 - self.floor_cos * self.floor_cos).max(0.0).sqrt() / self.floor_cos
    }

    /// The normal of an upright wall that faces as `normal` does, unless that is straight up or down.
    pub fn upright(&self, normal: V) -> Option<V> {
        normal.without(self.up).direction(V::NOISE)
    }

    /// Whether `motion` points upward by more than the rounding of a horizontal `f32` vector.
    pub fn is_rising(&self, motion: V) -> bool {
        goes_along(motion, self.up)
    }

    /// Whether `motion` is too short to be worth a sweep.
    pub fn is_negligible(&self, motion: V) -> bool {
        motion.length_squared() <= LEAST_MOTION * LEAST_MOTION * self.skin * self.skin
    }

    /// Constrains the normals of `contact`. Returns `false` if it is declared clear or is not a number.
    #[inline(always)]
    pub fn vet<T>(&self, contact: &mut Contact<V, T>) -> bool {
        if let Some(constrain) = self.constrain_normal {
            let constrained = |normal| constrain(normal)?.direction(0.0);
            let Some(normal) = constrained(contact.normal) else {
                return false;
            };
            // The way out is longer along the new normal than along the true one.
            let lean = normal.dot(contact.normal).max(LEAST_AGREEMENT);
            contact.gap = V::Scalar::from_f64(self.skin + (contact.distance() - self.skin) / lean);
            (contact.normal, contact.face) = (normal, constrained(contact.face).unwrap_or(normal));
        }
        is_number(contact)
    }
}

/// Whether `motion` goes along the unit vector `direction` by more than the rounding of an `f32` vector.
#[inline]
pub(crate) fn goes_along<V: SlideVector>(motion: V, direction: V) -> bool {
    let along = motion.dot(direction);
    along > 0.0
        && along * along > HORIZONTAL_ROUNDING * HORIZONTAL_ROUNDING * motion.length_squared()
}

#[inline(always)]
fn is_number<V: SlideVector, T>(contact: &Contact<V, T>) -> bool {
    (contact.normal.dot(contact.face) + contact.distance()).is_finite()
}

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

/// Hears of each surface that a move meets.
pub(crate) type Report<'a, V, T> = &'a mut dyn FnMut(&Collision<V, T>);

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
    pub report: Report<'a, V, S::Tag>,
}

impl<'a, V: SlideVector, S: Sweep<V>> Slider<'a, V, S> {
    pub fn new(
        sweep: &'a mut S,
        rules: Rules<'a, V>,
        position: V,
        report: Report<'a, V, S::Tag>,
    ) -> Self {
        Self {
            sweep,
            rules,
            position,
            stands_at: None,
            seeks_stairs: false,
            phase: Phase::Slide,
            last_motion: V::zero(),
            report,
        }
    }

    /// Runs `part`, whose casts belong to `phase`.
    #[inline]
    pub fn during<R>(&mut self, phase: Phase, part: impl FnOnce(&mut Self) -> R) -> R {
        let outer = std::mem::replace(&mut self.phase, phase);
        let result = part(self);
        self.phase = outer;
        result
    }

    /// Moves by `desired`, as far as `response` finds a way, and returns what is left of it.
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
    #[inline]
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

    #[inline]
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

    /// Visits the surfaces that the body would touch at `position`.
    #[inline]
    pub fn touching(&mut self, position: V, mut visit: impl FnMut(&Contact<V, S::Tag>)) {
        let rules = &self.rules;
        let reach = V::Scalar::from_f64(depth::TOUCH * rules.skin);
        self.sweep.contacts(position, reach, &mut |contact| {
            if rules.constrain_normal.is_some() {
                let mut contact = *contact;
                if rules.vet(&mut contact) {
                    visit(&contact);
                }
            } else if is_number(contact) {
                visit(contact);
            }
        });
    }

    #[inline]
    pub fn collision(&mut self, contact: Contact<V, S::Tag>, side: Side, remaining: V) {
        (self.report)(&Collision {
            contact,
            side,
            position: self.position,
            travel: self.last_motion,
            remaining,
        });
    }
}
