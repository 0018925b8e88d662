//! Moving the characters through the ticks of one run.

use super::adoption::{Adoption, CharacterBodies};
use super::character::Character;
use super::clock::{Clock, Run};
use super::context::{Context, ContextItem};
use super::locomotion::Locomotion;
use super::placement::{Placement, Placements, Stride};
use crate::complaints::Complaints;
use crate::messages::{Jumped, Outbox};
use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use rapier_slide::{Error, MotionMode};

/// The stair offset shrinks to about a third in this many seconds.
const STAIR_EASING: f32 = 0.07;
/// A stair offset under this many skins is over, so that an idle character's components rest.
const LEAST_STAIR_OFFSET: f32 = 1.0e-3;

#[derive(QueryData)]
#[query_data(mutable)]
pub struct Walker {
    entity: Entity,
    character: &'static mut Character,
    locomotion: Option<&'static mut Locomotion>,
}

pub fn move_characters(
    mut contexts: Query<Context>,
    mut walkers: Query<Walker>,
    mut adoptions: ResMut<CharacterBodies>,
    mut placements: ResMut<Placements>,
    mut complaints: ResMut<Complaints>,
    mut outbox: Outbox,
    clock: Clock,
) {
    for mut context in &mut contexts {
        let run = clock.coming(&context);
        if run.ticks == 0 {
            continue;
        }
        let mut crowd: Vec<_> =
            adoptions.0.iter_mut().filter(|(_, found)| found.context == context.entity).collect();
        // An order that a replay has too, which that of a query is not.
        crowd.sort_unstable_by_key(|(_, adoption)| adoption.body.handle().into_raw_parts());
        for tick in 0..run.ticks {
            for (entity, adoption) in &mut crowd {
                let (Ok(mut walker), Some(placement)) =
                    (walkers.get_mut(**entity), placements.0.get_mut(*entity))
                else {
                    continue;
                };
                if tick == 0 {
                    let stairs = [walker.character.inner.stair_offset; 2];
                    placement.stride = Stride { ticks: run.ticks, stairs, ..default() };
                }
                if run.dt > 0.0 {
                    let outcome = walker.tick(adoption, &mut context, &run, &mut outbox);
                    walker.character.inner.move_error =
                        outcome.inspect_err(|error| complaints.log(**entity, error)).err();
                    walker.note_tick(adoption, placement, &context);
                }
            }
        }
    }
}

impl WalkerItem<'_, '_> {
    fn tick(
        &mut self,
        adoption: &mut Adoption,
        context: &mut ContextItem,
        run: &Run,
        outbox: &mut Outbox,
    ) -> Result<(), Error> {
        let (body, character) = (&mut adoption.body, &mut *self.character);
        let (kept, was_attached) = (body.velocity, body.get_attachment().is_some());
        body.velocity = character.velocity;
        let mut has_jumped = Ok(false);
        if let Some(locomotion) = &mut self.locomotion {
            let (gait, jump) = (locomotion.resolve(context.length_unit()), locomotion.read_jump());
            has_jumped = gait.drive(body, locomotion.wish, jump, run.dt);
        }
        // One whose gait is refused still falls.
        if (self.locomotion.is_none() || has_jumped.is_err())
            && body.settings().motion_mode == MotionMode::Grounded
        {
            body.velocity += body.get_gravity() * run.dt;
        }
        if let Err(error) = body.move_and_slide(context.world(&run.params), run.dt) {
            // A NaN would make the state unlike itself, and so look like a rollback.
            body.velocity = kept;
            return Err(error);
        }

        character.velocity = body.velocity;
        if was_attached && body.get_attachment().is_none() {
            character.attached_to = None;
        }
        let offset =
            character.inner.stair_offset - body.get_up_direction() * body.get_stepped_height();
        let is_over = offset.length() < LEAST_STAIR_OFFSET * body.settings().skin;
        let left = if is_over { 0.0 } else { ops::exp(-run.dt / STAIR_EASING) };
        character.inner.stair_offset = offset * left;
        if has_jumped == Ok(true) {
            outbox.jumped.write(Jumped { character: self.entity });
        }
        character.report.update(self.entity, body, context, outbox)?;
        has_jumped.map(drop)
    }

    fn note_tick(
        &mut self,
        adoption: &mut Adoption,
        placement: &mut Placement,
        context: &ContextItem,
    ) {
        adoption.save(&mut self.character);
        let (body, character) = (&adoption.body, &*self.character);
        let went =
            body.translation() - std::mem::replace(&mut placement.position, body.translation());
        placement.stride.stairs[1] = character.inner.stair_offset;
        if character.interpolates {
            placement.stride.own += went;
            let seat = body
                .get_attachment()
                .and_then(|seat| context.bodies.bodies.get(seat)?.colliders().first().copied());
            placement.stand_on(seat.or(body.get_floor_collider()), context);
        } else {
            placement.stride.stairs[0] = character.inner.stair_offset;
            placement.stand_on(None, context);
        }
    }
}
