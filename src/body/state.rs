//! All that a body remembers between moves: a few small records, each written by one part of the tick.

use super::phases::{DropRequest, Ground};
use super::prelude::*;
use super::world::{Anchor, Clock, Dropped, WorldContact};
use crate::slide::{GroundState, Rules, tread_normal};

/// A drawn body's lag on stairs shrinks to about a third in this many seconds.
const STAIR_EASING: Real = 0.07;
/// A lag of less than this many skins is over, so that the state of an idle body comes to rest.
const LEAST_LAG: Real = 1.0e-3;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct BodyState {
    /// In `f64`, so that rounding never adds up over a long game.
    pub position: DVec,
    pub rotation: Rotation,
    /// How it was turned in its last move, if that has changed since.
    pub former_rotation: Option<Rotation>,
    /// The world's gravity.
    pub gravity: Vector,
    pub last_move: LastMove,
    pub contacts: Contacts,
    pub crush: Crush,
    pub platform: PlatformState,
    pub slope: SlopeState,
    pub drop: DropState,
    pub presence: PresenceState,
    pub launch: Option<Launch>,
    /// What `move_by` has added to the next move.
    pub displacement: Vector,
    pub easing: Easing,
    /// For how many seconds it has moved since `Locomotion` drove it. `None` if that has not since it was built or teleported.
    pub undriven_for: Option<Real>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct LastMove {
    /// Whether there has been one since the body was built or teleported.
    pub exists: bool,
    pub from: DVec,
    /// Its last straight stretch.
    pub last_motion: Vector,
    /// How far its frame went.
    pub carry: Vector,
    /// Its length, and that of the physics step that it was made for, in seconds.
    pub dt: Real,
    pub world_dt: Real,
}

/// What the last move ended against.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Contacts {
    pub floor: Option<Surface>,
    pub foothold: Option<Foothold>,
    /// Whether the floor holds the body by an edge alone.
    pub is_on_edge: bool,
    pub is_on_one_way: bool,
    pub wall: Option<Surface>,
    pub ceiling: Option<Surface>,
    pub time_since_floor: Option<Real>,
    /// How far stairs moved it up.
    pub stepped: Real,
    /// In the air from a drop that `stays_on_ledges` let it walk over, how far below the ground goes.
    pub walked_off: Option<Real>,
    /// The first few bodies that were running into it. They are no new impact in the next move.
    pub struck_by: [Option<ColliderHandle>; 4],
}

/// A floor, wall or ceiling.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Surface {
    pub collider: ColliderHandle,
    pub normal: Vector,
}

/// Where the floor bears the body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Foothold {
    pub point: Vector,
    pub subshape: u32,
}

/// What the body is in, with no way out.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Crush {
    pub pusher: Option<Surface>,
    /// The static geometry that it cannot be freed from.
    pub stuck_in: Option<ColliderHandle>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct PlatformState {
    /// The platform that holds the body, or that it last left.
    pub anchor: Option<Anchor>,
    pub load: Load,
    pub velocity: Vector,
    pub spin: AngVector,
    /// What the body has in the air of the velocity of the platform that it left, and its whole velocity
    /// after the last move, which tells what the game has taken away since.
    pub inherited: Vector,
    pub last_velocity: Vector,
    /// How fast the last move met its floor, if it was a landing.
    pub landing_speed: Option<Real>,
}

/// How the body weighs on a dynamic floor.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Load {
    /// The impulse of its weight in the last move.
    pub weight: Real,
    /// How fast the floor was sinking before that.
    pub sinking: Real,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct SlopeState {
    /// The velocity that gravity has given the body down a slippery floor.
    pub slip: Vector,
    /// With momentum: the velocity that the last move left, which tells what the game has added.
    pub momentum: Vector,
    /// With momentum: how fast the body would be leaving its floor, had it not been held down.
    pub lift: Real,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct DropState {
    /// Whether the body was asked to drop through a one-way, and is not yet through.
    pub is_asked: bool,
    /// That one-way, once it is known.
    pub dropped: Option<Dropped>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct PresenceState {
    pub unstepped: Option<Unstepped>,
    /// The presence body's own dominance, while that is raised to stop a thrown body.
    pub own_dominance: Option<i8>,
}

/// Moves that the physics step has not yet caught up with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Unstepped {
    /// Where the presence body is until it does.
    pub presence: Vector,
    /// How long they lasted together, in seconds.
    pub time: Real,
}

/// A launch that has not yet landed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Launch {
    /// Its horizontal part. That is kept apart from `velocity`, where steering would take it away.
    pub across: Vector,
    /// Its upward speed, until the first move has taken that.
    pub rise: Option<Real>,
}

/// What drawing between two ticks needs.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Easing {
    /// The rotation in the move before the last, if the last had another.
    pub turned_from: Option<Rotation>,
    /// How far above the body it is drawn, at the start and the end of the last move, so that stairs look like a ramp.
    pub lag: [Real; 2],
}

impl BodyState {
    pub fn at(position: DVec, rotation: Rotation, gravity: Vector) -> Self {
        let last_move = LastMove { from: position, ..LastMove::default() };
        Self { position, rotation, gravity, last_move, ..Self::default() }
    }

    /// What is left after a teleport to `position`.
    pub fn teleported(&self, position: DVec) -> Self {
        Self {
            presence: PresenceState { unstepped: None, ..self.presence },
            ..Self::at(position, self.rotation, self.gravity)
        }
    }

    pub fn turn_to(&mut self, rotation: Rotation) {
        if rotation != self.rotation {
            self.former_rotation.get_or_insert(self.rotation);
            self.rotation = rotation;
        }
    }

    pub fn pose(&self) -> Pose {
        Pose::from_parts(to_real(self.position), self.rotation)
    }

    /// Whether the character has moved for a physics step that the world has yet to make.
    pub fn is_ahead_of(&self, presence: &RigidBody) -> bool {
        self.presence
            .unstepped
            .is_some_and(|unstepped| unstepped.presence == presence.translation())
    }

    /// Moves all that it remembers of places by `offset`.
    pub fn shift(&mut self, offset: Vector) {
        self.position += to_f64(offset);
        self.last_move.from += to_f64(offset);
        self.contacts.shift(offset);
        if let Some(pose) = self.platform.anchor.as_mut().and_then(|anchor| anchor.pose.as_mut()) {
            pose.translation += offset;
        }
    }
}

impl Easing {
    /// After a move of `dt` that `stepped` up so far, of a shape that was `turned_from` another rotation before it.
    #[inline(always)]
    pub fn follow(&mut self, turned_from: Option<Rotation>, [stepped, dt, skin]: [Real; 3]) {
        let lag = self.lag[1] - stepped;
        let left = if lag.abs() < LEAST_LAG * skin { 0.0 } else { lag / (1.0 + dt / STAIR_EASING) };
        *self = Self { turned_from, lag: [self.lag[1], left] };
    }
}

impl LastMove {
    #[inline(always)]
    pub fn new(
        from: DVec,
        last_motion: DVec,
        carry: DVec,
        &Clock { dt, world_dt, .. }: &Clock,
    ) -> Self {
        let (last_motion, carry) = (to_real(last_motion), to_real(carry));
        Self { exists: true, from, last_motion, carry, dt: dt as Real, world_dt: world_dt as Real }
    }
}

impl PlatformState {
    /// After a move that began and ended on one `floor`, which is at rest.
    #[inline(always)]
    pub fn stay_on(&mut self, floor: &Surface) {
        self.anchor.iter_mut().for_each(|anchor| anchor.normal = floor.normal);
        self.landing_speed = None;
    }
}

impl Contacts {
    #[inline(always)]
    pub fn stand_on(&mut self, floor: Option<&WorldContact>, rules: &Rules<DVec>) {
        self.floor = floor.map(|floor| Surface {
            normal: to_real(tread_normal(rules, floor)),
            ..Surface::of(floor)
        });
        self.foothold = floor.map(|floor| Foothold {
            point: to_real(floor.point.unwrap_or_default()),
            subshape: floor.tag.subshapes[0],
        });
        self.is_on_edge = floor.is_some_and(|floor| !rules.is_floor(floor));
    }

    /// Forgets the floor. Its platform carries the body until the next move leaves that.
    pub fn leave_floor(&mut self) {
        (self.floor, self.foothold, self.is_on_edge, self.is_on_one_way) = Default::default();
    }

    pub fn shift(&mut self, offset: Vector) {
        self.foothold.iter_mut().for_each(|foothold| foothold.point += offset);
    }

    pub fn floor_collider(&self) -> Option<ColliderHandle> {
        self.floor.map(|floor| floor.collider)
    }

    /// What the body stood on, for a walk that begins on `ground`.
    pub fn ground_state(&self, ground: &Ground) -> GroundState {
        let is_touched = |floor: &Surface| {
            ground.edge.as_ref().is_none_or(|edge| edge.tag.collider == floor.collider)
        };
        match &self.floor {
            Some(floor) if self.is_on_edge && is_touched(floor) => GroundState::Edge,
            Some(_) => GroundState::Floor,
            None => GroundState::Air,
        }
    }
}

impl Unstepped {
    /// For a presence `body` that is put at `pose` with no physics step. Moves that await one go on doing so.
    pub fn moved(self, body: &RigidBody, pose: Pose) -> Self {
        if self.presence == body.translation() {
            Self { presence: pose.translation, ..self }
        } else {
            self
        }
    }
}

impl Surface {
    pub fn of(contact: &WorldContact) -> Self {
        Self { collider: contact.tag.collider, normal: to_real(contact.normal) }
    }
}

impl DropState {
    /// After a move that is still going through `dropped`, and that left the upward speed `rise`.
    pub fn through(dropped: Option<Dropped>, rise: Real) -> Self {
        Self {
            is_asked: dropped.is_some(),
            dropped: dropped.map(|dropped| Dropped { rise, ..dropped }),
        }
    }

    pub fn request(&self) -> DropRequest<'_> {
        match &self.dropped {
            _ if !self.is_asked => DropRequest::No,
            Some(dropped) => DropRequest::GoOn(dropped),
            None => DropRequest::Begin,
        }
    }
}
