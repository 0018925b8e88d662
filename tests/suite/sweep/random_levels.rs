//! The sweep on random levels: against plain `cast_shape`, and against itself with nothing remembered.

crate::common::in_spaces!(
    [dim2, dim3],
    mod tests {
        use crate::sweep::shapes::Model;
        use fastrand::Rng;
        use rapier::parry::query::ShapeCastOptions;
        use rapier_slide::testing::{Saving, without};
        use rapier_slide::{Cast, Phase, Sweep};

        fn fraction(rng: &mut Rng) -> f32 {
            rng.f32()
        }

        fn random(rng: &mut Rng, size: f32) -> Vector {
            Vector::from_array(std::array::from_fn(|_| (2.0 * fraction(rng) - 1.0) * size))
        }

        fn turn(rng: &mut Rng) -> Rotation {
            Model::<SharedShape>::turn(random(rng, 2.0))
        }

        fn solid(rng: &mut Rng) -> SharedShape {
            match rng.u8(..4) {
                0 => SharedShape::ball(0.2 + 0.4 * fraction(rng)),
                1 => SharedShape::capsule_y(0.5 * fraction(rng), 0.2 + 0.3 * fraction(rng)),
                2 => SharedShape::new(Cuboid::new(random(rng, 0.5).abs() + 0.15)),
                _ => SharedShape::convex_hull(&[(); 9].map(|()| random(rng, 0.6))).unwrap(),
            }
        }

        /// A mesh, voxels or a compound, of so many small pieces that a query has only some at hand.
        fn dense(rng: &mut Rng) -> SharedShape {
            let places = [(); 400].map(|()| random(rng, 0.7));
            match rng.u8(..3) {
                0 => {
                    let corners = places
                        .iter()
                        .flat_map(|&place| [(); 3].map(|()| place + random(rng, 0.08)));
                    let faces = (0..400).map(|face| [0, 1, 2].map(|corner| 3 * face + corner));
                    SharedShape::trimesh(corners.collect(), faces.collect()).unwrap()
                }
                // Too sparse to have inner cells, which only a shape that starts among them meets.
                1 => SharedShape::voxels_from_points(Vector::splat(0.015), &places),
                _ => SharedShape::compound(
                    places
                        .map(|place| (Pose::from_translation(place), SharedShape::ball(0.03)))
                        .into(),
                ),
            }
        }

        /// Tiles, solids, meshes and voxels, some of them on bodies that stand still.
        fn level(rng: &mut Rng) -> PhysicsWorld {
            let mut world = PhysicsWorld::new();
            for x in -4..=4 {
                let half = Vector::splat(4.5).with_x(0.5).with_y(0.5);
                world.insert_collider(
                    ColliderBuilder::new(SharedShape::new(Cuboid::new(half)))
                        .translation(Vector::X * x as f32 - Vector::Y * 2.0),
                    None,
                );
            }
            for _ in 0..8 {
                let shape = match rng.u8(..7) {
                    6 => dense(rng),
                    0 => SharedShape::trimesh(
                        [(); 5].map(|()| random(rng, 1.0)).into(),
                        vec![[0, 1, 2], [1, 2, 3], [2, 3, 4]],
                    )
                    .unwrap(),
                    1 => SharedShape::voxels(
                        Vector::splat(0.4),
                        &[IVector::ZERO, IVector::X, IVector::Y],
                    ),
                    _ => solid(rng),
                };
                let body = rng
                    .bool()
                    .then(|| world.insert_body(RigidBodyBuilder::kinematic_position_based()));
                world.insert_collider(
                    ColliderBuilder::new(shape)
                        .position(Pose::from_parts(random(rng, 3.0), turn(rng))),
                    body,
                );
            }
            world.step();
            world
        }

        fn any_motion(rng: &mut Rng) -> Vector {
            let length = [0.05, 0.5, 6.0][rng.usize(..3)];
            random(rng, length)
        }

        #[test]
        fn neither_the_cache_nor_the_proofs_change_a_move() {
            let mut collisions = 0;
            for seed in 0..25 {
                let play = || {
                    let rng = &mut Rng::with_seed(seed);
                    let (mut world, shape, rotation) = (level(rng), solid(rng), turn(rng));
                    let mut body = Body::builder(shape)
                        .rotation(rotation)
                        .step_height(0.3)
                        .build(&mut world)
                        .unwrap();
                    let moves = (0..40).map(|_| {
                        if rng.u8(..8) == 0 {
                            body.teleport(&mut world, random(rng, 3.0)).unwrap();
                        }
                        body.velocity = any_motion(rng) - Vector::Y * 0.1;
                        body.move_and_slide(&mut world, 1.0).unwrap();
                        (body.state(), body.get_slide_collisions().collect::<Vec<_>>())
                    });
                    moves.collect::<Vec<_>>()
                };
                let usual = play();
                for saving in [Saving::Cache, Saving::Proofs, Saving::Stride] {
                    usual.iter().zip(&without(saving, play)).for_each(|(usual, other)| {
                        assert_eq!(usual, other, "seed {seed}, without {saving:?}")
                    });
                }
                collisions += usual.iter().map(|(_, met)| met.len()).sum::<usize>();
            }
            assert!(collisions > 200, "{collisions} collisions");
        }

        /// A path may graze the outer tenth of the skin. So it stops no sooner than a plain cast with the whole
        /// skin, and no later than one with nine tenths.
        #[test]
        fn the_sweep_stops_between_two_plain_casts() {
            const SKIN: f32 = 0.02;
            let mut hits = 0;
            for seed in 100..200 {
                let rng = &mut Rng::with_seed(seed);
                let (world, shape, rotation) = (level(rng), solid(rng), turn(rng));
                let mut sweep = QuerySweep::new(world.query_pipeline(), &*shape, rotation).unwrap();
                let exact = ExactDispatcher::default();
                let plain = QueryPipeline { dispatcher: &exact, ..world.query_pipeline() };
                for _ in 0..40 {
                    let (from, motion) = (random(rng, 3.0), any_motion(rng));
                    let [soonest, latest] = [1.01, 0.89].map(|skins| {
                        let options = ShapeCastOptions {
                            target_distance: skins * SKIN,
                            ..ShapeCastOptions::with_max_time_of_impact(1.0)
                        };
                        let hit = plain.cast_shape(
                            &Pose::from_parts(from, rotation),
                            motion,
                            &*shape,
                            options,
                        );
                        hit.map_or(1.0, |(_, hit)| hit.time_of_impact)
                    });
                    let hit = sweep.cast(&Cast::new(from, motion, SKIN, Phase::Slide));
                    let stop = hit.map_or(1.0, |hit| hit.fraction);
                    if soonest > 0.0 {
                        assert!(
                            (soonest..=latest).contains(&stop),
                            "seed {seed}: {stop} for {soonest} to {latest}"
                        );
                        hits += u32::from(hit.is_some());
                    }
                }
            }
            assert!(hits > 300, "{hits} hits");
        }
    }
);
