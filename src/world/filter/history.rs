//! How a character came to where it is. Whether a one-way or a dynamic body holds it depends on that.

use super::geometry::DPose;
use super::prelude::*;

/// A top this many skins from the one that is dropped through is another platform.
const NEXT_TOP: f64 = 0.5;

/// What a character has been touching. It is empty for a mover that remembers nothing.
#[derive(Clone, Copy, Default)]
pub(crate) struct History {
    /// Whether it has not moved since it was put there.
    pub is_new: bool,
    /// What it stood on after its last move, whether only by an edge, and whether that is a one-way.
    pub floor: Option<ColliderHandle>,
    pub is_on_edge: bool,
    pub is_on_one_way: bool,
    /// The wall that it last ran into.
    pub wall: Option<ColliderHandle>,
    /// What presses it against something that will not give way, and the normal that it came with.
    pub pusher: Option<(ColliderHandle, DVec)>,
    pub former_shape: FormerShape,
    /// The last one-way that has stopped it in this move.
    pub one_way: Option<ColliderHandle>,
    /// The top that it is dropping through.
    pub dropping: Option<Top>,
}

impl History {
    pub fn is_pusher(&self, handle: ColliderHandle) -> bool {
        self.pusher.is_some_and(|(pusher, _)| pusher == handle)
    }
}

/// What the shape was when it last moved. One that has changed since did not go into a top.
#[derive(Clone, Copy, Default)]
pub(crate) enum FormerShape {
    #[default]
    Same,
    /// It has been turned by this.
    Turned(Rotation),
    /// The caller knows, and wants to see every top that the shape is in.
    Other,
}

/// A place on a one-way's top.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Top {
    pub point: DVec,
    pub normal: DVec,
}

impl Top {
    /// Whether one flat or curved surface can lead from here to `other`. Of two shelves, one lies in
    /// front of the other and that one behind it.
    pub fn leads_to(&self, other: &Self, skin: f64) -> bool {
        let motion = other.point - self.point;
        let (ahead, back) = (motion.dot(self.normal), -motion.dot(other.normal));
        ahead.min(back) > -NEXT_TOP * skin || ahead.max(back) < NEXT_TOP * skin
    }
}

/// The top that a character is dropping through.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Dropped {
    pub collider: ColliderHandle,
    /// Where it was last found under the character, in the collider's frame.
    pub point: Vector,
    pub normal: Vector,
    /// The upward speed that the last move left. More than this is a jump.
    pub rise: Real,
}

impl Dropped {
    pub(crate) fn top(&self, frame: &DPose) -> Top {
        let normal = (frame.axes * to_f64(self.normal)).normalize();
        Top { point: frame.to_world(to_f64(self.point)), normal }
    }
}
