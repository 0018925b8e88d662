//! The drop-in.

use crate::changes::Push;
use crate::dispatcher::Lean;
use crate::fault::{Fault, Result};
use crate::region::Region;
use crate::shadow::Key;
use crate::space::slide::control::{
    CharacterAutostep, CharacterCollision, CharacterLength::Absolute,
    KinematicCharacterController as Controller,
};
use crate::space::*;
use crate::sync::{Params, passes_filter};
use crate::wire::{Read, Reader, Write, Writer};

impl Read for Controller {
    fn read(from: &mut Reader) -> Self {
        let autostep = |(height, width, include_dynamic_bodies)| CharacterAutostep {
            max_height: Absolute(height),
            min_width: Absolute(width),
            include_dynamic_bodies,
        };
        Self {
            up: from.read(),
            offset: Absolute(from.read()),
            slide: from.read(),
            max_slope_climb_angle: from.read(),
            min_slope_slide_angle: from.read(),
            snap_to_ground: from.read::<Option<_>>().map(Absolute),
            autostep: from.read::<Option<_>>().map(autostep),
            ..Self::default()
        }
    }
}

/// With its witnesses and normals in world space.
impl Write for CharacterCollision {
    fn write(&self, to: &mut Writer) {
        let Self { hit, character_pos: pose, .. } = self;
        (self.handle, self.translation_applied, self.translation_remaining, hit.time_of_impact)
            .write(to);
        [hit.witness1, pose * hit.witness2, hit.normal1, pose.rotation * hit.normal2].write(to);
    }
}

record! {
    struct Request {
        controller: Controller,
        collider: Key,
        pose: Pose,
        desired: Vector,
    }
}

record! {
    struct Rules {
        flags: u32,
        groups: Option<InteractionGroups>,
        /// The mass that it pushes with, if it does.
        mass: Option<Real>,
    }
}

/// The translation, whether it ends on the ground, and what it met.
type Movement = (Vector, bool, Vec<CharacterCollision>);

exports! {
    /// Begins a turn.
    fn controller_region(shadow, params: Params, request: Request, further: Real) -> Result<Region> {
        shadow.begin_turn(&params);
        let own = &shadow.colliders[shadow.collider(request.collider)?];
        let reach = request.controller.reach(&shadow.params, own.shape(), request.desired);
        let unusable = || Fault::new("UnsupportedShape", "the character's shape has a negative size, or no size and no offset");
        Ok(Region::new(own.shape().compute_aabb(&request.pose), reach.ok_or_else(unusable)?, further))
    }

    fn controller_move(shadow, request: Request, rules: Rules) -> Result<(Movement, Vec<Push>)> {
        let (controller, handle) = (request.controller, shadow.collider(request.collider)?);
        let (shape, pose) = (shadow.colliders[handle].shared_shape().clone(), request.pose);
        let filter = QueryFilter {
            flags: QueryFilterFlags::from_bits_truncate(rules.flags),
            groups: rules.groups,
            // JavaScript has left out the character's own colliders, so no other must be taken for those.
            exclude_collider: Some(ColliderHandle::invalid()),
            exclude_rigid_body: None,
            predicate: Some(&passes_filter),
        };
        let mut queries = shadow.tree.as_query_pipeline_mut(&Lean, &mut shadow.bodies, &mut shadow.colliders, filter);
        let (level, mut met) = ((&shadow.params, &shadow.surfaces), Vec::new());
        let (moved, _) =
            controller.move_shape_among(level, &queries.as_ref(), &*shape, &pose, request.desired, |hit| met.push(hit));
        if let Some(mass) = rules.mass {
            controller.solve_character_collision_impulses(shadow.params.dt, &mut queries, &*shape, mass, &met);
        }
        Ok(((moved.translation, moved.grounded, met), shadow.pushes()))
    }
}
