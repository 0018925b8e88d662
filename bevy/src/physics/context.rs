//! One of bevy_rapier's worlds, lent in the library's terms.

use super::bevy_rapier::prelude::*;
use super::dim::slide::WorldMut;
use super::rapier::prelude as raw;
use bevy::ecs::query::QueryData;
use bevy::prelude::*;

#[derive(QueryData)]
#[query_data(mutable)]
pub struct Context {
    pub entity: Entity,
    pub simulation: &'static mut RapierContextSimulation,
    pub bodies: &'static mut RapierRigidBodySet,
    pub colliders: &'static mut RapierContextColliders,
    pub joints: &'static mut RapierContextJoints,
    pub config: &'static RapierConfiguration,
    pub lead: &'static SimulationToRenderTime,
}

impl ContextItem<'_, '_> {
    pub fn world<'a>(&'a mut self, params: &'a IntegrationParameters) -> WorldMut<'a> {
        let simulation = &mut *self.simulation;
        WorldMut::new(
            self.config.gravity,
            params,
            &mut simulation.broad_phase,
            &simulation.narrow_phase,
            &mut self.bodies.bodies,
            &mut self.colliders.colliders,
        )
        .with_multibody_joints(&mut self.joints.multibody_joints)
    }

    pub fn queries(&self) -> raw::QueryPipeline<'_> {
        queries(&self.simulation, &self.bodies, &self.colliders)
    }

    pub fn queries_mut<'a>(
        &'a mut self,
        filter: raw::QueryFilter<'a>,
    ) -> raw::QueryPipelineMut<'a> {
        self.simulation.broad_phase.as_query_pipeline_mut(
            self.simulation.narrow_phase.query_dispatcher(),
            &mut self.bodies.bodies,
            &mut self.colliders.colliders,
            filter,
        )
    }

    pub fn length_unit(&self) -> f32 {
        self.simulation.integration_parameters.length_unit
    }

    pub fn collider_entity(&self, handle: raw::ColliderHandle) -> Entity {
        self.colliders
            .colliders
            .get(handle)
            .map_or(Entity::PLACEHOLDER, |found| entity(found.user_data))
    }
}

pub fn queries<'a>(
    simulation: &'a RapierContextSimulation,
    bodies: &'a RapierRigidBodySet,
    colliders: &'a RapierContextColliders,
) -> raw::QueryPipeline<'a> {
    let dispatcher = simulation.narrow_phase.query_dispatcher();
    simulation.broad_phase.as_query_pipeline(
        dispatcher,
        &bodies.bodies,
        &colliders.colliders,
        raw::QueryFilter::new(),
    )
}

/// The entity in a `user_data`. What the game put into Rapier by hand has none.
pub fn entity(user_data: u128) -> Entity {
    Entity::try_from_bits(user_data as u64).unwrap_or(Entity::PLACEHOLDER)
}
