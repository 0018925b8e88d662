//! How a character's body is told from all others.
//!
//! Rapier's one field for tags, `user_data`, is the game's. So the mark is in the last digits of the
//! body's angular sleep threshold. Rapier reads only the sign of that for a body with a collider, and saves
//! it with the world.

use super::prelude::*;

/// Marks lie just under Rapier's default threshold, one `f32` apart.
const DEFAULT_THRESHOLD: Real = 0.5;
const MARKS_PER_UNIT: Real = (1 << 25) as Real;
const IDS: u32 = 1 << 14;

/// What is written on a presence body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    /// Tells it from a body that has its handle in another world.
    pub id: u32,
    /// Whether others take it for a character, and not for a platform.
    pub is_character: bool,
}

impl Mark {
    /// An id that follows from `facts` alone, so that every peer builds the same world.
    pub fn id_from(facts: impl IntoIterator<Item = f64>) -> u32 {
        const SCRAMBLE: u64 = 0x9e37_79b9_7f4a_7c15;
        let mix =
            |hash: u64, fact: f64| (hash.rotate_left(29) ^ fact.to_bits()).wrapping_mul(SCRAMBLE);
        (facts.into_iter().fold(0, mix) >> (u64::BITS - IDS.ilog2())) as u32
    }

    pub fn of(body: &RigidBody) -> Option<Self> {
        let below =
            (DEFAULT_THRESHOLD - body.activation().angular_threshold.abs()) * MARKS_PER_UNIT;
        let number = ((below + 0.5) as u32).checked_sub(1).filter(|&number| number < 2 * IDS)?;
        Some(Self { id: number / 2, is_character: number % 2 == 1 })
    }

    /// Whether `body` has this very mark.
    #[inline(always)]
    pub fn is_on(self, body: &RigidBody) -> bool {
        body.activation().angular_threshold.abs() == self.threshold()
    }

    pub fn write(self, body: &mut RigidBody) {
        let threshold = &mut body.activation_mut().angular_threshold;
        *threshold = self.threshold().copysign(*threshold);
    }

    #[inline(always)]
    fn threshold(self) -> Real {
        DEFAULT_THRESHOLD
            - (2 * self.id + u32::from(self.is_character) + 1) as Real / MARKS_PER_UNIT
    }
}

/// Whether `body` is the presence body of a character.
pub fn is_character(body: &RigidBody) -> bool {
    body.is_kinematic() && Mark::of(body).is_some_and(|mark| mark.is_character)
}

/// Whether `mask` singles out a collider in these groups. Default colliders are in every group.
pub fn is_singled_out(groups: InteractionGroups, mask: Group) -> bool {
    groups.memberships.intersects(mask) && groups.memberships != Group::ALL
}
