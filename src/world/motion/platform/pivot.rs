//! Which point of a character keeps its place on a platform that turns.

use super::anchor::{Anchor, Grip, Holder};
use super::geometry::DPose;
use super::prediction::Prediction;
use super::prelude::*;
use super::shape::SweptShape;

/// A character that the game turns by up to this many times its platform's turn is turned with it.
const MOST_FOLLOWING: f64 = 2.0;

/// How a character is fixed to its platform.
pub(crate) struct Pivot {
    /// The point that keeps its place on the platform, where it was at the last move.
    pub pivot: DVec,
    /// That point from the character's origin.
    pub foot: DVec,
    /// The surface that it keeps its gap from.
    normal: Option<DVec>,
}

impl Pivot {
    /// How far a change of pose carries the character. It stays upright, so it pivots about its foot.
    pub fn carry(&self, shape: &SweptShape, from: &DPose, to: &DPose) -> DVec {
        if from.axes == to.axes {
            return to.origin - from.origin;
        }
        let gap_kept = self.normal.map_or(DVec::ZERO, |normal| {
            let turned = to.axes * from.axes.to_local(normal);
            let stand_off = |normal: DVec| shape.extent(-normal) + self.foot.dot(normal);
            turned * (stand_off(turned) - stand_off(normal))
        });
        to.to_world(from.to_local(self.pivot)) - self.pivot + gap_kept
    }
}

impl Anchor {
    /// Which point is fixed to the platform.
    pub fn pivot(
        &self,
        shape: &SweptShape,
        prediction: &Prediction,
        center: DVec,
        present: &DPose,
        last: &DPose,
    ) -> Pivot {
        match (self.grip, self.holder) {
            // What it left turns without it.
            (Grip::Left, _) => Pivot {
                pivot: last.to_world(present.to_local(center)),
                foot: DVec::ZERO,
                normal: None,
            },
            (_, Holder::Body(_)) => {
                Pivot { pivot: prediction.origin, foot: DVec::ZERO, normal: None }
            }
            (_, Holder::Collider(_)) => {
                let foot = shape.foot(prediction.up);
                Pivot {
                    pivot: prediction.origin + foot,
                    foot,
                    normal: Some(to_f64(self.normal).normalize()),
                }
            }
        }
    }

    /// What puts the foot back, if the game turned the shape about its origin to follow the platform.
    pub fn foot_slip(&self, foot: DVec) -> DVec {
        let Some([last, swing]) =
            self.foot.map(|foot| foot.map(to_f64)).filter(|[_, swing]| *swing != DVec::ZERO)
        else {
            return DVec::ZERO;
        };
        let fraction = (to_f64(to_real(foot)) - last).dot(swing) / swing.length_squared();
        if (0.0..=MOST_FOLLOWING).contains(&fraction) { swing * -fraction } else { DVec::ZERO }
    }
}
