//! Groups mean what they mean to Rapier.

crate::common::in_spaces!(
    [dim2, dim3, planar],
    mod tests {
        fn only(group: Group) -> InteractionGroups {
            InteractionGroups::all().with_memberships(group)
        }

        fn adopted(s: &mut Stage, groups: InteractionGroups) -> Builder {
            let body =
                RigidBodyBuilder::kinematic_position_based().translation(s.world_xy(0.0, 0.91));
            let (body, _) = s.world.insert(
                body,
                ColliderBuilder::new(s.shape(Figure::Capsule)).collision_groups(groups),
            );
            Body::adopt(body).skin(SKIN * s.unit)
        }

        #[test]
        fn an_adopted_body_is_blocked_and_sensed_just_as_rapier_would_have_it() {
            let sets = [Group::GROUP_1, Group::GROUP_2, Group::GROUP_1 | Group::GROUP_2];
            let modes = [InteractionTestMode::And, InteractionTestMode::Or];
            let all: Vec<_> = sets
                .iter()
                .flat_map(|&of| {
                    sets.iter().flat_map(move |&filter| {
                        modes.map(|mode| InteractionGroups::new(of, filter, mode))
                    })
                })
                .collect();
            for (&own, &other) in
                all.iter().flat_map(|own| all.iter().map(move |other| (own, other)))
            {
                let s = &mut Stage::new(1.0, 1.0);
                s.add(s.slab_collider([1.0, 1.1], [0.0, 3.0]).collision_groups(other));
                let zone = s.add(
                    s.slab_collider([0.5, 0.6], [0.0, 3.0]).collision_groups(other).sensor(true),
                );
                let mut body = adopted(s, own).build(&mut s.world).unwrap();
                near(
                    s.fly(&mut body, 90.0, 0.0, 1).x,
                    if own.test(other) { 0.69 } else { 1.5 },
                    1.0e-4,
                );
                assert_eq!(
                    body.sensors_crossed(&s.world.query_pipeline()).unwrap().contains(&zone),
                    own.test(other),
                    "{own:?} and {other:?}"
                );
            }
        }

        #[test]
        fn a_body_outside_the_mask_is_not_shoved_while_the_rest_of_the_world_still_finds_the_character()
         {
            each_of([false, true], |s, adopts| {
                s.floor();
                let ghost = s.crate_at(1.5, 0.0, 1.0, 10.0);
                let shell = s.world.bodies[ghost].colliders()[0];
                s.world.colliders[shell].set_collision_groups(only(Group::GROUP_2));
                let zone = s.add(
                    s.slab_collider([1.0, 2.0], [0.0, 3.0])
                        .collision_groups(only(Group::GROUP_2))
                        .sensor(true),
                );
                let builder = if adopts {
                    adopted(s, only(Group::GROUP_3))
                } else {
                    s.builder(s.shape(Figure::Capsule), 0.0, 0.0)
                };
                let mut body = builder.collide_mask(Group::GROUP_1).build(&mut s.world).unwrap();
                near(s.hold(&mut body, 3.0, 30).x, 1.5, 1.0e-4);

                let thrown = RigidBodyBuilder::dynamic()
                    .translation(s.world_xy(3.0, 1.4))
                    .linvel(s.world_xy(-4.0, 0.0))
                    .gravity_scale(0.0);
                let (ball, _) = s.world.insert(
                    thrown,
                    ColliderBuilder::ball(0.1 * s.unit).collision_groups(only(Group::GROUP_1)),
                );
                s.hold(&mut body, 0.0, 60);
                near_xy(s.place_of(ghost), xy(1.5, 0.5), 0.005);
                assert!(s.place_of(ball).x > 1.8);
                let own = s.world.bodies[body.handle()].colliders()[0];
                let sensed: Vec<_> = s
                    .world
                    .narrow_phase
                    .intersection_pairs_with(zone)
                    .filter(|pair| {
                        pair.2
                            && [pair.0, pair.1].iter().any(|&found| {
                                s.world.colliders[found].parent() == Some(body.handle())
                            })
                    })
                    .collect();
                assert!(sensed.len() == 1 && s.world.intersection_pair(zone, own) == Some(true));
                let ray = Ray::new(s.world_xy(1.5, 9.0), -Vector::Y);
                assert_eq!(
                    s.world
                        .cast_ray(
                            &ray,
                            f32::MAX,
                            true,
                            QueryFilter::from(only(Group::GROUP_2)).exclude_sensors()
                        )
                        .map(|hit| hit.0),
                    Some(own)
                );

                // What stops the ball follows the shape, and the mask.
                let crouched = s.capsule(0.3, 0.8);
                body.set_shape(&mut s.world, crouched).unwrap();
                s.drive(ball, -4.0, 0.0);
                s.hold(&mut body, -3.0, 30);
                assert!(s.hold(&mut body, 0.0, 120).length() < 1.0e-4 && s.place_of(ball).x < -1.0);
                body.set_collide_mask(Group::ALL).unwrap();
                s.hold(&mut body, 3.0, 60);
                assert!(s.place_of(ghost).x > 2.5);
            });
        }

        #[test]
        fn a_solid_in_every_group_blocks_a_jump_even_if_the_mask_has_only_one_ways() {
            each(|s| {
                s.slab([-5.0, 5.0], [2.0, 3.0]);
                s.add(
                    s.slab_collider([-5.0, 5.0], [1.3, 1.4]).collision_groups(only(Group::GROUP_2)),
                );
                let mut body = s.spawn_with(Figure::Box, 0.0, 0.0, |b| {
                    b.collide_mask(Group::GROUP_2).one_way_mask(Group::GROUP_2)
                });
                near(s.fly(&mut body, 0.0, 6.0, 30).y, 0.98, 1.0e-4);
            });
        }

        #[test]
        fn a_door_in_a_one_way_group_blocks_a_jump_that_no_platform_could() {
            each_of([6.0, 600.0], |s, speed| {
                let (hatch, mut surfaces) = (
                    s.add(
                        s.slab_collider([-5.0, 5.0], [5.0, 5.1])
                            .collision_groups(only(Group::GROUP_2)),
                    ),
                    Surfaces::new(),
                );
                surfaces.set_one_way(hatch, -Vector::Y).unwrap();
                let mut body =
                    s.spawn_with(Figure::Box, 0.0, 0.0, |b| b.one_way_mask(Group::GROUP_2));
                body.set_surfaces(surfaces);
                near(s.fly(&mut body, 0.0, speed, 60).y, 3.98, 1.0e-4);
            });
        }
    }
);
