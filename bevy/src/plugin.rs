//! The plugin, and the sets that its systems are in.

use crate::complaints::Complaints;
use crate::schedules;
use crate::*;
use bevy::prelude::*;

/// Moves every `Character`, and upgrades every `KinematicCharacterController`.
///
/// Add it before or after `RapierPhysicsPlugin`, for 2D, 3D or both. It runs in the schedule that the
/// physics is in.
#[derive(Clone, Copy, Debug, Default)]
pub struct SlidePlugin;

/// The plugin's systems. Each set lies within one of bevy_rapier's, and shares its run conditions.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SlideSystems {
    /// Ends `PhysicsSet::SyncBackend`. It reads components, and moves upgraded controllers.
    Read,
    /// Begins `PhysicsSet::StepSimulation`. It moves characters, and writes their reports and messages. In a
    /// frame with several ticks, the later ones are made within the step, so read those after `PhysicsSet::StepSimulation`.
    Move,
    /// Writes `Transform` and `StairOffset`, in `PhysicsSet::Writeback`. With physics in a fixed
    /// schedule it also runs after the fixed loop, and in `PostUpdate`.
    Draw,
}

impl Plugin for SlidePlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Complaints>()
            .register_type::<KeepRapierController>()
            .register_type::<Walkable>()
            .register_type::<Grip>()
            .add_message::<Landed>()
            .add_message::<LeftFloor>()
            .add_message::<Jumped>()
            .add_message::<Crushed>()
            .add_message::<EnteredSensor>()
            .add_message::<LeftSensor>()
            .add_message::<ShapeRefused>()
            // Not in `finish`, which an app that is driven by `update` may never call.
            .add_systems(PreStartup, join_physics)
            .add_systems(Last, Complaints::forget_despawned);
        schedules::watch_fixed_loop(app);
        #[cfg(feature = "dim2")]
        crate::dim2::physics::register(app);
        #[cfg(feature = "dim3")]
        crate::dim3::physics::register(app);
    }
}

fn join_physics(mut schedules: ResMut<Schedules>) {
    let joins: &[fn(&mut Schedules) -> Option<()>] = &[
        #[cfg(feature = "dim2")]
        crate::dim2::physics::join,
        #[cfg(feature = "dim3")]
        crate::dim3::physics::join,
    ];
    if joins.iter().filter_map(|join| join(&mut schedules)).count() == 0 {
        log::error!(
            "`SlidePlugin` found no physics to join; add the `RapierPhysicsPlugin` of bevy_rapier \
             0.37, and turn on this crate's `dim2` or `dim3` feature to match"
        );
    }
}
