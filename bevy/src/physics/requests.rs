//! Passing on what the game has asked of its characters before a run: filters, shapes and seats.

use super::adoption::CharacterBodies;
use super::bevy_rapier::prelude::*;
use super::character::Character;
use super::context::{self, Context, ContextItem};
use super::dim::CharacterBody;
use super::exclusions::{Carried, Exclusions};
use super::level::Levels;
use super::placement::Placements;
use super::rapier::prelude as raw;
use super::shapes::Shapes;
use crate::ShapeRefused;
use crate::complaints::Complaints;
use crate::messages::send;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use rapier_slide::Error;
use std::cell::LazyCell;
use std::sync::Arc;

/// Takes the impulses of kinematic characters, which bevy_rapier would throw away.
pub fn take_impulses(
    pushed: Query<(&mut Character, &mut ExternalImpulse, &RigidBody), Changed<ExternalImpulse>>,
) {
    for (mut character, mut impulse, body) in pushed {
        if *body != RigidBody::Dynamic && impulse.impulse != Vect::ZERO {
            character.asked.impulse += std::mem::take(&mut impulse.impulse);
        }
    }
}

#[derive(SystemParam)]
pub struct Requests<'w, 's> {
    characters: Query<'w, 's, (Entity, &'static mut Character)>,
    ignored: Query<'w, 's, Entity, With<ControllerIgnored>>,
    crowd: Query<'w, 's, Entity, With<Character>>,
    parents: Query<'w, 's, &'static ChildOf>,
    carried: Res<'w, Carried>,
    levels: Res<'w, Levels>,
    shapes: Shapes<'w, 's>,
    commands: Commands<'w, 's>,
}

pub fn pass_on(
    mut requests: Requests,
    mut contexts: Query<Context>,
    mut adoptions: ResMut<CharacterBodies>,
    mut placements: ResMut<Placements>,
    mut complaints: ResMut<Complaints>,
) {
    for mut context in &mut contexts {
        requests.pass_on_filters(&context, &mut adoptions);
        for (entity, mut character) in &mut requests.characters {
            if character.inner.shape.is_none() && character.attached_to == character.memory.seat {
                continue;
            }
            let adoption =
                adoptions.0.get_mut(&entity).filter(|found| found.context == context.entity);
            let Some(adoption) = adoption else { continue };
            let (body, before) = (&mut adoption.body, character.is_shape_refused());

            let seated = take_seat(&mut character, body, &mut context, &requests.parents);
            let changed = requests.shapes.grant_request(&mut character, body, &mut context);
            if character.is_shape_refused() && !before {
                send(&mut requests.commands, ShapeRefused { character: entity });
            }
            for error in [seated, changed].into_iter().filter_map(Result::err) {
                complaints.log(entity, error);
                character.inner.setup_error = Some(error);
            }
            if let Some(placement) = placements.0.get_mut(&entity) {
                placement.position = body.translation();
            }
            adoption.save(entity, &mut character, &context);
        }
    }
}

impl Requests<'_, '_> {
    fn pass_on_filters(&self, context: &ContextItem, adoptions: &mut CharacterBodies) {
        let ignored = LazyCell::new(|| Arc::new(Exclusions::of(self.ignored, &context.bodies)));
        let crowd = LazyCell::new(|| Arc::new(Exclusions::of(self.crowd, &context.bodies)));
        let surfaces = self.levels.surfaces(context.entity);
        for (&entity, adoption) in
            adoptions.0.iter_mut().filter(|(_, found)| found.context == context.entity)
        {
            let Ok((_, character)) = self.characters.get(entity) else { continue };
            adoption.body.set_surfaces(surfaces.clone());
            let own = Exclusions::of(
                character.exceptions.iter().copied().chain(self.carried.by(entity)),
                &context.bodies,
            );
            let crowd = (!character.collides_with_characters).then(|| Arc::clone(&crowd));
            let (ignored, filter) = (Arc::clone(&ignored), character.filter.clone());
            if own.is_empty() && ignored.is_empty() && crowd.is_none() && filter.is_none() {
                adoption.body.clear_collider_filter();
                continue;
            }
            adoption.body.set_collider_filter(move |_, collider: &raw::Collider| {
                !own.contains(collider)
                    && !ignored.contains(collider)
                    && crowd.as_ref().is_none_or(|crowd| !crowd.contains(collider))
                    && (filter.as_ref()).is_none_or(|filter| {
                        filter.test(context::entity(collider.user_data), collider)
                    })
            });
        }
    }
}

/// Attaches the body to the nearest rigid body from `attached_to` up, or else to that collider. An entity that has neither yet is waited for.
fn take_seat(
    character: &mut Character,
    body: &mut CharacterBody,
    context: &mut ContextItem,
    parents: &Query<&ChildOf>,
) -> Result<(), Error> {
    if character.attached_to == character.memory.seat {
        return Ok(());
    }
    if character.memory.seat.take().is_some() {
        body.detach();
    }
    let Some(seat) = character.attached_to else { return Ok(()) };
    let mut line = std::iter::once(seat).chain(parents.iter_ancestors(seat));
    let vehicle = line.find_map(|entity| context.bodies.entity2body().get(&entity).copied());
    let params = context.simulation.integration_parameters;
    // Attaching takes a platform's share out of the velocity.
    body.velocity = if character.velocity.is_finite() { character.velocity } else { Vect::ZERO };
    match (vehicle, context.colliders.entity2collider().get(&seat).copied()) {
        (Some(vehicle), _) => body.attach_to(context.world(&params), vehicle)?,
        (None, Some(collider)) => body.attach_to_collider(context.world(&params), collider)?,
        (None, None) => return Ok(()),
    }
    (character.velocity, character.memory.seat) = (body.velocity, Some(seat));
    Ok(())
}
