//! Taking back the moves of a crowd, when one of them is refused.

use super::character::{CharacterBody, Undo};
use super::prelude::*;
use super::world::rapier::math::DVector;
use super::world::{Holder, WorldMut};

/// The dynamic bodies that the moves so far may have pushed, each as it was before.
#[derive(Default)]
pub(super) struct PushedBodies(Vec<PushedBody>);

struct PushedBody {
    handle: RigidBodyHandle,
    velocity: RigidBodyVelocity<Real>,
    activation: RigidBodyActivation,
    /// Its multibody, and the speeds of the joints of that.
    joints: Option<(MultibodyIndex, DVector)>,
}

impl PushedBodies {
    /// Notes what the move that `character` has just taken will push.
    pub fn note(&mut self, character: &CharacterBody, world: &WorldMut) {
        if character.log.notes.surroundings.dominance.is_none() {
            return;
        }
        let CharacterBody { state, log, .. } = character;
        let met = log
            .collisions
            .iter()
            .map(|met| met.contact.tag.collider)
            .chain(log.strikes.iter().map(|strike| strike.contact.tag.collider))
            .chain(state.contacts.floor_collider());
        let seat = state.platform.anchor.and_then(|anchor| match anchor.holder {
            Holder::Body(seat) => Some(seat),
            Holder::Collider(_) => None,
        });
        for handle in met.filter_map(|collider| world.colliders.get(collider)?.parent()).chain(seat)
        {
            let Some(body) = world.bodies.get(handle).filter(|body| body.is_dynamic()) else {
                continue;
            };
            let joints = world.multibodies.as_deref().and_then(|set| {
                let index = set.rigid_body_link(handle)?.multibody;
                Some((index, set.get_multibody(index)?.generalized_velocity().into_owned()))
            });
            self.0.push(PushedBody {
                handle,
                velocity: *body.vels(),
                activation: *body.activation(),
                joints,
            });
        }
    }

    pub fn undo(&self, world: &mut WorldMut) {
        for PushedBody { handle, velocity, activation, joints } in self.0.iter().rev() {
            world.bodies[*handle].set_vels(*velocity, false);
            *world.bodies[*handle].activation_mut() = *activation;
            if let Some(((index, speeds), set)) = joints.as_ref().zip(world.multibodies.as_mut())
                && let Some(multibody) = set.get_multibody_mut(*index)
            {
                multibody.generalized_velocity_mut().copy_from(speeds);
            }
        }
    }
}

impl CharacterBody {
    pub(super) fn note_for_undo(&mut self, world: &WorldMut) {
        let (undo, body) = (self.undo.get_or_insert_default(), &world.bodies[self.presence.handle]);
        (undo.velocity, undo.state, undo.log.notes) = (self.velocity, self.state, self.log.notes);
        (undo.poses, undo.dominance) =
            ([*body.position(), *body.next_position()], body.dominance_group());
        undo.log.write(&self.log.collisions, &self.log.strikes, &[]);
        undo.log.trace.clone_from(&self.log.trace);
    }

    pub(super) fn undo(&mut self, world: &mut WorldMut) {
        let Some(undo) = self.undo.take() else { return };
        let Undo { velocity, state, log, poses: [now, next], dominance } = *undo;
        let (handle, undone) = (self.presence.handle, self.state.position);
        (self.velocity, self.state, self.log) = (velocity, state, log);
        if [now, next] != [*world.bodies[handle].position(), *world.bodies[handle].next_position()]
        {
            world.place(handle, now);
            world.bodies[handle].set_next_kinematic_position(next);
            world.bodies[handle].set_dominance_group(dominance);
            world.relist(handle);
            self.presence.listen_around((&self.config, &self.state), undone, world);
        }
    }
}
