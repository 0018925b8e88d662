//! Parry's dispatcher less what no move asks for, so that the linker can drop that.

use crate::space::rapier::parry::query::{
    ClosestPoints, Contact, ContactManifold, ContactManifoldsWorkspace, DefaultQueryDispatcher,
    NonlinearRigidMotion, PersistentQueryDispatcher, QueryDispatcher, ShapeCastOptions,
    ShapeDistance, ShapeIntersection, Unsupported, details::NormalConstraints,
};
use crate::space::*;

pub struct Lean;

macro_rules! unsupported {
    ($($query:ident($($argument:ty),+) -> $answer:ty;)+) => {$(
        fn $query(&self, $(_: $argument),+) -> Result<$answer, Unsupported> {
            Err(Unsupported)
        }
    )+};
}

impl QueryDispatcher for Lean {
    fn intersection_test(
        &self,
        pose: &Pose,
        a: &dyn Shape,
        b: &dyn Shape,
    ) -> Result<ShapeIntersection, Unsupported> {
        DefaultQueryDispatcher.intersection_test(pose, a, b)
    }

    fn contact(
        &self,
        pose: &Pose,
        a: &dyn Shape,
        b: &dyn Shape,
        reach: Real,
    ) -> Result<Option<Contact>, Unsupported> {
        DefaultQueryDispatcher.contact(pose, a, b, reach)
    }

    unsupported! {
        distance(&Pose, &dyn Shape, &dyn Shape) -> ShapeDistance;
        closest_points(&Pose, &dyn Shape, &dyn Shape, Real) -> ClosestPoints;
        cast_shapes(&Pose, Vector, &dyn Shape, &dyn Shape, ShapeCastOptions) -> Option<ShapeCastHit>;
        cast_shapes_nonlinear(
            &NonlinearRigidMotion, &dyn Shape, &NonlinearRigidMotion, &dyn Shape, Real, Real, bool
        ) -> Option<ShapeCastHit>;
    }
}

impl<M, C> PersistentQueryDispatcher<M, C> for Lean {
    unsupported! {
        contact_manifolds(
            &Pose, &dyn Shape, &dyn Shape, Real, &mut Vec<ContactManifold<M, C>>, &mut Option<ContactManifoldsWorkspace>
        ) -> ();
        contact_manifold_convex_convex(
            &Pose, &dyn Shape, &dyn Shape, Option<&dyn NormalConstraints>, Option<&dyn NormalConstraints>, Real,
            &mut ContactManifold<M, C>
        ) -> ();
    }
}
