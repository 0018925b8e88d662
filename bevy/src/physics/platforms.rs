//! Platforms that the game moves by `Transform` in each frame, while the physics runs on ticks of its own.
//!
//! Their poses belong to the frames' times. Taken as they are, they would leap in one tick and stand in the next, and
//! so have the wrong velocity. Each tick is given the pose at its own time instead.

use super::bevy_rapier::prelude::*;
use super::character::Character;
use super::clock::Clock;
use super::context::Context;
use super::dim;
use super::hierarchy::Hierarchy;
use super::placement::Placements;
use super::rapier::prelude as raw;
use super::ticks::{Goal, Moved};
use bevy::ecs::change_detection::Tick;
use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::system::SystemChangeTick;
use bevy::prelude::*;

#[derive(Resource, Default)]
pub struct Platforms {
    tracks: EntityHashMap<Track>,
    /// When the physics was last done with the `Transform`s. What has changed since is the game's work.
    settled: Tick,
}

/// One platform, as the frames have shown it.
struct Track {
    /// Its last pose, in world space, and the game's time then.
    seen: Transform,
    time: f64,
    /// Its linear and angular velocity in the last frame, and what it has kept up of that for two.
    last: [Vec3; 2],
    steady: [Vec3; 2],
    /// Where the physics was last sent.
    sent: Option<raw::Pose>,
    /// The way that a platform with no target of its own makes in this run.
    placed: Option<Goal>,
    /// The game's `Transform`, which the write-back would replace.
    held: Option<Transform>,
}

impl Track {
    fn see(&mut self, pose: Transform, time: f64) {
        let turn = pose.rotation * self.seen.rotation.inverse();
        let way = [
            pose.translation - self.seen.translation,
            if turn.w < 0.0 { -turn } else { turn }.to_scaled_axis(),
        ];
        let velocities = way.map(|way| {
            Some(way / (time - self.time) as f32)
                .filter(|velocity| velocity.is_finite())
                .unwrap_or_default()
        });
        // A single jump is no speed to go on with.
        self.steady = [0, 1].map(|part| {
            let (now, before) = (velocities[part], self.last[part]);
            if now == Vec3::ZERO {
                now
            } else {
                now * (now.dot(before) / now.length_squared()).clamp(0.0, 1.0)
            }
        });
        (self.seen, self.time, self.last) = (pose, time, velocities);
    }

    fn pose_at(&self, time: f64) -> raw::Pose {
        let ([linear, angular], mut pose) =
            (self.steady.map(|velocity| velocity * (time - self.time) as f32), self.seen);
        pose.translation += linear;
        if angular != Vec3::ZERO {
            pose.rotation = (Quat::from_scaled_axis(angular) * pose.rotation).normalize();
        }
        dim::pose_of(&pose)
    }
}

impl Platforms {
    /// The goals of the platforms in `context` that are put in their places, and not sent there.
    pub fn placed(&self, context: Entity) -> impl Iterator<Item = Goal> {
        self.tracks
            .values()
            .filter_map(|track| track.placed)
            .filter(move |goal| goal.context == context)
    }

    /// The velocity of `entity` at `point` in the last frame, if the game moves it by its `Transform`.
    pub fn velocity_at(&self, entity: Entity, point: Vect) -> Option<Vect> {
        let Track { seen, last: [linear, angular], .. } = self.tracks.get(&entity)?;
        let arm = dim::with_physical(seen.translation, point) - seen.translation;
        Some(dim::physical(*linear + angular.cross(arm)))
    }
}

type Solid = Or<(With<RapierRigidBodyHandle>, With<RapierColliderHandle>)>;
type MovedSolid = (Changed<GlobalTransform>, Solid, Without<Character>);
type Walker = Or<(With<Character>, With<KinematicCharacterController>)>;

/// Notes where the game has put its platforms in this frame.
pub fn watch(
    mut platforms: ResMut<Platforms>,
    moved: Query<(Entity, Option<&RigidBody>), MovedSolid>,
    (transforms, places, parents): (
        Query<Ref<Transform>>,
        Query<&GlobalTransform>,
        Query<&ChildOf>,
    ),
    (walkers, time, ticks): (Query<Entity, Walker>, Res<Time>, SystemChangeTick),
) {
    let (Platforms { tracks, settled }, now) = (&mut *platforms, time.elapsed_secs_f64());
    tracks.retain(|&entity, track| {
        let is_at_rest = track.last == [Vec3::ZERO; 2];
        places.get(entity).is_ok_and(|place| {
            track.see(place.compute_transform(), now);
            !(is_at_rest
                && track.last == [Vec3::ZERO; 2]
                && track.sent.is_none_or(|sent| sent == track.pose_at(now)))
        })
    });
    let is_written = |entity| {
        transforms.get(entity).is_ok_and(|own| {
            own.last_changed().is_newer_than(*settled, ticks.this_run())
                && own.last_changed() != own.added()
        })
    };
    let mut roots: Option<Vec<_>> = None;
    for (entity, body) in &moved {
        let is_by_hand =
            matches!(body, None | Some(RigidBody::Fixed | RigidBody::KinematicPositionBased));
        if !is_by_hand || tracks.contains_key(&entity) || walkers.contains(entity) {
            continue;
        }
        // A parent that takes a character along too moves them both as one.
        let mut is_root = |ancestor| {
            let above = || {
                walkers
                    .iter()
                    .flat_map(|walker| parents.iter_ancestors(walker).chain([walker]))
                    .collect()
            };
            roots.get_or_insert_with(above).contains(&ancestor)
        };
        if (is_written(entity)
            || parents.iter_ancestors(entity).any(|above| is_written(above) && !is_root(above)))
            && let Ok(place) = places.get(entity)
        {
            let (last, steady, sent, placed, held) = default();
            tracks.insert(
                entity,
                Track {
                    seen: place.compute_transform(),
                    time: now,
                    last,
                    steady,
                    sent,
                    placed,
                    held,
                },
            );
        }
    }
}

type Handles = (
    &'static RapierContextEntityLink,
    Option<&'static RapierRigidBodyHandle>,
    Option<&'static RapierColliderHandle>,
);

/// Sends each platform to where it is at the end of this run.
pub fn send(
    mut platforms: ResMut<Platforms>,
    mut contexts: Query<Context>,
    solids: Query<(Handles, &GlobalTransform)>,
    (hierarchy, placements, clock): (Hierarchy, Res<Placements>, Clock),
) {
    let mut tracks: Vec<_> = platforms.tracks.iter_mut().collect();
    // The order in which bodies are changed reaches the solver.
    tracks.sort_unstable_by_key(|(entity, _)| **entity);
    for (&entity, track) in tracks {
        let (sent, _, _) = (track.sent.take(), track.placed.take(), track.held.take());
        let Ok(((link, body, collider), place)) = solids.get(entity) else { continue };
        let Ok(mut context) = contexts.get_mut(link.0) else { continue };
        // What a fixed system has moved since is in step with the ticks already.
        if !clock.draws_between_steps()
            || place.compute_transform() != track.seen
            || placements.0.contains_key(&entity)
        {
            track.steady = default();
            continue;
        }
        let is_loose = |own: &&RapierColliderHandle| {
            context.colliders.colliders.get(own.0).is_some_and(|own| own.parent().is_none())
        };
        let found = body.and_then(|own| context.bodies.bodies.get(own.0));
        let is_kinematic = match found.map(raw::RigidBody::body_type) {
            Some(raw::RigidBodyType::KinematicPositionBased) => true,
            Some(raw::RigidBodyType::Fixed) | None => false,
            Some(_) => continue,
        };
        let moved = body
            .map(|own| Moved::Body(own.0))
            .or(collider.filter(is_loose).map(|own| Moved::Collider(own.0)));
        let Some((moved, now)) = moved.and_then(|moved| Some((moved, moved.pose(&context)?)))
        else {
            continue;
        };
        let (run, from) =
            (clock.coming(&context), if is_kinematic { now } else { sent.unwrap_or(now) });
        let to = if run.steps > 0 { track.pose_at(run.ends_at) } else { from };
        if to.is_finite() && run.is_active {
            moved.send_to(to, &mut context);
            track.sent = Some(to);
            track.placed = (!is_kinematic).then_some(Goal { context: link.0, moved, from, to });
            track.held = hierarchy.transforms.get(entity).ok().copied();
        }
    }
}

/// Gives the game its `Transform`s back after the write-back.
pub fn give_back(platforms: Res<Platforms>, mut transforms: Query<&mut Transform>) {
    for (&entity, track) in &platforms.tracks {
        if let Some((held, mut transform)) = track.held.zip(transforms.get_mut(entity).ok()) {
            transform.set_if_neq(held);
        }
    }
}

/// Marks the end of the physics' own work on `Transform`s in this frame.
pub fn settle(mut platforms: ResMut<Platforms>, ticks: SystemChangeTick) {
    platforms.settled = ticks.this_run();
}
