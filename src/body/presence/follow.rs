//! Telling the world of a move.

use super::config::Config;
use super::log::MoveLog;
use super::phases::Ground;
use super::pose::Presence;
use super::prelude::*;
use super::push::push_and_weigh;
use super::pushed::Pushed;
use super::state::{BodyState, Unstepped};
use super::world::{Clock, Surroundings, WorldCollision};

/// What the presence body must know of a move.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct PresenceNotes {
    pub surroundings: Surroundings,
    /// The box of the character's shape, around its origin.
    pub bounds: Bounds,
    /// Whether the character was put where it has no room, and went to a place beside that.
    pub has_jumped: bool,
    /// Whether that was a pile, where its leaf must stay until the physics step.
    pub has_left_pile: bool,
    pub dynamic_floor: Option<DynamicFloor>,
    /// The velocity that the move was given, which is what it pushes with.
    pub push_velocity: DVec,
    pub clock: Clock,
}

/// The dynamic floor on which a character's own motion began, at `start`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DynamicFloor {
    collider: ColliderHandle,
    start: DVec,
    normal: DVec,
}

impl PresenceNotes {
    /// For a character whose own motion begins at `position`, on `ground`.
    pub fn dynamic_floor(position: DVec, ground: &Ground) -> Option<DynamicFloor> {
        ground.support().filter(|floor| floor.tag.class.is_dynamic()).map(|floor| DynamicFloor {
            collider: floor.tag.collider,
            start: position,
            normal: floor.normal,
        })
    }

    /// Where the `presence` body must start the coming physics step, if not where it is.
    #[inline(always)]
    pub fn start_of_step(
        &self,
        (config, state): (&Config, &BodyState),
        collisions: &[WorldCollision],
        presence: &RigidBody,
    ) -> Option<Pose> {
        // As a motion, that would carry and strike others. In a pile, the physics step would pair it with them all.
        if self.has_jumped || self.would_shove((config, state), collisions) {
            return Some(state.pose().append_translation(-state.last_move.carry));
        }
        // If a physics step was due and has not come, none may: the world is paused, or only detects collisions.
        let waited = state.presence.unstepped.filter(|_| state.is_ahead_of(presence))?.time;
        (waited >= state.last_move.world_dt).then(|| *presence.next_position())
    }

    /// The physics step takes the presence body straight to its target, and holds it to the contacts that it
    /// starts with. So a move that went round a corner of a dynamic body, such as up or down a stair, would
    /// shove that body with no limit. So would one that is too fast for the step, which cuts the velocity
    /// that keeps it ahead of its floor.
    fn would_shove(
        &self,
        (config, state): (&Config, &BodyState),
        collisions: &[WorldCollision],
    ) -> bool {
        let is_behind =
            |place: DVec, normal: DVec| (state.position - place).dot(normal) < -config.skin / 2.0;
        let went_round = |WorldCollision { contact, position, .. }: &WorldCollision| {
            contact.tag.class.is_dynamic() && is_behind(*position, contact.normal)
        };
        let is_too_fast = |start: DVec| {
            (state.position - start + to_f64(state.last_move.carry)).length()
                > f64::from(self.clock.max_speed * state.last_move.world_dt)
        };
        self.surroundings.dominance.is_some()
            && (collisions.iter().any(went_round)
                || self.dynamic_floor.is_some_and(|DynamicFloor { start, normal, .. }| {
                    is_behind(start, normal) || is_too_fast(start)
                }))
    }
}

/// Has the dynamic bodies near a move feel it.
#[inline(never)]
pub(crate) fn act_on_bodies(
    (config, state): (&Config, &mut BodyState),
    log @ MoveLog { notes, .. }: &MoveLog,
    pushed: &mut Pushed,
    colliders: &ColliderSet,
) {
    // A floor that fell asleep under the character's weight must feel it move or leave.
    if let Some(floor) =
        notes.dynamic_floor.and_then(|floor| colliders.get(floor.collider)?.parent())
        && (notes.push_velocity.without(config.up) != DVec::ZERO || state.contacts.floor.is_none())
    {
        pushed.bodies[floor].wake_up(true);
    }
    for strike in &log.strikes {
        if let Some((shove, point)) = strike.shove.zip(strike.contact.point)
            && pushed.bodies.contains(shove.body)
        {
            pushed.apply_impulse(
                shove.body,
                to_real(shove.direction * -strike.impulse),
                to_real(point),
            );
        }
    }
    if config.settings.push_bodies {
        push_and_weigh((config, state), notes.push_velocity, log, pushed, colliders);
    }
}

impl Presence {
    /// Sends the body after the character. Returns whether the broad phase must look for its pairs again.
    #[inline(always)]
    pub fn follow_move(
        &mut self,
        (config, state): (&Config, &mut BodyState),
        log @ MoveLog { notes, .. }: &MoveLog,
        bodies: &mut RigidBodySet,
        colliders: &mut ColliderSet,
    ) -> bool {
        let dominance = notes.surroundings.dominance;
        self.send_to(config, state.pose(), bodies, colliders);

        let body = &bodies[self.handle];
        let (now, unstepped) = (body.translation(), state.presence.unstepped);
        let has_stepped = unstepped.is_some_and(|unstepped| unstepped.presence != now);
        let has_new_pairs =
            self.listen((config, &notes.clock), (&log.neighbours, has_stepped), body, colliders);
        let waited = unstepped.filter(|_| !has_stepped).map_or(0.0, |unstepped| unstepped.time);
        state.presence.unstepped = (now != to_real(state.position))
            .then_some(Unstepped { presence: now, time: waited + state.last_move.dt });

        if dominance.is_some() || state.presence.own_dominance.is_some() {
            state.presence.own_dominance =
                self.match_dominance(dominance, state.presence.own_dominance, bodies);
        }
        has_new_pairs
    }

    /// A dynamic body passes through one of lower dominance. But to the solver the more dominant of two
    /// bodies stands still, so the presence body is only raised while such a body is `near`. Returns
    /// its `own` dominance, while that is not the one that it has.
    fn match_dominance(
        &self,
        near: Option<i8>,
        own: Option<i8>,
        bodies: &mut RigidBodySet,
    ) -> Option<i8> {
        let now = bodies[self.handle].dominance_group();
        let own = own.unwrap_or(now);
        let wanted = own.max(near.unwrap_or(own));
        if wanted != now {
            bodies[self.handle].set_dominance_group(wanted);
        }
        (wanted != own).then_some(own)
    }
}
