//! What a character remembers, in a form that scenes and snapshots can hold.

use super::bevy_rapier::prelude::*;
use super::context::{self, ContextItem};
use super::dim::slide::State;
use super::rapier::prelude as raw;
use bevy::ecs::entity::MapEntities;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Reflect, MapEntities, Clone, Debug, Default)]
pub struct Memory {
    /// Whose it is. A scene maps this to the new entity, and a clone on another entity does not.
    #[entities]
    owner: Option<Entity>,
    state: Option<Stored>,
    /// The entity of each body and collider that the state names, since a loaded scene has other handles.
    #[entities]
    bodies: Vec<Named>,
    #[entities]
    colliders: Vec<Named>,
    /// The context and body that it was taken from. `None` if it was loaded.
    #[reflect(ignore, clone)]
    source: Option<(Entity, raw::RigidBodyHandle)>,
    /// The floor that the messages last told of.
    #[entities]
    pub floor: Option<Entity>,
    /// The `attached_to` that the body has been given.
    #[entities]
    pub seat: Option<Entity>,
    /// Its greatest extent when it first moved, which a crouch does not change.
    pub size: Option<f32>,
    /// Where it was put, for as long as it has only fallen since.
    pub fell_from: Option<Vect>,
}

/// The library's state, which reflection serializes in the library's own format.
#[derive(Reflect, Serialize, Deserialize, Clone, Copy, Debug, PartialEq)]
#[reflect(opaque, Serialize, Deserialize, Clone, Debug, PartialEq)]
#[serde(transparent)]
struct Stored(State);

#[derive(Reflect, MapEntities, Clone, Copy, Debug)]
struct Named {
    handle: (u32, u32),
    #[entities]
    entity: Entity,
}

impl Memory {
    pub fn is_of(&self, entity: Entity) -> bool {
        self.owner == Some(entity) && self.state.is_some()
    }

    /// Whether it holds a state that was taken from this very body, and so has that world's handles.
    pub fn is_from(&self, context: Entity, body: raw::RigidBodyHandle) -> bool {
        self.source == Some((context, body))
    }

    pub fn is_loaded(&self) -> bool {
        self.source.is_none()
    }

    pub fn holds(&self, state: &State) -> bool {
        self.state.as_ref().is_some_and(|stored| stored.0 == *state)
    }

    /// Takes the `state` of the character `owner`, which has this `body`.
    pub fn save(
        &mut self,
        (owner, body): (Entity, raw::RigidBodyHandle),
        state: State,
        context: &ContextItem,
    ) {
        let Self { bodies, colliders, .. } = self;
        bodies.clear();
        colliders.clear();
        let note = |named: &mut Vec<Named>, handle, user_data: Option<u128>| {
            let entity =
                user_data.map(context::entity).filter(|&entity| entity != Entity::PLACEHOLDER);
            named.extend(entity.map(|entity| Named { handle, entity }));
        };
        let state = state.map_handles(
            |body| {
                note(
                    bodies,
                    body.into_raw_parts(),
                    context.bodies.bodies.get(body).map(|found| found.user_data),
                );
                Some(body)
            },
            |collider| {
                let found = context.colliders.colliders.get(collider);
                note(colliders, collider.into_raw_parts(), found.map(|found| found.user_data));
                Some(collider)
            },
        );
        (self.owner, self.state, self.source) =
            (Some(owner), Some(Stored(state)), Some((context.entity, body)));
    }

    /// The state, with the handles that its entities have in `context`.
    pub fn load(&self, context: &ContextItem) -> Option<State> {
        let entity = |named: &[Named], handle| {
            named.iter().find(|named| named.handle == handle).map(|named| named.entity)
        };
        let (bodies, colliders) =
            (context.bodies.entity2body(), context.colliders.entity2collider());
        Some(self.state?.0.map_handles(
            |body| {
                entity(&self.bodies, body.into_raw_parts())
                    .map_or(Some(body), |entity| bodies.get(&entity).copied())
            },
            |collider| {
                entity(&self.colliders, collider.into_raw_parts())
                    .map_or(Some(collider), |entity| colliders.get(&entity).copied())
            },
        ))
    }

    /// Forgets where the character was, and what held it.
    pub fn forget(&mut self) {
        *self = Self { floor: self.floor, size: self.size, ..default() };
    }
}
