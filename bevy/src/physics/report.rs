//! What a tick did and met, by entity.

use super::bevy_rapier::prelude::*;
use super::context::ContextItem;
use super::dim::CharacterBody;
use crate::messages::*;
use bevy::prelude::*;
use rapier_slide::Error;

/// What a character's last tick did and met. Entities are those of colliders, and vectors are in world
/// space. All is zero or empty before the first tick.
#[derive(Reflect, Clone, Debug, Default, PartialEq)]
#[reflect(Default, Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct CharacterReport {
    /// Where it ended, in world units. The `Transform` may be drawn up to a tick behind.
    pub translation: Vect,
    /// What it stands on.
    pub floor: Option<Floor>,
    /// The last wall that it met.
    pub wall: Option<SlideCollision>,
    /// The last ceiling that it met.
    pub ceiling: Option<SlideCollision>,
    /// All that it ran into, in order. A floor that gravity presses it on is one.
    pub collisions: Vec<SlideCollision>,
    /// The sensors that it touched on its way.
    pub sensors: Vec<Entity>,
    /// What has it caught with no way out.
    pub crushed_by: Option<Entity>,
    /// How fast it really went, platform included, in world units per second.
    pub real_velocity: Vect,
    /// How fast a platform or a conveyor carries it, in world units per second.
    pub platform_velocity: Vect,
    /// How fast that platform turns, in radians per second.
    pub platform_angular_velocity: AngVector,
    /// Seconds since it was on a floor: 0 while it is, and `None` after a spawn or a teleport until it is.
    pub time_since_floor: Option<f32>,
}

/// What a character stands on.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Floor {
    /// Its collider.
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
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SlideCollision {
    /// Its collider.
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

impl CharacterReport {
    /// Takes the move that `body` has just made, and sends messages for what has changed.
    pub(super) fn update(
        &mut self,
        character: Entity,
        body: &CharacterBody,
        context: &ContextItem,
        outbox: &mut Outbox,
    ) -> Result<(), Error> {
        self.translation = body.translation();
        self.real_velocity = body.get_real_velocity();
        self.platform_velocity = body.get_platform_velocity();
        self.platform_angular_velocity = body.get_platform_angular_velocity();
        self.time_since_floor = body.get_time_since_floor();
        self.note_collisions(body, context);

        let floor = floor(body, context);
        match (std::mem::replace(&mut self.floor, floor), floor) {
            (None, Some(Floor { entity: floor, .. })) => {
                let speed = body.get_landing_speed().unwrap_or(0.0);
                outbox.landed.write(Landed { character, floor, speed });
            }
            (Some(Floor { entity: floor, .. }), None) => {
                outbox.left_floor.write(LeftFloor { character, floor });
            }
            _ => {}
        }

        let crusher = body.get_crushing_collider().map(|crusher| context.collider_entity(crusher));
        if let (None, Some(by)) = (std::mem::replace(&mut self.crushed_by, crusher), crusher) {
            outbox.crushed.write(Crushed { character, by });
        }

        let crossed = body.sensors_crossed(&context.queries())?;
        let sensors: Vec<_> =
            crossed.iter().map(|&sensor| context.collider_entity(sensor)).collect();
        for &sensor in self.sensors.iter().filter(|sensor| !sensors.contains(sensor)) {
            outbox.left_sensor.write(LeftSensor { character, sensor });
        }
        for &sensor in sensors.iter().filter(|sensor| !self.sensors.contains(sensor)) {
            outbox.entered_sensor.write(EnteredSensor { character, sensor });
        }
        self.sensors = sensors;
        Ok(())
    }

    fn note_collisions(&mut self, body: &CharacterBody, context: &ContextItem) {
        self.collisions.clear();
        self.collisions.extend(body.get_slide_collisions().map(|collision| SlideCollision {
            entity: context.collider_entity(collision.collider),
            subshape: collision.subshape,
            point: collision.point,
            normal: collision.normal,
            travel: collision.travel,
            remainder: collision.remainder,
        }));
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
