//! One move, from top to bottom. It is worked out without changing anything.

use super::dim::{narrow, widen};
use super::geometry::Wide;
use super::glue::{
    Bearing, Clock, Hearing, Kind, Outset, Place, Plight, Setup, Traced, WorldContact, WorldSlider,
    ease_apart, escape, free_and_feel, leave_crowd, start_move,
};
use super::memory::{Memory, Momentum, Spot, Surface};
use super::own_motion::{Feet, Met, OwnMotion};
use super::platform::Moved;
use super::rapier::prelude::*;
use super::{Bump, CharacterBody};
use crate::Error;
use crate::slide::footing::{Footing, Stance};
use crate::slide::slider::{Rules, Side};
use crate::slide::vector::Maths;

/// In a soft crowd an overlap shrinks to about a third in this many seconds.
const SOFTNESS: f64 = 0.04;
/// Two characters that are stuck in each other each make half of the way out.
const HALF_EACH: f64 = 0.5;

/// What one move is given.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tick {
    pub velocity: Wide,
    pub gravity: Vector,
    pub clock: Clock,
}

/// What a move writes down.
#[derive(Clone, Debug, Default)]
pub(super) struct Log {
    /// What it met, in order.
    pub bumps: Vec<Bump>,
    /// `None` unless tracing is on.
    pub trace: Option<Vec<Traced>>,
    /// The highest dominance of the dynamic bodies that it came near, if there were any.
    pub dominance: Option<i8>,
    /// The groups of those that are one-way, other than its floor.
    pub loose_one_ways: Option<Group>,
    /// What the presence body needs for the sensors that it came near.
    pub hearing: Hearing,
    /// Whether it was among many others, and went to a place beside them.
    pub has_left_pile: bool,
    /// Where its own motion began on a dynamic floor, and that floor's normal.
    pub dynamic_floor: Option<(Wide, Wide)>,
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
        let (mut bumps, mut trace) = (std::mem::take(&mut self.bumps), self.trace.take());
        bumps.clone_from(&other.bumps);
        trace.clone_from(&other.trace);
        *self = Self { bumps, trace, ..*other };
    }

    /// Moves all its places by `offset`.
    pub fn shift(&mut self, offset: Wide) {
        for bump in &mut self.bumps {
            bump.position += offset;
            bump.contact.point = bump.contact.point.map(|point| point + offset);
        }
        self.trace.iter_mut().flatten().for_each(|traced| traced.shift(offset));
    }
}

impl CharacterBody {
    /// Works out the move from `before`. Fills in `after` and `log`, and returns the new velocity.
    #[inline]
    pub(super) fn advance(
        &self,
        queries: &QueryPipeline,
        before: &Memory,
        after: &mut Memory,
        tick: &Tick,
        log: &mut Log,
    ) -> Result<Wide, Error> {
        let presence = self.presence(queries.bodies)?;
        let clock = if before.is_ahead_of(presence) {
            Clock { elapsed: 0.0, ..tick.clock }
        } else {
            tick.clock
        };
        let inherited = self.still_inherited(before, tick.velocity);
        let velocity = tick.velocity + self.kept_apart(inherited);

        let Log { bumps, trace, dominance, loose_one_ways, hearing, has_left_pile, dynamic_floor } =
            log;
        bumps.clear();
        trace.iter_mut().for_each(Vec::clear);
        let met = Met::default();
        let mut report = |bump: &Bump| {
            bumps.push(*bump);
            match bump.side {
                Side::Wall => met.wall.set(Some(Spot::of(&bump.contact))),
                Side::Ceiling => met.ceiling.set(Some(Spot::of(&bump.contact))),
                Side::Floor => {}
            }
        };
        let accepts = |contact: &WorldContact| self.accepts(contact);
        let belt = self.belt_under(queries, before);
        let bearing = self.bearing(queries, before, inherited, belt);
        let began_at_rest = matches!(bearing, Bearing::Still);
        let mut setup = Setup {
            bearing,
            wish: velocity * clock.dt,
            reach: [self.limits.gait.step_height, self.limits.gait.snap_depth()],
            trace: trace.as_mut(),
            ..self.setup(
                queries,
                self.members(presence, queries.colliders, before),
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
            let wish = if self.settings.soft_crowd {
                yield_to_crowd(slider, outset.wish)
            } else {
                outset.wish
            };
            let mut footing = Footing::none();
            let is_buried = self.recover(slider, outset, &mut footing, before, after);

            let wish = after
                .crusher
                .map_or(wish, |crusher| clear_of(&slider.rules, widen(crusher.normal), wish));

            let ground = footing.floor.as_ref().or(footing.edge.as_ref());
            *dynamic_floor = ground
                .filter(|ground| ground.tag.kind == Kind::Dynamic)
                .map(|ground| (slider.position, ground.normal));

            // 3. Make the character's own motion, in the frame that it is in.
            let mut own = OwnMotion {
                wish,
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
                floor = footing.floor;
                own.velocity = own.velocity.without(self.limits.up);
            } else if self.limits.walks && !outset.is_done {
                let stance =
                    if outset.dropped.is_some() { Stance::Air } else { before.stance(&footing) };
                self.walk(slider, (&mut footing, stance), (before, after), &mut own, &mut floor);
            } else if !outset.is_done {
                self.float(slider, &mut own);
            }

            // 4. Note where it ended, and against what.
            if after.crusher.is_some() || after.stuck_in.is_some() {
                forget_if_freed(slider, outset, after);
            }
            after.stand_on(floor.as_ref(), &slider.rules);
            after.wall = met.wall.get().map(Spot::surface);
            after.ceiling = met.ceiling.get().map(Spot::surface);
            after.position = self.space.project_point(slider.position);
            after.last_motion = narrow(slider.last_motion);
            after.carry = narrow(outset.carry);
            after.landing_speed = None;
            dropped = outset.dropped.filter(|_| floor.is_none());
            *dominance = slider.sweep.dominance_about();
            *loose_one_ways = Some(slider.sweep.loose_one_ways());
            *hearing = slider.sweep.hearing();

            // 5. Board or leave a platform.
            if began_at_rest && after.stays_at_rest() {
                return own.velocity;
            }
            let held_by = floor.as_ref().map(Spot::of).or_else(|| met.wall.get());
            let moved = Moved { outset, held_by, belt, inherited, asked: velocity };
            self.board(slider.sweep, before, after, &moved, own.velocity + outset.frame_velocity)
        })?;
        crate::error::finite("position", narrow(after.position).is_finite())?;
        after.note_drop(dropped, velocity.dot(self.limits.up) as Real);
        if self.limits.gait.keeps_momentum {
            after.momentum.velocity = narrow(velocity);
        }
        after.note_time(before, tick.gravity, &tick.clock);
        Ok(velocity)
    }

    /// Takes the character out of what it overlaps, feels there, and notes what crushes it. Returns
    /// whether it is buried.
    #[inline(always)]
    fn recover(
        &self,
        slider: &mut WorldSlider,
        outset: &Outset,
        footing: &mut Feet,
        before: &Memory,
        after: &mut Memory,
    ) -> bool {
        let run_through = outset.presser.as_ref().filter(|presser| presser.went_through);
        after.crusher = run_through.map(|presser| Surface::of(&presser.contact));
        after.stuck_in = None;
        let plight = free_and_feel(slider, footing);
        match &plight {
            Plight::Free => {}
            Plight::Pressed => {
                after.crusher = self.get_unstuck(slider, footing, before).or(after.crusher)
            }
            Plight::Wedged(level) | Plight::Buried(level) => {
                after.stuck_in = Some(level.tag.collider)
            }
        }
        matches!(plight, Plight::Buried(_))
    }

    /// Tries the ways out that recovery does not know. Returns what crushes the character if none helps.
    #[cold]
    fn get_unstuck(
        &self,
        slider: &mut WorldSlider,
        footing: &mut Feet,
        before: &Memory,
    ) -> Option<Surface> {
        let mut crusher = None;
        slider.touching(slider.position, |contact| {
            // Other characters and dynamic bodies are the ones that give way.
            if contact.moving
                && contact.gap < 0.0
                && matches!(contact.tag.kind, Kind::Kinematic | Kind::Level)
            {
                crusher.get_or_insert(*contact);
            }
        });
        match &crusher {
            Some(crusher) if !escape(slider, crusher) => return Some(Surface::of(crusher)),
            Some(_) => {}
            None if !before.has_moved && leave_crowd(slider) => {}
            None if self.settings.soft_crowd => {}
            None => _ = ease_apart(slider, HALF_EACH),
        }
        footing.feel(slider);
        None
    }

    /// The velocity of the frame that the character's own motion is made in.
    #[inline]
    fn frame_velocity(&self, outset: &Outset, belt: Wide) -> Wide {
        let ridden =
            outset.ridden().map(|ride| self.space.project(widen(ride.anchor.velocity)) + belt);
        ridden.unwrap_or(outset.frame_velocity)
    }
}

/// Lets the characters that this one overlaps press it aside. Returns what they allow of `wish`.
fn yield_to_crowd(slider: &mut WorldSlider, wish: Wide) -> Wide {
    let share = HALF_EACH * (1.0 - libm::exp(-slider.sweep.clock().dt / SOFTNESS));
    ease_apart(slider, share).map_or(wish, |firm| firm.clip(wish))
}

/// What is left of `wish` beside a crusher, which is too deep to stop a cast. The stride is not turned upward.
#[cold]
fn clear_of(rules: &Rules<Wide>, crusher: Wide, wish: Wide) -> Wide {
    let clip = |wish: Wide, normal: Wide| wish - normal * wish.dot(normal).min(0.0);
    clip(rules.upright(crusher).map_or(wish, |wall| clip(wish, wall)), crusher)
}

/// A character that has walked out of an overlap is no longer crushed.
#[cold]
fn forget_if_freed(slider: &mut WorldSlider, outset: &Outset, after: &mut Memory) {
    let mut is_caught = outset.presser.is_some_and(|presser| presser.went_through);
    slider.touching(slider.position, |contact| is_caught |= contact.pushes && contact.gap < 0.0);
    if !is_caught {
        after.crusher = None;
        after.stuck_in = None;
    }
}
