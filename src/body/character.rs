//! The fields of a character body.

use super::config::Config;
use super::locomotion::Moves;
use super::log::MoveLog;
use super::prelude::*;
use super::presence::Presence;
use super::space::{self, Coordinates};
use super::state::BodyState;
use super::world::Kept;

/// A character that walks, jumps and slides through a Rapier world.
///
/// Set [`velocity`](Self::velocity), gravity included, and call
/// [`move_and_slide`](Self::move_and_slide) once a tick, before or after the world's step.
///
/// It owns a kinematic *presence body* that carries its shape, so rays, sensors and other bodies
/// meet it. A move sets that body's next position, and the world's step then takes it there.
///
/// Dropping it leaves that body in the world: call [`remove`](Self::remove). A clone shares the body, so
/// it is a snapshot and no second character.
///
/// Calls take `&mut PhysicsWorld` or a [`WorldMut`](super::world::WorldMut). If `world` is already a
/// `&mut PhysicsWorld` and you need it afterwards, pass `&mut *world`.
///
/// # Example
#[doc = space::example!(character)]
/// for _ in 0..60 {
///     player.velocity.x = 4.0;
///     player.velocity += player.get_gravity() * dt;
///     player.move_and_slide(&mut world, dt).unwrap();
///     world.step();
/// }
/// assert!(player.is_on_floor() && (player.translation().x - 4.0).abs() < 1e-3);
/// ```
#[derive(Clone, Debug)]
#[doc(alias = "CharacterController", alias = "CharacterVirtual", alias = "KinematicBody")]
pub struct CharacterBody {
    /// The velocity of the next move, in world units per second, relative to any platform that
    /// it stands on. Default zero.
    pub velocity: Coordinates,
    pub(crate) config: Config,
    pub(crate) state: BodyState,
    pub(crate) presence: Presence,
    /// What `Locomotion` remembers. No move reads it.
    pub(crate) moves: Moves,
    /// The standing and the crouching shape that `Locomotion` was last given, for a rollback.
    pub(crate) stances: Option<[SharedShape; 2]>,
    /// The world's units to the metre, when the body was built.
    pub(crate) length_unit: Real,
    /// What the last move met, and what it asks of the presence body.
    pub(crate) log: MoveLog,
    /// What saves the next move time.
    pub(crate) kept: Kept,
    /// Kept from one move of a crowd to the next only for its memory.
    pub(crate) undo: Option<Box<Undo>>,
}

/// A character and its presence body before a move that may have to be taken back.
#[derive(Clone, Debug, Default)]
pub(crate) struct Undo {
    pub velocity: Coordinates,
    pub state: BodyState,
    pub log: MoveLog,
    /// Where the presence body was, and where it was going.
    pub poses: [Pose; 2],
    pub dominance: i8,
}
