//! Where each collider is at both ends of a move.
//!
//! Rapier tells where a body is and how fast it goes, but not how many steps have passed. That is
//! known exactly for the character's platform, so whatever keeps up with it is timed by it.

use super::class::Classifier;
use super::clock::Clock;
use super::collider::{ColliderRef, offset_on_body, pose_on_body, present_pose};
use super::dim;
use super::geometry::DPose;
use super::limits::MotionLimits;
use super::obstacle::{BodyClass, Travel};
use super::predicted::{Drive, PredictedMotion};
use super::prelude::*;
use super::{characters, corridor};
use crate::slide::depth;
use std::cell::OnceCell;

/// Two characters whose carries are within the 30° of this cosine are in one frame.
const SAME_HEADING: f64 = 0.866;
/// The step adds to a position several times, and each sum is rounded.
const ROUNDINGS: f64 = 4.0;

/// The time that a query is about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Span {
    /// A part of the move, between two fractions of it. Colliders are where its end leaves them.
    During([f64; 2]),
    /// The world as the last physics step left it, with nothing moving.
    Now,
}

impl Span {
    pub const WHOLE: Self = Self::During([0.0, 1.0]);
}

/// The platform that the character is on or has left, whose motion since the last move is known.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reference {
    pub collider: Option<ColliderHandle>,
    /// `None` if the collider moved by itself.
    pub body: Option<RigidBodyHandle>,
    /// Where the move ends with its body, or with the collider if that has none.
    pub end: Pose,
    /// How far it went since the last move, at the character.
    pub went: DVec,
    /// The part of `went` that the coming step has yet to make.
    pub ahead: DVec,
    /// Its velocity as Rapier tells it.
    pub told: DVec,
    pub is_ridden: bool,
    /// Whether it neither moved nor is about to.
    pub is_idle: bool,
    /// Whether `ahead` is only a guess that it keeps its velocity.
    pub is_guess: bool,
    /// Whether it is [predictable](Classifier::is_predictable), so that others can be taken to go with it.
    pub is_sure: bool,
}

impl Reference {
    /// Whether something at `velocity` goes more with the platform than with the world.
    pub fn is_matched_by(&self, velocity: DVec) -> bool {
        self.told != DVec::ZERO && velocity.distance_squared(self.told) <= velocity.length_squared()
    }
}

/// Where a collider is at the end of the span, and how it came there.
pub(crate) struct Placement {
    pub pose: Pose,
    pub frame: DPose,
    pub travel: Option<Travel>,
    pub is_ridden: bool,
}

impl Placement {
    /// Winds it back from the end of the move to the end of a part of the move.
    fn wound_back(mut self, [from, to]: [f64; 2]) -> Self {
        let Some(travel) = self.travel.as_mut().filter(|_| [from, to] != [0.0, 1.0]) else {
            return self;
        };
        if to < 1.0 {
            let back = dim::rotation(travel.turn * (to - 1.0) as Real);
            let turn = pose_to_f64(&Pose::from_parts(Vector::ZERO, back));
            let pivot = travel.pivot - travel.shift * (1.0 - to);
            self.frame = DPose::at(pivot) * turn * DPose::at(-travel.pivot) * self.frame;
            self.pose = Pose::from_parts(to_real(self.frame.origin), back * self.pose.rotation);
            travel.pivot = pivot;
        }
        travel.shift = travel.shift * (to - from);
        travel.turn *= (to - from) as Real;
        self
    }
}

/// Where bodies will be, as one character can tell.
#[derive(Clone, Debug)]
pub(crate) struct Prediction {
    pub clock: Clock,
    pub limits: MotionLimits,
    pub up: DVec,
    /// Whether characters stand on things. A floating one takes it that the others float too.
    pub has_up: bool,
    pub skin: f64,
    pub classifier: Classifier,
    /// How strong the character's gravity is, in world units per second squared. `None` if it has no mass.
    pub gravity: Option<f64>,
    /// Where the character starts, and how far it wants to go.
    pub origin: DVec,
    pub desired: DVec,
    pub reference: Option<Reference>,
    /// Whether the character is too new to know a sudden jump from a steady speed.
    pub is_new: bool,
    /// Whether it is in the air, and so may land on anything.
    pub is_airborne: bool,
    /// How far the frame that the move is made in travels.
    pub frame: DVec,
    /// The box of its shape, around its origin.
    pub bounds: Bounds,
    /// Whether nothing holds back the crowd around it in that frame, once that has been asked.
    pub is_way_clear: OnceCell<bool>,
}

impl Prediction {
    /// Displacements that differ by less than this are the same.
    pub fn noise(&self) -> f64 {
        depth::SLACK * self.skin
            + ROUNDINGS * f64::from(Real::EPSILON) * self.origin.abs().max_element()
    }

    /// How far the frame travels in `span`.
    pub fn frame_during(&self, span: Span) -> DVec {
        match span {
            Span::During([from, to]) => self.frame * (to - from),
            Span::Now => DVec::ZERO,
        }
    }

    /// The box of the broad phase that holds what keeps with the frame and is in `region` during the move. It has
    /// bodies where the last step left them.
    #[inline]
    pub fn search_box(&self, region: Bounds) -> Bounds {
        let ahead = self.reference.as_ref().map_or(self.frame, |reference| reference.ahead);
        let lagging = region.swept(-ahead).merged(region.swept(-self.frame));
        lagging.merged(region.swept(self.frame - ahead))
    }

    /// Places `collider` for the span.
    #[inline(always)]
    pub fn place(
        &self,
        queries: &QueryPipeline,
        other @ ColliderRef { collider, body, .. }: ColliderRef,
        class: BodyClass,
        span: Span,
    ) -> Placement {
        let moved = match span {
            Span::During(part) => self.whole_move(queries, other, class).zip(Some(part)),
            Span::Now => None,
        };
        match moved {
            Some(((end, travel, is_ridden), part)) => {
                let (pose, frame) = (end * offset_on_body(collider), pose_on_body(&end, collider));
                Placement { pose, frame, travel: Some(travel), is_ridden }.wound_back(part)
            }
            None => {
                let pose = present_pose(collider, body);
                let frame = match body {
                    Some(body) if class != BodyClass::Static && !body.is_soft_frame() => {
                        pose_on_body(body.position(), collider)
                    }
                    _ => pose_to_f64(&pose),
                };
                Placement { pose, frame, travel: None, is_ridden: false }
            }
        }
    }

    /// Where the move ends with the body of `collider`, how the collider travels, and whether it is
    /// ridden. `None` for one that is taken to be at rest.
    #[inline(never)]
    pub fn whole_move(
        &self,
        queries: &QueryPipeline,
        ColliderRef { handle, collider, body }: ColliderRef,
        class: BodyClass,
    ) -> Option<(Pose, Travel, bool)> {
        let reference = self.reference.as_ref().filter(|reference| {
            reference.collider == Some(handle)
                || reference.body.is_some() && reference.body == collider.parent()
        });
        let is_ridden = reference.is_some_and(|reference| reference.is_ridden);
        let (end, travel) = match (reference, class) {
            (Some(ridden), _) if is_ridden && ridden.is_idle => return None,
            // The character turns with what it rides, so as it sees that, that only shifts.
            (Some(ridden), _) if is_ridden => (ridden.end, Travel::straight(ridden.went)),
            (_, BodyClass::Static) => return None,
            (_, BodyClass::Character) => self.character(queries, collider.parent()?)?,
            (_, BodyClass::Vehicle | BodyClass::Loose)
                if reference.is_none_or(|left| !left.is_sure) =>
            {
                self.dynamic(body?)?
            }
            _ => self.driven(body?, &PredictedMotion::of(body?, &self.clock)?),
        };
        Some((end, travel, is_ridden))
    }

    /// A body that goes where Rapier says.
    fn driven(&self, body: &RigidBody, predicted: &PredictedMotion) -> (Pose, Travel) {
        let (time, velocity) = (self.clock.elapsed, predicted.velocity_at(self.origin));
        let mut end = predicted.end;
        let mut shift = predicted.linvel * time;
        let reference =
            self.reference.as_ref().filter(|reference| reference.is_matched_by(velocity));
        let mut relative = velocity;
        if let Some(reference) = reference {
            relative = velocity - reference.told;
            shift += reference.went - reference.told * time;
            if shift.distance(reference.went) <= self.noise() {
                shift = reference.went;
            }
            if reference.is_guess && predicted.drive == Drive::Trailing {
                end = end.append_translation(to_real(reference.ahead));
            }
        }
        if self.is_teleport(body, predicted, relative) {
            return (end, Travel::default());
        }
        let pivot = pose_to_f64(&end).to_world(to_f64(body.local_center_of_mass()));
        (end, Travel { shift, turn: predicted.angvel * time as Real, pivot })
    }

    /// Whether a body that closes at `relative` is sent there, and strikes nothing on the way.
    fn is_teleport(&self, body: &RigidBody, predicted: &PredictedMotion, relative: DVec) -> bool {
        let distance = relative.length() * self.clock.world_dt;
        !(self.is_new || self.limits.is_in_range(distance))
            && self.limits.is_teleport(distance, predicted.surprise_of(body, &self.clock))
    }

    /// Any contact may stop a dynamic body, so its velocity is no promise. It is taken to stay put,
    /// in the world or on the character's platform, unless it is a vehicle that the character flies along with.
    fn dynamic(&self, body: &RigidBody) -> Option<(Pose, Travel)> {
        let predicted = PredictedMotion::of(body, &self.clock)?;
        if let Some(reference) =
            self.reference.as_ref().filter(|r| r.is_sure && r.is_matched_by(predicted.linvel))
        {
            // It sinks with the platform only as far as it is sinking: it may lie on something else.
            let (own, told) = (predicted.linvel.dot(self.up), reference.told.dot(self.up));
            let behind = if told < 0.0 { (1.0 - own / told).clamp(0.0, 1.0) } else { 0.0 };
            let less_sinking = |motion: DVec| motion - self.up * (motion.dot(self.up) * behind);
            let end = body.position().append_translation(to_real(less_sinking(reference.ahead)));
            return Some((end, Travel::straight(less_sinking(reference.went))));
        }
        let shift = predicted.linvel * self.clock.dt;
        let flies_along = self.is_airborne
            && shift.distance(self.desired) < shift.length() / 2.0
            && self.classifier.is_predictable(body);
        flies_along.then(|| self.driven(body, &predicted))
    }

    /// Another character is where its move took it, or where its platform is about to.
    fn character(
        &self,
        queries: &QueryPipeline,
        handle: RigidBodyHandle,
    ) -> Option<(Pose, Travel)> {
        let body = queries.bodies.get(handle)?;
        let is_carried =
            self.reference.as_ref().is_some_and(|r| r.told != DVec::ZERO || r.went != DVec::ZERO)
                || self.frame != DVec::ZERO;
        let (now, target) = (body.position(), body.next_position());
        if is_carried && self.clock.span() == 0.0 {
            return None;
        }
        if !(is_carried || self.is_airborne) {
            // On still ground, each keeps clear of where the other ends, and the way there is its own affair.
            return (now != target).then(|| (*target, Travel::default()));
        }
        if let Some(shift) = characters::pending(body) {
            return Some((
                *target,
                Travel::straight(if is_carried || self.has_up { shift } else { DVec::ZERO }),
            ));
        }
        let mut carry = if self.rides_along(queries, body) {
            self.frame
        } else {
            self.forecast(queries, handle)
        };
        // Anything may yet hold it back, so only a character that goes with it counts on the room that it leaves.
        let platform = self.reference.as_ref().map_or(self.frame, |reference| reference.went);
        // A queue that shares its frame may be making only a part of the way.
        let is_along = |own: DVec| carry.dot(own) > SAME_HEADING * carry.length() * own.length();
        let goes_with_it = is_along(platform)
            || is_along(self.frame)
            || carry.distance(self.desired) < carry.length();
        if !goes_with_it && carry.dot(to_f64(now.translation) - self.origin) > 0.0 {
            carry = DVec::ZERO;
        }
        (carry != DVec::ZERO || now != target)
            .then(|| (target.append_translation(to_real(carry)), Travel::straight(carry)))
    }

    /// Whether another character is sure to go as far as this one: it has been going with the same platform,
    /// stands on nobody, and has nothing but characters ahead of it.
    fn rides_along(&self, queries: &QueryPipeline, other: &RigidBody) -> bool {
        let Some((reference, platform)) =
            self.reference.as_ref().and_then(|reference| Some((reference, reference.body?)))
        else {
            return false;
        };
        let is_way_clear = || {
            let sideways = DVec::splat(1.0) - self.up.abs() * f64::from(u8::from(self.has_up));
            let start = Bounds::around(
                self.origin + self.bounds.center(),
                self.bounds.half_extents() + sideways * (2.0 * self.classifier.half_size),
            );
            let queue = f64::from(characters::LONGEST_CHAIN)
                * 2.0
                * (self.bounds.half_extents().min_element() + self.skin);
            reference.end.rotation == *queries.bodies[platform].rotation()
                && corridor::is_clear(
                    queries,
                    platform,
                    start.swept(-reference.went),
                    self.frame + self.frame.normalize() * queue,
                )
        };
        reference.is_sure
            && reference.is_ridden
            && reference.is_matched_by(to_f64(other.linvel()))
            && (to_f64(other.translation()) - self.origin).dot(self.up).abs()
                < self.classifier.half_size / 2.0
            && *self.is_way_clear.get_or_init(is_way_clear)
    }

    /// How far its platform is about to carry a character that has not moved yet.
    pub fn forecast(&self, queries: &QueryPipeline, character: RigidBodyHandle) -> DVec {
        let shared =
            self.reference.as_ref().filter(|reference| reference.is_sure).map(|reference| {
                let carry = if reference.is_ridden { self.frame } else { reference.went };
                let is_belt = reference.told == DVec::ZERO && carry != reference.went;
                let velocity = if is_belt { carry / self.clock.dt } else { reference.told };
                characters::Shared { collider: reference.collider, carry, velocity, is_belt }
            });
        let forecast = characters::Forecast {
            queries,
            clock: &self.clock,
            up: self.has_up.then_some(self.up),
            skin: self.skin,
            classifier: self.classifier,
            is_new: self.is_new,
            shared,
        };
        let carry = forecast.carry(character);
        if carry.distance(self.frame) <= self.noise() { self.frame } else { carry }
    }

    /// The velocity at `point` of `body`, or zero if that was teleported.
    pub fn velocity_at(&self, body: Option<&RigidBody>, point: DVec) -> DVec {
        let Some((body, predicted)) =
            body.and_then(|body| Some((body, PredictedMotion::of(body, &self.clock)?)))
        else {
            return DVec::ZERO;
        };
        // `point` is where the step leaves it.
        let now =
            pose_to_f64(body.position()).to_world(pose_to_f64(&predicted.end).to_local(point));
        let velocity = predicted.velocity_at(now);
        let relative =
            velocity - self.reference.as_ref().map_or(DVec::ZERO, |reference| reference.told);
        let is_sent = self.is_teleport(body, &predicted, velocity)
            && self.is_teleport(body, &predicted, relative);
        if is_sent { DVec::ZERO } else { velocity }
    }
}
