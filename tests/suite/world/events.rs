//! Sensor events without those for solids.

crate::common::in_spaces!(
    [dim2, dim3, planar],
    mod tests {
        use std::sync::mpsc::channel;

        const PARENTS: [Option<RigidBodyType>; 3] =
            [None, Some(RigidBodyType::Fixed), Some(RigidBodyType::KinematicVelocityBased)];

        /// Steps, and returns the events.
        fn step(s: &mut Stage) -> Vec<CollisionEvent> {
            let (sender, events) = channel();
            s.world.step_with_events(
                &(),
                &ChannelEventCollector::new(sender, channel().0, channel().0),
            );
            events.try_iter().collect()
        }

        fn has_contacts(s: &Stage) -> bool {
            s.world.narrow_phase.contact_pairs().any(|pair| !pair.manifolds().is_empty())
        }

        /// The ticks on which a sensor was entered or left, with and without solid events, which must agree.
        fn crossings(s: &Stage, play: impl Fn(&mut Stage, &mut Body, u32)) -> Vec<(u32, bool)> {
            let [with, without] = [true, false].map(|solid_events| {
                let s = &mut s.twin();
                s.floor();
                let mut body =
                    s.spawn_with(Figure::Capsule, 0.0, 0.0, |b| b.solid_events(solid_events));
                let mut found = Vec::new();
                for tick in 0..120 {
                    play(s, &mut body, tick);
                    let events = step(s).into_iter().filter(|event| event.sensor());
                    found.extend(events.map(|event| (tick, event.started())));
                }
                found
            });
            assert_eq!(with, without);
            without
        }

        fn add_sensor(s: &mut Stage, parent: Option<RigidBodyType>, x: [f32; 2]) -> ColliderHandle {
            let parent = parent.map(|kind| s.world.insert_body(RigidBodyBuilder::new(kind)));
            s.world.insert_collider(s.slab_collider(x, [0.1, 1.0]).sensor(true), parent)
        }

        #[test]
        fn a_walk_through_a_sensor_is_reported_on_the_same_ticks() {
            each_of(crate::common::pairs(PARENTS, [1, 3]), |s, (parent, moves)| {
                let found = crossings(s, |s, body, tick| {
                    (tick == 0).then(|| add_sensor(s, parent, [2.05, 3.05]));
                    (0..moves).for_each(|_| _ = s.stride(body, 6.0 / moves as f32));
                });
                // At 0.1 m a tick, the capsule is in it from x = 1.75 to 3.35. Of several whole
                // moves before one step, all but the last are made at once.
                let first = if moves == 1 { 18 } else { 17 };
                assert_eq!(found, [(first, true), (first + 16, false)]);
            });
        }

        #[test]
        fn a_sensor_that_comes_to_an_idle_character_or_appears_on_it_is_reported() {
            each(|s| {
                let passing = crossings(s, |s, body, tick| {
                    if tick == 0 {
                        let sensor = add_sensor(s, PARENTS[2], [-9.05, -8.05]);
                        s.drive(s.world.colliders[sensor].parent().unwrap(), 6.0, 0.0);
                    }
                    s.stride(body, 0.0);
                });
                assert_eq!(passing, [(78, true), (94, false)]);
                let appearing = crossings(s, |s, body, tick| {
                    (tick == 70).then(|| add_sensor(s, None, [-1.0, 1.0]));
                    s.stride(body, 0.0);
                });
                assert_eq!(appearing, [(70, true)]);
            });
        }

        #[test]
        fn teleports_and_plain_moves_are_reported_too() {
            each(|s| {
                let teleported = crossings(s, |s, body, tick| {
                    (tick == 0).then(|| add_sensor(s, None, [5.0, 6.0]));
                    s.stride(body, 0.0);
                    if let Some(x) = [(10, 5.5), (20, -5.0)]
                        .into_iter()
                        .find_map(|(at, x)| (at == tick).then_some(x))
                    {
                        let place = s.body_xy(x, 0.91);
                        body.teleport(&mut s.world, place).unwrap();
                    }
                });
                assert_eq!(teleported, [(10, true), (20, false)]);
                let moved = crossings(s, |s, body, tick| {
                    (tick == 0).then(|| add_sensor(s, None, [2.05, 3.05]));
                    let motion = s.body_xy(0.1, 0.0);
                    body.move_and_collide(&mut s.world, motion).unwrap();
                });
                assert_eq!(moved, [(18, true), (34, false)]);
            });
        }

        #[test]
        fn away_from_sensors_the_step_finds_no_contacts_and_reports_no_solids() {
            each(|s| {
                s.floor();
                add_sensor(s, None, [3.0, 4.0]);
                s.crate_at(8.0, 0.0, 0.5, 1.0);
                s.slab([11.0, 12.0], [0.0, 3.0]);
                let mut body = s.spawn_with(Figure::Capsule, 0.0, 0.0, |b| b.solid_events(false));
                let own = s.world.bodies[body.handle()].colliders()[0];
                for _ in 0..150 {
                    s.stride(&mut body, 6.0);
                    let events = step(s);
                    let is_level =
                        |handle: ColliderHandle| s.world.colliders[handle].parent().is_none();
                    let mut pairs = s.world.narrow_phase.contact_pairs_with(own);
                    let meets_level = pairs.any(|pair| {
                        (is_level(pair.collider1) || is_level(pair.collider2))
                            && !pair.manifolds().is_empty()
                    });
                    assert!(
                        (2.0..5.2).contains(&s.at(&body).x) || events.is_empty() && !meets_level
                    );
                }
                assert!(s.at(&body).x > 8.0);
            });
        }

        #[test]
        fn a_sensor_that_asks_for_its_own_events_costs_no_contacts() {
            each(|s| {
                s.floor();
                let zone = s.slab_collider([-9.0, 9.0], [0.1, 3.0]).sensor(true);
                s.add(
                    zone.active_events(ActiveEvents::COLLISION_EVENTS)
                        .active_collision_types(ActiveCollisionTypes::KINEMATIC_FIXED),
                );
                let mut body = s.spawn_with(Figure::Capsule, 0.0, 0.0, |b| b.solid_events(false));
                let events: Vec<_> =
                    (0..9).flat_map(|_| (s.stride(&mut body, 1.0), step(s)).1).collect();
                assert!(
                    matches!(events[..], [event] if event.sensor() && event.started())
                        && !has_contacts(s)
                );
            });
        }

        #[test]
        fn an_idle_character_sleeps_so_that_the_step_passes_it_over() {
            each_of(
                crate::common::pairs([true, false], [0.0, 25.0]),
                |s, (solid_events, degrees)| {
                    s.slope(degrees);
                    let mut body =
                        s.spawn_with(Figure::Capsule, 0.0, 0.1, |b| b.solid_events(solid_events));
                    s.hold(&mut body, 0.0, 60);
                    for _ in 0..10 {
                        s.tick(&mut body, 0.0);
                        assert_eq!(s.world.islands.active_bodies().count(), 0);
                    }
                },
            );
        }

        #[test]
        fn a_restored_character_keeps_the_choice() {
            each(|s| {
                s.floor();
                let saved = s.spawn_with(Figure::Capsule, 0.0, 0.0, |b| b.solid_events(false));
                let mut body = Body::adopt(saved.handle()).build(&mut s.world).unwrap();
                body.restore(&mut s.world, saved.state()).unwrap();
                s.hold(&mut body, 1.0, 5);
                assert!(!has_contacts(s));
            });
        }
    }
);
