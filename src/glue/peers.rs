//! Where a character that has not moved yet is about to be carried.
//!
//! Characters move one after another, and all that one knows of the others is their presence bodies.

use super::course::{self, Clock, Course};
use super::dim::{narrow, widen};
use super::dispatcher::ExactDispatcher;
use super::geometry::Wide;
use super::marks;
use super::rapier::parry::query::ShapeCastOptions;
use super::rapier::prelude::*;
use crate::slide::tolerance::depth;
use crate::slide::vector::Maths;

/// The most characters of a stack or a queue that are followed to its end.
const LONGEST_CHAIN: u32 = 32;
/// How far under a character its floor is looked for, in our own skins: its skin may be thicker.
const FLOOR_REACH: f64 = 3.0;

/// Our own platform, which the other character may share.
#[derive(Clone, Copy)]
pub(super) struct Shared {
    pub collider: Option<ColliderHandle>,
    /// How far it carries us, and how fast, a belt included.
    pub carry: Wide,
    pub velocity: Wide,
    pub is_belt: bool,
}

pub(super) struct Forecast<'a> {
    pub queries: &'a QueryPipeline<'a>,
    pub clock: &'a Clock,
    /// `None` where characters float, and nothing is a floor.
    pub up: Option<Wide>,
    pub skin: f64,
    /// Tells a vehicle from a crate.
    pub keeps_course: &'a dyn Fn(&RigidBody) -> bool,
    /// Whether we are new, and so the other may be too.
    pub is_new: bool,
    pub shared: Option<Shared>,
}

impl Forecast<'_> {
    pub fn carry(&self, peer: RigidBodyHandle) -> Wide {
        if self.clock.world_dt == 0.0 {
            return Wide::ZERO;
        }
        let carry = self.floor_shift(peer, LONGEST_CHAIN);
        if carry == Wide::ZERO {
            carry
        } else {
            carry * self.free_share(peer, carry, LONGEST_CHAIN)
        }
    }

    /// How far what `peer` stands on goes, through any stack of characters.
    fn floor_shift(&self, peer: RigidBodyHandle, chain: u32) -> Wide {
        let body = &self.queries.bodies[peer];
        let last_step = Course::last(body, self.clock).linvel;
        let along =
            self.shared.filter(|shared| last_step.distance(shared.velocity) < last_step.length());
        let Some(floor) = self.up.and_then(|up| self.floor(peer, up, last_step.dot(up))) else {
            return along.map_or(Wide::ZERO, |shared| shared.carry);
        };
        let collider = &self.queries.colliders[floor];
        let below = course::parent(collider, self.queries.bodies);
        let was_moving = |below| {
            Course::last(below, self.clock).velocity_at(widen(body.translation())) != Wide::ZERO
        };
        // What did not carry it in the last step is not its floor, or drags under it.
        if last_step.length() * self.clock.world_dt < depth::SLACK * self.skin
            && !self.is_new
            && below.is_some_and(|below| {
                below.body_type() == RigidBodyType::KinematicPositionBased && was_moving(below)
            })
        {
            return Wide::ZERO;
        }
        if let Some(below) = below.filter(|below| marks::is_character(below)) {
            return match (pending(below), collider.parent()) {
                (None, Some(below)) if chain > 0 => self.floor_shift(below, chain - 1),
                (moved, _) => moved.unwrap_or_default(),
            };
        }
        if below.is_some_and(|below| below.is_dynamic() && !(self.keeps_course)(below)) {
            // A crate goes with what it lies on, at best.
            return along.map_or(Wide::ZERO, |shared| shared.carry);
        }
        let course = below.and_then(|below| Course::of(below, self.clock));
        match self.shared.filter(|shared| shared.collider == Some(floor)) {
            Some(shared) if course.is_none_or(|course| course.angvel == AngVector::default()) => {
                shared.carry
            }
            // A belt may be made of several colliders.
            _ if course.is_none() => {
                along.filter(|shared| shared.is_belt).map_or(Wide::ZERO, |shared| shared.carry)
            }
            _ => course.map_or(Wide::ZERO, |course| {
                course.velocity_at(widen(body.translation())) * self.clock.span()
            }),
        }
    }

    /// What `peer` stands on, if it last rose at this `speed`.
    fn floor(&self, peer: RigidBodyHandle, up: Wide, speed: f64) -> Option<ColliderHandle> {
        // One that trails a platform is a step above it, or a step into it.
        let reach = |speed: f64| FLOOR_REACH * self.skin + speed.max(0.0) * self.clock.world_dt;
        let down = up * -reach(-speed);
        let (first, share) = self.cast(peer, down, 0.0, &|_| true)?;
        if share > 0.0 {
            return Some(first);
        }
        // What is deeper in it than that is passing through, as a one-way does.
        let (own, pose) = self.shape_of(peer)?;
        let lifted = pose.append_translation(narrow(up * reach(speed)));
        let is_below = |other: &Collider| {
            let pose = other.position().inv_mul(&lifted);
            let overlap =
                self.queries.dispatcher.intersection_test(&pose, other.shape(), own.shape());
            !overlap.is_ok_and(|overlap| overlap.intersecting)
        };
        self.cast(peer, down, 0.0, &is_below).map(|(floor, _)| floor)
    }

    /// The collider of `peer` that stands for it, and where that is now.
    fn shape_of(&self, peer: RigidBodyHandle) -> Option<(&Collider, Pose)> {
        let body = &self.queries.bodies[peer];
        let mut own = body.colliders().iter().filter_map(|&own| self.queries.colliders.get(own));
        own.find(|own| is_solid(own)).map(|own| (own, course::present_pose(own, Some(body))))
    }

    /// The share of `carry` that `peer` makes before the level stops it, or the queue in front of it.
    fn free_share(&self, peer: RigidBodyHandle, carry: Wide, chain: u32) -> f64 {
        let body_of = |collider: &Collider| course::parent(collider, self.queries.bodies);
        let stays_behind = |collider: &Collider| {
            let shift =
                |body| Course::of(body, self.clock).map(|course| course.linvel * self.clock.span());
            body_of(collider).is_none_or(|body| {
                !marks::is_character(body)
                    && shift(body).is_none_or(|shift| shift.distance(carry) > shift.length())
            })
        };
        let by_level =
            self.cast(peer, carry, self.skin, &stays_behind).map_or(1.0, |(_, share)| share);
        let queue = self
            .cast(peer, carry, self.skin, &|next| body_of(next).is_some_and(marks::is_character));
        let Some((next, share)) =
            queue.and_then(|(ahead, share)| Some((self.queries.colliders[ahead].parent()?, share)))
        else {
            return by_level;
        };
        let gives = match pending(&self.queries.bodies[next]) {
            Some(moved) => (moved.dot(carry) / carry.length_squared()).max(0.0),
            None if chain > 0 => self.free_share(next, carry, chain - 1),
            None => 1.0,
        };
        (share + gives).min(by_level)
    }

    /// The first collider that `peer` meets along `motion` in the world as it is now, and the share of the way.
    fn cast(
        &self,
        peer: RigidBodyHandle,
        motion: Wide,
        gap: f64,
        counts: &dyn Fn(&Collider) -> bool,
    ) -> Option<(ColliderHandle, f64)> {
        let (own, pose) = self.shape_of(peer)?;
        let blocks = |_, collider: &Collider| is_solid(collider) && counts(collider);
        let filter = QueryFilter::new()
            .groups(own.collision_groups())
            .exclude_rigid_body(peer)
            .predicate(&blocks);
        let dispatcher = ExactDispatcher::grazing(self.queries.dispatcher, depth::GRAZE);
        let queries = QueryPipeline { dispatcher: &dispatcher, filter, ..*self.queries };
        let options = ShapeCastOptions {
            target_distance: gap as Real,
            stop_at_penetration: false,
            ..ShapeCastOptions::with_max_time_of_impact(1.0)
        };
        let (handle, hit) = queries.cast_shape(&pose, narrow(motion), own.shape(), options)?;
        Some((handle, hit.time_of_impact.into()))
    }
}

fn is_solid(collider: &Collider) -> bool {
    collider.is_enabled() && !collider.is_sensor()
}

/// How far a character has moved since the last step, if it has.
pub(super) fn pending(body: &RigidBody) -> Option<Wide> {
    let (now, target) = (body.translation(), body.next_position().translation);
    (now != target).then(|| widen(target) - widen(now))
}
