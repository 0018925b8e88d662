//! The messages for what a character runs into, and for what runs into it. Each is also an event for its observers.

use super::bevy_rapier::prelude::*;
use super::character::Character;
use super::context::{self, ContextItem};
use super::dim::{CharacterBody, slide};
use super::report::SlideCollision;
use crate::Side;
use crate::messages::send;
use bevy::prelude::*;

/// A character has met something in a tick: a wall, a ceiling, a floor that it lands on, or another character.
///
/// It is sent on every tick for each thing met, but not for the ground that the character walks on. If that thing is a character too,
/// it gets a `Hit` of its own.
#[derive(Message, EntityEvent, Reflect, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// Who.
    #[event_target]
    pub character: Entity,
    /// The collider that it met, or the other character.
    pub other: Entity,
    /// What that is to it. In a stomp, one has met a `Floor` and the other a `Ceiling`.
    pub side: Side,
    /// Where they touch, in world units.
    pub point: Vect,
    /// The unit direction from there to the character.
    pub normal: Vect,
    /// Whether it was the other character's move that met this one.
    pub is_by_other: bool,
}

/// A dynamic or kinematic body has run into a character. It is sent once, however long that goes on pushing.
#[derive(Message, EntityEvent, Reflect, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Impact {
    /// Who.
    #[event_target]
    pub character: Entity,
    /// The collider that struck it.
    pub by: Entity,
    /// The part of that which strikes, in world units.
    pub point: Vect,
    /// The unit direction from there to the character.
    pub normal: Vect,
    /// How fast the two closed, in world units per second.
    pub speed: f32,
    /// What would bring the character to a common speed with it, in mass times world units per second.
    pub impulse: Vect,
}

impl Impact {
    pub(super) fn of(character: Entity, impact: slide::Impact, context: &ContextItem) -> Self {
        let slide::Impact { collider, point, normal, speed, impulse, .. } = impact;
        Self { character, by: context.collider_entity(collider), point, normal, speed, impulse }
    }
}

/// What a surface with this `normal` is to `body`, by its slope.
fn side_of(body: &CharacterBody, normal: Vect) -> Side {
    let (settings, lean) = (body.settings(), normal.dot(body.get_up_direction()));
    if settings.motion_mode == rapier_slide::MotionMode::Floating
        || lean.abs() < ops::cos(settings.floor_max_angle)
    {
        Side::Wall
    } else if lean > 0.0 {
        Side::Floor
    } else {
        Side::Ceiling
    }
}

/// Sends a `Hit` for each of the `collisions` of the last move of `body`, which `had_floor` or not before it.
pub fn send_hits(
    character: Entity,
    (body, collisions): (&CharacterBody, &[SlideCollision]),
    had_floor: bool,
    context: &ContextItem,
    commands: &mut Commands,
) {
    for (index, (raw, met)) in body.get_slide_collisions().zip(collisions).enumerate() {
        let (side, SlideCollision { point, normal, .. }) = (side_of(body, met.normal), *met);
        let parent = context.colliders.colliders.get(raw.collider).and_then(|other| other.parent());
        let owner = parent
            .and_then(|parent| context.bodies.bodies.get(parent))
            .filter(|owner| owner.is_kinematic());
        let is_ground = had_floor
            && (side == Side::Floor
                || body.get_floor_collider() == Some(raw.collider) && !body.is_on_wall());
        if is_ground || collisions[..index].iter().any(|earlier| earlier.entity == met.entity) {
            continue;
        }
        let hit = Hit { character, other: met.entity, side, point, normal, is_by_other: false };
        match owner.map(|owner| context::entity(owner.user_data)) {
            Some(owner) => {
                let back = side_of(body, -normal);
                commands.queue(move |world: &mut World| send_to_both(world, hit, owner, back));
            }
            None => send(commands, hit),
        }
    }
}

/// Sends `hit`, and its reverse to the kinematic `owner` of what was hit if that is a character.
fn send_to_both(world: &mut World, hit: Hit, owner: Entity, side: Side) {
    if world.get::<Character>(owner).is_some() {
        send(&mut world.commands(), Hit { other: owner, ..hit });
        let back = Hit {
            character: owner,
            other: hit.character,
            side,
            normal: -hit.normal,
            is_by_other: true,
            ..hit
        };
        send(&mut world.commands(), back);
    } else {
        send(&mut world.commands(), hit);
    }
}
