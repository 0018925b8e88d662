//! Finding bevy_rapier's systems, whose schedule is private to it.

use bevy::ecs::schedule::{InternedScheduleLabel, InternedSystemSet, NodeId, SystemKey};
use bevy::prelude::*;

/// A set's own systems, in the schedule that runs them.
pub struct Found {
    pub schedule: InternedScheduleLabel,
    pub systems: Vec<SystemKey>,
}

impl Found {
    /// A schedule that only orders something against `set` has no systems in it, and is passed over.
    pub fn in_set<M>(schedules: &Schedules, set: impl IntoSystemSet<M>) -> Option<Self> {
        let set = set.into_system_set().intern();
        schedules.iter().find_map(|(_, schedule)| {
            let graph = schedule.graph();
            let members = graph.hierarchy().neighbors(NodeId::Set(graph.system_sets.get_key(set)?));
            let systems: Vec<_> = members.filter_map(|member| member.as_system()).collect();
            (!systems.is_empty()).then(|| Self { schedule: schedule.label(), systems })
        })
    }

    /// The sets by which to order against these systems, whose types we cannot name.
    pub fn type_sets(&self, schedules: &Schedules) -> Vec<InternedSystemSet> {
        let graph = schedules.get(self.schedule).map(Schedule::graph);
        let systems = self.systems.iter().filter_map(|&key| graph?.systems.get(key));
        systems.flat_map(|system| system.default_system_sets()).collect()
    }
}

/// Whether Bevy's fixed loop is running now.
#[derive(Resource, Default)]
pub struct InFixedLoop(pub bool);

pub fn watch_fixed_loop(app: &mut App) {
    let note = |is_in| move |mut flag: ResMut<InFixedLoop>| flag.0 = is_in;
    app.init_resource::<InFixedLoop>().add_systems(
        RunFixedMainLoop,
        (
            note(true).in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop),
            note(false)
                .in_set(RunFixedMainLoopSystems::AfterFixedMainLoop)
                .before(crate::SlideSystems::Draw),
        ),
    );
}
