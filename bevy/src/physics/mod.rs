//! All that touches bevy_rapier, and its place in bevy_rapier's frame.

mod adoption;
mod character;
mod clock;
mod context;
mod draw;
mod drop_in;
mod errand;
mod exclusions;
mod flipping;
#[cfg(feature = "gizmos")]
mod gizmos;
mod hierarchy;
mod hits;
mod late_level;
mod level;
mod locomotion;
mod memory;
mod moves;
mod placement;
mod platforms;
mod queries;
mod report;
mod requests;
mod riders;
mod settings;
mod shapes;
mod stillness;
mod ticks;

pub mod public {
    pub use super::adoption::CharacterBodies;
    pub use super::character::Character;
    pub use super::draw::StairOffset;
    #[cfg(feature = "gizmos")]
    pub use super::gizmos::ShowTrace;
    pub use super::hits::{Hit, Impact};
    pub use super::level::{Conveyor, Ladder, OneWay, SurfaceHooks, Water};
    pub use super::locomotion::{Locomotion, Stances};
    pub use super::queries::{CharacterQueries, Ledge, Submersion, Touch};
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
        .init_resource::<exclusions::Carried>()
        .init_resource::<platforms::Platforms>()
        .init_resource::<riders::Riders>()
        .init_resource::<stillness::Borrowed>()
        .init_resource::<ticks::Ticks>()
        .add_message::<public::Hit>()
        .add_message::<public::Impact>()
        .register_type::<public::Ladder>()
        .register_type::<public::Water>()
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

    let is_in_fixed_loop = [
        FixedFirst.intern(),
        FixedPreUpdate.intern(),
        FixedUpdate.intern(),
        FixedPostUpdate.intern(),
        FixedLast.intern(),
    ]
    .contains(&step.schedule);
    let take_impulses =
        requests::take_impulses.in_set(PhysicsSet::SyncBackend).before(RapierBevyComponentApply);
    schedules.add_systems(controller.schedule, take_impulses);

    // Platforms have their targets by then, so riders do not lag.
    let read = (
        placement::let_go,
        adoption::release_former,
        level::gather.run_if(level::has_changed),
        flipping::put_right,
        exclusions::Carried::gather,
        platforms::watch.run_if(move || !is_in_fixed_loop),
        platforms::send,
        late_level::catch,
        adoption::adopt,
        requests::pass_on,
        stillness::still_what_stays,
        drop_in::move_controllers,
    );
    schedules.add_systems(
        controller.schedule,
        read.chain()
            .after(RapierBevyComponentApply)
            .in_set(SlideSystems::Read)
            .in_set(PhysicsSet::SyncBackend),
    );

    let mut before = (ticks::begin_run, ticks::begin_tick, moves::move_characters)
        .chain()
        .in_set(SlideSystems::Move);
    let mut after = (stillness::give_back, placement::note_carriers).chain();
    for stepping in step.type_sets(schedules) {
        before = before.before(stepping);
        after = after.after(stepping);
    }
    schedules.add_systems(step.schedule, (before, after).in_set(PhysicsSet::StepSimulation));

    let graph = schedules.get_mut(step.schedule)?.graph_mut();
    for key in step.systems {
        let (slot, nothing) = (graph.systems.get_mut(key)?, IntoSystem::into_system(|| {}));
        let theirs = std::mem::replace(slot, SystemWithAccess::new(Box::new(nothing)));
        *slot =
            SystemWithAccess::new(Box::new(IntoSystem::into_system(ticks::one_at_a_time(theirs))));
    }

    let write = (
        platforms::give_back,
        draw::after_writeback,
        platforms::settle.run_if(move || !is_in_fixed_loop),
    );
    let write = write.chain().after(writeback_rigid_bodies).in_set(SlideSystems::Draw);
    schedules.add_systems(writeback.schedule, write.in_set(PhysicsSet::Writeback));
    if is_in_fixed_loop {
        let settle = platforms::settle.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop);
        schedules
            .add_systems(RunFixedMainLoop, settle.after(SlideSystems::Draw))
            .add_systems(Last, platforms::watch);
    }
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
