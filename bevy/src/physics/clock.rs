//! What bevy_rapier is about to do with time. It tells nobody, so its arithmetic is followed here.

use super::bevy_rapier::prelude::*;
use super::context::ContextItem;
use crate::schedules::InFixedLoop;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

#[derive(SystemParam)]
pub struct Clock<'w> {
    mode: Res<'w, TimestepMode>,
    time: Res<'w, Time>,
    fixed_loop: Res<'w, InFixedLoop>,
}

/// One run of the physics schedule, for one context.
#[derive(Clone, Copy)]
pub struct Run {
    pub is_active: bool,
    /// How many ticks it has. They have no length in a pause.
    pub ticks: u32,
    /// The length of each, in seconds of the world's time.
    pub dt: f32,
    /// How many times Rapier steps in all.
    pub steps: usize,
    /// How much of the world's time the game takes this run for, in seconds.
    pub nominal: f32,
    /// Parameters for one step that stands for all of them.
    pub params: IntegrationParameters,
    /// The game's time that its last step ends at, in seconds.
    pub ends_at: f64,
    /// What the context's `SimulationToRenderTime` is after it.
    pub lead: f32,
}

impl Run {
    pub fn substeps(&self) -> usize {
        self.steps / self.ticks.max(1) as usize
    }

    /// Parameters for one step that stands for those of one tick.
    pub fn tick_params(&self) -> IntegrationParameters {
        let num_solver_iterations =
            (self.params.num_solver_iterations / self.ticks.max(1) as usize).max(1);
        IntegrationParameters { dt: self.dt, num_solver_iterations, ..self.params }
    }
}

impl Clock<'_> {
    /// Valid until the step.
    pub fn coming(&self, context: &ContextItem) -> Run {
        let (delta, mut lead) = (self.time.delta_secs(), context.lead.diff);
        let (ticks, dt, substeps, nominal) = match *self.mode {
            TimestepMode::Fixed { dt, substeps } => (1, dt, substeps, dt),
            TimestepMode::Variable { max_dt, time_scale, substeps } => {
                let dt = (delta * time_scale).min(max_dt);
                (1, dt, substeps, dt)
            }
            TimestepMode::Interpolated { dt, time_scale, substeps } => {
                lead += delta;
                (take_ticks(&mut lead, dt), dt * time_scale, substeps, delta * time_scale)
            }
        };
        let is_active = context.config.physics_pipeline_active;
        let ticks = if is_active { ticks } else { 0 };
        let dt = if substeps > 0 && dt > 0.0 { dt } else { 0.0 };
        let steps = if dt > 0.0 { substeps.saturating_mul(ticks as usize) } else { 0 };
        let mut params = context.simulation.integration_parameters;
        params.dt = dt * ticks as f32;
        params.num_solver_iterations = params.num_solver_iterations.saturating_mul(steps.max(1));
        Run {
            is_active,
            ticks,
            dt,
            steps,
            nominal,
            params,
            ends_at: self.time.elapsed_secs_f64() - f64::from(lead),
            lead,
        }
    }

    /// By how many ticks the picture trails the world. Valid after the step.
    pub fn lag(&self, lead: &SimulationToRenderTime) -> f32 {
        match *self.mode {
            TimestepMode::Interpolated { dt, .. } if dt > 0.0 => (-lead.diff / dt).clamp(0.0, 1.0),
            _ => 0.0,
        }
    }

    /// The seconds of the game's time that this run of the schedule is for.
    pub fn delta(&self) -> f32 {
        self.time.delta_secs()
    }

    pub fn is_in_fixed_loop(&self) -> bool {
        self.fixed_loop.0
    }

    /// Whether frames are drawn between steps.
    pub fn draws_between_steps(&self) -> bool {
        self.is_in_fixed_loop() || matches!(*self.mode, TimestepMode::Interpolated { .. })
    }
}

/// By subtraction, because a division rounds another way when a tick is just due.
fn take_ticks(owed: &mut f32, dt: f32) -> u32 {
    let mut ticks = 0;
    while *owed > 0.0 && *owed - dt < *owed {
        *owed -= dt;
        ticks += 1;
    }
    ticks
}
