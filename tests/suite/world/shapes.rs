//! Shapes that Parry keeps in a form that misleads.

use crate::common::near;

crate::common::in_spaces!(
    [dim2, dim3],
    mod voxels {
        use rapier::parry::query::ShapeCastOptions;

        /// A block of 8 cells each way, around the origin.
        fn block() -> ColliderBuilder {
            let cell = |index: i32| {
                IVector::from_array(std::array::from_fn(|axis| (index >> (3 * axis) & 7) - 4))
            };
            ColliderBuilder::voxels(Vector::ONE, &(0..512).map(cell).collect::<Vec<_>>())
        }

        #[test]
        fn a_character_deep_inside_a_voxel_sensor_is_in_it() {
            let s = &mut Stage::new(1.0, 1.0);
            let (water, mut body) =
                (s.add(block().sensor(true)), s.spawn(Figure::Capsule, 0.0, 0.0));
            s.fly(&mut body, 1.0, 0.0, 2);
            assert_eq!(body.sensors_crossed(&s.world.query_pipeline()).unwrap(), [water]);
        }

        #[test]
        fn a_cast_that_starts_deep_inside_voxels_hits_at_once() {
            let s = &mut Stage::new(1.0, 1.0);
            s.add(block());
            s.world.step();
            let exact = ExactDispatcher::default();
            let queries = QueryPipeline { dispatcher: &exact, ..s.world.query_pipeline() };
            let hit = queries.cast_shape(
                &Pose::IDENTITY,
                Vector::X,
                &Ball::new(0.3),
                ShapeCastOptions::with_max_time_of_impact(1.0),
            );
            assert_eq!(hit.map(|(_, hit)| hit.time_of_impact), Some(0.0));
        }
    }
);

/// A wedge stretched to a slope of 3 in 2, and a ball whose centre is this far inside that face.
const DEPTH: f32 = 0.1;
const WEDGE: [[f32; 2]; 3] = [[-1.0, 0.0], [1.0, 0.0], [1.0, 1.0]];

macro_rules! pushes_out_along_the_true_normal {
    ($name:ident, $space:ident, $hull:ident, $points:expr) => {
        #[test]
        fn $name() {
            use crate::common::{xy, $space::*};
            let s = &mut Stage::new(1.0, 1.0);
            let hull = rapier::parry::shape::$hull::from_convex_hull(&$points).unwrap();
            s.add(ColliderBuilder::new(SharedShape::new(
                hull.scaled(Vector::ONE.with_y(3.0)).unwrap(),
            )));
            let normal = xy(-3.0, 2.0).normalize();
            let way = s.drop_in(&Ball::new(0.2), xy(0.0, 1.5) - normal * DEPTH, xy(0.0, 0.0));
            near(way.distance(normal * (DEPTH + 0.2 + SKIN)), 0.0, 1.0e-4);
        }
    };
}

pushes_out_along_the_true_normal!(
    a_scaled_polygon_pushes_out_the_short_way,
    dim2,
    ConvexPolygon,
    WEDGE.map(Vector::from)
);
pushes_out_along_the_true_normal!(
    a_scaled_polyhedron_pushes_out_the_short_way,
    dim3,
    ConvexPolyhedron,
    [-1.0, 1.0].map(|z| WEDGE.map(|[x, y]| Vector::new(x, y, z))).concat()
);
