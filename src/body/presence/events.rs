//! Setting the presence body up for Rapier's collision events.
//!
//! To Rapier a fixed sensor is one more static collider: a collider that gets its events is also tested
//! against every wall and floor. So without solid events, the flags are on only while a sensor is near.

use super::prelude::*;
use super::world::{EventFlags, marker};

/// Which events a character has asked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum EventMode {
    #[default]
    Nothing,
    Sensors,
    Everything,
}

impl EventMode {
    pub fn new(sensor_events: bool, solid_events: bool) -> Self {
        match (sensor_events, solid_events) {
            (false, _) => Self::Nothing,
            (true, false) => Self::Sensors,
            (true, true) => Self::Everything,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Events {
    pub mode: EventMode,
    /// Each collider that was changed to get all events, with the flags that it had.
    changed: Vec<(ColliderHandle, EventFlags)>,
}

impl Events {
    pub fn set(&mut self, mode: EventMode, body: &RigidBody, colliders: &mut ColliderSet) {
        if std::mem::replace(&mut self.mode, mode) == mode {
            return;
        }
        for (handle, had) in self.changed.drain(..) {
            give(handle, had, colliders);
        }
        if mode == EventMode::Everything {
            for &handle in body.colliders() {
                let had = colliders.get(handle).filter(is_solid).map(EventFlags::of);
                if let Some(had) = had.filter(|had| had.with(EventFlags::ALL) != *had) {
                    give(handle, had.with(EventFlags::ALL), colliders);
                    self.changed.push((handle, had));
                }
            }
        }
    }

    /// If `body` gets events only from sensors, gives it the flags that are `needed`, and takes any others that are `spare`.
    pub fn follow(
        &self,
        [needed, spare]: [EventFlags; 2],
        body: &RigidBody,
        colliders: &mut ColliderSet,
    ) {
        if self.mode == EventMode::Sensors {
            follow(needed, spare, body, colliders);
        }
    }
}

#[inline(never)]
fn follow(needed: EventFlags, spare: EventFlags, body: &RigidBody, colliders: &mut ColliderSet) {
    for &handle in body.colliders() {
        let Some(had) = colliders.get(handle).filter(is_solid).map(EventFlags::of) else {
            continue;
        };
        let mut kept = had.without(spare);
        // The step that no longer tests a pair reports its end, so the events outlast the types.
        if had.types.intersects(EventFlags::ALL.types) {
            kept.events = had.events;
        }
        if kept.with(needed) != had {
            give(handle, kept.with(needed), colliders);
        }
    }
}

fn is_solid(collider: &&Collider) -> bool {
    !collider.is_sensor() && !marker::is_bumper(collider)
}

fn give(handle: ColliderHandle, flags: EventFlags, colliders: &mut ColliderSet) {
    let Some(collider) = colliders.get_mut(handle) else { return };
    let has_new_types = !collider.active_collision_types().contains(flags.types);
    collider.set_active_collision_types(flags.types);
    collider.set_active_events(flags.events);
    // The broad phase looks for pairs only around what has moved, or was set on its body anew.
    if let Some(&offset) = collider.position_wrt_parent().filter(|_| has_new_types) {
        collider.set_position_wrt_parent(offset);
    }
}
