//! The drop-in: equal to Rapier's controller where that is right, and right where it is not.

use crate::common;

/// A program written for Rapier's controller. Only the import differs.
macro_rules! client {
    ($name:ident, $($import:tt)+) => {
        mod $name {
            use super::{Call, rapier::prelude::*};
            use $($import)+::{CharacterCollision, CharacterLength, EffectiveCharacterMovement, KinematicCharacterController};

            pub fn call(world: &mut PhysicsWorld, call: &Call) -> (EffectiveCharacterMovement, Vec<CharacterCollision>) {
                let controller = KinematicCharacterController {
                    up: Vector::Y,
                    offset: CharacterLength::Relative(0.01),
                    slide: call.slide,
                    autostep: None,
                    max_slope_climb_angle: 0.8,
                    min_slope_slide_angle: 0.8,
                    snap_to_ground: None,
                    normal_nudge_factor: 1.0e-6,
                };
                let (dt, mut events) = (1.0 / 60.0, Vec::new());
                let moved = controller.move_shape(dt, &world.query_pipeline(), &*call.shape, &call.pose, call.desired, |event| events.push(event));
                let mut queries = world.broad_phase.as_query_pipeline_mut(world.narrow_phase.query_dispatcher(), &mut world.bodies, &mut world.colliders, QueryFilter::new());
                controller.solve_character_collision_impulses(dt, &mut queries, &*call.shape, 70.0, &events);
                (moved, events)
            }

            pub fn defaults() -> String {
                let copied = [KinematicCharacterController::default(); 2];
                format!("{:?}", copied[1])
            }
        }
    };
}

common::in_spaces!(
    [dim2, dim3],
    mod beside_rapiers {
        pub struct Call {
            shape: SharedShape,
            pose: Pose,
            desired: Vector,
            slide: bool,
        }

        client!(theirs, super::rapier::control);
        client!(ours, super::control);

        /// Makes `call` with both controllers in the level that `build` makes, and returns the events.
        fn same_result(build: impl Fn(&mut Stage), call: &Call) -> usize {
            let [(a, a_events, a_world), (b, b_events, b_world)] =
                [theirs::call, ours::call].map(|client| {
                    let mut s = Stage::new(1.0, 1.0);
                    s.world.gravity = Vector::ZERO;
                    build(&mut s);
                    s.world.step();
                    let (moved, events) = client(&mut s.world, call);
                    (moved, events, s.world)
                });
            let same = |a: Vector, b: Vector| {
                assert!(a.distance(b) < 0.002 * a.length().max(1.0), "{a} and {b}")
            };
            same(a.translation, b.translation);
            assert_eq!((a.grounded, a_events.len()), (b.grounded, b_events.len()));
            for (a, b) in a_events.iter().zip(&b_events) {
                assert_eq!(
                    (a.handle, a.character_pos.rotation),
                    (b.handle, b.character_pos.rotation)
                );
                near(b.hit.time_of_impact, a.hit.time_of_impact, 0.002);
                let vectors = |e: &control::CharacterCollision| {
                    [
                        e.character_pos.translation,
                        e.translation_applied,
                        e.translation_remaining,
                        e.hit.witness1,
                        e.hit.witness2,
                        e.hit.normal1,
                        e.hit.normal2,
                    ]
                };
                vectors(a).into_iter().zip(vectors(b)).for_each(|(a, b)| same(a, b));
            }
            for ((_, a), (_, b)) in a_world.bodies.iter().zip(b_world.bodies.iter()) {
                assert!(a.is_moving());
                same(a.linvel(), b.linvel());
                same(a.velocity_at_point(Vector::ONE), b.velocity_at_point(Vector::ONE));
            }
            b_events.len()
        }

        fn ball_at(height: f32, desired: Vec2) -> Call {
            let pose = Pose::from_parts(Vector::Y * height, rotation_from_angle(about_z(0.4)));
            Call { shape: SharedShape::ball(0.5), pose, desired: vector(desired), slide: true }
        }

        fn half_space(normal: Vec2) -> impl Fn(&mut Stage) {
            move |s| _ = s.add(ColliderBuilder::new(SharedShape::halfspace(vector(normal))))
        }

        #[test]
        fn the_defaults_are_the_same() {
            assert_eq!(ours::defaults(), theirs::defaults());
        }

        #[test]
        fn free_flight_is_the_same() {
            assert_eq!(same_result(|s| _ = s.floor(), &ball_at(3.0, xy(1.0, -2.0))), 0);
        }

        #[test]
        fn one_clean_hit_is_the_same_with_and_without_sliding() {
            for (slide, side) in [(true, 1.0), (true, -1.0), (false, 1.0)] {
                let ball = |s: &mut Stage| {
                    _ = s.add(ColliderBuilder::ball(1.0).translation(s.world_xy(2.0 * side, 0.5)))
                };
                assert_eq!(same_result(ball, &Call { slide, ..ball_at(0.0, xy(side, 0.0)) }), 1);
            }
        }

        #[test]
        fn a_half_space_floor_is_the_same_and_is_reported_under_gravity() {
            for (height, slide) in [(0.8, true), (0.51, true), (0.8, false), (0.51, false)] {
                assert_eq!(
                    same_result(
                        half_space(Vec2::Y),
                        &Call { slide, ..ball_at(height, xy(0.3, -0.5)) }
                    ),
                    1
                );
            }
        }

        #[test]
        fn uphill_the_whole_translation_is_projected_as_rapier_does() {
            let mut call = ball_at(0.51 / 0.8, xy(0.4, -0.1));
            call.desired += Vector::ONE * 0.1;
            assert_eq!(
                same_result(
                    half_space(xy(-0.6, 0.8)),
                    &Call { desired: call.desired - Vector::Y * 0.1, ..call }
                ),
                1
            );
        }

        #[test]
        fn upward_input_does_not_climb_a_steep_slope_as_it_does_in_rapier() {
            let (sin, cos) = 60.0_f32.to_radians().sin_cos();
            let [theirs, ours] = [theirs::call, ours::call].map(|client| {
                let mut s = Stage::new(1.0, 1.0);
                half_space(xy(-sin, cos))(&mut s);
                s.world.step();
                client(&mut s.world, &ball_at(0.51 / cos, xy(0.4, 0.01))).0.translation.y
            });
            near(theirs, (0.4 * cos + 0.01 * sin) * sin, 0.002);
            near(ours, 0.01, 0.0001);
        }

        #[test]
        fn impulses_are_the_same() {
            for base in [-0.5, -0.2] {
                assert_eq!(
                    same_result(
                        |s| _ = s.crate_at(1.2, base, 1.0, 5.0),
                        &Call { slide: false, ..ball_at(0.0, xy(0.3, 0.0)) }
                    ),
                    1
                );
            }
        }

        #[cfg(feature = "serde-serialize")]
        #[test]
        fn settings_that_rapier_stored_load() {
            let stored = rapier::control::KinematicCharacterController {
                autostep: Some(Default::default()),
                slide: false,
                ..Default::default()
            };
            let from_text: control::KinematicCharacterController =
                serde_json::from_str(&serde_json::to_string(&stored).unwrap()).unwrap();
            let from_bytes: control::KinematicCharacterController =
                postcard::from_bytes(&postcard::to_stdvec(&stored).unwrap()).unwrap();
            assert_eq!(
                [format!("{from_text:?}"), format!("{from_bytes:?}")],
                [format!("{stored:?}"), format!("{stored:?}")]
            );
        }
    }
);

common::in_spaces!(
    [dim2, dim3],
    mod on_its_own {
        use control::CharacterLength::{Absolute, Relative};
        use control::{
            CharacterAutostep, EffectiveCharacterMovement, KinematicCharacterController,
        };

        /// A box 0.5 by 1, so the default offset is the stage's skin.
        struct Walker {
            controller: KinematicCharacterController,
            shape: SharedShape,
            pose: Pose,
        }

        impl Walker {
            fn at(s: &mut Stage, x: f32, feet: f32) -> Self {
                s.world.step();
                let pose = Pose::from_translation(s.world_xy(x, feet + 0.5 + SKIN));
                Self { controller: Default::default(), shape: s.shape(Figure::Box), pose }
            }

            fn go(&mut self, s: &Stage, x: f32, y: f32) -> EffectiveCharacterMovement {
                let moved = self.controller.move_shape(
                    s.dt(),
                    &s.world.query_pipeline(),
                    &*self.shape,
                    &self.pose,
                    s.world_xy(x, y),
                    |_| {},
                );
                self.pose.translation += moved.translation;
                moved
            }

            fn feet(&self, s: &Stage) -> Vec2 {
                s.metres(self.pose.translation) - xy(0.0, 0.5 + SKIN)
            }
        }

        #[test]
        fn the_climb_and_slide_angles_are_independent() {
            each_of(
                [(30.0_f32, 30.0_f32), (30.0, 50.0), (50.0, 30.0), (50.0, 50.0)],
                |s, (climb, slide)| {
                    s.slope(40.0);
                    let mut walker = Walker::at(s, 0.0, 0.25 * 40.0_f32.to_radians().tan() + 0.004);
                    (
                        walker.controller.max_slope_climb_angle,
                        walker.controller.min_slope_slide_angle,
                    ) = (climb.to_radians(), slide.to_radians());
                    walker.go(s, 0.0, -0.01);
                    let idle = walker.go(s, 0.0, -0.1);
                    let slipped =
                        if slide < 40.0 { 0.1 * 40.0_f32.to_radians().sin() } else { 0.0 };
                    near(s.metres(idle.translation).length(), slipped, 0.0001);
                    assert_eq!(
                        (idle.is_sliding_down_slope, idle.grounded),
                        (slide < 40.0, climb.max(slide) > 40.0)
                    );
                    let pushing = walker.go(s, 0.1, 0.0);
                    assert_eq!(
                        (pushing.translation.y > 0.01, pushing.is_sliding_down_slope),
                        (climb > 40.0, false)
                    );
                },
            );
        }

        #[test]
        fn autostep_heeds_height_width_and_dynamic_bodies() {
            each_of(
                [
                    (0.2, 0.5, false, true),
                    (0.3, 0.5, false, false),
                    (0.2, 0.2, false, false),
                    (0.2, 0.5, true, false),
                ],
                |s, (height, width, is_dynamic, climbs)| {
                    s.floor();
                    s.mover(
                        if is_dynamic { RigidBodyType::Dynamic } else { RigidBodyType::Fixed },
                        s.slab_collider([1.0, 1.0 + width], [0.0, height]),
                    );
                    s.slab([1.0 + width, 9.0], [0.0, 3.0]);
                    let mut walker = Walker::at(s, 0.0, 0.0);
                    let mut step = CharacterAutostep {
                        max_height: Relative(0.25),
                        min_width: Absolute(0.3 * s.unit),
                        include_dynamic_bodies: false,
                    };
                    for climbs in [climbs, climbs || is_dynamic] {
                        walker.controller.autostep = Some(step);
                        assert!((0..40).all(|_| walker.go(s, 0.05, -0.01).grounded));
                        near(walker.feet(s).y, if climbs { height } else { 0.0 }, 0.005);
                        step.include_dynamic_bodies = true;
                    }
                },
            );
        }

        #[test]
        fn it_snaps_with_no_downward_motion_unless_snapping_is_off() {
            each_of(
                [(Some(Relative(0.2)), -0.15), (Some(Relative(0.1)), 0.0), (None, 0.0)],
                |s, (snap, ends)| {
                    s.sheet(&[[-5.0, 0.0], [1.0, 0.0], [1.0, -0.15], [9.0, -0.15]]);
                    let mut walker = Walker::at(s, 0.0, 0.0);
                    walker.controller.snap_to_ground = snap;
                    assert_eq!(
                        (0..30).filter(|_| walker.go(s, 0.1, 0.0).grounded).count() == 30,
                        ends < 0.0
                    );
                    near_xy(walker.feet(s), xy(3.0, ends), 0.001);
                },
            );
        }

        #[test]
        fn it_never_hangs_ungrounded_on_a_steep_face_just_above_the_floor() {
            each_of((0..30).map(|i| 0.0005 * i as f32), |s, hover| {
                s.floor();
                s.slope(60.0);
                // The box's corner is a skin from the face.
                let corner = (0.5 * (hover + SKIN) - SKIN) / 60_f32.to_radians().sin();
                let mut walker = Walker::at(s, corner - 0.25, hover);
                (0..10).for_each(|_| _ = walker.go(s, 0.0, -0.01));
                assert!(walker.go(s, 0.0, -0.01).grounded);
            });
        }

        #[test]
        fn up_may_point_anywhere() {
            each(|s| {
                s.slab([0.26, 1.0], [-9.0, 9.0]);
                let mut walker = Walker::at(s, 0.0, 0.0);
                (walker.controller.up, walker.controller.offset) =
                    (s.world_xy(-1.0, 0.0), Relative(0.02));
                let moved = walker.go(s, 0.3, 0.4);
                near_xy(s.metres(moved.translation), xy(0.0, 0.4), 1.0e-5);
                assert!(moved.grounded && !moved.is_sliding_down_slope);
            });
        }

        #[test]
        fn the_filter_is_honoured_and_sensors_and_disabled_colliders_never_block() {
            each(|s| {
                s.add(s.slab_collider([1.0, 2.0], [-1.0, 2.0]).sensor(true));
                let [disabled, filtered, _] =
                    [2.0, 3.0, 4.0].map(|x| s.slab([x, x + 0.5], [-1.0, 2.0]));
                let walker = Walker::at(s, 0.0, 0.0);
                s.world.colliders[disabled].set_enabled(false);
                let queries = s
                    .world
                    .query_pipeline_with_filter(QueryFilter::new().exclude_collider(filtered));
                let moved = walker.controller.move_shape(
                    s.dt(),
                    &queries,
                    &*walker.shape,
                    &walker.pose,
                    s.world_xy(9.0, 0.0),
                    |_| {},
                );
                near(s.metres(moved.translation).x, 3.74, 1.0e-5);
            });
        }

        #[test]
        fn with_the_steps_parameters_a_rider_keeps_its_place_whatever_they_are() {
            let mut world = PhysicsWorld::new();
            world.integration_parameters.num_solver_iterations = 16;
            let far = Vector::X * 300.0;
            let train = RigidBodyBuilder::kinematic_velocity_based().translation(far);
            let (train, _) =
                world.insert(train.linvel(Vector::X), ColliderBuilder::capsule_x(3.0, 0.5));
            let controller = control::KinematicCharacterController::default();
            let mut pose = Pose::from_translation(far + Vector::Y * 1.01);
            for _ in 0..120 {
                let (params, queries) = (&world.integration_parameters, world.query_pipeline());
                let moved = controller.move_shape_with(
                    params,
                    &queries,
                    &Ball::new(0.5),
                    &pose,
                    Vector::Y * -0.01,
                    |_| {},
                );
                pose.translation += moved.translation;
                world.step();
            }
            near(pose.translation.x - world.bodies[train].translation().x, 0.0, 1e-4);
        }

        #[test]
        fn a_platform_carries_exactly_if_its_target_is_set_first_and_a_tick_late_if_not() {
            each_of(
                [(true, 0.0), (true, -0.01), (false, 0.0), (false, -0.01)],
                |s, (set_first, gravity)| {
                    let lift = s.platform(KINEMATIC_TYPES[0], [-2.0, 2.0], [-0.2, 0.0]);
                    let mut walker = Walker::at(s, 0.0, 0.0);
                    for tick in 0..400 {
                        let speed = if tick / 50 % 2 == 0 { 2.0 } else { -2.0 };
                        set_first.then(|| s.drive(lift, speed, speed));
                        assert!(walker.go(s, 0.0, gravity).grounded, "tick {tick}");
                        s.drive(lift, speed, speed);
                        s.world.step();
                        near_xy(
                            walker.feet(s),
                            s.place_of(lift),
                            if set_first { 0.0001 } else { 0.1 },
                        );
                    }
                },
            );
        }

        #[test]
        fn the_first_tick_is_blocked_and_pushing_odd_props_does_not_panic() {
            each(|s| {
                s.floor();
                let compound = SharedShape::compound(vec![(Pose::IDENTITY, s.block(0.2, 0.2)); 2]);
                let dynamic = RigidBodyBuilder::dynamic().translation(s.world_xy(0.4, 0.6));
                let props = [
                    s.crate_at(0.5, 0.0, 0.4, 1.0),
                    s.world.insert(dynamic, ColliderBuilder::new(compound)).0,
                ];
                s.slab([0.3, 1.0], [0.8, 1.0]);
                let (controller, shape, mut events) =
                    (KinematicCharacterController::default(), s.shape(Figure::Box), Vec::new());
                let pose = Pose::from_translation(s.world_xy(0.0, 0.51));
                let moved = controller.move_shape(
                    s.dt(),
                    &s.world.query_pipeline(),
                    &*shape,
                    &pose,
                    s.world_xy(0.1, -1.0),
                    |event| events.push(event),
                );
                near_xy(s.metres(moved.translation), xy(0.04, 0.0), 1.0e-5);
                s.world.step();
                let w = &mut s.world;
                let mut queries = w.broad_phase.as_query_pipeline_mut(
                    w.narrow_phase.query_dispatcher(),
                    &mut w.bodies,
                    &mut w.colliders,
                    QueryFilter::new(),
                );
                controller.solve_character_collision_impulses(
                    1.0 / 60.0,
                    &mut queries,
                    &*shape,
                    80.0,
                    &events,
                );
                assert!(props.iter().all(|&prop| s.velocity_of(prop).is_finite() && s.velocity_of(prop).x > 0.0));
            });
        }

        #[test]
        fn input_that_makes_no_sense_gives_no_movement() {
            type Spoil = fn(&mut Walker);
            let spoilers: [Spoil; 7] = [
                |walker| walker.pose.translation.y = f32::INFINITY,
                |walker| walker.controller.up = Vector::ZERO,
                |walker| walker.controller.offset = Absolute(f32::NAN),
                |walker| walker.controller.max_slope_climb_angle = f32::NAN,
                |walker| walker.controller.snap_to_ground = Some(Relative(f32::NAN)),
                |walker| walker.shape = SharedShape::ball(f32::NAN),
                |walker| walker.shape = SharedShape::halfspace(Vector::Y),
            ];
            let s = &mut Stage::new(1.0, 1.0);
            s.floor();
            for spoil in spoilers {
                let mut walker = Walker::at(s, 0.0, 0.0);
                spoil(&mut walker);
                assert_eq!(walker.go(s, 1.0, 0.0).translation, Vector::ZERO);
            }
            assert_eq!(Walker::at(s, 0.0, 0.0).go(s, f32::NAN, 0.0).translation, Vector::ZERO);
        }
    }
);
