//! How a body walks.

use super::ground::rise_from;
use super::prelude::*;

/// How much higher than its limit a step may be, in skins.
const STEP_SLACK: f64 = 0.05;

/// The narrowest tread by default, as a fraction of the highest step.
const USUAL_TREAD: f64 = 0.25;

/// How a slope changes the walking speed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pace {
    /// Uphill the horizontal motion is projected onto the slope, with its heading kept.
    Horizontal,
    /// The speed along the surface is kept.
    Constant,
    /// The horizontal motion is made in full, uphill too.
    #[cfg_attr(not(feature = "_movers"), allow(dead_code))]
    Full,
    /// Uphill the whole desired motion is projected onto the face, its downward part included.
    Projected,
}

/// The settings of walking. Lengths are in world units.
#[derive(Clone, Copy, Debug)]
pub(crate) struct WalkSettings {
    pub snap: f64,
    /// A longer snap, which does not make the edges of ledges count as stairs.
    pub seam_snap: f64,
    pub step_height: f64,
    /// A narrower tread is only a part of its riser.
    pub min_step_width: f64,
    /// The room that the raised shape needs ahead of it, as Rapier's controller asks.
    pub min_step_room: f64,
    pub steps_onto_one_ways: bool,
    pub pace: Pace,
    /// Gravity slides the body down a surface only if `normal · up` is at most this.
    pub slip_cos: f64,
    pub slides: bool,
    /// Whether the next move will know that this one ended on an edge.
    pub remembers_edges: bool,
    pub block_on_wall: bool,
    pub slide_on_ceiling: bool,
    pub wall_cancels_velocity: bool,
    /// Whether a body in the air that moves away from a floor is leaving it, even on its way down.
    pub keeps_momentum: bool,
}

impl WalkSettings {
    pub fn new(rules: &Rules<impl SlideVector>, snap: f64, step_height: f64) -> Self {
        Self {
            snap,
            seam_snap: 0.0,
            step_height,
            min_step_width: USUAL_TREAD * step_height,
            min_step_room: 0.0,
            steps_onto_one_ways: false,
            pace: Pace::Horizontal,
            slip_cos: rules.floor_cos,
            slides: true,
            remembers_edges: true,
            block_on_wall: true,
            slide_on_ceiling: true,
            wall_cancels_velocity: false,
            keeps_momentum: false,
        }
    }

    /// How far the body follows a floor down. It walks down the stairs that it can walk up.
    pub fn snap_depth(&self) -> f64 {
        if self.snap > 0.0 { self.snap.max(self.step_height) } else { 0.0 }
    }

    /// How far above and below its path a walk may look.
    pub fn reach(&self) -> [f64; 2] {
        [self.step_height, self.snap_depth()]
    }

    /// The horizontal vector that a walk turns into `along`, which lies in its floor and does not climb it,
    /// unless the pace is constant.
    pub fn asking_for<V: SlideVector>(&self, along: V, up: V) -> V {
        let horizontal = along.without(up);
        match horizontal.direction(0.0) {
            Some(heading) if self.pace == Pace::Constant => heading.times(along.length()),
            _ => horizontal,
        }
    }

    /// Whether anything but gravity keeps the body on a floor that falls away.
    pub fn snaps(&self) -> bool {
        self.snap > 0.0 || self.seam_snap > 0.0
    }

    /// Whether gravity slides the body down `floor`.
    pub fn slips_on<V: SlideVector, T>(&self, rules: &Rules<V>, floor: &Contact<V, T>) -> bool {
        let grips_every_floor = self.slip_cos <= rules.floor_cos;
        floor.normal.dot(rules.up) <= self.slip_cos
            && !(grips_every_floor && floor.walkable == Some(true))
    }

    pub fn can_climb<V: SlideVector, T>(
        &self,
        rules: &Rules<V>,
        floor: &Contact<V, T>,
        contact: &Contact<V, T>,
    ) -> bool {
        rise_from(rules, floor, contact)
            .is_none_or(|rise| rise <= step_limit(rules, self.step_height))
    }
}

/// The most that a step of `height` may rise: rounding must not refuse one of exactly that height.
pub(crate) fn step_limit<V>(rules: &Rules<V>, height: f64) -> f64 {
    height + STEP_SLACK * rules.skin
}
