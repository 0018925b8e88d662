//! Where a character that has not moved yet is about to be carried.
//!
//! Characters move one after another, and all that one knows of the others is their presence bodies.

use super::class::Classifier;
use super::clock::Clock;
use super::collider::{parent_body, present_pose};
use super::marker;
use super::predicted::PredictedMotion;
use super::prelude::*;
use super::rapier::parry::query::ShapeCastOptions;
use super::shape::ExactDispatcher;
use crate::slide::depth;

/// The most characters of a stack or a queue that are followed to its end.
pub(super) const LONGEST_CHAIN: u32 = 32;
/// How far under a character its floor is looked for, in our own skins: its skin may be thicker.
const FLOOR_REACH: f64 = 3.0;

/// Our own platform, which the other character may share.
#[derive(Clone, Copy)]
pub(crate) struct Shared {
    pub collider: Option<ColliderHandle>,
    /// How far it carries us, and how fast, a belt included.
    pub carry: DVec,
    pub velocity: DVec,
    pub is_belt: bool,
}

pub(crate) struct Forecast<'a> {
    pub queries: &'a QueryPipeline<'a>,
    pub clock: &'a Clock,
    /// `None` where characters float, and nothing is a floor.
    pub up: Option<DVec>,
    pub skin: f64,
    pub classifier: Classifier,
    /// Whether we are new, and so the other may be too.
    pub is_new: bool,
    pub shared: Option<Shared>,
}

impl Forecast<'_> {
    pub fn carry(&self, character: RigidBodyHandle) -> DVec {
        if self.clock.world_dt == 0.0 {
            return DVec::ZERO;
        }
        let carry = self.floor_shift(character, LONGEST_CHAIN);
        if carry == DVec::ZERO {
            carry
        } else {
            carry * self.free_fraction(character, carry, 1.0, LONGEST_CHAIN)
        }
    }

    /// How far what `character` stands on goes, through any stack of characters.
    fn floor_shift(&self, character: RigidBodyHandle, chain: u32) -> DVec {
        let body = &self.queries.bodies[character];
        let last_step = PredictedMotion::last(body, self.clock).linvel;
        let along =
            self.shared.filter(|shared| last_step.distance(shared.velocity) < last_step.length());
        let Some(floor) = self.up.and_then(|up| self.floor(character, up, last_step.dot(up)))
        else {
            return along.map_or(DVec::ZERO, |shared| shared.carry);
        };
        let collider = &self.queries.colliders[floor];
        let below = parent_body(collider, self.queries.bodies);
        let was_moving = |below| {
            PredictedMotion::last(below, self.clock).velocity_at(to_f64(body.translation()))
                != DVec::ZERO
        };
        // What did not carry it in the last step is not its floor, or drags under it.
        if last_step.length() * self.clock.world_dt < depth::SLACK * self.skin
            && !self.is_new
            && below.is_some_and(|below| {
                below.body_type() == RigidBodyType::KinematicPositionBased && was_moving(below)
            })
        {
            return DVec::ZERO;
        }
        if let Some(below) = below.filter(|below| marker::is_character(below)) {
            return match (pending(below), collider.parent()) {
                (None, Some(below)) if chain > 0 => self.floor_shift(below, chain - 1),
                (moved, _) => moved.unwrap_or_default(),
            };
        }
        if below.is_some_and(|below| below.is_dynamic() && !self.classifier.is_predictable(below)) {
            // A crate goes with what it lies on, at best.
            return along.map_or(DVec::ZERO, |shared| shared.carry);
        }
        let predicted = below.and_then(|below| PredictedMotion::of(below, self.clock));
        match self.shared.filter(|shared| shared.collider == Some(floor)) {
            Some(shared)
                if predicted.is_none_or(|predicted| predicted.angvel == AngVector::default()) =>
            {
                shared.carry
            }
            // A belt may be made of several colliders.
            _ if predicted.is_none() => {
                along.filter(|shared| shared.is_belt).map_or(DVec::ZERO, |shared| shared.carry)
            }
            _ => predicted.map_or(DVec::ZERO, |predicted| {
                predicted.velocity_at(to_f64(body.translation())) * self.clock.span()
            }),
        }
    }

    /// What `character` stands on, if it last rose at this `speed`.
    fn floor(&self, character: RigidBodyHandle, up: DVec, speed: f64) -> Option<ColliderHandle> {
        // One that trails a platform is a step above it, or a step into it.
        let reach = |speed: f64| FLOOR_REACH * self.skin + speed.max(0.0) * self.clock.world_dt;
        let down = up * -reach(-speed);
        let (first, fraction) = self.cast(character, down, 0.0, &|_| true)?;
        if fraction > 0.0 {
            return Some(first);
        }
        // What is deeper in it than that is passing through, as a one-way does.
        let (own, pose) = self.shape_of(character)?;
        let lifted = pose.append_translation(to_real(up * reach(speed)));
        let is_below = |other: &Collider| {
            let pose = other.position().inv_mul(&lifted);
            let overlap =
                self.queries.dispatcher.intersection_test(&pose, other.shape(), own.shape());
            !overlap.is_ok_and(|overlap| overlap.intersecting)
        };
        self.cast(character, down, 0.0, &is_below).map(|(floor, _)| floor)
    }

    /// The collider of `character` that stands for it, and where that is now.
    fn shape_of(&self, character: RigidBodyHandle) -> Option<(&Collider, Pose)> {
        let body = &self.queries.bodies[character];
        let mut own = body.colliders().iter().filter_map(|&own| self.queries.colliders.get(own));
        own.find(|own| is_solid(own)).map(|own| (own, present_pose(own, Some(body))))
    }

    /// The fraction of `carry` that `character` makes before static geometry stops it, or the queue in front of it.
    /// The queue is followed only until its gaps add up to the fraction that is `wanted`.
    fn free_fraction(
        &self,
        character: RigidBodyHandle,
        carry: DVec,
        wanted: f64,
        chain: u32,
    ) -> f64 {
        let body_of = |collider: &Collider| parent_body(collider, self.queries.bodies);
        let stays_behind = |collider: &Collider| {
            let shift = |body| {
                PredictedMotion::of(body, self.clock)
                    .map(|predicted| predicted.linvel * self.clock.span())
            };
            body_of(collider).is_none_or(|body| {
                !marker::is_character(body)
                    && shift(body).is_none_or(|shift| shift.distance(carry) > shift.length())
            })
        };
        let by_static = self
            .cast(character, carry, self.skin, &stays_behind)
            .map_or(1.0, |(_, fraction)| fraction);
        let queue = self.cast(character, carry, self.skin, &|next| {
            body_of(next).is_some_and(marker::is_character)
        });
        let Some((next, fraction)) = queue.and_then(|(ahead, fraction)| {
            Some((self.queries.colliders[ahead].parent()?, fraction))
        }) else {
            return by_static;
        };
        let gives = match pending(&self.queries.bodies[next]) {
            Some(moved) => (moved.dot(carry) / carry.length_squared()).max(0.0),
            None if chain > 0 && fraction < wanted => {
                self.free_fraction(next, carry, wanted - fraction, chain - 1)
            }
            None => 1.0,
        };
        (fraction + gives).min(by_static)
    }

    /// The first collider that `character` meets along `motion` in the world as it is now, and the fraction of the way.
    fn cast(
        &self,
        character: RigidBodyHandle,
        motion: DVec,
        gap: f64,
        counts: &dyn Fn(&Collider) -> bool,
    ) -> Option<(ColliderHandle, f64)> {
        let (own, pose) = self.shape_of(character)?;
        let blocks = |_, collider: &Collider| is_solid(collider) && counts(collider);
        let filter = QueryFilter::new()
            .groups(own.collision_groups())
            .exclude_rigid_body(character)
            .predicate(&blocks);
        let dispatcher = ExactDispatcher::grazing(self.queries.dispatcher, depth::GRAZE);
        let queries = QueryPipeline { dispatcher: &dispatcher, filter, ..*self.queries };
        let options = ShapeCastOptions {
            target_distance: gap as Real,
            stop_at_penetration: false,
            ..ShapeCastOptions::with_max_time_of_impact(1.0)
        };
        let (handle, hit) = queries.cast_shape(&pose, to_real(motion), own.shape(), options)?;
        Some((handle, hit.time_of_impact.into()))
    }
}

fn is_solid(collider: &Collider) -> bool {
    collider.is_enabled() && !collider.is_sensor()
}

/// How far a character has moved since the last step, if it has.
pub(crate) fn pending(body: &RigidBody) -> Option<DVec> {
    let (now, target) = (body.translation(), body.next_position().translation);
    (now != target).then(|| to_f64(target) - to_f64(now))
}
