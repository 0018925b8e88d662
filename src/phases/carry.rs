//! The world's time passes, and the character only goes with its frame.
//!
//! Each collider is swept by its motion relative to that. What is hit becomes a plane that the
//! displacement must keep to. A plane is true only near its contact, so a span in which something
//! fast is met is cut in two, until each part is short beside the character.

use super::frame::Frame;
use super::prelude::*;
use super::world::{Obstacle, PieceHit, Scope, Span, WorldContact, WorldSlider};
use crate::slide::{
    Cast, CollisionPlane, LEAST_LEAN, MAX_PLANES, Phase, Planes, Side, depth, push_latest,
    solve_planes,
};
use arrayvec::ArrayVec;

/// A span is cut in two at most this many times.
const MOST_HALVINGS: u32 = 7;
/// A plane stands in for a surface over this fraction of the character's least half-width.
const TRUE_FOR: f64 = 0.5;
/// Enough to meet a full set of planes, and to find as many colliders to leave to depenetration.
const MOST_SWEEPS: usize = 2 * MAX_PLANES;

/// The outcome of [`carry`]. The world is then as the coming physics step leaves it.
pub(crate) struct Carried {
    /// The mover's own motion that is left to make, in its frame.
    pub desired: DVec,
    /// A moving collider that went right through it, so that no overlap is left to tell of that.
    pub run_over_by: Option<WorldContact>,
}

/// Takes the mover with its `frame`, and ahead of what comes at it.
#[inline(always)]
pub(crate) fn carry(slider: &mut WorldSlider, frame: &Frame) -> Carried {
    if frame.has_motion {
        pass_time(slider, frame)
    } else {
        Carried { desired: frame.desired, run_over_by: None }
    }
}

#[inline(never)]
fn pass_time(slider: &mut WorldSlider, frame: &Frame) -> Carried {
    let (origin, target) = (slider.position, slider.position + frame.desired);
    if frame.is_free_flight {
        slider.go(frame.desired, None);
        return Carried { desired: DVec::ZERO, run_over_by: None };
    }
    let mut carry = Carry {
        displacement: frame.displacement,
        longest_part: (TRUE_FOR * slider.sweep.shape().least_half_width()).max(slider.rules.skin),
        passing: ArrayVec::new(),
        // In the air a frame is only a point of view: what stops it is met again in the motion that is left.
        reports: !frame.is_airborne,
        pusher: None,
        slider,
    };
    carry.pass([0.0, 1.0], MOST_HALVINGS);
    let pusher = carry.pusher;
    pusher.inspect(|pusher| slider.sweep.note_pusher(Some(&pusher.contact)));
    let is_moved_in_air = frame.is_airborne && slider.position != origin;
    Carried {
        desired: if is_moved_in_air { way_to(slider, target) } else { frame.desired },
        run_over_by: pusher.filter(|pusher| pusher.went_through).map(|pusher| pusher.contact),
    }
}

/// The way to `target`. What only the rounding of the frame's motion adds to a fall must not press on a wall.
fn way_to(slider: &WorldSlider, target: DVec) -> DVec {
    let way = target - slider.position;
    let aside = way.without(slider.rules.up);
    if aside.length() <= slider.sweep.prediction().noise() { way - aside } else { way }
}

/// Where surfaces leave no room between them, the first of these gives way, and goes into the character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Priority {
    /// A slope that is too steep also acts as an upright wall, where there is room for that.
    Upright,
    /// It comes at the character.
    Pushing,
    /// Another character, or a dynamic body.
    Loose,
    /// At rest in the character's frame.
    Carried,
    /// At rest in the world.
    Static,
}

/// A surface that the displacement must keep to.
#[derive(Clone, Copy)]
struct Barrier {
    plane: CollisionPlane<DVec>,
    upright: Option<CollisionPlane<DVec>>,
    priority: Priority,
    is_ridden: bool,
    contact: WorldContact,
    /// How far it closes on the character in the whole move.
    closing: f64,
}

type Barriers = ArrayVec<Barrier, MAX_PLANES>;

/// A moving collider that left the character no room.
#[derive(Clone, Copy)]
struct Pusher {
    contact: WorldContact,
    went_through: bool,
}

struct Carry<'c, 'm, 's> {
    slider: &'c mut WorldSlider<'m, 's>,
    displacement: DVec,
    /// The furthest that a surface may close on the character in one part of the move.
    longest_part: f64,
    /// The colliders that are left to depenetration.
    passing: ArrayVec<ColliderHandle, MAX_PLANES>,
    /// Whether what is met counts as a collision.
    reports: bool,
    pusher: Option<Pusher>,
}

impl Carry<'_, '_, '_> {
    /// Lets the part of the move between two fractions pass.
    fn pass(&mut self, [from, to]: [f64; 2], halvings: u32) {
        let (start, wanted) = (self.slider.position, self.displacement * (to - from));
        let (must_do, scope) =
            (halvings == 0, Scope { span: Span::During([from, to]), ..Scope::USUAL });
        let is_short = must_do
            || wanted.length() <= 2.0 * self.slider.sweep.max_segment()
                && self.slider.sweep.greatest_swing(&scope, start, wanted) <= self.longest_part;
        if is_short {
            let Some(first) = self.cast(wanted, [from, to]) else {
                return self.slider.position += wanted;
            };
            if must_do || first.0.cast.motion.length() <= self.longest_part {
                return self.resolve(first, wanted, [from, to]);
            }
        }
        let middle = (from + to) / 2.0;
        self.pass([from, middle], halvings - 1);
        self.pass([middle, to], halvings - 1);
    }

    fn cast(&mut self, motion: DVec, span: [f64; 2]) -> Option<(PieceHit, Obstacle)> {
        let cast = Cast::new(self.slider.position, motion, self.slider.rules.skin, Phase::Carry);
        let is_passed = |obstacle: &Obstacle| self.passing.contains(&obstacle.handle);
        let scope = Scope { span: Span::During(span), ..Scope::ignoring(&is_passed) };
        self.slider.sweep.cast_in_time(&scope, &cast)
    }

    /// Makes the displacement nearest to `wanted` that nothing hits.
    fn resolve(&mut self, first: (PieceHit, Obstacle), mut wanted: DVec, span: [f64; 2]) {
        let negligible = depth::SLACK * depth::SLACK * self.slider.rules.skin;
        let (mut barriers, mut motion, mut next) = (Barriers::new(), wanted, Some(first));
        for _ in 0..MOST_SWEEPS {
            next.take_if(|(hit, _)| (1.0 - hit.fraction) * hit.cast.motion.length() <= negligible);
            let Some((hit, obstacle)) = &next else { break };
            match self.barrier(hit, obstacle, [wanted, motion], span) {
                Some(barrier) => push_latest(&mut barriers, barrier),
                None => push_latest(&mut self.passing, obstacle.handle),
            }
            motion = self.solve(&mut barriers, &mut wanted, span);
            next = self.cast(motion, span);
        }
        self.slider.position += motion * next.map_or(1.0, |(hit, _)| hit.fraction);
        // What has come into the character by itself still keeps the next span from going deeper.
        let sweep = &self.slider.sweep;
        self.passing.retain(|&mut handle| {
            !sweep.obstacles().any(|near| near.handle == handle && !near.pushes_by_motion())
        });
        for Barrier { contact, .. } in barriers.iter().filter(|_| self.reports) {
            let met = &self.slider.collisions;
            if met.iter().all(|earlier| earlier.contact.tag.collider != contact.tag.collider) {
                self.slider.collide(*contact, self.slider.rules.side(contact), DVec::ZERO);
            }
        }
    }

    /// What `hit`, which was met along `motion`, asks of the displacement. `None` if it is left to depenetration.
    fn barrier(
        &self,
        hit: &PieceHit,
        obstacle: &Obstacle,
        [wanted, motion]: [DVec; 2],
        [from, to]: [f64; 2],
    ) -> Option<Barrier> {
        let (rules, mut contact) = (&self.slider.rules, hit.contact);
        let shift = motion - hit.cast.motion;
        let is_at_rest = obstacle.travel.is_none() && obstacle.class.is_firm();
        if contact.gap < 0.0 && obstacle.pushes_by_motion() && !is_at_rest
            || !rules.vet(&mut contact)
        {
            return None;
        }
        let (normal, stop) = (contact.normal, shift + hit.cast.motion * hit.fraction);
        let mut plane = CollisionPlane::new(
            normal,
            hit.contact.normal.dot(stop) / hit.contact.normal.dot(normal),
        );
        if !obstacle.pushes_by_motion() {
            // It blocks, but pushes no further than the character's own frame goes.
            plane = plane.with_push_limit(normal.dot(wanted).max(0.0));
            if plane.offset <= normal.dot(motion) {
                return None;
            }
        }
        let closes = (shift - wanted).dot(normal) > self.slider.sweep.prediction().noise();
        let priority = match obstacle.class.is_firm() {
            _ if is_at_rest => Priority::Static,
            false => Priority::Loose,
            true if closes && !obstacle.is_ridden => Priority::Pushing,
            true => Priority::Carried,
        };
        let is_steep = rules.has_floors()
            && rules.side(&contact) == Side::Wall
            && normal.dot(rules.up) > LEAST_LEAN;
        let upright = rules.upright(normal).filter(|_| is_steep && priority != Priority::Loose);
        Some(Barrier {
            plane: plane.with_priority(priority as u8),
            upright: upright.map(|normal| {
                CollisionPlane::new(normal, normal.dot(stop)).with_priority(Priority::Upright as u8)
            }),
            priority,
            is_ridden: obstacle.is_ridden,
            contact,
            closing: (shift - motion).dot(normal) / (to - from),
        })
    }

    /// The displacement nearest to `wanted` that the barriers allow. One that has to give way is passed from then on.
    fn solve(&mut self, barriers: &mut Barriers, wanted: &mut DVec, [from, _]: [f64; 2]) -> DVec {
        loop {
            let planes: Planes<DVec> = barriers
                .iter()
                .flat_map(|barrier| [Some(barrier.plane), barrier.upright])
                .flatten()
                .collect();
            let is_static = |barrier: &Barrier| barrier.priority == Priority::Static;
            // Static geometry may always bring the character to a halt.
            let halt = if barriers.iter().any(is_static) { wanted.length() } else { 0.0 };
            let solution = solve_planes(*wanted, &planes, halt);
            let gave_way = |(_, barrier): &(usize, &Barrier)| {
                let overlap = barrier.plane.offset - barrier.plane.normal.dot(solution.motion);
                solution.loss > 0.0 && overlap > solution.loss / 2.0 && !is_static(barrier)
            };
            let weakest = barriers
                .iter()
                .enumerate()
                .rev()
                .filter(gave_way)
                .min_by_key(|(_, barrier)| barrier.priority);
            let Some((index, _)) = weakest else { return solution.motion };

            let Barrier { contact, closing, priority, is_ridden, .. } = barriers.remove(index);
            push_latest(&mut self.passing, contact.tag.collider);
            if priority != Priority::Loose {
                let shape = self.slider.sweep.shape();
                let width = shape.extent(contact.normal) + shape.extent(-contact.normal);
                self.pusher =
                    Some(Pusher { contact, went_through: closing * (1.0 - from) > width });
            } else if is_ridden && barriers.iter().all(is_static) {
                // Static geometry has scraped it off its floor. Going on with that would lead into it.
                (self.displacement, *wanted) = (DVec::ZERO, DVec::ZERO);
            }
        }
    }
}
