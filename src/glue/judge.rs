//! Turns a separation into a contact: whether it counts, and what face lies behind it.

use super::gather::Owner;
use super::geometry::{Approach, Bounds, Convex, Primitive, Separation, Wide};
use super::scene::{Scene, Scratch, Tag, WorldContact};
use crate::Cast;
use crate::slide::tolerance::depth;
use crate::slide::vector::Maths;

/// How far behind an edge its face is looked for, in skins.
const BEHIND_EDGE: f64 = 0.05;

impl Scene<'_> {
    /// The contact with piece `index`, unless this mover passes through it there.
    #[inline(always)]
    pub(super) fn judge(
        &self,
        index: usize,
        at: Wide,
        seen: &Separation,
        cast: Option<&Cast<Wide>>,
    ) -> Option<WorldContact> {
        let piece = &self.near.pieces[index];
        let owner = &self.near.owners[piece.owner];
        let mut touch =
            self.touch(owner, seen, [piece.subshape, self.near.parts[piece.part].subshape]);
        let lean = seen.normal.dot(self.policy.up);
        if lean > 0.0 && lean < 1.0 - 1.0e-9 || owner.one_way.is_some() {
            touch.face = self.face(owner, &piece.convex, seen).unwrap_or(seen.normal);
        }
        if owner.is_plain {
            return Some(touch);
        }
        if owner.is_peer && seen.gap < -2.0 * self.policy.skin {
            touch = self.touch(owner, &self.side_by_side(piece, at, *seen), touch.tag.subshapes);
        }
        (piece.is_solid && owner.one_way.is_some() || self.admits(owner, &mut touch, at, cast))
            .then_some(touch)
    }

    #[inline(always)]
    pub(super) fn touch(
        &self,
        owner: &Owner,
        seen: &Separation,
        subshapes: [u32; 2],
    ) -> WorldContact {
        let Separation { gap, normal, point } = *seen;
        let moving = owner.is_crusher || owner.shift.dot(normal) > depth::SLACK * self.policy.skin;
        let tag = Tag { collider: owner.handle, subshapes };
        WorldContact {
            normal,
            gap,
            point: Some(point),
            face: normal,
            steppable: owner.steppable,
            moving,
            tag,
        }
    }

    /// Whether a contact counts, by the plane, the one-way rule and the mover's own say. One that
    /// blocks but must not push is given a whole skin.
    pub(super) fn admits(
        &self,
        owner: &Owner,
        touch: &mut WorldContact,
        at: Wide,
        cast: Option<&Cast<Wide>>,
    ) -> bool {
        if self
            .policy
            .plane
            .is_some_and(|plane| crate::cap::in_plane(touch.normal, plane).is_none())
        {
            return false;
        }
        let mut pushes = self.policy.yields_to_dynamic
            || !owner.is_dynamic
            || touch.gap < 0.0 && self.policy.pushed == Some(owner.handle)
            || touch.normal.dot(self.policy.up) > std::f64::consts::FRAC_1_SQRT_2;
        if let (Some(side), Some(one_ways)) = (owner.one_way, &self.policy.one_ways) {
            if !one_ways.blocks(self, side, touch, at, cast) {
                return false;
            }
            pushes = self.underfoot == Some(owner.handle);
        }
        if !pushes {
            touch.gap = touch.gap.max(self.policy.skin);
        }
        self.policy.accepts.is_none_or(|accepts| accepts(touch))
    }

    /// On an edge that faces up, the normal of the surface just behind it.
    fn face(&self, owner: &Owner, convex: &Convex, seen: &Separation) -> Option<Wide> {
        let up = owner.one_way.unwrap_or(self.policy.up);
        if seen.normal.dot(up) <= 0.0 || self.near.geometry.is_face(convex, seen.normal) {
            return None;
        }
        let normal = self.policy.plane.map_or(seen.normal, |plane| seen.normal.without(plane));
        let inward = -normal.without(up).try_normalize()?;
        if let Some(top) = convex.level_top(seen.point, up) {
            return Some(top);
        }
        // The face may belong to the next triangle, so a ray from above looks for it.
        let step = BEHIND_EDGE * self.policy.skin;
        let from = seen.point + (inward + up * 4.0) * step;
        let is_alike = |other: &Owner| other.one_way.is_some() == owner.one_way.is_some();
        self.ray(from, up * (-8.0 * step), is_alike).filter(|hit| hit.0 > 0.0).map(|hit| hit.1)
    }

    /// The first gathered piece on a line: the share of `ray`, and the normal.
    pub(super) fn ray(
        &self,
        from: Wide,
        ray: Wide,
        counts: impl Fn(&Owner) -> bool,
    ) -> Option<(f64, Wide)> {
        let Scratch { geometry, owners, pieces, .. } = &*self.near;
        // A little width gives the hit a normal.
        let radius = 100.0 * geometry.epsilon;
        let tip = Convex { inner: Primitive::Segment(from, from), radius };
        let approach = Approach { stop: 0.0, graze: 0.0, look_ahead: 0.0, tolerance: radius };
        let (length, mut first) = (ray.length(), None::<(f64, Wide)>);
        let bounds = Bounds::around(from, Wide::splat(2.0 * radius)).swept(ray);
        for piece in
            pieces.iter().filter(|piece| piece.may_meet(&bounds) && counts(&owners[piece.owner]))
        {
            let after = |share: f64| geometry.separation(&tip, ray * share, &piece.convex);
            let start = after(0.0);
            if start.gap <= 0.0 {
                return Some((0.0, start.normal));
            }
            let limit = first.map_or(1.0, |first| first.0);
            if let Some((share, seen)) = approach.first_contact(start, (ray, length), limit, after)
            {
                first = Some((share, seen.normal));
            }
        }
        first
    }
}
