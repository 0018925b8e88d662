//! Asking about a character by its entity, from any system.

use super::adoption::CharacterBodies;
use super::bevy_rapier::prelude::*;
use super::context;
use super::dim::CharacterBody;
use super::rapier::prelude as raw;
use super::report::SlideCollision;
use crate::Side;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use rapier_slide::Error;

/// Questions about a `Character` and its surroundings, as of the last tick. Lengths are in world units.
///
/// Each fails with `Error::NoCollider` for an entity that is no character or is waiting, and with an error that names the cause for a number that is
/// not finite.
#[derive(SystemParam)]
pub struct CharacterQueries<'w, 's> {
    bodies: Res<'w, CharacterBodies>,
    contexts: Query<
        'w,
        's,
        (
            &'static RapierContextSimulation,
            &'static RapierRigidBodySet,
            &'static RapierContextColliders,
        ),
    >,
}

/// A surface that a character touches.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Touch {
    /// Its collider.
    pub entity: Entity,
    /// The triangle, segment, cell or part of that; 0 for a plain shape.
    pub subshape: u32,
    /// What it is to the character.
    pub side: Side,
    /// Its nearest point, in world units.
    pub point: Vect,
    /// The unit direction from there to the character.
    pub normal: Vect,
}

/// A place to climb onto. The character gets there if it goes up by `rise`, and then straight to `translation`.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ledge {
    /// The collider that it would stand on.
    pub entity: Entity,
    /// The horizontal unit normal of the wall under the ledge.
    pub wall_normal: Vect,
    /// Where its origin would be, in world units.
    pub translation: Vect,
    /// How far it must go up before it can go across, in world units.
    pub rise: f32,
}

/// How deep a character is in `Water`.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Submersion {
    /// The water's collider.
    pub entity: Entity,
    /// How much of its height is in water, from 0 to 1.
    pub fraction: f32,
    /// How far the surface is above its lowest point, in world units.
    pub depth: f32,
}

fn entity(queries: &raw::QueryPipeline, collider: raw::ColliderHandle) -> Entity {
    context::entity(queries.colliders[collider].user_data)
}

impl CharacterQueries<'_, '_> {
    fn of(&self, character: Entity) -> Result<(&CharacterBody, raw::QueryPipeline<'_>), Error> {
        let adoption = self.bodies.0.get(&character).ok_or(Error::NoCollider)?;
        let (simulation, bodies, colliders) =
            self.contexts.get(adoption.context).map_err(|_| Error::BodyRemoved)?;
        Ok((&adoption.body, context::queries(simulation, bodies, colliders)))
    }

    /// Whether the character would be clear of all that blocks it, with its origin at `translation`. Give a `shape` to ask about another than its own.
    pub fn fits_at(
        &self,
        character: Entity,
        translation: Vect,
        shape: Option<&Collider>,
    ) -> Result<bool, Error> {
        let (body, queries) = self.of(character)?;
        body.fits_at(&queries, shape.map(|shape| &*shape.raw), translation, body.rotation())
    }

    /// What the character would hit first, if it went straight by `motion` from `from`.
    pub fn test_move(
        &self,
        character: Entity,
        from: Vect,
        motion: Vect,
    ) -> Result<Option<SlideCollision>, Error> {
        let (body, queries) = self.of(character)?;
        Ok(body
            .test_move_in(&queries, from, motion)?
            .map(|hit| SlideCollision::of(hit, entity(&queries, hit.collider))))
    }

    /// Every collider and tile that the character touches, whether it presses on it or not.
    pub fn touching(&self, character: Entity) -> Result<Vec<Touch>, Error> {
        let (body, queries) = self.of(character)?;
        let touches = body.get_all_contacts(&queries)?.into_iter().map(|contact| Touch {
            entity: entity(&queries, contact.collider),
            subshape: contact.subshape,
            side: match contact.side {
                rapier_slide::Side::Floor => Side::Floor,
                rapier_slide::Side::Wall => Side::Wall,
                rapier_slide::Side::Ceiling => Side::Ceiling,
            },
            point: contact.point,
            normal: contact.normal,
        });
        Ok(touches.collect())
    }

    /// The lowest ledge that the character could climb onto, on a wall within `reach` and at most `max_height` above its feet.
    pub fn find_ledge(
        &self,
        character: Entity,
        reach: Vect,
        max_height: f32,
    ) -> Result<Option<Ledge>, Error> {
        let (body, queries) = self.of(character)?;
        Ok(body.find_ledge(&queries, reach, max_height)?.map(|ledge| Ledge {
            entity: entity(&queries, ledge.collider),
            wall_normal: ledge.wall_normal,
            translation: ledge.translation,
            rise: ledge.rise,
        }))
    }

    /// How deep the character is in `Water`, or `None` if it is dry.
    pub fn submersion(&self, character: Entity) -> Result<Option<Submersion>, Error> {
        let (body, queries) = self.of(character)?;
        let wet = body.submersion(&queries)?;
        Ok(wet.map(|wet| Submersion {
            entity: entity(&queries, wet.collider),
            fraction: wet.fraction,
            depth: wet.depth,
        }))
    }

    /// The place on the floor under the character's middle.
    pub fn feet(&self, character: Entity) -> Result<Vect, Error> {
        let (body, queries) = self.of(character)?;
        body.get_feet(&queries)
    }
}
