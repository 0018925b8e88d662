//! What is different in 3D.

use super::geometry::{Axes, Frame, Geometry, Primitive, Wide};
use rapier3d::parry::shape::{Cone, ConvexPolyhedron, Cylinder, TypedShape};
use rapier3d::prelude::*;

#[inline]
pub fn widen(vector: Vector) -> Wide {
    Wide::new(vector.x.into(), vector.y.into(), vector.z.into())
}

#[inline]
pub fn narrow(vector: Wide) -> Vector {
    let [x, y, z] = vector.to_array();
    Vector::new(x as Real, y as Real, z as Real)
}

/// The centre of a voxel, in cells.
pub fn cell_center(cell: IVector) -> Wide {
    (cell.as_dvec3() + 0.5).to_array().into()
}

#[inline]
pub fn widen_pose(pose: &Pose) -> Frame {
    let origin = widen(pose.translation);
    if pose.rotation.xyz() == Vector::ZERO {
        return Frame::at(origin);
    }
    let turn = glamx::DMat3::from_quat(pose.rotation.as_dquat().normalize());
    Frame { axes: Axes(turn.to_cols_array_2d().map(Wide::from)), origin, is_aligned: false }
}

/// The axis times the angle of the turn from one rotation to another.
pub fn turn_between(from: Rotation, to: Rotation) -> AngVector {
    let turn = to.as_dquat() * from.as_dquat().conjugate();
    let (sine, cosine) = (turn.xyz() * turn.w.signum(), turn.w.abs());
    narrow((sine.normalize_or_zero() * 2.0 * libm::atan2(sine.length(), cosine)).to_array().into())
}

/// `rotation` turned by a small `angle`, with no trigonometry.
pub fn turned(rotation: Rotation, angle: AngVector) -> Rotation {
    let half = angle / 2.0 * (1.0 + angle.length_squared() / 12.0);
    (Rotation::from_xyzw(half.x, half.y, half.z, 1.0) * rotation).normalize()
}

/// The speed that a unit impulse along `direction` at `arm` from the centre of mass gives by turning.
pub fn turning_mobility(body: &RigidBody, arm: Vector, direction: Vector) -> Real {
    let lever = arm.cross(direction);
    lever.dot(body.mass_properties().effective_world_inv_inertia * lever)
}

/// The primitive and radius of the convex shapes that only 3D has.
pub fn convex(
    shape: &TypedShape,
    pose: &Frame,
    geometry: &mut Geometry,
) -> Option<(Primitive, Real)> {
    let frustum = |half_height: Real, bottom: Real, top: Real| Primitive::Frustum {
        center: pose.origin,
        axis: pose.axes.0[1],
        half_height: half_height.into(),
        bottom: bottom.into(),
        top: top.into(),
    };
    let cylinder = |c: &Cylinder| frustum(c.half_height, c.radius, c.radius);
    let cone = |c: &Cone| frustum(c.half_height, c.radius, 0.0);
    let mut hull = |hull: &ConvexPolyhedron| {
        geometry.hull(
            hull.points().iter().map(|&point| pose.to_world(widen(point))),
            hull.faces().iter().map(|face| pose.axes * widen(face.normal)),
        )
    };
    Some(match *shape {
        TypedShape::Cylinder(sharp) => (cylinder(sharp), 0.0),
        TypedShape::RoundCylinder(round) => (cylinder(&round.inner_shape), round.border_radius),
        TypedShape::Cone(sharp) => (cone(sharp), 0.0),
        TypedShape::RoundCone(round) => (cone(&round.inner_shape), round.border_radius),
        TypedShape::ConvexPolyhedron(sharp) => (hull(sharp), 0.0),
        TypedShape::RoundConvexPolyhedron(round) => (hull(&round.inner_shape), round.border_radius),
        _ => return None,
    })
}

impl crate::CharacterBody3D {
    /// How far the platform turned the character about up in the last move, in radians,
    /// counter-clockwise seen from above. The shape is not turned: add this to your model's heading.
    pub fn get_platform_turn(&self) -> Real {
        self.get_platform_angular_velocity().dot(self.get_up_direction()) * self.memory.world_dt
    }
}

/// The opening lines of an example in the docs: a floor at y = 0, and a character on it.
macro_rules! example {
    (name) => {
        "CharacterBody3D"
    };
    (prelude) => {
        "```
# use rapier3d::{parry, prelude::*};
# use rapier_slide::dim3::*;
# let (mut world, dt) = (PhysicsWorld::new(), 1.0_f32 / 60.0);
# world.insert_collider(ColliderBuilder::cuboid(50.0, 0.5, 50.0).translation(Vector::Y * -0.5), None);
# world.step();"
    };
    (character) => {
        concat!(
            $crate::dim3::dim::example!(prelude),
            "
# use rapier3d::math::Vector as Coordinates;
let mut player = rapier_slide::CharacterBody3D::builder(SharedShape::capsule_y(0.5, 0.4))
    .translation(Vector::new(0.0, 0.92, 0.0))
    .build(&mut world)?;"
        )
    };
}
pub(crate) use example;
