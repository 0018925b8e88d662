//! Where the entities that we move really are, and what the game has done to their `Transform`s.
//!
//! bevy_rapier takes any change of a `Transform` for a new target, and writes the body's pose over
//! it. So we keep the position here, and hold each `Transform` from the sync to the write-back.

use super::bevy_rapier::prelude::*;
use super::context::{self, Context, ContextItem};
use super::dim;
use super::hierarchy::Hierarchy;
use super::rapier::prelude as raw;
use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;

/// A trip through a parent's frame and back may move a point by this many roundings.
const ROUNDINGS: f32 = 8.0;
/// A world with this many units to the metre, or more, is measured in pixels.
const LEAST_PIXELS: f32 = 4.0;

#[derive(Resource, Default)]
pub struct Placements(pub EntityHashMap<Placement>);

pub struct Placement {
    pub context: Entity,
    pub body: Option<raw::RigidBodyHandle>,
    /// Whether it is ours in this run. If not, it is left to bevy_rapier.
    pub is_held: bool,
    /// Whether the game has put it somewhere in this run.
    pub is_teleported: bool,
    /// Where it is once the step is made.
    pub position: Vect,
    /// What the game has added to its `Transform`, and no move has made yet.
    pub nudge: Vect,
    /// Up to this length, in world units, a change of its translation is a nudge.
    pub longest_nudge: f32,
    /// Whether its world is measured in pixels.
    pub is_in_pixels: bool,
    /// Where it was last drawn.
    pub drawn: Vect,
    /// Its `Transform`, as it was last read or written.
    pub local: Transform,
    pub parent: Option<Entity>,
    /// The parent's frame, as it was last read.
    pub parent_frame: GlobalTransform,
    pub stride: Stride,
    pub carrier: Option<Carrier>,
}

/// The motion of the last run that had ticks, to draw part of.
#[derive(Clone, Copy, Default)]
pub struct Stride {
    /// How far it went, beyond what its carrier did.
    pub own: Vect,
    pub ticks: u32,
    /// The stair offset, before and after.
    pub stairs: [Vect; 2],
    pub is_in_fixed_loop: bool,
}

/// What an entity stands on. It is drawn on that, wherever that is drawn.
#[derive(Clone, Copy)]
pub struct Carrier {
    pub entity: Entity,
    pub collider: raw::ColliderHandle,
    /// Its pose at the instant that the rider's position belongs to.
    pub pose: raw::Pose,
    /// Whether that is still its pose from before the step.
    awaits_step: bool,
    /// How far it may be drawn from there, and not have been teleported.
    pub reach: f32,
}

/// What the game has done with an entity since it was last drawn.
#[derive(Clone, Copy)]
pub enum Edit {
    None,
    /// It is new to us.
    Spawn,
    /// Its translation was changed by more than a nudge.
    Teleport,
    /// Its parent has taken it along by this much.
    Shift(Vect),
}

impl Placements {
    pub fn is_teleported(&self, entity: Entity) -> bool {
        self.0.get(&entity).is_some_and(|placement| placement.is_teleported)
    }

    /// Takes hold of the `Transform` of `entity` for this run. Returns the pose that it stands for.
    pub fn hold(
        &mut self,
        entity: Entity,
        (context, body): (Entity, Option<raw::RigidBodyHandle>),
        hierarchy: &Hierarchy,
    ) -> Option<(&mut Placement, raw::Pose, Edit)> {
        let (local, pose) = (*hierarchy.transforms.get(entity).ok()?, hierarchy.pose(entity)?);
        let fresh = Placement {
            context,
            body,
            is_held: true,
            is_teleported: false,
            position: pose.translation,
            nudge: Vect::ZERO,
            longest_nudge: 0.0,
            is_in_pixels: false,
            drawn: pose.translation,
            local,
            parent: hierarchy.parent(entity),
            parent_frame: hierarchy.parent_frame(entity),
            stride: Stride::default(),
            carrier: None,
        };
        let known =
            self.0.get_mut(&entity).filter(|old| (old.context, old.body) == (context, body));
        let (edit, placement) = match known {
            None => (Edit::Spawn, fresh),
            Some(old) => {
                old.take_nudge(&local, fresh.parent);
                old.edited_to(fresh, || hierarchy.is_on_vehicle(entity))
            }
        };
        let placement = self.0.entry(entity).insert(placement).into_mut();
        let pose = raw::Pose::from_parts(placement.position, pose.rotation);
        Some((placement, pose, edit))
    }
}

impl Placement {
    /// Whether the game has given it another translation or parent.
    pub fn is_edited(&self, local: &Transform, parent: Option<Entity>) -> bool {
        dim::physical(local.translation) != dim::physical(self.local.translation)
            || parent != self.parent
    }

    /// Says how large its shape is, and how many units its world has to the metre.
    pub fn set_scale(&mut self, size: f32, length_unit: f32) {
        (self.longest_nudge, self.is_in_pixels) = (size / 2.0, length_unit >= LEAST_PIXELS);
    }

    /// Takes a small change of the translation for a nudge, after which it is no edit.
    pub fn take_nudge(&mut self, local: &Transform, parent: Option<Entity>) {
        let (old, new) = (self.local.translation, local.translation);
        // Rounding to whole pixels is for the picture. As a nudge it would change the speed.
        let is_rounded = new.round().cmpeq(new)
            & (new - old).abs().cmplt(Vec3::splat(f32::from(self.is_in_pixels)));
        let change = Vec3::select(is_rounded, Vec3::ZERO, new - old);
        let nudge =
            self.nudge + dim::physical(self.parent_frame.affine().transform_vector3(change));
        if parent == self.parent && nudge.length() <= self.longest_nudge {
            (self.nudge, self.local.translation) = (nudge, new);
        }
    }

    fn edited_to(&self, fresh: Self, is_on_vehicle: impl FnOnce() -> bool) -> (Edit, Self) {
        let Self { position, nudge, longest_nudge, is_in_pixels, drawn, stride, carrier, .. } =
            *self;
        let mut kept =
            Self { position, nudge, longest_nudge, is_in_pixels, drawn, stride, carrier, ..fresh };
        if self.is_edited(&fresh.local, fresh.parent) {
            let size = drawn.length() + fresh.local.translation.length();
            let is_reparented_in_place = fresh.parent != self.parent
                && fresh.drawn.distance(drawn) <= ROUNDINGS * f32::EPSILON * size;
            if !is_reparented_in_place {
                return (Edit::Teleport, Self { is_teleported: true, ..fresh });
            }
        } else if fresh.parent_frame != self.parent_frame && !is_on_vehicle() {
            let place = |frame: &GlobalTransform| frame.transform_point(fresh.local.translation);
            let shift = dim::physical(place(&fresh.parent_frame) - place(&self.parent_frame));
            kept.position += shift;
            kept.carrier.iter_mut().for_each(|carrier| carrier.pose.translation += shift);
            return (Edit::Shift(shift), kept);
        }
        (Edit::None, kept)
    }

    /// Puts it at `position`, with no motion to draw.
    pub fn jump_to(&mut self, position: Vect) {
        (self.position, self.nudge) = (position, Vect::ZERO);
        self.stride = Stride::default();
        self.carrier = None;
    }

    /// Notes the `floor` that a move has ended on. Call it before the step.
    pub fn stand_on(&mut self, floor: Option<raw::ColliderHandle>, context: &ContextItem) {
        let last = self.carrier;
        self.carrier = floor.and_then(|collider| {
            let (entity, pose) = carrying(collider, context)?;
            // One that is moved by hand has left its old pose already.
            let pose = last.filter(|last| last.entity == entity).map_or(pose, |last| last.pose);
            Some(Carrier { entity, collider, pose, awaits_step: true, reach: 0.0 })
        });
    }
}

/// The body of `collider`, or that itself if it has none.
pub fn carrying(
    collider: raw::ColliderHandle,
    context: &ContextItem,
) -> Option<(Entity, raw::Pose)> {
    let collider = context.colliders.colliders.get(collider)?;
    Some(match collider.parent().and_then(|body| context.bodies.bodies.get(body)) {
        Some(body) => (context::entity(body.user_data), *body.position()),
        None => (context::entity(collider.user_data), *collider.position()),
    })
}

/// Begins a run. What was not held in the last one is forgotten.
pub fn let_go(mut placements: ResMut<Placements>) {
    placements.0.retain(|_, placement| std::mem::take(&mut placement.is_held));
}

/// Takes what each carrier did in the step out of its rider's stride.
pub fn note_carriers(mut placements: ResMut<Placements>, mut contexts: Query<Context>) {
    for placement in placements.0.values_mut() {
        let Some(before) = placement.carrier.filter(|carrier| carrier.awaits_step) else {
            continue;
        };
        let Ok(context) = contexts.get_mut(placement.context) else { continue };
        placement.carrier = carrying(before.collider, &context).map(|(_, pose)| {
            let start = placement.position - placement.stride.own;
            let went = carry(start, &before.pose, &pose);
            if placement.stride.ticks > 0 {
                placement.stride.own -= went;
            }
            let reach = 2.0 * went.length() + context.length_unit();
            Carrier { pose, awaits_step: false, reach, ..before }
        });
    }
}

/// How far `point` goes with a body that moves between these poses.
pub fn carry(point: Vect, from: &raw::Pose, to: &raw::Pose) -> Vect {
    let arm = point - from.translation;
    let is_turned = to.rotation != from.rotation;
    let swing =
        if is_turned { to.rotation * (from.rotation.inverse() * arm) - arm } else { Vect::ZERO };
    to.translation - from.translation + swing
}
