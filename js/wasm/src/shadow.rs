//! The copy of a rapier.js world.
//!
//! It holds each collider that a character has been near. Only those that were brought up to date for the
//! present call are enabled, so one that has gone elsewhere since cannot block.

use crate::body::Character;
use crate::dispatcher::Lean;
use crate::fault::Result;
use crate::space::slide::{Surfaces, WorldMut};
use crate::space::*;
use crate::sync::Turn;
use rapier_slide::Error;

/// Only a physics step empties Rapier's queues of edits. So the tree is made anew after this many turns, and
/// one more for each collider.
const TURNS_PER_TREE: usize = 256;

/// A handle of rapier.js: the bits of an index and a generation. The copy has it in its `user_data`.
#[derive(Clone, Copy, PartialEq)]
pub struct Key(pub u64);

impl Key {
    pub const NONE: Self = Self(f64::NAN.to_bits());

    pub fn new((index, generation): (u32, u32)) -> Self {
        Self(u64::from(generation) << 32 | u64::from(index))
    }

    pub fn parts(self) -> (u32, u32) {
        (self.0 as u32, (self.0 >> 32) as u32)
    }

    pub fn index(self) -> usize {
        self.parts().0 as usize
    }

    pub fn of(user_data: u128) -> Self {
        Self(user_data as u64)
    }
}

pub fn slot<T>(slots: &mut Vec<Option<T>>, index: usize) -> &mut Option<T> {
    if slots.len() <= index {
        slots.resize_with(index + 1, || None);
    }
    &mut slots[index]
}

pub struct Shadow {
    pub params: IntegrationParameters,
    pub gravity: Vector,
    pub bodies: RigidBodySet,
    pub colliders: ColliderSet,
    pub tree: BroadPhaseBvh,
    narrow_phase: NarrowPhase,
    /// These three go by the index of the game's handle.
    body_slots: Vec<Option<RigidBodyHandle>>,
    collider_slots: Vec<Option<ColliderHandle>>,
    pub characters: Vec<Option<Box<Character>>>,
    /// Colliders that the game has removed. No call takes one leaf out of a tree, so they wait for the next.
    dead: Vec<ColliderHandle>,
    tree_age: usize,
    pub surfaces: Surfaces,
    /// Counts the edits of `surfaces`.
    pub surfaces_version: u32,
    /// Shapes that were sent ahead of the call that takes them.
    pub shapes: Vec<SharedShape>,
    pub turn: Turn,
}

impl Shadow {
    pub fn new() -> Self {
        Self {
            params: IntegrationParameters::default(),
            gravity: Vector::ZERO,
            bodies: RigidBodySet::new(),
            colliders: ColliderSet::new(),
            tree: BroadPhaseBvh::new(),
            narrow_phase: NarrowPhase::with_query_dispatcher(Lean),
            body_slots: Vec::new(),
            collider_slots: Vec::new(),
            characters: Vec::new(),
            dead: Vec::new(),
            tree_age: 0,
            surfaces: Surfaces::new(),
            surfaces_version: 0,
            shapes: Vec::new(),
            turn: Turn::default(),
        }
    }

    pub fn world(&mut self) -> WorldMut<'_> {
        let Self { gravity, params, tree, narrow_phase, bodies, colliders, .. } = self;
        WorldMut::new(*gravity, params, tree, narrow_phase, bodies, colliders)
    }

    pub fn queries(&self) -> QueryPipeline<'_> {
        self.tree.as_query_pipeline(&Lean, &self.bodies, &self.colliders, QueryFilter::new())
    }

    pub fn body(&self, key: Key) -> Result<RigidBodyHandle> {
        let found = self.body_slots.get(key.index()).copied().flatten();
        Ok(found
            .filter(|&handle| self.key_of_body(handle) == Some(key))
            .ok_or(Error::BodyRemoved)?)
    }

    pub fn collider(&self, key: Key) -> Result<ColliderHandle> {
        let found = self.collider_slots.get(key.index()).copied().flatten();
        Ok(found
            .filter(|&handle| self.key_of_collider(handle) == Some(key))
            .ok_or(Error::ColliderRemoved)?)
    }

    pub fn key_of_body(&self, handle: RigidBodyHandle) -> Option<Key> {
        Some(Key::of(self.bodies.get(handle)?.user_data))
    }

    pub fn key_of_collider(&self, handle: ColliderHandle) -> Option<Key> {
        Some(Key::of(self.colliders.get(handle)?.user_data)).filter(|&key| key != Key::NONE)
    }

    pub fn list(&mut self, handle: ColliderHandle) {
        self.tree.set_aabb(&self.params, handle, self.colliders[handle].compute_aabb());
    }

    pub fn renew_tree_if_due(&mut self) {
        self.tree_age += 1;
        if self.tree_age < TURNS_PER_TREE + self.colliders.len() - self.dead.len() {
            return;
        }
        let (islands, soft_bodies) = (&mut IslandManager::new(), &mut SoftBodySet::new());
        for handle in self.dead.drain(..) {
            self.colliders.remove(handle, islands, &mut self.bodies, soft_bodies, false);
        }
        self.colliders.take_modified();
        self.colliders.take_removed();
        // This starts the queue of edited bodies afresh, without those that are gone.
        self.bodies.iter_mut().for_each(drop);
        (self.tree, self.tree_age) = (BroadPhaseBvh::new(), 0);
        for (handle, collider) in self.colliders.iter() {
            self.tree.set_aabb(&self.params, handle, collider.compute_aabb());
        }
    }
}

exports! {
    fn add_body(shadow, key: Key) -> Result<()> {
        let handle = shadow.bodies.insert(RigidBodyBuilder::fixed().user_data(key.0.into()));
        *slot(&mut shadow.body_slots, key.index()) = Some(handle);
        Ok(())
    }

    fn remove_body(shadow, key: Key) -> Result<()> {
        let handle = shadow.body(key)?;
        *slot(&mut shadow.characters, key.index()) = None;
        let (islands, soft_bodies) = (&mut IslandManager::new(), &mut SoftBodySet::new());
        let (joints, links) = (&mut ImpulseJointSet::new(), &mut MultibodyJointSet::new());
        shadow.bodies.remove(handle, islands, &mut shadow.colliders, joints, links, soft_bodies, false);
        Ok(())
    }

    /// Gives a collider the shape that was sent last, and adds it if it is new.
    fn put_collider(shadow, key: Key, parent: Option<Key>) -> Result<()> {
        let shape = shadow.take_shape()?;
        let handle = if let Ok(handle) = shadow.collider(key) {
            shadow.colliders[handle].set_shape(shape);
            handle
        } else {
            let collider = ColliderBuilder::new(shape).density(0.0).enabled(false).user_data(key.0.into());
            match parent {
                Some(body) => shadow.colliders.insert_with_parent(collider, shadow.body(body)?, &mut shadow.bodies),
                None => shadow.colliders.insert(collider),
            }
        };
        *slot(&mut shadow.collider_slots, key.index()) = Some(handle);
        shadow.list(handle);
        Ok(())
    }

    fn remove_collider(shadow, key: Key) -> Result<()> {
        let handle = shadow.collider(key)?;
        let collider = &mut shadow.colliders[handle];
        collider.user_data = Key::NONE.0.into();
        collider.set_enabled(false);
        shadow.dead.push(handle);
        shadow.forget_surface(handle);
        Ok(())
    }
}
