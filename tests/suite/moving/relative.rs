//! Speed is relative: each scene is played at rest and on carriers, and must look the same from inside.

crate::common::in_spaces!(
    [dim2, dim3, planar],
    mod tests {
        use rapier_slide::PlatformOnLeave;

        const KINDS: [RigidBodyType; 3] =
            [KINEMATIC_TYPES[0], KINEMATIC_TYPES[1], RigidBodyType::Dynamic];

        /// A deck, all that travels with it, and what has been seen from there.
        struct Train {
            s: Stage,
            kind: RigidBodyType,
            velocity: Vec2,
            /// The deck first. Each has a velocity of its own on top of the train's.
            convoy: Vec<(RigidBodyHandle, Vec2)>,
            figure: Figure,
            on_leave: PlatformOnLeave,
            seen: Vec<(&'static str, Vec2)>,
        }

        impl Train {
            /// A body of its own. It is kinematic if it is to `strike`.
            fn car(&mut self, collider: ColliderBuilder, strikes: bool) -> usize {
                let kind =
                    if strikes && self.kind.is_dynamic() { KINEMATIC_TYPES[1] } else { self.kind };
                let body = RigidBodyBuilder::new(kind)
                    .gravity_scale(0.0)
                    .lock_rotations()
                    .can_sleep(false);
                let (body, _) = self.s.world.insert(
                    body,
                    collider.mass(1.0e10).solver_groups(
                        InteractionGroups::all()
                            .with_memberships(Group::GROUP_1)
                            .with_filter(!Group::GROUP_1),
                    ),
                );
                self.convoy.push((body, Vec2::ZERO));
                self.convoy.len() - 1
            }

            fn part(&mut self, collider: ColliderBuilder) -> ColliderHandle {
                self.s.world.insert_collider(collider, Some(self.convoy[0].0))
            }

            fn slab(&mut self, x: [f32; 2], y: [f32; 2]) {
                self.part(self.s.slab_collider(x, y));
            }

            fn spawn(&mut self, x: f32, y: f32, set_up: impl FnOnce(Builder) -> Builder) -> Body {
                self.s.spawn_with(self.figure, x, y, |b| set_up(b.platform_on_leave(self.on_leave)))
            }

            fn drive(&mut self) {
                for &(body, own) in &self.convoy {
                    let velocity = self.velocity + own;
                    self.s.drive(body, velocity.x, velocity.y);
                }
            }

            /// The velocity as the deck sees it.
            fn own_velocity(&self, body: &Body) -> Vec2 {
                self.s.metres(body.velocity + body.get_platform_velocity()) - self.velocity
            }

            fn note(&mut self, body: &Body) {
                let place = self.s.at(body) - self.s.place_of(self.convoy[0].0);
                let flags = [
                    body.is_on_floor(),
                    body.is_on_wall(),
                    body.is_on_ceiling(),
                    body.is_crushed(),
                ];
                let flags = flags.into_iter().fold(0.0, |bits, flag| 2.0 * bits + f32::from(flag));
                let landing = body.get_landing_speed().unwrap_or(0.0) / self.s.unit;
                let speeds = [
                    ("velocity", self.own_velocity(body) * self.s.dt()),
                    ("flags and landing", xy(flags, landing * self.s.dt())),
                ];
                self.seen.extend([("place", place)].into_iter().chain(speeds));
            }

            /// Ticks that add gravity, and otherwise leave `velocity` to the controller.
            fn coast(&mut self, crowd: &mut [&mut Body], ticks: u32) {
                for _ in 0..ticks {
                    self.drive();
                    crowd.iter_mut().for_each(|body| self.s.coast(body));
                    self.s.world.step();
                    crowd.iter().for_each(|body| self.note(body));
                }
            }

            fn set_off(&mut self, body: &mut Body, x: f32, y: f32) {
                self.coast(&mut [body], 2);
                body.velocity = self.s.body_xy(x, y);
            }
        }

        /// `check` sees the last place of the scene at rest, which is worked out on paper.
        fn plays_alike(scene: impl Fn(&mut Train), check: impl Fn(Figure, Vec2)) {
            let rng = &mut fastrand::Rng::with_seed(5);
            for round in 0..48 {
                let on_leave =
                    [PlatformOnLeave::KeepFrame, PlatformOnLeave::AddVelocity][round / 24];
                let (unit, flip) = ([1.0, 32.0][round / 6 % 2], [1.0, -1.0][round / 12 % 2]);
                let velocity = Vec2::from_angle(between(rng, 0.0, 6.3)) * between(rng, 1.0, 100.0);
                let (kind, figure) = (KINDS[round % 3], FIGURES[round % 2]);
                println!(
                    "with {kind:?} at {velocity}, {figure:?}, {on_leave:?}, {unit} units to the metre, x times {flip}"
                );
                let [at_rest, carried] = [Vec2::ZERO, velocity].map(|velocity| {
                    let mut train = Train {
                        s: Stage::new(unit, flip),
                        kind,
                        velocity,
                        convoy: Vec::new(),
                        figure,
                        on_leave,
                        seen: Vec::new(),
                    };
                    train.car(train.s.slab_collider([-30.0, 30.0], [-0.5, 0.0]), false);
                    scene(&mut train);
                    train.seen
                });
                assert_eq!(at_rest.len(), carried.len());
                for (index, (still, moving)) in at_rest.iter().zip(&carried).enumerate() {
                    assert!(
                        still.1.distance(moving.1) < 0.001,
                        "note {index}: {still:?} at rest, {moving:?} carried"
                    );
                }
                let last = at_rest.iter().rfind(|seen| seen.0 == "place").unwrap().1;
                check(figure, last - xy(0.0, figure.height() / 2.0 + SKIN));
            }
        }

        #[test]
        fn a_fall_past_an_overhang_that_is_a_body_of_its_own_gains_no_speed() {
            for (overwrites, cancels) in pairs([false, true], [false, true]) {
                let scene = |t: &mut Train| {
                    t.car(t.s.slab_collider([-3.0, 0.0], [3.0, 4.0]), false);
                    t.car(t.s.solid_collider(&[[0.81, 4.4], [4.0, 4.4], [4.0, 1.0]]), false);
                    let mut body = t.spawn(-0.5, 4.0, |b| b.wall_cancels_velocity(cancels));
                    t.set_off(&mut body, 1.6, 0.0);
                    for _ in 0..100 {
                        if overwrites && t.on_leave == PlatformOnLeave::KeepFrame {
                            body.velocity.x = t.s.body_xy(1.6, 0.0).x;
                        }
                        t.coast(&mut [&mut body], 1);
                    }
                };
                plays_alike(scene, |_, end| {
                    assert!(end.x < -0.5 + 1.6 * 100.0 / 60.0 && end.y.abs() < 0.001, "{end}")
                });
            }
        }

        #[test]
        fn hops_forwards_and_backwards_gain_no_speed() {
            for run in [0.0, 3.0, -3.0] {
                let scene = |t: &mut Train| {
                    let mut body = t.spawn(0.0, 0.0, |b| b);
                    t.set_off(&mut body, run, 2.05);
                    t.coast(&mut [&mut body], 30);
                    t.s.jump(&mut body, 2.05);
                    t.coast(&mut [&mut body], 30);
                };
                plays_alike(scene, |_, feet| near_xy(feet, xy(run, 0.0), 0.001));
            }
        }

        #[test]
        fn a_jump_meets_the_ceiling_and_a_wall() {
            for cancels in [false, true] {
                let scene = |t: &mut Train| {
                    t.slab([-5.0, 5.0], [2.1, 2.2]);
                    t.slab([-1.1, -1.0], [0.0, 2.1]);
                    let mut body = t.spawn(0.0, 0.0, |b| b.wall_cancels_velocity(cancels));
                    t.set_off(&mut body, -3.1, 6.0);
                    t.coast(&mut [&mut body], 60);
                };
                plays_alike(scene, |figure, feet| {
                    near_xy(feet, xy(figure.half_width() + SKIN - 1.0, 0.0), 0.001)
                });
            }
        }

        #[test]
        fn a_door_that_is_a_body_of_its_own_blocks_on_the_floor_and_in_the_air() {
            for (side, jump) in [(1.0, 0.0), (-1.0, 0.0), (1.0, 4.05), (-1.0, 4.05)] {
                let scene = |t: &mut Train| {
                    t.car(t.s.slab_collider([side - 0.01, side + 0.01], [0.0, 4.0]), false);
                    let mut body = t.spawn(0.0, 0.0, |b| b.push_bodies(false));
                    t.set_off(&mut body, 4.1 * side, jump);
                    t.coast(&mut [&mut body], 55);
                };
                plays_alike(scene, |figure, feet| {
                    near_xy(feet, xy(side * (0.98 - figure.half_width()), 0.0), 0.001)
                });
            }
        }

        #[test]
        fn a_ram_pushes_a_passenger_to_the_wall_and_crushes_it_there() {
            let scene = |t: &mut Train| {
                t.slab([1.0, 1.1], [0.0, 3.0]);
                let ram = t.car(t.s.slab_collider([-3.0, -0.507], [0.05, 3.0]), true);
                let mut body = t.spawn(0.0, 0.0, |b| b);
                t.set_off(&mut body, 0.0, 0.0);
                t.convoy[ram].1 = xy(2.0, 0.0);
                t.coast(&mut [&mut body], 35);
                assert!(body.is_crushed());
            };
            plays_alike(scene, |figure, feet| {
                near_xy(feet, xy(0.99 - figure.half_width(), 0.0), 0.001)
            });
        }

        #[test]
        fn a_one_way_is_jumped_through_landed_on_and_dropped_through() {
            let scene = |t: &mut Train| {
                t.part(
                    t.s.slab_collider([-2.0, 2.0], [0.4, 0.5])
                        .solver_groups(InteractionGroups::none())
                        .collision_groups(
                            InteractionGroups::all().with_memberships(Group::GROUP_2),
                        ),
                );
                let mut body = t.spawn(0.0, 0.0, |b| b.one_way_mask(Group::GROUP_2));
                t.set_off(&mut body, 0.0, 3.55);
                t.coast(&mut [&mut body], 35);
                near(t.seen[t.seen.len() - 3].1.y, 0.51 + t.figure.height() / 2.0, 0.001);
                body.drop_through();
                t.coast(&mut [&mut body], 25);
            };
            plays_alike(scene, |_, feet| near_xy(feet, xy(0.0, 0.0), 0.001));
        }

        #[test]
        fn triggers_are_crossed_on_the_same_ticks_before_and_after_the_step() {
            let scene = |t: &mut Train| {
                let wires = [-0.83, 1.03]
                    .map(|x| t.part(t.s.slab_collider([x, x + 0.01], [0.0, 3.0]).sensor(true)));
                let mut body = t.spawn(0.0, 0.0, |b| b);
                t.set_off(&mut body, 6.0, 0.0);
                let mut crossings = 0;
                for tick in 0..20 {
                    (tick == 9).then(|| t.s.jump(&mut body, 1.05));
                    t.drive();
                    t.s.coast(&mut body);
                    let before = body.sensors_crossed(&t.s.world.query_pipeline()).unwrap();
                    t.s.world.step();
                    assert!(
                        before == body.sensors_crossed(&t.s.world.query_pipeline()).unwrap()
                            && !before.contains(&wires[0]),
                        "tick {tick}"
                    );
                    crossings += before.len();
                    t.seen.push(("triggers", xy(before.len() as f32, 0.0)));
                }
                t.coast(&mut [&mut body], 10);
                assert_eq!(crossings, 7 - usize::from(t.figure == Figure::Box));
            };
            plays_alike(scene, |_, feet| near_xy(feet, xy(3.0, 0.0), 0.001));
        }

        #[test]
        fn direct_moves_and_crouching_see_one_instant_before_and_after_the_step() {
            for steps_first in [true, false] {
                let scene = |t: &mut Train| {
                    t.slab([-0.6, -0.5], [0.0, 3.0]);
                    t.car(t.s.slab_collider([0.9, 1.0], [0.0, 3.0]), false);
                    t.slab([0.4, 0.9], [0.7, 0.8]);
                    let mut body = t.spawn(0.0, 0.0, |b| b.push_bodies(false));
                    t.set_off(&mut body, 0.0, 0.0);
                    t.drive();
                    t.s.coast(&mut body);
                    if steps_first {
                        t.s.world.step();
                        t.drive();
                    }
                    let [back, on] = [-3.0, 3.0].map(|x| t.s.body_xy(x, 0.0));
                    let hit =
                        body.test_move(&mut t.s.world, body.translation(), back).unwrap().unwrap();
                    near_xy(t.s.metres(hit.travel), xy(t.figure.half_width() - 0.49, 0.0), 0.001);
                    let (low, tall) = (t.s.block(0.5, 0.5), t.s.shape(t.figure));
                    body.set_shape(&mut t.s.world, low).unwrap();
                    let hit = body.move_and_collide(&mut t.s.world, on).unwrap().unwrap();
                    near_xy(t.s.metres(hit.travel), xy(0.64, 0.0), 0.001);
                    assert_eq!(
                        body.set_shape(&mut t.s.world, tall.clone()),
                        Err(rapier_slide::Error::NoRoom)
                    );
                    body.move_and_collide(&mut t.s.world, back * 0.2).unwrap();
                    body.set_shape(&mut t.s.world, tall).unwrap();
                    assert!(body.apply_floor_snap(&mut t.s.world).unwrap());
                    (!steps_first).then(|| t.s.world.step());
                    t.coast(&mut [&mut body], 5);
                };
                plays_alike(scene, |_, feet| near_xy(feet, xy(0.04, 0.0), 0.001));
            }
        }

        #[test]
        fn a_stack_and_its_neighbour_ride_in_any_order() {
            for order in [[0, 1, 2, 3], [3, 2, 1, 0], [2, 0, 3, 1], [1, 3, 0, 2]] {
                let scene = |t: &mut Train| {
                    let (rise, beside) =
                        (t.figure.height() + SKIN, 2.0 * t.figure.half_width() + 2.0 * SKIN);
                    let places = [(0.0, 0.0), (0.0, rise), (0.0, 2.0 * rise), (beside, 0.0)];
                    let mut crowd = order.map(|index| {
                        t.spawn(places[index].0, places[index].1, |b| b.collide_mask(Group::ALL))
                    });
                    t.coast(&mut crowd.each_mut(), 30);
                    for (index, body) in order.into_iter().zip(&crowd) {
                        near_xy(
                            t.s.feet(body) - t.s.place_of(t.convoy[0].0),
                            places[index].into(),
                            0.001,
                        );
                    }
                    t.note(&crowd[order.iter().position(|&index| index == 0).unwrap()]);
                };
                plays_alike(scene, |_, feet| near_xy(feet, xy(0.0, 0.0), 0.001));
            }
        }

        #[test]
        fn the_drop_in_rides_and_is_blocked_by_a_door() {
            let scene = |t: &mut Train| {
                t.car(t.s.slab_collider([-1.01, -0.99], [0.0, 4.0]), false);
                // It has only a body's last step to tell its speed from a teleport.
                t.drive();
                t.s.world.step();
                let mut place =
                    t.s.place_of(t.convoy[0].0) + xy(0.0, t.figure.height() / 2.0 + SKIN);
                for _ in 0..20 {
                    t.drive();
                    place += t.s.drop_in(&*t.s.shape(t.figure), place, xy(-0.07, -0.01));
                    t.s.world.step();
                    t.seen.push(("place", place - t.s.place_of(t.convoy[0].0)));
                }
            };
            plays_alike(scene, |figure, feet| {
                near_xy(feet, xy(figure.half_width() - 0.98, 0.0), 0.001)
            });
        }

        #[test]
        fn a_floating_body_that_flies_with_a_ship_meets_its_walls() {
            let scene = |t: &mut Train| {
                t.slab([1.0, 1.1], [0.0, 9.0]);
                let mut body = t.spawn(0.0, 1.0, |b| {
                    b.motion_mode(rapier_slide::MotionMode::Floating)
                        .wall_cancels_velocity(true)
                        .push_bodies(false)
                });
                t.s.world.gravity = Vector::ZERO;
                let ship = t.convoy[0].0;
                body.attach_to(&mut t.s.world, ship).unwrap();
                for tick in 0..30 {
                    (tick == 2).then(|| body.detach());
                    (tick == 2).then(|| body.velocity = t.s.body_xy(4.1, 3.0));
                    t.drive();
                    let dt = t.s.dt();
                    body.move_and_slide(&mut t.s.world, dt).unwrap();
                    t.s.world.step();
                    (tick >= 2).then(|| t.note(&body));
                }
            };
            plays_alike(scene, |figure, feet| {
                near_xy(feet, xy(0.99 - figure.half_width(), 2.4), 0.001)
            });
        }
    }
);
