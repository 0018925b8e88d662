//! All that a body remembers between moves.

use super::dim::{to_f64, to_real};
use super::geometry::DVec;
use super::rapier::prelude::*;
use super::world::{Anchor, BodyClass, Clock, Dropped, Holder, Tag, WorldContact};
use crate::slide::{GroundContacts, GroundState, Rules, support};

/// A floor, wall or ceiling that the last move ended against.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Surface {
    pub collider: ColliderHandle,
    pub normal: Vector,
}

impl Surface {
    #[inline]
    pub fn of(contact: &WorldContact) -> Self {
        Self { collider: contact.tag.collider, normal: to_real(contact.normal) }
    }
}

/// Where the floor bears the body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Foothold {
    pub point: Vector,
    pub subshape: u32,
}

/// What `floor_keeps_momentum` carries from one move on a floor to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Momentum {
    /// The velocity that the last move left, which tells what the game has added.
    pub velocity: Vector,
    /// How fast the body would be leaving its floor, had it not been held down.
    pub lift: Real,
}

/// What `Locomotion` knows of the jump button.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Jump {
    pub was_held: bool,
    /// Seconds since a press that has led to no jump yet.
    pub waiting: Option<Real>,
    /// Whether the body has jumped since it was last on a floor, and whether a release can still shorten that.
    pub is_spent: bool,
    pub can_shorten: bool,
}

/// Where a move met a surface.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spot {
    pub collider: ColliderHandle,
    pub class: BodyClass,
    pub point: DVec,
    pub normal: DVec,
}

impl Spot {
    #[inline]
    pub fn of(contact: &WorldContact) -> Self {
        let (tag, point) = (&contact.tag, contact.point.unwrap_or_default());
        Self { collider: tag.collider, class: tag.class, point, normal: contact.normal }
    }

    #[inline]
    pub fn surface(self) -> Surface {
        Surface { collider: self.collider, normal: to_real(self.normal) }
    }
}

/// How the body weighs on a dynamic floor.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Load {
    /// The impulse of its weight in the last move.
    pub weight: Real,
    /// How fast the floor was sinking before that.
    pub sinking: Real,
}

/// Moves that the world's step has not yet caught up with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Unstepped {
    /// Where the presence body is until it does.
    pub presence: Vector,
    /// How long they lasted together, in seconds.
    pub time: Real,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct BodyState {
    /// In `f64`, so that rounding never adds up over a long game.
    pub position: DVec,
    pub previous_position: DVec,
    pub rotation: Rotation,
    /// How it was turned in its last move, if that has changed since.
    pub former_rotation: Option<Rotation>,
    pub last_motion: Vector,
    /// How far the frame of the last move went.
    pub carry: Vector,
    pub gravity: Vector,
    /// The lengths of the last move, and of the step that it was made for.
    pub dt: Real,
    pub world_dt: Real,
    pub floor: Option<Surface>,
    pub foothold: Option<Foothold>,
    pub wall: Option<Surface>,
    pub ceiling: Option<Surface>,
    pub pusher: Option<Surface>,
    /// The part of the level that it cannot be freed from.
    pub stuck_in: Option<ColliderHandle>,
    /// The platform that holds it, or that it last left.
    pub anchor: Option<Anchor>,
    pub load: Load,
    pub platform_velocity: Vector,
    pub platform_spin: AngVector,
    /// What it has in the air of the velocity of the platform that it left, and its whole velocity
    /// after the last move, which tells what the game has taken away since.
    pub inherited: Vector,
    pub last_velocity: Vector,
    pub time_since_floor: Option<Real>,
    pub landing_speed: Option<Real>,
    pub stepped: Real,
    pub unstepped: Option<Unstepped>,
    /// The presence body's own dominance, while that is raised to stop a thrown body.
    pub own_dominance: Option<i8>,
    /// Whether the floor holds it by an edge alone.
    pub is_on_edge: bool,
    /// Whether it was asked to drop through a one-way and is not yet through, and that one-way once it is known.
    pub is_dropping: bool,
    pub dropped: Option<Dropped>,
    /// The velocity that gravity has given it down a slippery floor.
    pub slip: Vector,
    pub momentum: Momentum,
    /// In the air from a drop that `stays_on_ledges` let it walk over, how far below the ground goes.
    pub walked_off: Option<Real>,
    pub jump: Jump,
    /// Whether it has moved since it was built or teleported.
    pub has_moved: bool,
}

impl BodyState {
    pub fn at(position: DVec, rotation: Rotation, gravity: Vector) -> Self {
        Self { position, previous_position: position, rotation, gravity, ..Self::default() }
    }

    /// What is left after a teleport to `position`.
    pub fn teleported(&self, position: DVec) -> Self {
        Self {
            own_dominance: self.own_dominance,
            jump: Jump { was_held: self.jump.was_held, ..Jump::default() },
            ..Self::at(position, self.rotation, self.gravity)
        }
    }

    pub fn turn_to(&mut self, rotation: Rotation) {
        if rotation != self.rotation {
            self.former_rotation.get_or_insert(self.rotation);
            self.rotation = rotation;
        }
    }

    /// Notes what a move has made of a drop through a one-way, and the upward speed that it left.
    #[inline]
    pub fn note_drop(&mut self, dropped: Option<Dropped>, rise: Real) {
        self.dropped = dropped.map(|dropped| Dropped { rise, ..dropped });
        self.is_dropping = dropped.is_some();
    }

    #[inline]
    pub fn pose(&self) -> Pose {
        Pose::from_parts(to_real(self.position), self.rotation)
    }

    /// Whether the character has moved for a step that the world has yet to make.
    #[inline]
    pub fn is_ahead_of(&self, presence: &RigidBody) -> bool {
        self.unstepped.is_some_and(|unstepped| unstepped.presence == presence.translation())
    }

    #[inline]
    pub fn stand_on(&mut self, floor: Option<&WorldContact>, rules: &Rules<DVec>) {
        self.floor = floor.map(|floor| Surface {
            normal: to_real(support::tread(rules, floor)),
            ..Surface::of(floor)
        });
        self.foothold = floor.map(|floor| Foothold {
            point: to_real(floor.point.unwrap_or_default()),
            subshape: floor.tag.subshapes[0],
        });
        self.is_on_edge = floor.is_some_and(|floor| !rules.is_floor(floor));
    }

    /// Whether its floor is still the one that it is anchored to, with nothing carrying it. The anchor
    /// then takes the floor's normal.
    #[inline]
    pub fn stays_at_rest(&mut self) -> bool {
        let (Some(anchor), Some(floor)) = (&mut self.anchor, &self.floor) else {
            return false;
        };
        let stays = anchor.holder == Holder::Collider(floor.collider)
            && self.platform_velocity == Vector::ZERO;
        if stays {
            anchor.normal = floor.normal;
        }
        stays
    }

    #[inline]
    pub fn is_on_floor_of(&self, other: &Self) -> bool {
        self.floor.zip(other.floor).is_some_and(|(ours, theirs)| ours.collider == theirs.collider)
    }

    #[inline]
    pub fn ground_state(&self, ground: &GroundContacts<DVec, Tag>) -> GroundState {
        let is_touched = |floor: &Surface| {
            ground.edge.as_ref().is_none_or(|edge| edge.tag.collider == floor.collider)
        };
        match &self.floor {
            Some(floor) if self.is_on_edge && is_touched(floor) => GroundState::Edge,
            Some(_) => GroundState::Floor,
            None => GroundState::Air,
        }
    }

    /// Notes that a move from `before` has been made.
    #[inline]
    pub fn note_time(&mut self, before: &Self, gravity: Vector, clock: &Clock) {
        self.previous_position = before.position;
        self.has_moved = true;
        self.former_rotation = None;
        self.gravity = gravity;
        self.dt = clock.dt as Real;
        self.world_dt = clock.world_dt as Real;
        self.time_since_floor = match self.floor {
            Some(_) => Some(0.0),
            None => before.time_since_floor.map(|time| time + self.dt),
        };
    }

    /// Notes that the presence body, which is at `presence`, awaits a step if the last move left it anywhere to go.
    #[inline]
    pub fn await_step(&mut self, presence: Vector) {
        let waited = self
            .unstepped
            .filter(|unstepped| unstepped.presence == presence)
            .map_or(0.0, |unstepped| unstepped.time);
        self.unstepped = (presence != to_real(self.position))
            .then_some(Unstepped { presence, time: waited + self.dt });
    }

    /// Forgets its floor. Its platform carries it until the next move leaves that.
    pub fn leave_floor(&mut self) {
        self.floor = None;
        self.foothold = None;
        self.is_on_edge = false;
    }

    /// Moves all that it remembers of places by `offset`.
    pub fn shift(&mut self, offset: Vector) {
        self.position += to_f64(offset);
        self.previous_position += to_f64(offset);
        self.foothold.iter_mut().for_each(|foothold| foothold.point += offset);
        if let Some(pose) = self.anchor.as_mut().and_then(|anchor| anchor.pose.as_mut()) {
            pose.translation += offset;
        }
    }
}
