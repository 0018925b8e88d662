//! The components of a level's special colliders, and the library's table of them.

use super::bevy_rapier::prelude::*;
use super::dim::slide::{OneWayHooks, Surfaces};
use super::rapier::prelude as raw;
use crate::complaints::Complaints;
use crate::{Grip, Walkable};
use bevy::ecs::entity::{EntityHashMap, EntityHashSet};
use bevy::ecs::query::QueryData;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

/// Makes a collider block characters from one side only. It also holds for the entity's child colliders.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Default, Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum OneWay {
    /// The side that blocks, in world space and of any length. The default is +Y: a platform.
    World(Vect),
    /// The side that blocks, in the collider's own frame: a door that turns.
    Local(Vect),
}

impl Default for OneWay {
    fn default() -> Self {
        Self::World(Vect::Y)
    }
}

/// Has a collider carry what stands on it at this velocity, in world units per second and in its own
/// frame. It also holds for the entity's child colliders. Default zero.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[reflect(Component, Default, Debug, Clone, PartialEq)]
pub struct Conveyor(pub Vect);

/// Makes a collider a ladder for `Locomotion`. It may be a sensor or a solid, and it also holds for the entity's child colliders.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[reflect(Component, Default, Debug, Clone, PartialEq)]
pub struct Ladder {
    /// The direction from the ladder to whoever climbs it, in its own frame. Default zero, which is for one with no wall
    /// behind it: a rope, or a ladder that a 2D game shows from the front.
    pub facing: Vect,
}

/// Fills a collider with water, which `Locomotion` swims in. It makes that collider a sensor, and also holds for the entity's child sensors.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Default, Debug, Clone, PartialEq)]
#[require(Sensor)]
pub struct Water;

/// Gives dynamic bodies the same one-ways and conveyors: `RapierPhysicsPlugin::<SurfaceHooks>`.
///
/// Each such collider needs `ActiveHooks::MODIFY_SOLVER_CONTACTS`, and a one-way also
/// `ActiveHooks::FILTER_CONTACT_PAIRS`, or a fast body is held back for a step. Hooks of your own can have this as
/// a field, and call it.
#[derive(SystemParam)]
pub struct SurfaceHooks<'w, 's> {
    levels: Res<'w, Levels>,
    links: Query<'w, 's, &'static RapierContextEntityLink>,
}

impl SurfaceHooks<'_, '_> {
    /// The hooks of the context that a pair is in.
    fn of(&self, set: &raw::ColliderSet, pair: [raw::ColliderHandle; 2]) -> Option<&OneWayHooks> {
        let entities = pair.map(|handle| super::context::entity(set[handle].user_data));
        let link = entities.into_iter().find_map(|entity| self.links.get(entity).ok())?;
        self.levels.hooks.get(&link.0)
    }
}

impl BevyPhysicsHooks for SurfaceHooks<'_, '_> {
    fn filter_contact_pair(&self, context: PairFilterContextView) -> Option<SolverFlags> {
        let raw = context.raw;
        match self.of(raw.colliders, [raw.collider1, raw.collider2]) {
            Some(hooks) => raw::PhysicsHooks::filter_contact_pair(hooks, raw),
            None => Some(SolverFlags::default()),
        }
    }

    fn modify_solver_contacts(&self, context: ContactModificationContextView) {
        let raw = context.raw;
        if let Some(hooks) = self.of(raw.colliders, [raw.collider1, raw.collider2]) {
            raw::PhysicsHooks::modify_solver_contacts(hooks, raw);
        }
    }
}

/// The special colliders of each context.
#[derive(Resource, Default)]
pub struct Levels {
    surfaces: EntityHashMap<Surfaces>,
    hooks: EntityHashMap<OneWayHooks>,
    /// The entities of those colliders.
    listed: EntityHashSet,
}

impl Levels {
    pub fn surfaces(&self, context: Entity) -> Surfaces {
        self.surfaces.get(&context).cloned().unwrap_or_default()
    }
}

#[derive(QueryData)]
pub struct Marks {
    one_way: Option<&'static OneWay>,
    conveyor: Option<&'static Conveyor>,
    walkable: Option<&'static Walkable>,
    grip: Option<&'static Grip>,
    ladder: Option<&'static Ladder>,
    is_water: Has<Water>,
}

type Marked =
    Or<(With<OneWay>, With<Conveyor>, With<Walkable>, With<Grip>, With<Ladder>, With<Water>)>;
type Remarked = Or<(
    Changed<OneWay>,
    Changed<Conveyor>,
    Changed<Walkable>,
    Changed<Grip>,
    Changed<Ladder>,
    Changed<Water>,
)>;

#[derive(SystemParam)]
pub struct Family<'w, 's> {
    marks: Query<'w, 's, Marks, Marked>,
    parents: Query<'w, 's, &'static ChildOf, Without<RigidBody>>,
}

impl Family<'_, '_> {
    /// The marks that hold for `collider`, nearest first. They reach no further down than a rigid body.
    fn marks_of(&self, collider: Entity) -> impl Iterator<Item = MarksItem<'_, '_>> {
        let line = std::iter::once(collider).chain(self.parents.iter_ancestors(collider));
        line.filter_map(|entity| self.marks.get(entity).ok())
    }
}

type Rehomed = Or<(Changed<RapierColliderHandle>, Changed<ChildOf>)>;

/// Marks that are removed are found by counting, since a fixed schedule can miss Bevy's record of them.
pub fn has_changed(
    (levels, family): (Res<Levels>, Family),
    remarked: Query<(), Remarked>,
    rehomed: Query<Entity, (With<RapierColliderHandle>, Rehomed)>,
    mut orphaned: RemovedComponents<ChildOf>,
    (one_ways, conveyors, walkables): (Query<&OneWay>, Query<&Conveyor>, Query<&Walkable>),
    (grips, ladders, waters): (Query<&Grip>, Query<&Ladder>, Query<&Water>),
    mut counted: Local<[usize; 6]>,
) -> bool {
    let counts = [
        one_ways.iter().len(),
        conveyors.iter().len(),
        walkables.iter().len(),
        grips.iter().len(),
        ladders.iter().len(),
        waters.iter().len(),
    ];
    let matters =
        |collider| levels.listed.contains(&collider) || family.marks_of(collider).next().is_some();
    std::mem::replace(&mut *counted, counts) != counts
        || counts != [0; 6]
            && (!remarked.is_empty() || rehomed.iter().chain(orphaned.read()).any(matters))
}

pub fn gather(
    mut levels: ResMut<Levels>,
    mut complaints: ResMut<Complaints>,
    family: Family,
    marked: Query<Entity, Marked>,
    children: Query<&Children>,
    colliders: Query<(&RapierColliderHandle, &RapierContextEntityLink)>,
    simulations: Query<&RapierContextSimulation>,
) {
    let (mut tables, mut listed) = (EntityHashMap::<Surfaces>::default(), EntityHashSet::new());
    let below = |entity| std::iter::once(entity).chain(children.iter_descendants(entity));
    for entity in marked.iter().flat_map(below) {
        let Ok((&RapierColliderHandle(handle), link)) = colliders.get(entity) else { continue };
        listed.insert(entity);
        let (table, marks) = (tables.entry(link.0).or_default(), || family.marks_of(entity));
        let sided = marks().find_map(|marks| marks.one_way).map(|one_way| match *one_way {
            OneWay::World(side) => table.set_one_way(handle, side),
            OneWay::Local(side) => table.set_one_way_local(handle, side),
        });
        let belted =
            marks().find_map(|marks| marks.conveyor).map(|belt| table.set_conveyor(handle, belt.0));
        if let Some(walkable) = marks().find_map(|marks| marks.walkable) {
            table.set_walkable(handle, walkable.0);
        }
        if marks().any(|marks| marks.is_water) {
            table.set_water(handle);
        }
        let gripped =
            marks().find_map(|marks| marks.grip).map(|grip| table.set_grip(handle, grip.0));
        let runged = marks()
            .find_map(|marks| marks.ladder)
            .map(|ladder| table.set_ladder(handle, ladder.facing));
        for error in [sided, belted, gripped, runged].into_iter().flatten().filter_map(Result::err)
        {
            complaints.log(entity, error);
        }
    }
    let hooks = tables.iter().filter_map(|(&context, table)| {
        let params = &simulations.get(context).ok()?.integration_parameters;
        Some((context, OneWayHooks::new(params, raw::Group::NONE, table.clone()).ok()?))
    });
    *levels = Levels { hooks: hooks.collect(), surfaces: tables, listed };
}
