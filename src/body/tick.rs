//! One move, from top to bottom. It is worked out without changing anything.

use super::character::{CharacterBody, WorldCollision};
use super::dim::{to_f64, to_real};
use super::geometry::DVec;
use super::own_motion::{Feet, Met, OwnMotion};
use super::phases::{
    Carrier, Depenetration, Outset, Place, Setup, ease_apart, escape, free_and_probe, leave_crowd,
    start_move,
};
use super::rapier::prelude::*;
use super::state::{BodyState, Momentum, Spot, Surface};
use super::velocity::Moved;
use super::world::{BodyClass, Clock, EventFlags, Traced, WorldContact, WorldSlider};
use crate::Error;
use crate::slide::{GroundContacts, GroundState, Maths, Rules, Side};

/// In a soft crowd an overlap shrinks to about a third in this many seconds.
const SOFTNESS: f64 = 0.04;
/// Two characters that are stuck in each other each make half of the way out.
const HALF_EACH: f64 = 0.5;

/// What one move is given.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tick {
    pub velocity: DVec,
    pub gravity: Vector,
    pub clock: Clock,
}

/// What a move writes down.
#[derive(Clone, Debug, Default)]
pub(crate) struct Log {
    /// What it met, in order.
    pub collisions: Vec<WorldCollision>,
    /// `None` unless tracing is on.
    pub trace: Option<Vec<Traced>>,
    /// The highest dominance of the dynamic bodies that it came near, if there were any.
    pub dominance: Option<i8>,
    /// The groups of those that are one-way, other than its floor.
    pub loose_one_ways: Option<Group>,
    /// What the presence body needs for the sensors that it came near.
    pub event_flags: EventFlags,
    /// Whether it was among many others, and went to a place beside them.
    pub has_left_pile: bool,
    /// Where its own motion began on a dynamic floor, and that floor's normal.
    pub dynamic_floor: Option<(DVec, DVec)>,
}

impl Log {
    /// Has it keep a trace if `other` does.
    #[inline]
    pub fn trace_like(&mut self, other: &Self) {
        if self.trace.is_some() != other.trace.is_some() {
            self.trace = other.trace.as_ref().map(|_| Vec::new());
        }
    }

    /// Makes it a copy of `other`, in the memory that it has.
    pub fn copy_from(&mut self, other: &Self) {
        let (mut collisions, mut trace) = (std::mem::take(&mut self.collisions), self.trace.take());
        collisions.clone_from(&other.collisions);
        trace.clone_from(&other.trace);
        *self = Self { collisions, trace, ..*other };
    }

    /// Moves all its places by `offset`.
    pub fn shift(&mut self, offset: DVec) {
        for collision in &mut self.collisions {
            collision.position += offset;
            collision.contact.point = collision.contact.point.map(|point| point + offset);
        }
        self.trace.iter_mut().flatten().for_each(|traced| traced.shift(offset));
    }
}

impl CharacterBody {
    /// Works out the move from `before`. Fills in `after` and `log`, and returns the new velocity.
    #[inline]
    pub(crate) fn advance(
        &self,
        queries: &QueryPipeline,
        before: &BodyState,
        after: &mut BodyState,
        tick: &Tick,
        log: &mut Log,
    ) -> Result<DVec, Error> {
        let presence = self.presence(queries.bodies)?;
        let clock = if before.is_ahead_of(presence) {
            Clock { elapsed: 0.0, ..tick.clock }
        } else {
            tick.clock
        };
        let inherited = self.still_inherited(before, tick.velocity);
        let velocity = tick.velocity + self.kept_apart(inherited);

        let Log {
            collisions,
            trace,
            dominance,
            loose_one_ways,
            event_flags,
            has_left_pile,
            dynamic_floor,
        } = log;
        collisions.clear();
        trace.iter_mut().for_each(Vec::clear);
        let met = Met::default();
        let mut report = |collision: &WorldCollision| {
            collisions.push(*collision);
            match collision.side {
                Side::Wall => met.wall.set(Some(Spot::of(&collision.contact))),
                Side::Ceiling => met.ceiling.set(Some(Spot::of(&collision.contact))),
                Side::Floor => {}
            }
        };
        let accepts = |contact: &WorldContact| self.accepts(contact);
        let belt = self.belt_under(queries, before);
        let carrier = self.carrier(queries, before, inherited, belt);
        let began_at_rest = matches!(carrier, Carrier::Still);
        let mut setup = Setup {
            carrier,
            desired: velocity * clock.dt,
            reach: [self.config.walk.step_height, self.config.walk.snap_depth()],
            trace: trace.as_mut(),
            ..self.setup(
                queries,
                self.own_colliders(presence, queries.colliders, before),
                before,
                clock,
                &accepts,
            )
        };

        let place = if before.has_moved { None } else { Place::beside_pile(&mut setup) };
        *has_left_pile = place.is_some();

        let mut dropped = None;
        // 1. Carry: `start_move` takes the character with its platform, and ahead of what strikes it.
        let velocity = start_move(setup, &mut report, |slider, outset| {
            // 2. Recover from overlaps.
            place.inspect(|place| place.go(slider));
            let desired = if self.settings.soft_crowd {
                yield_to_crowd(slider, outset.desired)
            } else {
                outset.desired
            };
            let mut ground = GroundContacts::none();
            let is_buried = self.recover(slider, outset, &mut ground, before, after);

            let desired = after
                .pusher
                .map_or(desired, |pusher| clear_of(&slider.rules, to_f64(pusher.normal), desired));

            let support = ground.floor.as_ref().or(ground.edge.as_ref());
            *dynamic_floor = support
                .filter(|ground| ground.tag.class == BodyClass::Dynamic)
                .map(|ground| (slider.position, ground.normal));

            // 3. Make the character's own motion, in the frame that it is in.
            let mut own = OwnMotion {
                desired,
                velocity: velocity - outset.frame_velocity,
                frame: self.frame_velocity(outset, belt),
                met: &met,
            };
            after.stepped = 0.0;
            after.slip = Vector::ZERO;
            after.momentum = Momentum::default();
            after.walked_off = None;
            let mut floor = None;
            if is_buried {
                floor = ground.floor;
                own.velocity = own.velocity.without(self.config.up);
            } else if self.config.walks && !outset.is_done {
                let ground_state = if outset.dropped.is_some() {
                    GroundState::Air
                } else {
                    before.ground_state(&ground)
                };
                self.walk(
                    slider,
                    (&mut ground, ground_state),
                    (before, after),
                    &mut own,
                    &mut floor,
                );
            } else if !outset.is_done {
                self.float(slider, &mut own);
            }

            // 4. Note where it ended, and against what.
            if after.pusher.is_some() || after.stuck_in.is_some() {
                forget_if_freed(slider, outset, after);
            }
            after.stand_on(floor.as_ref(), &slider.rules);
            after.wall = met.wall.get().map(Spot::surface);
            after.ceiling = met.ceiling.get().map(Spot::surface);
            after.position = self.space.project_point(slider.position);
            after.last_motion = to_real(slider.last_motion);
            after.carry = to_real(outset.carry);
            after.landing_speed = None;
            dropped = outset.dropped.filter(|_| floor.is_none());
            *dominance = slider.sweep.dominance_about();
            *loose_one_ways = Some(slider.sweep.loose_one_ways());
            *event_flags = slider.sweep.event_flags();

            // 5. Board or leave a platform.
            if began_at_rest && after.stays_at_rest() {
                return own.velocity;
            }
            let held_by = floor.as_ref().map(Spot::of).or_else(|| met.wall.get());
            let moved = Moved { outset, held_by, belt, inherited, asked: velocity };
            self.board(slider.sweep, before, after, &moved, own.velocity + outset.frame_velocity)
        })?;
        crate::error::finite("position", to_real(after.position).is_finite())?;
        after.note_drop(dropped, velocity.dot(self.config.up) as Real);
        if self.config.walk.keeps_momentum {
            after.momentum.velocity = to_real(velocity);
        }
        after.note_time(before, tick.gravity, &tick.clock);
        Ok(velocity)
    }

    /// Takes the character out of what it overlaps, probes the ground there, and notes what crushes it. Returns
    /// whether it is buried.
    #[inline(always)]
    fn recover(
        &self,
        slider: &mut WorldSlider,
        outset: &Outset,
        ground: &mut Feet,
        before: &BodyState,
        after: &mut BodyState,
    ) -> bool {
        let run_through = outset.pusher.as_ref().filter(|pusher| pusher.went_through);
        after.pusher = run_through.map(|pusher| Surface::of(&pusher.contact));
        after.stuck_in = None;
        let depenetration = free_and_probe(slider, ground);
        match &depenetration {
            Depenetration::Free => {}
            Depenetration::Pressed => {
                after.pusher = self.get_unstuck(slider, ground, before).or(after.pusher)
            }
            Depenetration::Wedged(horizontal) | Depenetration::Buried(horizontal) => {
                after.stuck_in = Some(horizontal.tag.collider)
            }
        }
        matches!(depenetration, Depenetration::Buried(_))
    }

    /// Tries the ways out that depenetration does not know. Returns what crushes the character if none helps.
    #[cold]
    fn get_unstuck(
        &self,
        slider: &mut WorldSlider,
        ground: &mut Feet,
        before: &BodyState,
    ) -> Option<Surface> {
        let mut pusher = None;
        slider.touching(slider.position, |contact| {
            // Other characters and dynamic bodies are the ones that give way.
            if contact.moving
                && contact.gap < 0.0
                && matches!(contact.tag.class, BodyClass::Kinematic | BodyClass::Static)
            {
                pusher.get_or_insert(*contact);
            }
        });
        match &pusher {
            Some(pusher) if !escape(slider, pusher) => return Some(Surface::of(pusher)),
            Some(_) => {}
            None if !before.has_moved && leave_crowd(slider) => {}
            None if self.settings.soft_crowd => {}
            None => _ = ease_apart(slider, HALF_EACH),
        }
        ground.probe(slider);
        None
    }

    /// The velocity of the frame that the character's own motion is made in.
    #[inline]
    fn frame_velocity(&self, outset: &Outset, belt: DVec) -> DVec {
        let ridden =
            outset.ridden().map(|ride| self.space.project(to_f64(ride.anchor.velocity)) + belt);
        ridden.unwrap_or(outset.frame_velocity)
    }
}

/// Lets the characters that this one overlaps press it aside. Returns what they allow of `desired`.
fn yield_to_crowd(slider: &mut WorldSlider, desired: DVec) -> DVec {
    let fraction = HALF_EACH * (1.0 - libm::exp(-slider.sweep.clock().dt / SOFTNESS));
    ease_apart(slider, fraction).map_or(desired, |firm| firm.clip(desired))
}

/// What is left of `desired` beside a pusher, which is too deep to stop a cast. The horizontal motion is not turned upward.
#[cold]
fn clear_of(rules: &Rules<DVec>, pusher: DVec, desired: DVec) -> DVec {
    let clip = |desired: DVec, normal: DVec| desired - normal * desired.dot(normal).min(0.0);
    clip(rules.upright(pusher).map_or(desired, |wall| clip(desired, wall)), pusher)
}

/// A character that has walked out of an overlap is no longer crushed.
#[cold]
fn forget_if_freed(slider: &mut WorldSlider, outset: &Outset, after: &mut BodyState) {
    let mut is_caught = outset.pusher.is_some_and(|pusher| pusher.went_through);
    slider.touching(slider.position, |contact| is_caught |= contact.pushes && contact.gap < 0.0);
    if !is_caught {
        after.pusher = None;
        after.stuck_in = None;
    }
}
