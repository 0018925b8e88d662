//! The presence body is an ordinary Rapier body, whatever the character's masks and filters.

crate::common::in_spaces!(
    [dim2, dim3, planar],
    mod tests {
        use rapier_slide::Error;
        use std::sync::mpsc::channel;

        /// The default, and one that leaves a group out.
        const MASKS: [Group; 2] = [Group::GROUP_32.complement(), Group::GROUP_1];

        fn adopt(s: &mut Stage, body: RigidBodyBuilder, own: ColliderBuilder, mask: Group) -> Body {
            let (handle, _) = s.world.insert(body.translation(s.world_xy(0.0, 0.9 + SKIN)), own);
            let builder = Body::adopt(handle).skin(SKIN * s.unit).collide_mask(mask).mass(80.0);
            builder.max_push_force(800.0 * s.unit).build(&mut s.world).unwrap()
        }

        fn person(s: &Stage) -> ColliderBuilder {
            ColliderBuilder::new(s.shape(Figure::Capsule))
        }

        fn kinematic() -> RigidBodyBuilder {
            RigidBodyBuilder::kinematic_position_based()
        }

        /// It flies level at the character's middle, from 2 m away.
        fn throw(s: &mut Stage, thing: SharedShape, speed: f32) -> RigidBodyHandle {
            let body = RigidBodyBuilder::dynamic()
                .translation(s.world_xy(2.0, 0.9))
                .linvel(s.world_xy(-speed, 0.0))
                .gravity_scale(0.0);
            s.world.insert(body, ColliderBuilder::new(thing).restitution(0.5).mass(5.0)).0
        }

        fn ball(s: &Stage) -> SharedShape {
            SharedShape::ball(0.2 * s.unit)
        }

        #[test]
        fn a_query_finds_it_once() {
            each_of(MASKS, |s, mask| {
                let mut body = s.spawn_with(Figure::Capsule, 0.0, 0.0, |b| b.collide_mask(mask));
                s.fly(&mut body, 0.0, 0.0, 2);
                let blast = ball(s);
                let found = s.world.intersect_shape(body.pose(), &*blast, QueryFilter::new());
                assert_eq!(found.count(), 1);
            });
        }

        #[test]
        fn it_stops_a_ball_unless_its_collider_is_disabled() {
            each_of(pairs(MASKS, [true, false]), |s, (mask, is_enabled)| {
                let mut body = s.spawn_with(Figure::Capsule, 0.0, 0.0, |b| b.collide_mask(mask));
                s.fly(&mut body, 0.0, 0.0, 2);
                let own = s.world.bodies[body.handle()].colliders()[0];
                s.world.colliders[own].set_enabled(is_enabled);
                let thrown = throw(s, ball(s), 4.0);
                (0..60).for_each(|_| s.world.step());
                assert_eq!(s.place_of(thrown).x > 0.0, is_enabled);
            });
        }

        #[test]
        fn it_keeps_its_force_events() {
            each_of(MASKS, |s, mask| {
                let feeling = person(s).active_events(ActiveEvents::CONTACT_FORCE_EVENTS);
                let mut body = adopt(s, kinematic(), feeling, mask);
                throw(s, ball(s), 4.0);
                let (sender, forces) = channel();
                let collector = ChannelEventCollector::new(channel().0, sender, channel().0);
                for _ in 0..60 {
                    let dt = s.dt();
                    body.move_and_slide(&mut s.world, dt).unwrap();
                    s.world.step_with_events(&(), &collector);
                }
                assert_eq!(forces.try_iter().count(), 1);
            });
        }

        #[test]
        fn its_soft_ccd_is_the_games_and_it_stays_a_character() {
            each(|s| {
                s.floor();
                let mut adopted =
                    adopt(s, kinematic().soft_ccd_prediction(2.0), person(s), MASKS[0]);
                s.hold(&mut adopted, -60.0, 10);
                assert_eq!(s.world.bodies[adopted.handle()].soft_ccd_prediction(), 2.0);

                let step = 0.3 * s.unit;
                let mut walker = s.spawn_with(Figure::Box, 0.0, 0.0, |b| {
                    b.collide_mask(Group::ALL).step_height(step)
                });
                let mut rat = s.builder(s.block(0.8, 0.2), 2.0, 0.0).build(&mut s.world).unwrap();
                s.world.bodies[rat.handle()].set_soft_ccd_prediction(0.5);
                for _ in 0..120 {
                    s.stride(&mut rat, 0.0);
                    s.tick(&mut walker, 2.0);
                }
                near_xy(s.feet(&walker), xy(2.0 - 0.4 - 0.25 - SKIN, 0.0), 0.001);
            });
        }

        #[test]
        fn a_contact_skin_does_not_shove_a_hundred_tonnes() {
            each(|s| {
                s.floor();
                let padded = person(s).contact_skin(0.05 * s.unit);
                let mut body = adopt(s, kinematic(), padded, MASKS[0]);
                let block = s.crate_at(2.0, 0.0, 2.0, 1.0e5);
                s.hold(&mut body, 3.0, 200);
                near(s.place_of(block).x, 2.0, 0.01);
            });
        }

        #[test]
        fn what_the_character_passes_through_is_not_shoved() {
            let ways: [fn(&mut Body, RigidBodyHandle, ColliderHandle); 4] = [
                |body, _, _| body.set_collide_mask(Group::GROUP_1).unwrap(),
                |body, cargo, _| body.add_collision_exception_with(cargo),
                |body, _, own| body.set_collider_filter(move |other, _| other != own),
                |body, _, own| body.set_hit_filter(move |hit| hit.collider != own),
            ];
            each_of(ways, |s, ignore| {
                s.floor();
                let cargo = s.crate_at(2.0, 0.0, 0.5, 10.0);
                let own = s.world.bodies[cargo].colliders()[0];
                let groups = InteractionGroups::all().with_memberships(Group::GROUP_3);
                s.world.colliders[own].set_collision_groups(groups);
                let mut body = s.spawn(Figure::Capsule, 0.0, 0.0);
                ignore(&mut body, cargo, own);
                near(s.hold(&mut body, 3.0, 120).x, 6.0, 0.001);
                near_xy(s.place_of(cargo), xy(2.0, 0.25), 0.005);
                let fresh = ColliderBuilder::ball(1.0).build();
                let left = &s.world.colliders[own];
                assert_eq!(left.active_collision_types(), fresh.active_collision_types());
                assert_eq!(left.active_hooks(), fresh.active_hooks());
            });
        }

        #[test]
        fn a_compound_may_crouch_into_a_plain_shape_while_a_crate_hits_it() {
            for (tick, by_hand) in pairs(10..40, [false, true]) {
                let s = &mut Stage::new(1.0, 1.0);
                s.floor();
                let part = |y: f32, shape| (Pose::from_translation(s.world_xy(0.0, y)), shape);
                let parts = vec![part(-0.3, s.capsule(0.4, 1.2)), part(0.5, s.block(0.6, 0.6))];
                let builder = s.builder(SharedShape::compound(parts), 0.0, 0.0);
                let mut body = builder.build(&mut s.world).unwrap();
                let thrown = throw(s, s.block(0.6, 1.4), 4.5);
                s.hold(&mut body, 0.0, tick);
                let low = s.capsule(0.4, 1.2);
                if by_hand {
                    let own = s.world.bodies[body.handle()].colliders()[0];
                    s.world.colliders[own].set_shape(low);
                    body.sync_colliders(&mut s.world).unwrap();
                } else {
                    body.set_shape(&mut s.world, low).unwrap();
                }
                s.world.step();
                s.hold(&mut body, 0.0, 30);
                assert!(s.place_of(thrown).x > 0.0);
            }
        }

        #[test]
        fn voxels_bounce_off_a_ball_character() {
            each(|s| {
                let ball = SharedShape::ball(0.5 * s.unit);
                let mut body = s.builder(ball, 0.0, 0.4).build(&mut s.world).unwrap();
                let cells = [IVector::ZERO, -IVector::X, -IVector::Y, -IVector::ONE];
                let lump = throw(s, SharedShape::voxels(Vector::splat(0.3 * s.unit), &cells), 3.0);
                s.fly(&mut body, 0.0, 0.0, 45);
                assert!(s.velocity_of(lump).x > -1.5 && s.place_of(lump).x > 0.3);
            });
        }

        #[test]
        fn in_another_world_it_is_refused_and_changes_nothing() {
            each_of(KINEMATIC_TYPES, |s, kind| {
                let mut body = s.twin().spawn(Figure::Capsule, 0.0, 5.0);
                let lift = s.platform(kind, [-1.0, 1.0], [-1.0, 0.0]);
                assert_eq!(lift, body.handle());
                let before = format!("{:?}", s.world.bodies[lift]);
                let (dt, place) = (s.dt(), s.body_xy(1.0, 1.0));
                assert_eq!(body.move_and_slide(&mut s.world, dt), Err(Error::BodyRemoved));
                assert_eq!(body.teleport(&mut s.world, place), Err(Error::BodyRemoved));
                assert_eq!(body.remove(&mut s.world), Err(Error::BodyRemoved));
                assert_eq!(format!("{:?}", s.world.bodies[lift]), before);
            });
        }

        #[test]
        fn the_root_of_a_multibody_walks_and_a_link_is_refused() {
            each(|s| {
                s.floor();
                let mut body = s.spawn(Figure::Capsule, 0.0, 0.0);
                let joint = hinge().local_anchor1(s.world_xy(0.0, 2.0));
                let above = s.world_xy(0.0, 2.9 + SKIN);
                let lamp = ColliderBuilder::new(ball(s));
                let (lamp, _) =
                    s.world.insert(RigidBodyBuilder::dynamic().translation(above), lamp);
                s.world.insert_multibody_joint(body.handle(), lamp, joint);
                s.hold(&mut body, 3.0, 60);
                near(s.place_of(body.handle()).x, 3.0, 0.001);
                near(s.place_of(lamp).x, 3.0, 0.06);

                s.world.bodies[lamp].set_body_type(RigidBodyType::KinematicPositionBased, true);
                assert_eq!(Body::adopt(lamp).build(&mut s.world).err(), Some(Error::MultibodyLink));
            });
        }

        /// Version 0.2 gave the solver groups of a narrow mask to a second collider, marked by a threshold of -0.
        #[test]
        fn the_second_collider_in_a_saved_world_is_retired_on_adoption() {
            each(|s| {
                let silent = person(s).solver_groups(InteractionGroups::none());
                let (handle, own) = s.world.insert(kinematic(), silent);
                let groups = InteractionGroups::all().with_filter(Group::GROUP_1);
                let twin = person(s).solver_groups(groups).contact_force_event_threshold(-0.0);
                let twin = s.world.insert_collider(twin, Some(handle));
                Body::adopt(handle).build(&mut s.world).unwrap();
                assert_eq!(s.world.colliders[own].solver_groups(), groups);
                assert!(!s.world.colliders[twin].is_enabled());
            });
        }
    }
);
