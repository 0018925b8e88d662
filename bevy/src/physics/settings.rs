//! A character's settings.

use super::bevy_rapier::prelude::*;
use super::character::Character;
use super::dim::slide::Settings;
use super::rapier::prelude as raw;
use crate::mirror::{Mirror, mirror};
use crate::{MotionMode, PlatformOnLeave};
use bevy::prelude::*;

mirror! {
    /// How a [`Character`] moves: the library's [`Settings`], name for name. Each field also has a
    /// builder method on `Character`.
    ///
    /// Lengths are in world units. A default in metres is scaled by the context's `length_unit`.
    #[derive(Reflect, Clone, Copy, Debug, PartialEq)]
    #[reflect(Default, Debug, Clone, PartialEq)]
    CharacterSettings mirrors Settings, built by Character [settings];

    /// Which way is up, of any length. Default +Y.
    up_direction: Vect;
    /// Its own gravity, in world units per second squared. A `GravityScale` scales either. Default
    /// `None`: the context's.
    gravity: Option<Vect> as Vect;
    /// Whether it walks or floats. Default `Grounded`.
    motion_mode: MotionMode;
    /// The gap kept from every surface. Default `None`: 0.02 m, or less for a small sprite.
    skin: Option<f32> as f32;
    /// The most surfaces that one move slides along. Default 6.
    max_slides: u32;
    /// The steepest floor, in radians from up. Default 45°.
    floor_max_angle: f32;
    /// How far down it follows its floor; 0 is off. Default `None`: 0.1 m.
    floor_snap_length: Option<f32> as f32;
    /// A length that is added to the snap's probe. Default 0.
    snap_extra_reach: f32;
    /// The drop within which it snaps over hairline gaps in a floor. Default 0, off.
    seam_snap_distance: f32;
    /// The height of the highest step that it walks up. Default 0, off.
    step_height: f32;
    /// The width of the narrowest tread. Default `None`: a quarter of `step_height`.
    min_step_width: Option<f32> as f32;
    /// Whether it walks up one-way stairs. Default `false`.
    steps_onto_one_ways: bool;
    /// Whether it steps onto a ledge from the air. Default `false`.
    steps_in_air: bool;
    /// The length by which a jump or a dash is nudged round a corner. Default 0, off.
    corner_correction: f32;
    /// The height of the greatest drop that it walks over. Default `None`: any.
    stays_on_ledges: Option<f32> as f32;
    /// Whether ramps throw it. Default `false`.
    floor_keeps_momentum: bool;
    /// Whether it stands still on a slope. Default `true`.
    floor_stop_on_slope: bool;
    /// Whether pushing fails to climb a slope that is too steep. Default `true`.
    floor_block_on_wall: bool;
    /// Whether it is as fast uphill as downhill. Default `false`.
    floor_constant_speed: bool;
    /// Whether a jump slides along a slanted ceiling. Default `true`.
    slide_on_ceiling: bool;
    /// A floating character stops at a wall within this many radians of head-on. Default 15°.
    wall_min_slide_angle: f32;
    /// Whether a wall takes the blocked part out of `velocity`. Default `false`.
    wall_cancels_velocity: bool;
    /// The group that its sweep takes for its own. Its `CollisionGroups` are left alone. Default `GROUP_32`.
    body_mask: Group;
    /// The groups that block it, on top of its `CollisionGroups`. Default `None`: all but `body_mask`.
    collide_mask: Option<Group> as Group;
    /// Groups whose colliders are one-way with no `OneWay`. Default: none.
    one_way_mask: Group;
    /// Whether oriented meshes and polylines block only from the front. Default `false`.
    one_sided_meshes: bool;
    /// The groups of floors that carry it. Default: all.
    platform_floor_layers: Group;
    /// The groups of walls that carry it. Default: none.
    platform_wall_layers: Group;
    /// What it keeps of a platform's velocity. Default `KeepFrame`.
    platform_on_leave: PlatformOnLeave;
    /// The length of a platform's jump that leaves it behind. Default `None`: what 100 m/s
    /// covers in a step.
    teleport_distance: Option<f32> as f32;
    /// The length by which a body may close on it in one frame. Default `None`: what 100 m/s
    /// covers in a step.
    max_closing_distance: Option<f32> as f32;
    /// Whether other characters only press it aside. Default `false`.
    soft_crowd: bool;
    /// Whether it pushes dynamic bodies, and weighs on them. Default `true`.
    push_bodies: bool;
    /// Whether a dynamic body that is heavier than it shoves it, by momentum. Default `false`.
    shoved_by_heavy_bodies: bool;
    /// The mass that it pushes and weighs with, in the world's unit of mass. Default 0, which stands for 80, times
    /// `length_unit` for each dimension.
    mass: f32, unset 0.0;
    /// Its greatest push, in mass times world units per second squared. Default `None`: 800, scaled
    /// as `mass` is and by `length_unit` once more.
    max_push_force: Option<f32> as f32;
}

impl Mirror<raw::Group> for Group {
    fn default_for(default: raw::Group) -> Self {
        Self::from_bits_retain(default.bits())
    }

    fn resolve(self, _: raw::Group) -> raw::Group {
        raw::Group::from_bits_retain(self.bits())
    }
}

impl Mirror<Option<raw::Group>> for Option<Group> {
    fn default_for(default: Option<raw::Group>) -> Self {
        default.map(Mirror::default_for)
    }

    fn resolve(self, _: Option<raw::Group>) -> Option<raw::Group> {
        self.map(|groups| groups.resolve(raw::Group::NONE))
    }
}
