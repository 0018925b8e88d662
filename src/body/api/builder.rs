//! Creating a character body, or adopting a rigid body as one.

use super::character::CharacterBody;
use super::config::Config;
use super::prelude::*;
use super::presence::{EventMode, Presence, solids};
use super::settings::{Settings, with_settings};
use super::space::{self, Coordinates, Space};
use super::state::BodyState;
use super::world::{OwnColliders, WorldMut, checked_rotation, marker};
use crate::{MotionMode, PlatformOnLeave};

macro_rules! define_chosen {
    ($($(#[$doc:meta])+ $name:ident, $setter:ident: $type:ty $(as $given:ty)? = $default:expr;)+) => {
        /// The settings that a builder was given.
        #[derive(Clone, Copy, Debug, Default)]
        pub(crate) struct Chosen {
            $(pub $name: Option<$type>,)+
        }

        impl Chosen {
            fn all(settings: Settings) -> Self {
                Self { $($name: Some(settings.$name),)+ }
            }

            fn or(self, defaults: Settings) -> Settings {
                Settings { $($name: self.$name.unwrap_or(defaults.$name),)+ }
            }
        }
    };
}
with_settings!(define_chosen);

#[derive(Clone, Debug)]
enum Source {
    Shape(SharedShape),
    Body(RigidBodyHandle),
}

/// Sets up a character body. Nothing is checked until [`build`](Self::build).
#[derive(Clone, Debug)]
pub struct Builder {
    source: Source,
    translation: Option<Coordinates>,
    rotation: Option<Rotation>,
    sensor_events: bool,
    solid_events: bool,
    counts_as_character: Option<bool>,
    pub(crate) chosen: Chosen,
    pub(crate) space: Space,
}

impl CharacterBody {
    /// Starts a character with a presence body of its own. `shape` may be any convex shape, or a
    /// compound of them.
    pub fn builder(shape: SharedShape) -> Builder {
        Builder::new(Source::Shape(shape))
    }

    /// Starts a character on a kinematic body that is already in the world.
    ///
    /// All its solid colliders are swept together, and their collision groups are left alone. The body
    /// becomes position-based, and its colliders get [`sensor_events`](Builder::sensor_events). If
    /// `collide_mask` leaves out groups, each gets a twin that keeps it from shoving their bodies.
    ///
    /// # Example
    #[doc = space::example!(character)]
    /// let body = RigidBodyBuilder::kinematic_position_based().translation(Vector::Y * 3.0);
    /// let (handle, _) = world.insert(body, ColliderBuilder::ball(0.5));
    #[doc = concat!("let ball = ", space::example!(name), "::adopt(handle).build(&mut world).unwrap();")]
    /// assert_eq!(ball.translation().y, 3.0);
    /// ```
    pub fn adopt(body: RigidBodyHandle) -> Builder {
        Builder::new(Source::Body(body))
    }
}

impl Builder {
    fn new(source: Source) -> Self {
        Self {
            source,
            translation: None,
            rotation: None,
            sensor_events: true,
            solid_events: true,
            counts_as_character: None,
            chosen: Chosen::default(),
            space: Space::default(),
        }
    }

    /// Where the shape's origin starts, in world units. Default: zero, or where an adopted body is.
    #[must_use]
    pub fn translation(self, translation: Coordinates) -> Self {
        Self { translation: Some(translation), ..self }
    }

    /// How the shape is turned. Default: not at all, or as an adopted body is.
    #[must_use]
    pub fn rotation(self, rotation: Rotation) -> Self {
        Self { rotation: Some(rotation), ..self }
    }

    /// Whether to set the presence body up for Rapier's collision events. Default `true`.
    ///
    /// `sensors_crossed` works either way.
    #[must_use]
    pub fn sensor_events(self, sensor_events: bool) -> Self {
        Self { sensor_events, ..self }
    }

    /// Whether those events are for solid colliders too. Default `true`.
    ///
    /// For that the world's step works out the presence body's contacts with the whole level, which
    /// costs more than the move. With `false`, sensor events still fire, and the step pays only while a
    /// sensor is near. Events for solids can then come too, so test `CollisionEvent::sensor`.
    ///
    /// The character notices sensors as it moves, so move it on every tick, even if it stands still. It
    /// sets and clears `COLLISION_EVENTS`, `KINEMATIC_FIXED` and `KINEMATIC_KINEMATIC` on its colliders.
    #[must_use]
    pub fn solid_events(self, solid_events: bool) -> Self {
        Self { solid_events, ..self }
    }

    /// Whether other characters know this body for one of them: they do not step onto it, are not
    /// hit by it, and share overlaps with it. If not, it is a moving platform to them.
    ///
    /// Default `true`, except for an adopted body that was no character before and whose colliders
    /// `body_mask` does not single out.
    #[must_use]
    pub fn counts_as_character(self, counts: bool) -> Self {
        Self { counts_as_character: Some(counts), ..self }
    }

    /// Every setting at once, in world units: none is scaled by `length_unit`.
    #[must_use]
    pub fn settings(self, settings: Settings) -> Self {
        Self { chosen: Chosen::all(settings), ..self }
    }

    /// Inserts or adopts the presence body.
    ///
    /// # Errors
    /// A setting that is out of range, a non-finite pose, a shape that cannot be swept, or an
    /// adopted body that is removed, not kinematic or without a solid collider.
    pub fn build<'w>(self, world: impl Into<WorldMut<'w>>) -> Result<CharacterBody, Error> {
        self.build_in(world.into())
    }

    fn build_in(self, mut world: WorldMut) -> Result<CharacterBody, Error> {
        let length_unit = world.params.length_unit;
        crate::error::positive("length_unit", length_unit.into())?;
        let settings = self.chosen.or(Settings::scaled(length_unit));
        let config = Config::new(settings, self.space)?;
        let found = match &self.source {
            Source::Shape(shape) => OwnColliders::check_solid(&**shape).map(|()| Pose::IDENTITY)?,
            Source::Body(handle) => *Presence::new(*handle, false)
                .checked(world.bodies, world.colliders)?
                .next_position(),
        };
        let position = match (self.translation, &self.source) {
            (None, Source::Body(_)) => self.space.project_point(to_f64(found.translation)),
            (given, _) => self.space.point_to_world(given.unwrap_or_default()),
        };
        let rotation = checked_rotation(self.rotation.unwrap_or(found.rotation))?;
        let state = BodyState::at(
            position.checked("translation")?,
            rotation,
            world.gravity.checked("gravity")?,
        );

        let is_ours = matches!(self.source, Source::Shape(_));
        let handle = match self.source {
            Source::Shape(shape) => {
                let body = RigidBodyBuilder::kinematic_position_based().pose(state.pose());
                let handle = world.bodies.insert(body);
                world.attach(ColliderBuilder::new(shape).build(), handle);
                handle
            }
            Source::Body(handle) => {
                if state.pose() != found {
                    world.list_new_colliders();
                    world.place(handle, state.pose());
                }
                handle
            }
        };
        let (mut presence, body) = (Presence::new(handle, is_ours), &world.bodies[handle]);
        presence.events.set(
            EventMode::new(self.sensor_events, self.solid_events),
            body,
            world.colliders,
        );
        let is_in_group = solids(body, world.colliders)
            .any(|(_, solid)| marker::is_singled_out(solid.collision_groups(), settings.body_mask));
        let was_character = marker::is_character(body);
        let is_character =
            self.counts_as_character.unwrap_or(is_ours || was_character || is_in_group);
        if is_character != was_character {
            marker::set_character(&mut world.bodies[handle], is_character);
        }
        presence.send_to(&config, state.pose(), world.bodies, world.colliders);
        presence.listen_around(&state, &mut world);
        let (velocity, log, notes) = Default::default();
        Ok(CharacterBody { velocity, config, state, presence, log, notes })
    }
}
