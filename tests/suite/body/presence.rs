//! The presence body, and the ways to lend a world.

crate::common::in_spaces!(
    [dim2, dim3, planar],
    mod tests {
        fn ray_finds(s: &Stage, body: &Body, x: f32) -> bool {
            let hit = s.world.cast_ray(
                &Ray::new(s.world_xy(x, 9.0), -Vector::Y),
                f32::MAX,
                true,
                QueryFilter::new(),
            );
            hit.is_some_and(|(collider, _)| {
                s.world.colliders[collider].parent() == Some(body.handle())
            })
        }

        #[test]
        fn the_step_takes_the_presence_body_to_the_character() {
            each(|s| {
                let mut body = s.spawn(Figure::Box, 0.0, 0.0);
                s.world.step();
                s.stride(&mut body, 24.0);
                assert!(ray_finds(s, &body, 0.0) && !ray_finds(s, &body, 0.4));
                s.world.step();
                assert!(ray_finds(s, &body, 0.4) && !ray_finds(s, &body, 0.0));
                assert_eq!(*s.world.bodies[body.handle()].position(), body.pose());
            });
        }

        #[test]
        fn a_level_that_was_never_stepped_blocks_and_still_simulates() {
            each(|s| {
                let mut body = s.spawn(Figure::Capsule, 0.0, 0.0);
                s.floor();
                let falling = s.crate_at(-5.0, 0.5, 1.0, 1.0);
                s.jump(&mut body, -500.0);
                near(s.stride(&mut body, 0.0).y, 0.0, 1.0e-5);
                s.slab([1.0, 2.0], [0.0, 3.0]);
                near(s.stride(&mut body, 600.0).x, 0.69, 0.0001);
                s.hold(&mut body, 0.0, 90);
                near(s.place_of(falling).y, 0.5, 0.01);
            });
        }

        #[test]
        fn separate_sets_give_the_same_moves_before_or_after_the_step() {
            each_of([true, false], |s, steps_first| {
                s.sheet(&[[-5.0, 0.0], [1.0, 0.0], [3.0, 1.0], [3.0, 5.0]]);
                let twin = &mut s.twin();
                twin.sheet(&[[-5.0, 0.0], [1.0, 0.0], [3.0, 1.0], [3.0, 5.0]]);
                let (mut body, mut control) =
                    (s.spawn(Figure::Capsule, 0.0, 0.5), twin.spawn(Figure::Capsule, 0.0, 0.5));
                let (speed, w) = (s.body_xy(3.0, 0.0).x, &mut s.world);
                let step = |w: &mut PhysicsWorld| {
                    w.physics_pipeline.step(
                        w.gravity,
                        &w.integration_parameters,
                        &mut w.islands,
                        &mut w.broad_phase,
                        &mut w.narrow_phase,
                        &mut w.bodies,
                        &mut w.colliders,
                        &mut w.impulse_joints,
                        &mut w.multibody_joints,
                        &mut w.soft_bodies,
                        &mut w.ccd_solver,
                        &(),
                        &(),
                    );
                };
                for _ in 0..90 {
                    steps_first.then(|| step(w));
                    let params = w.integration_parameters;
                    body.velocity.x = speed;
                    body.velocity += body.get_gravity() * params.dt;
                    let lent = WorldMut::new(
                        w.gravity,
                        &params,
                        &mut w.broad_phase,
                        &w.narrow_phase,
                        &mut w.bodies,
                        &mut w.colliders,
                    );
                    body.move_and_slide(lent, params.dt).unwrap();
                    (!steps_first).then(|| step(w));
                    twin.tick(&mut control, 3.0);
                    assert_eq!(body.translation(), control.translation());
                }
                near(twin.at(&control).x, 2.69, 0.0001);
            });
        }

        #[test]
        fn an_adopted_body_sweeps_all_its_colliders_and_keeps_their_groups() {
            each_of(KINEMATIC_TYPES, |s, kind| {
                s.slab([5.0, 6.0], [-5.0, 5.0]);
                let groups = InteractionGroups::all().with_memberships(Group::GROUP_3);
                let handle =
                    s.mover(kind, ColliderBuilder::ball(0.3 * s.unit).collision_groups(groups));
                let nose =
                    ColliderBuilder::new(s.block(0.6, 0.2)).translation(s.world_xy(0.5, 0.0));
                let nose = s.world.insert_collider(nose, Some(handle));
                s.world.insert_collider(
                    ColliderBuilder::ball(3.0 * s.unit).sensor(true),
                    Some(handle),
                );
                let mut body = Body::adopt(handle)
                    .skin(SKIN * s.unit)
                    .collide_mask(Group::ALL)
                    .build(&mut s.world)
                    .unwrap();
                near_xy(s.fly(&mut body, 4.0, 0.0, 90), xy(4.19, 0.0), 0.0001);
                near(s.place_of(handle).x, 4.19, 0.0001);
                assert_eq!(
                    s.world.colliders[s.world.bodies[handle].colliders()[0]].collision_groups(),
                    groups
                );
                assert_eq!(s.world.colliders[nose].collision_groups(), InteractionGroups::all());
            });
        }

        #[test]
        fn a_turned_shape_is_swept_turned() {
            each(|s| {
                s.floor();
                let mut body = s.spawn(Figure::Capsule, 0.0, 0.0);
                body.set_rotation(
                    &mut s.world,
                    rotation_from_angle(about_z(std::f32::consts::FRAC_PI_2)),
                )
                .unwrap();
                s.hold(&mut body, 0.0, 60);
                near(s.at(&body).y, 0.31, 0.0001);
                assert!(ray_finds(s, &body, 0.8));
            });
        }

        #[test]
        fn a_teleport_is_seen_at_once_and_does_not_snap() {
            each_of([true, false], |s, through_rapier| {
                s.floor();
                s.slab([2.0, 3.0], [0.0, 3.0]);
                let mut body = s.spawn(Figure::Box, 0.0, 0.0);
                s.tick(&mut body, 0.0);
                if through_rapier {
                    let place = s.world_xy(7.0, 0.56);
                    s.world.bodies[body.handle()].set_translation(place, true);
                } else {
                    let place = s.body_xy(7.0, 0.56);
                    body.teleport(&mut s.world, place).unwrap();
                    assert!(ray_finds(s, &body, 7.0) && !body.is_on_floor());
                }
                s.tick(&mut body, 0.0);
                near_xy(s.feet(&body), xy(7.0, 0.05 - GRAVITY / 3600.0), 0.0001);
            });
        }

        #[test]
        fn removing_a_character_removes_its_presence() {
            each(|s| {
                s.spawn(Figure::Box, 0.0, 0.0).remove(&mut s.world).unwrap();
                assert!(s.world.bodies.is_empty() && s.world.colliders.is_empty());
            });
        }

        #[test]
        fn only_solid_enabled_colliders_in_the_mask_block() {
            type Change = fn(&mut Stage, &mut Body, RigidBodyHandle, ColliderHandle);
            let passes: [Change; 7] = [
                |s, _, _, wall| s.world.colliders[wall].set_sensor(true),
                |s, _, _, wall| s.world.colliders[wall].set_enabled(false),
                |s, _, parent, _| s.world.bodies[parent].set_enabled(false),
                |_, body, parent, _| body.add_collision_exception_with(parent),
                |_, body, _, wall| body.set_collider_filter(move |handle, _| handle != wall),
                |_, body, _, wall| body.set_hit_filter(move |hit| hit.collider != wall),
                |_, body, _, _| body.set_collide_mask(!Group::GROUP_2).unwrap(),
            ];
            for change in passes {
                each_of([6.0, 600.0], |s, speed| {
                    let groups = InteractionGroups::all().with_memberships(Group::GROUP_2);
                    let parent = s.mover(
                        RigidBodyType::Fixed,
                        s.slab_collider([1.0, 2.0], [-5.0, 5.0]).collision_groups(groups),
                    );
                    s.slab([1.5, 2.0], [-5.0, 5.0]);
                    let mut body = s.spawn(Figure::Box, 0.0, 0.0);
                    near(s.fly(&mut body, speed, 0.0, 20).x, 0.74, 0.0001);
                    change(s, &mut body, parent, s.world.bodies[parent].colliders()[0]);
                    near(s.fly(&mut body, speed, 0.0, 20).x, 0.5, 0.0001);
                });
            }
        }

        #[test]
        fn a_resting_body_notices_at_once_that_its_floor_is_gone() {
            each(|s| {
                let floor = s.floor();
                let mut body = s.spawn(Figure::Capsule, 0.0, 0.0);
                s.hold(&mut body, 0.0, 300);
                s.world.colliders[floor].set_enabled(false);
                near(s.stride(&mut body, 0.0).y, -GRAVITY / 3600.0, 1.0e-6);
                assert!(!body.is_on_floor());
            });
        }
    }
);
