//! What a call has done in the shadow, for JavaScript to do in the game's world.

use crate::fault::Result;
use crate::shadow::{Key, Shadow};
use crate::space::slide::State;
use crate::space::*;
use crate::sync::Given;

/// A dynamic body, its impulse, its torque impulse, and whether it was woken.
pub type Push = (RigidBodyHandle, Vector, AngVector, bool);

/// Bodies and colliders.
pub type Handles = (Vec<RigidBodyHandle>, Vec<ColliderHandle>);

impl Shadow {
    pub fn pushes(&self) -> Vec<Push> {
        let pushes = self.turn.dynamics.iter().filter_map(|&(handle, before)| {
            let body = self.bodies.get(handle)?;
            let is_woken = body.activation().time_since_can_sleep == 0.0;
            (is_woken || *body.vels() != before).then(|| {
                let impulse = (body.linvel() - before.linvel) * body.mass();
                (handle, impulse, torque_for(body, body.angvel() - before.angvel), is_woken)
            })
        });
        pushes.collect()
    }

    /// The colliders that must not pair a kinematic body with a dynamic one, because the character passes through.
    fn unpaired(&self) -> Vec<ColliderHandle> {
        let is_unpaired = |handle: &ColliderHandle| {
            let types = self.colliders.get(*handle).map(Collider::active_collision_types);
            types.is_some_and(|types| !types.intersects(ActiveCollisionTypes::DYNAMIC_KINEMATIC))
        };
        self.turn.colliders.iter().copied().filter(is_unpaired).collect()
    }
}

/// What `state` refers to, such as its floor.
pub fn handles_in(state: State) -> Handles {
    let (mut bodies, mut colliders) = Handles::default();
    let _ = state.map_handles(
        |body| {
            bodies.push(body);
            None
        },
        |collider| {
            colliders.push(collider);
            None
        },
    );
    (bodies, colliders)
}

/// Where a presence body was put, where it is going, and its dominance. What has not changed is `None`.
type Presence = ((Option<Vector>, Option<Rotation>), Vector, Option<Rotation>, Option<i8>);

fn changed<T: PartialEq>(now: T, before: T) -> Option<T> {
    (now != before).then_some(now)
}

exports! {
    fn body_changes(shadow, key: Key) -> Result<(Presence, Vec<Push>, Vec<ColliderHandle>, Handles)> {
        let character = &shadow.character(key)?.body;
        let body = &shadow.bodies[character.handle()];
        let (Given { pose, target, dominance }, next) = (shadow.turn.first_body, body.next_position());
        let place = (changed(body.translation(), pose.translation), changed(*body.rotation(), pose.rotation));
        let turn = changed(next.rotation, place.1.unwrap_or(target.rotation));
        let presence = (place, next.translation, turn, changed(body.dominance_group(), dominance));
        Ok((presence, shadow.pushes(), shadow.unpaired(), handles_in(character.state())))
    }

    /// Where a collider is on its body.
    fn collider_offset(shadow, key: Key) -> Result<Vector> {
        let offset = shadow.colliders[shadow.collider(key)?].position_wrt_parent();
        Ok(offset.map_or(Vector::ZERO, |offset| offset.translation))
    }
}
