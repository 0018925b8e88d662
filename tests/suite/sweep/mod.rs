//! The sweep on every kind of shape, against a brute force in `f64`.

mod curves;
mod custom;

mod random_levels;
mod shapes;

crate::common::in_spaces!(
    [dim2, dim3],
    mod against_brute_force {
        use crate::sweep::shapes::Model;
        use oracle::Path;

        use rapier::parry::query::ShapeCastOptions;

        #[test]
        fn every_figure_stops_exactly_at_every_obstacle() {
            let rng = &mut fastrand::Rng::with_seed(7);
            let (mut hits, mut misses) = (0, 0);
            for (obstacle, figure) in Model::<SharedShape>::obstacles()
                .iter()
                .flat_map(|o| Model::<SharedShape>::figures().into_iter().map(move |f| (o, f)))
            {
                for round in 0..6 {
                    let mut random = |size: f32| {
                        Vector::from_array(std::array::from_fn(|_| between(rng, -size, size)))
                    };
                    let turn =
                        |angle: Vector| Model::<SharedShape>::turn(angle * (round % 3) as f32);
                    let place = Pose::from_parts(random(3.0), turn(random(1.5)));
                    let start = Pose::from_parts(
                        place * (random(1.0) + Vector::Y * 2.6),
                        turn(random(1.5)),
                    );
                    // A long cast first crosses the open stretch in one go.
                    let motion = (place * random(1.2) - start.translation) * [0.6, 3.0][round % 2];
                    let [parts, pieces] = [figure.solids_at(&start), obstacle.solids_at(&place)];
                    let path = Path { parts, pieces, motion: Model::<SharedShape>::widen(motion) };
                    if path.gap(0.0, 0.0) < 0.05 {
                        continue;
                    }
                    let what = format!("{} at {}, round {round},", figure.name, obstacle.name);

                    let mut world = PhysicsWorld::new();
                    world.insert_collider(
                        ColliderBuilder::new(obstacle.shape.clone()).position(place),
                        None,
                    );
                    let body = Body::builder(figure.shape.clone())
                        .rotation(start.rotation)
                        .build(&mut world)
                        .unwrap();
                    let hit = body.test_move(&mut world, start.translation, motion).unwrap();
                    path.check(
                        hit.map(|hit| hit.travel.length() / motion.length()),
                        0.02,
                        0.018,
                        &what,
                    );

                    let (exact, filter) = (ExactDispatcher::default(), QueryFilter::only_fixed());
                    let queries = QueryPipeline {
                        dispatcher: &exact,
                        ..world.query_pipeline_with_filter(filter)
                    };
                    let options = ShapeCastOptions {
                        target_distance: 0.02,
                        ..ShapeCastOptions::with_max_time_of_impact(1.0)
                    };
                    let cast = queries
                        .cast_shape(&start, motion, &*figure.shape, options)
                        .map(|(_, hit)| hit);
                    path.check(cast.map(|hit| hit.time_of_impact), 0.02, 0.02, &what);
                    if let Some(hit) = cast {
                        let on_figure = start * hit.witness2 + motion * hit.time_of_impact;
                        near((on_figure - hit.witness1).distance(hit.normal1 * 0.02), 0.0, 0.001);
                    }
                    *if cast.is_some() { &mut hits } else { &mut misses } += 1;
                }
            }
            assert!(hits > 150 && misses > 20, "{hits} hits and {misses} misses");
        }
    }
);
