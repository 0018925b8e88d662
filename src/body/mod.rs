//! The character body. Written once, and included for 2D, 3D and the planar mover.

mod builder;
mod contacts;
mod crowd;
mod direct;
mod events;
mod filters;
mod frames;
mod groups;
mod lane;
mod locomotion;
mod memory;
mod momentum;
mod move_and_slide;
mod own_motion;
mod plan;
mod platform;
mod presence;
mod push;
mod report;
mod room;
mod sensors;
mod settings;
mod setup;
mod slip;
mod state;
#[cfg(feature = "serde-serialize")]
mod stored;
mod tick;
mod trace;

use super::{dim, geometry, glue, rapier, space};

pub use builder::Builder;
pub use contacts::BodyContact;
pub use locomotion::Locomotion;
pub use plan::PlannedMove;
pub use report::SlideCollision;
pub use settings::Settings;
pub use state::State;
pub use trace::TraceEvent;

use rapier::prelude::*;
use space::{Coordinates, Space};

type Bump = crate::slide::slider::Bump<geometry::Wide, glue::Tag>;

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
/// Calls take `&mut PhysicsWorld` or a [`WorldMut`](glue::WorldMut). If `world` is already a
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
    handle: RigidBodyHandle,
    pub(super) memory: memory::Memory,
    settings: Settings,
    limits: settings::Limits,
    pub(super) space: Space,
    groups: groups::Groups,
    events: events::Events,
    filters: filters::Filters,
    log: Box<tick::Log>,
    /// The one before, whose buffers the next move fills.
    spare_log: Option<Box<tick::Log>>,
    /// The velocity that the last move was given, which is what it pushes with.
    asked: geometry::Wide,
}
