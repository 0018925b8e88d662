//! The fields of a character body.

use super::api::Filters;
use super::geometry::DVec;
use super::presence::{Events, PresenceGroups};
use super::rapier::prelude::*;
use super::settings::{Config, Settings};
use super::space::{self, Coordinates, Space};
use super::state::BodyState;
use super::tick::Log;
use super::world::Tag;
use crate::slide::Collision;

pub(crate) type WorldCollision = Collision<DVec, Tag>;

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
    pub(crate) handle: RigidBodyHandle,
    pub(crate) state: BodyState,
    pub(crate) settings: Settings,
    pub(crate) config: Config,
    pub(crate) space: Space,
    pub(crate) groups: PresenceGroups,
    pub(crate) events: Events,
    pub(crate) filters: Filters,
    pub(crate) log: Box<Log>,
    /// The one before, whose buffers the next move fills.
    pub(crate) spare_log: Option<Box<Log>>,
    /// The velocity that the last move was given, which is what it pushes with.
    pub(crate) asked: DVec,
}
