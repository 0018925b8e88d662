//! Setting the presence body up for Rapier's collision events.
//!
//! To Rapier a fixed sensor is one more part of the level: a collider that hears of it is also tested
//! against every wall and floor. So without solid events, the flags are on only while a sensor is near.

use super::glue::{Hearing, marks};
use super::rapier::prelude::*;

/// Which events a character has asked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Heard {
    #[default]
    Nothing,
    Sensors,
    Everything,
}

impl Heard {
    pub fn new(sensor_events: bool, solid_events: bool) -> Self {
        match (sensor_events, solid_events) {
            (false, _) => Self::Nothing,
            (true, false) => Self::Sensors,
            (true, true) => Self::Everything,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Events {
    pub heard: Heard,
    /// Each collider that was changed to hear everything, with the flags that it had.
    changed: Vec<(ColliderHandle, Hearing)>,
}

impl Events {
    pub fn set(&mut self, heard: Heard, body: &RigidBody, colliders: &mut ColliderSet) {
        if std::mem::replace(&mut self.heard, heard) == heard {
            return;
        }
        for (handle, had) in self.changed.drain(..) {
            give(handle, had, colliders);
        }
        if heard == Heard::Everything {
            for &handle in body.colliders() {
                let had = colliders.get(handle).filter(is_solid).map(Hearing::of);
                if let Some(had) = had.filter(|had| had.with(Hearing::ALL) != *had) {
                    give(handle, had.with(Hearing::ALL), colliders);
                    self.changed.push((handle, had));
                }
            }
        }
    }

    /// If `body` hears only sensors, gives it the flags that are `needed`, and takes any others that are `spare`.
    #[inline]
    pub fn follow(
        &self,
        [needed, spare]: [Hearing; 2],
        body: &RigidBody,
        colliders: &mut ColliderSet,
    ) {
        if self.heard == Heard::Sensors {
            follow(needed, spare, body, colliders);
        }
    }
}

#[inline(never)]
fn follow(needed: Hearing, spare: Hearing, body: &RigidBody, colliders: &mut ColliderSet) {
    for &handle in body.colliders() {
        let Some(had) = colliders.get(handle).filter(is_solid).map(Hearing::of) else { continue };
        let mut kept = had.without(spare);
        // The step that no longer tests a pair reports its end, so the events outlast the types.
        if had.types.intersects(Hearing::ALL.types) {
            kept.events = had.events;
        }
        if kept.with(needed) != had {
            give(handle, kept.with(needed), colliders);
        }
    }
}

fn is_solid(collider: &&Collider) -> bool {
    !collider.is_sensor() && !marks::is_bumper(collider)
}

fn give(handle: ColliderHandle, flags: Hearing, colliders: &mut ColliderSet) {
    let Some(collider) = colliders.get_mut(handle) else { return };
    let has_new_types = !collider.active_collision_types().contains(flags.types);
    collider.set_active_collision_types(flags.types);
    collider.set_active_events(flags.events);
    // The broad phase looks for pairs only around what has moved, or was set on its body anew.
    if let Some(&offset) = collider.position_wrt_parent().filter(|_| has_new_types) {
        collider.set_position_wrt_parent(offset);
    }
}
