//! Moving the characters through one tick.

use super::adoption::{Adoption, CharacterBodies};
use super::bevy_rapier::prelude::*;
use super::character::{Asked, Character};
use super::clock::Run;
use super::context::{Context, ContextItem};
use super::dim::CharacterBody;
use super::locomotion::{Locomotion, Stances};
use super::placement::{Placement, Placements, Stride};
use super::shapes::{Shapes, Solid};
use super::ticks::Ticks;
use crate::complaints::Complaints;
use crate::messages::{Jumped, send};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use rapier_slide::{Error, MotionMode};

#[derive(SystemParam)]
pub struct Outside<'w, 's> {
    shapes: Shapes<'w, 's>,
    complaints: ResMut<'w, Complaints>,
    commands: Commands<'w, 's>,
}

pub fn move_characters(
    mut contexts: Query<Context>,
    mut characters: Query<(&mut Character, Option<&mut Locomotion>, Option<&Stances>)>,
    (mut adoptions, mut placements, ticks): (
        ResMut<CharacterBodies>,
        ResMut<Placements>,
        Res<Ticks>,
    ),
    mut outside: Outside,
) {
    for mut context in &mut contexts {
        let Some(run) = ticks.run_of(context.entity) else { continue };
        let mut crowd: Vec<_> =
            adoptions.0.iter_mut().filter(|(_, found)| found.context == context.entity).collect();
        // An order that a replay has too, which that of a query is not.
        crowd.sort_unstable_by_key(|(_, adoption)| adoption.body.handle().into_raw_parts());
        for (&entity, adoption) in crowd {
            let (Ok((mut character, mut locomotion, stances)), Some(placement)) =
                (characters.get_mut(entity), placements.0.get_mut(&entity))
            else {
                continue;
            };
            if ticks.tick == 0 {
                placement.stride = Stride {
                    ticks: run.ticks,
                    stairs: [stair_offset(&adoption.body); 2],
                    ..default()
                };
            }
            if run.dt == 0.0 {
                continue;
            }
            // An idle character's components must not count as changed.
            let gist = |of: &Character| {
                (of.velocity, of.asked, of.attached_to, of.error(), of.report.gist())
            };
            let before = (gist(&character), locomotion.as_deref().copied());
            let mut walker = Walker {
                entity,
                character: character.bypass_change_detection(),
                locomotion: locomotion.as_mut().map(Mut::bypass_change_detection),
                stances,
            };
            let outcome = walker.tick(
                &mut adoption.body,
                placement.nudge,
                (&mut context, &run),
                &mut outside,
            );
            walker.character.inner.move_error =
                outcome.inspect_err(|error| outside.complaints.log(entity, error)).err();
            walker.note_tick(adoption, placement, &context);
            if gist(&character) != before.0 {
                character.set_changed();
            }
            locomotion
                .iter_mut()
                .filter(|now| Some(***now) != before.1)
                .for_each(DetectChangesMut::set_changed);
        }
    }
}

fn stair_offset(body: &CharacterBody) -> Vect {
    body.get_drawn_pose(1.0).translation - body.translation()
}

struct Walker<'a> {
    entity: Entity,
    character: &'a mut Character,
    locomotion: Option<&'a mut Locomotion>,
    stances: Option<&'a Stances>,
}

impl Walker<'_> {
    /// Makes the move, with a `nudge` of the `Transform` in it. A request that is refused does not keep it from being made.
    fn tick(
        &mut self,
        body: &mut CharacterBody,
        nudge: Vect,
        (context, run): (&mut ContextItem, &Run),
        outside: &mut Outside,
    ) -> Result<(), Error> {
        let kept = std::mem::replace(&mut body.velocity, self.character.velocity);
        let granted = grant(std::mem::take(&mut self.character.asked), nudge, body);
        let steered = self.steer(body, (context, run), outside);
        if let Err(error) = body.move_and_slide(context.world(&run.tick_params()), run.dt) {
            // A NaN would make the state unlike itself, and so look like a rollback.
            body.velocity = kept;
            return Err(error);
        }

        let character = &mut *self.character;
        character.velocity = body.velocity;
        if !body.is_attached() && character.memory.seat.take().is_some() {
            character.attached_to = None;
        }
        if body.get_slide_collision_count() > 0
            || body.is_on_floor()
            || body.is_attached()
            || body.is_launched()
        {
            character.memory.fell_from = None;
        }
        if let Some(locomotion) = &self.locomotion {
            let (gait, report) = (locomotion.resolve(context.length_unit()), &mut character.report);
            report.activity = gait.get_activity(body).into();
            (report.facing, report.is_crouching) = (gait.get_facing(body), gait.is_crouching(body));
        }
        let told = (self.entity, &mut character.memory.floor);
        character
            .report
            .update(told, body, context, &mut outside.commands)
            .and(granted)
            .and(steered)
    }

    /// Sets the velocity for the move.
    fn steer(
        &mut self,
        body: &mut CharacterBody,
        (context, run): (&mut ContextItem, &Run),
        outside: &mut Outside,
    ) -> Result<(), Error> {
        let Some(locomotion) = &mut self.locomotion else {
            if body.settings().motion_mode == MotionMode::Grounded {
                body.velocity += body.get_gravity() * run.dt;
            }
            return Ok(());
        };
        let gait = locomotion.resolve(context.length_unit());
        let stances = self.stances.and_then(|stances| Some((stances, Solid::of(body, context)?)));
        let shapes =
            stances.and_then(|(stances, solid)| outside.shapes.stances(stances, solid, context));
        let (was_crouching, params) = (gait.is_crouching(body), run.tick_params());
        let (has_jumped, outcome) =
            locomotion.drive(&gait, (body, shapes), &mut context.world(&params), run.dt);
        if has_jumped {
            send(&mut outside.commands, Jumped { character: self.entity });
        }
        if let Some((stances, solid)) = stances.filter(|_| gait.is_crouching(body) != was_crouching)
        {
            outside.shapes.write(
                if was_crouching { &stances.standing } else { &stances.crouching }.clone(),
                solid,
                context,
            );
        }
        outcome
    }

    fn note_tick(
        &mut self,
        adoption: &mut Adoption,
        placement: &mut Placement,
        context: &ContextItem,
    ) {
        adoption.save(self.entity, self.character, context);
        let body = &adoption.body;
        // A nudge has been drawn already, and a change of shape is not eased.
        let own = body.get_position_delta() - std::mem::take(&mut placement.nudge);
        placement.position = body.translation();
        placement.stride.stairs[1] = stair_offset(body);
        if self.character.interpolates && self.character.inner.move_error.is_none() {
            placement.stride.own += own;
            let seat = body
                .get_attachment()
                .and_then(|seat| context.bodies.bodies.get(seat)?.colliders().first().copied());
            let left = placement
                .carrier
                .filter(|_| body.get_platform_velocity() != Vect::ZERO)
                .map(|carrier| carrier.collider);
            placement.stand_on(seat.or(body.get_floor_collider()).or(left), context);
        } else {
            placement.stride.stairs[0] = stair_offset(body);
            placement.stand_on(None, context);
        }
    }
}

/// Passes on to `body` what was `asked` of it. Returns the first fault.
fn grant(asked: Asked, nudge: Vect, body: &mut CharacterBody) -> Result<(), Error> {
    if asked.drops_through {
        body.drop_through();
    }
    let outcomes = [
        asked.launch.map(|velocity| body.launch(velocity)),
        (asked.impulse != Vect::ZERO).then(|| body.apply_impulse(asked.impulse)),
        (asked.displacement + nudge != Vect::ZERO)
            .then(|| body.move_by(asked.displacement + nudge)),
    ];
    outcomes.into_iter().flatten().collect()
}
