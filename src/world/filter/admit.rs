//! What blocks a mover: groups, one-ways, the plane, other characters and the user's filters.
//!
//! The rules only answer. They change nothing, and never see the cache.

use super::geometry::DVec;
use super::obstacle::{BodyClass, Feature, Obstacle, WorldContact};
use super::one_way::{Approached, Hold, OneWays};
use super::rapier::prelude::*;
use super::shape::SweptShape;
use super::{dim, marker};
use crate::cap;
use crate::slide::{Cast, Maths};
use std::f64::consts::FRAC_1_SQRT_2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FilterResult {
    Ignore,
    /// It stops the character, but an overlap with it is not the character's to mend.
    Block,
    /// It also pushes the character out of an overlap.
    Push,
    /// It stops the character only if that can climb it.
    Stair,
}

/// The groups that a mover asks for, on top of those of its own colliders.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Masks {
    /// The groups that block it.
    pub mask: Group,
    /// The groups that it is in.
    pub own: Group,
}

type ColliderFilter<'a> = &'a (dyn Fn(ColliderHandle, &Collider) -> bool + Sync);
type HitFilter<'a> = &'a (dyn Fn(&WorldContact) -> bool + Sync);

#[derive(Clone, Copy)]
pub(crate) struct Filter<'a> {
    pub up: DVec,
    /// `false` for a floating body, to which up is a direction like any other.
    pub has_up: bool,
    pub skin: f64,
    pub own_body: Option<RigidBodyHandle>,
    /// `None` leaves it to the pipeline's filter and the shape's own groups.
    pub groups: Option<Masks>,
    pub exceptions: &'a [RigidBodyHandle],
    pub collider_filter: Option<ColliderFilter<'a>>,
    pub hit_filter: Option<HitFilter<'a>>,
    /// The normal of the plane that the mover keeps to, in a 3D world.
    pub plane: Option<DVec>,
    pub one_ways: Option<OneWays<'a>>,
    /// Whether oriented meshes and polylines block only from the front.
    pub one_sided_meshes: bool,
    pub steps_on_dynamic: bool,
    /// Whether every dynamic body pushes it out of an overlap. If not, the world's step pushes them.
    pub yields_to_dynamic: bool,
    /// Whether it passes through other characters, and through dynamic bodies.
    pub passes_characters: bool,
    pub passes_dynamic: bool,
    /// If not, other characters are not even gathered.
    pub sees_characters: bool,
    /// What it stood on after its last move. `None` also for a mover that cannot know.
    pub underfoot: Option<ColliderHandle>,
    /// The wall that it last ran into. If that is wedged and cannot be pushed out, the mover yields.
    pub pushed: Option<ColliderHandle>,
    /// What presses it against something that will not give way, and the normal that it came with.
    pub pusher: Option<(ColliderHandle, DVec)>,
}

impl Filter<'_> {
    /// Everything solid blocks.
    #[inline]
    pub fn new(up: DVec, skin: f64) -> Self {
        Self {
            up,
            has_up: true,
            skin,
            own_body: None,
            groups: None,
            exceptions: &[],
            collider_filter: None,
            hit_filter: None,
            plane: None,
            one_ways: None,
            one_sided_meshes: false,
            steps_on_dynamic: true,
            yields_to_dynamic: false,
            passes_characters: false,
            passes_dynamic: false,
            sees_characters: true,
            underfoot: None,
            pushed: None,
            pusher: None,
        }
    }

    /// What `collider` is to this mover, unless it never blocks.
    #[inline(always)]
    pub(crate) fn admit(
        &self,
        queries: &QueryPipeline,
        shape: &SweptShape,
        (handle, collider): (ColliderHandle, &Collider),
        body: Option<&RigidBody>,
    ) -> Option<BodyClass> {
        let (class, groups) =
            (self.admit_by_mask(queries, (handle, collider), body)?, collider.collision_groups());
        let blocks = (shape.is_custom()
            || shape.parts().iter().any(|part| self.groups_meet(part.groups, groups, class)))
            && self.collider_filter.is_none_or(|blocks| blocks(handle, collider));
        blocks.then_some(class)
    }

    /// [`admit`](Self::admit), but for the groups of the shape's own parts and the game's filter.
    #[inline(always)]
    pub(crate) fn admit_by_mask(
        &self,
        queries: &QueryPipeline,
        (handle, collider): (ColliderHandle, &Collider),
        body: Option<&RigidBody>,
    ) -> Option<BodyClass> {
        let class = match body {
            None => BodyClass::Static,
            Some(body) if !body.is_enabled() => return None,
            Some(body) if body.is_fixed() => BodyClass::Static,
            Some(body) if body.is_dynamic() => BodyClass::Dynamic,
            Some(body) if !marker::is_character(body) => BodyClass::Kinematic,
            Some(_) if self.sees_characters => BodyClass::Character,
            Some(_) => return None,
        };
        let groups = collider.collision_groups();
        let is_excepted = |body| self.own_body == Some(body) || self.exceptions.contains(&body);
        let blocks = !collider.is_sensor()
            && collider.is_enabled()
            && !(body.is_some_and(RigidBody::is_kinematic) && marker::is_bumper(collider))
            && self.groups.is_none_or(|own| groups.memberships.intersects(own.mask))
            && !collider.parent().is_some_and(is_excepted)
            && queries.filter.test(queries.bodies, handle, collider);
        blocks.then_some(class)
    }

    /// An admitted collider that rests at `pose`, where the broad phase has it.
    #[inline(always)]
    pub(crate) fn obstacle(
        &self,
        (handle, collider): (ColliderHandle, &Collider),
        class: BodyClass,
        pose: &Pose,
    ) -> Obstacle {
        Obstacle {
            handle,
            class,
            one_way: self.one_way_side(handle, collider, pose),
            walkable: self
                .one_ways
                .as_ref()
                .and_then(|one_ways| one_ways.surfaces.walkable(handle)),
            is_one_sided: self.one_sided_meshes && dim::is_one_sided(collider.shape()),
            travel: None,
            is_ridden: false,
            is_thrown: false,
            is_direct: false,
        }
    }

    /// The part of `vector` that the mover can follow.
    #[inline]
    pub(crate) fn keep_to_plane(&self, vector: DVec) -> DVec {
        self.plane.map_or(vector, |plane| vector.without(plane))
    }

    /// The part of `vector` along which characters stand side by side.
    pub(crate) fn sideways(&self, vector: DVec) -> DVec {
        let vector = self.keep_to_plane(vector);
        if self.has_up { vector.without(self.up) } else { vector }
    }

    /// A sideways direction that differs from one character to the next.
    pub(crate) fn own_heading(&self) -> Option<DVec> {
        const IRRATIONAL_STEPS: [f64; 3] = [0.618_034, 0.414_214, 0.732_051];
        let seed = self.own_body.map_or(0.0, |own| f64::from(own.into_raw_parts().0));
        self.sideways(IRRATIONAL_STEPS.map(|step| ((seed + 1.0) * step).fract() - 0.5).into())
            .try_normalize()
    }

    /// Whether any one-way has a side of its own.
    pub(crate) fn has_doors(&self) -> bool {
        self.one_ways.is_some_and(|one_ways| !one_ways.surfaces.is_empty())
    }

    /// Whether a part of the shape that is in the groups `own` meets a collider in `other`.
    #[inline]
    pub(crate) fn groups_meet(
        &self,
        own: Option<InteractionGroups>,
        other: InteractionGroups,
        class: BodyClass,
    ) -> bool {
        // Between two characters of one group, each one's own mask decides.
        let is_one_of_us = class == BodyClass::Character
            && self.groups.is_some_and(|groups| groups.own.contains(other.memberships));
        is_one_of_us || own.is_none_or(|own| own.test(other))
    }

    /// The groups for one `cast_shape` along `motion`. They are the first cut, and
    /// [`result`](Self::verdict) is the second. `has_door` is whether a one-way with a side of its
    /// own is near, which may block where a platform cannot.
    #[inline]
    pub(crate) fn sweep_groups(
        &self,
        motion: DVec,
        has_door: impl FnOnce() -> bool,
    ) -> Option<InteractionGroups> {
        let mut filter = self.groups?.mask;
        // A collider that is in every group is solid, so some group must be left for it.
        if let Some(one_ways) = &self.one_ways
            && !one_ways.mask.contains(filter)
            && !OneWays::may_block(self.up, motion)
            && !has_door()
        {
            filter -= one_ways.mask;
        }
        // Whether the other's filter admits us was settled part by part when it was gathered.
        Some(InteractionGroups::new(Group::ALL, filter, InteractionTestMode::Or))
    }

    #[inline]
    pub(crate) fn one_way_side(
        &self,
        handle: ColliderHandle,
        collider: &Collider,
        pose: &Pose,
    ) -> Option<DVec> {
        self.one_ways.as_ref()?.side(handle, collider.collision_groups(), pose, self.up)
    }

    /// How much further than the skin to keep from `collider`. Inside a dynamic body's contact
    /// skin, the presence body would shove it with no limit.
    #[inline]
    pub(crate) fn margin(&self, collider: &Collider, class: BodyClass) -> f64 {
        if class == BodyClass::Dynamic && self.own_body.is_some() {
            f64::from(collider.contact_skin()).max(0.0)
        } else {
            0.0
        }
    }

    /// Whether no contact with `obstacle` can block `motion`.
    #[inline]
    pub(crate) fn passes(&self, obstacle: &Obstacle, motion: DVec) -> bool {
        obstacle.one_way.is_some_and(|side| !OneWays::may_block(side, motion))
    }

    #[inline]
    pub(crate) fn is_steppable(&self, obstacle: &Obstacle) -> bool {
        match obstacle.class {
            _ if obstacle.walkable == Some(false) => false,
            BodyClass::Character => false,
            BodyClass::Dynamic => self.steps_on_dynamic,
            BodyClass::Static | BodyClass::Kinematic => true,
        }
    }

    /// What `contact` does to the shape at `at`, which is making `cast` or else standing there.
    #[inline(always)]
    pub(crate) fn result(
        &self,
        shape: &SweptShape,
        obstacle: &Obstacle,
        contact: &WorldContact,
        at: DVec,
        cast: Option<&Cast<DVec>>,
    ) -> FilterResult {
        let is_plain = matches!(obstacle.class, BodyClass::Static | BodyClass::Kinematic)
            && obstacle.one_way.is_none()
            && !obstacle.is_one_sided;
        if is_plain && self.plane.is_none() && self.hit_filter.is_none() {
            return FilterResult::Push;
        }
        self.weigh(shape, obstacle, contact, at, cast)
    }

    #[inline(never)]
    fn weigh(
        &self,
        shape: &SweptShape,
        obstacle: &Obstacle,
        contact: &WorldContact,
        at: DVec,
        cast: Option<&Cast<DVec>>,
    ) -> FilterResult {
        let normal = self.plane.map_or(Some(contact.normal), |plane| {
            cap::in_plane(contact.normal, plane).map(DVec::normalize)
        });
        let is_passed = contact.tag.feature == Feature::Hidden
            || obstacle.class == BodyClass::Character && self.passes_characters
            || obstacle.class == BodyClass::Dynamic && self.passes_dynamic;
        let Some(normal) = normal.filter(|_| !is_passed) else {
            return FilterResult::Ignore;
        };
        let handle = Some(obstacle.handle);
        let is_underfoot = self.underfoot == handle;
        let result = match obstacle.one_way.zip(self.one_ways.as_ref()) {
            Some((side, one_ways)) => {
                let approached = Approached {
                    side,
                    up: self.up,
                    contact,
                    normal,
                    at,
                    cast,
                    is_underfoot,
                    was_wall: self.pushed == handle,
                    is_pusher: self.pusher.map(|(pusher, _)| pusher) == handle,
                };
                match one_ways.hold(shape, self.skin, &approached) {
                    Hold::None => return FilterResult::Ignore,
                    Hold::Stair => FilterResult::Stair,
                    Hold::Solid if !is_underfoot => FilterResult::Block,
                    Hold::Solid | Hold::Sunk => FilterResult::Push,
                }
            }
            None if obstacle.class != BodyClass::Dynamic
                || self.is_pushed_by_dynamic(obstacle, contact) =>
            {
                FilterResult::Push
            }
            // What has flown into the character is no floor, unless the character comes down on it.
            None if cast.is_none()
                && !is_underfoot
                && (obstacle.is_thrown || contact.gap < 0.0) =>
            {
                return FilterResult::Ignore;
            }
            None => FilterResult::Block,
        };
        if self.hit_filter.is_none_or(|blocks| blocks(contact)) {
            result
        } else {
            FilterResult::Ignore
        }
    }

    /// A dynamic body bears the character that stands on it. One that is thrown only bounces off.
    fn is_pushed_by_dynamic(&self, obstacle: &Obstacle, contact: &WorldContact) -> bool {
        // A mover with no body has no memory either, so whatever is under it may be its floor.
        let may_be_floor = self.groups.is_none() && !obstacle.is_thrown
            || obstacle.is_ridden
            || self.underfoot == Some(obstacle.handle) && contact.gap > 0.0;
        self.yields_to_dynamic
            || contact.gap < 0.0 && self.pushed == Some(obstacle.handle)
            || may_be_floor && contact.normal.dot(self.up) > FRAC_1_SQRT_2
    }
}
