//! The numbers of the moves. One list gives the struct, its defaults and its checks.

use super::super::space;
use super::prelude::*;
use crate::error;

/// A field's value, as its check and its default need it.
trait Number: Copy + PartialEq {
    fn as_f64(self) -> f64;
}

impl Number for Real {
    fn as_f64(self) -> f64 {
        self.into()
    }
}

impl Number for Option<Real> {
    fn as_f64(self) -> f64 {
        self.map_or(0.0, f64::from)
    }
}

impl Number for u32 {
    fn as_f64(self) -> f64 {
        self.into()
    }
}

/// A default that is followed by `, metres` is scaled by `length_unit`.
macro_rules! define_locomotion {
    ($(#[$meta:meta])+ Locomotion; $($(#[$doc:meta])+ $name:ident: $type:ty = $default:expr $(, $metres:ident)?;)+) => {
        $(#[$meta])+
        #[derive(Clone, Copy, PartialEq)]
        #[non_exhaustive]
        pub struct Locomotion {
            $($(#[$doc])+ pub $name: $type,)+
            /// Whether the fields that have their defaults are in metres, and follow the body's world.
            pub(crate) follows_length_unit: bool,
        }

        impl std::fmt::Debug for Locomotion {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.debug_struct("Locomotion")$(.field(stringify!($name), &self.$name))+.finish_non_exhaustive()
            }
        }

        impl Default for Locomotion {
            fn default() -> Self {
                Self { $($name: $default,)+ follows_length_unit: true }
            }
        }

        impl Locomotion {
            /// These numbers in a world with `length_unit` units to the metre.
            pub(super) fn in_world(mut self, length_unit: Real) -> Self {
                if self.follows_length_unit && length_unit != 1.0 {
                    $($(
                        let $metres = $default;
                        self.$name *= if self.$name == $metres { length_unit } else { 1.0 };
                    )?)+
                    self.follows_length_unit = false;
                }
                self
            }

            pub(crate) fn check(&self) -> Result<(), Error> {
                $(error::not_negative(stringify!($name), self.$name.as_f64())?;)+
                error::fraction("early_release", self.early_release.into())?;
                error::fraction("float_depth", self.float_depth.into())
            }
        }
    };
}

define_locomotion! {
    /// How a character runs, jumps, dashes, crouches, climbs and swims. Call [`drive`](Self::drive) before each move, in
    /// place of adding gravity.
    ///
    /// Start from [`Default`] and change fields. The defaults are given in metres here, and a field that still has its default
    /// follows the `length_unit` of the character's world. Any other value is in world units.
    ///
    /// It holds only these numbers. Its memory is in the character's `State`, so that rolls back and is stored with the rest.
    ///
    /// # Example
    #[doc = space::example!(character)]
    /// let mut gait = Locomotion::default();
    /// gait.jump_height = 1.5;
    /// let (mut wish, mut highest) = (player.velocity, 0.0);
    /// wish.x = 1.0;
    /// for _ in 0..60 {
    ///     gait.drive(&mut player, wish, true, dt).unwrap();
    ///     player.move_and_slide(&mut world, dt).unwrap();
    ///     highest = Real::max(highest, player.translation().y - 0.92);
    /// }
    /// assert!((highest - 1.5).abs() < 1e-3);
    /// ```
    Locomotion;

    /// The speed of a full run, in world units per second. Default 5.
    top_speed: Real = 5.0, metres;
    /// How fast it speeds up and turns on a floor, in world units per second squared. Default 50.
    floor_acceleration: Real = 50.0, metres;
    /// The same in the air. Default 10.
    air_acceleration: Real = 10.0, metres;
    /// How fast it slows down on a floor, in world units per second squared. Default `None`: `floor_acceleration`.
    floor_braking: Option<Real> = None;
    /// The same in the air. With 0 a jump keeps its speed. Default `None`: `air_acceleration`.
    air_braking: Option<Real> = None;
    /// How fast it turns to [face](Self::get_facing) where it is steered, in radians per second. Default `None`: at once.
    turn_speed: Option<Real> = None;

    /// How high a jump goes while the button is held, in world units. Default 1.2.
    jump_height: Real = 1.2, metres;
    /// The fraction of its upward speed that a jump keeps when the button is released, from 0 to 1. Default 0.5.
    early_release: Real = 0.5;
    /// How long after it has left a floor or a wall it can still jump off that, in seconds. Default 0.1.
    coyote_time: Real = 0.1;
    /// How long a press waits for a floor, in seconds. Default 0.1.
    jump_buffer: Real = 0.1;
    /// How many times it can jump in the air before it lands: 1 is a double jump. Default 0.
    air_jumps: u32 = 0;
    /// How many times as strong gravity is on the way down. A launch is left to plain gravity. Default 1.
    fall_gravity_scale: Real = 1.0;
    /// The fastest that gravity makes it fall, in world units per second. Default 50.
    max_fall_speed: Real = 50.0, metres;

    /// The fastest that it slides down a wall that it is steered into, in world units per second. Default `None`: it falls freely.
    wall_slide_speed: Option<Real> = None;
    /// How fast a jump off a wall takes it away from that, in world units per second. Default `None`: it cannot jump off walls.
    wall_jump_speed: Option<Real> = None;
    /// How long it cannot be steered after a jump off a wall, in seconds. Default 0.15.
    wall_jump_time: Real = 0.15;

    /// The speed of a [dash](Self::dash), in world units per second. Default 15.
    dash_speed: Real = 15.0, metres;
    /// How long a dash lasts, in seconds. Default 0.2.
    dash_time: Real = 0.2;
    /// The least time from the end of one dash to the next, in seconds. Default 0.3.
    dash_cooldown: Real = 0.3;
    /// How many times it can dash in the air before it lands. Default 1.
    air_dashes: u32 = 1;

    /// Its top speed on a floor while it [crouches](Self::crouch), in world units per second. Default 2.5.
    crouch_speed: Real = 2.5, metres;
    /// Its speed on a ladder, in world units per second. Default 2.5.
    climb_speed: Real = 2.5, metres;

    /// Its top speed in water, in world units per second. Left alone, it floats up at half of that. Default 3.
    swim_speed: Real = 3.0, metres;
    /// How fast it speeds up, turns and stops in water, in world units per second squared. Default 10.
    swim_acceleration: Real = 10.0, metres;
    /// The fraction of its height that is under water when it floats, from 0 to 1. In shallower water it wades. Default 0.7.
    float_depth: Real = 0.7;
    /// How far above the surface a jump out of water takes its feet, in world units. Default 0.5.
    swim_jump_height: Real = 0.5, metres;
}

impl Locomotion {
    /// The defaults in world units, for a world with `length_unit` units to the metre. Use it to work out a field from
    /// its default, or if a value that you give may equal a default in metres.
    pub fn scaled(length_unit: Real) -> Self {
        Self::default().in_world(length_unit)
    }
}
