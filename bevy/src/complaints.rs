//! Logging each fault of an entity once.

use bevy::ecs::entity::{Entities, EntityHashMap};
use bevy::prelude::*;
use std::fmt::Display;

/// What has been logged about each entity.
#[derive(Resource, Default)]
pub struct Complaints(EntityHashMap<Vec<String>>);

impl Complaints {
    pub fn log(&mut self, entity: Entity, cause: impl Display) {
        let cause = cause.to_string();
        // A bad value that changes on every frame is still one fault.
        let kind = cause.chars().filter(|letter| letter.is_alphabetic()).collect();
        let logged = self.0.entry(entity).or_default();
        if !logged.contains(&kind) {
            logged.push(kind);
            log::error!("entity {entity}: {cause}");
        }
    }

    pub fn forget_despawned(mut complaints: ResMut<Self>, entities: &Entities) {
        complaints.0.retain(|&entity, _| entities.contains(entity));
    }
}
