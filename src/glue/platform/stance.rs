//! Which point of a character keeps its place on a platform that turns.

use super::super::dim::{narrow, widen};
use super::super::geometry::{Frame, Wide};
use super::super::moving_bodies::MovingBodies;
use super::super::swept_shape::SweptShape;
use super::{Anchor, Grip, Holder};
use crate::slide::vector::Maths;

/// A character that the game turns by up to this many times its platform's turn is turned with it.
const MOST_FOLLOWING: f64 = 2.0;

/// How a character is fixed to its platform.
pub(super) struct Stance {
    /// The point that keeps its place on the platform, where it was at the last move.
    pub pivot: Wide,
    /// That point from the character's origin.
    pub foot: Wide,
    /// The surface that it keeps its gap from.
    normal: Option<Wide>,
}

impl Stance {
    /// How far a change of pose carries the character. It stays upright, so it pivots about its foot.
    pub fn carry(&self, shape: &SweptShape, from: &Frame, to: &Frame) -> Wide {
        if from.axes == to.axes {
            return to.origin - from.origin;
        }
        let gap_kept = self.normal.map_or(Wide::ZERO, |normal| {
            let turned = to.axes * from.axes.to_local(normal);
            let stand_off = |normal: Wide| shape.extent(-normal) + self.foot.dot(normal);
            turned * (stand_off(turned) - stand_off(normal))
        });
        to.to_world(from.to_local(self.pivot)) - self.pivot + gap_kept
    }
}

impl Anchor {
    /// Which point is fixed to the platform.
    pub(super) fn stance(
        &self,
        shape: &SweptShape,
        moving: &MovingBodies,
        center: Wide,
        present: &Frame,
        last: &Frame,
    ) -> Stance {
        match (self.grip, self.holder) {
            // What it left turns without it.
            (Grip::Left, _) => Stance {
                pivot: last.to_world(present.to_local(center)),
                foot: Wide::ZERO,
                normal: None,
            },
            (_, Holder::Body(_)) => Stance { pivot: moving.origin, foot: Wide::ZERO, normal: None },
            (_, Holder::Collider(_)) => {
                let foot = shape.foot(moving.up);
                Stance {
                    pivot: moving.origin + foot,
                    foot,
                    normal: Some(widen(self.normal).normalize()),
                }
            }
        }
    }

    /// What puts the foot back, if the game turned the shape about its origin to follow the platform.
    pub(super) fn foot_slip(&self, foot: Wide) -> Wide {
        let Some([last, swing]) =
            self.foot.map(|foot| foot.map(widen)).filter(|[_, swing]| *swing != Wide::ZERO)
        else {
            return Wide::ZERO;
        };
        let share = (widen(narrow(foot)) - last).dot(swing) / swing.length_squared();
        if (0.0..=MOST_FOLLOWING).contains(&share) { swing * -share } else { Wide::ZERO }
    }
}
