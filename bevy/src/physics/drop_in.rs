//! Running the library's drop-in for bevy_rapier's `KinematicCharacterController`.

use super::bevy_rapier::prelude::*;
use super::character::Character;
use super::clock::{Clock, Run};
use super::context::{self, Context, ContextItem};
use super::dim::{self, slide::control};
use super::errand::{Errand, Subject};
use super::exclusions::{Carried, Exclusions};
use super::hierarchy::Hierarchy;
use super::level::Levels;
use super::placement::{Edit, Placements};
use super::platforms::Platforms;
use super::rapier::prelude::{self as raw, RigidBodyType};
use super::riders::Riders;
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
    riders: ResMut<'w, Riders>,
    level: (Res<'w, Levels>, Res<'w, Platforms>, Res<'w, Carried>),
    collisions: Local<'s, Vec<control::CharacterCollision>>,
}

pub fn move_controllers(
    mut contexts: Query<(Context, Has<DefaultRapierContext>)>,
    mut controllers: Query<Controller, Upgraded>,
    ignored: Query<Entity, With<ControllerIgnored>>,
    orders: Res<Orders>,
    mut mover: Mover,
) {
    mover.riders.retain(|entity| orders.contains_key(entity));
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
            let (placement, mut pose, edit) = self.placements.hold(
                subject.entity,
                (context.entity, subject.body),
                &self.hierarchy,
            )?;
            // With no memory to keep, a nudge is made at once.
            placement.position += std::mem::take(&mut placement.nudge);
            placement.set_scale(
                subject.shape.compute_local_aabb().extents().max_element(),
                context.length_unit(),
            );
            pose.translation = placement.position;
            if !pose.is_finite() {
                self.placements.0.remove(&subject.entity);
                return None;
            }
            if !matches!(edit, Edit::None) {
                self.riders.of(controller.entity).stand_on(None, context);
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
            let (levels, platforms, carried) = &self.level;
            let rider = self.riders.of(controller.entity);
            let deck = rider.deck(start, platforms, (context, run, self.clock.delta()));
            let up = settings.up.normalize_or_zero();
            let desired = desired
                - order.map_or(Vect::ZERO, |order| rider.carried_by_game(order, deck.in_run, up));
            // A floor that was moved by hand is in its new place already.
            let lift = up * deck.by_hand.dot(up);
            let (pose, desired) = (
                raw::Pose::from_parts(start + lift, subject.rotation),
                desired + deck.by_hand - lift,
            );
            let errand = Errand { settings, subject, pose: pose * subject.offset, desired, run };
            let passed = [ignored, &Exclusions::of(carried.by(subject.entity), &context.bodies)];
            let floor;
            (moved, floor) = errand.run(
                context,
                (&levels.surfaces(context.entity), passed),
                &mut self.collisions,
            );
            rider.stand_on(floor, context);
            subject.put(pose.append_translation(moved.translation), false, context);
            moved.translation += lift;
            if let Some(placement) = placement {
                placement.position += moved.translation;
                if self.clock.is_in_fixed_loop() {
                    (placement.stride.own, placement.stride.ticks) = (moved.translation, 1);
                }
                placement.stand_on(floor.filter(|_| self.clock.draws_between_steps()), context);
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
