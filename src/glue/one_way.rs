//! When a one-way platform blocks.

use super::dim::widen;
use super::gather::Owner;
use super::geometry::Wide;
use super::rapier::prelude::*;
use super::scene::{Scene, WorldContact};
use super::{Surfaces, is_marked};
use crate::slide::tolerance::depth;
use crate::slide::vector::Maths;
use crate::{Cast, Sweep};

/// Feet this far below the top, in skins, are still on it: a spawn point is seldom exact.
const SUNK: f64 = 0.05;

#[derive(Clone, Copy)]
pub(crate) struct OneWays<'a> {
    pub mask: Group,
    pub surfaces: &'a Surfaces,
    /// Only faces within this cosine of the blocking side block.
    pub top_cos: f64,
    /// The figure's own motion this tick.
    pub wish: Wide,
}

impl OneWays<'_> {
    /// The side from which a collider at `pose` blocks, if it is one-way.
    #[inline]
    pub fn side(
        &self,
        handle: ColliderHandle,
        groups: InteractionGroups,
        pose: &Pose,
        up: Wide,
    ) -> Option<Wide> {
        let own = self.surfaces.one_way_side(handle, pose).map(|side| widen(side).normalize());
        own.or(is_marked(groups, self.mask).then_some(up))
    }

    /// Whether a platform that blocks from `side` stops the figure at `at`.
    ///
    /// It depends on that place alone, so no sweep needs to remember how the figure got there.
    pub(super) fn blocks(
        &self,
        scene: &Scene,
        side: Wide,
        touch: &WorldContact,
        at: Wide,
        cast: Option<&Cast<Wide>>,
    ) -> bool {
        let (skin, point) = (scene.policy.skin, touch.point.unwrap_or(at));
        let top = if touch.face.dot(side) > self.top_cos { touch.face } else { touch.normal };
        let is_dropped =
            |(origin, normal): (Wide, Wide)| (point - origin).dot(normal) > -skin / 2.0;
        if touch.normal.dot(side) <= self.top_cos
            || touch.gap < -SUNK * skin
            || scene.dropping.is_some_and(is_dropped)
        {
            return false;
        }
        // A round foot dips below the top as it rolls over a crest.
        if scene.underfoot == Some(touch.tag.collider)
            && cast.is_none_or(|cast| cast.raised == Wide::ZERO)
        {
            return true;
        }
        let stands_at = at - cast.map_or(Wide::ZERO, |cast| lift_left(cast, at));
        let clearance = (stands_at - point).dot(top) - scene.extent(-top);
        clearance >= -SUNK * skin
            && cast.is_none_or(|cast| cast.motion.dot(top) < -1.0e-5 * cast.motion.length())
    }
}

impl Scene<'_> {
    /// Has this move ignore the one-way top that the figure starts on, and all that are level with
    /// it. Returns `false` if there is none, as it is once the feet are through.
    #[cold]
    pub fn begin_drop(&mut self) -> bool {
        let (mut top, mut index) = (None, 0);
        while let Some(&Owner { handle, shift, one_way, .. }) =
            self.near.owners.get(index).filter(|_| top.is_none())
        {
            if let Some(side) = one_way {
                // It is gathered where the step will leave it: risen past the feet, or sunk from them.
                let rise = shift.dot(side);
                let (position, sunk) =
                    if rise > 0.0 { (self.origin + shift, 0.0) } else { (self.origin, -rise) };
                let reach = depth::TOUCH * self.policy.skin + sunk.min(self.mover_reach());
                self.contacts(position, reach, &mut |touch| {
                    if touch.tag.collider == handle {
                        top = touch.point.map(|point| (point, touch.face));
                    }
                });
            }
            index += 1;
        }
        self.dropping = top;
        top.is_some()
    }
}

/// How far above its real height a figure that is trying a step still is at `at`.
fn lift_left(cast: &Cast<Wide>, at: Wide) -> Wide {
    let up = cast.raised.normalize();
    up * (cast.raised + at - cast.from).dot(up).max(0.0)
}
