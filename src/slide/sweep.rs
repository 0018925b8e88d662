//! How the core asks about a world.

use super::tolerance::SAME_DIRECTION;
use super::vector::{Maths, SlideScalar, SlideVector};

/// One straight sweep of the character's shape.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cast<V: SlideVector> {
    /// Where the shape starts.
    pub from: V,
    /// How far it wants to go, in world units.
    pub motion: V,
    /// The gap to keep from every surface, in world units.
    pub skin: V::Scalar,
    /// How far `from` was raised and advanced to try a step, in world units; otherwise zero. One-way platforms
    /// must judge the character by where it really stands, `from - raised`.
    pub raised: V,
    /// What the cast is for.
    pub phase: Phase,
    /// Whether the sides of one-ways are wanted too, as stairs.
    pub(crate) seeks_stairs: bool,
}

impl<V: SlideVector> Cast<V> {
    /// A cast from where the shape really is, for testing or calling a [`Sweep`].
    pub fn new(from: V, motion: V, skin: V::Scalar, phase: Phase) -> Self {
        Self { from, motion, skin, raised: V::zero(), phase, seeks_stairs: false }
    }
}

/// The part of a move that a cast belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Phase {
    /// Going with a platform, and meeting what moves.
    Carry,
    /// Getting out of an overlap.
    Recover,
    /// The character's own motion.
    Slide,
    /// Trying a stair, or a way round a corner.
    Step,
    /// Looking for a floor below, or for the end of one ahead.
    Snap,
}

/// A surface near the character's shape.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact<V: SlideVector, T = ()> {
    /// The unit direction from the surface to the shape, in world space.
    pub normal: V,
    /// The distance between them along `normal`, in world units; negative in overlap.
    pub gap: V::Scalar,
    /// The nearest point of the surface, in world space. Default `None`; steps are then measured
    /// by how far the shape rose.
    pub point: Option<V>,
    /// On an edge, the unit normal of the face just behind it. Default `normal`.
    pub face: V,
    /// Whether the character may step up onto it. Default `true`.
    pub steppable: bool,
    /// Whether it moves, so that it pushes the character and gives way to static geometry in a squeeze.
    /// Default `false`.
    pub moving: bool,
    /// Whether it pushes the character out of an overlap. If not, it only stops the character from
    /// going deeper. Default `true`.
    pub pushes: bool,
    /// Whatever the sweep wants handed back, such as a collider's handle.
    pub tag: T,
    pub(crate) touch: Touch,
    /// Whether the character can push it out of its way.
    pub(crate) is_pushable: bool,
    /// Whether the surface is a floor, if its slope does not decide that.
    pub(crate) walkable: Option<bool>,
}

/// How firmly a cast was stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Touch {
    Firm,
    /// The skin is round where a sharp shape passes a sharp corner, so neither has this normal.
    SkinOnly,
    /// The side of a one-way, which gives way if it cannot be climbed.
    OneWayStair,
}

impl<V: SlideVector, T> Contact<V, T> {
    /// A contact with a fixed face.
    pub fn new(normal: V, gap: V::Scalar, tag: T) -> Self {
        Self {
            normal,
            gap,
            point: None,
            face: normal,
            steppable: true,
            moving: false,
            pushes: true,
            tag,
            touch: Touch::Firm,
            is_pushable: false,
            walkable: None,
        }
    }

    pub(crate) fn is_edge(&self) -> bool {
        self.face.dot(self.normal) < SAME_DIRECTION
    }

    /// How far it pushes the shape to restore the `skin`; negative beyond that.
    pub(crate) fn push(&self, skin: f64) -> f64 {
        let missing = skin - self.distance();
        if self.pushes { missing } else { missing.min(0.0) }
    }

    pub(crate) fn distance(&self) -> f64 {
        self.gap.to_f64()
    }
}

/// Where a [`Cast`] has to stop.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit<V: SlideVector, T = ()> {
    /// The fraction of the motion, from 0 to 1, after which the shape is one skin from the surface.
    pub fraction: V::Scalar,
    /// The surface, as seen from there.
    pub contact: Contact<V, T>,
    /// A move that restores the skin, for sweeps that cannot list contacts.
    pub(crate) clearance: Option<V>,
}

impl<V: SlideVector, T> Hit<V, T> {
    /// A stop after `fraction` of the motion.
    pub fn new(fraction: V::Scalar, contact: Contact<V, T>) -> Self {
        Self { fraction, contact, clearance: None }
    }
}

/// A world, as the core sees it.
///
/// The simplest one is a closure `|from, to, remaining| -> Option<(fraction, normal)>`. It gives
/// the fraction of the way from `from` to `to` at which the shape would touch something that it is
/// moving into, and that surface's world normal. The core keeps the skin, to a thousandth of it. To
/// do that it asks about a longer path than it will travel, and sends short probes, so `to - from`
/// is not the motion: `remaining` is.
///
/// Implement the trait to add contact points, edges and tags. Stairs and depenetration also
/// need [`contacts`](Self::contacts).
pub trait Sweep<V: SlideVector> {
    /// What comes back in [`Contact::tag`].
    type Tag: Copy;

    /// The first surface in the way.
    ///
    /// Report a surface only if the path would come nearer to it than 0.9 skin, and then stop at
    /// a whole skin: that hides the seams between tiles. For the first test, look ahead: take the
    /// path to go on for two skins past its end, or a slow shape would creep into the skin. The
    /// stop itself must lie on the path. Never report a surface that the shape is leaving or
    /// running parallel to.
    fn cast(&mut self, cast: &Cast<V>) -> Option<Hit<V, Self::Tag>>;

    /// Calls `visit` for each surface within `reach` (world units) of the shape at `position`.
    /// By default there are none.
    #[allow(clippy::type_complexity, reason = "an alias would hide what implementors must write")]
    fn contacts(
        &mut self,
        position: V,
        reach: V::Scalar,
        visit: &mut dyn FnMut(&Contact<V, Self::Tag>),
    ) {
        let _ = (position, reach, visit);
    }

    /// The fraction of `ray`, from 0 to 1, after which the line from `from` meets something, and the unit
    /// normal there. Rays find the back of a tread, and tell the edge of a stair, which holds a round foot,
    /// from the edge of a cliff, which does not.
    ///
    /// By default every ray ends on a surface, so every edge counts as a stair's and every tread as wide enough.
    fn cast_ray(&mut self, from: V, ray: V) -> Option<(V::Scalar, V)> {
        let _ = from;
        Some((V::Scalar::from_f64(1.0), -ray.direction(0.0)?))
    }
}
