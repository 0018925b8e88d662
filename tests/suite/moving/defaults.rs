//! Platforms, crates and other characters, for a game that has set no option.

crate::common::in_spaces!(
    [dim2, dim3, planar],
    mod tests {
        fn deck(s: &mut Stage, kind: RigidBodyType) -> RigidBodyHandle {
            s.platform(kind, [-30.0, 30.0], [-1.0, 0.0])
        }

        #[test]
        fn a_jump_lands_where_it_began_though_the_game_sets_the_run_on_every_tick() {
            each_of(pairs(KINEMATIC_TYPES, [5.0, 40.0]), |s, (kind, speed)| {
                let (deck, mut body) = (deck(s, kind), s.spawn(Figure::Capsule, 0.0, 0.0));
                for tick in 0..90 {
                    (tick == 5).then(|| s.jump(&mut body, 5.0));
                    s.drive(deck, speed, 0.0);
                    s.tick(&mut body, 0.0);
                }
                near_xy(s.feet(&body), s.place_of(deck), 0.001);
            });
        }

        #[test]
        fn a_jump_that_brushes_a_ledge_goes_as_high_on_a_platform() {
            each_of([xy(0.0, 0.0), xy(0.01, 0.0), xy(-5.0, 0.0), xy(0.0, 2.0)], |s, velocity| {
                let deck = deck(s, KINEMATIC_TYPES[1]);
                s.world.insert_collider(s.slab_collider([0.7, 9.0], [0.0, 0.6]), Some(deck));
                s.drive(deck, velocity.x, velocity.y);
                let mut body = s.spawn(Figure::Capsule, 0.0, 0.0);
                s.hold(&mut body, 0.0, 2);
                s.jump(&mut body, 5.0);
                let heights = (0..50).map(|_| {
                    s.tick(&mut body, 7.0);
                    s.feet(&body).y - s.place_of(deck).y
                });
                // The free jump, and what the ledge's corner may lift a round foot by.
                let (peak, free) = (heights.fold(0.0, f32::max), 5.0 * (5.0 - 1.0 / 6.0) / 20.0);
                assert!((free - 0.001..free + 0.3).contains(&peak), "{peak} m");
            });
        }

        #[test]
        fn a_jump_off_a_paddle_flies_straight_on() {
            each(|s| {
                let paddle = s.platform(KINEMATIC_TYPES[1], [-2.0, 2.0], [-0.1, 0.1]);
                s.spin(paddle, about_z(0.3));
                let mut body = s.spawn(Figure::Capsule, 0.0, 0.1);
                s.hold(&mut body, 0.0, 3);
                s.jump(&mut body, 6.0);
                s.hold(&mut body, 0.0, 2);
                let first = s.tick(&mut body, 0.0).x;
                (0..50).for_each(|_| near(s.tick(&mut body, 0.0).x, first, 1.0e-5));
            });
        }

        #[test]
        fn a_platform_that_starts_or_turns_back_suddenly_keeps_its_rider() {
            each_of(pairs(KINEMATIC_TYPES, [30, 60]), |s, (kind, hertz)| {
                s.set_rate(hertz);
                let (deck, mut body) = (deck(s, kind), s.spawn(Figure::Capsule, 0.0, 0.0));
                for speed in [0.0, 45.0, -45.0, 0.0].into_iter().flat_map(|speed| [speed; 10]) {
                    s.drive(deck, speed, 0.0);
                    s.tick(&mut body, 0.0);
                    near_xy(s.feet(&body), s.place_of(deck), 0.001);
                }
            });
        }

        #[test]
        fn a_floor_that_is_moved_by_hand_carries_its_rider_until_it_is_teleported() {
            each_of([20.0, -20.0], |s, leap| {
                let floor = s.slab([-2.0, 2.0], [-0.2, 0.0]);
                let mut body = s.spawn(Figure::Capsule, 0.0, 0.0);
                s.hold(&mut body, 0.0, 2);
                let mut shift = |by: f32| {
                    let place = s.world.colliders[floor].translation() + s.world_xy(by, 0.0);
                    s.world.colliders[floor].set_translation(place);
                    s.tick(&mut body, 0.0).x
                };
                (0..20).for_each(|_| near(shift(0.5), 0.5, 0.001));
                near(shift(leap), 0.0, 0.501);
            });
        }

        #[test]
        fn a_train_at_a_hundred_metres_a_second_does_not_pass_through() {
            each_of(0..5, |s, phase| {
                s.set_rate(30);
                s.slab([-200.0, 200.0], [-1.0, 0.0]);
                let front = -10.0 - 0.66 * phase as f32;
                let engine = s.platform(KINEMATIC_TYPES[1], [front - 0.5, front], [0.0, 4.0]);
                s.drive(engine, 99.0, 0.0);
                let mut body = s.spawn(Figure::Capsule, 0.0, 0.0);
                s.hold(&mut body, 0.0, 10);
                near(s.at(&body).x, front + 33.0 + 0.3 + SKIN, 0.002);
            });
        }

        #[test]
        fn two_adopted_bodies_meet_on_a_train_as_at_rest() {
            each_of([0.0, 2.0], |s, speed| {
                let deck = deck(s, KINEMATIC_TYPES[1]);
                s.drive(deck, speed, 0.0);
                let mut pair = [0.0, 1.21].map(|x| {
                    let body = RigidBodyBuilder::kinematic_position_based();
                    let own = ColliderBuilder::new(s.shape(Figure::Capsule));
                    let (handle, _) = s.world.insert(body.translation(s.world_xy(x, 0.91)), own);
                    Body::adopt(handle).skin(SKIN * s.unit).build(&mut s.world).unwrap()
                });
                for _ in 0..90 {
                    s.stride(&mut pair[0], 2.0);
                    s.tick(&mut pair[1], -1.0);
                }
                // They close the 0.6 m between them at two to one.
                near(s.at(&pair[0]).x - s.place_of(deck).x, 0.4, 0.02);
            });
        }

        #[test]
        fn a_thin_skin_does_not_drive_a_thick_one_back() {
            each(|s| {
                s.floor();
                let [mut thin, mut thick] = [(0.0, 0.002), (1.0, 0.05)].map(|(x, skin)| {
                    let skin = skin * s.unit;
                    s.spawn_with(Figure::Box, x, 0.05, |b| b.skin(skin).collide_mask(Group::ALL))
                });
                for _ in 0..90 {
                    s.stride(&mut thin, 3.0);
                    s.tick(&mut thick, 0.0);
                }
                near_xy(xy(s.at(&thin).x, s.at(&thick).x), xy(0.498, 1.0), 0.001);
            });
        }

        #[test]
        fn a_rider_is_lifted_by_a_character_that_grows_under_it() {
            each_of([0.3, 0.5, 0.8], |s, growth| {
                s.floor();
                let mut giant = s.builder(s.block(4.0, 1.0), 0.0, 0.0).build(&mut s.world).unwrap();
                let mut rider =
                    s.spawn_with(Figure::Capsule, 0.2, 1.0 + SKIN, |b| b.collide_mask(Group::ALL));
                for tick in 0..=10 {
                    let grown = s.block(4.0, 1.0 + growth);
                    (tick == 10).then(|| giant.set_shape(&mut s.world, grown).unwrap());
                    s.stride(&mut giant, 0.0);
                    s.tick(&mut rider, 0.0);
                }
                near_xy(s.feet(&rider), xy(0.2, 1.0 + SKIN + growth), 0.002);
            });
        }

        #[test]
        fn two_that_spawn_in_one_place_part_no_further_than_they_must() {
            each_of([0.0, 0.1], |s, lift| {
                s.floor();
                let mut pair = [0.0, lift]
                    .map(|y| s.spawn_with(Figure::Box, 0.0, y, |b| b.collide_mask(Group::ALL)));
                for _ in 0..60 {
                    s.stride(&mut pair[0], 0.0);
                    s.tick(&mut pair[1], 0.0);
                }
                let [first, second] = pair.map(|body| body.pose().translation / s.unit);
                assert!((first - second).abs().max_element() > 0.5, "{first} and {second}");
                // Boxes 0.5 wide may have to part along their diagonal.
                let furthest = first.with_y(0.0).length().max(second.with_y(0.0).length());
                assert!(furthest < 0.8, "{first} and {second}");
            });
        }

        #[test]
        fn a_crate_of_the_default_density_is_pushed_as_far_in_any_unit() {
            each(|s| {
                s.floor();
                let cargo = RigidBodyBuilder::dynamic().translation(s.world_xy(2.0, 0.25));
                let (cargo, _) = s.world.insert(cargo, ColliderBuilder::new(s.block(0.5, 0.5)));
                let builder = Body::builder(s.shape(Figure::Box)).translation(s.body_xy(0.0, 0.52));
                let mut body = builder.build(&mut s.world).unwrap();
                s.hold(&mut body, 3.0, 120);
                // It is light, so it stays just ahead of a walk of 6 m.
                near(s.place_of(cargo).x, 6.0 + 0.52, 0.15);
            });
        }

        #[test]
        fn a_light_crate_stays_put_under_a_character_who_stands_still() {
            each_of(pairs([1.0, 10.0], [0.0, 0.2]), |s, (mass, x)| {
                s.floor();
                let cargo = s.crate_at(0.0, 0.0, 1.0, mass);
                let mut body = s.spawn(Figure::Capsule, x, 1.01);
                s.hold(&mut body, 0.0, 300);
                near_xy(s.place_of(cargo), xy(0.0, 0.5), 0.005);
            });
        }

        #[test]
        fn a_crate_is_pushed_off_a_plinth_that_is_lower_than_a_step() {
            each_of([0.5, 0.8], |s, half_width| {
                s.floor();
                s.slab([-half_width, half_width], [0.0, 0.3]);
                let (cargo, step) = (s.crate_at(0.0, 0.3, 1.0, 10.0), 0.4 * s.unit);
                let mut body = s.spawn_with(Figure::Box, -2.0, 0.0, |b| b.step_height(step));
                s.hold(&mut body, 3.0, 150);
                assert!(s.place_of(cargo).x > half_width + 0.5, "{}", s.place_of(cargo));
            });
        }

        #[test]
        fn a_flap_on_either_kind_of_hinge_is_pushed_open() {
            each_of([false, true], |s, is_multibody| {
                s.floor();
                let post = RigidBodyBuilder::fixed().translation(s.world_xy(2.0, 2.5));
                let post = s.world.insert_body(post);
                let flap = RigidBodyBuilder::dynamic().translation(s.world_xy(2.0, 1.5));
                let leaf = ColliderBuilder::new(cuboid(xy(0.03, 1.0) * s.unit, s.unit)).mass(5.0);
                let (flap, _) = s.world.insert(flap, leaf);
                let joint = hinge().local_anchor2(s.world_xy(0.0, 1.0));
                if is_multibody {
                    s.world.insert_multibody_joint(post, flap, joint);
                } else {
                    s.world.insert_impulse_joint(post, flap, joint);
                }
                let mut body = s.spawn(Figure::Box, 0.0, 0.0);
                near(s.hold(&mut body, 2.0, 180).x, 6.0, 0.5);
            });
        }
    }
);
