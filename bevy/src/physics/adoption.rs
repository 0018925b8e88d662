//! Giving each `Character` one of the library's bodies, and keeping that with its entity.

use super::bevy_rapier::prelude::*;
use super::character::{Character, Saved};
use super::context::{Context, ContextItem};
use super::dim::CharacterBody;
use super::dim::slide::Settings;
use super::hierarchy::Hierarchy;
use super::placement::{Edit, Placement, Placements};
use super::rapier::prelude as raw;
use crate::complaints::Complaints;
use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use rapier_slide::Error;

/// The library's body behind each [`Character`], to ask it `fits_at`, `get_contacts` or `test_move_in`.
#[derive(Resource, Default)]
pub struct CharacterBodies(pub(super) EntityHashMap<Adoption>);

impl CharacterBodies {
    /// `None` while the character waits.
    pub fn get(&self, character: Entity) -> Option<&CharacterBody> {
        self.0.get(&character).map(|adoption| &adoption.body)
    }
}

pub(super) struct Adoption {
    pub body: CharacterBody,
    pub context: Entity,
    /// The rotation that the entity was last seen with.
    rotation: raw::Rotation,
}

#[derive(QueryData)]
#[query_data(mutable)]
pub struct Candidate {
    entity: Entity,
    character: &'static mut Character,
    link: &'static RapierContextEntityLink,
    handle: &'static RapierRigidBodyHandle,
    gravity_scale: Option<&'static GravityScale>,
}

impl CandidateItem<'_, '_> {
    fn settings(&self, context: &ContextItem) -> Settings {
        let mut settings = self.character.settings.resolve(context.length_unit());
        if let Some(GravityScale(scale)) = self.gravity_scale {
            settings.gravity = Some(settings.gravity.unwrap_or(context.config.gravity) * *scale);
        }
        // Given outright, since the library would learn of a change to the context's a tick late.
        settings.gravity.get_or_insert(context.config.gravity);
        settings
    }
}

/// Lets go of the bodies whose entities are no longer characters, or have been given other bodies.
pub fn release_former(
    mut adoptions: ResMut<CharacterBodies>,
    mut contexts: Query<Context>,
    candidates: Query<CandidateReadOnly>,
) {
    let is_former = |entity: &Entity, adoption: &mut Adoption| {
        !candidates.get(*entity).is_ok_and(|now| {
            (now.link.0, now.handle.0) == (adoption.context, adoption.body.handle())
        })
    };
    for (_, adoption) in adoptions.0.extract_if(is_former) {
        if let Ok(mut context) = contexts.get_mut(adoption.context) {
            adoption.release(&mut context);
        }
    }
}

/// Adopts the characters that can move, and tells each body what the game has done to its entity.
pub fn adopt(
    mut adoptions: ResMut<CharacterBodies>,
    mut placements: ResMut<Placements>,
    mut complaints: ResMut<Complaints>,
    mut contexts: Query<Context>,
    mut candidates: Query<Candidate>,
    hierarchy: Hierarchy,
) {
    for mut candidate in &mut candidates {
        let Ok(mut context) = contexts.get_mut(candidate.link.0) else { continue };
        let (entity, handle) = (candidate.entity, candidate.handle.0);
        let waits = can_move(handle, &context).err();
        if waits.is_some() || candidate.character.inner.saved.is_none() {
            adoptions.0.remove(&entity).into_iter().for_each(|old| old.release(&mut context));
        }
        if waits.is_some() {
            candidate.character.inner.setup_error = waits;
            // It may be anywhere when it goes on.
            candidate.character.inner.saved = None;
            continue;
        }
        let Some(held) = placements.hold(entity, (context.entity, Some(handle)), &hierarchy) else {
            continue;
        };
        let (placement, pose, edit) = held;
        let outcome = match adoptions.0.get_mut(&entity) {
            Some(adoption) => {
                adoption.follow(&mut candidate, &mut context, (placement, pose, edit))
            }
            None => Adoption::new(&candidate, &mut context, pose).map(|adoption| {
                adoption.save(&mut candidate.character);
                adoptions.0.insert(entity, adoption);
            }),
        };
        placement.is_held = adoptions.0.contains_key(&entity);
        outcome.inspect_err(|error| complaints.log(entity, error)).ok();
        candidate.character.inner.setup_error = outcome.err();
    }
}

/// Why a character must wait, which is no fault of the game's.
fn can_move(handle: raw::RigidBodyHandle, context: &ContextItem) -> Result<(), Error> {
    let body = context.bodies.bodies.get(handle).ok_or(Error::BodyRemoved)?;
    let is_solid = |handle: &raw::ColliderHandle| {
        let collider = context.colliders.colliders.get(*handle);
        collider.is_some_and(|collider| collider.is_enabled() && !collider.is_sensor())
    };
    if !body.is_kinematic() {
        Err(Error::NotKinematic)
    } else if !body.is_enabled() || !body.colliders().iter().any(is_solid) {
        Err(Error::NoCollider)
    } else {
        Ok(())
    }
}

impl Adoption {
    fn new(
        candidate: &CandidateItem,
        context: &mut ContextItem,
        pose: raw::Pose,
    ) -> Result<Self, Error> {
        let params = context.simulation.integration_parameters;
        let body = CharacterBody::adopt(candidate.handle.0)
            .translation(pose.translation)
            .rotation(pose.rotation)
            .settings(candidate.settings(context))
            .build(context.world(&params))?;
        Ok(Self { body, context: context.entity, rotation: pose.rotation })
    }

    /// Applies a rollback or else the `edit`, then the entity's rotation and settings. One that fails
    /// does not keep the others from being applied.
    fn follow(
        &mut self,
        candidate: &mut CandidateItem,
        context: &mut ContextItem,
        (placement, pose, edit): (&mut Placement, raw::Pose, Edit),
    ) -> Result<(), Error> {
        let (params, handle) = (context.simulation.integration_parameters, self.body.handle());
        let rolled_back = candidate.character.inner.saved.filter(|saved| {
            (saved.context, saved.body) == (self.context, handle)
                && saved.state != self.body.state()
        });
        // bevy_rapier has taken the place that we drew for a target.
        let presence = &context.bodies.bodies[handle];
        let target = if rolled_back.is_some() { *presence.position() } else { self.body.pose() };
        if *presence.next_position() != target {
            context.bodies.bodies[handle].set_next_kinematic_position(target);
        }

        let was_attached = self.body.get_attachment().is_some();
        let mut world = context.world(&params);
        // bevy_rapier has just applied any new `Collider`, and the step may come before the next move.
        let synced = self.body.sync_colliders(&mut world);
        let placed = match (rolled_back, edit) {
            (Some(saved), _) => self.body.restore(&mut world, saved.state),
            (None, Edit::Spawn | Edit::Teleport) => {
                self.body.teleport(&mut world, pose.translation)
            }
            (None, Edit::Shift(offset)) => self.body.shift_origin(&mut world, offset),
            (None, Edit::None) => Ok(()),
        };
        if rolled_back.is_some() {
            self.rotation = self.body.rotation();
        } else if was_attached && self.body.get_attachment().is_none() {
            candidate.character.attached_to = None;
        }
        let mut turned = Ok(());
        if pose.rotation != self.rotation {
            turned = self
                .body
                .set_rotation(&mut world, pose.rotation)
                .map(|()| self.rotation = pose.rotation);
        }
        let settings = candidate.settings(context);
        let set = if settings == self.body.settings() {
            Ok(())
        } else {
            self.body.set_settings(settings)
        };

        if rolled_back.is_some() {
            placement.jump_to(self.body.translation());
        }
        placement.position = self.body.translation();
        placement.is_teleported = false;
        self.save(&mut candidate.character);
        synced.and(placed).and(turned).and(set)
    }

    /// Puts the body's state into the component, so that a clone of that holds it.
    pub fn save(&self, character: &mut Character) {
        let saved =
            Saved { context: self.context, body: self.body.handle(), state: self.body.state() };
        character.inner.saved = Some(saved);
    }

    /// Leaves the rigid body a plain one, if it is still there.
    fn release(self, context: &mut ContextItem) {
        let params = context.simulation.integration_parameters;
        let plain = CharacterBody::adopt(self.body.handle())
            .counts_as_character(false)
            .sensor_events(false);
        // A body that cannot be adopted is in no character's way as a character.
        plain.build(context.world(&params)).ok();
    }
}
