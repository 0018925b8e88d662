//! What a body reports, and the moves that are not a whole tick.

crate::common::in_spaces!(
    [dim2, dim3, planar],
    mod tests {
        #[test]
        fn a_move_reports_each_collision_in_order() {
            each(|s| {
                let (floor, wall) = (s.floor(), s.slab([0.81, 2.0], [0.0, 5.0]));
                let mut body = s.spawn(Figure::Capsule, 0.0, 0.2);
                s.fly(&mut body, 60.0, -60.0, 1);
                let hits: Vec<_> = body.get_slide_collisions().collect();
                assert_eq!(hits.iter().map(|hit| hit.collider).collect::<Vec<_>>(), [floor, wall]);
                let expected = [
                    [xy(0.0, 1.0), xy(0.2, -0.2), xy(0.8, -0.8)],
                    [xy(-1.0, 0.0), xy(0.3, 0.0), xy(0.5, 0.0)],
                ];
                for (hit, [normal, travel, remainder]) in hits.iter().zip(expected) {
                    near_xy(s.direction(hit.normal), normal, 1.0e-5);
                    near_xy(s.metres(hit.travel), travel, 1.0e-5);
                    near_xy(s.metres(hit.remainder), remainder, 1.0e-5);
                }
                near_xy(s.metres(hits[0].point), xy(0.2, 0.0), 1.0e-5);
                assert_eq!(
                    (body.get_slide_collision_count(), body.get_slide_collision(2)),
                    (2, None)
                );
                assert_eq!(body.get_last_slide_collision(), Some(hits[1]));
                near_xy(s.direction(body.get_wall_normal().unwrap()), xy(-1.0, 0.0), 1.0e-6);
                near_xy(s.direction(body.get_floor_normal().unwrap()), xy(0.0, 1.0), 1.0e-6);
                near_xy(s.metres(body.get_last_motion()), xy(0.3, 0.0), 1.0e-5);
                near_xy(s.metres(body.get_real_velocity()), xy(30.0, -12.0), 0.001);
                near_xy(s.metres(body.get_previous_translation()), xy(0.0, 1.11), 1.0e-5);
                near(body.get_landing_speed().unwrap() / s.unit, 60.0, 0.001);
                assert!(
                    !body.is_on_floor_only() && !body.is_on_wall_only() && !body.is_on_ceiling()
                );
                s.tick(&mut body, 0.0);
                assert_eq!(
                    (body.get_landing_speed(), body.get_time_since_floor(), body.get_wall_normal()),
                    (None, Some(0.0), None)
                );
            });
        }

        #[test]
        fn gravity_is_the_worlds_as_of_the_last_move() {
            each(|s| {
                let mut body = s.spawn(Figure::Box, 0.0, 0.0);
                s.world.gravity = s.world_xy(2.0, 0.0);
                assert_eq!(s.metres(body.get_gravity()), xy(0.0, -GRAVITY));
                s.tick(&mut body, 0.0);
                assert_eq!(
                    (s.metres(body.get_gravity()), body.get_time_since_floor()),
                    (xy(2.0, 0.0), None)
                );
            });
        }

        #[test]
        fn move_and_collide_stops_and_test_move_only_looks() {
            each(|s| {
                let floor = s.floor();
                let mut body = s.spawn(Figure::Box, 0.0, 1.0);
                let (start, motion) = (body.translation(), s.body_xy(4.0, -4.0));
                let tested = body.test_move(&mut s.world, start, motion).unwrap();
                assert_eq!(
                    (body.test_move(&mut s.world, start, -motion), body.translation()),
                    (Ok(None), start)
                );
                let hit = body.move_and_collide(&mut s.world, motion).unwrap().unwrap();
                assert_eq!((tested, hit.collider), (Some(hit), floor));
                near_xy(s.feet(&body), xy(1.0, 0.0), 1.0e-5);
                near_xy(s.metres(hit.remainder), xy(3.0, -3.0), 1.0e-5);
            });
        }

        #[test]
        fn apply_floor_snap_needs_no_floor_last_tick() {
            each_of([(0.08, 0.0), (0.2, 0.2)], |s, (height, ends)| {
                s.floor();
                let mut body = s.spawn(Figure::Capsule, 0.0, height);
                s.jump(&mut body, 3.0);
                assert_eq!(body.apply_floor_snap(&mut s.world), Ok(ends == 0.0));
                assert_eq!(body.is_on_floor(), ends == 0.0);
                near(s.feet(&body).y, ends, 1.0e-5);
            });
        }

        #[test]
        fn a_plan_changes_nothing_until_it_is_applied_once() {
            each(|s| {
                s.floor();
                s.slab([0.5, 2.0], [0.0, 3.0]);
                let mut body = s.spawn(Figure::Box, 0.0, 0.0);
                body.velocity = s.body_xy(60.0, -1.0);
                let plan =
                    body.plan_move(&s.world.query_pipeline(), s.world.gravity, s.dt()).unwrap();
                assert!(plan.is_on_floor() && plan.is_on_wall() && s.at(&body).x == 0.0);
                near(s.metres(plan.translation()).x, 0.24, 1.0e-5);
                assert_eq!(
                    body.apply_move(&mut s.world.bodies, &mut s.world.colliders, plan.clone()),
                    Ok(true)
                );
                assert_eq!(
                    (body.translation(), body.velocity),
                    (plan.translation(), plan.velocity())
                );
                assert_eq!(
                    body.apply_move(&mut s.world.bodies, &mut s.world.colliders, plan),
                    Err(rapier_slide::Error::StalePlan)
                );
            });
        }

        #[test]
        fn a_move_lists_the_sensors_that_it_crossed_in_order() {
            each_of(FIGURES, |s, figure| {
                s.floor();
                s.slab([9.0, 10.0], [0.0, 3.0]);
                let [far, close, _above, _behind_wall] =
                    [(6.0, 0.0), (3.0, 0.0), (4.0, 2.0), (11.0, 0.0)].map(|(x, y)| {
                        s.add(s.slab_collider([x, x + 0.001], [y, y + 1.0]).sensor(true))
                    });
                let mut body = s.spawn(figure, 0.0, 0.0);
                s.tick(&mut body, 900.0);
                assert_eq!(body.sensors_crossed(&s.world.query_pipeline()).unwrap(), [close, far]);
                s.tick(&mut body, 0.0);
                assert_eq!(body.sensors_crossed(&s.world.query_pipeline()).unwrap(), []);
            });
        }

        #[test]
        fn without_sensor_events_the_step_finds_no_contact_with_the_level() {
            each_of([true, false], |s, events| {
                s.floor();
                let mut body = s.spawn_with(Figure::Capsule, 0.0, 0.0, |b| {
                    b.solid_events(true).sensor_events(events)
                });
                s.hold(&mut body, 4.0, 3);
                let mut pairs = s.world.narrow_phase.contact_pairs();
                assert_eq!(pairs.any(|pair| !pair.manifolds().is_empty()), events);
                assert!(body.is_on_floor());
            });
        }

        #[test]
        fn sensors_fire_rapiers_events_with_no_set_up() {
            each_of(
                [None, Some(RigidBodyType::Fixed), Some(RigidBodyType::KinematicVelocityBased)],
                |s, parent| {
                    s.floor();
                    let parent =
                        parent.map(|kind| s.world.insert_body(RigidBodyBuilder::new(kind)));
                    let sensor = s.world.insert_collider(
                        s.slab_collider([1.0, 2.0], [0.0, 1.0]).sensor(true),
                        parent,
                    );
                    let mut body = s.spawn(Figure::Capsule, 0.0, 0.0);
                    let log = SensorLog::default();
                    for _ in 0..60 {
                        near(s.stride(&mut body, 4.0).x, 4.0 / 60.0, 1.0e-6);
                        assert!(body.is_on_floor_only());
                        s.world.step_with_events(&(), &log.collector);
                    }
                    let events = log
                        .events
                        .try_iter()
                        .filter(|event| event.collider1() == sensor || event.collider2() == sensor);
                    assert_eq!(
                        events.map(|event| event.started()).collect::<Vec<_>>(),
                        [true, false]
                    );
                },
            );
        }

        struct SensorLog {
            collector: ChannelEventCollector,
            events: std::sync::mpsc::Receiver<CollisionEvent>,
        }

        impl Default for SensorLog {
            fn default() -> Self {
                use std::sync::mpsc::channel;
                let (sender, events) = channel();
                Self {
                    collector: ChannelEventCollector::new(sender, channel().0, channel().0),
                    events,
                }
            }
        }
    }
);
