//! Making a frame's physics steps one at a time.
//!
//! bevy_rapier makes them all in one system, and a position-based body would go its whole way in the first. So where there
//! are several, that system is run once for each. Characters move between the ticks, and each body goes its share of the way.

use super::adoption::CharacterBodies;
use super::bevy_rapier::prelude::*;
use super::clock::{Clock, Run};
use super::context::{self, Context, ContextItem};
use super::moves::move_characters;
use super::placement::Placements;
use super::platforms::Platforms;
use super::rapier::prelude as raw;
use bevy::ecs::schedule::SystemWithAccess;
use bevy::prelude::*;

/// How far the present run of the physics schedule has come.
#[derive(Resource, Default)]
pub struct Ticks {
    runs: Vec<(Entity, Run)>,
    pub tick: u32,
    /// Where things are going in the whole run, and in this tick.
    goals: Vec<Goal>,
    tick_goals: Vec<Goal>,
}

/// Something that the game moves by its pose.
#[derive(Clone, Copy)]
pub enum Moved {
    Body(raw::RigidBodyHandle),
    Collider(raw::ColliderHandle),
}

#[derive(Clone, Copy)]
pub struct Goal {
    pub context: Entity,
    pub moved: Moved,
    pub from: raw::Pose,
    pub to: raw::Pose,
}

impl Moved {
    pub fn pose(self, context: &ContextItem) -> Option<raw::Pose> {
        match self {
            Self::Body(handle) => context.bodies.bodies.get(handle).map(|body| *body.position()),
            Self::Collider(handle) => {
                context.colliders.colliders.get(handle).map(|own| *own.position())
            }
        }
    }

    /// Has the coming step leave it at `pose`.
    pub fn send_to(self, pose: raw::Pose, context: &mut ContextItem) -> Option<()> {
        match self {
            Self::Body(handle) => match context.bodies.bodies.get_mut(handle)? {
                body if body.is_kinematic() => body.set_next_kinematic_position(pose),
                body => body.set_position(pose, true),
            },
            Self::Collider(handle) => {
                context.colliders.colliders.get_mut(handle)?.set_position(pose)
            }
        }
        Some(())
    }
}

impl Ticks {
    /// The run of `context`, if that has the present tick.
    pub fn run_of(&self, context: Entity) -> Option<Run> {
        self.runs
            .iter()
            .find(|(known, run)| *known == context && self.tick < run.ticks)
            .map(|&(_, run)| run)
    }
}

/// Sends what has `goals` in `context` to the end of the `part` of their way, of so many `parts`.
fn aim(goals: &[Goal], context: &mut ContextItem, [part, parts]: [usize; 2]) {
    let entity = context.entity;
    for Goal { moved, from, to, .. } in goals.iter().filter(|goal| goal.context == entity) {
        let pose =
            if part + 1 == parts { *to } else { from.lerp(to, (part + 1) as f32 / parts as f32) };
        moved.send_to(pose, context);
    }
}

/// The position-based bodies of `context` that have a target.
fn goals_of<'a>(
    context: &'a ContextItem,
    is_spread: impl Fn(Entity) -> bool + 'a,
) -> impl Iterator<Item = Goal> + 'a {
    context.bodies.bodies.iter().filter_map(move |(handle, body)| {
        let (from, to) = (*body.position(), *body.next_position());
        let is_sent = body.body_type() == raw::RigidBodyType::KinematicPositionBased
            && from != to
            && to.is_finite();
        (is_sent && is_spread(context::entity(body.user_data))).then_some(Goal {
            context: context.entity,
            moved: Moved::Body(handle),
            from,
            to,
        })
    })
}

/// Plans the run, before its first tick.
pub fn begin_run(
    mut ticks: ResMut<Ticks>,
    mut contexts: Query<Context>,
    (adoptions, placements, platforms): (Res<CharacterBodies>, Res<Placements>, Res<Platforms>),
    clock: Clock,
) {
    let Ticks { runs, tick, goals, .. } = &mut *ticks;
    *tick = 0;
    runs.clear();
    goals.clear();
    for context in &mut contexts {
        let run = clock.coming(&context);
        runs.push((context.entity, run));
        if run.ticks > 1 && run.steps > 0 {
            let is_spread =
                |entity| adoptions.get(entity).is_none() && !placements.is_teleported(entity);
            goals.extend(goals_of(&context, is_spread).chain(platforms.placed(context.entity)));
        }
    }
}

pub fn begin_tick(ticks: Res<Ticks>, mut contexts: Query<Context>) {
    for mut context in &mut contexts {
        if let Some(run) = ticks.run_of(context.entity) {
            aim(&ticks.goals, &mut context, [ticks.tick as usize, run.ticks as usize]);
        }
    }
}

/// Does for the tick that the characters have just made what bevy_rapier would, and notes where they are going.
fn prepare_steps(
    mut ticks: ResMut<Ticks>,
    mut contexts: Query<Context>,
    mut eased: Query<(
        &RapierRigidBodyHandle,
        &RapierContextEntityLink,
        &mut TransformInterpolation,
    )>,
    (placements, mode): (Res<Placements>, Res<TimestepMode>),
) {
    ticks.tick_goals.clear();
    for context in &mut contexts {
        let Some(run) = ticks.run_of(context.entity) else { continue };
        if run.substeps() > 1 {
            ticks.tick_goals.extend(goals_of(&context, |entity| !placements.is_teleported(entity)));
        }
        if ticks.tick + 1 == run.ticks && matches!(*mode, TimestepMode::Interpolated { .. }) {
            for (handle, _, mut ends) in
                eased.iter_mut().filter(|(_, link, _)| link.0 == context.entity)
            {
                (ends.start, ends.end) = (Moved::Body(handle.0).pose(&context), None);
            }
        }
    }
}

fn begin_substep(In(substep): In<usize>, ticks: Res<Ticks>, mut contexts: Query<Context>) {
    for mut context in &mut contexts {
        if let Some(run) = ticks.run_of(context.entity) {
            aim(&ticks.tick_goals, &mut context, [substep, run.substeps()]);
        }
    }
}

/// A system to stand in for bevy_rapier's `step`.
pub fn one_at_a_time(mut step: SystemWithAccess) -> impl FnMut(&mut World) -> Result {
    let mut is_ready = false;
    move |world| {
        if !std::mem::replace(&mut is_ready, true) {
            step.initialize(world);
        }
        let runs = &world.resource::<Ticks>().runs;
        match runs.iter().map(|&(_, run)| run).max_by_key(|run| run.steps) {
            Some(longest) if longest.steps > 1 => make_steps(world, &mut step, longest),
            _ => run_step(world, &mut step),
        }
    }
}

fn run_step(world: &mut World, step: &mut SystemWithAccess) -> Result {
    step.run((), world).map_err(|error| error.to_string().into())
}

fn make_steps(world: &mut World, step: &mut SystemWithAccess, longest: Run) -> Result {
    let (mode, runs) = (*world.resource::<TimestepMode>(), world.resource::<Ticks>().runs.clone());
    let set_mode = |world: &mut World, mode| {
        *world.resource_mut::<TimestepMode>().bypass_change_detection() = mode
    };
    let set_active = |world: &mut World, is_active: &dyn Fn(&Run) -> bool| {
        for (context, run) in runs.iter().filter(|(_, run)| run.is_active) {
            if let Some(mut config) = world.get_mut::<RapierConfiguration>(*context) {
                config.bypass_change_detection().physics_pipeline_active = is_active(run);
            }
        }
    };
    for tick in 0..longest.ticks {
        if tick > 0 {
            world.resource_mut::<Ticks>().tick = tick;
            world.run_system_cached(begin_tick)?;
            world.run_system_cached(move_characters)?;
        }
        world.run_system_cached(prepare_steps)?;
        for substep in 0..longest.substeps() {
            world.run_system_cached_with(begin_substep, substep)?;
            set_mode(
                world,
                TimestepMode::Fixed { dt: longest.dt / longest.substeps() as f32, substeps: 1 },
            );
            set_active(world, &|run| tick < run.ticks);
            let stepped = run_step(world, step);
            set_mode(world, mode);
            set_active(world, &|_| true);
            stepped?;
        }
    }
    for (context, run) in runs.iter().filter(|(_, run)| run.is_active) {
        if let Some(mut lead) = world.get_mut::<SimulationToRenderTime>(*context) {
            lead.diff = run.lead;
        }
        if let Some(mut simulation) = world.get_mut::<RapierContextSimulation>(*context) {
            simulation.integration_parameters.dt = run.dt;
        }
    }
    Ok(())
}
