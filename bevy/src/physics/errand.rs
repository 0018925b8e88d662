//! One call of the library's drop-in, for a `KinematicCharacterController`.

use super::bevy_rapier::prelude::*;
use super::clock::Run;
use super::context::{self, ContextItem};
use super::dim::slide::{Surfaces, control};
use super::exclusions::Exclusions;
use super::rapier::prelude as raw;
use bevy::prelude::*;

/// What a controller moves.
pub struct Subject {
    /// The entity of its body, or its own if it has none.
    pub entity: Entity,
    pub body: Option<raw::RigidBodyHandle>,
    pub collider: Option<raw::ColliderHandle>,
    pub shape: raw::SharedShape,
    /// Where the shape is on that entity.
    pub offset: raw::Pose,
    /// How that entity is turned.
    pub rotation: raw::Rotation,
    /// Where it is, if the step moves it too, and bevy_rapier is left to write its `Transform`.
    pub simulated: Option<Vect>,
}

impl Subject {
    pub fn put(&self, pose: raw::Pose, is_sudden: bool, context: &mut ContextItem) {
        if let Some(handle) = self.body {
            let body = &context.bodies.bodies[handle];
            if *body.next_position() == pose {
            } else if is_sudden || self.simulated.is_some() || !body.is_enabled() {
                context.bodies.bodies[handle].set_position(pose, true);
            } else {
                context.bodies.bodies[handle].set_next_kinematic_position(pose);
            }
        } else if let Some(handle) = self.collider
            && *context.colliders.colliders[handle].position() != pose
        {
            context.colliders.colliders[handle].set_position(pose);
        }
    }
}

/// One call of the drop-in.
pub struct Errand<'a> {
    pub settings: &'a KinematicCharacterController,
    pub subject: &'a Subject,
    /// The shape's pose.
    pub pose: raw::Pose,
    pub desired: Vect,
    pub run: &'a Run,
}

impl Errand<'_> {
    /// Works out the move and pushes what it meets. Also returns its floor.
    pub fn run(
        &self,
        context: &mut ContextItem,
        (surfaces, passed): (&Surfaces, [&Exclusions; 2]),
        collisions: &mut Vec<control::CharacterCollision>,
    ) -> (control::EffectiveCharacterMovement, Option<raw::ColliderHandle>) {
        let Self { settings, subject, pose, desired, run } = *self;
        let excluded_bodies: Vec<_> = (settings.exclude_rigid_bodies.iter())
            .filter_map(|entity| context.bodies.entity2body().get(entity).copied())
            .chain(subject.body)
            .collect();
        let blocks = |handle, collider: &raw::Collider| {
            let entity = context::entity(collider.user_data);
            Some(handle) != subject.collider
                && !passed.iter().any(|passed| passed.contains(collider))
                && !settings.exclude_colliders.contains(&entity)
                && collider.parent().is_none_or(|body| !excluded_bodies.contains(&body))
                && settings.filter_predicate.as_ref().is_none_or(|own| own.test(entity, collider))
        };
        let filter = raw::QueryFilter {
            flags: settings.filter_flags,
            groups: settings.filter_groups.map(Into::into),
            // Told of its own collider, the drop-in would take one that awaits a step for a sign that it has been carried.
            exclude_collider: Some(raw::ColliderHandle::invalid()),
            exclude_rigid_body: None,
            predicate: Some(&blocks),
        };
        let body_mass = subject.body.map(|body| context.bodies.bodies[body].mass());
        let mass = settings.custom_mass.or(body_mass).unwrap_or(0.0);

        let (controller, shape) = (self.controller(), &*subject.shape);
        let mut queries = context.queries_mut(filter);
        let report = |collision| collisions.push(collision);
        let moved = controller.move_shape_among(
            (&run.params, surfaces),
            &queries.as_ref(),
            shape,
            &pose,
            desired,
            report,
        );
        if settings.apply_impulse_to_dynamic_bodies {
            controller.solve_character_collision_impulses(
                run.nominal,
                &mut queries,
                shape,
                mass,
                &*collisions,
            );
        }
        moved
    }

    fn controller(&self) -> control::KinematicCharacterController {
        let settings = self.settings;
        control::KinematicCharacterController {
            up: settings.up,
            offset: settings.offset,
            slide: settings.slide,
            autostep: settings.autostep,
            max_slope_climb_angle: settings.max_slope_climb_angle,
            min_slope_slide_angle: settings.min_slope_slide_angle,
            snap_to_ground: settings.snap_to_ground,
            normal_nudge_factor: settings.normal_nudge_factor,
        }
    }
}
