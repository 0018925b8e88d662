//! All that a game has chosen for a body, checked and in the form that a move needs.

use super::log::SlideCollision;
use super::prelude::*;
use super::settings::Settings;
use super::space::Space;
use super::world::{self, Masks, Surfaces, WorldContact, marker};
use crate::slide::{Pace, Rules, WalkSettings, limit_cosine};
use crate::{MotionMode, error};
use std::fmt;
use std::sync::Arc;

type ColliderFilter = dyn Fn(ColliderHandle, &Collider) -> bool + Send + Sync;
type HitFilter = dyn Fn(&SlideCollision) -> bool + Send + Sync;

#[derive(Clone, Default)]
pub(crate) struct Filters {
    pub exceptions: Vec<RigidBodyHandle>,
    pub colliders: Option<Arc<ColliderFilter>>,
    pub hits: Option<Arc<HitFilter>>,
    pub surfaces: Surfaces,
}

impl fmt::Debug for Filters {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Filters")
            .field("exceptions", &self.exceptions)
            .field("surfaces", &self.surfaces)
            .finish_non_exhaustive()
    }
}

/// What gravity and speed do to a body on a sloping floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SlopeMode {
    /// It stands still.
    Grip,
    /// It slides down.
    Slip,
    /// Its velocity follows the floor, and a crest throws it.
    Momentum { grips: bool },
}

#[derive(Clone, Debug)]
pub(crate) struct Config {
    pub settings: Settings,
    pub space: Space,
    pub filters: Filters,
    pub up: DVec,
    pub skin: f64,
    /// Whether it has floors, and does not float.
    pub walks: bool,
    pub floor_cos: f64,
    pub head_on_cos: Option<f64>,
    pub collide_mask: Group,
    pub walk: WalkSettings,
    /// The same for a move that `Locomotion` drives, and for one after a launch.
    pub driven_walk: WalkSettings,
    pub launched_walk: WalkSettings,
    pub slope: SlopeMode,
    own_gravity: Option<Vector>,
}

impl Config {
    /// A configuration with no filters.
    pub fn new(settings: Settings, space: Space) -> Result<Self, Error> {
        let up = space.vector_to_world(settings.up_direction).checked_direction("up_direction")?;
        let skin = error::positive("skin", settings.skin.into())?;
        let floor_cos =
            limit_cosine(error::slope("floor_max_angle", settings.floor_max_angle.into())?);
        let head_on = error::slope("wall_min_slide_angle", settings.wall_min_slide_angle.into())?;
        let max_slides = error::count("max_slides", settings.max_slides)?;
        error::positive("mass", settings.mass.into())?;
        error::not_negative("max_push_force", settings.max_push_force.into())?;
        if settings.one_way_mask.intersects(settings.body_mask) {
            return Err(Error::OneWayOverlapsBody);
        }
        error::not_negative("teleport_distance", settings.teleport_distance.unwrap_or(0.0).into())?;
        for (name, length) in [
            ("max_closing_distance", settings.max_closing_distance.unwrap_or(0.0)),
            ("floor_snap_length", settings.floor_snap_length),
            ("snap_extra_reach", settings.snap_extra_reach),
            ("seam_snap_distance", settings.seam_snap_distance),
            ("step_height", settings.step_height),
            ("min_step_width", settings.min_step_width.unwrap_or(0.0)),
            ("stays_on_ledges", settings.stays_on_ledges.unwrap_or(0.0)),
            ("corner_correction", settings.corner_correction),
        ] {
            error::reach(name, length.into(), skin)?;
        }
        let own_gravity =
            settings.gravity.map(|own| to_real(space.vector_to_world(own)).checked("gravity"));

        let walk =
            walk_settings(&settings, &Rules { up, skin, floor_cos, max_slides, constraint: None });
        let driven_walk = WalkSettings { wall_cancels_velocity: true, ..walk };

        Ok(Self {
            settings,
            space,
            filters: Filters::default(),
            up,
            skin,
            walks: settings.motion_mode == MotionMode::Grounded,
            floor_cos,
            head_on_cos: (head_on > 0.0).then(|| libm::cos(head_on)),
            collide_mask: settings.collide_mask.unwrap_or(!settings.body_mask),
            walk,
            driven_walk,
            launched_walk: WalkSettings { keeps_momentum: true, ..driven_walk },
            slope: match (settings.floor_keeps_momentum, settings.floor_stop_on_slope) {
                (true, grips) => SlopeMode::Momentum { grips },
                (false, true) => SlopeMode::Grip,
                (false, false) => SlopeMode::Slip,
            },
            own_gravity: own_gravity.transpose()?,
        })
    }

    /// Takes new settings and a new space, if they are sound, and keeps its filters.
    pub fn change(&mut self, settings: Settings, space: Space) -> Result<(), Error> {
        let changed = Self::new(settings, space)?;
        *self = Self { filters: std::mem::take(&mut self.filters), ..changed };
        Ok(())
    }

    pub fn masks(&self) -> Masks {
        Masks { own: self.settings.body_mask, blocks: self.collide_mask }
    }

    /// The gravity that the body feels, in a world that has `gravity`.
    pub fn gravity(&self, gravity: Vector) -> Vector {
        self.own_gravity.unwrap_or(gravity)
    }

    /// The part of `velocity` that gravity leaves alone. A floating body has no up.
    pub fn horizontal(&self, velocity: DVec) -> DVec {
        if self.walks { velocity.without(self.up) } else { velocity }
    }

    pub fn is_one_way(&self, colliders: &ColliderSet, handle: ColliderHandle) -> bool {
        colliders.get(handle).is_some_and(|collider| {
            marker::is_singled_out(collider.collision_groups(), self.settings.one_way_mask)
                || self.filters.surfaces.one_way_side(handle, collider.position()).is_some()
        })
    }
}

impl world::HitFilter for Config {
    fn blocks(&self, contact: &WorldContact) -> bool {
        let hit = SlideCollision::new(&self.space, contact, DVec::ZERO, DVec::ZERO);
        self.filters.hits.as_ref().is_none_or(|blocks| blocks(&hit))
    }
}

fn walk_settings(settings: &Settings, rules: &Rules<DVec>) -> WalkSettings {
    let snap = f64::from(settings.floor_snap_length) + f64::from(settings.snap_extra_reach);
    let usual = WalkSettings::new(rules, snap, settings.step_height.into());
    // With momentum the velocity is the speed along the floor, and walls must take from it.
    let keeps_momentum = settings.floor_keeps_momentum;
    let walks_with_momentum = keeps_momentum && settings.motion_mode == MotionMode::Grounded;
    WalkSettings {
        keeps_momentum,
        min_step_width: settings.min_step_width.map_or(usual.min_step_width, f64::from),
        steps_onto_one_ways: settings.steps_onto_one_ways && settings.step_height > 0.0,
        seam_snap: settings.seam_snap_distance.into(),
        pace: if settings.floor_constant_speed || keeps_momentum {
            Pace::Constant
        } else {
            Pace::Horizontal
        },
        block_on_wall: settings.floor_block_on_wall,
        slide_on_ceiling: settings.slide_on_ceiling,
        wall_cancels_velocity: settings.wall_cancels_velocity || walks_with_momentum,
        ..usual
    }
}
