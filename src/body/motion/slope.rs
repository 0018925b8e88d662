//! What a sloping floor does to the velocity. That is settled before and after the walk, which only
//! follows the ground.

use super::config::{Config, SlopeMode};
use super::dim::to_real;
use super::geometry::DVec;
use super::momentum::Run;
use super::phases::Ground;
use super::rapier::prelude::*;
use super::slip::Slip;
use super::state::{BodyState, SlopeState};
use super::world::{Tag, WorldContact, WorldSlider};
use crate::slide::{GroundState, Walked};

/// What the start of a walk hands to its end.
pub(crate) enum SlopeMove {
    Grip,
    Slip(Slip),
    Momentum(Run),
}

impl SlopeMove {
    /// Turns `desired` and `velocity` into those of the walk. A jump with momentum also sets `ground_state`.
    #[inline(always)]
    pub fn begin(
        slider: &mut WorldSlider,
        (config, before): (&Config, &BodyState),
        (ground, ground_state): (&Ground, &mut GroundState),
        (desired, velocity): (&mut DVec, &mut DVec),
    ) -> Self {
        match config.slope {
            SlopeMode::Grip => Self::Grip,
            SlopeMode::Slip => {
                Self::Slip(Slip::begin(slider, (config, before), ground, desired, *velocity))
            }
            SlopeMode::Momentum { grips } => Self::Momentum(Run::begin(
                slider,
                (config, before),
                grips,
                (ground, ground_state),
                (desired, velocity),
            )),
        }
    }

    /// Brings the `velocity` that the walk left up to date. Momentum may also let go of the `floor`.
    #[inline(always)]
    pub fn end(
        &self,
        slider: &mut WorldSlider,
        walked: &Walked<DVec, Tag>,
        floor: &mut Option<WorldContact>,
        velocity: &mut DVec,
    ) -> SlopeState {
        let none = SlopeState::default();
        match self {
            Self::Grip => none,
            Self::Slip(slip) => {
                SlopeState { slip: slip.end(slider, floor.as_ref(), velocity), ..none }
            }
            Self::Momentum(run) => {
                SlopeState { lift: run.end(slider, walked, floor, velocity) as Real, ..none }
            }
        }
    }
}

impl SlopeState {
    /// With the `velocity` that the whole move leaves, if momentum needs that.
    #[inline]
    pub fn after_move(self, config: &Config, velocity: DVec) -> Self {
        if config.walk.keeps_momentum { Self { momentum: to_real(velocity), ..self } } else { self }
    }
}
