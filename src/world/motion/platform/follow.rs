//! What a platform does for its rider in one move.

use super::anchor::{Anchor, Grip, LONGEST_GAP, Present, Ride};
use super::dim;
use super::predicted::{Drive, PredictedMotion};
use super::prediction::{Prediction, Reference};
use super::prelude::*;
use super::shape::SweptShape;
use super::{characters, marker};

/// A loose floor changes its rider's velocity at most this many times as fast as gravity does: by
/// friction, and by falling away.
const GRIP: f64 = 2.0;

/// A rider never goes more than this many times as fast as its loose floor, so what halts that halts it.
const HALTED: f64 = 2.0;

impl Anchor {
    /// Follows the platform to the end of the move. `None` if it is gone or was teleported.
    /// With `guesses`, a body that has no target yet is taken to keep its velocity.
    pub fn follow(
        &self,
        queries: &QueryPipeline,
        shape: &SweptShape,
        prediction: &Prediction,
        guesses: bool,
    ) -> Option<Ride> {
        let (now, clock) = (Present::of(self.holder, queries)?, &prediction.clock);
        let body = now.body.map(|(_, body)| body);
        if body.is_some_and(|body| !body.is_enabled() || body.is_soft_frame()) {
            return None;
        }
        let predicted = body.and_then(|body| PredictedMotion::of(body, clock));
        let is_guess =
            guesses && predicted.is_some_and(|predicted| predicted.drive == Drive::Trailing);
        let forecast = now
            .body
            .filter(|(_, body)| marker::is_character(body) && characters::pending(body).is_none())
            .map(|(handle, _)| prediction.forecast(queries, handle));
        let end = match (forecast, body.zip(predicted.as_ref())) {
            (Some(carry), _) => now.pose.append_translation(to_real(carry)),
            (_, Some((body, predicted))) if is_guess => predicted.integrated(body, clock),
            (_, Some((_, predicted))) => predicted.end,
            _ => now.pose,
        };
        let (last_pose, last_offset) =
            (self.pose.unwrap_or(now.pose), self.offset.unwrap_or(now.offset));
        let frame = |pose: &Pose, offset: &Pose| pose_to_f64(pose) * pose_to_f64(offset);
        let (last, present, next) = (
            frame(&last_pose, &last_offset),
            frame(&now.pose, &now.offset),
            frame(&end, &now.offset),
        );

        let pivot = self.pivot(
            shape,
            prediction,
            predicted.map_or(present.origin, |predicted| predicted.center),
            &present,
            &last,
        );
        let went = pivot.carry(shape, &last, &next) + self.foot_slip(pivot.foot);
        let point = present.to_world(last.to_local(pivot.pivot));
        let told = match forecast.filter(|&carry| carry != DVec::ZERO && prediction.is_new) {
            // A character that has never moved has no velocity to tell.
            Some(carry) => carry / clock.span(),
            None => predicted.map_or(DVec::ZERO, |predicted| predicted.velocity_at(point)),
        };
        if let Some(slipping) = body
            .filter(|_| self.grip == Grip::Held)
            .and_then(|body| self.slip(prediction, body, point, [told, went]))
        {
            let anchor = Self {
                pose: Some(now.pose),
                offset: Some(now.offset),
                foot: None,
                ..slipping.anchor
            };
            return Some(Ride { anchor, ..slipping });
        }
        let unexplained = self.unexplained(prediction, predicted.as_ref(), told, went);
        if prediction.limits.is_teleport(went.length(), unexplained.max(now.moved_by_hand(point)))
            || !went.is_finite()
        {
            return None;
        }

        let turn =
            dim::turn_between((last_pose * last_offset).rotation, (end * now.offset).rotation);
        let is_driven = predicted.map_or(told != DVec::ZERO, |predicted| {
            predicted.drive != Drive::Trailing || last != next
        });
        let mut anchor =
            Self { pose: Some(end), offset: Some(now.offset), still_for: 0.0, foot: None, ..*self };
        let spin = if is_driven {
            anchor.velocity = to_real(told);
            predicted.map(|predicted| predicted.angvel).unwrap_or_default()
        } else {
            anchor.time_by_hand(self, prediction, went, turn)
        };
        if turn != AngVector::default() && pivot.foot != DVec::ZERO {
            anchor.foot = Some([pivot.foot, dim::swirl(turn, pivot.foot)].map(to_real));
        }
        let reference = Reference {
            collider: now.collider.map(|(handle, _)| handle),
            body: now.body.map(|(handle, _)| handle).filter(|_| last_offset == now.offset),
            end,
            went,
            ahead: next.to_world(present.to_local(point)) - point,
            told,
            is_ridden: self.grip != Grip::Left,
            is_idle: last == next && present == next && told == DVec::ZERO,
            is_guess,
            is_sure: body.is_none_or(|body| prediction.classifier.is_predictable(body)),
        };
        Some(Ride { reference, anchor, spin })
    }

    /// What a loose `body` does for its rider, if it goes off faster than the feet can follow. It is
    /// then an obstacle like any other, and the rider goes on nearly as it was going.
    fn slip(
        &self,
        prediction: &Prediction,
        body: &RigidBody,
        foot: DVec,
        [told, went]: [DVec; 2],
    ) -> Option<Ride> {
        let (clock, last) = (&prediction.clock, to_f64(self.velocity));
        let most = GRIP * prediction.gravity? * clock.span();
        // Where the step really left it differs from where it was expected by up to a skin.
        let has_strayed = clock.elapsed > 0.0
            && went.distance(told * clock.elapsed) > prediction.skin + most * clock.elapsed;
        if !(told.distance(last) > most || has_strayed)
            || prediction.classifier.can_carry(body, foot)
        {
            return None;
        }
        let horizontal =
            (last + (told - last).clamp_length_max(most / GRIP)).without(prediction.up);
        let velocity = horizontal.clamp_length_max(HALTED * told.without(prediction.up).length())
            + prediction.up * nearer_zero(last.dot(prediction.up), told.dot(prediction.up));
        let went = velocity * clock.dt;
        let reference = Reference {
            collider: None,
            body: None,
            end: *body.position(),
            went,
            ahead: went,
            told: DVec::ZERO,
            is_ridden: true,
            is_idle: false,
            is_guess: false,
            is_sure: false,
        };
        Some(Ride {
            reference,
            anchor: Self { velocity: to_real(velocity), ..*self },
            spin: AngVector::default(),
        })
    }

    /// How much of the way that the platform `went` no velocity accounts for: neither the one that Rapier
    /// has `told`, nor the one that it had in the last move.
    fn unexplained(
        &self,
        prediction: &Prediction,
        predicted: Option<&PredictedMotion>,
        told: DVec,
        went: DVec,
    ) -> f64 {
        let (clock, last) = (&prediction.clock, to_f64(self.velocity));
        let surprise = predicted
            .filter(|_| !prediction.is_new)
            .map_or(0.0, |predicted| predicted.surprise(last, told, clock));
        // Over the steps of a late move it may have gathered speed, or gone round a bend.
        let bend = predicted
            .map_or(0.0, |predicted| dim::magnitude(predicted.angvel) * clock.span())
            .min(1.0);
        let slack = bend * went.length() + told.distance(last) * (clock.span() - clock.world_dt);
        // Physics steps may pass unannounced, but only they go on moving a platform between two moves.
        let longest =
            f64::max(if predicted.is_some() { LONGEST_GAP } else { 0.0 }, 2.0 * clock.span());
        let off_path = |velocity: DVec| {
            let time = if velocity == DVec::ZERO {
                0.0
            } else {
                went.dot(velocity) / velocity.length_squared()
            };
            went.distance(velocity * time.clamp(0.0, longest))
        };
        surprise.max(off_path(told).min(off_path(last)) - slack)
    }

    /// Times a platform that Rapier has no velocity for, by how far it `went` since `last`, and returns its spin.
    fn time_by_hand(
        &mut self,
        last: &Self,
        prediction: &Prediction,
        went: DVec,
        turn: AngVector,
    ) -> AngVector {
        let clock = &prediction.clock;
        let waited = f64::from(last.still_for) + clock.dt;
        if went == DVec::ZERO && turn == AngVector::default() {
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
        self.velocity = to_real(went / time);
        turn / time as Real
    }
}

/// What two speeds have in common.
fn nearer_zero(a: f64, b: f64) -> f64 {
    a.clamp(b.min(0.0), b.max(0.0))
}
