//! The component that makes a character.

use super::bevy_rapier::prelude::*;
use super::draw::StairOffset;
use super::memory::Memory;
use super::report::CharacterReport;
use super::settings::CharacterSettings;
use bevy::prelude::*;
use rapier_slide::{Error, ShapeAnchor};

/// Makes a character of an entity that has a `Collider`, or children with colliders.
///
/// Set [`velocity`](Self::velocity), or add a `Locomotion`. The plugin adds gravity, moves the character
/// on every tick of the physics, and writes its `Transform`. A small change to that translation nudges it, and a large one teleports it.
///
/// It holds all that the character remembers. Write back a clone, or load it from a scene, to go on from there.
#[derive(Component, Reflect, Clone, Debug)]
#[reflect(Component, Default, Debug, Clone)]
#[require(Transform, StairOffset, RigidBody::KinematicPositionBased)]
pub struct Character {
    /// In world units per second, relative to any platform that it stands on. Default zero.
    pub velocity: Vect,
    /// How it moves. Changes take effect with the next tick.
    pub settings: CharacterSettings,
    /// Whether other characters block it. Default `true`.
    pub collides_with_characters: bool,
    /// The colliders and bodies that it passes through, as it does its own descendants. Default: none.
    #[entities]
    pub exceptions: Vec<Entity>,
    /// Only colliders for which this is true block it. Default `None`: all.
    #[reflect(ignore, clone)]
    pub filter: Option<ControllerFilterPredicate>,
    /// A rigid body or a collider that carries it, on a floor or not, such as a seat. A launch, or a teleport of either, sets
    /// it back to `None`, the default.
    #[entities]
    pub attached_to: Option<Entity>,
    /// Whether its `Transform` is eased between ticks. Default `true`.
    pub interpolates: bool,
    #[entities]
    pub(super) report: CharacterReport,
    #[entities]
    pub(super) memory: Memory,
    pub(super) asked: Asked,
    #[reflect(ignore, clone)]
    pub(super) inner: Inner,
}

/// What the game has asked of the next tick.
#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Asked {
    pub teleport: Option<Vect>,
    pub launch: Option<Vect>,
    pub impulse: Vect,
    pub displacement: Vect,
    pub drops_through: bool,
}

/// What neither an inspector nor a scene can hold.
#[derive(Clone, Debug, Default)]
pub(super) struct Inner {
    pub shape: Option<ShapeRequest>,
    pub setup_error: Option<Error>,
    pub move_error: Option<Error>,
}

#[derive(Clone, Debug)]
pub(super) struct ShapeRequest {
    pub shape: Collider,
    pub anchor: Option<ShapeAnchor>,
    pub is_refused: bool,
}

impl Default for Character {
    fn default() -> Self {
        Self {
            velocity: Vect::ZERO,
            settings: default(),
            collides_with_characters: true,
            exceptions: Vec::new(),
            filter: None,
            attached_to: None,
            interpolates: true,
            report: default(),
            memory: default(),
            asked: default(),
            inner: default(),
        }
    }
}

impl Character {
    /// What the last tick did and met.
    pub fn report(&self) -> &CharacterReport {
        &self.report
    }

    /// Whether the last tick ended on a floor.
    pub fn is_on_floor(&self) -> bool {
        self.report.floor.is_some()
    }

    /// Whether the last tick ran into a wall, or was pushed by one.
    pub fn is_on_wall(&self) -> bool {
        self.report.wall.is_some()
    }

    /// Whether the last tick ran into a ceiling, or was pushed by one.
    pub fn is_on_ceiling(&self) -> bool {
        self.report.ceiling.is_some()
    }

    /// Why the character waits, or what was wrong with the last thing that it was given.
    pub fn error(&self) -> Option<Error> {
        self.inner.setup_error.or(self.inner.move_error)
    }

    /// Drops through the one-way platform underfoot.
    pub fn drop_through(&mut self) {
        self.asked.drops_through = true;
    }

    /// Puts the character at `translation`, in world space, however near that is. It keeps its velocity.
    pub fn teleport(&mut self, translation: Vect) {
        self.asked.teleport = Some(translation);
    }

    /// Throws the character at `velocity`, in world units per second: for knock-back, springs and blasts. Steering cannot take
    /// that away. A launch straight up leaves the run alone. An `ExternalImpulse` launches it too.
    pub fn launch(&mut self, velocity: Vect) {
        self.asked.launch = Some(velocity);
    }

    /// Adds `displacement`, in world units, to the next tick's move: for root motion and wind. It is swept, and keeps the floor.
    pub fn move_by(&mut self, displacement: Vect) {
        self.asked.displacement += displacement;
    }

    /// Asks for another shape, to crouch or stand up. Its feet stay where they are, and so does an origin that is at
    /// its feet.
    ///
    /// The plugin writes `shape` to the `Collider` if there is room. If not, it sends `ShapeRefused`,
    /// and the request waits until there is room or another takes its place.
    pub fn request_shape(&mut self, shape: Collider) {
        self.request(shape, None);
    }

    /// [`request_shape`](Self::request_shape), with a choice of what stays where it is.
    pub fn request_shape_anchored(&mut self, shape: Collider, anchor: ShapeAnchor) {
        self.request(shape, Some(anchor));
    }

    /// Whether a requested shape is waiting for room.
    pub fn is_shape_refused(&self) -> bool {
        self.inner.shape.as_ref().is_some_and(|request| request.is_refused)
    }

    fn request(&mut self, shape: Collider, anchor: Option<ShapeAnchor>) {
        self.inner.shape =
            Some(ShapeRequest { shape, anchor, is_refused: self.is_shape_refused() });
    }
}
