//! What a character can meet.

use crate::convex::Convex;
use crate::room::Role;
use crate::{Q, V};

/// A convex piece of a solid or of a character, at the start and the end of a tick.
pub struct Piece {
    /// `None` for a character.
    pub role: Option<Role>,
    pub owner: usize,
    pub walkable: Option<bool>,
    /// Which part of a character it is.
    pub part: usize,
    pub was: Convex,
    pub now: Convex,
    pub poses: [(V, Q); 2],
    /// The most that it moved in each of the last two ticks. A rider may lag, or guess ahead.
    pub earlier: [f64; 2],
    /// Its poses at the start of those ticks.
    pub earlier_poses: [(V, Q); 2],
}

impl Piece {
    pub fn is_loose(&self) -> bool {
        !matches!(self.role, Some(Role::Fixed | Role::OneWay))
    }

    pub fn is_of_walker(&self, walker: usize) -> bool {
        self.role.is_none() && self.owner == walker
    }

    pub fn is_mover(&self) -> bool {
        matches!(self.role, Some(Role::Mover { .. }))
    }

    pub fn is_one_way(&self) -> bool {
        matches!(self.role, Some(Role::OneWay | Role::Mover { one_way: true, .. }))
    }

    /// Where `point` would be now, if it were fixed to the piece.
    pub fn carries(&self, point: V) -> V {
        let [(from, was), (to, now)] = self.poses;
        to + now * (was.inverse() * (point - from))
    }

    /// Whether the part of it at `point` has turned back in this tick or the last.
    pub fn has_turned_back(&self, point: V) -> bool {
        let poses = [self.earlier_poses[0], self.earlier_poses[1], self.poses[0], self.poses[1]];
        let local = self.poses[1].1.inverse() * (point - self.poses[1].0);
        let places = poses.map(|(at, turn)| at + turn * local);
        places.windows(3).any(|three| (three[1] - three[0]).dot(three[2] - three[1]) < 0.0)
    }

    /// The most that it has moved in one of the last three ticks.
    pub fn stir(&self) -> f64 {
        if self.is_loose() { self.earlier.into_iter().fold(self.shift(), f64::max) } else { 0.0 }
    }

    pub fn shift(&self) -> f64 {
        let rim = [self.was.lo, self.was.hi].into_iter().filter(|_| self.was.radius > 0.0);
        self.was
            .points
            .iter()
            .copied()
            .chain(rim)
            .map(|p| p.distance(self.carries(p)))
            .fold(0.0, f64::max)
    }
}
