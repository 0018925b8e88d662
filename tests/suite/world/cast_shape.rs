//! Every mover's hit comes from `QueryPipeline::cast_shape`.
//!
//! `cast_shape` culls the broad phase by the box that the cast shape reports, and the movers never ask
//! a ball for that. So a ball that reports a box far away blinds `cast_shape`, and nothing else.

crate::common::in_spaces!(
    [dim2, dim3, planar],
    mod tests {
        use rapier::parry::bounding_volume::BoundingSphere;
        use rapier::parry::query::{PointProjection, PointQuery, RayCast};
        use rapier::parry::shape::TypedShape;

        #[derive(Clone)]
        struct Masked {
            ball: Ball,
            is_blind: bool,
        }

        impl RayCast for Masked {
            fn cast_local_ray_and_get_normal(
                &self,
                ray: &Ray,
                reach: f32,
                solid: bool,
            ) -> Option<RayIntersection> {
                self.ball.cast_local_ray_and_get_normal(ray, reach, solid)
            }
        }

        impl PointQuery for Masked {
            fn project_local_point(&self, point: Vector, solid: bool) -> PointProjection {
                self.ball.project_local_point(point, solid)
            }

            fn project_local_point_and_get_feature(
                &self,
                point: Vector,
            ) -> (PointProjection, FeatureId) {
                self.ball.project_local_point_and_get_feature(point)
            }
        }

        impl Shape for Masked {
            fn compute_aabb(&self, pose: &Pose) -> Aabb {
                self.ball.aabb(
                    &pose.append_translation(Vector::Y * if self.is_blind { 1000.0 } else { 0.0 }),
                )
            }

            fn compute_local_aabb(&self) -> Aabb {
                self.ball.local_aabb()
            }

            fn compute_local_bounding_sphere(&self) -> BoundingSphere {
                self.ball.local_bounding_sphere()
            }

            fn clone_dyn(&self) -> Box<dyn Shape> {
                Box::new(self.clone())
            }

            fn scale_dyn(&self, _: Vector, _: u32) -> Option<Box<dyn Shape>> {
                None
            }

            fn mass_properties(&self, density: f32) -> MassProperties {
                self.ball.mass_properties(density)
            }

            fn shape_type(&self) -> ShapeType {
                ShapeType::Custom
            }

            fn as_typed_shape(&self) -> TypedShape<'_> {
                TypedShape::Ball(&self.ball)
            }

            fn ccd_thickness(&self) -> f32 {
                self.ball.ccd_thickness()
            }

            fn ccd_angular_thickness(&self) -> f32 {
                self.ball.ccd_angular_thickness()
            }
        }

        /// `mover` goes from the origin along x, and returns how far it got. It must stop at a wall
        /// on a body of any type, at rest or rising, and go through it once `cast_shape` is blind.
        pub fn stops_only_by_cast_shape(mover: impl Fn(&mut Stage, SharedShape, f32) -> f32) {
            let kinds = [
                RigidBodyType::Fixed,
                KINEMATIC_TYPES[0],
                KINEMATIC_TYPES[1],
                RigidBodyType::Dynamic,
            ];
            for (kind, speed) in
                crate::common::pairs(kinds.map(Some), [0.0, 0.5]).chain([(None, 0.0)])
            {
                for (wall, way) in [(0.2, 0.45), (7.0, 20.0)] {
                    for (is_blind, end) in [(false, wall - 0.11), (true, way)] {
                        println!("{kind:?} at {wall}, rising at {speed}, blind: {is_blind}");
                        let s = &mut Stage::new(1.0, 1.0);
                        s.world.gravity = Vector::ZERO;
                        let parent = kind.map(|kind| {
                            s.world.insert_body(
                                RigidBodyBuilder::new(kind).translation(Vector::Y * 0.3),
                            )
                        });
                        s.world.insert_collider(
                            s.slab_collider([wall, wall + 0.05], [-3.0, 3.0]),
                            parent,
                        );
                        s.world.step();
                        parent.inspect(|&parent| s.drive(parent, 0.0, speed));
                        near(
                            mover(
                                s,
                                SharedShape::new(Masked { ball: Ball::new(0.1), is_blind }),
                                way,
                            ),
                            end,
                            1.0e-4,
                        );
                    }
                }
            }
        }

        #[test]
        fn a_body_stops_only_by_cast_shape() {
            stops_only_by_cast_shape(|s, shape, way| {
                let mut body = Body::builder(shape).skin(SKIN).build(&mut s.world).unwrap();
                body.velocity.x = way;
                body.move_and_slide(&mut s.world, 1.0).unwrap();
                body.translation().x
            });
        }

        #[test]
        fn the_drop_in_stops_only_by_cast_shape() {
            stops_only_by_cast_shape(|s, shape, way| {
                s.drop_in(&*shape, xy(0.0, 0.0), xy(way, 0.0)).x
            });
        }

        #[test]
        fn a_long_move_is_blocked_by_a_door_where_the_coming_step_leaves_it() {
            each_of(
                KINEMATIC_TYPES.map(|kind| [(kind, 0.6), (kind, 2.0), (kind, 30.0)]).concat(),
                |s, (kind, x)| {
                    for (bottom, speed, end) in [(0.35, -24.0, x - 0.31), (-0.05, 24.0, 40.0)] {
                        let s = &mut s.twin();
                        let door = s.platform(kind, [x, x + 0.1], [bottom, bottom + 2.0]);
                        let mut body = s
                            .builder(SharedShape::ball(0.3 * s.unit), 0.0, -0.31)
                            .build(&mut s.world)
                            .unwrap();
                        s.world.step();
                        s.drive(door, 0.0, speed);
                        near(s.fly(&mut body, 2400.0, 0.0, 1).x, end, 0.001);
                    }
                },
            );
        }
    }
);

#[test]
fn slide_stops_only_by_cast_shape() {
    use crate::common::dim2::*;
    tests::dim2::stops_only_by_cast_shape(|s, shape, way| {
        let body = s.mover(KINEMATIC_TYPES[0], ColliderBuilder::new(shape));
        let mut movement = SlideMovement::default();
        (movement.skin, movement.gravity, movement.surface_anchor) =
            (SKIN, Vector::ZERO, Vector::ZERO);
        slide(&mut s.world, body, Vector::X * way, 1.0, &movement).unwrap().position.x
    });
}
