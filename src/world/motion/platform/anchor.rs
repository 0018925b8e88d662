//! A character's hold on one platform, which lasts from move to move.

use super::collider::offset_on_body;
use super::marker;
use super::prediction::Reference;
use super::prelude::*;

/// Steps that pass between two moves, unannounced by `dt`, are taken to last at most this many seconds.
pub(crate) const LONGEST_GAP: f64 = 1.0;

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
    pub(crate) reference: Reference,
    /// For the next move.
    pub anchor: Anchor,
    pub spin: AngVector,
}

impl Ride {
    /// How far the platform went, at the character.
    pub fn went(&self) -> DVec {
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
pub(crate) struct Present<'a> {
    pub collider: Option<(ColliderHandle, &'a Collider)>,
    pub body: Option<(RigidBodyHandle, &'a RigidBody)>,
    pub pose: Pose,
    pub offset: Pose,
}

impl<'a> Present<'a> {
    #[inline(always)]
    pub fn of(holder: Holder, queries: &QueryPipeline<'a>) -> Option<Self> {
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
        let offset = collider.map_or(&Pose::IDENTITY, |(_, collider)| offset_on_body(collider));
        Some(Self { collider, body, pose: *pose, offset: *offset })
    }

    /// How far the game has moved the body by hand since the last step, at `point`.
    pub fn moved_by_hand(&self, point: DVec) -> f64 {
        let Some((_, collider)) = self.collider.filter(|_| self.body.is_some()) else {
            return 0.0;
        };
        let stepped = pose_to_f64(collider.position());
        pose_to_f64(&(self.pose * self.offset)).to_world(stepped.to_local(point)).distance(point)
    }
}

impl Anchor {
    /// Takes hold of a platform where it is now. `None` if it is gone.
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
                            || !(body.is_moving() || marker::is_character(body))
                                && *body.next_position() == now.pose
                    })
            })
    }
}
