//! Where JavaScript must look for the colliders that a move needs.

use crate::space::slide::Reach;
use crate::space::*;
use crate::wire::{Write, Writer};

/// A character may be pushed by this fraction of its size before its move is made again in a larger region.
const LEEWAY: Real = 0.025;
/// Rapier's queries overflow in a box that is much larger.
const WIDEST: Real = 1.0e15;

pub struct Region {
    /// All that is in this box is needed.
    near: Aabb,
    /// So is what moves within this distance of that...
    closing: Real,
    /// ...by more than this in a step.
    leeway: Real,
    /// How far the character may go.
    allowed: Real,
}

impl Region {
    /// Around a character that has these `bounds`, and may go `further` than it means to.
    pub fn new(bounds: Aabb, reach: Reach, further: Real) -> Self {
        let leeway = LEEWAY * bounds.extents().max_element();
        let allowed = reach.travel + further + leeway;
        let more = reach.vertical.abs() + allowed + reach.probes + leeway;
        let near = bounds.add_half_extents(more.min(Vector::splat(WIDEST)));
        Self { near, closing: reach.closing, leeway, allowed }
    }
}

impl Write for Region {
    fn write(&self, to: &mut Writer) {
        (self.near.center(), self.near.half_extents(), [self.closing, self.leeway, self.allowed])
            .write(to);
    }
}
