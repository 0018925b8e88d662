//! What a tick did and met, by entity.

use super::bevy_rapier::prelude::*;
use super::context::ContextItem;
use super::dim::{CharacterBody, slide};
use super::hits::{Impact, send_hits};
use crate::Activity;
use crate::messages::*;
use bevy::ecs::entity::MapEntities;
use bevy::prelude::*;
use rapier_slide::Error;

/// What a character's last tick did and met. Entities are those of colliders, and vectors are in world
/// space. All is zero or empty before the first tick, and but for `translation` while the character waits.
#[derive(Reflect, MapEntities, Clone, Debug, Default, PartialEq)]
#[reflect(Default, Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct CharacterReport {
    /// Where it ended, in world units. The `Transform` may be drawn up to a tick behind.
    pub translation: Vect,
    /// What it stands on.
    #[entities]
    pub floor: Option<Floor>,
    /// The last wall that it met.
    #[entities]
    pub wall: Option<SlideCollision>,
    /// The last ceiling that it met.
    #[entities]
    pub ceiling: Option<SlideCollision>,
    /// All that it ran into, in order. A floor that gravity presses it on is one.
    #[entities]
    pub collisions: Vec<SlideCollision>,
    /// The sensors that it touched on its way.
    #[entities]
    pub sensors: Vec<Entity>,
    /// What has it caught with no way out.
    #[entities]
    pub crushed_by: Option<Entity>,
    /// How fast it really went, platform included, in world units per second.
    pub real_velocity: Vect,
    /// How fast a platform or a conveyor carries it, in world units per second.
    pub platform_velocity: Vect,
    /// How fast that platform turns, in radians per second.
    pub platform_angular_velocity: AngVector,
    /// Seconds since it was on a floor: 0 while it is, and `None` after a spawn or a teleport until it is.
    pub time_since_floor: Option<f32>,
    /// What it has of a launch on top of `velocity`, in world units per second. `None` once that has landed.
    pub launch_velocity: Option<Vect>,
    /// What its `Locomotion` is doing.
    pub activity: Activity,
    /// The unit direction that its `Locomotion` faces, once that has been steered. Turn the model by it.
    pub facing: Option<Vect>,
    /// Whether its `Locomotion` crouches.
    pub is_crouching: bool,
}

/// What a character stands on.
#[derive(Reflect, MapEntities, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Floor {
    /// Its collider.
    #[entities]
    pub entity: Entity,
    /// The triangle, segment, cell or part of that; 0 for a plain shape.
    pub subshape: u32,
    /// Where it bears the character, in world units.
    pub point: Vect,
    /// Its unit normal.
    pub normal: Vect,
    /// How steep it is, in radians from up.
    pub angle: f32,
}

/// Something that a character ran into.
#[derive(Reflect, MapEntities, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SlideCollision {
    /// Its collider.
    #[entities]
    pub entity: Entity,
    /// The triangle, segment, cell or part of that; 0 for a plain shape.
    pub subshape: u32,
    /// The nearest point of its surface, in world units.
    pub point: Vect,
    /// The unit direction from there to the character.
    pub normal: Vect,
    /// How far the character had come since the collision before, in world units.
    pub travel: Vect,
    /// The motion that was blocked, in world units.
    pub remainder: Vect,
}

impl SlideCollision {
    pub(super) fn of(collision: slide::SlideCollision, entity: Entity) -> Self {
        let slide::SlideCollision { subshape, point, normal, travel, remainder, .. } = collision;
        Self { entity, subshape, point, normal, travel, remainder }
    }
}

impl CharacterReport {
    /// Takes the move that `body` has just made, and sends messages for what has changed. `told` is the floor that those last told of.
    pub(super) fn update(
        &mut self,
        (character, told): (Entity, &mut Option<Entity>),
        body: &CharacterBody,
        context: &ContextItem,
        commands: &mut Commands,
    ) -> Result<(), Error> {
        self.translation = body.translation();
        self.real_velocity = body.get_real_velocity();
        self.platform_velocity = body.get_platform_velocity();
        self.platform_angular_velocity = body.get_platform_angular_velocity();
        self.time_since_floor = body.get_time_since_floor();
        self.launch_velocity = body.is_launched().then(|| body.get_launch_velocity());
        self.note_collisions(body, context);
        send_hits(character, (body, &self.collisions), told.is_some(), context, commands);
        for impact in body.get_impacts() {
            send(commands, Impact::of(character, impact, context));
        }

        self.floor = floor(body, context);
        match (std::mem::replace(told, self.floor.map(|floor| floor.entity)), *told) {
            (None, Some(floor)) => {
                send(
                    commands,
                    Landed { character, floor, speed: body.get_landing_speed().unwrap_or(0.0) },
                );
            }
            (Some(floor), None) => send(commands, LeftFloor { character, floor }),
            _ => {}
        }

        let crusher = body.get_crushing_collider().map(|crusher| context.collider_entity(crusher));
        if let (None, Some(by)) = (std::mem::replace(&mut self.crushed_by, crusher), crusher) {
            send(commands, Crushed { character, by });
        }

        let crossed = body.sensors_crossed(&context.queries())?;
        let sensors: Vec<_> =
            crossed.iter().map(|&sensor| context.collider_entity(sensor)).collect();
        for &sensor in self.sensors.iter().filter(|sensor| !sensors.contains(sensor)) {
            send(commands, LeftSensor { character, sensor });
        }
        for &sensor in sensors.iter().filter(|sensor| !self.sensors.contains(sensor)) {
            send(commands, EnteredSensor { character, sensor });
        }
        self.sensors = sensors;
        Ok(())
    }

    /// All that a game would notice of it, which stays the same while the character is idle.
    pub(super) fn gist(&self) -> impl PartialEq + use<> {
        let met = [self.wall, self.ceiling].map(|met| met.map(|met| met.entity));
        let sensors =
            self.sensors.iter().fold(0_u64, |sum, sensor| sum.wrapping_add(sensor.to_bits()));
        let motion = (self.translation, self.real_velocity, self.launch_velocity);
        (
            motion,
            self.floor,
            met,
            sensors,
            self.crushed_by,
            self.activity,
            self.facing,
            self.is_crouching,
        )
    }

    fn note_collisions(&mut self, body: &CharacterBody, context: &ContextItem) {
        self.collisions.clear();
        self.collisions.extend(
            body.get_slide_collisions()
                .map(|met| SlideCollision::of(met, context.collider_entity(met.collider))),
        );
        // The library names a wall or a ceiling only by its normal.
        let facing = |normal: Vect| {
            let agreement = |collision: &SlideCollision| collision.normal.dot(normal);
            self.collisions.iter().copied().max_by(|a, b| agreement(a).total_cmp(&agreement(b)))
        };
        self.wall = body.get_wall_normal().and_then(facing);
        self.ceiling = body.get_ceiling_normal().and_then(facing);
    }
}

fn floor(body: &CharacterBody, context: &ContextItem) -> Option<Floor> {
    Some(Floor {
        entity: context.collider_entity(body.get_floor_collider()?),
        subshape: body.get_floor_subshape()?,
        point: body.get_floor_point()?,
        normal: body.get_floor_normal()?,
        angle: body.get_floor_angle()?,
    })
}
