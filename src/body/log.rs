//! What a move ran into.

use super::motion::Strike;
use super::prelude::*;
use super::presence::{Neighbours, PresenceNotes};
use super::space::{Coordinates, Space};
use super::world::{Traced, WorldCollision, WorldContact};

/// Something that a move ran into.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias = "KinematicCollision", alias = "ControllerColliderHit", alias = "CharacterCollision")]
pub struct SlideCollision {
    /// What it was.
    pub collider: ColliderHandle,
    /// Its triangle, segment, cell or part; 0 for a plain shape.
    pub subshape: u32,
    /// The nearest point of its surface, in world units.
    pub point: Coordinates,
    /// The unit direction from there to the character.
    pub normal: Coordinates,
    /// How far the character had come since the collision before, in world units.
    pub travel: Coordinates,
    /// The motion that was blocked, in world units.
    pub remainder: Coordinates,
}

impl SlideCollision {
    pub(crate) fn new(
        space: &Space,
        contact: &WorldContact,
        travel: DVec,
        remainder: DVec,
    ) -> Self {
        Self {
            collider: contact.tag.collider,
            subshape: contact.tag.subshapes[0],
            point: space.point_from_world(contact.point.unwrap_or_default()),
            normal: space.vector_from_world(contact.normal).normalize_or_zero(),
            travel: space.vector_from_world(travel),
            remainder: space.vector_from_world(remainder),
        }
    }
}

/// What a move writes down for the game to read.
#[derive(Clone, Debug, Default)]
pub(crate) struct MoveLog {
    /// What it met, in order.
    pub collisions: Vec<WorldCollision>,
    /// The bodies that are running into it.
    pub strikes: Vec<Strike>,
    /// `None` unless tracing is on.
    pub trace: Option<Vec<Traced>>,
    pub neighbours: Neighbours,
    pub notes: PresenceNotes,
}

impl MoveLog {
    pub fn set_tracing(&mut self, is_on: bool) {
        self.trace = is_on.then(|| self.trace.take().unwrap_or_default());
    }

    /// Replaces what it holds, in the memory that it has.
    pub fn write(&mut self, collisions: &[WorldCollision], strikes: &[Strike], trace: &[Traced]) {
        collisions.clone_into(&mut self.collisions);
        strikes.clone_into(&mut self.strikes);
        self.trace.iter_mut().for_each(|kept| trace.clone_into(kept));
    }

    /// The strikes by bodies that the move did not meet itself.
    pub fn unmet_strikes(&self) -> impl Iterator<Item = &Strike> {
        self.strikes.iter().filter(|strike| {
            self.collisions
                .iter()
                .all(|met| met.contact.tag.collider != strike.contact.tag.collider)
        })
    }

    /// Whether the move met anything, or anything met the character.
    pub fn has_met_any(&self) -> bool {
        !(self.collisions.is_empty() && self.strikes.is_empty())
    }

    /// Forgets all of that.
    pub fn clear(&mut self) {
        self.collisions.clear();
        self.strikes.clear();
    }

    /// Moves all its places by `offset`.
    pub fn shift(&mut self, offset: DVec) {
        for collision in &mut self.collisions {
            collision.position += offset;
            collision.contact.point = collision.contact.point.map(|point| point + offset);
        }
        for Strike { contact, .. } in &mut self.strikes {
            contact.point = contact.point.map(|point| point + offset);
        }
        self.trace.iter_mut().flatten().for_each(|traced| traced.shift(offset));
    }
}
