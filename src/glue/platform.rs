//! Following one platform from move to move.

use super::course::{self, Course, Drive};
use super::dim::{self, narrow, widen, widen_pose};
use super::geometry::{Frame, Wide};
use super::moving_bodies::{MovingBodies, Reference};
use super::rapier::prelude::*;
use super::swept_shape::SweptShape;
use super::{marks, peers};
use crate::slide::vector::Maths;

/// Steps that pass between two moves, unannounced by `dt`, are taken to last at most this many seconds.
const LONGEST_GAP: f64 = 1.0;
/// A character that the game turns by up to this many times its platform's turn is turned with it.
const MOST_FOLLOWING: f64 = 2.0;

/// A loose floor changes its rider's velocity at most this many times as fast as gravity does: by
/// friction, and by falling away.
const GRIP: f64 = 2.0;

/// A rider never goes more than this many times as fast as its loose floor, so what halts that halts it.
const HALTED: f64 = 2.0;

/// What a character keeps its place on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Holder {
    Collider(ColliderHandle),
    /// A body that the game attached it to.
    Body(RigidBodyHandle),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Grip {
    /// The platform carries the character.
    Held,
    /// It does so until the game lets go, whatever the character stands on.
    Attached,
    /// The character is in the air, and the platform only keeps its time.
    Left,
}

/// A platform as of the instant that the character's position belongs to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Anchor {
    pub holder: Holder,
    pub grip: Grip,
    /// The normal of the surface that is stood on.
    pub normal: Vector,
    /// The pose of its body, or of a collider that has none. `None` stands for the present one.
    pub pose: Option<Pose>,
    /// The pose of the collider on its body. `None` stands for the present one.
    pub offset: Option<Pose>,
    /// Its velocity at the character, without that of a belt.
    pub velocity: Vector,
    /// How many seconds of moves have passed since it last went anywhere.
    pub still_for: Real,
    /// On a turning platform: the character's foot from its origin, and how far the last turn would
    /// have swung it.
    pub foot: Option<[Vector; 2]>,
}

/// What a platform does in one move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ride {
    pub(super) reference: Reference,
    /// For the next move.
    pub anchor: Anchor,
    pub spin: AngVector,
}

impl Ride {
    /// How far the platform went, at the character.
    #[inline]
    pub fn went(&self) -> Wide {
        self.reference.went
    }

    /// Whether `holder` is the platform, or moves as one with it.
    pub fn is_on(&self, queries: &QueryPipeline, holder: Holder) -> bool {
        let body = match holder {
            Holder::Collider(handle) => queries.colliders.get(handle).and_then(Collider::parent),
            Holder::Body(handle) => Some(handle),
        };
        self.anchor.holder == holder || body.is_some() && body == self.reference.body
    }
}

/// A platform as it is now.
struct Present<'a> {
    collider: Option<(ColliderHandle, &'a Collider)>,
    body: Option<(RigidBodyHandle, &'a RigidBody)>,
    pose: Pose,
    offset: Pose,
}

impl<'a> Present<'a> {
    #[inline(always)]
    fn of(holder: Holder, queries: &QueryPipeline<'a>) -> Option<Self> {
        let (collider, body) = match holder {
            Holder::Collider(handle) => {
                let collider = queries.colliders.get(handle)?;
                (Some((handle, collider)), collider.parent())
            }
            Holder::Body(handle) => (None, Some(handle)),
        };
        let body = body.and_then(|handle| Some((handle, queries.bodies.get(handle)?)));
        let pose =
            body.map(|(_, body)| body.position()).or(collider.map(|(_, own)| own.position()))?;
        let offset = collider.map_or(&Pose::IDENTITY, |(_, collider)| course::offset(collider));
        Some(Self { collider, body, pose: *pose, offset: *offset })
    }

    /// How far the game has moved the body by hand since the last step, at `point`.
    fn moved_by_hand(&self, point: Wide) -> f64 {
        let Some((_, collider)) = self.collider.filter(|_| self.body.is_some()) else {
            return 0.0;
        };
        let stepped = widen_pose(collider.position());
        widen_pose(&(self.pose * self.offset)).to_world(stepped.to_local(point)).distance(point)
    }
}

impl Anchor {
    /// Takes hold of a platform where it is now. `None` if it is gone.
    #[inline]
    pub fn new(holder: Holder, normal: Vector, queries: &QueryPipeline) -> Option<Self> {
        let Present { pose, offset, .. } = Present::of(holder, queries)?;
        let (pose, offset) = (Some(pose), Some(offset));
        Some(Self {
            holder,
            grip: Grip::Held,
            normal,
            pose,
            offset,
            velocity: Vector::ZERO,
            still_for: LONGEST_GAP as Real,
            foot: None,
        })
    }

    /// The same hold on another collider of the same body.
    pub fn moved_to(
        &self,
        holder: Holder,
        normal: Vector,
        queries: &QueryPipeline,
    ) -> Option<Self> {
        Some(Self { holder, normal, offset: Some(Present::of(holder, queries)?.offset), ..*self })
    }

    pub fn attachment(&self) -> Option<RigidBodyHandle> {
        match self.holder {
            Holder::Body(body) if self.grip == Grip::Attached => Some(body),
            _ => None,
        }
    }

    /// Ends an attachment. The body is then a platform like any other.
    pub fn let_go(&mut self) {
        if self.grip == Grip::Attached {
            self.grip = Grip::Held;
        }
    }

    /// Whether the platform is there, just as it was, with nothing about to move it.
    #[inline]
    pub fn is_still(&self, queries: &QueryPipeline) -> bool {
        self.velocity == Vector::ZERO
            && self.grip == Grip::Held
            && self.still_for >= LONGEST_GAP as Real
            && Present::of(self.holder, queries).is_some_and(|now| {
                self.pose == Some(now.pose)
                    && self.offset == Some(now.offset)
                    && now.body.is_none_or(|(_, body)| {
                        body.is_fixed()
                            || !(body.is_moving() || marks::is_character(body))
                                && *body.next_position() == now.pose
                    })
            })
    }

    /// Follows the platform to the end of the move. `None` if it is gone or was teleported.
    /// With `guesses`, a body that has no target yet is taken to keep its velocity.
    pub(super) fn follow(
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

    /// Which point is fixed to the platform.
    fn stance(
        &self,
        shape: &SweptShape,
        moving: &MovingBodies,
        center: Wide,
        present: &Frame,
        last: &Frame,
    ) -> Stance {
        match (self.grip, self.holder) {
            // What it left turns without it.
            (Grip::Left, _) => Stance {
                pivot: last.to_world(present.to_local(center)),
                foot: Wide::ZERO,
                normal: None,
            },
            (_, Holder::Body(_)) => Stance { pivot: moving.origin, foot: Wide::ZERO, normal: None },
            (_, Holder::Collider(_)) => {
                let foot = shape.foot(moving.up);
                Stance {
                    pivot: moving.origin + foot,
                    foot,
                    normal: Some(widen(self.normal).normalize()),
                }
            }
        }
    }

    /// What puts the foot back, if the game turned the shape about its origin to follow the platform.
    fn foot_slip(&self, foot: Wide) -> Wide {
        let Some([last, swing]) =
            self.foot.map(|foot| foot.map(widen)).filter(|[_, swing]| *swing != Wide::ZERO)
        else {
            return Wide::ZERO;
        };
        let share = (widen(narrow(foot)) - last).dot(swing) / swing.length_squared();
        if (0.0..=MOST_FOLLOWING).contains(&share) { swing * -share } else { Wide::ZERO }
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

/// How a character is fixed to its platform.
struct Stance {
    /// The point that keeps its place on the platform, where it was at the last move.
    pivot: Wide,
    /// That point from the character's origin.
    foot: Wide,
    /// The surface that it keeps its gap from.
    normal: Option<Wide>,
}

impl Stance {
    /// How far a change of pose carries the character. It stays upright, so it pivots about its foot.
    fn carry(&self, shape: &SweptShape, from: &Frame, to: &Frame) -> Wide {
        if from.axes == to.axes {
            return to.origin - from.origin;
        }
        let gap_kept = self.normal.map_or(Wide::ZERO, |normal| {
            let turned = to.axes * from.axes.to_local(normal);
            let stand_off = |normal: Wide| shape.extent(-normal) + self.foot.dot(normal);
            turned * (stand_off(turned) - stand_off(normal))
        });
        to.to_world(from.to_local(self.pivot)) - self.pivot + gap_kept
    }
}
