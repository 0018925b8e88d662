//! What a body passes through.

use super::character::CharacterBody;
use super::log::SlideCollision;
use super::prelude::*;
use super::space;
use super::world::{Surfaces, find_exception};
use std::sync::Arc;

impl CharacterBody {
    /// Lets the character pass through `body`, and not shove it.
    pub fn add_collision_exception_with(&mut self, body: RigidBodyHandle) {
        let exceptions = &mut self.config.filters.exceptions;
        if let Err(place) = find_exception(exceptions, body) {
            exceptions.insert(place, body);
        }
    }

    /// Has `body` block the character again.
    pub fn remove_collision_exception_with(&mut self, body: RigidBodyHandle) {
        let exceptions = &mut self.config.filters.exceptions;
        if let Ok(place) = find_exception(exceptions, body) {
            exceptions.remove(place);
        }
    }

    /// The bodies that the character passes through, in no promised order. Default: none.
    pub fn get_collision_exceptions(&self) -> &[RigidBodyHandle] {
        &self.config.filters.exceptions
    }

    /// Has only the colliders for which `blocks` is true block the character. Default: all.
    pub fn set_collider_filter(
        &mut self,
        blocks: impl Fn(ColliderHandle, &Collider) -> bool + Send + Sync + 'static,
    ) {
        self.config.filters.colliders = Some(Arc::new(blocks));
    }

    /// Removes the [collider filter](Self::set_collider_filter).
    pub fn clear_collider_filter(&mut self) {
        self.config.filters.colliders = None;
    }

    /// Has only the hits for which `blocks` is true block the character. Default: all.
    ///
    /// An ignored hit hides nothing behind it. `blocks` is also asked about probes and near
    /// misses, several times a move, with zero `travel` and `remainder`: keep it free of side effects.
    ///
    /// # Example
    #[doc = space::example!(character)]
    /// // A ghost: only floors hold it.
    /// player.set_hit_filter(|hit| hit.normal.y > 0.7);
    /// ```
    #[doc(alias = "OnContactValidate", alias = "on_hit")]
    pub fn set_hit_filter(
        &mut self,
        blocks: impl Fn(&SlideCollision) -> bool + Send + Sync + 'static,
    ) {
        self.config.filters.hits = Some(Arc::new(blocks));
    }

    /// Removes the [hit filter](Self::set_hit_filter).
    pub fn clear_hit_filter(&mut self) {
        self.config.filters.hits = None;
    }

    /// The level's one-way doors, conveyor belts, special floors, ladders and water. Default: none.
    pub fn surfaces(&self) -> &Surfaces {
        &self.config.filters.surfaces
    }

    /// Tells the character about the level's one-way doors, conveyor belts, special floors, ladders and water.
    pub fn set_surfaces(&mut self, surfaces: Surfaces) {
        self.config.filters.surfaces = surfaces;
    }
}
