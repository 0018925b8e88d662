//! The world as one move sees it: the sweep that the movers hand to the core.
//!
//! A move looks through the broad phase and the meshes once, and keeps the convex pieces near it.

use super::gather::{Owner, Piece};
use super::geometry::{Approach, Bounds, Geometry, Wide};
use super::rapier::prelude::*;
use super::swept_shape::{Part, SweptShape};
use super::{OneWays, Ride, is_marked};
use crate::slide::tolerance::depth;
use crate::slide::vector::Maths;
use crate::{Contact, Error};
use std::cell::Cell;

/// A body that moves no more than this many skins in a step is always met in time.
pub(crate) const LEAST_MOVER_REACH: f64 = 25.0;

/// What a contact was with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Tag {
    pub collider: ColliderHandle,
    /// The triangle, segment or part of the collider, and of the figure.
    pub subshapes: [u32; 2],
}

pub(crate) type WorldContact = Contact<Wide, Tag>;

/// How one mover sees the world.
#[derive(Clone, Copy)]
pub(crate) struct Policy<'a> {
    pub up: Wide,
    pub skin: f64,
    /// The length of the coming step.
    pub dt: f64,
    /// Whether a position-based platform with no target yet is taken to keep its last velocity.
    pub assumes_steady_motion: bool,
    pub steps_on_dynamic: bool,
    /// Whether dynamic bodies push the figure out of an overlap. If not, the step pushes them.
    pub yields_to_dynamic: bool,
    /// What the figure pushed last tick. If that is wedged and cannot be pushed out, the figure yields.
    pub pushed: Option<ColliderHandle>,
    /// The groups that mark other characters.
    pub peers: Group,
    /// The normal of the plane that the mover keeps to, in a 3D world.
    pub plane: Option<Wide>,
    pub one_ways: Option<OneWays<'a>>,
    /// What was crushing the figure last tick, and its normal.
    pub crusher: Option<(ColliderHandle, Wide)>,
    /// Says whether a contact counts.
    pub accepts: Option<&'a dyn Fn(&WorldContact) -> bool>,
}

impl Policy<'_> {
    pub fn new(up: Wide, skin: f64, dt: f64) -> Self {
        Self {
            up,
            skin,
            dt,
            assumes_steady_motion: false,
            steps_on_dynamic: true,
            yields_to_dynamic: true,
            pushed: None,
            peers: Group::NONE,
            plane: None,
            one_ways: None,
            crusher: None,
            accepts: None,
        }
    }

    /// Whether `collider`, on `body`, is another character.
    #[inline]
    pub fn is_peer(&self, collider: &Collider, body: &RigidBody) -> bool {
        body.is_kinematic() && is_marked(collider.collision_groups(), self.peers)
    }
}

/// Buffers that each thread keeps between moves, so that a steady move allocates nothing.
#[derive(Default)]
pub(super) struct Scratch {
    pub geometry: Geometry,
    pub parts: Vec<Part>,
    pub owners: Vec<Owner>,
    pub pieces: Vec<Piece>,
    /// The pieces that a contact query found, nearest first.
    pub within_reach: Vec<usize>,
}

thread_local! {
    static SCRATCH: Cell<Option<Box<Scratch>>> = const { Cell::new(None) };
}

pub(crate) struct Scene<'a> {
    pub queries: &'a QueryPipeline<'a>,
    pub figure: &'a SweptShape<'a>,
    pub policy: &'a Policy<'a>,
    /// What carries the figure.
    pub ride: Ride,
    /// A point and the normal of the one-way top that the figure is dropping through.
    pub(super) dropping: Option<(Wide, Wide)>,
    /// The collider that the figure stood on last tick.
    pub underfoot: Option<ColliderHandle>,
    pub(super) near: &'a mut Scratch,
    /// The figure's bounds around its origin.
    pub(super) bounds: Bounds,
    /// The longest stretch that is cast among gathered pieces.
    pub hop: f64,
    pub(super) figure_is_custom: bool,
    /// How many of the geometry's vectors are the figure's.
    pub(super) figure_vectors: usize,
    /// Where the figure was when the move began.
    pub origin: Wide,
    /// Everything that reaches into this box is in `near`.
    pub(super) region: Bounds,
    pub(super) has_custom: bool,
    /// Whether moving bodies are gathered where they are, and not where they are going.
    pub(super) is_frozen: bool,
    pub(super) approach: Approach,
    /// A body that casts pass through: the platform, while it carries the figure.
    pub passing: Option<RigidBodyHandle>,
}

impl<'a> Scene<'a> {
    /// Lends `run` the world around `figure` at `origin`.
    #[inline(always)]
    pub fn with<R>(
        queries: &QueryPipeline,
        figure: &SweptShape,
        policy: &Policy,
        origin: Wide,
        run: impl FnOnce(&mut Scene) -> R,
    ) -> Result<R, Error> {
        let mut near = SCRATCH.try_with(Cell::take).ok().flatten().unwrap_or_default();
        let skin = policy.skin;
        near.parts.clear();
        near.geometry.vectors.clear();
        near.geometry.epsilon = 1.0e-6 * skin;
        let result = match figure.build(&mut near.geometry, &mut near.parts) {
            Err(error) => Err(error),
            Ok((bounds, figure_is_custom)) => Ok(run(&mut Scene {
                queries,
                figure,
                policy,
                figure_vectors: near.geometry.vectors.len(),
                near: &mut near,
                bounds,
                hop: 2.0 * bounds.half_extents().max_element().max(LEAST_MOVER_REACH * skin),
                figure_is_custom,
                origin,
                region: Bounds::EMPTY,
                has_custom: false,
                is_frozen: false,
                approach: Approach {
                    stop: skin,
                    graze: depth::GRAZE * skin,
                    look_ahead: depth::LOOK_AHEAD * skin,
                    tolerance: 1.0e-6 * skin,
                },
                passing: None,
                ride: Ride::NONE,
                dropping: None,
                underfoot: None,
            })),
        };
        // While the thread is ending there is nowhere to keep them.
        let _ = SCRATCH.try_with(|scratch| scratch.set(Some(near)));
        result
    }

    /// How far the figure reaches along the unit vector `direction`.
    pub fn extent(&self, direction: Wide) -> f64 {
        if self.figure_is_custom {
            return self.bounds.center().dot(direction)
                + self.bounds.half_extents().dot(direction.abs());
        }
        let extents =
            self.near.parts.iter().map(|part| self.near.geometry.extent(&part.convex, direction));
        extents.fold(f64::NEG_INFINITY, f64::max)
    }

    /// Gathers what a move by `wish` is likely to meet, from `rise` above it to `drop` below.
    /// [`meet_movers`](Self::meet_movers) comes next.
    #[inline]
    pub fn prepare(&mut self, wish: Wide, rise: f64, drop: f64) {
        let (hop, up, carry) = (self.hop, self.policy.up, self.ride.carry);
        let mut path = self.bounds.moved(self.origin);
        if carry != Wide::ZERO {
            path = path.swept(carry.clamp_length_max(hop));
        }
        let length = wish.length();
        let (wish, length) =
            if length > hop { (wish * (hop / length), hop) } else { (wish, length) };
        let path = path.swept(wish).swept(up * rise.min(hop)).swept(up * -drop.min(hop));
        // A slide never strays further than half its length from the straight path.
        self.gather(path.padded(length / 2.0 + 2.0 * self.policy.skin));
    }

    #[inline]
    pub(super) fn cover(&mut self, bounds: Bounds) {
        if !self.region.contains(&bounds) {
            self.gather(bounds.padded(self.hop / 4.0));
            if !self.is_frozen {
                self.meet_movers();
            }
        }
    }
}
