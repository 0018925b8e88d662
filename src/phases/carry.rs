//! The first half of a move: the world's time passes, and the character only goes with its frame.
//!
//! Each collider is swept by its motion relative to that. What is struck becomes a plane that the
//! displacement must keep to. A plane is true only near its contact, so a span in which something
//! fast is met is cut in two, until each part is short beside the character.

use super::geometry::DVec;
use super::rapier::prelude::*;
use super::world::{
    BodyClass, Obstacle, PieceHit, Prediction, WorldContact, WorldSlider, WorldSweep,
};
use crate::slide::{
    CAPACITY, Cast, CollisionPlane, LEAST_LEAN, LONGEST_WAY_OUT, Maths, Phase, Side, depth, planes,
};

/// A span is cut in two at most this many times.
const MOST_HALVINGS: u32 = 7;
/// A plane stands in for a surface over this fraction of the character's least half-width.
const TRUE_FOR: f64 = 0.5;
/// Enough to meet a full set of planes, and to find as many colliders to leave to depenetration.
const MOST_SWEEPS: usize = 2 * CAPACITY;

/// Which of two surfaces that leave no room between them goes into the character: the later one here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Firmness {
    /// At rest in the world.
    Static,
    /// At rest in the character's frame.
    Carried,
    /// Another character, or a dynamic body.
    Loose,
    Striking,
}

/// A surface that the displacement must keep to.
#[derive(Clone, Copy)]
struct Barrier {
    plane: CollisionPlane<DVec>,
    /// A slope that is too steep also acts as an upright wall, where there is room for that.
    upright: Option<CollisionPlane<DVec>>,
    firmness: Firmness,
    is_ridden: bool,
    contact: WorldContact,
    /// How far it closes on the character in the whole move.
    closing: f64,
}

/// A moving collider that left the character no room.
#[derive(Clone, Copy)]
pub(crate) struct Pusher {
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
    carry: DVec,
    horizontal_motion: f64,
    /// The colliders that are left to depenetration.
    passing: Few<ColliderHandle>,
    /// The colliders that the mover has been told of. `None` if it is told of none.
    reported: Option<Few<ColliderHandle>>,
    pusher: Option<Pusher>,
}

/// Takes the character through the world's motion, with `carry` as its own. With `reports`, what it
/// meets on the way is reported.
pub(crate) fn sweep(slider: &mut WorldSlider, carry: DVec, reports: bool) -> Option<Pusher> {
    let horizontal_motion =
        (TRUE_FOR * slider.sweep.shape().least_half_width()).max(slider.rules.skin);
    let none = || Few::filled_with(ColliderHandle::invalid());
    let mut carried = Carry {
        slider,
        carry,
        horizontal_motion,
        passing: none(),
        reported: reports.then(none),
        pusher: None,
    };
    carried.span([0.0, 1.0], MOST_HALVINGS);
    let pusher = carried.pusher;
    look_at(slider.sweep, [0.0, 1.0]);
    pusher
}

fn look_at(sweep: &mut WorldSweep, span: [f64; 2]) {
    if sweep.moving().span != span {
        sweep.set_moving(Prediction { span, ..*sweep.moving() });
    }
}

impl Carry<'_, '_, '_> {
    fn span(&mut self, [from, to]: [f64; 2], halvings: u32) {
        let (start, wanted) = (self.slider.position, self.carry * (to - from));
        let must_do = halvings == 0;
        if must_do || wanted.length() <= 2.0 * self.slider.sweep.max_segment() {
            look_at(self.slider.sweep, [from, to]);
            if must_do || self.slider.sweep.greatest_swing(start, wanted) <= self.horizontal_motion
            {
                match self.cast(wanted) {
                    None => return self.slider.position += wanted,
                    Some(first)
                        if must_do || first.0.cast.motion.length() <= self.horizontal_motion =>
                    {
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

    fn cast(&mut self, motion: DVec) -> Option<(PieceHit, Obstacle)> {
        let cast = Cast::new(self.slider.position, motion, self.slider.rules.skin, Phase::Carry);
        self.slider.sweep.cast_in_time(&cast, self.passing.as_slice())
    }

    /// Makes the displacement nearest to `wanted` that nothing strikes.
    fn resolve(&mut self, first: (PieceHit, Obstacle), mut wanted: DVec, span: [f64; 2]) {
        let mut barriers = Few::filled_with(None);
        let (mut motion, mut next) = (wanted, Some(first));
        for _ in 0..MOST_SWEEPS {
            let Some((strike, obstacle)) = &next else { break };
            if (1.0 - strike.fraction) * strike.cast.motion.length()
                <= depth::SLACK * depth::SLACK * self.slider.rules.skin
            {
                next = None;
                break;
            }
            match self.barrier(strike, obstacle, [wanted, motion], span) {
                Some(barrier) => barriers.push(Some(barrier)),
                None => self.passing.push(obstacle.handle),
            }
            motion = self.solve(&mut barriers, &mut wanted, span);
            next = self.cast(motion);
        }
        self.slider.position += motion * next.map_or(1.0, |(strike, _)| strike.fraction);
        // What has come into the character by itself still keeps the next span from going deeper.
        for index in (0..self.passing.len).rev() {
            let handle = self.passing.items[index];
            if self
                .slider
                .sweep
                .obstacles()
                .any(|near| near.handle == handle && !near.pushes_by_motion())
            {
                self.passing.remove(index);
            }
        }
        barriers.as_slice().iter().flatten().for_each(|barrier| self.report(&barrier.contact));
    }

    /// What `strike`, which was met along `motion`, asks of the displacement. `None` if it is not ours to mend here.
    fn barrier(
        &self,
        strike: &PieceHit,
        obstacle: &Obstacle,
        [wanted, motion]: [DVec; 2],
        [from, to]: [f64; 2],
    ) -> Option<Barrier> {
        let (rules, mut contact) = (&self.slider.rules, strike.contact);
        let shift = motion - strike.cast.motion;
        let is_at_rest = obstacle.travel.is_none()
            && matches!(obstacle.class, BodyClass::Static | BodyClass::Kinematic);
        if contact.gap < 0.0 && obstacle.pushes_by_motion() && !is_at_rest
            || !rules.vet(&mut contact)
        {
            return None;
        }
        let stop = shift + strike.cast.motion * strike.fraction;
        let mut offset =
            strike.contact.normal.dot(stop) / strike.contact.normal.dot(contact.normal);
        if !obstacle.pushes_by_motion() {
            offset = offset.min(contact.normal.dot(wanted).max(0.0));
            if offset <= contact.normal.dot(motion) {
                return None;
            }
        }
        let closing = (shift - wanted).dot(contact.normal);
        let firmness = match obstacle.class {
            _ if is_at_rest => Firmness::Static,
            BodyClass::Character | BodyClass::Dynamic => Firmness::Loose,
            _ if obstacle.is_ridden || closing <= self.slider.sweep.moving().noise() => {
                Firmness::Carried
            }
            _ => Firmness::Striking,
        };
        let is_steep = rules.has_floors()
            && rules.side(&contact) == Side::Wall
            && contact.normal.dot(rules.up) > LEAST_LEAN;
        let upright =
            rules.upright(contact.normal).filter(|_| is_steep && firmness != Firmness::Loose);
        Some(Barrier {
            plane: CollisionPlane { normal: contact.normal, offset },
            upright: upright.map(|normal| CollisionPlane { normal, offset: normal.dot(stop) }),
            firmness,
            is_ridden: obstacle.is_ridden,
            contact,
            closing: (shift - motion).dot(contact.normal) / (to - from),
        })
    }

    /// The displacement nearest to `wanted` that the barriers allow. The least firm give way until there is one.
    fn solve(
        &mut self,
        barriers: &mut Few<Option<Barrier>>,
        wanted: &mut DVec,
        [from, _]: [f64; 2],
    ) -> DVec {
        loop {
            let all = || barriers.as_slice().iter().flatten();
            if let Some(motion) =
                nearest(all(), *wanted, true).or_else(|| nearest(all(), *wanted, false))
            {
                return motion;
            }
            let weakest = all().enumerate().max_by_key(|(_, barrier)| barrier.firmness);
            let yields = weakest
                .filter(|(_, barrier)| barrier.firmness != Firmness::Static)
                .map(|(index, _)| index);
            let Some(Barrier { contact, closing, firmness, is_ridden, .. }) =
                yields.and_then(|index| barriers.remove(index))
            else {
                return DVec::ZERO;
            };
            self.passing.push(contact.tag.collider);
            let is_held_by_level =
                barriers.as_slice().iter().flatten().all(|left| left.firmness == Firmness::Static);
            if firmness == Firmness::Loose && is_ridden && is_held_by_level {
                // The level has scraped it off its floor. Going on with that would lead into it.
                self.carry = DVec::ZERO;
                *wanted = DVec::ZERO;
            } else if firmness != Firmness::Loose {
                let shape = self.slider.sweep.shape();
                let width = shape.extent(contact.normal) + shape.extent(-contact.normal);
                self.pusher =
                    Some(Pusher { contact, went_through: closing * (1.0 - from) > width });
            }
        }
    }

    fn report(&mut self, contact: &WorldContact) {
        if let Some(reported) = &mut self.reported
            && !reported.as_slice().contains(&contact.tag.collider)
        {
            reported.push(contact.tag.collider);
            self.slider.collision(*contact, self.slider.rules.side(contact), DVec::ZERO);
        }
    }
}

/// `None` if the barriers leave no way, or only one that would shoot the character out from between them.
fn nearest<'a>(
    barriers: impl Iterator<Item = &'a Barrier>,
    wanted: DVec,
    with_uprights: bool,
) -> Option<DVec> {
    let mut planes = [CollisionPlane { normal: DVec::ZERO, offset: 0.0 }; 2 * CAPACITY];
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
        if barrier.firmness == Firmness::Static {
            halt = wanted.length();
        }
    }
    let motion = planes::nearest(wanted, &planes[..count], deepest + halt)?;
    (motion.distance(wanted) <= LONGEST_WAY_OUT * deepest + halt).then_some(motion)
}
