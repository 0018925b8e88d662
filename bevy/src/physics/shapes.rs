//! Changing a character's shape, and writing that to its `Collider` and `Transform`.

use super::bevy_rapier::prelude::*;
use super::character::Character;
use super::context::ContextItem;
use super::dim::{self, CharacterBody};
use super::flipping;
use super::locomotion::Stances;
use super::rapier::prelude as raw;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use rapier_slide::Error;

#[derive(SystemParam)]
pub struct Shapes<'w, 's> {
    colliders:
        Query<'w, 's, (&'static mut Collider, &'static mut Transform, &'static GlobalTransform)>,
}

/// A character's one solid collider, and where that is on its body.
#[derive(Clone, Copy)]
pub struct Solid {
    handle: raw::ColliderHandle,
    entity: Entity,
    offset: Vect,
}

impl Solid {
    pub fn of(body: &CharacterBody, context: &ContextItem) -> Option<Self> {
        context.bodies.bodies.get(body.handle())?.colliders().iter().find_map(|&handle| {
            let own = context
                .colliders
                .colliders
                .get(handle)
                .filter(|own| own.is_enabled() && !own.is_sensor())?;
            Some(Self {
                handle,
                entity: context.collider_entity(handle),
                offset: own.position_wrt_parent()?.translation,
            })
        })
    }
}

impl Shapes<'_, '_> {
    /// `shape`, as the scale of the `solid` makes it.
    fn scaled(
        &self,
        shape: &Collider,
        solid: Solid,
        context: &ContextItem,
    ) -> Option<raw::SharedShape> {
        Some(flipping::scaled(
            shape,
            self.colliders.get(solid.entity).ok()?.0.scale(),
            context.config,
        ))
    }

    pub fn stances(
        &self,
        stances: &Stances,
        solid: Solid,
        context: &ContextItem,
    ) -> Option<[raw::SharedShape; 2]> {
        Some([
            self.scaled(&stances.standing, solid, context)?,
            self.scaled(&stances.crouching, solid, context)?,
        ])
    }

    /// Has the components of what was the `solid` show the `shape` that Rapier now has for it.
    pub fn write(&mut self, mut shape: Collider, solid: Solid, context: &ContextItem) {
        let Ok((mut collider, mut transform, global)) = self.colliders.get_mut(solid.entity) else {
            return;
        };
        shape.set_scale(collider.scale(), context.config.scaled_shape_subdivision);
        *collider = shape;
        let offset = context.colliders.colliders[solid.handle]
            .position_wrt_parent()
            .map_or(solid.offset, |now| now.translation);
        if offset != solid.offset {
            let parent_scale = global.scale() / transform.scale;
            transform.translation +=
                dim::with_physical(Vec3::ZERO, offset - solid.offset) / parent_scale;
        }
    }

    /// Gives the `body` the shape that its `character` has asked for, if that has room.
    pub fn grant_request(
        &mut self,
        character: &mut Character,
        body: &mut CharacterBody,
        context: &mut ContextItem,
    ) -> Result<(), Error> {
        let Some(mut request) = character.inner.shape.take() else { return Ok(()) };
        let solid = Solid::of(body, context).ok_or(Error::NoCollider)?;
        let shape = self.scaled(&request.shape, solid, context).ok_or(Error::NoCollider)?;
        let params = context.simulation.integration_parameters;
        let changed = match request.anchor {
            Some(anchor) => body.set_shape_anchored(context.world(&params), shape, anchor),
            None => body.set_shape(context.world(&params), shape),
        };
        if changed == Err(Error::NoRoom) {
            request.is_refused = true;
            character.inner.shape = Some(request);
            return Ok(());
        }
        changed.map(|()| self.write(request.shape, solid, context))
    }
}
