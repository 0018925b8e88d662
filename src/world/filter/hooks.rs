//! One-ways and conveyors for Rapier's own bodies.

use super::dim;
use super::marker::is_singled_out;
use super::prelude::*;
use super::rapier::parry::query::{
    ContactManifold, DefaultQueryDispatcher, PersistentQueryDispatcher,
};
use super::rapier::pipeline::ModifiableManifold;
use super::surfaces::Surfaces;
use crate::error;

/// A face within 45° of the blocking side is a top, and one within 1° of upright never blocks.
const TOP_COS: Real = std::f64::consts::FRAC_1_SQRT_2 as Real;
const UPRIGHT: Real = 0.02;
/// A body that rests on a surface may be this many metres into it.
const SUNK: Real = 0.02;

/// Steps may vary in length, up to this many seconds.
const LONG_STEP: Real = 1.0 / 30.0;

/// What a one-way has been to a body since they met. Each of the two colliders keeps this in two of the
/// top four bits of the manifold's `user_data`.
#[derive(Clone, Copy, PartialEq)]
enum Passage {
    Apart = 0,
    Held = 1,
    Passing = 2,
}

impl Passage {
    const SHIFTS: [u32; 2] = [28, 30];
    const BITS: u32 = 0b11;

    fn read(data: u32, shift: u32) -> Self {
        match data >> shift & Self::BITS {
            1 => Self::Held,
            2 => Self::Passing,
            _ => Self::Apart,
        }
    }

    fn write(self, data: &mut u32, shift: u32) {
        *data = *data & !(Self::BITS << shift) | (self as u32) << shift;
    }
}

/// Gives crates and debris the one-ways and conveyors that characters have.
///
/// Step the world with it, or call its methods from hooks of your own. Rapier asks only about colliders
/// that have the hooks, so give [`HOOKS`](Self::HOOKS) to each one-way and belt. It keeps the top four bits of their manifolds' `user_data`, and leaves you the rest.
///
/// # Example
#[doc = dim::example!(prelude)]
/// let groups = InteractionGroups::all().with_memberships(Group::GROUP_2);
/// let shelf = ColliderBuilder::capsule_x(2.0, 0.1).translation(Vector::Y * 2.0).collision_groups(groups);
/// world.insert_collider(shelf.active_hooks(OneWayHooks::HOOKS), None);
/// let thrown = RigidBodyBuilder::dynamic().translation(Vector::Y).linvel(Vector::Y * 7.0);
/// let (ball, _) = world.insert(thrown, ColliderBuilder::ball(0.2));
///
/// let hooks = OneWayHooks::new(&world.integration_parameters, Group::GROUP_2, Surfaces::new()).unwrap();
/// (0..90).for_each(|_| world.step_with_events(&hooks, &()));
/// assert!((world.bodies[ball].translation().y - 2.3).abs() < 0.01);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct OneWayHooks {
    mask: Group,
    surfaces: Surfaces,
    up: Vector,
    sunk: Real,
    /// The longest step that a fall is allowed for, in seconds.
    step: Real,
}

impl OneWayHooks {
    /// The hooks that a one-way needs. With `MODIFY_SOLVER_CONTACTS` alone, Rapier's continuous collision
    /// detection holds a fast body back for a step on its way through.
    pub const HOOKS: ActiveHooks =
        ActiveHooks::MODIFY_SOLVER_CONTACTS.union(ActiveHooks::FILTER_CONTACT_PAIRS);

    /// Hooks for a world with `params`. Give them the `one_way_mask` and the `surfaces` of your characters.
    ///
    /// # Errors
    /// A `length_unit` that is not positive.
    pub fn new(
        params: &IntegrationParameters,
        one_way_mask: Group,
        surfaces: Surfaces,
    ) -> Result<Self, Error> {
        error::positive("length_unit", params.length_unit.into())?;
        Ok(Self {
            mask: one_way_mask,
            surfaces,
            up: Vector::Y,
            sunk: SUNK * params.length_unit,
            step: params.dt.max(LONG_STEP),
        })
    }

    /// Says from which side the platforms in the mask block. Any length will do. Default +Y.
    ///
    /// # Errors
    /// A zero or non-finite `up`.
    pub fn with_up(self, up: Vector) -> Result<Self, Error> {
        Ok(Self { up: to_real(to_f64(up).checked_direction("up")?), ..self })
    }

    fn one_way_side(&self, handle: ColliderHandle, collider: &Collider) -> Option<Vector> {
        let in_mask = is_singled_out(collider.collision_groups(), self.mask);
        self.surfaces.one_way_side(handle, collider.position()).or(in_mask.then_some(self.up))
    }

    /// What a one-way that blocks from `side` is to a body that it meets with `normal`, and that has
    /// `velocity` relative to it.
    fn passage(
        &self,
        last: Passage,
        manifold: &ModifiableManifold,
        side: Vector,
        normal: Vector,
        velocity: Vector,
    ) -> Passage {
        let Some(gap) =
            manifold.solver_contacts.iter().map(|contact| contact.dist).reduce(Real::min)
        else {
            return Passage::Apart;
        };
        let (lean, closing) = (normal.dot(side), -velocity.dot(normal));
        // A rim or a steep flank holds what comes to it more by its fall than by its run.
        let by_fall = -velocity.dot(side) * lean;
        let comes_down = by_fall > 0.0 && 2.0 * by_fall >= closing;
        let is_on_top = lean > TOP_COS && gap > -self.sunk;
        // Rapier forgets the `user_data` of contacts with a mesh, but not their impulses.
        let has_borne = || manifold.manifold.points.iter().any(|point| point.data.impulse > 0.0);
        let holds = match last {
            Passage::Held => true,
            // A fast fall is first seen when it is in deep.
            Passage::Apart => {
                is_on_top || comes_down && gap > -closing * self.step - self.sunk || has_borne()
            }
            Passage::Passing => is_on_top || comes_down && gap > 0.0,
        };
        if holds && lean > UPRIGHT { Passage::Held } else { Passage::Passing }
    }
}

/// Parry keeps a manifold's normal for as long as the shapes move only along it, even if one goes right through the
/// other. This replaces the contacts of such a pair with those that it has now.
fn renew(manifold: &mut ModifiableManifold, [first, second]: [&Collider; 2]) {
    let (relative, mut fresh) =
        (first.position().inv_mul(second.position()), ContactManifold::<(), ()>::new());
    let (reach, shapes) = (Real::MAX, (first.shape(), second.shape()));
    let is_known = DefaultQueryDispatcher
        .contact_manifold_convex_convex(
            &relative, shapes.0, shapes.1, None, None, reach, &mut fresh,
        )
        .is_ok();
    let normal = first.rotation() * fresh.local_n1;
    if !is_known || fresh.points.is_empty() || normal.dot(*manifold.normal) > 0.0 {
        return;
    }
    *manifold.normal = normal;
    manifold.solver_contacts.truncate(fresh.points.len());
    for (contact, point) in manifold.solver_contacts.iter_mut().zip(&fresh.points) {
        (contact.anchor1, contact.anchor2) =
            (first.position() * point.local_p1, second.position() * point.local_p2);
        contact.dist = point.dist - first.contact_skin() - second.contact_skin();
    }
}

impl PhysicsHooks for OneWayHooks {
    fn filter_contact_pair(&self, context: &PairFilterContext) -> Option<SolverFlags> {
        let sides =
            [(context.collider1, context.rigid_body1), (context.collider2, context.rigid_body2)];
        let velocity = |body: Option<RigidBodyHandle>| {
            body.and_then(|body| context.bodies.get(body)).map_or(Vector::ZERO, RigidBody::linvel)
        };
        let comes_from_behind = |[(handle, body), (other, other_body)]: [(ColliderHandle, Option<RigidBodyHandle>);
                                     2]| {
            let (one_way, middle) = (
                context.colliders.get(handle)?,
                context.colliders.get(other)?.compute_aabb().center(),
            );
            let side = self
                .one_way_side(handle, one_way)
                .filter(|side| (velocity(other_body) - velocity(body)).dot(*side) > 0.0)?;
            let nearest = one_way.shape().project_point(one_way.position(), middle, true);
            Some(nearest.is_inside || (middle - nearest.point).dot(side) < 0.0)
        };
        let passes = [sides, [sides[1], sides[0]]]
            .into_iter()
            .any(|pair| comes_from_behind(pair) == Some(true));
        (!passes).then(SolverFlags::default)
    }

    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        let (bodies, colliders) = (context.bodies, context.colliders);
        let (handles, parents) =
            ([context.collider1, context.collider2], [context.rigid_body1, context.rigid_body2]);
        let Some(manifold) = context.rigid_mut() else { return };
        let pair = colliders.get(handles[0]).zip(colliders.get(handles[1])).map(<[_; 2]>::from);
        let has_met = |shift| Passage::read(*manifold.user_data, shift) != Passage::Apart;
        if let Some(pair) = pair.filter(|_| Passage::SHIFTS.into_iter().any(has_met))
            && manifold.solver_contacts.iter().any(|contact| contact.dist < -self.sunk)
        {
            renew(manifold, pair);
        }
        let point =
            manifold.solver_contacts.first().map_or(Vector::ZERO, |contact| contact.anchor1);
        let [first, second] = parents.map(|parent| {
            parent
                .and_then(|parent| bodies.get(parent))
                .map_or(Vector::ZERO, |body| body.velocity_at_point(point))
        });
        let (mut is_passed, mut belts) = (false, Vector::ZERO);
        // The manifold is seen from its first collider.
        for ((handle, shift), sign) in handles.into_iter().zip(Passage::SHIFTS).zip([1.0, -1.0]) {
            let Some(collider) = colliders.get(handle) else { continue };
            if let Some(side) = self.one_way_side(handle, collider) {
                let last = Passage::read(*manifold.user_data, shift);
                let passage = self.passage(
                    last,
                    manifold,
                    side,
                    *manifold.normal * sign,
                    (second - first) * sign,
                );
                passage.write(manifold.user_data, shift);
                is_passed |= passage == Passage::Passing;
            }
            belts +=
                collider.rotation() * self.surfaces.conveyor(handle).unwrap_or_default() * sign;
        }
        if is_passed {
            manifold.solver_contacts.clear();
        }
        let along = belts.reject_from_normalized(*manifold.normal);
        manifold.solver_contacts.iter_mut().for_each(|contact| contact.tangent_velocity += along);
    }
}
