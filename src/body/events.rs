//! Setting the presence body up for Rapier's collision events.

use super::glue::marks;
use super::rapier::prelude::*;

/// `None` while they are off. Otherwise each collider that was changed, with the flags that it had.
#[derive(Clone, Debug, Default)]
pub(super) struct Events(Option<Vec<(ColliderHandle, ActiveCollisionTypes, ActiveEvents)>>);

impl Events {
    pub fn are_on(&self) -> bool {
        self.0.is_some()
    }

    /// Has Rapier report the sensors that `body` enters, whatever they are attached to, or undoes that.
    pub fn set(&mut self, on: bool, body: &RigidBody, colliders: &mut ColliderSet) {
        if !on {
            for (handle, types, events) in self.0.take().into_iter().flatten() {
                colliders
                    .get_mut(handle)
                    .into_iter()
                    .for_each(|collider| set_flags(collider, types, events));
            }
        } else if self.0.is_none() {
            self.0 = Some(
                body.colliders().iter().filter_map(|&handle| enable(handle, colliders)).collect(),
            );
        }
    }
}

/// Returns the flags that the collider had, if it needed more.
fn enable(
    handle: ColliderHandle,
    colliders: &mut ColliderSet,
) -> Option<(ColliderHandle, ActiveCollisionTypes, ActiveEvents)> {
    let collider = colliders
        .get(handle)
        .filter(|collider| !collider.is_sensor() && !marks::is_bumper(collider))?;
    let (had_types, had_events) = (collider.active_collision_types(), collider.active_events());
    let types = had_types
        | ActiveCollisionTypes::KINEMATIC_FIXED
        | ActiveCollisionTypes::KINEMATIC_KINEMATIC;
    let events = had_events | ActiveEvents::COLLISION_EVENTS;
    if (types, events) == (had_types, had_events) {
        return None;
    }
    set_flags(&mut colliders[handle], types, events);
    Some((handle, had_types, had_events))
}

fn set_flags(collider: &mut Collider, types: ActiveCollisionTypes, events: ActiveEvents) {
    collider.set_active_collision_types(types);
    collider.set_active_events(events);
    // The broad phase looks for pairs only around what has moved, or was set on its body anew.
    if let Some(&offset) = collider.position_wrt_parent() {
        collider.set_position_wrt_parent(offset);
    }
}
