//! Creating a character body, or adopting a rigid body as one.

use super::character::CharacterBody;
use super::config::Config;
use super::prelude::*;
use super::presence::{EventMode, Presence, retire_twins};
use super::settings::{Settings, with_settings};
use super::space::{self, Coordinates, Space};
use super::state::BodyState;
use super::world::{OwnColliders, WorldMut, checked_rotation};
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

impl Source {
    /// The greatest extent of a shape or body that has been checked.
    fn size(&self, world: &WorldMut) -> Real {
        match self {
            Self::Shape(shape) => shape.compute_local_aabb().extents().max_element(),
            Self::Body(handle) => {
                let own = OwnColliders::of_body(
                    &world.bodies[*handle],
                    world.colliders,
                    Rotation::IDENTITY,
                );
                2.0 * own.bounds().half_extents().max_element() as Real
            }
        }
    }
}

/// Sets up a character body. Nothing is checked until [`build`](Self::build).
#[derive(Clone, Debug)]
pub struct Builder {
    source: Source,
    translation: Option<Coordinates>,
    rotation: Option<Rotation>,
    sensor_events: bool,
    solid_events: bool,
    counts_as_character: bool,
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
    /// becomes position-based, and a ball becomes a capsule of no length, which is safe against voxels.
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
            solid_events: false,
            counts_as_character: true,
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

    /// Whether Rapier's collision events fire for sensors, and for the solids that have `COLLISION_EVENTS`.
    /// Default `true`.
    ///
    /// The character notices them as it moves, so move it on every tick, even if it stands still.
    /// `sensors_crossed` works either way.
    #[must_use]
    pub fn sensor_events(self, sensor_events: bool) -> Self {
        Self { sensor_events, ..self }
    }

    /// Whether they fire for every solid that it touches, as they do if you give its collider
    /// `COLLISION_EVENTS`. Default `false`.
    ///
    /// For that the world's step works out the presence body's contacts with the whole level, which
    /// costs more than the move.
    #[must_use]
    pub fn solid_events(self, solid_events: bool) -> Self {
        Self { solid_events, ..self }
    }

    /// Whether other characters know this body for one of them: they do not step onto it, are not
    /// hit by it, and share overlaps with it. If not, it is a moving platform to them.
    /// Default `true`.
    #[must_use]
    pub fn counts_as_character(self, counts: bool) -> Self {
        Self { counts_as_character: counts, ..self }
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
    /// adopted body that is removed, not kinematic, without a solid collider or a multibody's link.
    pub fn build<'w>(self, world: impl Into<WorldMut<'w>>) -> Result<CharacterBody, Error> {
        self.build_in(world.into())
    }

    fn build_in(self, mut world: WorldMut) -> Result<CharacterBody, Error> {
        let length_unit = world.params.length_unit;
        crate::error::positive("length_unit", length_unit.into())?;
        let found = match &self.source {
            Source::Shape(shape) => OwnColliders::check_solid(&**shape).map(|()| Pose::IDENTITY)?,
            Source::Body(handle) => adoptable(*handle, &world)?,
        };
        let skin = Settings::default_skin(length_unit, self.source.size(&world));
        let settings = self.chosen.or(Settings { skin, ..Settings::scaled(length_unit) });
        let config = Config::new(settings, self.space)?;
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
        retire_twins(&world.bodies[handle], world.colliders);
        let events = EventMode::new(self.sensor_events, self.solid_events);
        let mut presence =
            Presence::new(handle, (is_ours, self.counts_as_character), events, &mut world);
        presence.send_to(&config, state.pose(), world.bodies, world.colliders);
        presence.listen_around((&config, &state), state.position, &mut world);
        let (velocity, moves, stances, log, kept, undo) = Default::default();
        Ok(CharacterBody {
            velocity,
            config,
            state,
            presence,
            moves,
            stances,
            length_unit,
            log,
            kept,
            undo,
        })
    }
}

/// Where a body that can be a character is going.
fn adoptable(handle: RigidBodyHandle, world: &WorldMut) -> Result<Pose, Error> {
    let body = world.bodies.get(handle).ok_or(Error::BodyRemoved)?;
    if !body.is_kinematic() {
        return Err(Error::NotKinematic);
    }
    world.is_multibody_root(handle)?;
    OwnColliders::of_body(body, world.colliders, Rotation::IDENTITY).check()?;
    Ok(*body.next_position())
}
