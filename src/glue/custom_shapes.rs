//! Custom shapes, which only the caller's dispatcher understands.

use super::dim::{narrow, widen};
use super::gather::Owner;
use super::geometry::{Separation, Wide};
use super::rapier::parry::query::ShapeCastOptions;
use super::rapier::prelude::*;
use super::scene::{Scene, Tag, WorldContact};
use super::swept_shape::Member;
use crate::slide::vector::Maths;
use crate::{Cast, Hit};

impl Scene<'_> {
    /// Visits each custom pair: the collider, its pose and shape, and a member seen from there.
    fn for_custom_pairs(&self, at: Wide, mut visit: impl FnMut(&Owner, &Pose, &dyn Shape, Member)) {
        for owner in &self.near.owners {
            let Some((pose, collider)) =
                owner.custom_pose.zip(self.queries.colliders.get(owner.handle))
            else {
                continue;
            };
            self.figure.for_each(|member| {
                if member.groups.is_none_or(|own| own.test(collider.collision_groups())) {
                    let relative = pose.inv_mul(&member.pose.append_translation(narrow(at)));
                    visit(owner, &pose, collider.shape(), Member { pose: relative, ..member });
                }
            });
        }
    }

    #[cold]
    pub(super) fn cast_custom(&self, cast: &Cast<Wide>) -> Option<Hit<Wide, Tag>> {
        let (stop, graze) = (self.approach.stop, self.approach.graze);
        let options = ShapeCastOptions {
            max_time_of_impact: 1.0,
            target_distance: graze as Real,
            stop_at_penetration: false,
            compute_impact_geometry_on_penetration: true,
        };
        let mut first: Option<Hit<Wide, Tag>> = None;
        self.for_custom_pairs(cast.from, |owner, pose, shape, member| {
            let motion = pose.rotation.inverse() * narrow(cast.motion);
            let found = self.queries.dispatcher.cast_shapes(
                &member.pose,
                motion,
                shape,
                member.shape,
                options,
            );
            let Some(hit) = found.ok().flatten().map(|hit| hit.transform1_by(pose)) else {
                return;
            };
            let normal = widen(hit.normal1).normalize();
            let closing = -normal.dot(cast.motion);
            let share = (f64::from(hit.time_of_impact) - (stop - graze) / closing).max(0.0);
            let seen = Separation { gap: stop, normal, point: widen(hit.witness1) };
            let mut touch = self.touch(owner, &seen, [hit.subshape1, hit.subshape2]);
            if closing > 1.0e-4 * cast.motion.length()
                && (self.passing.is_none() || self.passing != owner.body)
                && first.is_none_or(|first| share < first.fraction)
                && self.admits(owner, &mut touch, cast.from + cast.motion * share, Some(cast))
            {
                first = Some(Hit::new(share, touch));
            }
        });
        first
    }

    #[cold]
    pub(super) fn custom_contacts(
        &self,
        position: Wide,
        reach: f64,
        visit: &mut dyn FnMut(&WorldContact),
    ) {
        self.for_custom_pairs(position, |owner, pose, shape, member| {
            let found =
                self.queries.dispatcher.contact(&member.pose, shape, member.shape, reach as Real);
            if let Ok(Some(contact)) = found
                && let Some(normal) = widen(pose.rotation * contact.normal1).try_normalize()
            {
                let seen = Separation {
                    gap: contact.dist.into(),
                    normal,
                    point: widen(pose * contact.point1),
                };
                let mut touch = self.touch(owner, &seen, [contact.subshape1, contact.subshape2]);
                if self.admits(owner, &mut touch, position, None) {
                    visit(&touch);
                }
            }
        });
    }
}
