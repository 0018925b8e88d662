//! The flags that a collider needs for Rapier to report the sensors that it enters.

use super::collider::{offset_on_body, parent_body};
use super::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct EventFlags {
    pub types: ActiveCollisionTypes,
    pub events: ActiveEvents,
}

impl EventFlags {
    pub const NONE: Self =
        Self { types: ActiveCollisionTypes::empty(), events: ActiveEvents::empty() };
    /// Enough for any sensor.
    pub const ALL: Self = Self {
        types: ActiveCollisionTypes::KINEMATIC_FIXED
            .union(ActiveCollisionTypes::KINEMATIC_KINEMATIC),
        events: ActiveEvents::COLLISION_EVENTS,
    };

    pub fn of(collider: &Collider) -> Self {
        Self { types: collider.active_collision_types(), events: collider.active_events() }
    }

    /// What the body `own` needs for events from `sensor`, beyond what that asks for itself.
    pub fn for_sensor(
        sensor: &Collider,
        own: Option<RigidBodyHandle>,
        bodies: &RigidBodySet,
    ) -> Self {
        if !sensor.is_sensor()
            || !sensor.is_enabled()
            || own.is_none_or(|own| sensor.parent() == Some(own))
        {
            return Self::NONE;
        }
        let types = match parent_body(sensor, bodies) {
            Some(body) if body.is_kinematic() => ActiveCollisionTypes::KINEMATIC_KINEMATIC,
            Some(body) if !body.is_fixed() => ActiveCollisionTypes::empty(),
            _ => ActiveCollisionTypes::KINEMATIC_FIXED,
        };
        Self { types, ..Self::ALL }.without(Self::of(sensor))
    }

    /// What the body `own` needs for the sensors around where it is, and where it is going.
    pub fn around(own: RigidBodyHandle, queries: &QueryPipeline) -> Self {
        let body = &queries.bodies[own];
        let colliders = body.colliders().iter().filter_map(|&handle| queries.colliders.get(handle));
        let near = colliders.flat_map(|collider| {
            let target = *body.next_position() * offset_on_body(collider);
            queries.intersect_aabb_conservative(collider.compute_swept_aabb(&target))
        });
        near.fold(Self::NONE, |all, (_, other)| {
            all.with(Self::for_sensor(other, Some(own), queries.bodies))
        })
    }

    pub fn with(self, other: Self) -> Self {
        Self { types: self.types | other.types, events: self.events | other.events }
    }

    pub fn without(self, other: Self) -> Self {
        Self { types: self.types - other.types, events: self.events - other.events }
    }
}
