//! Passing on what the game has asked of its characters: filters, shapes, attachments and drops.

use super::adoption::CharacterBodies;
use super::bevy_rapier::prelude::*;
use super::character::Character;
use super::context::{self, Context, ContextItem};
use super::dim::CharacterBody;
use super::exclusions::Exclusions;
use super::level::Levels;
use super::placement::Placements;
use super::rapier::prelude as raw;
use crate::ShapeRefused;
use crate::complaints::Complaints;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use rapier_slide::Error;
use std::cell::LazyCell;
use std::sync::Arc;

#[derive(SystemParam)]
pub struct Requests<'w, 's> {
    characters: Query<'w, 's, (Entity, &'static mut Character)>,
    ignored: Query<'w, 's, Entity, With<ControllerIgnored>>,
    crowd: Query<'w, 's, Entity, With<Character>>,
    colliders: Query<'w, 's, &'static mut Collider>,
    refusals: MessageWriter<'w, ShapeRefused>,
}

pub fn pass_on(
    mut requests: Requests,
    mut contexts: Query<Context>,
    mut adoptions: ResMut<CharacterBodies>,
    mut placements: ResMut<Placements>,
    mut complaints: ResMut<Complaints>,
    levels: Res<Levels>,
) {
    for mut context in &mut contexts {
        requests.pass_on_filters(&context, &mut adoptions, &levels);
        for (entity, mut character) in &mut requests.characters {
            let adoption =
                adoptions.0.get_mut(&entity).filter(|found| found.context == context.entity);
            let Some(adoption) = adoption else { continue };
            let (body, before) = (&mut adoption.body, character.is_shape_refused());

            let attached = attach(&mut character, body, &mut context);
            let changed = change_shape(&mut character, body, &mut context, &mut requests.colliders);
            if std::mem::take(&mut character.inner.drops_through) {
                body.drop_through();
            }

            if character.is_shape_refused() && !before {
                requests.refusals.write(ShapeRefused { character: entity });
            }
            for error in [attached, changed].into_iter().filter_map(Result::err) {
                complaints.log(entity, error);
                character.inner.setup_error = Some(error);
            }
            if let Some(placement) = placements.0.get_mut(&entity) {
                placement.position = body.translation();
            }
            adoption.save(&mut character);
        }
    }
}

impl Requests<'_, '_> {
    fn pass_on_filters(
        &self,
        context: &ContextItem,
        adoptions: &mut CharacterBodies,
        levels: &Levels,
    ) {
        let ignored = LazyCell::new(|| Arc::new(Exclusions::of(self.ignored, &context.bodies)));
        let crowd = LazyCell::new(|| Arc::new(Exclusions::of(self.crowd, &context.bodies)));
        for (&entity, adoption) in
            adoptions.0.iter_mut().filter(|(_, found)| found.context == context.entity)
        {
            let Ok((_, character)) = self.characters.get(entity) else { continue };
            adoption.body.set_surfaces(levels.surfaces(context.entity));
            let own = Exclusions::of(character.exceptions.iter().copied(), &context.bodies);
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

/// An entity that has no body yet is waited for.
fn attach(
    character: &mut Character,
    body: &mut CharacterBody,
    context: &mut ContextItem,
) -> Result<(), Error> {
    let wanted =
        character.attached_to.and_then(|entity| context.bodies.entity2body().get(&entity).copied());
    if wanted == body.get_attachment() {
        return Ok(());
    }
    let Some(wanted) = wanted else {
        body.detach();
        return Ok(());
    };
    let params = context.simulation.integration_parameters;
    // Attaching takes a platform's share out of the velocity.
    body.velocity = if character.velocity.is_finite() { character.velocity } else { Vect::ZERO };
    body.attach_to(context.world(&params), wanted)?;
    character.velocity = body.velocity;
    Ok(())
}

fn change_shape(
    character: &mut Character,
    body: &mut CharacterBody,
    context: &mut ContextItem,
    colliders: &mut Query<&mut Collider>,
) -> Result<(), Error> {
    let Some(mut request) = character.inner.shape.take() else { return Ok(()) };
    let is_solid = |handle: &&raw::ColliderHandle| {
        let collider = &context.colliders.colliders[**handle];
        collider.is_enabled() && !collider.is_sensor()
    };
    let solid = context.bodies.bodies[body.handle()].colliders().iter().find(is_solid);
    let component = solid.and_then(|&solid| colliders.get_mut(context.collider_entity(solid)).ok());
    let mut component = component.ok_or(Error::NoCollider)?;
    request.shape.set_scale(component.scale(), context.config.scaled_shape_subdivision);

    let (params, shape) = (context.simulation.integration_parameters, request.shape.raw.clone());
    let changed = match request.anchor {
        Some(anchor) => body.set_shape_anchored(context.world(&params), shape, anchor),
        None => body.set_shape(context.world(&params), shape),
    };
    if changed == Err(Error::NoRoom) {
        request.is_refused = true;
        character.inner.shape = Some(request);
        return Ok(());
    }
    changed.map(|()| *component = request.shape)
}
