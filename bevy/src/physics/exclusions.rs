//! Entities to pass through.

use super::bevy_rapier::prelude::*;
use super::context;
use super::rapier::prelude as raw;
use bevy::ecs::entity::EntityHashSet;
use bevy::platform::collections::HashSet;
use bevy::prelude::*;

/// Entities of one context, each with its own collider and all those of its body.
#[derive(Default)]
pub struct Exclusions {
    colliders: EntityHashSet,
    bodies: HashSet<raw::RigidBodyHandle>,
}

impl Exclusions {
    pub fn of(entities: impl IntoIterator<Item = Entity>, set: &RapierRigidBodySet) -> Self {
        let mut exclusions = Self::default();
        for entity in entities {
            exclusions.colliders.insert(entity);
            exclusions.bodies.extend(set.entity2body().get(&entity));
        }
        exclusions
    }

    pub fn is_empty(&self) -> bool {
        self.colliders.is_empty()
    }

    pub fn contains(&self, collider: &raw::Collider) -> bool {
        self.colliders.contains(&context::entity(collider.user_data))
            || collider.parent().is_some_and(|body| self.bodies.contains(&body))
    }
}
