//! A collider as one move sees it. This is plain data: the rules and the predictions fill it in.

use super::dim;
use super::prelude::*;
use crate::slide::{Collision, Contact};

/// What kind of body a collider is attached to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BodyClass {
    /// A fixed body, or none.
    Static,
    /// A body that the game drives.
    Kinematic,
    /// A dynamic body that is as large as the character, such as a boat.
    Vehicle,
    /// Any other dynamic body, such as a crate or a ball.
    Loose,
    /// Another character.
    Character,
}

impl BodyClass {
    pub fn is_dynamic(self) -> bool {
        matches!(self, Self::Vehicle | Self::Loose)
    }

    /// Whether nothing that the character does can move it.
    pub fn is_firm(self) -> bool {
        matches!(self, Self::Static | Self::Kinematic)
    }
}

/// What a contact is to the whole surface that its piece belongs to. Only one-ways, one-sided
/// meshes and the planar mover need more than [`Plain`](Self::Plain).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Feature {
    /// A face of a solid, or a rim.
    Plain,
    /// The surface goes on under the shape: it is a sheet's face, or a crest.
    Underneath,
    /// The side of a one-way box.
    Side,
    /// The edge of a one-way that adjoins another one, which the shape is in.
    Seam,
    /// No surface at all: an inner face, the back of an oriented one, or a part of a back wall.
    Hidden,
}

/// What a contact was with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Tag {
    pub collider: ColliderHandle,
    pub class: BodyClass,
    pub feature: Feature,
    /// The triangle, segment, cell or part of the collider, and of the swept shape.
    pub subshapes: [u32; 2],
}

pub(crate) type WorldContact = Contact<DVec, Tag>;
pub(crate) type WorldCollision = Collision<DVec, Tag>;

/// How a collider came to where it is placed, over the span of time that is being looked at.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Travel {
    /// How far `pivot` came.
    pub shift: DVec,
    pub turn: AngVector,
    pub pivot: DVec,
}

impl Travel {
    pub fn straight(shift: DVec) -> Self {
        Self { shift, ..Self::default() }
    }

    pub fn turns(&self) -> bool {
        self.turn != AngVector::default()
    }

    /// No point in `bounds` comes further than this by the turn.
    pub fn swing(&self, bounds: &Bounds) -> f64 {
        if !self.turns() {
            return 0.0;
        }
        dim::magnitude(self.turn)
            * ((bounds.center() - self.pivot).length() + bounds.half_extents().length())
    }

    /// How far the part that ends at `point` came.
    pub fn at(&self, point: DVec) -> DVec {
        if self.turns() {
            self.shift + dim::swirl(self.turn, point - self.pivot)
        } else {
            self.shift
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Obstacle {
    pub handle: ColliderHandle,
    pub class: BodyClass,
    /// The side that it blocks from, if it is one-way.
    pub one_way: Option<DVec>,
    /// Whether it is a floor, if its slope does not decide that.
    pub walkable: Option<bool>,
    /// Whether its sheets block only from the front.
    pub is_one_sided: bool,
    /// `None` if it is at rest.
    pub travel: Option<Travel>,
    /// Whether it is part of what carries the character.
    pub is_ridden: bool,
    /// Whether it is a loose body that is taken to be at rest, though it moves by more than a skin in a physics step.
    pub is_thrown: bool,
    /// Whether it rests where the broad phase has it. If not, it is cast in its own frame.
    pub is_in_place: bool,
}

impl Obstacle {
    /// Whether its geometry alone decides what it blocks, and what is a floor.
    #[inline(always)]
    pub fn is_plain(&self) -> bool {
        self.one_way.is_none() && self.walkable.is_none() && !self.is_one_sided
    }

    pub fn shift_at(&self, point: DVec) -> DVec {
        self.travel.as_ref().map_or(DVec::ZERO, |travel| travel.at(point))
    }

    pub fn is_in_motion(&self) -> bool {
        self.travel.is_some_and(|travel| travel.shift != DVec::ZERO || travel.turns())
    }

    /// Whether its own motion pushes the character. Characters keep clear of each other by
    /// themselves, and a dynamic body bounces off the presence body.
    pub fn pushes_by_motion(&self) -> bool {
        self.class == BodyClass::Kinematic || self.is_ridden
    }
}
