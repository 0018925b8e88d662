//! Catching a character whose level has loaded after it began to fall.

use super::adoption::CharacterBodies;
use super::bevy_rapier::prelude::*;
use super::character::Character;
use super::context::Context;
use bevy::prelude::*;

/// Puts a character back where it was spawned, if a collider has just appeared in the way that it has fallen from there.
///
/// Nothing tells a level that is still loading from one that is empty, so the character does not wait for it.
pub fn catch(
    mut characters: Query<(Entity, &mut Character)>,
    appeared: Query<(), (Added<RapierColliderHandle>, Without<Character>)>,
    mut contexts: Query<Context>,
    adoptions: Res<CharacterBodies>,
) {
    if appeared.is_empty() {
        return;
    }
    for (entity, mut character) in &mut characters {
        let Some((start, adoption)) = character.memory.fell_from.zip(adoptions.0.get(&entity))
        else {
            continue;
        };
        let Ok(context) = contexts.get_mut(adoption.context) else { continue };
        let (body, up) = (&adoption.body, adoption.body.get_up_direction());
        let fall = up * (body.translation() - start).dot(up).min(0.0);
        let Ok(Some(hit)) = body.test_move_in(&context.queries(), start, fall) else { continue };
        if appeared.contains(context.collider_entity(hit.collider))
            && hit.normal.dot(up) > 0.0
            && character.asked.teleport.is_none()
        {
            character.velocity = character.velocity.reject_from_normalized(up);
            character.teleport(start);
        }
    }
}
