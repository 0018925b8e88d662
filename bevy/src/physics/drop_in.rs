//! Running the library's drop-in for bevy_rapier's `KinematicCharacterController`.

use super::bevy_rapier::prelude::*;
use super::character::Character;
use super::clock::{Clock, Run};
use super::context::{self, Context, ContextItem};
use super::dim::{self, slide::control};
use super::exclusions::Exclusions;
use super::hierarchy::Hierarchy;
use super::placement::{Edit, Placement, Placements};
use super::rapier::parry::query::ShapeCastOptions;
use super::rapier::prelude::{self as raw, RigidBodyType};
use crate::KeepRapierController;
use crate::complaints::Complaints;
use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::query::QueryData;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

type Upgraded = (Without<KeepRapierController>, Without<Character>);

/// The `translation` of each upgraded controller in this run.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct Orders(EntityHashMap<Option<Vect>>);

/// Leaves bevy_rapier's controller nothing to do.
pub fn take_orders(
    mut orders: ResMut<Orders>,
    mut controllers: Query<(Entity, &mut KinematicCharacterController), Upgraded>,
) {
    orders.clear();
    for (entity, mut controller) in &mut controllers {
        orders.insert(entity, controller.translation.and_then(|_| controller.translation.take()));
    }
}

#[derive(QueryData)]
#[query_data(mutable)]
pub struct Controller {
    entity: Entity,
    settings: &'static mut KinematicCharacterController,
    output: Option<&'static mut KinematicCharacterControllerOutput>,
    link: Option<&'static RapierContextEntityLink>,
    body: Option<&'static RapierRigidBodyHandle>,
    collider: Option<&'static RapierColliderHandle>,
}

#[derive(SystemParam)]
pub struct Mover<'w, 's> {
    commands: Commands<'w, 's>,
    clock: Clock<'w>,
    hierarchy: Hierarchy<'w, 's>,
    placements: ResMut<'w, Placements>,
    complaints: ResMut<'w, Complaints>,
    collisions: Local<'s, Vec<control::CharacterCollision>>,
}

pub fn move_controllers(
    mut contexts: Query<(Context, Has<DefaultRapierContext>)>,
    mut controllers: Query<Controller, Upgraded>,
    ignored: Query<Entity, With<ControllerIgnored>>,
    orders: Res<Orders>,
    mut mover: Mover,
) {
    for (mut context, is_default) in contexts.iter_mut().filter(|_| !orders.is_empty()) {
        let (run, ignored) =
            (mover.clock.coming(&context), Exclusions::of(ignored, &context.bodies));
        let is_here = |controller: &ControllerItem| {
            controller.link.map_or(is_default, |link| link.0 == context.entity)
        };
        // Each must be where it belongs before any other moves.
        let mut ready = Vec::new();
        for mut controller in controllers.iter_mut().filter(is_here).collect::<Vec<_>>() {
            let order = orders.get(&controller.entity).copied().flatten();
            match mover.take_hold(&controller, &mut context) {
                Some(subject) => ready.push((controller, subject, order)),
                None => controller.settings.translation = order,
            }
        }
        for (mut controller, subject, order) in ready {
            mover.obey(&mut controller, &subject, order, (&mut context, &run, &ignored));
        }
    }
}

/// What a controller moves.
struct Subject {
    /// The entity of its body, or its own if it has none.
    entity: Entity,
    body: Option<raw::RigidBodyHandle>,
    collider: Option<raw::ColliderHandle>,
    shape: raw::SharedShape,
    /// Where the shape is on that entity.
    offset: raw::Pose,
    /// How that entity is turned.
    rotation: raw::Rotation,
    /// Where it is, if the step moves it too, and bevy_rapier is left to write its `Transform`.
    simulated: Option<Vect>,
}

impl Subject {
    fn put(&self, pose: raw::Pose, is_sudden: bool, context: &mut ContextItem) {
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

impl Mover<'_, '_> {
    /// `None` for a controller that has no shape yet, or is nowhere.
    fn take_hold(
        &mut self,
        controller: &ControllerItem,
        context: &mut ContextItem,
    ) -> Option<Subject> {
        let collider = controller
            .collider
            .and_then(|own| Some((own.0, context.colliders.colliders.get(own.0)?)));
        let body = controller.body.map(|own| own.0).or_else(|| collider?.1.parent());
        let body = body.and_then(|handle| Some((handle, context.bodies.bodies.get(handle)?)));
        let on_body =
            collider.and_then(|(_, own)| own.position_wrt_parent().copied()).unwrap_or_default();
        let (shape, offset) = match &controller.settings.custom_shape {
            Some((shape, translation, rotation)) => (
                shape.raw.clone(),
                on_body * raw::Pose::from_parts(*translation, dim::to_rapier(*rotation)),
            ),
            None => (collider?.1.shared_shape().clone(), on_body),
        };
        let simulated = body.map(|(_, body)| body).filter(|body| {
            body.is_enabled() && body.body_type() != RigidBodyType::KinematicPositionBased
        });
        let mut subject = Subject {
            entity: body.map_or(controller.entity, |(_, body)| context::entity(body.user_data)),
            body: body.map(|(handle, _)| handle),
            collider: collider.map(|(handle, _)| handle),
            shape,
            offset,
            rotation: simulated.map_or(raw::Rotation::IDENTITY, |body| *body.rotation()),
            simulated: simulated.map(|body| body.translation()),
        };
        if subject.simulated.is_none() {
            let (_, pose, edit) = self.placements.hold(
                subject.entity,
                (context.entity, subject.body),
                &self.hierarchy,
            )?;
            if !pose.is_finite() {
                self.placements.0.remove(&subject.entity);
                return None;
            }
            subject.rotation = pose.rotation;
            subject.put(pose, matches!(edit, Edit::Spawn), context);
        }
        Some(subject)
    }

    fn obey(
        &mut self,
        controller: &mut ControllerItem,
        subject: &Subject,
        order: Option<Vect>,
        (context, run, ignored): (&mut ContextItem, &Run, &Exclusions),
    ) {
        let placement = self.placements.0.get_mut(&subject.entity).filter(|held| held.is_held);
        let was_grounded = controller.output.as_ref().is_some_and(|output| output.grounded);
        // A platform carries it in a frame for which the game has no order, too.
        let rides = was_grounded
            && run.steps > 0
            && placement.as_ref().is_some_and(|held| !held.is_teleported);
        let Some(start) = subject.simulated.or(placement.as_ref().map(|held| held.position)) else {
            return;
        };
        let Some(desired) = order.or(rides.then_some(Vect::ZERO)) else { return };
        let settings = &*controller.settings;
        if !desired.is_finite() {
            self.complaints
                .log(controller.entity, "the controller's `translation` is NaN or infinite");
        } else if settings.up.try_normalize().is_none() {
            self.complaints
                .log(controller.entity, "the controller's `up` is zero, NaN or infinite");
        }

        self.collisions.clear();
        let mut moved = control::EffectiveCharacterMovement {
            translation: Vect::ZERO,
            grounded: was_grounded,
            is_sliding_down_slope: false,
        };
        if context.config.physics_pipeline_active {
            let pose = raw::Pose::from_parts(start, subject.rotation);
            let errand = Errand { settings, subject, pose: pose * subject.offset, desired, run };
            let floor;
            (moved, floor) = errand.run(
                context,
                ignored,
                self.clock.draws_between_steps(),
                &mut self.collisions,
            );
            subject.put(pose.append_translation(moved.translation), false, context);
            if let Some(placement) = placement {
                note_move(placement, moved.translation, floor, context);
            }
        }
        if order.is_some() {
            self.report(controller, desired, &moved, context);
        }
    }

    fn report(
        &mut self,
        controller: &mut ControllerItem,
        desired: Vect,
        moved: &control::EffectiveCharacterMovement,
        context: &ContextItem,
    ) {
        let reused =
            controller.output.as_mut().map(|output| std::mem::take(&mut output.collisions));
        let mut collisions = reused.unwrap_or_default();
        collisions.clear();
        collisions.extend(self.collisions.iter().map(|collision| CharacterCollision {
            entity: context.collider_entity(collision.handle),
            character_translation: collision.character_pos.translation,
            character_rotation: dim::from_rapier(collision.character_pos.rotation),
            translation_applied: collision.translation_applied,
            translation_remaining: collision.translation_remaining,
            hit: ShapeCastHit::from_rapier(collision.hit, true),
        }));
        let output = KinematicCharacterControllerOutput {
            grounded: moved.grounded,
            desired_translation: desired,
            effective_translation: moved.translation,
            collisions,
            is_sliding_down_slope: moved.is_sliding_down_slope,
        };
        match &mut controller.output {
            Some(old) => **old = output,
            None => _ = self.commands.entity(controller.entity).try_insert(output),
        }
    }
}

fn note_move(
    placement: &mut Placement,
    translation: Vect,
    floor: Option<raw::ColliderHandle>,
    context: &ContextItem,
) {
    placement.position += translation;
    // The drop-in is carried only by bodies that the step moves.
    let carries = |floor: &raw::ColliderHandle| {
        let body = context.colliders.colliders[*floor].parent();
        body.and_then(|body| context.bodies.bodies.get(body)).is_some_and(|body| !body.is_fixed())
    };
    placement.stand_on(floor.filter(carries), context);
}

/// One call of the drop-in.
struct Errand<'a> {
    settings: &'a KinematicCharacterController,
    subject: &'a Subject,
    /// The shape's pose.
    pose: raw::Pose,
    desired: Vect,
    run: &'a Run,
}

impl Errand<'_> {
    /// Works out the move and pushes what it meets. Also returns its floor, if it `needs_floor`.
    fn run(
        &self,
        context: &mut ContextItem,
        ignored: &Exclusions,
        needs_floor: bool,
        collisions: &mut Vec<control::CharacterCollision>,
    ) -> (control::EffectiveCharacterMovement, Option<raw::ColliderHandle>) {
        let Self { settings, subject, pose, desired, run } = *self;
        let excluded_bodies: Vec<_> = (settings.exclude_rigid_bodies.iter())
            .filter_map(|entity| context.bodies.entity2body().get(entity).copied())
            .collect();
        let blocks = |_, collider: &raw::Collider| {
            let entity = context::entity(collider.user_data);
            !ignored.contains(collider)
                && !settings.exclude_colliders.contains(&entity)
                && collider.parent().is_none_or(|body| !excluded_bodies.contains(&body))
                && settings.filter_predicate.as_ref().is_none_or(|own| own.test(entity, collider))
        };
        let filter = raw::QueryFilter {
            flags: settings.filter_flags,
            groups: settings.filter_groups.map(Into::into),
            exclude_collider: subject.collider,
            exclude_rigid_body: subject.body,
            predicate: Some(&blocks),
        };
        let body_mass = subject.body.map(|body| context.bodies.bodies[body].mass());
        let mass = settings.custom_mass.or(body_mass).unwrap_or(0.0);

        let (controller, shape) = (self.controller(), &*subject.shape);
        let mut queries = context.queries_mut(filter);
        let report = |collision| collisions.push(collision);
        let moved = controller.move_shape_with(
            &run.params,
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
        let floor = (needs_floor && moved.grounded).then(|| self.floor(&queries.as_ref()));
        (moved, floor.flatten())
    }

    /// What is under the shape as the move begins. The drop-in does not say what it stands on.
    fn floor(&self, queries: &raw::QueryPipeline) -> Option<raw::ColliderHandle> {
        let shape = &*self.subject.shape;
        let down = self.settings.up.normalize_or_zero()
            * -shape.compute_local_aabb().half_extents().min_element();
        let filter = raw::QueryFilter {
            flags: queries.filter.flags | raw::QueryFilterFlags::EXCLUDE_SENSORS,
            ..queries.filter
        };
        let options = ShapeCastOptions::with_max_time_of_impact(1.0);
        queries
            .with_filter(filter)
            .cast_shape(&self.pose, down, shape, options)
            .map(|(floor, _)| floor)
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
