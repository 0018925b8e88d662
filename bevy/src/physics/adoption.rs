//! Giving each `Character` one of the library's bodies, and keeping that with its entity.

use super::bevy_rapier::prelude::*;
use super::character::Character;
use super::context::{Context, ContextItem};
use super::dim::slide::Settings;
use super::dim::{self, CharacterBody};
use super::hierarchy::Hierarchy;
use super::placement::{Edit, Placement, Placements};
use super::rapier::prelude as raw;
use super::report::CharacterReport;
use crate::LeftSensor;
use crate::complaints::Complaints;
use crate::messages::send;
use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use rapier_slide::Error;

/// The library's body behind each [`Character`], for what `CharacterQueries` does not ask.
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
    /// The sensors that it is in, which it leaves when it goes.
    sensors: Vec<Entity>,
}

#[derive(QueryData)]
#[query_data(mutable)]
pub struct Candidate {
    entity: Entity,
    character: &'static mut Character,
    link: &'static RapierContextEntityLink,
    handle: &'static RapierRigidBodyHandle,
    gravity_scale: Option<&'static GravityScale>,
    locks: Option<&'static LockedAxes>,
}

impl CandidateItem<'_, '_> {
    fn plane_normal(&self) -> Option<Vect> {
        dim::plane_normal(*self.locks?)
    }

    fn settings(&self, context: &ContextItem) -> Settings {
        let (character, length_unit) = (&self.character, context.length_unit());
        let mut settings = character.settings.resolve(length_unit);
        if let Some(size) = character.memory.size.filter(|_| character.settings.skin.is_none()) {
            settings.skin = Settings::default_skin(length_unit, size);
        }
        // Given outright, since the library would learn of a change to the context's a tick late.
        let gravity = settings.gravity.unwrap_or(context.config.gravity);
        settings.gravity = Some(self.gravity_scale.map_or(gravity, |scale| gravity * scale.0));
        // A game that is seen from above has no use for up, but the mover needs one in its plane.
        if self.plane_normal().is_some_and(|normal| {
            settings.up_direction.reject_from_normalized(normal) == Vect::ZERO
        }) {
            settings.up_direction = Vect::ONE;
        }
        settings
    }

    fn note_error(&mut self, error: Option<Error>) {
        if self.character.inner.setup_error != error {
            self.character.inner.setup_error = error;
        }
    }
}

/// Lets go of the bodies whose entities are no longer characters, or have been given other bodies.
pub fn release_former(
    mut adoptions: ResMut<CharacterBodies>,
    mut contexts: Query<Context>,
    mut candidates: Query<Candidate>,
    mut commands: Commands,
) {
    let is_former = |entity: &Entity, adoption: &mut Adoption| {
        !candidates.get(*entity).is_ok_and(|now| {
            (now.link.0, now.handle.0) == (adoption.context, adoption.body.handle())
        })
    };
    let former: Vec<_> = adoptions.0.extract_if(is_former).collect();
    for (entity, adoption) in former {
        let mut context = contexts.get_mut(adoption.context).ok();
        adoption.release(entity, context.as_mut(), &mut commands);
        candidates.get_mut(entity).into_iter().for_each(|mut now| now.character.stand_down());
    }
}

/// Adopts the characters that can move, and tells each body what the game has done to its entity.
pub fn adopt(
    (mut adoptions, mut placements): (ResMut<CharacterBodies>, ResMut<Placements>),
    (mut complaints, mut commands): (ResMut<Complaints>, Commands),
    mut contexts: Query<Context>,
    mut candidates: Query<Candidate>,
    hierarchy: Hierarchy,
) {
    for mut candidate in &mut candidates {
        let Ok(mut context) = contexts.get_mut(candidate.link.0) else { continue };
        let (entity, handle) = (candidate.entity, candidate.handle.0);
        let waits = can_move(handle, &context).err();
        if (waits.is_some() || !candidate.character.memory.is_of(entity))
            && let Some(old) = adoptions.0.remove(&entity)
        {
            old.release(entity, Some(&mut context), &mut commands);
            // It may be anywhere when it goes on.
            candidate.character.stand_down();
        }
        if waits.is_some() {
            candidate.note_error(waits);
            continue;
        }
        let Some((placement, pose, edit)) =
            placements.hold(entity, (context.entity, Some(handle)), &hierarchy)
        else {
            continue;
        };
        let outcome = match adoptions.0.get_mut(&entity) {
            Some(adoption) => {
                adoption.follow(&mut candidate, &mut context, (placement, pose, edit))
            }
            None => Adoption::new(&mut candidate, &mut context, pose).and_then(|adoption| {
                let adoption = adoptions.0.entry(entity).insert(adoption).into_mut();
                adoption.follow(&mut candidate, &mut context, (placement, pose, Edit::None))
            }),
        };
        placement.set_scale(candidate.character.memory.size.unwrap_or(0.0), context.length_unit());
        placement.is_held = adoptions.0.contains_key(&entity);
        outcome.inspect_err(|error| complaints.log(entity, error)).ok();
        candidate.note_error(outcome.err());
    }
}

impl Character {
    /// Forgets where it was, and all that its report says of that.
    fn stand_down(&mut self) {
        self.memory.forget();
        self.report = CharacterReport { translation: self.report.translation, ..default() };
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

/// The greatest extent of the solid colliders of a body.
fn size_of(handle: raw::RigidBodyHandle, context: &ContextItem) -> f32 {
    let solids = context.bodies.bodies[handle]
        .colliders()
        .iter()
        .map(|&own| &context.colliders.colliders[own]);
    let boxes = solids.filter(|own| !own.is_sensor()).map(|own| {
        own.shape().compute_aabb(&own.position_wrt_parent().copied().unwrap_or_default())
    });
    raw::Aabb::from_points(boxes.flat_map(|aabb| [aabb.mins, aabb.maxs])).extents().max_element()
}

impl Adoption {
    /// A body at `pose`. The character's memory is kept only if it is its own, and belongs there.
    fn new(
        candidate: &mut CandidateItem,
        context: &mut ContextItem,
        pose: raw::Pose,
    ) -> Result<Self, Error> {
        let (entity, handle) = (candidate.entity, candidate.handle.0);
        let (size, memory) = (size_of(handle, context), &candidate.character.memory);
        // A scene may have been put somewhere else than it was saved.
        let is_near = || {
            memory
                .load(context)
                .is_some_and(|state| state.translation().distance(pose.translation) <= size)
        };
        let goes_on = memory.is_of(entity)
            && (memory.is_from(context.entity, handle) || memory.is_loaded() && is_near());
        if !goes_on {
            let character = candidate.character.bypass_change_detection();
            character.stand_down();
            (character.memory.size, character.memory.fell_from) =
                (Some(size), Some(pose.translation));
        }
        let params = context.simulation.integration_parameters;
        let body = CharacterBody::adopt(handle)
            .translation(pose.translation)
            .rotation(pose.rotation)
            .settings(candidate.settings(context))
            .build(context.world(&params))?;
        Ok(Self { body, context: context.entity, rotation: pose.rotation, sensors: Vec::new() })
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
        let (settings, plane_normal) = (candidate.settings(context), candidate.plane_normal());
        let character = candidate.character.bypass_change_detection();
        let rolled_back = if character.memory.holds(&self.body.state()) {
            None
        } else {
            character.memory.load(context)
        };
        // bevy_rapier has taken the place that we drew for a target.
        let presence = &context.bodies.bodies[handle];
        let target = if rolled_back.is_some() { *presence.position() } else { self.body.pose() };
        if *presence.next_position() != target {
            context.bodies.bodies[handle].set_next_kinematic_position(target);
        }

        let mut world = context.world(&params);
        // bevy_rapier has just applied any new `Collider`, and the step may come before the next move.
        let synced = self.body.sync_colliders(&mut world);
        let restored = rolled_back.map_or(Ok(()), |state| self.body.restore(&mut world, state));
        let edit = if rolled_back.is_some() { Edit::None } else { edit };
        let destination =
            character
                .asked
                .teleport
                .take()
                .or(matches!(edit, Edit::Spawn | Edit::Teleport).then_some(pose.translation));
        let placed = match (destination, edit) {
            (Some(place), _) => self
                .body
                .teleport(&mut world, place)
                .map(|()| character.memory.fell_from = Some(place)),
            (None, Edit::Shift(offset)) => {
                character.memory.fell_from = character.memory.fell_from.map(|place| place + offset);
                self.body.shift_origin(&mut world, offset)
            }
            _ => Ok(()),
        };
        if rolled_back.is_some() {
            self.rotation = self.body.rotation();
        }
        let mut turned = Ok(());
        if pose.rotation != self.rotation {
            turned = self
                .body
                .set_rotation(&mut world, pose.rotation)
                .map(|()| self.rotation = pose.rotation);
        }
        let set = if settings == self.body.settings() {
            Ok(())
        } else {
            self.body.set_settings(settings)
        };
        let flattened = dim::set_plane(&mut self.body, plane_normal);

        if rolled_back.is_some() || destination.is_some() {
            placement.jump_to(self.body.translation());
        }
        placement.position = self.body.translation();
        placement.is_teleported = false;
        if !character.memory.holds(&self.body.state())
            || !character.memory.is_from(self.context, handle)
        {
            self.save(candidate.entity, character, context);
        }
        synced.and(restored).and(placed).and(turned).and(set).and(flattened)
    }

    /// Puts the body's state into the component, so that a clone of that holds it.
    pub fn save(&mut self, entity: Entity, character: &mut Character, context: &ContextItem) {
        character.memory.save((entity, self.body.handle()), self.body.state(), context);
        self.sensors.clone_from(&character.report.sensors);
    }

    /// Has the `character` leave its sensors, and leaves its rigid body a plain one if that is still there.
    fn release(
        self,
        character: Entity,
        context: Option<&mut ContextItem>,
        commands: &mut Commands,
    ) {
        self.sensors
            .into_iter()
            .for_each(|sensor| send(commands, LeftSensor { character, sensor }));
        let Some(context) = context else { return };
        let params = context.simulation.integration_parameters;
        let plain = CharacterBody::adopt(self.body.handle())
            .counts_as_character(false)
            .sensor_events(false);
        // A body that cannot be adopted is in no character's way as a character.
        plain.build(context.world(&params)).ok();
    }
}
