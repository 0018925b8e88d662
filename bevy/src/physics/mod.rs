//! All that touches bevy_rapier, and its place in bevy_rapier's frame.

mod adoption;
mod character;
mod clock;
mod context;
mod draw;
mod drop_in;
mod exclusions;
#[cfg(feature = "gizmos")]
mod gizmos;
mod hierarchy;
mod level;
mod locomotion;
mod moves;
mod placement;
mod report;
mod requests;
mod settings;
mod step;

pub mod public {
    pub use super::adoption::CharacterBodies;
    pub use super::character::Character;
    pub use super::draw::StairOffset;
    #[cfg(feature = "gizmos")]
    pub use super::gizmos::ShowTrace;
    pub use super::level::{Conveyor, OneWay, SurfaceHooks};
    pub use super::locomotion::Locomotion;
    pub use super::report::{CharacterReport, Floor, SlideCollision};
    pub use super::settings::CharacterSettings;
    pub use rapier_slide::ShapeAnchor;
}

use super::dim::{self, bevy_rapier};
use crate::SlideSystems;
use crate::schedules::Found;
use bevy::ecs::schedule::{ScheduleLabel, SystemWithAccess};
use bevy::prelude::*;
use bevy_rapier::plugin::systems::{update_character_controls, writeback_rigid_bodies};
use bevy_rapier::plugin::{PhysicsSet, RapierBevyComponentApply};
use bevy_rapier::rapier;

pub fn register(app: &mut App) {
    app.init_resource::<adoption::CharacterBodies>()
        .init_resource::<drop_in::Orders>()
        .init_resource::<level::Levels>()
        .init_resource::<placement::Placements>()
        .init_resource::<step::Borrowed>()
        .register_type::<public::Character>()
        .register_type::<public::Locomotion>()
        .register_type::<public::StairOffset>()
        .register_type::<public::OneWay>()
        .register_type::<public::Conveyor>();
    #[cfg(feature = "gizmos")]
    gizmos::register(app);
}

/// Adds our systems among bevy_rapier's. `None` if the app has none of this dimension.
pub fn join(schedules: &mut Schedules) -> Option<()> {
    let controller = Found::in_set(schedules, update_character_controls)?;
    let step = Found::in_set(schedules, PhysicsSet::StepSimulation)?;
    let writeback = Found::in_set(schedules, writeback_rigid_bodies)?;

    // As one system, so that none of the game's can give an order between the two.
    let graph = schedules.get_mut(controller.schedule)?.graph_mut();
    for key in controller.systems {
        let both = IntoSystem::into_system(drop_in::take_orders.pipe(update_character_controls));
        *graph.systems.get_mut(key)? = SystemWithAccess::new(Box::new(both));
    }

    // Platforms have their targets by then, so riders do not lag.
    let read = (
        placement::let_go,
        adoption::release_former,
        level::gather.run_if(level::has_changed),
        adoption::adopt,
        requests::pass_on,
        step::still_what_stays,
        drop_in::move_controllers,
    );
    schedules.add_systems(
        controller.schedule,
        read.chain()
            .after(RapierBevyComponentApply)
            .in_set(SlideSystems::Read)
            .in_set(PhysicsSet::SyncBackend),
    );

    let mut before = (moves::move_characters, step::spread).chain().in_set(SlideSystems::Move);
    let mut after = (step::give_back, placement::note_carriers).chain();
    for stepping in step.type_sets(schedules) {
        before = before.before(stepping);
        after = after.after(stepping);
    }
    schedules.add_systems(step.schedule, (before, after).in_set(PhysicsSet::StepSimulation));

    let write = draw::after_writeback.after(writeback_rigid_bodies).in_set(SlideSystems::Draw);
    schedules.add_systems(writeback.schedule, write.in_set(PhysicsSet::Writeback));
    if writeback.schedule != PostUpdate.intern() {
        draw_between_fixed_ticks(schedules);
    }
    Some(())
}

fn draw_between_fixed_ticks(schedules: &mut Schedules) {
    let draw = || draw::between_fixed_ticks.in_set(SlideSystems::Draw);
    schedules
        .add_systems(FixedFirst, draw::before_fixed_tick)
        .add_systems(RunFixedMainLoop, draw().in_set(RunFixedMainLoopSystems::AfterFixedMainLoop))
        // Again, because `Update` may have moved a platform or despawned a character.
        .add_systems(
            PostUpdate,
            (adoption::release_former, draw()).before(TransformSystems::Propagate),
        );
}
