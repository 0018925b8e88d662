//! Settings, by name. JavaScript learns their names and types from here.

use crate::fault::Result;
use crate::space::slide::{Locomotion, Settings};
use crate::space::*;
use crate::wire::{Read, Reader, Write, Writer};
use rapier_slide::{MotionMode, PlatformOnLeave};

/// How JavaScript writes a type. `?` allows `null`, and `|` stands between the names of a choice.
trait Kind {
    const KIND: &str;
}

macro_rules! kinds {
    ($($type:ty = $kind:literal;)+) => {$(
        impl Kind for $type {
            const KIND: &str = $kind;
        }
    )+};
}

kinds! {
    bool = "boolean";
    u32 = "count";
    Real = "number";
    Vector = "vector";
    Group = "groups";
    Option<Real> = "number?";
    Option<Vector> = "vector?";
    Option<Group> = "groups?";
    MotionMode = "grounded|floating";
    PlatformOnLeave = "addVelocity|addUpwardVelocity|doNothing|keepFrame";
}

macro_rules! choices {
    ($($type:ident: $($choice:ident)+;)+) => {$(
        impl Read for $type {
            fn read(from: &mut Reader) -> Self {
                [$(Self::$choice),+].get(from.read::<usize>()).copied().unwrap_or_default()
            }
        }

        impl Write for $type {
            fn write(&self, to: &mut Writer) {
                (*self as u8).write(to);
            }
        }
    )+};
}

choices! {
    MotionMode: Grounded Floating;
    PlatformOnLeave: AddVelocity AddUpwardVelocity DoNothing KeepFrame;
}

fn kind_of<T: Kind>(_: &T) -> &'static str {
    T::KIND
}

/// For each struct: an export that lists its fields, and a struct that has the ones that the game gave.
macro_rules! fields {
    ($($type:ident, $list:ident, $given:ident: $($field:ident)+;)+) => {$(
        /// The numbers of each field that is to change.
        pub struct $given(Vec<Option<Vec<f64>>>);

        impl Read for $given {
            fn read(from: &mut Reader) -> Self {
                Self([$(stringify!($field)),+].iter().map(|_| from.read()).collect())
            }
        }

        impl $given {
            pub fn over(&self, mut rest: $type) -> $type {
                let mut given = self.0.iter().map(Option::as_deref);
                $(given.next().flatten().inspect(|numbers| rest.$field = Reader::new(numbers).read());)+
                rest
            }
        }

        impl Write for $type {
            fn write(&self, to: &mut Writer) {
                $(self.$field.write(to);)+
            }
        }

        exports! {
            fn $list(_shadow) -> Result<Vec<(&'static str, &'static str)>> {
                let usual = $type::default();
                Ok(vec![$((stringify!($field), kind_of(&usual.$field))),+])
            }
        }
    )+};
}

fields! {
    Settings, settings_fields, GivenSettings:
        up_direction motion_mode skin max_slides floor_max_angle floor_snap_length snap_extra_reach seam_snap_distance
        step_height min_step_width steps_onto_one_ways floor_stop_on_slope floor_block_on_wall floor_constant_speed
        slide_on_ceiling wall_min_slide_angle wall_cancels_velocity body_mask collide_mask one_way_mask
        platform_floor_layers platform_wall_layers platform_on_leave push_bodies shoved_by_heavy_bodies mass
        max_push_force max_closing_distance teleport_distance soft_crowd floor_keeps_momentum stays_on_ledges
        corner_correction steps_in_air one_sided_meshes gravity;
    Locomotion, locomotion_fields, GivenLocomotion:
        top_speed floor_acceleration air_acceleration floor_braking air_braking turn_speed jump_height early_release
        coyote_time jump_buffer air_jumps fall_gravity_scale max_fall_speed wall_slide_speed wall_jump_speed
        wall_jump_time dash_speed dash_time dash_cooldown air_dashes crouch_speed climb_speed swim_speed
        swim_acceleration float_depth swim_jump_height;
}
