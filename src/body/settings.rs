//! A body's settings. One list gives the struct, the builder's methods and the setters.

use super::prelude::*;
use super::space::Coordinates;
use crate::{MotionMode, PlatformOnLeave};

/// Hands the list of settings to the macro `$use`. After `as` stands what a setter takes, if not the field's type.
macro_rules! with_settings {
    ($use:ident) => { $use! {
        /// Which way is up, of any length. It does not turn the shape. Default +Y.
        up_direction, set_up_direction: Coordinates = Coordinates::Y;
        /// Whether the body walks or floats. Default [`MotionMode::Grounded`].
        motion_mode, set_motion_mode: MotionMode = MotionMode::Grounded;
        /// The gap kept from every surface, in world units. Default 0.02, as [`default_skin`](Settings::default_skin) scales it.
        #[doc(alias = "safe_margin", alias = "offset", alias = "skinWidth")]
        skin, set_skin: Real = 0.02;
        /// The most surfaces that one move slides along, from 1 to 1000. Default 6.
        max_slides, set_max_slides: u32 = 6;
        /// The steepest floor, in radians from up. Default 45°.
        #[doc(alias = "max_slope_climb_angle", alias = "slopeLimit")]
        floor_max_angle, set_floor_max_angle: Real = std::f64::consts::FRAC_PI_4 as Real;
        /// How far down a walking body follows its floor, in world units; 0 turns snapping off.
        /// Unless it is off, the body also walks down steps of `step_height`, and follows a floor that slopes
        /// away at any speed. Default 0.1.
        #[doc(alias = "snap_to_ground")]
        floor_snap_length, set_floor_snap_length: Real = 0.1;
        /// Lengthens the snap's probe, in world units. It never makes the body climb. Default 0.
        snap_extra_reach, set_snap_extra_reach: Real = 0.0;
        /// How far down a walking body looks for a floor when the usual snap finds none, in world units.
        /// It is for levels whose floor boxes have hairline gaps. Default 0, off, because the body then
        /// snaps down low ledges too.
        seam_snap_distance, set_seam_snap_distance: Real = 0.0;
        /// The highest step that the body walks up, in world units. Default 0, off.
        #[doc(alias = "autostep", alias = "stepOffset")]
        step_height, set_step_height: Real = 0.0;
        /// The narrowest tread that the body steps onto, in world units. Narrower ledges, such as those of
        /// a brick wall, count as part of the riser. Default `None`: a quarter of `step_height`.
        min_step_width, set_min_step_width: Option<Real> as Real = None;
        /// Whether the body walks up one-way platforms within `step_height`, rather than through their
        /// sides. Turn it on while "up" is held, for stairs that can also be walked past. Default `false`.
        steps_onto_one_ways, set_steps_onto_one_ways: bool = false;
        /// Whether the body stands still on a sloping floor. Default `true`.
        floor_stop_on_slope, set_floor_stop_on_slope: bool = true;
        /// Whether pushing into a slope that is too steep fails to climb it. Default `true`.
        floor_block_on_wall, set_floor_block_on_wall: bool = true;
        /// Whether the speed along the surface is the same uphill and downhill. Default `false`.
        floor_constant_speed, set_floor_constant_speed: bool = false;
        /// Whether a jump slides along a slanted ceiling, rather than ending there. Default `true`.
        slide_on_ceiling, set_slide_on_ceiling: bool = true;
        /// A floating body that meets a wall within this angle of head-on stops rather than slides,
        /// in radians. Default 15°.
        wall_min_slide_angle, set_wall_min_slide_angle: Real = (std::f64::consts::PI / 12.0) as Real;
        /// Whether a wall takes the blocked part out of `velocity`, as in Godot. Default `false`.
        wall_cancels_velocity, set_wall_cancels_velocity: bool = false;
        /// The collision groups that the body is in. Default `GROUP_32`.
        #[doc(alias = "collision_layer")]
        body_mask, set_body_mask: Group = Group::GROUP_32;
        /// The groups that block the body. Include `body_mask` to have characters block each other.
        /// Default `None`: every group but `body_mask`.
        #[doc(alias = "collision_mask")]
        collide_mask, set_collide_mask: Option<Group> as Group = None;
        /// The groups of one-way platforms. A collider that is in every group, as it is by default,
        /// stays solid. Default: none.
        #[doc(alias = "one_way_collision")]
        one_way_mask, set_one_way_mask: Group = Group::NONE;
        /// The groups of floors that carry the body. Default: all.
        platform_floor_layers, set_platform_floor_layers: Group = Group::ALL;
        /// The groups of walls that carry a body that presses against them. Default: none.
        platform_wall_layers, set_platform_wall_layers: Group = Group::NONE;
        /// What the body keeps of a platform's velocity when it leaves it.
        /// Default [`PlatformOnLeave::KeepFrame`].
        platform_on_leave, set_platform_on_leave: PlatformOnLeave = PlatformOnLeave::KeepFrame;
        /// Whether the body pushes dynamic bodies, and weighs on them. Default `true`.
        push_bodies, set_push_bodies: bool = true;
        /// Whether a dynamic body that is heavier than the character shoves it, by momentum. If not, that
        /// body stops or bounces as off a wall. Default `false`.
        shoved_by_heavy_bodies, set_shoved_by_heavy_bodies: bool = false;
        /// The mass that it pushes and weighs with, in the world's unit of mass. Default 80, times
        /// `length_unit` for each dimension of the world, as the mass of a crate of the default density is.
        mass, set_mass: Real = 80.0;
        /// The most force that it pushes with, in mass times world units per second squared.
        /// Default 800, scaled as `mass` is and by `length_unit` once more.
        max_push_force, set_max_push_force: Real = 800.0;
        /// The furthest that a moving body may close on the character in one step and still be met on
        /// its way, in world units. More costs time where bodies are many. Default `None`: what
        /// 100 m/s covers in a step of up to a thirtieth of a second, and at least five eighths of the character's size.
        max_closing_distance, set_max_closing_distance: Option<Real> as Real = None;
        /// A platform that jumps by more than this in one step, in world units, with no velocity to
        /// account for it, was teleported and leaves its rider behind. Default `None`: what 100 m/s
        /// covers in a step of up to a thirtieth of a second, and at least half the character's size.
        teleport_distance, set_teleport_distance: Option<Real> as Real = None;
        /// Whether the characters in `collide_mask` only press this one aside, and do not block it, so
        /// that a crowd gets through a doorway. Default `false`.
        soft_crowd, set_soft_crowd: bool = false;
        /// Whether `velocity` follows the floor, so that a ramp throws the body. It keeps its speed over
        /// bends, and lets go of a crest that it would clear by more than `floor_snap_length` under
        /// `get_gravity`. Walls take from `velocity`. To jump, add to it. Default `false`.
        floor_keeps_momentum, set_floor_keeps_momentum: bool = false;
        /// The greatest drop that the body walks over, in world units. The ledge of any other is a wall
        /// to it, unless it jumps or climbs a wall. Default `None`: it walks off anything.
        #[doc(alias = "CanWalkOffLedges", alias = "sneak")]
        stays_on_ledges, set_stays_on_ledges: Option<Real> as impl Into<Option<Real>> = None;
        /// A jump or a dash that clips a corner by less than this, in world units, is nudged round it and
        /// keeps its speed. Default 0, off.
        corner_correction, set_corner_correction: Real = 0.0;
        /// Whether a body in the air steps onto a ledge that is within `step_height` of its feet.
        /// Default `false`.
        steps_in_air, set_steps_in_air: bool = false;
        /// Whether oriented meshes and polylines block only from the front. So do meshes with
        /// `FIX_INTERNAL_EDGES`, unless they are two-sided. Default `false`.
        #[doc(alias = "backface_collision")]
        one_sided_meshes, set_one_sided_meshes: bool = false;
        /// The body's own gravity, in world units per second squared: what `get_gravity` gives, and what
        /// it weighs by. It does not change `up_direction`. Default `None`: the world's.
        gravity, set_gravity: Option<Coordinates> as impl Into<Option<Coordinates>> = None;
    }};
}
pub(super) use with_settings;

macro_rules! define_settings {
    ($($(#[$doc:meta])+ $name:ident, $setter:ident: $type:ty $(as $given:ty)? = $default:expr;)+) => {
        /// How a character body moves. Start from [`Default`], [`scaled`](Self::scaled) or a body's `settings()`.
        ///
        /// Each field also has a method of its name on the [`Builder`](super::Builder), and a `set_` method on the
        /// body. Defaults are in metres; the builder scales those that you leave alone by the
        /// world's `length_unit`.
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct Settings {
            $($(#[$doc])+ pub $name: $type,)+
        }

        impl Default for Settings {
            fn default() -> Self {
                Self { $($name: $default,)+ }
            }
        }
    };
}
with_settings!(define_settings);

impl Settings {
    /// The default skin of a character whose greatest extent is `size`, in a world with `length_unit` units to the metre.
    ///
    /// It is 0.02 m, but no more than the larger of 0.75 units and a twentieth of `size`. So a small sprite fits a tunnel that leaves it a pixel on each side.
    pub fn default_skin(length_unit: Real, size: Real) -> Real {
        (Self::default().skin * length_unit).min((size / 20.0).max(0.75))
    }

    /// The defaults for a world with `length_unit` units to the metre.
    pub fn scaled(length_unit: Real) -> Self {
        let metres = Self::default();
        let volume: Real = [length_unit; DIM].into_iter().product();
        Self {
            skin: metres.skin * length_unit,
            floor_snap_length: metres.floor_snap_length * length_unit,
            mass: metres.mass * volume,
            max_push_force: metres.max_push_force * volume * length_unit,
            ..metres
        }
    }
}
