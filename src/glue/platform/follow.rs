//! What a platform does for its rider in one move.

use super::super::course::{Course, Drive};
use super::super::dim::{self, narrow, widen, widen_pose};
use super::super::geometry::Wide;
use super::super::moving_bodies::{MovingBodies, Reference};
use super::super::rapier::prelude::*;
use super::super::swept_shape::SweptShape;
use super::super::{marks, peers};
use super::{Anchor, Grip, LONGEST_GAP, Present, Ride};
use crate::slide::vector::Maths;

/// A loose floor changes its rider's velocity at most this many times as fast as gravity does: by
/// friction, and by falling away.
const GRIP: f64 = 2.0;

/// A rider never goes more than this many times as fast as its loose floor, so what halts that halts it.
const HALTED: f64 = 2.0;

impl Anchor {
    /// Follows the platform to the end of the move. `None` if it is gone or was teleported.
    /// With `guesses`, a body that has no target yet is taken to keep its velocity.
    pub(in super::super) fn follow(
        &self,
        queries: &QueryPipeline,
        shape: &SweptShape,
        moving: &MovingBodies,
        guesses: bool,
    ) -> Option<Ride> {
        let (now, clock) = (Present::of(self.holder, queries)?, &moving.clock);
        let body = now.body.map(|(_, body)| body);
        if body.is_some_and(|body| !body.is_enabled() || body.is_soft_frame()) {
            return None;
        }
        let course = body.and_then(|body| Course::of(body, clock));
        let is_guess = guesses && course.is_some_and(|course| course.drive == Drive::Trailing);
        let forecast = now
            .body
            .filter(|(_, body)| marks::is_character(body) && peers::pending(body).is_none())
            .map(|(handle, _)| moving.forecast(queries, handle));
        let end = match (forecast, body.zip(course.as_ref())) {
            (Some(carry), _) => now.pose.append_translation(narrow(carry)),
            (_, Some((body, course))) if is_guess => course.integrated(body, clock),
            (_, Some((_, course))) => course.end,
            _ => now.pose,
        };
        let (last_pose, last_offset) =
            (self.pose.unwrap_or(now.pose), self.offset.unwrap_or(now.offset));
        let frame = |pose: &Pose, offset: &Pose| widen_pose(pose) * widen_pose(offset);
        let (last, present, next) = (
            frame(&last_pose, &last_offset),
            frame(&now.pose, &now.offset),
            frame(&end, &now.offset),
        );

        let stance = self.stance(
            shape,
            moving,
            course.map_or(present.origin, |course| course.center),
            &present,
            &last,
        );
        let went = stance.carry(shape, &last, &next) + self.foot_slip(stance.foot);
        let point = present.to_world(last.to_local(stance.pivot));
        let told = match forecast.filter(|&carry| carry != Wide::ZERO && moving.is_new) {
            // A character that has never moved has no velocity to tell.
            Some(carry) => carry / clock.span(),
            None => course.map_or(Wide::ZERO, |course| course.velocity_at(point)),
        };
        if let Some(slipping) = body
            .filter(|_| self.grip == Grip::Held)
            .and_then(|body| self.slip(moving, body, point, [told, went]))
        {
            let anchor = Self {
                pose: Some(now.pose),
                offset: Some(now.offset),
                foot: None,
                ..slipping.anchor
            };
            return Some(Ride { anchor, ..slipping });
        }
        let is_sent = self.is_teleport(moving, course.as_ref(), told, went)
            || went.length().min(now.moved_by_hand(point)) > moving.limits.teleport;
        if is_sent || !went.is_finite() {
            return None;
        }

        let turn =
            dim::turn_between((last_pose * last_offset).rotation, (end * now.offset).rotation);
        let is_driven = course
            .map_or(told != Wide::ZERO, |course| course.drive != Drive::Trailing || last != next);
        let mut anchor =
            Self { pose: Some(end), offset: Some(now.offset), still_for: 0.0, foot: None, ..*self };
        let spin = if is_driven {
            anchor.velocity = narrow(told);
            course.map(|course| course.angvel).unwrap_or_default()
        } else {
            anchor.time_by_hand(self, moving, went, turn)
        };
        if turn != AngVector::default() && stance.foot != Wide::ZERO {
            anchor.foot = Some([stance.foot, dim::swirl(turn, stance.foot)].map(narrow));
        }
        let reference = Reference {
            collider: now.collider.map(|(handle, _)| handle),
            body: now.body.map(|(handle, _)| handle).filter(|_| last_offset == now.offset),
            end,
            went,
            ahead: next.to_world(present.to_local(point)) - point,
            told,
            is_ridden: self.grip != Grip::Left,
            is_idle: last == next && present == next && told == Wide::ZERO,
            is_guess,
            is_sure: body.is_none_or(|body| moving.keeps_course(body)),
        };
        Some(Ride { reference, anchor, spin })
    }

    /// What a loose `body` does for its rider, if it goes off faster than the feet can follow. It is
    /// then an obstacle like any other, and the rider goes on nearly as it was going.
    fn slip(
        &self,
        moving: &MovingBodies,
        body: &RigidBody,
        foot: Wide,
        [told, went]: [Wide; 2],
    ) -> Option<Ride> {
        let (clock, last) = (&moving.clock, widen(self.velocity));
        let most = GRIP * widen(moving.rider?.gravity).length() * clock.span();
        // Where the step really left it differs from where it was expected by up to a skin.
        let is_off_course = clock.elapsed > 0.0
            && went.distance(told * clock.elapsed) > moving.skin + most * clock.elapsed;
        if !(told.distance(last) > most || is_off_course) || !moving.is_loose(body, foot) {
            return None;
        }
        let level = (last + (told - last).clamp_length_max(most / GRIP)).without(moving.up);
        let velocity = level.clamp_length_max(HALTED * told.without(moving.up).length())
            + moving.up * nearer_zero(last.dot(moving.up), told.dot(moving.up));
        let went = velocity * clock.dt;
        let reference = Reference {
            collider: None,
            body: None,
            end: *body.position(),
            went,
            ahead: went,
            told: Wide::ZERO,
            is_ridden: true,
            is_idle: false,
            is_guess: false,
            is_sure: false,
        };
        Some(Ride {
            reference,
            anchor: Self { velocity: narrow(velocity), ..*self },
            spin: AngVector::default(),
        })
    }

    /// Whether the platform got to its new place by a jump that no velocity accounts for.
    fn is_teleport(
        &self,
        moving: &MovingBodies,
        course: Option<&Course>,
        told: Wide,
        went: Wide,
    ) -> bool {
        let (limit, clock) = (moving.limits.teleport, &moving.clock);
        if went.length() <= limit {
            return false;
        }
        let last = widen(self.velocity);
        let is_known =
            course.is_some_and(|course| course.drive == Drive::Velocity) || moving.is_new;
        if course.is_some() && !is_known && told.distance(last) * clock.world_dt > limit {
            return true;
        }
        // Over the steps of a late move it may have gathered speed, or gone round a bend.
        let bend =
            course.map_or(0.0, |course| dim::magnitude(course.angvel) * clock.span()).min(1.0);
        let slack =
            limit + bend * went.length() + told.distance(last) * (clock.span() - clock.world_dt);
        let longest = LONGEST_GAP.max(2.0 * clock.span());
        let explains = |velocity: Wide| {
            let time = if velocity == Wide::ZERO {
                0.0
            } else {
                went.dot(velocity) / velocity.length_squared()
            };
            went.distance(velocity * time.clamp(0.0, longest)) <= slack
        };
        !(explains(told) || explains(last))
    }

    /// Times a platform that Rapier has no velocity for, by how far it `went` since `last`, and returns its spin.
    fn time_by_hand(
        &mut self,
        last: &Self,
        moving: &MovingBodies,
        went: Wide,
        turn: AngVector,
    ) -> AngVector {
        let clock = &moving.clock;
        let waited = f64::from(last.still_for) + clock.dt;
        if went == Wide::ZERO && turn == AngVector::default() {
            // Until a step is due, a platform that stands has not stopped.
            self.still_for = waited.min(LONGEST_GAP) as Real;
            if waited >= clock.world_dt && clock.world_dt > 0.0 {
                self.velocity = Vector::ZERO;
            }
            return AngVector::default();
        }
        // One nudge moves the rider, but is no speed to leave with.
        let is_animated = f64::from(last.still_for) < clock.span();
        let time = if is_animated { clock.span() } else { f64::INFINITY };
        self.velocity = narrow(went / time);
        turn / time as Real
    }
}

/// What two speeds have in common.
fn nearer_zero(a: f64, b: f64) -> f64 {
    a.clamp(b.min(0.0), b.max(0.0))
}
