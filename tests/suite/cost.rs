//! What a steady move asks of the allocator and of the world.

use crate::common;

common::in_spaces!(
    [dim2, dim3, planar],
    mod tests {
        use std::sync::Arc;
        use std::sync::atomic::{AtomicU32, Ordering};

        /// A mesh with stairs and a slope, a hull, a height field, voxels, a platform and a wall.
        fn assault_course(s: &mut Stage) -> RigidBodyHandle {
            s.sheet(&[
                [-3.0, 3.0],
                [-3.0, 0.0],
                [1.0, 0.0],
                [1.0, 0.2],
                [1.3, 0.2],
                [1.3, 0.4],
                [3.0, 0.0],
                [14.0, 0.0],
                [14.0, 3.0],
            ]);
            s.solid(&[[3.0, 0.0], [4.0, 0.3], [5.0, 0.0]]);
            s.add(
                ColliderBuilder::new(height_field(&[0.0, 0.2, 0.0], 2.0))
                    .translation(s.world_xy(6.0, 0.0)),
            );
            s.add(ColliderBuilder::voxels(
                Vector::splat(0.25),
                &[IVector::X * 32, IVector::X * 33],
            ));
            s.platform(KINEMATIC_TYPES[1], [10.0, 12.0], [0.0, 0.1])
        }

        /// Rapier allocates its list of changed bodies anew after each step, for whoever touches one first.
        fn touch_a_body(s: &mut Stage, platform: RigidBodyHandle, tick: u32) {
            s.drive(platform, if tick % 40 < 20 { 0.5 } else { -0.5 }, 0.0);
        }

        #[test]
        fn a_steady_move_allocates_nothing() {
            for figure in FIGURES {
                let s = &mut Stage::new(1.0, 1.0);
                let platform = assault_course(s);
                let mut body = s.spawn_with(figure, 0.0, 0.0, |b| b.step_height(0.3));
                for tick in 0..2000 {
                    touch_a_body(s, platform, tick);
                    let speed = if tick % 500 < 250 { 5.0 } else { -5.0 };
                    let allocations =
                        allocation_counter::measure(|| _ = s.stride(&mut body, speed)).count_total;
                    assert!(tick < 1000 || allocations == 0, "{allocations} on tick {tick}");
                    assert!(tick % 500 != 249 || s.at(&body).x > 13.0);
                    s.world.step();
                }
            }
        }

        #[test]
        fn a_plan_that_is_kept_allocates_nothing_and_moves_as_a_whole_move_does() {
            let [(mut planned, mut first), (mut whole, mut second)] = [(); 2].map(|()| {
                let mut s = Stage::new(1.0, 1.0);
                let platform = assault_course(&mut s);
                let body = s.spawn_with(Figure::Capsule, 0.0, 0.0, |b| b.step_height(0.3));
                s.world.step();
                ((s, platform), body)
            });
            let mut plan = Default::default();
            for tick in 0..1000 {
                let speed = if tick % 500 < 250 { 5.0 } else { -5.0 };
                touch_a_body(&mut whole.0, whole.1, tick);
                whole.0.tick(&mut second, speed);
                touch_a_body(&mut planned.0, planned.1, tick);
                let (dt, world) = (planned.0.dt(), &mut planned.0.world);
                first.velocity.x = speed;
                first.velocity += first.get_gravity() * dt;
                let allocations = allocation_counter::measure(|| {
                    let (queries, params) = (world.query_pipeline(), &world.integration_parameters);
                    first.plan_move_into(&mut plan, &queries, params, world.gravity, dt).unwrap();
                    first.apply_move_from(&mut world.bodies, &mut world.colliders, &plan).unwrap();
                });
                assert!(tick < 500 || allocations.count_total == 0, "on tick {tick}");
                assert_eq!(first.translation(), second.translation());
                assert!(first.get_slide_collisions().eq(second.get_slide_collisions()));
                world.step();
            }
            let world = &mut planned.0.world;
            let (queries, params) = (world.query_pipeline(), &world.integration_parameters);
            assert!(
                first.plan_move_into(&mut plan, &queries, params, world.gravity, -1.0).is_err()
            );
            for stale in [&plan, &Default::default()] {
                let applied = first.apply_move_from(&mut world.bodies, &mut world.colliders, stale);
                assert_eq!(applied, Err(rapier_slide::Error::StalePlan));
            }
        }

        #[test]
        fn a_new_character_is_in_the_broad_phase_so_that_no_move_must_search_for_it() {
            let s = &mut Stage::new(1.0, 1.0);
            s.floor();
            s.world.step();
            s.spawn(Figure::Capsule, 0.0, 0.0);
            assert_eq!(s.world.query_pipeline().bvh.leaf_count(), 2);
        }

        #[test]
        fn a_pile_is_apart_after_one_tick_and_each_is_asked_about_few_others() {
            for (figure, count) in crate::common::pairs(FIGURES, [50, 200]) {
                let s = &mut Stage::new(1.0, 1.0);
                s.slab([-90.0, 90.0], [-1.0, 0.0]);
                let contacts = Arc::new(AtomicU32::new(0));
                let mut crowd: Vec<_> = (0..count)
                    .map(|_| s.spawn_with(figure, 0.0, 0.0, |b| b.collide_mask(Group::ALL)))
                    .collect();
                for body in &mut crowd {
                    let contacts = contacts.clone();
                    body.set_hit_filter(move |_| {
                        contacts.fetch_add(1, Ordering::Relaxed) < u32::MAX
                    });
                    s.stride(body, 0.0);
                }
                assert!(contacts.load(Ordering::Relaxed) < 2000 + 40 * count, "{contacts:?}");
                for (index, body) in crowd.iter().enumerate() {
                    let apart = |other: &Body| other.translation().distance(body.translation());
                    assert!(
                        crowd[..index].iter().all(|other| apart(other) > 2.0 * figure.half_width())
                    );
                }
            }
        }

        #[test]
        fn a_walking_tick_looks_at_each_nearby_collider_once() {
            let s = &mut Stage::new(1.0, 1.0);
            s.floor();
            (0..500).for_each(|i| _ = s.slab([-90.0, 90.0], [5.0 + i as f32, 5.5 + i as f32]));
            let (mut body, lookups, contacts) = (
                s.spawn(Figure::Capsule, 0.0, 0.0),
                Arc::new(AtomicU32::new(0)),
                Arc::new(AtomicU32::new(0)),
            );
            let count = |counter: &Arc<AtomicU32>| {
                let counter = counter.clone();
                move || counter.fetch_add(1, Ordering::Relaxed) < u32::MAX
            };
            let (look, touch) = (count(&lookups), count(&contacts));
            body.set_collider_filter(move |_, _| look());
            body.set_hit_filter(move |_| touch());
            near(s.hold(&mut body, 5.0, 120).x, 10.0, 0.001);
            assert_eq!(
                (lookups.load(Ordering::Relaxed), contacts.load(Ordering::Relaxed)),
                (120, 240)
            );
        }
    }
);

#[test]
fn the_drop_in_allocates_nothing() {
    use common::dim3::*;
    let s = &mut Stage::new(1.0, 1.0);
    s.sheet(&[[-3.0, 0.0], [1.0, 0.0], [1.0, 0.2], [9.0, 1.0]]);
    s.world.step();
    let controller = control::KinematicCharacterController {
        autostep: Some(Default::default()),
        ..Default::default()
    };
    let shape = s.shape(Figure::Capsule);
    let walk = || {
        let mut pose = Pose::from_translation(Vector::Y);
        for _ in 0..60 {
            pose.translation += controller
                .move_shape(
                    s.dt(),
                    &s.world.query_pipeline(),
                    &*shape,
                    &pose,
                    s.world_xy(0.1, -0.01),
                    |_| {},
                )
                .translation;
        }
        assert!(pose.translation.x > 5.0);
    };
    walk();
    assert_eq!(allocation_counter::measure(walk).count_total, 0);
}

/// The core over the ground y = 0, counting what it asks.
#[test]
fn a_walking_tick_is_one_cast_and_two_contact_queries() {
    use rapier_slide::{Cast, Contact, Hit, Sweep};
    type V = nalgebra::Vector2<f64>;

    struct Counter(u32, u32);

    impl Sweep<V> for Counter {
        type Tag = ();

        fn cast(&mut self, cast: &Cast<V>) -> Option<Hit<V>> {
            self.0 += 1;
            assert_eq!(cast.motion.y, 0.0);
            None
        }

        fn contacts(&mut self, position: V, _: f64, visit: &mut dyn FnMut(&Contact<V>)) {
            self.1 += 1;
            visit(&Contact::new(V::y(), position.y, ()));
        }
    }

    for (speed, queries) in [(5.0, (1, 2)), (0.0, (0, 1))] {
        let mut counter = Counter(0, 0);
        rapier_slide::walk(
            &mut counter,
            V::y() * 0.02,
            V::new(speed, -1.0),
            0.016,
            V::y(),
            true,
            &Default::default(),
        )
        .unwrap();
        assert_eq!((counter.0, counter.1), queries);
    }
}
