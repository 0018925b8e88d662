//! A shape that only the caller's dispatcher knows.

use crate::common::{dim3::*, near_xy, xy};
use rapier::parry::bounding_volume::BoundingSphere;
use rapier::parry::query::{PointProjection, PointQuery, RayCast};
use rapier::parry::shape::{SupportMap, TypedShape};

/// A box in disguise, which Parry's dispatcher knows by its support map.
#[derive(Clone)]
struct Custom(Cuboid);

impl RayCast for Custom {
    fn cast_local_ray_and_get_normal(
        &self,
        ray: &Ray,
        reach: f32,
        solid: bool,
    ) -> Option<RayIntersection> {
        self.0.cast_local_ray_and_get_normal(ray, reach, solid)
    }
}

impl PointQuery for Custom {
    fn project_local_point(&self, point: Vector, solid: bool) -> PointProjection {
        self.0.project_local_point(point, solid)
    }

    fn project_local_point_and_get_feature(&self, point: Vector) -> (PointProjection, FeatureId) {
        self.0.project_local_point_and_get_feature(point)
    }
}

impl Shape for Custom {
    fn compute_local_aabb(&self) -> Aabb {
        self.0.local_aabb()
    }

    fn compute_local_bounding_sphere(&self) -> BoundingSphere {
        self.0.local_bounding_sphere()
    }

    fn clone_dyn(&self) -> Box<dyn Shape> {
        Box::new(self.clone())
    }

    fn scale_dyn(&self, _: Vector, _: u32) -> Option<Box<dyn Shape>> {
        None
    }

    fn mass_properties(&self, density: f32) -> MassProperties {
        self.0.mass_properties(density)
    }

    fn shape_type(&self) -> ShapeType {
        ShapeType::Custom
    }

    fn as_typed_shape(&self) -> TypedShape<'_> {
        TypedShape::Custom(self)
    }

    fn ccd_thickness(&self) -> f32 {
        self.0.ccd_thickness()
    }

    fn ccd_angular_thickness(&self) -> f32 {
        self.0.ccd_angular_thickness()
    }

    fn as_support_map(&self) -> Option<&dyn SupportMap> {
        Some(&self.0)
    }
}

#[test]
fn custom_obstacles_and_figures_go_to_the_callers_dispatcher() {
    let custom = |half: f32| SharedShape::new(Custom(Cuboid::new(Vector::splat(half))));
    let plain = |half: f32| SharedShape::cuboid(half, half, half);
    let nested = SharedShape::compound(vec![(Pose::IDENTITY, custom(1.0))]);
    for (wall, figure) in
        [(custom(1.0), plain(0.25)), (nested, plain(0.25)), (plain(1.0), custom(0.25))]
    {
        for speed in [3.0, 600.0] {
            let s = &mut Stage::new(1.0, 1.0);
            s.slab([-2.0, 6.0], [-1.0, 0.0]);
            s.add(ColliderBuilder::new(wall.clone()).translation(s.world_xy(5.0, 0.5)));
            let mut body = s.builder(figure.clone(), 0.0, 0.0).build(&mut s.world).unwrap();
            near_xy(s.hold(&mut body, speed, 120), xy(3.74, 0.0), 0.005);
            assert!(body.is_on_floor() && body.is_on_wall());
        }
    }
}
