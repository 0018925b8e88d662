//! What the demos show of a character, and Rapier's own controller to compare it with.

use super::rapier::control::{
    CharacterAutostep, CharacterLength::Absolute, KinematicCharacterController,
};
use super::rapier::prelude::*;
use super::{Body, TraceEvent};
use rapier_slide::Phase;
use std::collections::VecDeque;

const PATH_TICKS: usize = 2400;
/// A cast is a few centimetres long, so those of a second are shown together.
const TRACE_TICKS: usize = 60;

/// A piece of a move's trace.
#[derive(Clone, Copy)]
pub struct Stroke {
    pub from: Vector,
    pub to: Vector,
    /// The phase of a cast, or `None` for the normal of a contact.
    pub phase: Option<Phase>,
}

#[derive(Default)]
pub struct Watch {
    /// While Rapier's controller drives, the upward speed that it leaves to the game.
    rapiers_rise: Option<f32>,
    /// The point and normal of each contact of the last tick.
    pub contacts: Vec<(Vector, Vector)>,
    /// Floor, wall and ceiling.
    pub touches: [bool; 3],
    /// Where the character was after each tick, and whether it was on a floor.
    pub path: VecDeque<(Vector, bool)>,
    /// The casts and contacts of the last ticks, if they are shown.
    trace: Option<VecDeque<Vec<Stroke>>>,
}

impl Watch {
    pub fn uses_rapiers(&self) -> bool {
        self.rapiers_rise.is_some()
    }

    pub fn switch_controller(&mut self) {
        self.rapiers_rise = if self.uses_rapiers() { None } else { Some(0.0) };
    }

    pub fn switch_trace(&mut self, body: &mut Body) {
        self.trace = self.trace.is_none().then(VecDeque::new);
        body.set_tracing(self.trace.is_some());
    }

    pub fn strokes(&self) -> impl Iterator<Item = &Stroke> {
        self.trace.iter().flatten().flatten()
    }

    /// Where the character is, `blend` of the way through the last tick.
    pub fn place(&self, blend: f32) -> Vector {
        let mut places = self.path.iter().rev().map(|step| step.0);
        let last = places.next().unwrap_or_default();
        places.next().unwrap_or(last).lerp(last, blend)
    }

    /// Notes a move by rapier-slide.
    pub fn note(&mut self, body: &Body) {
        self.contacts = body.get_slide_collisions().map(|hit| (hit.point, hit.normal)).collect();
        self.touches = [body.is_on_floor(), body.is_on_wall(), body.is_on_ceiling()];
        self.extend_path(body.translation());
        if let Some(trace) = &mut self.trace {
            trace.truncate(TRACE_TICKS - 1);
            let normal_length = 10.0 * body.settings().skin;
            trace.push_front(
                body.trace().filter_map(|event| stroke(event, normal_length)).collect(),
            );
        }
    }

    /// Moves the presence body with Rapier's controller, set up as like `body` as it can be.
    pub fn move_with_rapiers(
        &mut self,
        world: &mut PhysicsWorld,
        body: &Body,
        run: Vector,
        jump: Option<f32>,
    ) {
        let (settings, dt) = (body.settings(), world.integration_parameters.dt);
        let controller = KinematicCharacterController {
            offset: Absolute(settings.skin),
            snap_to_ground: Some(Absolute(settings.step_height)),
            autostep: Some(CharacterAutostep {
                max_height: Absolute(settings.step_height),
                min_width: Absolute(5.0 * settings.skin),
                include_dynamic_bodies: false,
            }),
            normal_nudge_factor: 1.0e-4 * world.integration_parameters.length_unit,
            ..Default::default()
        };
        let rise =
            if self.touches[0] { jump.unwrap_or(0.0) } else { self.rapiers_rise.unwrap_or(0.0) }
                + world.gravity.y * dt;
        let presence = &world.bodies[body.handle()];
        let (pose, shape) =
            (*presence.position(), world.colliders[presence.colliders()[0]].shared_shape().clone());
        let (filter, mut hits) =
            (QueryFilter::new().exclude_rigid_body(body.handle()).exclude_sensors(), Vec::new());
        let desired = (run + Vector::Y * rise) * dt;
        let moved = controller.move_shape(
            dt,
            &world.query_pipeline_with_filter(filter),
            &*shape,
            &pose,
            desired,
            |hit| hits.push(hit),
        );
        let mut queries = world.broad_phase.as_query_pipeline_mut(
            world.narrow_phase.query_dispatcher(),
            &mut world.bodies,
            &mut world.colliders,
            filter,
        );
        controller.solve_character_collision_impulses(
            dt,
            &mut queries,
            &*shape,
            settings.mass,
            &hits,
        );
        world.bodies[body.handle()]
            .set_next_kinematic_translation(pose.translation + moved.translation);

        self.contacts = hits.iter().map(|hit| (hit.hit.witness1, hit.hit.normal1)).collect();
        let meets = |side: fn(f32) -> bool| self.contacts.iter().any(|contact| side(contact.1.y));
        self.touches = [moved.grounded, meets(|up| up.abs() < 0.7), meets(|up| up < -0.7)];
        self.rapiers_rise = Some(if self.touches[2] { rise.min(0.0) } else { rise });
        self.extend_path(pose.translation + moved.translation);
    }

    fn extend_path(&mut self, place: Vector) {
        if self.path.len() == PATH_TICKS {
            self.path.pop_front();
        }
        self.path.push_back((place, self.touches[0]));
    }
}

fn stroke(event: TraceEvent, normal_length: f32) -> Option<Stroke> {
    match event {
        TraceEvent::Cast { phase, from, to, hit, .. } => {
            Some(Stroke { from, to: hit.map_or(to, |hit| from + hit.travel), phase: Some(phase) })
        }
        TraceEvent::Contact { surface, .. } => {
            let (from, normal) = (surface.point, surface.normal);
            Some(Stroke { from, to: from + normal * normal_length, phase: None })
        }
        _ => None,
    }
}
