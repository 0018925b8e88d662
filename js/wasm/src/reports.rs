//! What a character body tells.

use crate::body::body_exports;
use crate::fault::Result;
use crate::space::slide::{
    BodyContact, Impact, Ladder, Ledge, SlideCollision, Submersion, TraceEvent,
};
use crate::space::*;
use crate::wire::{Write, Writer};
use rapier_slide::Side;

macro_rules! reports {
    ($($type:ty: $($field:ident)+;)+) => {$(
        impl Write for $type {
            fn write(&self, to: &mut Writer) {
                $(self.$field.write(to);)+
            }
        }
    )+};
}

reports! {
    SlideCollision: collider subshape point normal travel remainder;
    BodyContact: collider subshape side point normal gap;
    Impact: collider point normal speed impulse;
    Ladder: collider facing above below offset gap;
    Ledge: collider point wall_normal translation rise;
    Submersion: collider fraction depth;
}

impl Write for Side {
    fn write(&self, to: &mut Writer) {
        (*self as u8).write(to);
    }
}

impl Write for TraceEvent {
    fn write(&self, to: &mut Writer) {
        match *self {
            Self::Cast { phase, from, to: end, hit, .. } => {
                (true, phase as u8, [from, end], hit).write(to)
            }
            Self::Contact { at, surface, gap, .. } => (false, at, surface, gap).write(to),
            _ => unreachable!("the crate is built from the same commit"),
        }
    }
}

/// Exports the getters that take no argument, under their own names.
macro_rules! getters {
    ($($type:ty: $($getter:ident)+;)+) => {
        body_exports! {
            body, _shadow;
            $($(fn $getter() -> $type { body.$getter() })+)+
        }
    };
}

getters! {
    bool: is_on_floor is_on_wall is_on_ceiling is_on_floor_only is_on_wall_only is_on_ceiling_only is_on_one_way
        is_dropping_through is_crushed is_launched is_attached;
    Real: get_floor_grip get_stepped_height;
    Option<Real>: get_floor_angle get_landing_speed get_time_since_floor;
    Option<u32>: get_floor_subshape;
    Vector: translation get_gravity get_position_delta get_real_velocity get_last_motion get_previous_translation
        get_platform_velocity get_launch_velocity;
    Option<Vector>: get_floor_normal get_wall_normal get_ceiling_normal get_floor_point;
    AngVector: get_platform_angular_velocity;
    Rotation: rotation;
    Option<ColliderHandle>: get_floor_collider get_crushing_collider;
}

body_exports! {
    body, shadow;

    fn get_slide_collisions() -> Vec<SlideCollision> { body.get_slide_collisions().collect() }
    fn get_impacts() -> Vec<Impact> { body.get_impacts().collect() }
    fn get_trace() -> Vec<TraceEvent> { body.trace().collect() }
    fn get_drawn_pose(fraction: Real) -> Pose { body.get_drawn_pose(fraction) }
    fn turned_with_platform(direction: Vector) -> Vector { body.turned_with_platform(direction) }
    fn get_feet() -> Vector { body.get_feet(&shadow.queries())? }
    fn get_height() -> Real { body.get_height(&shadow.queries())? }
    fn get_contacts() -> Vec<BodyContact> { body.get_contacts(&shadow.queries())? }
    fn get_all_contacts() -> Vec<BodyContact> { body.get_all_contacts(&shadow.queries())? }
    fn sensors_crossed() -> Vec<ColliderHandle> { body.sensors_crossed(&shadow.queries())? }
    fn submersion() -> Option<Submersion> { body.submersion(&shadow.queries())? }
    fn find_ladder() -> Option<Ladder> { body.find_ladder(&shadow.queries())? }
    fn find_ledge(reach: Vector, max_height: Real) -> Option<Ledge> { body.find_ledge(&shadow.queries(), reach, max_height)? }

    /// `has_shape` is whether one was just sent, to be tried in place of its own.
    fn fits_at(has_shape: bool, pose: Pose) -> bool {
        let shape = has_shape.then(|| shadow.take_shape()).transpose()?;
        body.fits_at(&shadow.queries(), shape.as_deref(), pose.translation, pose.rotation)?
    }
}
