//! Entities to pass through.

use super::bevy_rapier::prelude::*;
use super::character::Character;
use super::context;
use super::rapier::prelude as raw;
use bevy::ecs::entity::{EntityHashMap, EntityHashSet};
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

/// The rigid bodies among the descendants of each character and controller. One that pushed its bearer would drive it along.
#[derive(Resource, Default)]
pub struct Carried(EntityHashMap<Vec<Entity>>);

type Bearer = (Or<(With<Character>, With<KinematicCharacterController>)>, With<Children>);

impl Carried {
    pub fn by(&self, bearer: Entity) -> impl Iterator<Item = Entity> {
        self.0.get(&bearer).into_iter().flatten().copied()
    }

    pub fn gather(
        mut carried: ResMut<Self>,
        bodies: Query<Entity, (With<RigidBody>, With<ChildOf>)>,
        bearers: Query<(), Bearer>,
        parents: Query<&ChildOf>,
    ) {
        carried.0.clear();
        if bearers.is_empty() {
            return;
        }
        for body in bodies {
            for bearer in parents.iter_ancestors(body).filter(|&above| bearers.contains(above)) {
                carried.0.entry(bearer).or_default().push(body);
            }
        }
    }
}
