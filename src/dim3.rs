//! Everything for `rapier3d` worlds, apart from [`CharacterBody3D`](crate::CharacterBody3D) itself.

#[path = "body/mod.rs"]
pub(crate) mod body;
#[path = "control/mod.rs"]
pub mod control;
pub(crate) mod dim;
#[path = "geometry/mod.rs"]
pub(crate) mod geometry;
#[path = "glue/mod.rs"]
pub(crate) mod glue;
#[path = "body/whole_space.rs"]
mod space;

pub(crate) use rapier3d as rapier;

pub use body::{
    BodyContact, Builder, Locomotion, PlannedMove, Settings, SlideCollision, State, TraceEvent,
};
pub use glue::{ExactDispatcher, OneWayHooks, QuerySweep, Surfaces, WorldMut, ground};

/// Whether there is no z.
const FLAT: bool = false;

impl crate::CharacterBody3D {
    /// How far the platform turned the character about up in the last move, in radians,
    /// counter-clockwise seen from above. The shape is not turned: add this to your model's heading.
    pub fn get_platform_turn(&self) -> rapier::math::Real {
        self.get_platform_angular_velocity().dot(self.get_up_direction()) * self.memory.world_dt
    }
}
