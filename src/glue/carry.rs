//! The first half of a move: the world's time passes, and the character only goes with its frame.
//!
//! Each collider is swept by its motion relative to that. What is struck becomes a plane that the
//! displacement must keep to. A plane is true only near its contact, so a span in which something
//! fast is met is cut in two, until each part is short beside the character.

use super::caster::Strike;
use super::geometry::Wide;
use super::moving_bodies::MovingBodies;
use super::obstacle::{Kind, Obstacle, WorldContact};
use super::rapier::prelude::*;
use super::world_sweep::{WorldSlider, WorldSweep};
use crate::slide::recover::LONGEST_WAY_OUT;
use crate::slide::slider::Side;
use crate::slide::solver::{self, CAPACITY, Constraint};
use crate::slide::tolerance::{LEAST_LEAN, depth};
use crate::slide::vector::Maths;
use crate::{Cast, Phase};

/// A span is cut in two at most this many times.
const MOST_HALVINGS: u32 = 7;
/// A plane stands in for a surface over this share of the character's least half-width.
const TRUE_FOR: f64 = 0.5;
/// Enough to meet a full set of planes, and to find as many colliders to leave to recovery.
const MOST_SWEEPS: usize = 2 * CAPACITY;

/// Which of two surfaces that leave no room between them goes into the character: the later one here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Firmness {
    /// At rest in the world.
    Level,
    /// At rest in the character's frame.
    Frame,
    /// Another character, or a dynamic body.
    Loose,
    Striking,
}

/// A surface that the displacement must keep to.
#[derive(Clone, Copy)]
struct Barrier {
    plane: Constraint<Wide>,
    /// A slope that is too steep also acts as an upright wall, where there is room for that.
    upright: Option<Constraint<Wide>>,
    firmness: Firmness,
    is_ridden: bool,
    contact: WorldContact,
    /// How far it closes on the character in the whole move.
    closing: f64,
}

/// A moving collider that left the character no room.
#[derive(Clone, Copy)]
pub(crate) struct Presser {
    pub contact: WorldContact,
    /// Whether it went right through within this move, so that no overlap is left to tell of it.
    pub went_through: bool,
}

/// A few values, of which the oldest is dropped when there are too many.
struct Few<T> {
    items: [T; CAPACITY],
    len: usize,
}

impl<T: Copy> Few<T> {
    fn filled_with(filler: T) -> Self {
        Self { items: [filler; CAPACITY], len: 0 }
    }

    fn push(&mut self, item: T) {
        if self.len == CAPACITY {
            self.remove(0);
        }
        self.items[self.len] = item;
        self.len += 1;
    }

    fn remove(&mut self, index: usize) -> T {
        self.items[index..self.len].rotate_left(1);
        self.len -= 1;
        self.items[self.len]
    }

    fn as_slice(&self) -> &[T] {
        &self.items[..self.len]
    }
}

struct Carry<'c, 'm, 's> {
    slider: &'c mut WorldSlider<'m, 's>,
    carry: Wide,
    stride: f64,
    /// The colliders that are left to recovery.
    passing: Few<ColliderHandle>,
    /// The colliders that the mover has been told of. `None` if it is told of none.
    reported: Option<Few<ColliderHandle>>,
    presser: Option<Presser>,
}

/// Takes the character through the world's motion, with `carry` as its own. With `reports`, what it
/// meets on the way is reported.
pub(super) fn sweep(slider: &mut WorldSlider, carry: Wide, reports: bool) -> Option<Presser> {
    let stride = (TRUE_FOR * slider.sweep.shape().least_half_width()).max(slider.rules.skin);
    let none = || Few::filled_with(ColliderHandle::invalid());
    let mut carried = Carry {
        slider,
        carry,
        stride,
        passing: none(),
        reported: reports.then(none),
        presser: None,
    };
    carried.span([0.0, 1.0], MOST_HALVINGS);
    let presser = carried.presser;
    look_at(slider.sweep, [0.0, 1.0]);
    presser
}

fn look_at(sweep: &mut WorldSweep, span: [f64; 2]) {
    if sweep.moving().span != span {
        sweep.set_moving(MovingBodies { span, ..*sweep.moving() });
    }
}

impl Carry<'_, '_, '_> {
    fn span(&mut self, [from, to]: [f64; 2], halvings: u32) {
        let (start, wanted) = (self.slider.position, self.carry * (to - from));
        let must_do = halvings == 0;
        if must_do || wanted.length() <= 2.0 * self.slider.sweep.hop() {
            look_at(self.slider.sweep, [from, to]);
            if must_do || self.slider.sweep.greatest_swing(start, wanted) <= self.stride {
                match self.cast(wanted) {
                    None => return self.slider.position += wanted,
                    Some(first) if must_do || first.0.cast.motion.length() <= self.stride => {
                        return self.resolve(first, wanted, [from, to]);
                    }
                    Some(_) => {}
                }
            }
        }
        let middle = (from + to) / 2.0;
        self.span([from, middle], halvings - 1);
        self.span([middle, to], halvings - 1);
    }

    fn cast(&mut self, motion: Wide) -> Option<(Strike, Obstacle)> {
        let cast = Cast::new(self.slider.position, motion, self.slider.rules.skin, Phase::Carry);
        self.slider.sweep.cast_in_time(&cast, self.passing.as_slice())
    }

    /// Makes the displacement nearest to `wanted` that nothing strikes.
    fn resolve(&mut self, first: (Strike, Obstacle), mut wanted: Wide, span: [f64; 2]) {
        let mut barriers = Few::filled_with(None);
        let (mut way, mut next) = (wanted, Some(first));
        for _ in 0..MOST_SWEEPS {
            let Some((strike, obstacle)) = &next else { break };
            if (1.0 - strike.share) * strike.cast.motion.length()
                <= depth::SLACK * depth::SLACK * self.slider.rules.skin
            {
                next = None;
                break;
            }
            match self.barrier(strike, obstacle, [wanted, way], span) {
                Some(barrier) => barriers.push(Some(barrier)),
                None => self.passing.push(obstacle.handle),
            }
            way = self.solve(&mut barriers, &mut wanted, span);
            next = self.cast(way);
        }
        self.slider.position += way * next.map_or(1.0, |(strike, _)| strike.share);
        // What has come into the character by itself still keeps the next span from going deeper.
        for index in (0..self.passing.len).rev() {
            let handle = self.passing.items[index];
            if self.slider.sweep.obstacles().any(|near| near.handle == handle && !near.strikes()) {
                self.passing.remove(index);
            }
        }
        barriers.as_slice().iter().flatten().for_each(|barrier| self.report(&barrier.contact));
    }

    /// What `strike`, which was met along `way`, asks of the displacement. `None` if it is not ours to mend here.
    fn barrier(
        &self,
        strike: &Strike,
        obstacle: &Obstacle,
        [wanted, way]: [Wide; 2],
        [from, to]: [f64; 2],
    ) -> Option<Barrier> {
        let (rules, mut contact) = (&self.slider.rules, strike.contact);
        let shift = way - strike.cast.motion;
        let is_at_rest =
            obstacle.travel.is_none() && matches!(obstacle.kind, Kind::Level | Kind::Kinematic);
        if contact.gap < 0.0 && obstacle.strikes() && !is_at_rest || !rules.vet(&mut contact) {
            return None;
        }
        let stop = shift + strike.cast.motion * strike.share;
        let mut offset =
            strike.contact.normal.dot(stop) / strike.contact.normal.dot(contact.normal);
        if !obstacle.strikes() {
            offset = offset.min(contact.normal.dot(wanted).max(0.0));
            if offset <= contact.normal.dot(way) {
                return None;
            }
        }
        let closing = (shift - wanted).dot(contact.normal);
        let firmness = match obstacle.kind {
            _ if is_at_rest => Firmness::Level,
            Kind::Peer | Kind::Dynamic => Firmness::Loose,
            _ if obstacle.is_ridden || closing <= self.slider.sweep.moving().noise() => {
                Firmness::Frame
            }
            _ => Firmness::Striking,
        };
        let is_steep = rules.has_floors()
            && rules.side(&contact) == Side::Wall
            && contact.normal.dot(rules.up) > LEAST_LEAN;
        let upright =
            rules.upright(contact.normal).filter(|_| is_steep && firmness != Firmness::Loose);
        Some(Barrier {
            plane: Constraint { normal: contact.normal, offset },
            upright: upright.map(|normal| Constraint { normal, offset: normal.dot(stop) }),
            firmness,
            is_ridden: obstacle.is_ridden,
            contact,
            closing: (shift - way).dot(contact.normal) / (to - from),
        })
    }

    /// The displacement nearest to `wanted` that the barriers allow. The least firm give way until there is one.
    fn solve(
        &mut self,
        barriers: &mut Few<Option<Barrier>>,
        wanted: &mut Wide,
        [from, _]: [f64; 2],
    ) -> Wide {
        loop {
            let all = || barriers.as_slice().iter().flatten();
            if let Some(way) =
                nearest(all(), *wanted, true).or_else(|| nearest(all(), *wanted, false))
            {
                return way;
            }
            let weakest = all().enumerate().max_by_key(|(_, barrier)| barrier.firmness);
            let yields = weakest
                .filter(|(_, barrier)| barrier.firmness != Firmness::Level)
                .map(|(index, _)| index);
            let Some(Barrier { contact, closing, firmness, is_ridden, .. }) =
                yields.and_then(|index| barriers.remove(index))
            else {
                return Wide::ZERO;
            };
            self.passing.push(contact.tag.collider);
            let is_held_by_level =
                barriers.as_slice().iter().flatten().all(|left| left.firmness == Firmness::Level);
            if firmness == Firmness::Loose && is_ridden && is_held_by_level {
                // The level has scraped it off its floor. Going on with that would lead into it.
                self.carry = Wide::ZERO;
                *wanted = Wide::ZERO;
            } else if firmness != Firmness::Loose {
                let shape = self.slider.sweep.shape();
                let width = shape.extent(contact.normal) + shape.extent(-contact.normal);
                self.presser =
                    Some(Presser { contact, went_through: closing * (1.0 - from) > width });
            }
        }
    }

    fn report(&mut self, contact: &WorldContact) {
        if let Some(reported) = &mut self.reported
            && !reported.as_slice().contains(&contact.tag.collider)
        {
            reported.push(contact.tag.collider);
            self.slider.bump(*contact, self.slider.rules.side(contact), Wide::ZERO);
        }
    }
}

/// `None` if the barriers leave no way, or only one that would shoot the character out from between them.
fn nearest<'a>(
    barriers: impl Iterator<Item = &'a Barrier>,
    wanted: Wide,
    with_uprights: bool,
) -> Option<Wide> {
    let mut planes = [Constraint { normal: Wide::ZERO, offset: 0.0 }; 2 * CAPACITY];
    let (mut count, mut deepest, mut halt) = (0, 0.0_f64, 0.0);
    for barrier in barriers {
        for plane in
            [Some(barrier.plane), barrier.upright.filter(|_| with_uprights)].into_iter().flatten()
        {
            deepest = deepest.max(plane.offset - plane.normal.dot(wanted));
            planes[count] = plane;
            count += 1;
        }
        // The level may always bring the character to a halt.
        if barrier.firmness == Firmness::Level {
            halt = wanted.length();
        }
    }
    let way = solver::nearest(wanted, &planes[..count], deepest + halt)?;
    (way.distance(wanted) <= LONGEST_WAY_OUT * deepest + halt).then_some(way)
}
