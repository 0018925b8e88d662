//! A method on the builder, and a setter on the body, for each setting.

use super::builder::Builder;
use super::character::CharacterBody;
use super::prelude::*;
use super::settings::{Settings, with_settings};
use super::space::Coordinates;
use crate::{MotionMode, PlatformOnLeave};

macro_rules! given {
    ($type:ty) => {
        $type
    };
    ($type:ty, $given:ty) => {
        $given
    };
}

macro_rules! define_setters {
    ($($(#[$doc:meta])+ $name:ident, $setter:ident: $type:ty $(as $given:ty)? = $default:expr;)+) => {
        impl Builder {$(
            $(#[$doc])+
            #[must_use]
            pub fn $name(mut self, value: given!($type $(, $given)?)) -> Self {
                self.chosen.$name = Some(value.into());
                self
            }
        )+}

        impl CharacterBody {$(
            $(#[$doc])+
            ///
            /// # Errors
            /// As for [`set_settings`](Self::set_settings).
            pub fn $setter(&mut self, value: given!($type $(, $given)?)) -> Result<(), Error> {
                self.set_settings(Settings { $name: value.into(), ..self.config.settings })
            }
        )+}
    };
}
with_settings!(define_setters);

impl CharacterBody {
    /// The settings in force.
    pub fn settings(&self) -> Settings {
        self.config.settings
    }

    /// Replaces all settings. New masks reach the presence body with the next move.
    ///
    /// # Errors
    /// A non-finite or negative value, a zero up, a skin or mass that is not positive, an angle or
    /// count out of range, or a `one_way_mask` that overlaps `body_mask`.
    pub fn set_settings(&mut self, settings: Settings) -> Result<(), Error> {
        let masks = self.config.masks();
        self.config.change(settings, self.config.space)?;
        self.presence.has_stale_groups |= self.config.masks() != masks;
        Ok(())
    }

    /// Up, as a unit vector.
    pub fn get_up_direction(&self) -> Coordinates {
        self.config.space.vector_from_world(self.config.up)
    }
}
