//! Which colliders block a mover: groups, one-ways, exceptions and the game's filter.

use super::collider::{ColliderRef, is_enabled};
use super::dim;
use super::obstacle::{BodyClass, Obstacle, WorldContact};
use super::one_way::OneWays;
use super::prelude::*;

/// The groups that a mover asks for, on top of those of its own colliders.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Masks {
    /// The groups that block it.
    pub blocks: Group,
    /// The groups that it is in.
    pub own: Group,
}

impl Masks {
    /// The groups of a collider that the character made.
    pub fn collision_groups(self) -> InteractionGroups {
        InteractionGroups::all().with_memberships(self.own).with_filter(!self.own | self.blocks)
    }
}

/// Where `body` is among the `exceptions`, or where it belongs. They go by age, so a new body is put at the end.
#[inline(always)]
pub(crate) fn find_exception(
    exceptions: &[RigidBodyHandle],
    body: RigidBodyHandle,
) -> Result<usize, usize> {
    let age = |body: &RigidBodyHandle| {
        let (index, generation) = body.into_raw_parts();
        (generation, index)
    };
    exceptions.binary_search_by_key(&age(&body), age)
}

type ColliderFilter<'a> = &'a dyn Fn(ColliderHandle, &Collider) -> bool;

/// The game's say on single contacts.
pub(crate) trait HitFilter {
    fn blocks(&self, contact: &WorldContact) -> bool;
}

/// What blocks a mover. It stays the same for a whole move.
#[derive(Clone, Copy, Default)]
pub(crate) struct Filter<'a> {
    pub up: DVec,
    /// `false` for a floating body, to which up is a direction like any other.
    pub has_up: bool,
    pub skin: f64,
    pub own_body: Option<RigidBodyHandle>,
    /// How much of that body's contact skin does not fit in the skin.
    pub own_margin: f64,
    /// `None` leaves it to the pipeline's filter and the shape's own groups.
    pub groups: Option<Masks>,
    /// In the order of [`find_exception`].
    pub exceptions: &'a [RigidBodyHandle],
    pub collider_filter: Option<ColliderFilter<'a>>,
    pub hit_filter: Option<&'a dyn HitFilter>,
    /// The normal of the plane that the mover keeps to, in a 3D world.
    pub plane: Option<DVec>,
    pub one_ways: Option<OneWays<'a>>,
    /// Whether oriented meshes and polylines block only from the front.
    pub one_sided_meshes: bool,
    pub steps_on_dynamic: bool,
    pub pushes_bodies: bool,
    /// Whether other characters only press it aside, and do not block it.
    pub soft_crowd: bool,
    /// The box of a pile that the mover is leaving. It then meets no character, nor anything that fits in that.
    pub pile: Option<Aabb>,
}

impl Filter<'_> {
    /// Everything solid blocks.
    pub fn new(up: DVec, skin: f64) -> Self {
        Self { up, has_up: true, skin, steps_on_dynamic: true, ..Self::default() }
    }

    /// Whether `collider` is an enabled solid in the mask, and not the mover's own.
    #[inline(always)]
    pub fn is_solid(&self, collider: &Collider, body: Option<&RigidBody>) -> bool {
        !collider.is_sensor()
            && is_enabled(collider, body)
            && self
                .groups
                .is_none_or(|own| collider.collision_groups().memberships.intersects(own.blocks))
            && collider.parent().is_none_or(|body| self.own_body != Some(body))
    }

    /// Whether neither an exception nor the game's collider filter lets the mover through `collider`.
    #[inline(always)]
    pub fn game_allows(&self, handle: ColliderHandle, collider: &Collider) -> bool {
        collider.parent().is_none_or(|body| find_exception(self.exceptions, body).is_err())
            && self.collider_filter.is_none_or(|blocks| blocks(handle, collider))
    }

    /// An admitted collider that rests at `pose`, where the broad phase has it.
    #[inline(always)]
    pub fn obstacle(&self, other: ColliderRef, class: BodyClass, pose: &Pose) -> Obstacle {
        let mut obstacle = Obstacle {
            handle: other.handle,
            class,
            one_way: None,
            walkable: None,
            is_one_sided: false,
            travel: None,
            is_ridden: false,
            is_thrown: false,
            is_in_place: true,
        };
        self.mark_surface(&mut obstacle, other.collider, pose);
        obstacle
    }

    /// Gives `obstacle` what the game has said of its `collider`, which is at `pose`.
    #[inline(always)]
    pub fn mark_surface(&self, obstacle: &mut Obstacle, collider: &Collider, pose: &Pose) {
        obstacle.one_way = self.one_way_side(obstacle.handle, collider, pose);
        obstacle.walkable =
            self.one_ways.and_then(|one_ways| one_ways.surfaces.walkable(obstacle.handle));
        obstacle.is_one_sided = self.one_sided_meshes && dim::is_one_sided(collider.shape());
    }

    /// Whether the world has no body but the mover's own, so that nothing in it moves.
    #[inline(always)]
    pub fn is_alone(&self, queries: &QueryPipeline) -> bool {
        let has_body = self.own_body.or(queries.filter.exclude_rigid_body).is_some();
        queries.bodies.len() <= usize::from(has_body)
    }

    /// Two directions that span the plane that the mover keeps to.
    #[inline(always)]
    pub fn plane_axes(&self) -> Option<[DVec; 2]> {
        self.plane.map(|normal| [self.up, self.up.cross(normal)])
    }

    /// The part of `vector` that the mover can follow.
    pub fn keep_to_plane(&self, vector: DVec) -> DVec {
        self.plane.map_or(vector, |plane| vector.without(plane))
    }

    /// The part of `vector` along which characters stand side by side.
    pub fn sideways(&self, vector: DVec) -> DVec {
        let vector = self.keep_to_plane(vector);
        if self.has_up { vector.without(self.up) } else { vector }
    }

    /// A sideways direction that differs from one character to the next.
    pub fn own_heading(&self) -> Option<DVec> {
        const IRRATIONAL_STEPS: [f64; 3] = [0.618_034, 0.414_214, 0.732_051];
        let seed = self.own_body.map_or(0.0, |own| f64::from(own.into_raw_parts().0));
        self.sideways(IRRATIONAL_STEPS.map(|step| ((seed + 1.0) * step).fract() - 0.5).into())
            .try_normalize()
    }

    /// Whether any one-way has a side of its own.
    pub fn has_doors(&self) -> bool {
        self.one_ways.is_some_and(|one_ways| one_ways.surfaces.has_contact_rules)
    }

    /// Whether a part of the shape that is in the groups `own` meets a collider in `other`.
    #[inline(always)]
    pub fn groups_meet(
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

    /// The groups for one `cast_shape` along `motion`. One-way platforms are left out of the mask if the
    /// motion can meet none of their tops. `has_door` is whether a one-way with a side of its own is near,
    /// which may block where a platform cannot.
    pub fn sweep_groups(
        &self,
        motion: DVec,
        has_door: impl FnOnce() -> bool,
    ) -> Option<InteractionGroups> {
        let mut filter = self.groups?.blocks;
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

    #[inline(always)]
    pub fn one_way_side(
        &self,
        handle: ColliderHandle,
        collider: &Collider,
        pose: &Pose,
    ) -> Option<DVec> {
        self.one_ways.as_ref()?.side(handle, collider.collision_groups(), pose, self.up)
    }

    /// How much further than the skin to keep from `collider`. Where their contact skins meet, the
    /// presence body would shove a dynamic body with no limit.
    pub fn margin(&self, collider: &Collider, class: BodyClass) -> f64 {
        if class.is_dynamic() && self.own_body.is_some() {
            f64::from(collider.contact_skin()).max(0.0) + self.own_margin
        } else {
            0.0
        }
    }

    /// Whether no contact with `obstacle` can block `motion`.
    pub fn passes(&self, obstacle: &Obstacle, motion: DVec) -> bool {
        obstacle.one_way.is_some_and(|side| !OneWays::may_block(side, motion))
    }

    pub fn can_push(&self, obstacle: &Obstacle) -> bool {
        self.pushes_bodies && obstacle.class.is_dynamic()
    }

    pub fn is_steppable(&self, obstacle: &Obstacle) -> bool {
        match obstacle.class {
            _ if obstacle.walkable == Some(false) => false,
            BodyClass::Character => false,
            BodyClass::Vehicle | BodyClass::Loose => self.steps_on_dynamic,
            BodyClass::Static | BodyClass::Kinematic => true,
        }
    }
}
